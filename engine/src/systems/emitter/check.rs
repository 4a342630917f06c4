//! Finds the wrong field of an emitter or a trail.

use hecs::Entity;

use super::{Emitter, Shape};
use crate::Error;
use crate::geometry::{Animated, Channels};
use crate::systems::name::describe;
use crate::systems::{Name, Trail};

/// No value is larger, so that sums and squares stay finite.
const LARGEST: f32 = 1e9;

/// The least value of a field, and that in words.
type Least = (f32, &'static str);
const ANY: Least = (-LARGEST, "numbers from -1e9 to 1e9");
const NOT_NEGATIVE: Least = (0.0, "numbers from 0 to 1e9");
/// A looping emitter's bursts then come at most 17 times a step.
const DURATION: Least = (1e-3, "a number from 0.001 to 1e9");

/// A field whose value makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{field} takes {wanted}")]
pub(crate) struct WrongField {
    /// Its name, in Rust and in files.
    pub field: &'static str,
    /// What it should have been.
    pub wanted: &'static str,
}

impl WrongField {
    pub(in crate::systems) fn on(self, entity: Entity, name: Option<&Name>) -> Error {
        Error::Failed(format!("in the emitter of {}, {self}", describe(entity, name)))
    }
}

type Checked = Result<(), WrongField>;

fn require(is_right: bool, field: &'static str, wanted: &'static str) -> Checked {
    if is_right { Ok(()) } else { Err(WrongField { field, wanted }) }
}

fn plain(field: &'static str, value: impl Channels, (least, wanted): Least) -> Checked {
    require(value.is_within(least, LARGEST), field, wanted)
}

fn animated(field: &'static str, value: &Animated<impl Channels>, (least, wanted): Least) -> Checked {
    require(value.is_within(least, LARGEST), field, wanted)?;
    require(value.is_in_order(), field, "keyframes whose times are in order, from 0 to 1")
}

impl Emitter {
    /// The first wrong field, if there is one. Each step asks, and ends the run with it.
    pub(crate) fn check(&self) -> Checked {
        plain("duration", self.duration, DURATION)?;
        animated("rate", &self.rate, NOT_NEGATIVE)?;
        animated("rate_per_metre", &self.rate_per_metre, NOT_NEGATIVE)?;
        let is_in_life = self.bursts.iter().all(|burst| (0.0..self.duration).contains(&burst.time));
        require(is_in_life, "bursts", "times from 0 to below the duration")?;
        match self.shape {
            Shape::Point => {}
            Shape::Sphere(radius) | Shape::Disc(radius) => plain("shape", radius, NOT_NEGATIVE)?,
            Shape::Box(sides) => plain("shape", sides, NOT_NEGATIVE)?,
        }
        animated("lifetime", &self.lifetime, NOT_NEGATIVE)?;
        animated("velocity", &self.velocity, ANY)?;
        animated("spread", &self.spread, NOT_NEGATIVE)?;
        plain("inherit_velocity", self.inherit_velocity, ANY)?;
        plain("gravity", self.gravity, ANY)?;
        plain("drag", self.drag, NOT_NEGATIVE)?;
        plain("wind", self.wind, ANY)?;
        animated("size", &self.style.size, NOT_NEGATIVE)?;
        animated("color", &self.style.color, NOT_NEGATIVE)?;
        plain("glow", self.style.glow, NOT_NEGATIVE)?;
        plain("softness", self.style.softness.unwrap_or(0.0), NOT_NEGATIVE)?;
        plain("stretch", self.style.stretch, NOT_NEGATIVE)?;
        plain("spin", self.style.spin, NOT_NEGATIVE)
    }
}

impl Trail {
    /// The first wrong field, if there is one. Each step asks, and ends the run with it.
    pub(crate) fn check(&self) -> Checked {
        animated("birth_tiling_size", &self.birth_tiling_size, ANY)?;
        plain("cutoff", self.ribbon.cutoff, ANY)
    }
}
