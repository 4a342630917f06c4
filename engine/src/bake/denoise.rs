//! Removes the noise of gathering. Ever wider blurs follow the links, so they stop at walls and creases, and each
//! may move a texel only about as far as its noise explains, so real edges stay.

use std::ops::{Add, Div, Mul, Sub};

use bytemuck::Zeroable;
use glam::Vec4;
use rayon::prelude::*;

use super::links::LINKED;
use super::sheet::Sheet;

/// What a sheet holds for each texel.
pub(super) trait Value:
    Copy
    + Send
    + Sync
    + Zeroable
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Mul<f32, Output = Self>
{
}

impl Value for f32 {}
impl Value for Vec4 {}

/// `allowances` are for the blurs at 2, 4 and 8 texels.
pub(super) fn denoise<T: Value>(sheet: &Sheet, mut values: Vec<T>, allowances: &[T]) -> Vec<T> {
    let spare = bytemuck::zeroed_vec(values.len());
    let mut blur = Blur { width: sheet.width().max(1), links: sheet.links.clone(), stride: 1, spare };
    // Any 2 × 2 texels have sampled evenly together, so the first blur is always right, and shows the noise.
    let mut noise = values.clone();
    blur.apply(&mut values, |_, change| change);
    noise.par_iter_mut().zip(&values).for_each(|(raw, &blurred)| *raw = (*raw - blurred) * (*raw - blurred));
    blur.apply(&mut noise, |_, change| change);
    for &allowance in allowances {
        blur.widen();
        if blur.stride == 2 {
            blur.apply(&mut noise, |_, change| change);
        }
        blur.apply(&mut values, |index, change| {
            let excess = change * change / (noise[index] * allowance * allowance + 1e-30);
            change / (excess * excess + 1.0)
        });
    }
    values
}

/// The kernel 1, 2, 1 along each axis.
struct Blur<T> {
    width: usize,
    /// Whether links lead from each texel to the one `stride` further on.
    links: Vec<u8>,
    stride: usize,
    spare: Vec<T>,
}

impl<T: Value> Blur<T> {
    fn axes(&self) -> [(u8, usize); 2] {
        [(LINKED[0], self.stride), (LINKED[1], self.stride * self.width)]
    }

    fn widen(&mut self) {
        let axes = self.axes();
        for (bit, step) in axes {
            let further = self.links.get(step..).unwrap_or_default().to_vec();
            self.links.iter_mut().zip(further).for_each(|(links, further)| *links &= further | !bit);
        }
        self.stride *= 2;
    }

    /// `limit` takes a texel's index and its change, and gives the change to make.
    fn apply(&mut self, values: &mut Vec<T>, limit: impl Fn(usize, T) -> T + Sync) {
        for (bit, step) in self.axes() {
            let (links, width, old) = (&self.links, self.width, &**values);
            let least_sides = if self.stride > 2 { 2 } else { 1 };
            self.spare.par_chunks_mut(width).enumerate().for_each(|(row, new)| {
                for (index, new) in (row * width..).zip(new) {
                    let before = index.checked_sub(step).filter(|&before| links[before] & bit != 0).unwrap_or(index);
                    let after = if links[index] & bit != 0 { index + step } else { index };
                    // From one side alone, a wide blur would flatten the slope toward a rim.
                    let sides = usize::from(before != index) + usize::from(after != index);
                    *new = old[index];
                    if sides >= least_sides {
                        *new = *new + limit(index, (old[before] + old[after]) * 0.25 - old[index] * 0.5);
                    }
                }
            });
            std::mem::swap(values, &mut self.spare);
        }
    }
}
