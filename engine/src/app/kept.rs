//! The options that the viewer changed, kept between runs in the usual config folder.

use std::fs;
use std::path::PathBuf;

use toml::{Table, Value};

use crate::assets::{OutputFile, read_text};
use crate::settings::{Settings, Source};
use crate::{Error, Result};

const VERSION: i64 = 1;
const MAX_FILE_BYTES: u64 = 1 << 20;

/// The file of one program's kept options.
pub(super) struct Kept {
    path: PathBuf,
    /// The settings as the file last gave or got them.
    known: Settings,
}

impl Kept {
    /// `None` on a system with no home folder.
    pub(super) fn path_for(program: &str) -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", program).map(|folders| folders.config_dir().join("settings.toml"))
    }

    /// Applies the file at `path`. What cannot be used is returned as warnings, and stays in the file.
    pub(super) fn load(path: PathBuf, settings: &mut Settings) -> (Self, Vec<String>) {
        let mut kept = Self { path, known: settings.clone() };
        let mut warnings = Vec::new();
        match kept.read() {
            Ok(table) => {
                for (name, value) in table.iter().filter(|(name, _)| *name != "version") {
                    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
                    let refusal = settings.set(name, &text, Source::Kept).err();
                    warnings.extend(refusal.map(|cause| format!("in {}: {cause}", kept.path.display())));
                }
            }
            Err(error) => warnings.push(error.to_string()),
        }
        kept.known = settings.clone();
        (kept, warnings)
    }

    /// Writes the options that the viewer has changed since the last call, and leaves the rest of the
    /// file alone. A file that cannot be understood is never overwritten.
    pub(super) fn save(&mut self, settings: &Settings) -> Result {
        let choice = |entry: &crate::settings::Entry| entry.wish(Source::Viewer).or(entry.wish(Source::Kept));
        let pairs = settings.entries().zip(self.known.entries());
        let changes: Vec<_> = pairs
            .filter(|(now, was)| now.kept && choice(now) != choice(was))
            .map(|(now, _)| (now.name, choice(now)))
            .collect();
        if changes.is_empty() {
            return Ok(());
        }
        self.known = settings.clone();

        let mut table = self.read()?;
        table.insert("version".into(), VERSION.into());
        for (name, value) in changes {
            match value {
                Some(value) => table.insert(name.into(), value.to_string().into()),
                None => table.remove(name),
            };
        }
        self.path
            .parent()
            .map(fs::create_dir_all)
            .transpose()
            .map_err(|error| Error::writing(&self.path, error.kind()))?;
        OutputFile::create(&self.path)?.save(table.to_string().as_bytes())
    }

    /// With dotted names flat, however they were typed.
    fn read(&self) -> Result<Table> {
        if !self.path.exists() {
            return Ok(Table::new());
        }
        let text = read_text(&self.path, MAX_FILE_BYTES)?;
        let table: Table = text.parse().map_err(|error: toml::de::Error| {
            let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
            Error::reading(&self.path, format!("line {line}: {}", error.message()))
        })?;
        match table.get("version").and_then(Value::as_integer) {
            Some(version) if version > VERSION => {
                Err(Error::reading(&self.path, format!("it is version {version}, from a newer release")))
            }
            _ => Ok(flatten("", table)),
        }
    }
}

fn flatten(prefix: &str, table: Table) -> Table {
    let flat = |(name, value): (String, Value)| match value {
        Value::Table(inner) => flatten(&format!("{prefix}{name}."), inner),
        value => Table::from_iter([(format!("{prefix}{name}"), value)]),
    };
    table.into_iter().flat_map(flat).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::{BRIGHTNESS, EXPOSURE_EV100, RENDER_SCALE, VSYNC};

    /// Starts from `text`, makes the viewer's `changes`, and gives the warnings, the save's result and the file.
    fn run(text: &str, changes: &[(&str, &str)]) -> (Vec<String>, Result, String) {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut settings) = (folder.path().join("settings.toml"), Settings::default());
        fs::write(&path, text).unwrap();
        let (mut kept, warnings) = Kept::load(path.clone(), &mut settings);
        settings.set("vsync", "off", Source::CommandLine).unwrap();
        changes.iter().for_each(|(name, value)| settings.set(name, value, Source::Viewer).unwrap());
        (warnings, kept.save(&settings), fs::read_to_string(path).unwrap())
    }

    #[test]
    fn the_viewers_options_come_back_beside_what_was_there() {
        let typed = "\u{feff}render.scale = 0.5\r\nlater = 3\r\n";
        let (warnings, saved, text) = run(typed, &[("brightness", "1.5"), ("exposure.ev100", "4")]);
        assert!(saved.is_ok() && warnings.len() == 1 && text.contains("later = 3") && text.contains("version = 1"));

        let (file, mut settings) = (tempfile::NamedTempFile::new().unwrap(), Settings::default());
        fs::write(&file, text).unwrap();
        Kept::load(file.path().into(), &mut settings);
        let values = (
            settings.get(&BRIGHTNESS),
            settings.get(&RENDER_SCALE),
            settings.get(&EXPOSURE_EV100),
            settings.get(&VSYNC),
        );
        assert_eq!(values, (1.5, Some(0.5), None, true));
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_left_alone() {
        for (text, cause) in [("version = 1\nbrightness = = 2", "line 2"), ("version = 2", "newer")] {
            let (warnings, saved, after) = run(text, &[("brightness", "1.5")]);
            assert!(warnings[0].contains("settings.toml") && warnings[0].contains(cause) && saved.is_err());
            assert_eq!(after, text);
        }
    }
}
