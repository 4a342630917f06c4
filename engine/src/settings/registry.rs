//! Every setting's present value, and who may overrule whom.

use indexmap::IndexMap;

use super::built_in::{self, QUALITIES};
use super::{Kind, QUALITY, Setting, SettingType, Value};
use crate::error::unknown;

/// Who set a value. A later one in this list overrules an earlier one, whichever came first in time.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Source {
    /// The engine, to suit the device.
    Device,
    /// The program or its scene.
    Scene,
    /// The options kept from an earlier run.
    Kept,
    /// `--set` or `--quality`.
    CommandLine,
    /// The console or the options panel.
    Viewer,
}

/// One setting in the registry.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// What the console and `--set` call it.
    pub name: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// Which values it takes.
    pub kind: Kind,
    /// Whether it is an option that is kept between runs.
    pub kept: bool,
    defaults: [Value; 3],
    /// What each source has asked for.
    wishes: [Option<Value>; Source::Viewer as usize + 1],
}

impl Entry {
    /// What `source` has asked for.
    pub(crate) fn wish(&self, source: Source) -> Option<Value> {
        self.wishes[source as usize]
    }

    fn follows_quality(&self) -> bool {
        self.defaults.iter().any(|default| *default != self.defaults[0])
    }
}

/// Every setting. It is no part of the simulation's state: a rewind leaves it alone.
#[derive(Clone, Debug)]
pub struct Settings {
    entries: IndexMap<&'static str, Entry>,
}

impl Default for Settings {
    fn default() -> Self {
        let mut settings = Self { entries: IndexMap::new() };
        built_in::add_all(&mut settings);
        settings
    }
}

impl Settings {
    /// Adds a setting.
    ///
    /// # Panics
    /// If one has its name already.
    pub fn add<T: SettingType>(&mut self, setting: &Setting<T>) {
        let Setting { name, help, kind, defaults, kept } = *setting;
        let entry = Entry { name, help, kind, kept, defaults: defaults.map(T::into_value), wishes: Default::default() };
        assert!(self.entries.insert(name, entry).is_none(), "there is already a setting named \"{name}\"");
    }

    /// A setting's value.
    ///
    /// # Panics
    /// If it has not been added.
    pub fn get<T: SettingType>(&self, setting: &Setting<T>) -> T {
        let value = self.entries.get(setting.name).and_then(|entry| T::from_value(self.value(entry)));
        value.unwrap_or_else(|| panic!("the setting \"{}\" has not been added; call App::add_setting", setting.name))
    }

    /// Gives a setting the scene's own value, which the user can still overrule.
    ///
    /// # Panics
    /// If it has not been added, or the value is out of its range.
    pub fn prefer<T: SettingType>(&mut self, setting: &Setting<T>, value: T) {
        self.set(setting.name, &value.into_value().to_string(), Source::Scene)
            .unwrap_or_else(|error| panic!("{error}"));
    }

    /// Sets a value from text. The error names the nearest setting, or the values that this one takes.
    pub fn set(&mut self, name: &str, text: &str, source: Source) -> Result<(), String> {
        let Entry { name, kind, .. } = *self.find(name)?;
        let value = kind.parse(text).ok_or_else(|| format!("{name} takes {kind}, not \"{}\"", text.trim()))?;
        if name == QUALITY.name && source > Source::Kept {
            // Choosing a quality means all of it, whatever the viewer had changed by hand before.
            for entry in self.entries.values_mut().filter(|entry| entry.follows_quality()) {
                entry.wishes[Source::Kept as usize] = None;
                entry.wishes[Source::Viewer as usize] = None;
            }
        }
        self.entries[name].wishes[source as usize] = Some(value);
        Ok(())
    }

    /// Forgets what the viewer chose for a setting, in this run and in earlier ones.
    pub(crate) fn reset(&mut self, name: &str) -> Result<(), String> {
        let name = self.find(name)?.name;
        self.entries[name].wishes[Source::Kept as usize..].fill(None);
        Ok(())
    }

    /// The setting with this name, in any case.
    pub(crate) fn find(&self, name: &str) -> Result<&Entry, String> {
        let name = name.trim();
        let found = self.entries().find(|entry| entry.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("setting", name, self.entries.keys().copied()))
    }

    /// Every setting, in the order of adding.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// An entry's value.
    pub(crate) fn value(&self, entry: &Entry) -> Value {
        entry.wishes.iter().rev().find_map(|wish| *wish).unwrap_or_else(|| self.default_of(entry))
    }

    /// An entry's default at the present quality.
    pub(crate) fn default_of(&self, entry: &Entry) -> Value {
        let level = entry.follows_quality().then(|| QUALITIES.iter().position(|&level| level == self.get(&QUALITY)));
        entry.defaults[level.flatten().unwrap_or(0)]
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::settings::*;

    #[test]
    fn the_command_line_wins_over_quality_and_the_scene_in_any_order() {
        let mut settings = Settings::default();
        settings.set("antialiasing", "fxaa", Source::CommandLine).unwrap();
        settings.set("quality", "high", Source::CommandLine).unwrap();
        settings.prefer(&ANTIALIASING, "off");
        assert_eq!(settings.get(&ANTIALIASING), "fxaa");
    }

    #[test]
    fn a_quality_sets_defaults_and_replaces_kept_choices() {
        let mut settings = Settings::default();
        settings.set("antialiasing", "off", Source::Kept).unwrap();
        settings.set("brightness", "2", Source::Kept).unwrap();
        settings.set("quality", "high", Source::CommandLine).unwrap();
        assert_eq!((settings.get(&ANTIALIASING), settings.get(&BRIGHTNESS)), ("msaa", 2.0));
    }

    #[test]
    fn values_read_as_people_type_them() {
        let mut settings = Settings::default();
        for (name, text) in [(" Rim.Enabled", "ON"), ("rim.rotation", "(30, 45 60)"), ("antialiasing", "\"MSAA\"")] {
            settings.set(name, text, Source::Viewer).unwrap();
        }
        let values = (settings.get(&RIM_ENABLED), settings.get(&RIM_ROTATION), settings.get(&ANTIALIASING));
        assert_eq!(values, (true, Vec3::new(30.0, 45.0, 60.0), "msaa"));
    }

    #[test]
    fn a_wrong_name_gets_the_nearest_and_a_wrong_value_the_range() {
        let error = |name, text| Settings::default().set(name, text, Source::Viewer).unwrap_err();
        assert_eq!(error("brigthness", "1"), "there is no setting named \"brigthness\"; did you mean \"brightness\"?");
        assert!(error("ev100", "1").ends_with("\"exposure.ev100\"?"));
        for wrong in ["9", "nan", "1,5", ""] {
            assert_eq!(error("brightness", wrong), format!("brightness takes a number from 0.5 to 3, not \"{wrong}\""));
        }
    }
}
