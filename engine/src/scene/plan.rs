//! From a scene to what the baker is given.

use std::ops::Range;

use glam::{Affine3A, Quat, UVec2, Vec3};
use hecs::World;
use indexmap::IndexSet;
use rayon::prelude::*;

use super::Scene;
use super::bake_options::{BakeOptions, Preset};
use super::lamps::BakedLamp;
use super::spawn::Copies;
use crate::assets::{AlphaMode, Assets, Handle, Material, Texture, TextureUse, read_panorama};
use crate::bake::{BakeSettings, BakedSky, Instance, Job, Lamp, Role, Sun, Surface, SurfaceTexture};
use crate::ecs::Simulation;
use crate::geometry::Transform;
use crate::lighting::{DirectionalLight, Light, Sector};
use crate::systems::{LightLayer, Placement};
use crate::{Error, Result};

/// A baked sky's size in pixels.
const SKY_SIZE: UVec2 = UVec2::new(64, 32);

/// Unless the options say otherwise: texels for each metre, as long as that gives this many in all.
const USUAL_DENSITY: f64 = 8.0;
const TEXELS: Range<f64> = 2e4..2e6;
const MOST_PROBES: f32 = 3e4;

/// A scene as [`bake`](crate::bake::bake) takes it.
pub struct BakePlan {
    /// Its still surfaces and lights, where they are at the start.
    pub job: Job,
    /// The preset, changed by the scene file and then by the options.
    pub settings: BakeSettings,
    /// All that was said, with the preset filled in.
    pub(super) options: BakeOptions,
    /// Which of the scene's surfaces each of the job's instances is.
    pub(super) surfaces: Vec<usize>,
}

impl Scene {
    /// What a bake of the scene holds. `options` win over its `[bake]` table.
    pub fn plan(&self, assets: &Assets, options: &BakeOptions) -> Result<BakePlan> {
        let options = self.settled(options);
        options.check()?;
        let trial = self.trial_under(options, assets)?;
        let (mut job, mut surfaces) = (Job::default(), Vec::new());
        let (mut meshes, mut textures) = (IndexSet::new(), IndexSet::new());

        let copies = trial.resources.get::<Copies>();
        for (number, surface) in self.surfaces().enumerate() {
            let model = &self.models[surface.model];
            let Some(role) = model.role(surface.node, (surface.mesh, surface.material), assets).0 else { continue };
            let material = assets.materials.get(surface.material).copied().unwrap_or_default();
            surfaces.push(number);
            job.instances.push(Instance {
                name: self.surface_label(&surface),
                mesh: meshes.insert_full(surface.mesh.key).0,
                pose: copies.pose(&trial.world, &surface),
                surface: as_baked(&material, role, |texture| textures.insert_full(texture.key).0),
                role,
                detail: model.traits(surface.node).lightmap_detail.unwrap_or(1.0),
            });
        }
        job.meshes = meshes.into_iter().map(|key| (*assets.meshes.slots()[key]).clone()).collect();
        job.textures = textures.into_iter().map(|key| (*assets.textures.slots()[key]).clone()).collect();
        (job.lamps, job.suns) = (lamps(&trial.world), self.suns(&trial.world));
        job.sky = options.sky.then(|| self.baked_sky()).transpose()?;
        let options = options.or(self.suited_to(&job));
        let settings = options.settings(self.exposure);
        // The lamps have their curves already, as the live ones must.
        Ok(BakePlan { job, settings: BakeSettings { falloff: None, ..settings }, options, surfaces })
    }

    /// The usual density and spacing of probes, halved or doubled until they suit the scene's size. So a trinket
    /// is not a blur, and a model made in millimetres is not refused.
    fn suited_to(&self, job: &Job) -> BakeOptions {
        let area = |instance: &Instance| {
            let mesh = &job.meshes[instance.mesh];
            let side =
                |from: usize, to: usize| instance.pose.transform_vector3(mesh.positions[to] - mesh.positions[from]);
            let areas = mesh.triangles().map(|[a, b, c]| f64::from(side(a, b).cross(side(a, c)).length()) / 2.0);
            areas.filter(|area| area.is_finite()).sum::<f64>()
        };
        let is_lit = |it: &&Instance| it.role.is_lit();
        let area: f64 = Vec::from_par_iter(job.instances.par_iter().filter(is_lit).map(area)).into_iter().sum();
        let density = |texels: f64| (texels / area).sqrt().log2();
        let density = USUAL_DENSITY.log2().max(density(TEXELS.start).ceil()).min(density(TEXELS.end).floor());

        let size = self.bounds.size().max(Vec3::ZERO);
        let mut spacings = (0..9).map(|doubled| BakeSettings::default().probe_spacing * (doubled as f32).exp2());
        let probe_spacing = spacings.find(|&spacing| (size / spacing + 1.0).element_product() <= MOST_PROBES);
        BakeOptions {
            density: Some(density.clamp(-9.0, 9.0).exp2() as f32),
            probe_spacing: probe_spacing.or(Some(0.0)),
            ..BakeOptions::default()
        }
    }

