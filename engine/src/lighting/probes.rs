//! Baked light in the air, for the characters and props that have no lightmap.

use bytemuck::{Pod, Zeroable};
use glam::{UVec3, Vec3};

/// The irradiance at one point for every normal, in lux, as spherical harmonics of the second order. It holds
/// the factors of 1, x, y, z, xy, yz, zx, x² - y² and 3z² - 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Probe(pub [Vec3; 9]);

impl Probe {
    /// Adds light that gives `lux` to a surface that faces it, from a unit `direction`.
    pub fn add_light(&mut self, direction: Vec3, lux: Vec3) {
        // The clamped cosine is near 1/4 + cos/2 + 5/16 of Legendre's second polynomial.
        const BAND_2: f32 = 5.0 / 16.0;
        const SCALES: [f32; 9] =
            [0.25, 0.5, 0.5, 0.5, 3.0 * BAND_2, 3.0 * BAND_2, 3.0 * BAND_2, 0.75 * BAND_2, 0.25 * BAND_2];
        for ((factor, term), scale) in self.0.iter_mut().zip(terms(direction)).zip(SCALES) {
            *factor += lux * (term * scale);
        }
    }

    /// Adds another probe's light, times `weight`.
    pub(crate) fn add(&mut self, other: &Self, weight: f32) {
        // As plain numbers, which the compiler takes four at a time.
        let (own, other): (&mut [f32; 27], &[f32; 27]) =
            (bytemuck::cast_mut(&mut self.0), bytemuck::cast_ref(&other.0));
        own.iter_mut().zip(other).for_each(|(factor, other)| *factor += other * weight);
    }

    /// On a surface with this unit normal, in lux. `probe_light` in `probes.glsl` is its twin.
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        self.0.iter().zip(terms(normal)).map(|(&factor, term)| factor * term).sum::<Vec3>().max(Vec3::ZERO)
    }
}

fn terms(Vec3 { x, y, z }: Vec3) -> [f32; 9] {
    [1.0, x, y, z, x * y, y * z, z * x, x * x - y * y, 3.0 * z * z - 1.0]
}

/// Probes at equal steps along the world's axes. The baker fills those inside walls from their neighbours.
#[derive(Clone, Debug, PartialEq)]
pub struct ProbeGrid {
    /// Where the first probe is.
    pub origin: Vec3,
    /// Between neighbours, in metres.
    pub spacing: f32,
    /// Along each axis; at least 1.
    pub counts: UVec3,
    /// From the lights that never change. X runs fastest, then Y.
    pub still: Vec<Probe>,
    /// For each of the bake's layers, what it adds to each probe at a weight of 1.
    pub layers: Vec<Vec<Probe>>,
}

impl ProbeGrid {
    /// The light at a point, or at the nearest one of the grid, with layers at `weights`.
    pub fn sample(&self, point: Vec3, weights: &[f32]) -> Probe {
        let last = self.counts.saturating_sub(UVec3::ONE);
        let place = ((point - self.origin) / self.spacing).max(Vec3::ZERO).min(last.as_vec3());
        let mut sum = Probe::default();
        for corner in 0..8 {
            let step = UVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
            let share = (1.0 - step.as_vec3() - place.fract()).abs().element_product();
            let UVec3 { x, y, z } = (place.as_uvec3() + step).min(last);
            let index = (z as usize * self.counts.y as usize + y as usize) * self.counts.x as usize + x as usize;
            for (probes, &weight) in self.layers.iter().zip(weights).chain([(&self.still, &1.0)]) {
                probes.get(index).inspect(|probe| sum.add(probe, share * weight));
            }
        }
        sum
    }

    /// How far a point lies outside the grid, in metres.
    pub(crate) fn distance_to(&self, point: Vec3) -> f32 {
        let end = self.origin + self.counts.saturating_sub(UVec3::ONE).as_vec3() * self.spacing;
        point.distance(point.max(self.origin).min(end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_probe_is_within_a_tenth_of_the_cosine_law() {
        let (mut probe, direction) = (Probe::default(), Vec3::new(2.0, -3.0, 6.0) / 7.0);
        probe.add_light(direction, Vec3::splat(10.0));
        for step in 0..100 {
            let normal = Vec3::X.rotate_z(step as f32 * 0.7).rotate_y(step as f32 * 1.9);
            assert!((probe.irradiance(normal).x - 10.0 * normal.dot(direction).max(0.0)).abs() < 1.0);
        }
    }

    #[test]
    fn a_grid_mixes_neighbours_and_layers_and_holds_its_edge() {
        let even = |lux: f32| Probe(std::array::from_fn(|term| Vec3::splat(if term == 0 { lux } else { 0.0 })));
        let (still, layers) = (vec![even(1.0), even(5.0)], vec![vec![even(8.0); 2]]);
        let grid = ProbeGrid { origin: Vec3::X, spacing: 2.0, counts: UVec3::new(2, 1, 1), still, layers };
        assert_eq!(grid.sample(Vec3::X * 1.5, &[0.5]), even(6.0));
        assert_eq!((grid.sample(Vec3::X * 9.0, &[]), grid.distance_to(Vec3::X * 9.0)), (even(5.0), 6.0));
    }
}
