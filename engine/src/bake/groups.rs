//! Sorts texels into groups that lie together in the world, as a packet's rays should. A tile of 4 × 4 inside a chart
//! is a group. The texels of rims and small charts, whose neighbours on the sheet may be anywhere, find others.

use bytemuck::Zeroable;
use glam::{IVec2, UVec3, Vec3};
use rayon::prelude::*;

use super::Stage;
use super::level::Level;
use super::sampling::tile_step;
use super::sheet::{Sheet, Texel};
use super::trace::LANES;
use crate::Result;

/// Within cells of 2 to the power of this many texels, facing the same way matters more than being near.
const CELL_BITS: u32 = 3;
/// Texels for one task.
const BATCH: usize = 32 * LANES;

/// The index of every covered texel. Each run of [`LANES`] is a group.
pub(super) fn grouped(sheet: &Sheet, level: &Level, grain: f32) -> Vec<u32> {
    let of_band = |band: u32| {
        let (mut whole, mut loose) = (Vec::new(), Vec::new());
        for left in (0..sheet.size.x).step_by(4) {
            let corner = IVec2::new(left as i32, 4 * band as i32);
            let tile: [_; LANES] = std::array::from_fn(|lane| sheet.covered(corner + tile_step(lane)));
            let lies_with_first = |index: &Option<usize>| {
                index.zip(tile[0]).is_some_and(|(index, first)| sheet.texels[first].lies_with(&sheet.texels[index]))
            };
            let indices = tile.iter().flatten().map(|&index| index as u32);
            if tile.iter().all(lies_with_first) {
                whole.extend(indices);
            } else {
                loose.extend(indices.map(|index| (key(&sheet.texels[index as usize], level.bounds.min, grain), index)));
            }
        }
        (whole, loose)
    };
    let (whole, loose): (Vec<_>, Vec<_>) = (0..sheet.size.y.div_ceil(4)).into_par_iter().map(of_band).unzip();
    let (mut order, mut loose) = (whole.concat(), loose.concat());
    loose.par_sort_unstable();
    order.extend(loose.into_iter().map(|(_, index)| index));
    order
}

impl Sheet {
    /// A sheet of the values that `fill` gives. It gets the indices of a few groups at a time, and a zero for each.
    pub fn map_grouped<T: Copy + Send + Zeroable>(
        &self,
        stage: Stage,
        fill: impl Fn(&[u32], &mut [T]) + Sync,
    ) -> Result<Vec<T>> {
        let mut sorted = bytemuck::zeroed_vec(self.order.len());
        sorted.par_chunks_mut(BATCH).zip(self.order.par_chunks(BATCH)).try_for_each(|(values, indices)| {
            fill(indices, values);
            stage.advance(indices.len() as f64 / self.order.len() as f64)
        })?;
        let mut values = bytemuck::zeroed_vec(self.texels.len());
        self.order.iter().zip(sorted).for_each(|(&index, value)| values[index as usize] = value);
        Ok(values)
    }
}

impl Texel {
    /// Whether the two could be in one tile of a smooth surface.
    #[inline]
    pub fn lies_with(&self, other: &Self) -> bool {
        self.position.distance_squared(other.position) < (6.0 * self.size).powi(2)
            && self.normal.dot(other.normal) > 0.5
    }
}

/// Along a curve that fills space.
fn key(texel: &Texel, corner: Vec3, grain: f32) -> u64 {
    let spread = |value: u32| {
        let steps = [(16, 0x0000_ff00_00ff), (8, 0x00f0_0f00_f00f), (4, 0x0c30_c30c_30c3), (2, 0x2492_4924_9249)];
        steps.into_iter().fold(u64::from(value & 0xffff), |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    let UVec3 { x, y, z } = ((texel.position - corner) / grain).as_uvec3();
    let (place, axis) = (spread(x) | spread(y) << 1 | spread(z) << 2, texel.normal.abs().max_position());
    let (facing, fine) = (2 * axis as u64 + u64::from(texel.normal[axis] < 0.0), 3 * CELL_BITS);
    ((place >> fine) << 3 | facing) << fine | place & ((1 << fine) - 1)
}
