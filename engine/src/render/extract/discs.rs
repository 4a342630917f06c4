//! The shadow discs in view.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use hecs::World;

use crate::geometry::{Bounds, Frustum};
use crate::systems::{ShadowDisc, for_each_disc};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct DiscInstance {
    centre: Vec3,
    radius: f32,
    strength: Vec3,
}

pub(super) fn extract(discs: &mut Vec<DiscInstance>, world: &World, frustum: &Frustum, blend: f32) {
    for_each_disc(world, blend, |centre, ShadowDisc { radius, strength }| {
        // It reaches two radii down, to find the ground.
        if radius > 0.0 && frustum.touches(&Bounds::around(centre, Vec3::splat(2.0 * radius))) {
            discs.push(DiscInstance { centre, radius, strength });
        }
    });
}
