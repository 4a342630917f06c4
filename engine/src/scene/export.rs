//! Writes a baked scene for other engines.

use std::borrow::Cow;
use std::f32::consts::FRAC_PI_2;
use std::path::{Path, PathBuf};

use glam::{Quat, Vec3};
use half::f16;
use hecs::World;
use rayon::prelude::*;
use serde_json::json;

use super::lamps::Unranged;
use super::plan::rigid;
use super::spawn::Copies;
use super::surfaces::under_lightmap;
use super::{BakePlan, Scene};
use crate::assets::{Assets, DocumentLight, GlbWriter, OutputFile, write_exr, write_ktx2};
use crate::bake::{Bake, Role};
use crate::geometry::{Camera, Transform};
use crate::lighting::{DirectionalLight, Falloff, Light, LightmapPage, Sector};
use crate::systems::{Name, Placement};
use crate::{Error, Result};

/// A folder that waits for a bake: `scene.glb`, and for each page `lightmap-N.exr`, `lightmap-N.ktx2` and `ao-N.exr`.
pub struct Export<'a> {
    folder: PathBuf,
    scene: &'a Scene,
    model: OutputFile,
}

impl<'a> Export<'a> {
    /// Makes the folder, and checks that it can be written without harm to the scene's own files.
    pub fn create(folder: &Path, scene: &'a Scene) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(|error| match folder.exists() {
            true => Error::writing(folder, "it is not a folder"),
            false => Error::writing(folder, error.kind()),
        })?;
        let model = OutputFile::sparing(&folder.join("scene.glb"), scene.files())?;
        Ok(Self { folder: folder.into(), scene, model })
    }

    /// Writes every file, and only then puts them in place.
    pub fn finish(self, plan: &BakePlan, bake: &Bake, assets: &Assets) -> Result {
        let Self { folder, scene, mut model } = self;
        let create = |name: String| OutputFile::sparing(&folder.join(name), scene.files());
        let white = if plan.settings.white.is_finite() { plan.settings.white } else { 1.0 };
        let write_page = |(index, page): (usize, &LightmapPage)| {
            let texels = &*summed(page, white);
            let exr = |name: &str, channels: [usize; 3]| {
                let mut file = create(format!("{name}-{index}.exr"))?;
                file.write(|out| write_exr(out, page.size, texels, channels)).and_then(|()| file.close())
            };
            let mut ktx2 = create(format!("lightmap-{index}.ktx2"))?;
            ktx2.write(|out| write_ktx2(out, page.size, texels))?;
            let (light, occlusion) = rayon::join(|| exr("lightmap", [0, 1, 2]), || exr("ao", [3; 3]));
            Ok([light?, occlusion?, ktx2.close()?])
        };
        let write_model = || {
            let bytes = scene.as_glb(plan, bake, assets)?.map_err(|cause| Error::writing(model.path(), cause))?;
            model.write(|out| std::io::Write::write_all(out, &bytes)).and_then(|()| model.close())
        };
        let (model, pages) =
            rayon::join(write_model, || bake.pages.par_iter().enumerate().map(write_page).collect::<Result<Vec<_>>>());
        pages?.into_iter().flatten().chain([model?]).try_for_each(|file| file.place())
    }
}

/// With every layer at full strength, in units of `white`.
fn summed(page: &LightmapPage, white: f32) -> Cow<'_, [[f16; 4]]> {
    if page.layers.is_empty() && white == 1.0 {
        return Cow::from(&page.still);
    }
    let texel = |(lux, still): (Vec3, &[f16; 4])| {
        let [red, green, blue] = (lux / white).min(Vec3::splat(f16::MAX.into())).to_array().map(f16::from_f32);
        [red, green, blue, still[3]]
    };
    page.irradiance(|_| 1.0).into_iter().zip(&page.still).map(texel).collect()
}

