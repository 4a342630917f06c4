//! Finds the profiles that an argument names, and says how their runs differ.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use moonwake::profile::Profile;
use moonwake::{Error, Result};

/// The file itself or, for a folder, the `.json` files directly in it, by name. Never empty.
pub fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let listed = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.map_err(|error: io::Error| Error::reading(path, error.kind()))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")));
    files.sort();
    if files.is_empty() { Err(Error::reading(path, "the folder has no .json profiles")) } else { Ok(files) }
}

/// Something that bears on speed and is not the same in all runs.
pub struct Difference {
    /// "device", "size", "setting bloom" and so on.
    pub what: String,
    /// Its value in each run.
    pub values: Vec<String>,
}

/// Everything in which the conditions of `runs` differ.
pub fn differences(runs: &[&Profile]) -> Vec<Difference> {
    let fact = |what: &str, value: &dyn Fn(&Profile) -> String| Difference {
        what: what.into(),
        values: runs
            .iter()
            .map(|run| value(run))
            .map(|text| if text.is_empty() { "none".into() } else { text })
            .collect(),
    };
    let mut facts = vec![
        fact("device", &|profile| profile.run.device.clone()),
        fact("driver", &|profile| profile.run.driver.clone()),
        fact("size", &size),
        fact("lowest render scale", &|profile| format!("{:.0}%", profile.least_render_scale() * 100.0)),
        fact("frame count", &|profile| profile.frames.to_string()),
        fact("chapter list", &|profile| profile.chapters.iter().map(|chapter| &chapter.name).join(", ")),
    ];
    for name in runs.iter().flat_map(|profile| profile.run.settings.keys()).unique() {
        let value = |profile: &Profile| profile.run.settings.get(name).cloned().unwrap_or_default();
        facts.push(fact(&format!("setting {name}"), &value));
    }
    facts.retain(|fact| !fact.values.iter().all_equal());
    facts
}

/// The output size, as `--size` takes it.
pub fn size(profile: &Profile) -> String {
    let [width, height] = profile.run.size;
    format!("{width}x{height}")
}

/// "1 run", "2 runs".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Cuts `frames` into `count` stretches of nearly equal length, or into single frames if there are fewer.
pub fn blocks(frames: &[f64], count: usize) -> impl Iterator<Item = &[f64]> {
    let count = count.min(frames.len());
    (0..count).map(move |block| &frames[block * frames.len() / count..(block + 1) * frames.len() / count])
}
