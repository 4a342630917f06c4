//! Each mesh that a scene draws, and the part that it plays in a bake.

use super::traits::Traits;
use super::{PlacedModel, Scene};
use crate::assets::{AlphaMode, Assets, Handle, Material};
use crate::bake::Role;
use crate::geometry::{Mesh, Topology};

/// One primitive of one instance of one node.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub model: usize,
    pub node: usize,
    /// Which of the node's [`Spawned::models`](crate::systems::Spawned::models) it is.
    pub slot: usize,
    pub mesh: Handle<Mesh>,
    pub material: Handle<Material>,
}

impl Scene {
    /// Packs number surfaces in this order, so it never changes.
    pub(super) fn surfaces(&self) -> impl Iterator<Item = Placed> {
        self.models.iter().enumerate().flat_map(|(model, placed)| {
            placed.nodes().flat_map(move |(node, found)| {
                let all = found.primitives.iter().cycle().take(found.primitives.len() * found.instances.len().max(1));
                all.enumerate().map(move |(slot, &(mesh, material))| Placed { model, node, slot, mesh, material })
            })
        })
    }

    /// The material that a surface is drawn with.
    pub(super) fn material_of(&self, surface: &Placed) -> Handle<Material> {
        let is_terrain = self.models[surface.model].traits(surface.node).terrain == Some(true);
        let copy = self.terrain.iter().find(|(plain, _)| is_terrain && *plain == surface.material);
        copy.map_or(surface.material, |&(_, copy)| copy)
    }

    /// What errors call a surface.
    pub(super) fn surface_label(&self, surface: &Placed) -> String {
        let model = &self.models[surface.model];
        let name = &model.file.document.nodes[surface.node].name;
        let node = if name.is_empty() { format!("node {}", surface.node) } else { name.clone() };
        if self.models.len() > 1 { format!("{}/{node}", model.name()) } else { node }
    }
}

impl PlacedModel {
    /// A surface's role in a bake, if it has one, and that in words.
    pub(super) fn role(
        &self,
        node: usize,
        (mesh, material): (Handle<Mesh>, Handle<Material>),
        assets: &Assets,
    ) -> (Option<Role>, &'static str) {
        let (traits, found) = (self.traits(node), &self.file.document.nodes[node]);
        let material = assets.materials.get(material).copied().unwrap_or_default();
        let is = |flag: Option<bool>| flag == Some(true);
        let Traits { moving, prop, tree, shadow_only, casts_shadows, .. } = traits;
        let casts = |role| Some(role).filter(|_| !is(moving) && casts_shadows != Some(false));
        let has_triangles = assets.meshes.get(mesh).is_some_and(|mesh| mesh.topology == Topology::Triangles);
        let [color, metal, normal, _, emissive] = material.textures();

        if is(shadow_only) {
            (casts(Role::ShadowOnly).filter(|_| has_triangles), "invisible, and only casts shadows")
        } else if found.skin.is_some() || !found.morph_weights.is_empty() || !has_triangles {
            (None, "lit by probes")
        } else if material.alpha_mode == AlphaMode::Blend {
            (None, "lit by probes, and blocks no light")
        } else if material.unlit {
            (casts(Role::Caster), "no lightmap")
        } else if is(prop.or(tree)) {
            (casts(Role::Prop), "a prop, lit by probes")
        } else if [color, metal, normal, emissive].into_iter().flatten().any(|texture| texture.second_uvs) {
            (casts(Role::Caster), "lit by probes, as a texture takes its second set of UVs")
        } else if is(moving) {
            (Some(Role::Moving), "a lightmap that moves with it, and no baked shadow")
        } else {
            (Some(casts(Role::Lit).unwrap_or(Role::Shadowless)), "a lightmap")
        }
    }
}

/// The material for a mesh whose second UVs have become a lightmap's.
pub(super) fn under_lightmap(material: Material) -> Material {
    Material { occlusion_texture: material.occlusion_texture.filter(|texture| !texture.second_uvs), ..material }
}
