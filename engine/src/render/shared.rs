//! The structs that shaders read. Each has a twin of the same name in GLSL, where its fields are
//! described, and a test holds their offsets together.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, UVec2, Vec2, Vec3, Vec4};
use moonwake_shaders::constants::{MAX_CASCADES, MAX_DIRECTIONAL_LIGHTS, SWELL_COUNT};

macro_rules! shared_structs {
    ($(struct $name:ident { $($field:ident: $type:ty,)* })*) => {
        $(
            #[derive(Clone, Copy, Default, Pod, Zeroable)]
            #[repr(C)]
            pub(super) struct $name { $(pub $field: $type,)* }
        )*

        /// Each struct's name, size and fields.
        #[cfg(test)]
        const LAYOUTS: &[(&str, usize, &[(&str, usize)])] =
            &[$((stringify!($name), size_of::<$name>(), &[$((stringify!($field), std::mem::offset_of!($name, $field)),)*]),)*];
    };
}

shared_structs! {
    struct Sunlight {
        direction: Vec3,
        disc_radius: f32,
        shading_direction: Vec3,
        illuminance: f32,
        color: Vec3,
        padding: f32,
    }

    struct Cascade {
        centre: Vec3,
        radius: f32,
    }

    struct Region {
        rim_color: Vec3,
        strength: f32,
        sun_color: Vec3,
        inverse_fade_radius: f32,
        falloff: f32,
        priority: i32,
        first_corner: u32,
        corner_count: u32,
        least: Vec2,
        greatest: Vec2,
    }

    struct SkyBody {
        direction: Vec3,
        disc_radius: f32,
        illuminance: Vec3,
        padding: f32,
    }

    struct FrameUniforms {
        clip_from_world: Mat4,
        eye: Vec3,
        near: f32,
        right: Vec3,
        pixel_angle: f32,
        up: Vec3,
        time: f32,
        forward: Vec3,
        directional_count: u32,
        half_extent: Vec2,
        pixel_size: Vec2,
        clusters_per_pixel: Vec2,
        slice_from_root_depth: Vec2,
        directional: [Sunlight; MAX_DIRECTIONAL_LIGHTS as usize],
        sun: SkyBody,
        moon: SkyBody,
        airglow: Vec3,
        air: f32,
        ground_color: Vec3,
        haze: f32,
        swell: [Vec4; SWELL_COUNT as usize],
        sea_color: Vec3,
        sea_chop: f32,
        sea_absorption: Vec3,
        wet_height: f32,
        sea_wind: Vec2,
        sea_ring_step: f32,
        sea_crest_scale: f32,
        dry_box_from_world: Rows,
        lamp_clip_from_world: Mat4,
        shadow_lamp_position: Vec3,
        shadow_lamp: u32,
        lamp_shadow_texel: f32,
        beam_texel_angle: f32,
        distance_fade: f32,
        beam_padding: f32,
        rim_direction: Vec3,
        rim_contrast: f32,
        rim_color: Vec3,
        exposure: f32,
        character_sun_color: Vec3,
        region_count: u32,
        rim_blend_weights: Vec2,
        shadow_grid: Vec2,
        cascades: [Cascade; MAX_CASCADES as usize],
        shadow_right: Vec3,
        shadow_side: f32,
        shadow_up: Vec3,
        shadow_fade_start: f32,
        cascade_ends: Vec4,
        ambient_color: Vec3,
        cube_scale: f32,
        cube_turn: Vec2,
        cube_steps: f32,
        cube_least_steps: f32,
    }

    struct Lamp {
        position: Vec3,
        inverse_range_squared: f32,
        intensity: Vec3,
        baked: f32,
        cone_axis: Vec3,
        cone_offset: f32,
        sector_up: Vec3,
        sector_cos_half: f32,
        sector_centre: Vec3,
        sector_sharpness: f32,
        outer_intensity: Vec3,
        curve: u32,
        padding: Vec3,
        is_masked: u32,
        sector_skew: Vec3,
        sector_softness: f32,
    }

    struct ShapeVertex {
        x: f32,
        y: f32,
        z: f32,
        height: f32,
        normal: [i16; 4],
        tangent: [i16; 4],
    }

    struct SkinVertex {
        joints: [u16; 4],
        weights: [u16; 4],
    }

    struct ActiveMorph {
        target: u32,
        weight: f32,
    }

    struct SkinJob {
        height_plane: Vec4,
        first_joint: u32,
        is_skinned: u32,
        first_morph: u32,
        padding: u32,
    }

    struct SkinConstants {
        first_job: u32,
        vertex_count: u32,
    }

    struct DrawConstants {
        color: Vec4,
        emissive: Vec3,
        roughness: f32,
        metallic: f32,
        normal_scale: f32,
        alpha_cutoff: f32,
        first_uv_map: u32,
        shadow_factor: f32,
        gradient_start: f32,
        gradient_end: f32,
        cascade: u32,
        lightmap_ceiling: f32,
        baked_suns: f32,
        translucency: f32,
        occlusion_scale: f32,
    }

    struct LayerConstants {
        clip_per_texel: Vec2,
        tiles_across: u32,
        last_weight: u32,
    }

    struct UvMap {
        u: Vec4,
        v: Vec4,
        offset: Vec2,
        padding: Vec2,
    }

    struct SkyConstants {
        cloud_shifts: Vec4,
        streak_head: Vec3,
        cloud_fade: f32,
        streak_tail: Vec3,
        streak_radiance: f32,
        texel_size: f32,
        star_radiance: f32,
        padding: Vec2,
    }

    struct CloudConstants {
        to_sun: Vec3,
        cover: f32,
        to_moon: Vec3,
        texel_size: f32,
        drift: Vec2,
    }

    struct SsaoConstants {
        size: UVec2,
        first_place: u32,
        padding: u32,
    }

    struct MirrorConstants {
        cells: UVec2,
    }

    struct Finish {
        glow: f32,
        cover: f32,
        softness: f32,
        textured: f32,
    }

    struct RibbonPair {
        centre: Vec3,
        u: f32,
        reach: Vec3,
        v_span: f32,
        color: Vec4,
    }

    struct RibbonConstants {
        finish: Finish,
        rides_waves: f32,
    }

    struct ExposureConstants {
        limits: Vec2,
        rate: f32,
        padding: f32,
    }

    struct PostConstants {
        uv_per_pixel: Vec2,
        texel_size: Vec2,
        bloom_uv_per_pixel: Vec2,
        limits: Vec2,
        bloom_share: f32,
        inverse_gamma: f32,
    }

    struct OverlayConstants {
        clip_per_point: Vec2,
    }
}

