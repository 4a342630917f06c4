//! A bake that belongs to a scene: its assets, and how it changes the scene's entities.

use std::collections::HashMap;
use std::sync::Arc;

use hecs::{Entity, World};
use rayon::prelude::*;

use super::spawn::attach;
use super::surfaces::under_lightmap;
use super::{BakeOptions, Scene, printable};
use crate::Error;
use crate::assets::{Assets, Handle, Material};
use crate::bake::{Bake, pack};
use crate::geometry::{Mesh, Transform};
use crate::lighting::LightmapPage;
use crate::systems::{BakedLight, Lightmap, Model, Parent};

#[derive(Default)]
pub(super) struct Baked {
    pub light: BakedLight,
    pub pages: Vec<Handle<LightmapPage>>,
    /// Texels for each metre.
    pub density: f32,
    /// By the surface's number: its meshes, each with its page.
    patches: HashMap<usize, Vec<(Handle<Mesh>, Lightmap)>>,
    /// The materials that read a second set of UVs, each with a copy that does not.
    copies: Vec<(Handle<Material>, Handle<Material>)>,
}

impl Scene {
    /// Says of an error from the baker which scene it is about.
    #[doc(hidden)]
    pub fn blame_bake(&self, error: Error) -> Error {
        match error {
            Error::Failed(cause) => Error::Failed(printable(&format!("cannot bake {}: {cause}", self.path.display()))),
            other => other,
        }
    }

    /// `numbers` says which surface each of the bake's instances is.
    pub(super) fn take_bake(
        &mut self,
        options: BakeOptions,
        numbers: &[usize],
        bake: Bake,
        assets: &mut Assets,
    ) -> Result<(), String> {
        let surfaces = Vec::from_iter(self.surfaces());
        let follow = |patch: &crate::bake::Patch| {
            let number = *numbers.get(patch.instance)?;
            let source = assets.meshes.get(surfaces.get(number)?.mesh).filter(|mesh| pack::fits(patch, mesh))?;
            // No baked mesh morphs, and each target would multiply what a small patch unpacks to.
            source.morph_targets.is_empty().then(|| (number, patch.page, patch.mesh(source)))
        };
        let meshes: Vec<_> =
            bake.patches.par_iter().map(follow).collect::<Option<_>>().ok_or("its bake does not fit its meshes")?;
        self.free_bake(assets);

        let mut baked = Baked {
            light: BakedLight { probes: bake.probes.map(Arc::new), holds_suns: true },
            pages: bake.pages.into_iter().map(|page| assets.lightmaps.add(page)).collect(),
            density: bake.density,
            ..Baked::default()
        };
        for (number, page, mesh) in meshes {
            baked.patches.entry(number).or_default().push((assets.meshes.add(mesh), Lightmap(baked.pages[page])));
            let handle = self.material_of(&surfaces[number]);
            if let Some(&material) = assets.materials.get(handle).filter(|&&it| under_lightmap(it) != it)
                && baked.copies.iter().all(|&(copied, _)| copied != handle)
            {
                baked.copies.push((handle, assets.materials.add(under_lightmap(material))));
            }
        }
        (self.baked_with, self.baked) = (Some(options), Some(Arc::new(baked)));
        Ok(())
    }

    pub(super) fn free_bake(&self, assets: &mut Assets) {
        let Some(baked) = &self.baked else { return };
        baked.pages.iter().for_each(|&page| assets.lightmaps.remove(page));
        baked.patches.values().flatten().for_each(|&(mesh, _)| assets.meshes.remove(mesh));
        baked.copies.iter().for_each(|&(_, copy)| assets.materials.remove(copy));
    }
}

impl Baked {
    /// Gives a surface's entity its first patch, and a child for each further one, which it returns.
    pub(super) fn cover(
        &self,
        world: &mut World,
        number: usize,
        entity: Entity,
        material: Handle<Material>,
    ) -> Vec<Entity> {
        let Some((first, rest)) = self.patches.get(&number).and_then(|patches| patches.split_first()) else {
            return Vec::new();
        };
        let material = self.copies.iter().find(|copy| copy.0 == material).map_or(material, |copy| copy.1);
        attach(world, entity, (Model { mesh: first.0, material }, first.1));
        let child =
            |&(mesh, page): &(_, Lightmap)| (Parent(entity), Transform::default(), Model { mesh, material }, page);
        rest.iter().map(|patch| world.spawn(child(patch))).collect()
    }
}
