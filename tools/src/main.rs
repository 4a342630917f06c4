//! The `moonwake` command.

mod compare;
mod report;
mod runs;

use std::process::ExitCode;

use clap::Parser;

/// Tools for programs built on Moonwake.
#[derive(Parser)]
#[command(name = "moonwake", version)]
enum Command {
    /// Say what changed between two profiles, and exit 1 on a regression
    Compare(compare::Options),
    /// Plot profiles on one self-contained page
    Report(report::Options),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Compare(options) => compare::run(&options),
        Command::Report(options) => report::run(&options),
    };
    outcome.map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
}
