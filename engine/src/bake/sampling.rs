//! Evenly spread samples. Neighbouring texels get different ones, which together are evenly spread too, so that a
//! small filter removes most of the noise.

use std::f32::consts::FRAC_PI_4;

use glam::{IVec2, UVec2, Vec2, Vec3};

use super::sheet::Texel;
use super::trace::{LANES, Ray};
use crate::geometry::Random;

/// The turn from one point of a sunflower spiral to the next, in radians.
pub(super) const GOLDEN_ANGLE: f32 = 2.399_963;
/// How many sets of directions the tiles choose from.
const VARIANTS: usize = 64;

/// Spots that are spread evenly over the unit disc, turned by `turn` radians.
pub(super) fn sunflower(count: u32, turn: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |spot| {
        Vec2::from_angle(turn + spot as f32 * GOLDEN_ANGLE) * ((spot as f32 + 0.5) / count as f32).sqrt()
    })
}

/// A lane's texel in a tile of 4 × 4.
#[inline]
pub(super) fn tile_step(lane: usize) -> IVec2 {
    IVec2::new(lane as i32 % 4, lane as i32 / 4)
}

/// The lane of a texel of the sheet.
#[inline]
pub(super) fn lane_at(place: IVec2) -> usize {
    (place.y % 4 * 4 + place.x % 4) as usize
}

/// From 0 to 15, so that the lanes of any 2 × 2 texels get one from each quarter.
pub(super) fn dither(lane: usize) -> u32 {
    [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5][lane]
}

/// The directions above a texel.
#[derive(Clone, Copy, Default)]
pub(super) struct Hemisphere {
    origin: Vec3,
    axes: [Vec3; 3],
    face_normal: Vec3,
}

impl Hemisphere {
    #[inline]
    pub fn new(texel: &Texel) -> Self {
        Self::at(texel.position, texel.normal, texel.face_normal)
    }

    #[inline]
    pub fn at(origin: Vec3, normal: Vec3, face_normal: Vec3) -> Self {
        // The axes spin only around a normal that levels seldom have.
        let across = normal.cross(Vec3::new(0.43, 0.31, 0.85)).normalize_or(Vec3::new(0.585, -0.811, 0.0));
        Self { origin, axes: [across, normal.cross(across), normal], face_normal }
    }

    /// Even spots on a disc, raised to the hemisphere, are spread by the cosine.
    pub fn raise(spot: Vec2) -> Vec3 {
        spot.extend((1.0 - spot.length_squared()).max(1e-6).sqrt())
    }

    /// Along a direction whose z is the normal. A smooth normal leans, and what it sends into the face is mirrored.
    #[inline]
    pub fn ray(&self, local: Vec3) -> Ray {
        let direction = self.axes[0] * local.x + self.axes[1] * local.y + self.axes[2] * local.z;
        Ray::endless(self.origin, direction - self.face_normal * (2.0 * direction.dot(self.face_normal).min(0.0)))
    }
}

/// Directions for the texels of a tile, spread by the cosine. The hemisphere is cut into cells, and a packet's rays
/// all go through one cell, each through its own sixteenth.
pub(super) struct Directions {
    pub cells: usize,
    packets: Vec<[Vec3; LANES]>,
}

impl Directions {
    /// With `side` × `side` rays for each texel.
    pub fn new(side: u32, mut random: Random) -> Self {
        let cells = (side * side) as usize;
        let shuffles: Vec<u64> = (0..cells).map(|_| random.bits()).collect();
        let packet = |index: usize| {
            // Every set has the same order, so the pattern holds across tiles.
            let (cell, shuffle) = ((index % cells) as u32, shuffles[index % cells]);
            std::array::from_fn(|lane| {
                // A texel's place among 2 × 2 picks the quarter, and its place beyond that the quarter's quarter.
                let step = tile_step(lane).as_uvec2();
                let quarter = (step.x & 1 | (step.y & 1) << 1) ^ shuffle as u32 & 3;
                let within = (step.x >> 1 | step.y & 2) ^ (shuffle >> (2 + 2 * quarter)) as u32 & 3;
                let corner = |quarter: u32| UVec2::new(quarter & 1, quarter >> 1);
                let part = UVec2::new(cell % side, cell / side) * 4 + corner(quarter) * 2 + corner(within);
                let point = (part.as_vec2() + Vec2::new(random.unit(), random.unit())) / (4 * side) as f32;
                Hemisphere::raise(disc_from_square(point * 2.0 - 1.0))
            })
        };
        Self { cells, packets: (0..VARIANTS * cells).map(packet).collect() }
    }

    /// One packet for each cell.
    pub fn choose(&self, random: &mut Random) -> &[[Vec3; LANES]] {
        &self.packets[random.bits() as usize % VARIANTS * self.cells..][..self.cells]
    }
}

/// Takes the square from -1 to 1 onto the unit disc, and keeps areas in proportion and cells compact.
fn disc_from_square(Vec2 { x, y }: Vec2) -> Vec2 {
    if x.abs() > y.abs() {
        Vec2::from_angle(FRAC_PI_4 * y / x) * x
    } else {
        Vec2::from_angle(FRAC_PI_4 * (2.0 - x / (y + 1e-20))) * y
    }
}
