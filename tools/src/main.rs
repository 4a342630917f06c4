//! The `moonwake` command.

mod bake;
mod bake_ao;
mod compare;
mod fit;
mod inspect;
mod report;
mod runs;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use moonwake::scene::printable;
use moonwake::{Error, Result};

/// Tools for programs built on Moonwake.
#[derive(Parser)]
#[command(name = "moonwake", version)]
enum Command {
    /// Look at a glTF file, a scene file or a pack, which is loaded again when it is saved
    View(Box<view::Options>),
    /// Say what is in a scene, how each part is treated and what is ignored
    Inspect(inspect::Options),
    /// Bake a scene's lightmaps, occlusion and probes into a pack, with no GPU
    Bake(bake::Options),
    /// Bake a model's occlusion texture
    BakeAo(bake_ao::Options),
    /// Give each falloff curve's error against a scene's vertex colours
    Fit(fit::Options),
    /// Compare two profiles, and exit 1 on a regression; or put two pictures or packs side by side
    Compare(compare::Options),
    /// Plot profiles on one self-contained page
    Report(report::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::View(options) => view::run(*options),
        Command::Inspect(options) => inspect::run(&options),
        Command::Bake(options) => bake::run(&options),
        Command::Fit(options) => fit::run(&options),
        Command::BakeAo(options) => bake_ao::run(&options),
        Command::Compare(options) => compare::run(&options),
        Command::Report(options) => report::run(&options),
    };
    outcome.map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
}

/// Prints on standard output, with control characters spelt out.
fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result {
    let text: String = lines.into_iter().map(|line| printable(line.as_ref()) + "\n").collect();
    match io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may have seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
