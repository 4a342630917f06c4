//! Sixteen rays through the tree at once, one in each lane of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16, u32x16};
use glam::Vec3;

use super::tree::{LEAF, STACK, Tree, Triangle, WIDTH};
use super::{Hit, LANES, Ray};
use crate::bake::level::Level;

/// A back counts as this much farther, so that of two faces in one place the front is seen.
const BACK_BIAS: f32 = 1.0002;

/// Rays and what they have hit, as one array for each number.
#[derive(Clone)]
#[repr(align(64))]
pub(in crate::bake) struct Packet {
    origins: [[f32; LANES]; 3],
    directions: [[f32; LANES]; 3],
    /// How far each ray may still go. Below 0, the lane is idle.
    reaches: [f32; LANES],
    /// The barycentric weights of the second and third corner.
    weights: [[f32; LANES]; 2],
    faces: [u32; LANES],
    /// A bit for each lane.
    hits: u64,
    backs: u64,
}

impl Default for Packet {
    fn default() -> Self {
        let (zeros, ones, reaches) = ([0.0; LANES], [1.0; LANES], [-1.0; LANES]);
        let (origins, directions, weights) = ([zeros; 3], [ones; 3], [zeros; 2]);
        Self { origins, directions, reaches, weights, faces: [0; LANES], hits: 0, backs: 0 }
    }
}

type Vectors<S> = [f32x16<S>; 3];

impl Packet {
    #[inline]
    pub fn set(&mut self, lane: usize, ray: Ray) {
        for axis in 0..3 {
            (self.origins[axis][lane], self.directions[axis][lane]) = (ray.origin[axis], ray.direction[axis]);
        }
        self.reaches[lane] = ray.reach.min(1e30);
    }

    /// Makes every lane idle.
    pub fn clear(&mut self) {
        self.reaches = [-1.0; LANES];
    }

    /// The ray of a lane, as far as its hit.
    #[inline]
    pub fn ray(&self, lane: usize) -> Ray {
        let pick = |[x, y, z]: &[[f32; LANES]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        Ray { origin: pick(&self.origins), direction: pick(&self.directions), reach: self.reaches[lane] }
    }

    #[inline]
    pub fn is_blocked(&self, lane: usize) -> bool {
        self.hits >> lane & 1 == 1
    }

    /// After a search for the nearest hits.
    #[inline]
    pub fn hit(&self, lane: usize) -> Option<Hit> {
        let (second, third) = (self.weights[0][lane], self.weights[1][lane]);
        self.is_blocked(lane).then(|| Hit {
            face: self.faces[lane],
            at: Vec3::new(1.0 - second - third, second, third),
            distance: self.reaches[lane],
            is_back: self.backs >> lane & 1 == 1,
        })
    }

    /// Finds each ray's nearest hit, or only whether it has any.
    #[inline(always)]
    pub(super) fn traverse<S: Simd, const NEAREST: bool>(&mut self, simd: S, tree: &Tree, level: &Level) {
        let (origin, direction) = (load(simd, &self.origins), load(simd, &self.directions));
        let (zero, mut reach) = (f32x16::splat(simd, 0.0), f32x16::load_array(simd, self.reaches));
        let (mut scale, mut shift, mut octant) = (direction, direction, 0);
        let mut live = reach.simd_ge(zero).to_bitmask();
        for axis in 0..3 {
            scale[axis] = f32x16::splat(simd, 1.0) / direction[axis].abs().max(1e-20).copysign(direction[axis]);
            shift[axis] = -(origin[axis] * scale[axis]);
            let negative = direction[axis].simd_lt(zero).to_bitmask() & live;
            octant |= usize::from(2 * negative.count_ones() > live.count_ones()) << axis;
        }
        let beam = Beam::new(simd, origin, direction);
        (self.hits, self.backs) = (0, 0);

        let (mut stack, mut waiting) = ([0; STACK], usize::from(live != 0));
        while waiting > 0 {
            waiting -= 1;
            let next = stack[waiting % STACK];
            if next & LEAF == 0 {
                let node = &tree.nodes[next as usize];
                for turn in 0..WIDTH {
                    let slot = (node.orders[octant] >> (4 * turn)) as usize % WIDTH;
                    let ([min, max], mut enter, mut leave) = (node.boxes[slot], zero, reach);
                    for axis in 0..3 {
                        let to_min = scale[axis].mul_add(min[axis], shift[axis]);
                        let to_max = scale[axis].mul_add(max[axis], shift[axis]);
                        (enter, leave) = (enter.max(to_min.min(to_max)), leave.min(to_min.max(to_max)));
                    }
                    stack[waiting % STACK] = node.children[slot];
                    waiting += usize::from(enter.simd_le(leave).any_true());
                }
                continue;
            }
            for triangle in &tree.triangles[((next ^ LEAF) >> 3) as usize..][..(next & 7) as usize] {
                let crossing = beam.cross(triangle);
                let is_back = crossing.slope.simd_gt(zero);
                let distance = if NEAREST {
                    is_back.select(crossing.distance * BACK_BIAS, crossing.distance)
                } else {
                    crossing.distance
                };
                let mut hits = crossing.is_inside & distance.simd_gt(zero) & distance.simd_lt(reach);
                if triangle.is_cut_out && hits.any_true() {
                    let [second, third] = crossing.weights();
                    let solid = solid_lanes(level, triangle, hits.to_bitmask(), [second.to_array(), third.to_array()]);
                    hits = mask32x16::from_bitmask(simd, solid);
                }
                let lanes = hits.to_bitmask();
                self.hits |= lanes;
                if NEAREST {
                    reach = hits.select(distance, reach);
                    self.backs = self.backs & !lanes | is_back.to_bitmask() & lanes;
                    let face = u32x16::splat(simd, triangle.face);
                    hits.select(face, u32x16::load_array(simd, self.faces)).store_array(&mut self.faces);
                    let weights = crossing.weights();
                    for (new, old) in weights.into_iter().zip(&mut self.weights) {
                        hits.select(new, f32x16::load_array(simd, *old)).store_array(old);
                    }
                } else {
                    reach = hits.select(f32x16::splat(simd, -1.0), reach);
                    live &= !lanes;
                }
            }
            if live == 0 {
                break;
            }
        }
        reach.store_array(&mut self.reaches);
    }
}

/// Rays, each with two axes across it. Along those axes the ray is the point (0, 0).
struct Beam<S: Simd> {
    origin: Vectors<S>,
    direction: Vectors<S>,
    axes: [Vectors<S>; 2],
    shifts: [f32x16<S>; 2],
}

/// Where rays meet a triangle's plane.
struct Crossing<S: Simd> {
    is_inside: mask32x16<S>,
    distance: f32x16<S>,
    /// The direction's dot product with the normal.
    slope: f32x16<S>,
    /// Between the ray and the edge across from each corner.
    areas: Vectors<S>,
}

impl<S: Simd> Beam<S> {
    #[inline(always)]
    fn new(simd: S, origin: Vectors<S>, direction: Vectors<S>) -> Self {
        let ([x, y, z], zero) = (direction, f32x16::splat(simd, 0.0));
        let is_wide = x.abs().simd_gt(z.abs());
        let u = [is_wide.select(-y, zero), is_wide.select(x, -z), is_wide.select(zero, y)];
        let v = [y * u[2] - z * u[1], z * u[0] - x * u[2], x * u[1] - y * u[0]];
        let [ox, oy, oz] = origin;
        let shifts = [-(u[0] * ox + u[1] * oy + u[2] * oz), -(v[0] * ox + v[1] * oy + v[2] * oz)];
        Self { origin, direction, axes: [u, v], shifts }
    }

