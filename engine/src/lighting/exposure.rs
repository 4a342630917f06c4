//! How much light makes a pixel white.

use std::f32::consts::PI;

/// The camera's fixed exposure. A resource.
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

    /// The luminance that has the value 1 before tone mapping, in cd/m².
    pub fn white(&self) -> f32 {
        1.2 * self.ev100.exp2()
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
