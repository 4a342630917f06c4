//! The world's clockwork: the schedule of systems, the fixed step, resources, input and seeking.

mod context;
mod drawings;
mod events;
mod input;
mod panels;
mod parallel;
mod resources;
mod schedule;
mod simulation;
mod story;

pub use context::Context;
pub use drawings::Drawings;
pub use input::{Input, Key};
pub use panels::Panel;
pub(crate) use panels::Row;
#[doc(hidden)]
pub use parallel::{SLICE_LENGTH, start_workers};
pub use resources::{Resource, Resources};
pub use schedule::{Outcome, Schedule, Stage};
pub use simulation::{STEP_SECONDS, STEPS_PER_SECOND, Simulation};
pub use story::Story;
