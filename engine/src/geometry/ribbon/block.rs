//! A stretch of a ribbon's walk: measured in vectors, walked in order, and written out.

use std::f32::consts::PI;

use glam::Vec3;
use prefetch_index::prefetch_index;

use super::lanes::{BLOCK_POINTS, LANES, Lanes, MARGIN, lesser, padded, unit_or_zero};
use super::walk::{Job, Walk, repeats};
use super::{Facing, RibbonPoint, SmoothingMode, TrailMode, VertexPair};

/// The squared sine of an angle so small that the direction across it is mostly rounding error.
const NEARLY_PARALLEL: f32 = 1e-6;

/// Lane `i` is about the block's point `i`, and the segment that the walk reaches it by.
pub(super) struct Block {
    /// Its first point's place in the walk.
    first: usize,
    count: usize,
    /// These start `MARGIN` points early, and `centres` one point early.
    positions: Lanes,
    centres: Lanes,
    /// The cross directions of segments and of joints, or zero where there is none.
    segments: Lanes,
    joints: Lanes,
    lengths: [f32; LANES],
    cosines: [f32; LANES],
    /// These start `MARGIN` points early too. The walk narrows them, and negates those that it turns over.
    half_widths: [f32; LANES],
    walked: [f32; LANES],
}

impl Default for Block {
    fn default() -> Self {
        let [positions, centres, segments, joints] = Default::default();
        let [lengths, cosines, half_widths, walked] = [[0.0; LANES]; 4];
        Self { first: 0, count: 0, positions, centres, segments, joints, lengths, cosines, half_widths, walked }
    }
}

