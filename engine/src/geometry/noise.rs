//! Smooth noise for terrain and textures.

use glam::{FloatExt, IVec2, Vec2};

use super::Random;

/// 0 up to `from`, 1 from `to` on, and an S-curve between. Unlike in glam's, `to` may be the lesser.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Gradient noise from about -1 to 1, with features a unit wide, that repeats every `period` units.
pub fn noise(point: Vec2, period: i32, seed: u64) -> f32 {
    let cell = point.floor();
    let within = point - cell;
    let first = cell.as_ivec2().rem_euclid(IVec2::splat(period));
    let lattice = [first, (first + 1).map(|next| if next == period { 0 } else { next })];
    let mut corners = [0.0; 4];
    for (index, corner) in corners.iter_mut().enumerate() {
        let (x, y) = (index & 1, index >> 1);
        let mut random = Random::new(seed << 48 ^ (lattice[x].x as u64) << 24 ^ lattice[y].y as u64);
        *corner =
            Vec2::new(random.range(-2.0..2.0), random.range(-2.0..2.0)).dot(within - Vec2::new(x as f32, y as f32));
    }
    let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    corners[0].lerp(corners[1], ease.x).lerp(corners[2].lerp(corners[3], ease.x), ease.y)
}

/// `octaves` layers of [`noise`], each twice as fine and half as strong as the last.
pub fn fractal_noise(point: Vec2, period: i32, octaves: u32, seed: u64) -> f32 {
    let layer = |octave: u32| {
        let scale = 1 << octave;
        noise(point * scale as f32, period * scale, seed * 16 + u64::from(octave)) / scale as f32
    };
    (0..octaves).map(layer).sum::<f32>() * 0.75
}

/// The distances to the nearest two of the spots that `spot_in` puts in the unit cells, given each cell's least corner.
pub fn nearest_spots(point: Vec2, spot_in: impl Fn(Vec2) -> Vec2) -> [f32; 2] {
    (0..9).fold([f32::MAX; 2], |[first, second], index| {
        let distance = point.distance(spot_in(point.floor() + IVec2::new(index % 3 - 1, index / 3 - 1).as_vec2()));
        [first.min(distance), second.min(first.max(distance))]
    })
}