    /// A corner lands on the same point in every triangle that shares it, and a difference of two rounded products
    /// never has the wrong sign. So no ray slips between triangles.
    #[inline(always)]
    fn cross(&self, triangle: &Triangle) -> Crossing<S> {
        let ([u, v], [shift_u, shift_v], [a, b, c]) = (self.axes, self.shifts, triangle.corners);
        let (au, bu, cu) = (dot(u, a, shift_u), dot(u, b, shift_u), dot(u, c, shift_u));
        let (av, bv, cv) = (dot(v, a, shift_v), dot(v, b, shift_v), dot(v, c, shift_v));
        let areas @ [first, second, third] = [bu * cv - cu * bv, cu * av - au * cv, au * bv - bu * av];
        let (least, most) = (first.min(second).min(third), first.max(second).max(third));
        // All on one side, but not all 0, as they are for a triangle that is seen edge on.
        let is_inside = least.simd_ge(0.0) ^ most.simd_le(0.0);
        let zero = f32x16::splat(au.simd, 0.0);
        let slope = dot(self.direction, triangle.normal, zero);
        Crossing {
            is_inside,
            distance: dot(self.origin, -triangle.normal, zero + triangle.offset) / slope,
            slope,
            areas,
        }
    }
}

impl<S: Simd> Crossing<S> {
    #[inline(always)]
    fn weights(&self) -> [f32x16<S>; 2] {
        let [first, second, third] = self.areas;
        let scale = (first + second + third).recip();
        [second * scale, third * scale]
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> Vectors<S> {
    [f32x16::load_array(simd, *x), f32x16::load_array(simd, *y), f32x16::load_array(simd, *z)]
}

#[inline(always)]
fn dot<S: Simd>([x, y, z]: Vectors<S>, other: Vec3, plus: f32x16<S>) -> f32x16<S> {
    x.mul_add(other.x, y.mul_add(other.y, z.mul_add(other.z, plus)))
}

#[cold]
fn solid_lanes(level: &Level, triangle: &Triangle, lanes: u64, [second, third]: [[f32; LANES]; 2]) -> u64 {
    let at = |lane: usize| Vec3::new(1.0 - second[lane] - third[lane], second[lane], third[lane]);
    let is_solid =
        |&lane: &usize| lanes >> lane & 1 == 1 && level.is_solid(&level.faces[triangle.face as usize], at(lane));
    (0..LANES).filter(is_solid).map(|lane| 1 << lane).sum()
}
