//! One array for each coordinate, and arithmetic without branches, so that the compiler vectorises loops.

use glam::Vec3;

use super::MAX_SMOOTHING;

pub(super) const BLOCK_POINTS: usize = 256;

/// A block needs the smoothed point before it and the one after, and those need their neighbours.
pub(super) const MARGIN: usize = MAX_SMOOTHING as usize + 1;
pub(super) const LANES: usize = BLOCK_POINTS + 4 * MARGIN;

/// A vector for each lane, as three arrays.
pub(super) struct Lanes([[f32; LANES]; 3]);

impl Default for Lanes {
    fn default() -> Self {
        Self([[0.0; LANES]; 3])
    }
}

impl Lanes {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: Vec3) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = value.to_array();
    }
}

/// Whole vectors of eight lanes, so that no loop has a slow remainder. What the spare lanes hold is never used.
#[inline(always)]
pub(super) fn padded(lanes: usize) -> usize {
    (lanes + 7) & !7
}

/// One instruction, where `f32::min` takes several to pass over NaN.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn unit_or_zero(vector: Vec3, least_squared: f32) -> Vec3 {
    let (squared, scale) = (vector.length_squared(), vector.length_recip());
    vector * if squared > least_squared { scale } else { 0.0 }
}
