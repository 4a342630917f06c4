//! The `moonwake` command.

mod bake_ao;
mod compare;
mod inspect;
mod report;
mod runs;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Tools for programs built on Moonwake.
#[derive(Parser)]
#[command(name = "moonwake", version)]
enum Command {
    /// Look at a glTF file or a scene file, which is loaded again when it is saved
    View(Box<view::Options>),
    /// Say what is in a scene, how each part is treated and what is ignored
    Inspect(inspect::Options),
    /// Bake a model's occlusion texture
    BakeAo(bake_ao::Options),
    /// Say what changed between two profiles, and exit 1 on a regression
    Compare(compare::Options),
    /// Plot profiles on one self-contained page
    Report(report::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::View(options) => view::run(*options),
        Command::Inspect(options) => inspect::run(&options),
        Command::BakeAo(options) => bake_ao::run(&options),
        Command::Compare(options) => compare::run(&options),
        Command::Report(options) => report::run(&options),
    };
    outcome.map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
}
