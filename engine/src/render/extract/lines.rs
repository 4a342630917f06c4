//! The stretches of line in view.

use glam::{Affine3A, Vec4};
use hecs::World;

use crate::geometry::{Bounds, Frustum};
use crate::systems::{Lines, Placement};

/// The start and the width, the end and the least opacity, and the colour and the glow.
pub(in crate::render) type LineInstance = [Vec4; 3];

pub(super) fn extract(instances: &mut Vec<LineInstance>, world: &World, frustum: &Frustum, blend: f32) {
    instances.clear();
    for (lines, placement) in &mut world.query::<(&Lines, Option<&Placement>)>() {
        let pose = placement.map_or(Affine3A::IDENTITY, |placement| placement.shown(blend));
        for segment in &lines.segments {
            let [start, end] = segment.map(|point| pose.transform_point3(point));
            if frustum.touches(&Bounds::around(start.midpoint(end), (end - start).abs() / 2.0 + lines.width)) {
                let color = lines.color.extend(lines.glow).max(Vec4::ZERO);
                instances.push([start.extend(lines.width), end.extend(lines.least_opacity), color]);
            }
        }
    }
}