impl Scene {
    /// As it starts, in world space, with a node for each patch. The inner error is the writer's.
    fn as_glb(&self, plan: &BakePlan, bake: &Bake, assets: &Assets) -> Result<std::result::Result<Vec<u8>, String>> {
        let trial = self.trial_under(plan.options, assets)?;
        let mut patches = bake.patches.iter().peekable();
        let mut glb = GlbWriter::new(assets);
        for (number, surface) in self.surfaces().enumerate() {
            let model = &self.models[surface.model];
            let (node, traits) = (&model.file.document.nodes[surface.node], model.traits(surface.node));
            let (Some(mesh), Some(&material)) =
                (assets.meshes.get(surface.mesh), assets.materials.get(surface.material))
            else {
                continue;
            };
            let pose = trial.resources.get::<Copies>().pose(&trial.world, &surface);
            let role = plan.surfaces.binary_search(&number).ok().map(|instance| plan.job.instances[instance].role);
            let mut extras = match role {
                Some(Role::Lit) => json!({}),
                Some(Role::Shadowless) => json!({"casts_shadows": false}),
                Some(Role::Moving) => json!({"moving": true}),
                _ if node.skin.is_some() || traits.shadow_only == Some(true) => continue,
                _ => {
                    let extras = json!({"prop": true, "casts_shadows": role.is_some()});
                    glb.add_model(&node.name, mesh.clone(), pose, material, extras);
                    continue;
                }
            };
            while let Some(patch) = patches.next_if(|patch| plan.surfaces[patch.instance] == number) {
                extras["lightmap"] = patch.page.into();
                glb.add_model(&node.name, patch.mesh(mesh), pose, under_lightmap(material), extras.clone());
            }
        }
        self.add_lights(&mut glb, &trial.world);
        let mut cameras = trial.world.query::<(&Name, &Camera, &Placement)>();
        let mut cameras = Vec::from_iter(cameras.iter());
        cameras.sort_by_key(|(name, ..)| self.camera_names().position(|known| known == &*name.0));
        // The last is the overview, which whoever opens the file makes anew.
        for (name, &lens, placement) in cameras.iter().take(self.cameras.len() - 1).copied() {
            glb.add_camera(&name.0, rigid(placement.now), lens);
        }
        Ok(glb.finish())
    }

    fn add_lights(&self, glb: &mut GlbWriter, world: &World) {
        let named = |name: Option<&Name>| name.map_or("light".into(), |name| name.0.to_string());
        let sun = |color, intensity| DocumentLight { is_directional: true, color, intensity, range: None, cone: None };
        for (light, placement, name) in &mut world.query::<(&DirectionalLight, &Placement, Option<&Name>)>() {
            glb.add_light(&named(name), rigid(placement.now), sun(light.color, light.illuminance), json!({}));
        }
        for (name, it) in
            [("sun", self.sky.sun), ("moon", self.sky.moon)].into_iter().filter(|it| it.1.illuminance > 0.0)
        {
            let place = Transform::default().looking_at(-it.shading_direction());
            glb.add_light(name, place, sun(it.color, it.illuminance), json!({}));
        }

        type Parts<'a> = (&'a Light, &'a Placement, Option<&'a Name>, Option<&'a Sector>, Option<&'a Unranged>);
        for (light, placement, name, sector, unranged) in &mut world.query::<Parts>() {
            let mut place = rigid(placement.now);
            let mut extras = json!({"radius": light.radius, "model_only": light.model_only});
            extras["moving"] = (!light.baked && !light.model_only).into();
            if light.falloff != Falloff::InverseSquare {
                (extras["falloff"], extras["brightness"]) = (json!(light.falloff), json!(light.intensity / self.white));
            }
            if light.outer_color != Vec3::ZERO {
                extras["outer_color"] = json!(light.outer_color.to_array());
            }
            // In extras a sector stands on +Z, so a spot light keeps one only if it shines straight down that.
            if let Some(sector) = sector.filter(|_| light.cone.is_none_or(|cone| cone.axis.y < -0.99)) {
                place.rotation *= Quat::from_rotation_x(-FRAC_PI_2);
                extras["sector"] = json!([sector.from, sector.to]);
            }
            let Light { color, intensity, range, cone, .. } = *light;
            let range = Some(range).filter(|range| range.is_finite() && unranged.is_none());
            glb.add_light(
                &named(name),
                place,
                DocumentLight { is_directional: false, color, intensity, range, cone },
                extras,
            );
        }
    }
}
