//! Fits the shadow cascades to the view.
//!
//! Each covers a sphere, whose size does not change as the camera turns, and moves in strides of whole texels. So
//! a still shadow never swims, and most frames can keep the cascade that the last one drew.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::shared::{Cascade, FrameUniforms};
use crate::geometry::{Frustum, View};

/// Each cascade reaches this many times as far as the one before.
const GROWTH: f32 = 3.2;

/// Casters count up to this many metres toward the light. Those outside a cascade are flattened onto its face.
const CASTER_REACH: f32 = 1e6;

/// A cascade's side is about this many of its strides.
const STRIDES: u32 = 32;

/// Texels around each cascade's sphere, for the filter and the lift off the surface.
const MARGIN: f32 = 6.0;

/// Fills in the shadow uniforms for `count` cascades of `side` texels that reach `distance` metres.
pub(super) fn fit(uniforms: &mut FrameUniforms, view: &View, count: u32, side: u32, distance: f32) {
    let to_light = uniforms.directional[0].shading_direction;
    let right = Vec3::Y.cross(to_light).normalize_or(Vec3::X);
    let (up, near) = (to_light.cross(right), view.camera.near);
    let spread = view.half_extent().length_squared();

    let (mut start, stride) = (near, (side / STRIDES) as f32);
    for (index, cascade) in (1..=count).zip(&mut uniforms.cascades) {
        let end = near + distance / GROWTH.powi((count - index) as i32);
        // The point of the axis that is equally far from the slice's near and far corners.
        let middle = ((start + end) / 2.0 * (1.0 + spread)).min(end);
        let radius =
            ((end - middle).powi(2) + end * end * spread).sqrt() / (1.0 - (2.0 * MARGIN + stride) / side as f32);
        let centre = Mat3::from_cols(right, up, to_light).transpose() * (uniforms.eye + uniforms.forward * middle);
        let step = 2.0 * radius / side as f32 * stride;
        *cascade = Cascade { centre: (centre / step).round() * step, radius };
        (start, uniforms.cascade_ends[index as usize - 1]) = (end, end);
    }

    (uniforms.shadow_right, uniforms.shadow_up, uniforms.shadow_side) = (right, up, side as f32);
    uniforms.shadow_grid = Vec2::new(count.min(2) as f32, count.div_ceil(2) as f32);
    uniforms.shadow_fade_start = near + 0.8 * distance;
}

/// What can cast a shadow into a cascade.
pub(super) fn casters_of(uniforms: &FrameUniforms, Cascade { centre, radius }: Cascade) -> Frustum {
    let (x, y) = (uniforms.shadow_right.extend(-centre.x) / radius, uniforms.shadow_up.extend(-centre.y) / radius);
    let z = uniforms.directional[0].shading_direction.extend(radius - centre.z) / CASTER_REACH;
    Frustum::new(Mat4::from_cols(x, y, z, Vec4::W).transpose())
}
