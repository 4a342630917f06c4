//! The sea's two textures, which both tile.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Vec2, Vec4};
use moonwake_shaders::constants::{WAVELET_RANGE, WAVELETS_ACROSS};

use crate::assets::Texture;
use crate::geometry::{Random, fractal_noise, nearest_spots, noise, smoothstep};

const SIDE: u32 = 256;

/// One band of wavelets that run more or less along U: their slopes, and the same a quarter of a period on.
pub(super) fn wavelets() -> Texture {
    const COUNT: usize = 96;
    let mut random = Random::new(5);
    // Headings fan out evenly over a half turn, so that the slopes spread alike in every direction.
    let trains: [_; COUNT] = std::array::from_fn(|index| {
        let heading = Vec2::from_angle(PI * ((index as f32 + 0.5) / COUNT as f32 - 0.5));
        let waves = (heading * WAVELETS_ACROSS as f32 * random.range(-0.8..0.8).exp2()).round();
        (waves.as_ivec2(), waves.normalize(), random.bits() as u8)
    });
    let circle: [_; SIDE as usize] = std::array::from_fn(|step| Vec2::from_angle(TAU * step as f32 / SIDE as f32));
    Texture::data(SIDE, |uv| {
        let texel = (uv * SIDE as f32).as_ivec2();
        let slopes = trains.iter().map(|&(waves, heading, phase)| {
            let turn = circle[(waves.dot(texel) + i32::from(phase)) as usize % circle.len()];
            Vec4::from((heading * turn.x, heading * turn.y))
        });
        // A train gives each slope a variance of a quarter.
        0.5 + slopes.sum::<Vec4>() / ((COUNT as f32).sqrt() * WAVELET_RANGE as f32)
    })
}

/// Lace in red, the net of light that ripples cast in green, and broad patches in blue.
pub(super) fn foam() -> Texture {
    Texture::data(SIDE, |uv| {
        let bent = uv + 0.017 * Vec2::new(noise(uv * 11.0, 11, 1), noise(uv * 11.0, 11, 2));
        let (large, small) = (cell_wall(bent, 11), cell_wall(bent, 29));
        let lace = 1.0 - 0.95 * large.sqrt() - 0.45 * small + 0.3 + 0.22 * noise(uv * 23.0, 23, 3);
        let net = smoothstep(0.3, 0.0, cell_wall(bent + 0.5, 19)).powi(2);
        Vec4::new(lace, 0.08 + 0.8 * net, 0.5 + 0.75 * fractal_noise(uv * 3.0, 3, 2, 4), 1.0)
    })
}

/// How far a point is from the walls between `cells` × `cells` random cells: 0 on one, and at most about 1.
fn cell_wall(uv: Vec2, cells: i32) -> f32 {
    let [nearest, second] = nearest_spots(uv * cells as f32, |cell| {
        let mut random = Random::new(cell.as_ivec2().rem_euclid(IVec2::splat(cells)).dot(IVec2::new(1, cells)) as u64);
        cell + Vec2::new(random.unit(), random.unit())
    });
    second - nearest
}
