//! `moonwake report`: profiles as one page of HTML and SVG, with no script and nothing to fetch.

mod charts;
mod page;
mod plot;
mod tables;

use std::path::PathBuf;

use itertools::Itertools;
use moonwake::assets::OutputFile;
use moonwake::profile::Profile;
use moonwake::{Error, Result};

use crate::runs;

#[derive(clap::Args)]
pub struct Options {
    /// Profiles, or folders of them
    #[arg(value_name = "PROFILE", required = true)]
    profiles: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
}

/// A profile, and what the page calls it.
struct Named {
    name: String,
    profile: Profile,
}

/// Writes the page.
pub fn run(options: &Options) -> Result {
    let Options { profiles, output } = options;
    let paths: Vec<PathBuf> = profiles.iter().map(|path| runs::files(path)).flatten_ok().try_collect()?;
    // `report -o *.json` names a profile as the output, and then it is not among the inputs.
    if output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        return Err(Error::Usage(format!("-o writes a page, so {} should end in .html", output.display())));
    }
    let file = OutputFile::sparing(output, &paths)?;

    // A page gets passed around, so it names folders only where it must.
    let names_differ = paths.iter().map(|path| path.file_name()).all_unique();
    let read = |path: &PathBuf| {
        let name = path.file_name().filter(|_| names_differ).unwrap_or(path.as_os_str());
        Ok(Named { name: name.to_string_lossy().into(), profile: Profile::read(path)? })
    };
    let runs = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    file.save(page::page(&runs).into_string().as_bytes())
}

/// A time to three figures or so, with no unit.
fn figures(milliseconds: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].into_iter().filter(|&limit| milliseconds < limit).count();
    format!("{milliseconds:.decimals$}")
}
