//! Removes the noise of gathering. Ever wider blurs follow the links, so they stop at walls and creases, and each
//! may move a texel only about as far as its noise explains, so real edges stay.

use glam::Vec4;
use rayon::prelude::*;

use super::links::LINKED;
use super::sheet::Sheet;

/// For the blurs at 2, 4 and 8 texels: the largest change that is taken for noise, in units of the raw noise.
const ALLOWANCES: [f32; 3] = [0.5, 0.2, 0.08];

pub(super) fn denoise(sheet: &Sheet, mut values: Vec<Vec4>) -> Vec<Vec4> {
    let mut blur = Blur { width: sheet.width().max(1), links: sheet.links.clone(), stride: 1, spare: values.clone() };
    // Any 2 × 2 texels have sampled evenly together, so the first blur is always right, and shows the noise.
    let mut noise = values.clone();
    blur.apply(&mut values, |_, change| change);
    noise.par_iter_mut().zip(&values).for_each(|(raw, blurred)| *raw = (*raw - blurred) * (*raw - blurred));
    blur.apply(&mut noise, |_, change| change);
    for allowance in ALLOWANCES {
        blur.widen();
        if blur.stride == 2 {
            blur.apply(&mut noise, |_, change| change);
        }
        blur.apply(&mut values, |index, change| {
            let excess = change * change / (noise[index] * (allowance * allowance) + 1e-30);
            change / (1.0 + excess * excess)
        });
    }
    values
}

/// The kernel 1, 2, 1 along each axis.
struct Blur {
    width: usize,
    /// Whether links lead from each texel to the one `stride` further on.
    links: Vec<u8>,
    stride: usize,
    spare: Vec<Vec4>,
}

impl Blur {
    fn axes(&self) -> [(u8, usize); 2] {
        [(LINKED[0], self.stride), (LINKED[1], self.stride * self.width)]
    }

    fn widen(&mut self) {
        let axes = self.axes();
        for (bit, step) in axes {
            for index in 0..self.links.len().saturating_sub(step) {
                self.links[index] &= self.links[index + step] | !bit;
            }
        }
        self.stride *= 2;
    }

    /// `limit` takes a texel's index and its change, and gives the change to make.
    fn apply(&mut self, values: &mut Vec<Vec4>, limit: impl Fn(usize, Vec4) -> Vec4 + Sync) {
        for (bit, step) in self.axes() {
            let (links, width, old) = (&self.links, self.width, &**values);
            self.spare.par_chunks_mut(width).enumerate().for_each(|(row, new)| {
                for (index, new) in (row * width..).zip(new) {
                    let before = index.checked_sub(step).filter(|&before| links[before] & bit != 0).unwrap_or(index);
                    let after = if links[index] & bit != 0 { index + step } else { index };
                    *new = old[index] + limit(index, (old[before] + old[after]) * 0.25 - old[index] * 0.5);
                }
            });
            std::mem::swap(values, &mut self.spare);
        }
    }
}
