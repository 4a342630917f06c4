//! How much light makes a pixel white.

use std::f32::consts::PI;

use glam::Vec2;

use crate::geometry::smoothstep;

/// The camera's exposure, which is fixed unless an [`Adaptation`] lets it move. A resource.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exposure {
    /// The exposure value at ISO 100. One more halves the picture's brightness.
    pub ev100: f32,
}

impl Exposure {
    /// What a light meter gives for a surface of this albedo that faces a sun of `lux`.
    pub fn for_daylight(lux: f32, albedo: f32) -> Self {
        Self { ev100: (lux * albedo / PI * 100.0 / 12.5).log2() }
    }

    /// Metered on grey under `lux`, and opened until white under that light is about white.
    pub fn suiting(lux: f32) -> Self {
        Self { ev100: Self::for_daylight(lux, 0.18).ev100 - 0.9 }
    }

    /// The luminance that has the value 1 before tone mapping, in cd/m².
    pub fn white(&self) -> f32 {
        1.2 * self.ev100.exp2()
    }
}

/// How far the camera may leave its [`Exposure`] to show the picture's mean as middle grey. A resource.
/// By default it may not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Adaptation {
    /// How many stops EV100 may fall for a dark picture, up to [`Self::MOST_STOPS`].
    pub opens: f32,
    /// How many stops it may rise for a bright one.
    pub closes: f32,
}

impl Adaptation {
    /// The scene is drawn at its own exposure, and half floats hold little more than this to either side of it.
    pub const MOST_STOPS: f32 = 8.0;

    /// What is left of it `seconds` into a lock, in which both limits close in on the exposure over 8 s.
    pub fn locking(self, seconds: f32) -> Self {
        let left = smoothstep(8.0, 0.0, seconds);
        Self { opens: self.opens * left, closes: self.closes * left }
    }

    /// The least and the most that is added to EV100.
    pub(crate) fn limits(&self) -> Vec2 {
        let valid = |stops: f32| if stops > 0.0 { stops.min(Self::MOST_STOPS) } else { 0.0 };
        Vec2::new(-valid(self.opens), valid(self.closes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_candela_a_square_metre_meters_at_three() {
        let exposure = Exposure::for_daylight(2.0 * PI, 0.5);
        assert!((exposure.ev100 - 3.0).abs() < 1e-6 && (exposure.white() - 9.6).abs() < 1e-5);
    }
}
