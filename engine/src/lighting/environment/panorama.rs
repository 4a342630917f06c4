//! Integrates a panorama over a lobe. Every pixel is counted, far ones in large cells, so that even a
//! one-pixel sun gives its exact light and no speckles.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

/// The finest and the coarsest cells across the picture.
const FINEST: u32 = 1024;
const COARSEST: u32 = 32;

/// A cell is split while it is wider than this share of both the lobe and its distance from the lobe's axis.
const FINENESS: f32 = 0.4;

/// Brighter than the sun, and far enough from infinity to be summed. In cd/m².
const BRIGHTEST: f32 = 1e20;

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Radiance times solid angle.
    light: Vec3,
    solid_angle: f32,
    /// The mean of its directions, and the same weighted by their light.
    centre: Vec3,
    light_centre: Vec3,
}

impl Cell {
    fn merged(parts: [Self; 4]) -> Self {
        let sum = |of: fn(Self) -> Vec3| parts.into_iter().map(of).sum::<Vec3>();
        let (light, solid_angle) = (sum(|part| part.light), parts.iter().map(|part| part.solid_angle).sum());
        let centre = sum(|part| part.centre * part.solid_angle) / solid_angle;
        let light_centre = sum(|part| part.light_centre * part.light.element_sum()) / light.element_sum();
        Self { light, solid_angle, centre, light_centre: if light_centre.is_finite() { light_centre } else { centre } }
    }
}

/// Grids of cells, the finest first, each twice as wide as it is high.
pub(super) struct Panorama(Vec<Vec<Cell>>);

impl Panorama {
    pub(super) fn new(size: UVec2, radiance: impl Fn(UVec2) -> Vec3 + Sync) -> Self {
        let grid = UVec2::new(FINEST, FINEST / 2).as_vec2();
        let cell = |index: u32| {
            let corner = UVec2::new(index % FINEST, index / FINEST).as_vec2();
            let (from, to) = (corner / grid * size.as_vec2(), (corner + 1.0) / grid * size.as_vec2());
            let mut mean = Vec3::ZERO;
            for y in from.y as u32..to.y.ceil() as u32 {
                for x in from.x as u32..to.x.ceil() as u32 {
                    let (pixel, light) = (UVec2::new(x, y).as_vec2(), radiance(UVec2::new(x, y)));
                    let share = ((to.min(pixel + 1.0) - from.max(pixel)) / (to - from)).element_product();
                    mean += if light.is_finite() {
                        light.clamp(Vec3::ZERO, Vec3::splat(BRIGHTEST)) * share
                    } else {
                        Vec3::ZERO
                    };
                }
            }
            let uv = (corner + 0.5) / grid;
            let ((across, height), (east, ahead)) = ((uv.y * PI).sin_cos(), ((uv.x - 0.5) * TAU).sin_cos());
            let (centre, solid_angle) =
                (Vec3::new(east * across, height, -ahead * across), across * (PI / grid.y).powi(2));
            Cell { light: mean * solid_angle, solid_angle, centre, light_centre: centre }
        };
        let mut grids: Vec<Vec<Cell>> = vec![(0..FINEST * FINEST / 2).into_par_iter().map(cell).collect()];
        for level in 1..=(FINEST / COARSEST).ilog2() as usize {
            let merge = |index| Cell::merged(children(level, index).map(|child| grids[level - 1][child]));
            grids.push((0..grids[level - 1].len() / 4).map(merge).collect());
        }
        Self(grids)
    }

    pub(super) fn mean(&self) -> Vec3 {
        self.coarsest().iter().map(|cell| cell.light).sum::<Vec3>() / (2.0 * TAU)
    }

    /// The radiance from one direction.
    pub(super) fn sharp(&self, direction: Vec3) -> Vec3 {
        let grid = IVec2::new(FINEST as i32, FINEST as i32 / 2);
        let uv = Vec2::new(direction.x.atan2(-direction.z) / TAU + 0.5, direction.y.clamp(-1.0, 1.0).acos() / PI);
        let point = uv * grid.as_vec2() - 0.5;
        let at = |x, y| {
            let place = point.floor().as_ivec2() + IVec2::new(x, y);
            let cell = self.0[0][(place.y.clamp(0, grid.y - 1) * grid.x + place.x.rem_euclid(grid.x)) as usize];
            cell.light / cell.solid_angle
        };
        let within = point - point.floor();
        at(0, 0).lerp(at(1, 0), within.x).lerp(at(0, 1).lerp(at(1, 1), within.x), within.y)
    }

    /// The mean radiance over a GGX lobe that is seen head on. At a roughness of 1 that is the cosine's.
    pub(super) fn blurred(&self, axis: Vec3, roughness: f32) -> Vec3 {
        let mut lobe = Lobe { axis, alpha: roughness * roughness, light: Vec3::ZERO, weight: 0.0 };
        (0..self.coarsest().len()).for_each(|index| self.gather(&mut lobe, self.0.len() - 1, index));
        lobe.light / lobe.weight
    }

    fn gather(&self, lobe: &mut Lobe, level: usize, index: usize) {
        let (cell, width) = (&self.0[level][index], TAU / (FINEST >> level) as f32);
        let (cosine, alpha_squared) = (cell.centre.dot(lobe.axis), lobe.alpha * lobe.alpha);
        if cosine < -width {
            return;
        }
        // The cosine has a corner where it ends, which one wide cell would round off.
        let is_on_rim = cosine < width / 2.0 && level + 1 == self.0.len();
        if is_on_rim || (level > 0 && (width / FINENESS).powi(2) > (2.0 - 2.0 * cosine).max(alpha_squared)) {
            return children(level, index).into_iter().for_each(|child| self.gather(lobe, level - 1, child));
        }
        let weight = |cosine: f32| cosine.max(0.0) / ((1.0 + cosine) / 2.0 * (alpha_squared - 1.0) + 1.0).powi(2);
        lobe.light += cell.light * weight(cell.light_centre.dot(lobe.axis));
        lobe.weight += cell.solid_angle * weight(cosine);
    }

    fn coarsest(&self) -> &[Cell] {
        &self.0[self.0.len() - 1]
    }
}

/// What has been gathered around an axis so far.
struct Lobe {
    axis: Vec3,
    alpha: f32,
    light: Vec3,
    weight: f32,
}

/// The four cells of the next finer grid that make up one.
fn children(level: usize, index: usize) -> [usize; 4] {
    let across = FINEST as usize >> level;
    let first = 4 * index - 2 * (index & (across - 1));
    [first, first + 1, first + 2 * across, first + 2 * across + 1]
}
