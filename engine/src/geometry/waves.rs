//! The sea's surface, which the CPU and the shaders compute from the same numbers.

use std::f64::consts::TAU;

use glam::{Vec2, Vec4};
use moonwake_shaders::constants::SWELL_COUNT;

use super::Random;

const GRAVITY: f32 = 9.81;

/// One train of waves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Swell {
    /// Radians of phase for each metre along X and Z.
    pub wave_vector: Vec2,
    /// From rest to crest, in metres.
    pub amplitude: f32,
    /// At the origin and time 0, in radians.
    pub phase: f32,
}

/// The swell that moves the sea's surface. Finer chop only tilts its normals, and is the shader's own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waves(pub [Swell; SWELL_COUNT as usize]);

impl Waves {
    /// Swell that travels along `direction` (X and Z), with its longest waves `length` metres long
    /// and `height` metres from trough to crest.
    pub fn new(direction: Vec2, length: f32, height: f32) -> Self {
        let mut random = Random::new(11);
        Self(std::array::from_fn(|index| {
            // An uneven ratio of lengths and a fan of headings keep the sum from repeating.
            let share = 0.72_f32.powi(index as i32);
            let turn = (0.15 + 0.16 * index as f32) * if index % 2 == 0 { 1.0 } else { -1.0 };
            let heading = Vec2::from_angle(turn).rotate(direction.normalize_or(Vec2::X));
            Swell {
                wave_vector: heading * TAU as f32 / (length * share),
                amplitude: height / 2.0 * share.powf(1.1),
                phase: random.unit() * TAU as f32,
            }
        }))
    }

    /// The surface's height above its rest level at X and Z, in metres.
    pub fn height(&self, point: Vec2, seconds: f64) -> f32 {
        self.at(seconds).iter().map(|wave| wave.z * (wave.x * point.x + wave.y * point.y + wave.w).sin()).sum()
    }

    /// Each swell as wave vector, amplitude and present phase, which stays exact however long the run.
    pub(crate) fn at(&self, seconds: f64) -> [Vec4; SWELL_COUNT as usize] {
        self.0.map(|swell| {
            let frequency = f64::from((GRAVITY * swell.wave_vector.length()).sqrt());
            let phase = (f64::from(swell.phase) - frequency * seconds).rem_euclid(TAU);
            swell.wave_vector.extend(swell.amplitude).extend(phase as f32)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crest_travels_at_the_speed_of_deep_water() {
        let mut waves = Waves::default();
        let length = 10.0;
        waves.0[0] = Swell { wave_vector: Vec2::X * TAU as f32 / length, amplitude: 0.5, phase: TAU as f32 / 4.0 };
        let speed = (GRAVITY * length / TAU as f32).sqrt();
        assert!((waves.height(Vec2::X * speed * 3.0, 3.0) - 0.5).abs() < 1e-4);
        assert!((waves.height(Vec2::X * (speed * 3.0 + length / 2.0), 3.0) + 0.5).abs() < 1e-4);
    }
}