/// The factors of a probe, each with the share of the baked lamps that it stands for.
pub(super) type ModelProbe = [Vec4; 9];

/// An affine matrix as its three rows, which is a `mat3x4` in GLSL.
pub(super) type Rows = [Vec4; 3];

pub(super) fn rows(matrix: &Affine3A) -> Rows {
    let rows = Mat4::from(*matrix).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use spirq::ReflectConfig;
    use spirq::ty::Type;
    use spirq::var::Variable;

    use super::LAYOUTS;

    /// Checks each struct in `ty` against its twin. `stride` is that of the array which holds it.
    fn check(ty: &Type, stride: Option<usize>, shader: &str, seen: &mut BTreeSet<String>) {
        match ty {
            Type::Array(array) => check(&array.element_ty, array.stride, shader, seen),
            Type::Struct(block) => {
                block.members.iter().for_each(|member| check(&member.ty, None, shader, seen));
                if matches!(&block.members[..], [only] if matches!(only.ty, Type::Array(_))) {
                    // A buffer that is just one array is a slice in Rust.
                    return;
                }
                let name = block.name().unwrap();
                let twin = LAYOUTS.iter().find(|layout| layout.0 == name);
                let &(_, size, fields) = twin.unwrap_or_else(|| panic!("{name} in {shader} has no twin in Rust"));
                let members: Vec<_> = block
                    .members
                    .iter()
                    .map(|member| (member.name.as_deref().unwrap(), member.offset.unwrap()))
                    .collect();
                assert_eq!(members, fields, "{name} in {shader}");
                assert_eq!(stride.or(ty.nbyte()), Some(size), "the size of {name} in {shader}");
                seen.insert(name.into());
            }
            _ => {}
        }
    }

    /// The words of `spirv` less its expressions of specialization constants, which spirq cannot always evaluate.
    fn without_constant_expressions(spirv: &[u8]) -> Vec<u32> {
        const HEADER_WORDS: usize = 5;
        const SPEC_CONSTANT_COMPOSITE_AND_OP: [u16; 2] = [51, 52];
        let words: Vec<u32> = bytemuck::pod_collect_to_vec(spirv);
        let (mut kept, mut rest) = (words[..HEADER_WORDS].to_vec(), &words[HEADER_WORDS..]);
        while let Some(&first) = rest.first() {
            let instruction = rest.split_off(..first as usize >> 16).unwrap();
            if !SPEC_CONSTANT_COMPOSITE_AND_OP.contains(&(first as u16)) {
                kept.extend(instruction);
            }
        }
        kept
    }

    #[test]
    fn every_struct_in_the_spirv_has_the_offsets_of_its_twin() {
        let mut seen = BTreeSet::new();
        for shader in moonwake_shaders::ALL {
            let words = without_constant_expressions(shader.spirv);
            for variable in &ReflectConfig::new().spv(words).ref_all_rscs(true).reflect().unwrap()[0].vars {
                if let Variable::Descriptor { ty, .. } | Variable::PushConstant { ty, .. } = variable {
                    check(ty, None, shader.name, &mut seen);
                }
            }
        }
        assert_eq!(seen, LAYOUTS.iter().map(|layout| layout.0.to_owned()).collect());
    }
}