impl Block {
    /// Finds all that does not depend on the points before `first`.
    pub fn measure(&mut self, job: &Job, first: usize) {
        // The widest vectors that this processor has. No operation is fused, so the result is the same on all.
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => self.measure_lanes(job, first));
    }

    #[inline(always)]
    fn measure_lanes(&mut self, job: &Job, first: usize) {
        let count = (job.points.len() - first).min(BLOCK_POINTS);
        (self.first, self.count) = (first, count);
        self.gather(job);
        match job.neighbours {
            0 => self.smooth::<0>(job),
            1 => self.smooth::<1>(job),
            2 => self.smooth::<2>(job),
            _ => self.smooth::<3>(job),
        }

        let (to_eye, up) = if job.ribbon.facing == Facing::Surface { (0.0, Vec3::Y) } else { (1.0, Vec3::ZERO) };
        for lane in 0..padded(count + 1) {
            let along = self.centres.get(lane + 1) - self.centres.get(lane);
            let normal = (job.eye - self.centres.get(lane)) * to_eye + up;
            let least = NEARLY_PARALLEL * along.length_squared() * normal.length_squared();
            self.segments.set(lane, unit_or_zero(along.cross(normal), least + f32::MIN_POSITIVE));
            self.lengths[lane] = along.length();
        }
        let bisects = f32::from(job.ribbon.smoothing_mode != SmoothingMode::Off);
        for lane in 0..padded(count) {
            let (arriving, leaving) = (self.segments.get(lane), self.segments.get(lane + 1));
            // A full reversal has no bisector, and the start has no arriving segment.
            let share = if (arriving + leaving).length_squared() > NEARLY_PARALLEL { bisects } else { 0.0 };
            let share = if arriving.length_squared() > 0.0 { share } else { 1.0 };
            self.joints.set(lane, unit_or_zero(arriving + leaving * share, 0.0));
        }
        if job.ribbon.smoothing_mode == SmoothingMode::Narrow {
            for lane in 0..padded(count) {
                let [before, here, after] = [0, 1, 2].map(|step| self.centres.get(lane + step));
                // NaN where a segment has no length, which is no sharp turn.
                self.cosines[lane] = (here - before).dot(after - here) / (self.lengths[lane] * self.lengths[lane + 1]);
            }
        }
    }

    /// Copies the block's points and its margins, in which the ribbon's ends are repeated.
    #[inline(always)]
    fn gather(&mut self, job: &Job) {
        let lanes = self.count.min(BLOCK_POINTS) + 2 * MARGIN;
        let (start, end) = (MARGIN.saturating_sub(self.first), lanes.min(job.points.len() - self.first + MARGIN));
        let [from, to] = [start, end - 1].map(|lane| job.index(self.first + lane - MARGIN));
        let copy = |(lane, point): (usize, &RibbonPoint)| {
            self.positions.set(lane, point.position);
            self.half_widths[lane] = point.half_width;
        };
        // Either way memory is read forward, which processors fetch ahead best.
        match from <= to {
            true => (start..lanes).zip(&job.points[from..=to]).for_each(copy),
            false => (start..end).rev().zip(&job.points[to..=from]).for_each(copy),
        }
        (0..start).for_each(|lane| self.positions.set(lane, job.points[from].position));
        (end..lanes).for_each(|lane| self.positions.set(lane, job.points[to].position));
    }

    /// The moving average over `K` neighbours each way, or over as many as both sides have.
    #[inline(always)]
    fn smooth<const K: usize>(&mut self, job: &Job) {
        let (positions, count) = (&self.positions, self.count.min(BLOCK_POINTS));
        // Summing offsets keeps repeated positions exactly equal, and far ones precise.
        let average = |lane: usize, reach: usize| {
            let (middle, mut sum) = (lane + MARGIN - 1, Vec3::ZERO);
            let here = positions.get(middle);
            for step in 0..reach {
                sum += (positions.get(middle - step - 1) - here) + (positions.get(middle + step + 1) - here);
            }
            here + sum * (1.0 / (2 * reach + 1) as f32)
        };
        for lane in 0..padded(count + 2) {
            self.centres.set(lane, average(lane, K));
        }
        let after_last = job.points.len() - self.first;
        for lane in
            (0..(K + 1).saturating_sub(self.first).min(count + 2)).chain(after_last.saturating_sub(K)..count + 2)
        {
            let room = (self.first + lane).saturating_sub(1).min(after_last.saturating_sub(lane));
            self.centres.set(lane, average(lane, room.min(K)));
        }
    }

    /// Carries the walk through this block, and gives how many of its points are within the cutoff.
    pub fn walk(&mut self, job: &Job, carried: &mut Walk) -> usize {
        let (mut walk, count) = (*carried, self.count.min(BLOCK_POINTS));
        let cutoff = if job.ribbon.cutoff > 0.0 { job.ribbon.cutoff } else { f32::INFINITY };
        for lane in 0..count {
            prefetch_index(job.points, job.index(self.first + lane + MARGIN + job.round));
            walk.length += f64::from(self.lengths[lane]);
            self.walked[lane] = walk.length as f32;
            if walk.is_cut || self.walked[lane] > cutoff {
                carried.is_cut = true;
                return lane;
            }
            let half_width = &mut self.half_widths[lane + MARGIN];
            if job.ribbon.smoothing_mode == SmoothingMode::Narrow {
                let share = match self.cosines[lane] < job.sharp_cosine {
                    true => -sharpness(self.cosines[lane], job.sharp_turn),
                    false => 1.0,
                };
                let limit = walk.limit + share * 0.5 * self.lengths[lane];
                walk.limit = lesser(if limit > 0.0 { limit } else { 0.0 }, 2.0 * *half_width);
                *half_width = lesser(*half_width, walk.limit);
            }
            if job.ribbon.facing != Facing::Arbitrary {
                // Both ends of a segment must keep to one side of it, or the strip twists.
                if walk.across.dot(self.segments.get(lane)) < 0.0 {
                    walk.side = -walk.side;
                }
                match self.joints.get(lane) {
                    Vec3::ZERO => self.joints.set(lane, walk.across),
                    across => walk.across = across,
                }
                *half_width *= walk.side;
            }
        }
        *carried = walk;
        count
    }

    /// Fills `pairs` from the block's first point on.
    pub fn write(&self, job: &Job, pairs: &mut [VertexPair]) {
        for lane in 0..pairs.len().min(BLOCK_POINTS) {
            prefetch_index(&*pairs, lane + job.round);
            let (point, half_width) = (&job.points[job.index(self.first + lane)], self.half_widths[lane + MARGIN]);
            let across = if job.ribbon.facing == Facing::Arbitrary { point.axis } else { self.joints.get(lane) };
            let u = match job.ribbon.mode {
                _ if point.tiling.x <= 0.0 => 0.0,
                TrailMode::Sliding => self.walked[lane] / point.tiling.x,
                TrailMode::Wake => (repeats(point) - job.dropped_repeats) as f32,
            };
            let v_span = match point.tiling.y {
                0.0 => 1.0,
                y if y > 0.0 => half_width.abs() / y,
                y => -y,
            };
            let centre = self.centres.get(lane + 1);
            pairs[lane] = VertexPair { centre, u, reach: across * half_width, v_span, color: point.color };
        }
    }
}

/// From 0 at the threshold to 1 at a full reversal.
#[cold]
fn sharpness(cosine: f32, threshold: f32) -> f32 {
    ((cosine.max(-1.0).acos() - threshold) / (PI - threshold).max(f32::EPSILON)).max(0.0)
}
