//! Which models a view draws, how finely, and in what order.

use std::ops::Range;

use glam::Vec3;

use super::batch::Batch;
use super::models::Models;
use crate::geometry::{Bounds, Frustum, PartSet};

/// A model whose diagonal is over this share of its distance is likely to hide others, or parts of itself.
pub(super) const LARGE: f32 = 0.4;

/// Past this share, a shadow disc on it can be seen.
pub(super) const LARGE_FOR_DISCS: f32 = 0.15;

/// A model under this many of a shadow map's texels across casts no shadow there.
const LEAST_CASTER: f32 = 1.5;

/// A model that looks wider than this many tolerances shows its shading, which coarse normals would shift. It gets
/// down to half the tolerance.
const SHADED_SIZE: f32 = 48.0;

/// Longer runs are cut, so that they can be drawn from front to back.
const LONGEST_RUN: usize = 128;

/// Neighbouring instances of one batch.
#[derive(Clone)]
pub(in crate::render) struct Draw {
    pub batch: usize,
    pub instances: Range<u32>,
    /// Of the mesh's levels of detail.
    pub level: usize,
    /// Of that level.
    pub parts: PartSet,
    /// Whether they take up much of the camera's picture.
    pub is_large: bool,
    /// From the camera to the first one, in metres.
    distance: f32,
}

impl Draw {
    /// Whether both draw the same triangles.
    pub(in crate::render) fn is_like(&self, other: &Self) -> bool {
        (self.batch, &self.instances, self.level, self.parts)
            == (other.batch, &other.instances, other.level, other.parts)
    }
}

/// Where levels of detail are judged from. No view is finer than the camera, so that a model fits its shadow.
#[derive(Clone, Copy, Default)]
pub(super) struct Judge {
    pub eye: Vec3,
    /// How far a surface may stray, in radians.
    pub tolerance: f32,
    /// The share of its distance from which a model is large.
    pub large: f32,
}

impl Models {
    /// Replaces `draws` with the runs of instances that a view can see, of the batches that it `takes`.
    /// See-through instances are left apart, so that they can be sorted. A `texel` of a shadow cascade, in metres,
    /// lets them be coarser still.
    pub(super) fn cull(&self, frustum: &Frustum, texel: f32, draws: &mut Vec<Draw>, takes: impl Fn(&Batch) -> bool) {
        draws.clear();
        for (index, batch) in self.batches.iter().enumerate().filter(|(_, batch)| takes(batch)) {
            let longest = if batch.is_blended() { 1 } else { LONGEST_RUN };
            let shows =
                |bounds: &Bounds| frustum.touches(bounds) && bounds.size().max_element() >= LEAST_CASTER * texel;
            for instance in batch.instances.clone().filter(|&instance| shows(&self.bounds[instance])) {
                let mut draw = self.draw_of(index, instance, texel);
                let parts = &batch.levels.get(draw.level).0.parts;
                if !(parts.is_whole() || frustum.holds(&self.bounds[instance])) {
                    draw.parts = parts.touching(&frustum.in_model(self.instances[instance]));
                }
                match draws.last_mut() {
                    _ if draw.parts == 0 => {}
                    Some(last)
                        if (last.batch, last.instances.end, last.level, last.parts, last.is_large)
                            == (index, draw.instances.start, draw.level, draw.parts, draw.is_large)
                            && last.instances.len() < longest =>
                    {
                        last.instances.end += 1
                    }
                    _ => draws.push(draw),
                }
            }
        }
    }

    /// One instance alone.
    fn draw_of(&self, batch: usize, instance: usize, texel: f32) -> Draw {
        let (bounds @ Bounds { min, max }, Judge { eye, tolerance, large }) = (self.bounds[instance], self.judge);
        let (size, distance) = (bounds.size().length(), eye.distance(eye.max(min).min(max)));
        let stray = tolerance * distance;
        let allowed = if stray > 0.0 { (stray * (SHADED_SIZE * stray / size).clamp(0.5, 1.0)).max(texel) } else { 0.0 };
        let level = self.batches[batch].levels.choose(allowed / size);
        let instance = instance as u32;
        let is_large = texel == 0.0 && size > large * distance;
        Draw { batch, instances: instance..instance + 1, level, parts: PartSet::MAX, is_large, distance }
    }

    /// How far along `forward` the middle of a draw's first instance lies, which see-through things are sorted by.
    pub(super) fn depth_of(&self, draw: &Draw, forward: Vec3) -> f32 {
        self.bounds[draw.instances.start as usize].centre().dot(forward)
    }
}

/// Small models go first, as the ground under them is the likeliest to be hidden; within a batch, the nearest.
pub(super) fn sort_opaque(draws: &mut [Draw]) {
    draws.sort_unstable_by_key(|draw| (draw.is_large, draw.batch, draw.distance.to_bits(), draw.instances.start));
}
