//! The clock, the exposure's limits and the settings of the final picture.

use glam::Vec2;

use crate::ecs::Simulation;
use crate::lighting::Adaptation;
use crate::settings::{BLOOM, BRIGHTNESS, EXPOSURE_EV100};

/// A longer step of the clock than this, in seconds, is a seek.
const LONGEST_FRAME: f64 = 0.25;

/// How light becomes the picture.
#[derive(Default)]
pub(in crate::render) struct Film {
    /// The least and the most stops that adaptation adds to the scene's EV100.
    pub limits: Vec2,
    pub blooms: bool,
    pub brightness: f32,
    /// The moment shown.
    pub seconds: f64,
    /// Seconds since the last frame's moment. `None` after a seek.
    pub elapsed: Option<f32>,
}

impl Film {
    pub(super) fn extract(&mut self, simulation: &Simulation, blend: f32) {
        let (settings, seconds) = (&simulation.settings, simulation.shown_seconds(blend));
        let elapsed = seconds - self.seconds;
        *self = Self {
            limits: match settings.get(&EXPOSURE_EV100) {
                Some(_) => Vec2::ZERO,
                None => simulation.resources.get::<Adaptation>().limits(),
            },
            blooms: settings.get(&BLOOM),
            brightness: settings.get(&BRIGHTNESS),
            seconds,
            elapsed: (0.0..=LONGEST_FRAME).contains(&elapsed).then_some(elapsed as f32),
        };
    }

    pub fn adapts(&self) -> bool {
        self.limits.x < self.limits.y
    }
}
