//! What the instances of one mesh and material share.

use std::ops::Range;

use glam::{Affine2, Vec2, Vec4};
use moonwake_shaders::constants::*;

use super::levels::Levels;
use crate::assets::{AlphaMode, Assets, Handle, Material, Texture, TextureUse};
use crate::geometry::Topology;
use crate::lighting::LightmapPage;
use crate::render::gpu_mesh::GpuMesh;
use crate::render::shared::{DrawConstants, SkinJob, UvMap};
use crate::systems::{Coarse, Model};

/// A see-through surface casts a shadow where it is at least this opaque.
const BLENDED_SHADOW_CUTOFF: f32 = 0.5;

/// What models must share to be drawn together.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::render) struct Key {
    pub model: Model,
    pub coarse: Option<Coarse>,
    pub lightmap: Option<Handle<LightmapPage>>,
    /// The first frame of its sprite sheet, and the frames a second.
    pub sheet: Option<(Handle<Texture>, f32)>,
    pub is_mirrored: bool,
    pub casts_shadow: bool,
    /// How many joints its skin has, or 0.
    pub joints: usize,
    pub has_morph_weights: bool,
}

pub(in crate::render) struct Batch {
    pub key: Key,
    pub material: Material,
    /// The `FEATURE_` bits that come from the model.
    pub features: u32,
    /// With the emissive light not yet exposed.
    pub constants: DrawConstants,
    /// For a skinned or morphed model, which is alone in its batch.
    pub deform: Option<SkinJob>,
    /// Where such a model starts among this frame's posed vertices.
    pub first_posed: usize,
    pub levels: Levels,
    pub(super) instances: Range<usize>,
}

impl Batch {
    /// An empty batch that starts at instance `first`. Its UV maps, if it needs any, are added to `uv_maps`.
    pub(super) fn new(
        key: Key,
        mesh: &GpuMesh,
        material: &Material,
        assets: &Assets,
        first: usize,
        uv_maps: &mut Vec<UvMap>,
    ) -> Self {
        let textures = material.textures().map(|used| used.filter(|used| assets.textures.get(used.texture).is_some()));
        let is_mapped = textures.iter().flatten().any(|used| used.second_uvs || used.transform != Affine2::IDENTITY);
        let is_skinned = mesh.can_bend_with(key.joints);
        let bits = [
            (FEATURE_UV_MAPS, is_mapped),
            (FEATURE_COLORS, mesh.has_colors),
            (FEATURE_TANGENTS, mesh.has_tangents && material.normal_texture.is_some()),
            (FEATURE_ALPHA, material.alpha_mode != AlphaMode::Opaque),
            (FEATURE_TRANSLUCENT, material.translucency > 0.0),
            (FEATURE_UNLIT, material.unlit),
            (FEATURE_TERRAIN, material.terrain),
            (FEATURE_CHARACTER, is_skinned),
            (FEATURE_LINES, mesh.topology == Topology::Lines),
            (FEATURE_POINTS, mesh.topology == Topology::Points),
        ];
        let texture_bits =
            (0..).zip(textures).map(|(index, used): (u32, _)| (FEATURE_TEXTURES << index, used.is_some()));
        let constants = DrawConstants {
            color: material.color.extend(material.alpha),
            emissive: material.emissive,
            roughness: material.roughness.clamp(0.0, 1.0),
            metallic: material.metallic.clamp(0.0, 1.0),
            translucency: material.translucency.clamp(0.0, 1.0),
            normal_scale: material.normal_scale,
            alpha_cutoff: if let AlphaMode::Mask(cutoff) = material.alpha_mode {
                cutoff
            } else {
                BLENDED_SHADOW_CUTOFF
            },
            first_uv_map: uv_maps.len() as u32,
            ..DrawConstants::default()
        };
        if is_mapped {
            uv_maps.extend(textures.map(|used| used.map(uv_map).unwrap_or_default()));
        }

        let job = SkinJob { is_skinned: is_skinned.into(), ..SkinJob::default() };
        let deform = (is_skinned || (key.has_morph_weights && mesh.morph_count() > 0)).then_some(job);
        let levels = Levels::new(key.model.mesh, mesh, material);
        let features = feature_bits(bits.into_iter().chain(texture_bits));
        Self { key, material: *material, features, constants, deform, first_posed: 0, levels, instances: first..first }
    }

    pub(in crate::render) fn is_blended(&self) -> bool {
        self.material.alpha_mode == AlphaMode::Blend
    }

    /// See-through models take probes, whatever they have.
    pub(in crate::render) fn is_lightmapped(&self) -> bool {
        self.key.lightmap.is_some() && !self.is_blended()
    }

    /// Puts a sprite sheet's frame in place of the colour texture, and of an emissive one that is the same.
    pub(super) fn show_frame(&mut self, frame: Handle<Texture>) {
        let Material { color_texture, emissive_texture, .. } = &mut self.material;
        let color = color_texture.get_or_insert(frame.into());
        emissive_texture.iter_mut().filter(|used| used.texture == color.texture).for_each(|used| used.texture = frame);
        color.texture = frame;
        self.features |= FEATURE_TEXTURES;
    }

    pub(in crate::render) fn is_cut_out(&self) -> bool {
        matches!(self.material.alpha_mode, AlphaMode::Mask(_))
    }

    pub(in crate::render) fn is_character(&self) -> bool {
        self.features & FEATURE_CHARACTER != 0
    }

    /// Lines and points have no area to block light with.
    pub(in crate::render) fn casts_shadow(&self) -> bool {
        self.key.casts_shadow && self.features & (FEATURE_LINES | FEATURE_POINTS) == 0
    }
}

/// The bits whose conditions hold.
pub(super) fn feature_bits(bits: impl IntoIterator<Item = (u32, bool)>) -> u32 {
    bits.into_iter().filter(|&(_, is_set)| is_set).map(|(bit, _)| bit).sum()
}

fn uv_map(TextureUse { second_uvs, transform, .. }: TextureUse) -> UvMap {
    let from_its_set =
        |row: Vec2| if second_uvs { Vec4::from((Vec2::ZERO, row)) } else { Vec4::from((row, Vec2::ZERO)) };
    let [u, v] = [0, 1].map(|row| from_its_set(transform.matrix2.row(row)));
    UvMap { u, v, offset: transform.translation, padding: Vec2::ZERO }
}
