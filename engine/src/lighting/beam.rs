//! What a lamp can have beside its light: lit air, a shadow and a rhythm.

/// Shows the air that the [`Light`](super::Light) on the same entity shines through: a spot light's
/// beam, or the glow around a lantern, cut to its sector. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    /// How far from the lamp it has faded away, in metres. It never outruns the light's range.
    pub length: f32,
    /// The share of the light that each metre of air scatters. 0.002 is a clear night at sea, and 0.02 is mist.
    pub haze: f32,
}

/// Makes the spot [`Light`](super::Light) on the same entity cast shadows, on surfaces and in its [`Beam`].
/// A component. Of the lamps that have it and are on, the brightest casts them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LampShadow {
    /// What is nearer to the lamp than this casts no shadow, so that its housing does not, in metres.
    pub near: f32,
}

impl Default for LampShadow {
    fn default() -> Self {
        Self { near: 0.5 }
    }
}

/// Blinks the [`Light`](super::Light) on the same entity in groups of flashes. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strobe {
    /// From one group to the next, in seconds.
    pub period: f32,
    /// How many flashes a group has.
    pub flashes: u32,
    /// How long each lasts, in seconds.
    pub flash: f32,
    /// The dark between two flashes of a group, in seconds.
    pub gap: f32,
}

impl Default for Strobe {
    /// Twice in quick succession, once a second.
    fn default() -> Self {
        Self { period: 1.0, flashes: 2, flash: 0.07, gap: 0.09 }
    }
}

impl Strobe {
    /// Whether the lamp is on at this time. A group starts at 0.
    pub fn is_lit(&self, seconds: f64) -> bool {
        let (time, cycle) = (seconds.rem_euclid(self.period.into()) as f32, self.flash + self.gap);
        time < cycle * self.flashes as f32 && time % cycle < self.flash
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strobe_flashes_twice_a_second_however_long_the_run() {
        for start in [0.0, 36_000.0] {
            let lit: Vec<_> = (0..60).filter(|&frame| Strobe::default().is_lit(start + frame as f64 / 60.0)).collect();
            assert_eq!(lit, [0, 1, 2, 3, 4, 10, 11, 12, 13]);
        }
    }
}
