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
/// The bit of a texel that has a wall between it and a neighbour, or beside that.
pub(super) const CRAMPED: u8 = 16;

/// Neighbours on the sheet are neighbours in the world if they are within this many texels.
const NEAR: f32 = 3.0;
/// Rays along a surface climb by this slope, to clear its small bumps.
const CLIMB: f32 = 0.08;
/// The least cosine between linked normals.
const ALIKE: f32 = 0.7;
/// Texels for one task.
const BATCH: usize = 1024;

impl Texel {
    /// The way to a neighbour, but never below this one's face.
    #[inline]
    pub fn step_to(&self, other: &Self) -> Vec3 {
        let step = other.position - self.position;
        step - self.face_normal * step.dot(self.face_normal).min(0.0)
    }

    /// The ray that skims the surface as far as a neighbour.
    #[inline]
    pub fn ray_to(&self, other: &Self) -> Ray {
        let step = self.step_to(other);
        let direction = step + self.face_normal * (CLIMB * step.length() + 1e-9);
        Ray { origin: self.position, direction, reach: 1.0 }
    }

    #[inline]
    fn is_near(&self, other: &Self) -> bool {
        self.position.distance_squared(other.position) <= (NEAR * self.size.max(other.size)).powi(2)
            && self.normal.dot(other.normal) > ALIKE
    }
}

impl Sheet {
    pub fn link(&mut self, tracer: &Tracer) {
        let order = std::mem::take(&mut self.order);
        self.trace_links(tracer, &order);
        self.order = order;
        for (along, bit) in IVec2::AXES.into_iter().zip(WALLED) {
            let walled = (0..self.links.len()).filter(|&index| self.links[index] & bit != 0);
            for place in walled.map(|index| self.place(index)).collect::<Vec<_>>() {
                for step in (0..6).map(|cell| along * (cell % 2) + along.perp() * (cell / 2 - 1)) {
                    self.covered(place + step).inspect(|&near| self.links[near] |= CRAMPED);
                }
            }
        }

        let cramped: Vec<u32> =
            self.order.iter().copied().filter(|&it| self.links[it as usize] & CRAMPED != 0).collect();
        let exits: Vec<_> = cramped.par_chunks(BATCH).flat_map_iter(|batch| self.ways_out(tracer, batch)).collect();
        let mut stale = Vec::new();
        for (index, exit) in exits {
            self.texels[index].position = exit;
            let ends = [IVec2::ZERO, IVec2::X, IVec2::Y].map(|step| self.covered(self.place(index) - step));
            stale.extend(ends.into_iter().flatten().map(|index| index as u32));
        }
        self.trace_links(tracer, &stale);
    }

    /// The neighbours that a texel is linked to: before and after it along x, and along y.
    #[inline]
    pub fn linked(&self, index: usize) -> [[Option<usize>; 2]; 2] {
        [(1, LINKED[0]), (self.width(), LINKED[1])].map(|(stride, bit)| {
            let before = index.checked_sub(stride).filter(|&before| self.links[before] & bit != 0);
            [before, (self.links[index] & bit != 0).then_some(index + stride)]
        })
    }

    /// Finds the links from these texels to the next ones.
    fn trace_links(&mut self, tracer: &Tracer, indices: &[u32]) {
        let mut found = vec![0; indices.len()];
        found.par_chunks_mut(BATCH).zip(indices.par_chunks(BATCH)).for_each(|(found, indices)| {
            for (axis, stride) in [1, self.width()].into_iter().enumerate() {
                let ray = |(slot, &index): (usize, &u32)| {
                    let is_at_edge = axis == 0 && (index + 1) % self.size.x == 0;
                    let (from, to) = (&self.texels[index as usize], self.get(index as usize + stride)?);
                    (from.is_near(to) && !is_at_edge).then(|| (slot, from.ray_to(to)))
                };
                tracer.each_clear(indices.iter().enumerate().filter_map(ray), |slot, is_clear| {
                    found[slot] |= if is_clear { LINKED[axis] } else { WALLED[axis] };
                });
            }
        });
        for (&index, bits) in indices.iter().zip(found) {
            self.links[index as usize] = self.links[index as usize] & CRAMPED | bits;
        }
    }

    /// For those of the texels that are buried: the nearest open point on the way to a neighbour. Filtering blends
    /// such a texel into what can be seen there, so it must hold that light.
    fn ways_out(&self, tracer: &Tracer, indices: &[u32]) -> Vec<(usize, Vec3)> {
        let rays = |(slot, &index): (usize, &u32)| {
            let (texel, place, linked) =
                (&self.texels[index as usize], self.place(index as usize), self.linked(index as usize));
            let around = (0..9)
                .filter(|&cell| cell != 4)
                .filter_map(move |cell| self.covered(place + IVec2::new(cell % 3, cell / 3) - 1));
            let cut_off =
                around.filter(move |&it| self.links[it] & CRAMPED != 0 && !linked.as_flattened().contains(&Some(it)));
            let near = cut_off.map(|it| &self.texels[it]).filter(|other| texel.is_near(other));
            near.map(move |other| texel.ray_to(other)).map(move |ray| ((slot, ray), ray))
        };
        let mut nearest: Vec<Option<(f32, Ray, Hit)>> = vec![None; indices.len()];
        tracer.each_hit(indices.iter().enumerate().flat_map(rays), |(slot, ray), hit| {
            if let Some(hit) = hit.filter(|hit| hit.is_back) {
                let metres = hit.distance * ray.direction.length();
                nearest[slot] = nearest[slot].filter(|best| best.0 <= metres).or(Some((metres, ray, hit)));
            }
        });
        let exit = |(&index, nearest): (&u32, Option<_>)| {
            let (texel, (_, ray, hit)): (_, (f32, Ray, Hit)) = (&self.texels[index as usize], nearest?);
            let wall = &tracer.level.faces[hit.face as usize];
            // Behind a two-sided face there may be open air.
            let is_buried = !tracer.level.part(wall).instance.surface.two_sided || is_enclosed(texel, tracer);
            let margin = (0.02 * texel.size).max(4.0 * wall.lift);
            is_buried.then(|| (index as usize, ray.at(hit.distance) + ray.direction.normalize() * margin))
        };
        indices.iter().zip(nearest).filter_map(exit).collect()
    }
}

/// Whether a texel sees next to nothing but the backs of faces.
fn is_enclosed(texel: &Texel, tracer: &Tracer) -> bool {
    let (hemisphere, mut backs) = (Hemisphere::new(texel), 0);
    let rays = sunflower(LANES as u32, 0.0).map(|spot| ((), hemisphere.ray(Hemisphere::raise(spot))));
    tracer.each_hit(rays, |(), hit| backs += usize::from(hit.is_some_and(|hit| hit.is_back)));
    backs >= LANES - 2
}
