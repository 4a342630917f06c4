//! One typed registry of settings, which serves the console, `--set` and the options panel.

mod built_in;
mod registry;
mod value;

pub use built_in::*;
pub(crate) use registry::Entry;
pub use registry::{Settings, Source};
pub use value::SettingType;
pub(crate) use value::{Kind, Value};

use glam::Vec3;

/// Describes a setting whose value is a `T`. Make one a constant, add it to the app, and read it with
/// [`Settings::get`].
#[derive(Clone, Copy, Debug)]
pub struct Setting<T> {
    name: &'static str,
    help: &'static str,
    kind: Kind,
    /// At low, medium and high quality.
    defaults: [T; 3],
    kept: bool,
}

impl<T> Setting<T> {
    pub(crate) fn name(&self) -> &'static str {
        self.name
    }
}

impl<T: Copy> Setting<T> {
    const fn new(name: &'static str, kind: Kind, default: T, help: &'static str) -> Self {
        Self { name, help, kind, defaults: [default; 3], kept: false }
    }

    /// With one default for each of low, medium and high quality.
    pub const fn by_quality(self, defaults: [T; 3]) -> Self {
        Self { defaults, ..self }
    }

    /// As an option: shown in the options panel, and kept for the next run when the viewer changes it.
    pub const fn kept(self) -> Self {
        Self { kept: true, ..self }
    }
}

impl Setting<bool> {
    /// On or off.
    pub const fn flag(name: &'static str, default: bool, help: &'static str) -> Self {
        Self::new(name, Kind::Flag, default, help)
    }
}

impl Setting<f32> {
    /// A number from `min` to `max`.
    pub const fn number(name: &'static str, default: f32, [min, max]: [f32; 2], help: &'static str) -> Self {
        Self::new(name, Kind::Number { min, max }, default, help)
    }
}

impl Setting<Option<f32>> {
    /// A number from `min` to `max`, or `auto`, which is the default.
    pub const fn number_or_auto(name: &'static str, [min, max]: [f32; 2], help: &'static str) -> Self {
        Self::new(name, Kind::NumberOrAuto { min, max }, None, help)
    }
}

impl Setting<u32> {
    /// A whole number from `min` to `max`.
    pub const fn whole(name: &'static str, default: u32, [min, max]: [u32; 2], help: &'static str) -> Self {
        Self::new(name, Kind::Whole { min, max }, default, help)
    }
}

impl Setting<Vec3> {
    /// Three numbers.
    pub const fn vector(name: &'static str, default: Vec3, help: &'static str) -> Self {
        Self::new(name, Kind::Vector, default, help)
    }
}

impl Setting<&'static str> {
    /// One of `choices`, of which the first is the default.
    pub const fn choice(name: &'static str, choices: &'static [&'static str], help: &'static str) -> Self {
        Self::new(name, Kind::Choice(choices), choices[0], help)
    }
}
