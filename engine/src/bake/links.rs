//! Which neighbouring texels lie on one open surface, and the rescue of those that are buried in something else.
//! Samples and filters follow links alone, so they never cross a wall.

use glam::{IVec2, Vec3};
use rayon::prelude::*;

use super::sampling::{Hemisphere, sunflower};
use super::sheet::{Sheet, Texel};
use super::trace::{Hit, LANES, Ray, Tracer};

/// The bits that link a texel to the next one along x, and along y.
pub(super) const LINKED: [u8; 2] = [1, 2];
/// The bits that say that something stands between it and those two.
const WALLED: [u8; 2] = [4, 8];
/// The bit of a texel that has a wall within two steps.
pub(super) const CRAMPED: u8 = 16;

/// Neighbours on the sheet are neighbours in the world if they are within this many texels.
const NEAR: f32 = 3.0;
/// Rays along a surface climb by this slope, to clear its small bumps.
const CLIMB: f32 = 0.08;
/// The least cosine between linked normals.
const ALIKE: f32 = 0.7;

impl Texel {
    /// The way to a neighbour, but never below this one's face.
    pub fn step_to(&self, other: &Self) -> Vec3 {
        let step = other.position - self.position;
        step - self.face_normal * step.dot(self.face_normal).min(0.0)
    }

    /// The ray that skims the surface as far as a neighbour.
    pub fn ray_to(&self, other: &Self) -> Ray {
        let step = self.step_to(other);
        let direction = step + self.face_normal * (CLIMB * step.length() + 1e-9);
        Ray { origin: self.position, direction, reach: 1.0 }
    }

    fn is_near(&self, other: &Self) -> bool {
        self.position.distance_squared(other.position) <= (NEAR * self.size.max(other.size)).powi(2)
            && self.normal.dot(other.normal) > ALIKE
    }
}

impl Sheet {
    pub fn link(&mut self, tracer: &Tracer) {
        self.links = self.traced_links(tracer, |_| true);
        let walled = (0..self.links.len()).filter(|&index| self.links[index] & (WALLED[0] | WALLED[1]) != 0);
        let around = |index: usize| (0..16).map(move |cell| (index, IVec2::new(cell % 4, cell / 4) - 1));
        let places = walled.flat_map(around).map(|(index, step)| self.place(index) + step);
        let mut cramped: Vec<usize> = places.filter_map(|place| self.covered(place)).collect();
        cramped.par_sort_unstable();
        cramped.dedup();

        let exits: Vec<_> = cramped.par_iter().map(|&index| self.way_out(tracer, index)).collect();
        for (index, exit) in cramped.into_iter().zip(exits) {
            self.links[index] |= CRAMPED;
            self.texels[index].position = exit.unwrap_or(self.texels[index].position);
        }
        self.links = self.traced_links(tracer, |index| self.links.get(index).is_some_and(|bits| bits & CRAMPED != 0));
    }

    /// The neighbours that a texel is linked to: before and after it along x, and along y.
    pub fn linked(&self, index: usize) -> [[Option<usize>; 2]; 2] {
        [(1, LINKED[0]), (self.width(), LINKED[1])].map(|(stride, bit)| {
            let before = index.checked_sub(stride).filter(|&before| self.links[before] & bit != 0);
            [before, (self.links[index] & bit != 0).then_some(index + stride)]
        })
    }

    /// The links, of which those with a stale end are traced anew.
    fn traced_links(&self, tracer: &Tracer, is_stale: impl Fn(usize) -> bool + Sync) -> Vec<u8> {
        let (mut links, width) = (self.links.clone(), self.width().max(1));
        links.par_chunks_mut(4 * width).enumerate().for_each(|(band, links)| {
            let (first, mut rays) = (4 * width * band, Vec::new());
            for (axis, stride) in [1, width].into_iter().enumerate() {
                // Column by column, which keeps a packet's rays together.
                for (x, slot) in (0..width).flat_map(|x| (0..4).map(move |row| (x, row * width + x))) {
                    let index = first + slot;
                    if (is_stale(index) || is_stale(index + stride)) && (axis == 1 || x + 1 < width) {
                        links[slot] &= !(LINKED[axis] | WALLED[axis]);
                        let ends = self.get(index).zip(self.get(index + stride)).filter(|(a, b)| a.is_near(b));
                        rays.extend(ends.map(|(from, to)| ((slot, axis), from.ray_to(to))));
                    }
                }
            }
            tracer.each_clear(rays.into_iter(), |(slot, axis), is_clear| {
                links[slot] |= if is_clear { LINKED[axis] } else { WALLED[axis] };
            });
        });
        links
    }

    /// For a buried texel: the nearest open point on the way to a neighbour. Filtering blends the texel into what
    /// can be seen there, so it must hold that light.
    fn way_out(&self, tracer: &Tracer, index: usize) -> Option<Vec3> {
        let (texel, place, level) = (&self.texels[index], self.place(index), tracer.level);
        let around = (0..9).filter_map(|cell| self.covered(place + IVec2::new(cell % 3, cell / 3) - 1));
        let near = around.filter(|&other| other != index && texel.is_near(&self.texels[other]));
        let rays = near.map(|other| texel.ray_to(&self.texels[other]));
        let mut nearest: Option<(f32, Ray, Hit)> = None;
        tracer.each_hit(rays.map(|ray| (ray, ray)), |ray, hit| {
            if let Some(hit) = hit.filter(|hit| hit.is_back) {
                let metres = hit.distance * ray.direction.length();
                nearest = nearest.filter(|best| best.0 <= metres).or(Some((metres, ray, hit)));
            }
        });
        let (_, ray, hit) = nearest?;
        let wall = &level.faces[hit.face as usize];
        // Behind a two-sided face there may be open air.
        if level.part(wall).instance.surface.two_sided {
            let (hemisphere, mut backs) = (Hemisphere::new(texel), 0);
            let rays = sunflower(LANES as u32, 0.0).map(|spot| ((), hemisphere.ray(Hemisphere::raise(spot))));
            tracer.each_hit(rays, |(), hit| backs += usize::from(hit.is_some_and(|hit| hit.is_back)));
            if backs < LANES - 2 {
                return None;
            }
        }
        let (exit, margin) = (ray.at(hit.distance), (0.02 * texel.size).max(4.0 * wall.lift));
        Some(exit + ray.direction.normalize() * margin)
    }
}
