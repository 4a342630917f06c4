//! The engine as someone who adds to it uses it.

mod endurance;
mod examples;
mod passes;
mod rays;
mod recording;
mod systems;
