//! Seeded random numbers that are the same on every machine and in every release.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Vec2, Vec3};

/// A SplitMix64 stream. It is cheap to make, so seed one by what it is for: a texel, a birth, a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Random(u64);

impl Random {
    /// The stream that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// Another stream, named by this one's state and `key`. This one does not advance.
    pub fn branch(&self, key: u64) -> Self {
        Self::new(self.0 ^ mix(key).rotate_left(17))
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// Evenly spread over `range`.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// A unit vector, evenly spread over the sphere.
    pub fn direction(&mut self) -> Vec3 {
        let y = self.range(-1.0..1.0);
        let around = Vec2::from_angle(self.unit() * TAU) * (1.0 - y * y).sqrt();
        Vec3::new(around.x, y, around.y)
    }
}

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