    /// `options` over the scene's own, with a preset.
    pub(super) fn settled(&self, options: &BakeOptions) -> BakeOptions {
        let usual =
            if self.lamp_traits().any(|lamp| lamp.has_own_colors()) { Preset::Classic } else { Preset::Physical };
        options.or(self.bake_options).or(BakeOptions { preset: Some(usual), ..BakeOptions::default() })
    }

    /// The scene at its start, with its lamps as they are in such a bake.
    pub(super) fn trial_under(&self, options: BakeOptions, assets: &Assets) -> Result<Simulation> {
        Self { baked_with: Some(options), baked: None, ..self.clone() }.trial(assets)
    }

    fn suns(&self, world: &World) -> Vec<Sun> {
        let mut own = world.query::<(&DirectionalLight, &Placement, &BakedLamp)>();
        let own = own.iter().map(|(&light, placement, &BakedLamp { casts_shadows })| Sun {
            casts_shadows,
            ..Sun::new(rigid(placement.now).forward(), light)
        });
        let overhead = [self.sky.sun, self.sky.moon].into_iter().filter(|it| it.illuminance > 0.0).map(|it| Sun {
            radius: it.disc / 2.0,
            ..Sun::new(-it.shading_direction(), DirectionalLight { color: it.color, illuminance: it.illuminance })
        });
        own.chain(overhead).collect()
    }

    fn baked_sky(&self) -> Result<BakedSky> {
        let ambient = &self.environment.ambient;
        let Some(file) = &self.environment.map_file else {
            let refusal =
                || Error::Failed("only a sky that never changes is baked: give [ambient] a file or a color".into());
            return (ambient.color != Vec3::ZERO).then(|| BakedSky::uniform(ambient.color)).ok_or_else(refusal);
        };
        let picture = read_panorama(&self.origin, &self.folder.join(file))?;
        let size = UVec2::from(picture.dimensions());
        let turn = (ambient.bearing / 360.0).rem_euclid(1.0);
        // Each pixel is the mean of those that it covers, so that a small sun keeps its light.
        let pixel = |index: u32| {
            let at = UVec2::new(index % SKY_SIZE.x, index / SKY_SIZE.x);
            let (first, end) = (at * size / SKY_SIZE, (at + 1) * size / SKY_SIZE);
            let (end, back) = (end.max(first + 1), size.x - (turn * size.x as f32) as u32);
            let covered = (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| ((x + back) % size.x, y)));
            let light = covered.map(|at| Vec3::from(picture[at].0)).filter(|light| light.is_finite());
            light.sum::<Vec3>() * ambient.intensity / (end - first).element_product() as f32
        };
        Ok(BakedSky { size: SKY_SIZE, radiance: (0..SKY_SIZE.element_product()).map(pixel).collect() })
    }
}

fn lamps(world: &World) -> Vec<Lamp> {
    type Parts<'a> = (&'a Light, &'a Placement, Option<&'a Sector>, Option<&'a LightLayer>, &'a BakedLamp);
    let lamp = |(&light, placement, sector, layer, &BakedLamp { casts_shadows }): Parts| Lamp {
        sector: sector.copied(),
        layer: layer.map(|layer| layer.index),
        casts_shadows,
        ..Lamp::new(
            rigid(placement.now),
            Light { intensity: layer.map_or(light.intensity, |it| it.baked_intensity), ..light },
        )
    };
    world.query::<Parts>().iter().map(lamp).collect()
}

/// Without its scale.
pub(super) fn rigid(pose: Affine3A) -> Transform {
    let rotation = pose.matrix3.determinant().is_normal().then(|| pose.to_scale_rotation_translation().1.normalize());
    Transform::at(pose.translation.into()).rotated(rotation.filter(|it| it.is_finite()).unwrap_or(Quat::IDENTITY))
}

/// `number` gives a texture's index in the job.
fn as_baked(material: &Material, role: Role, mut number: impl FnMut(Handle<Texture>) -> usize) -> Surface {
    if role == Role::ShadowOnly && material.alpha_mode == AlphaMode::Blend {
        return Surface::default();
    }
    let mut texture = |TextureUse { texture, sampling, second_uvs, transform }| SurfaceTexture {
        texture: number(texture),
        wrap: sampling.wrap,
        second_uvs,
        transform,
    };
    Surface {
        color: material.color.min(Vec3::ONE),
        alpha: material.alpha,
        cut_out: if let AlphaMode::Mask(cutoff) = material.alpha_mode { Some(cutoff) } else { None },
        emission: material.emissive,
        color_texture: material.color_texture.map(&mut texture),
        emission_texture: material.emissive_texture.filter(|_| material.emissive != Vec3::ZERO).map(texture),
        two_sided: material.two_sided,
    }
}
