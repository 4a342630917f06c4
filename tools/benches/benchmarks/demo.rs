//! How long the night beach makes a user wait, and its memory, with no window.

use std::path::Path;
use std::process::Command;

use moonwake::profile::Stats;

use crate::{night_beach, succeed};

const STARTS: usize = 5;

pub fn run(folder: &Path) {
    // One of GNU time's figures. The bake's cache and the driver's are both in the folder, which starts empty.
    let measure = |format: &str, options: &str| -> f64 {
        let mut command = Command::new("time");
        command.args(["-f", format]).arg(night_beach()).args(["--headless", "--size", "640x360"]);
        let output = succeed(command.args(options.split(' ')).env("XDG_CACHE_HOME", folder));
        String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse().unwrap()
    };
    let median = |options| Stats::of(&[(); STARTS].map(|()| measure("%e", options))).p50;
    println!("  start, first frame and exit, with empty caches: {:.2} s", measure("%e", "--frames 1"));
    println!("  the same after that: {:.2} s (the median of {STARTS})", median("--frames 1"));
    println!("  the same at the last chapter: {:.2} s", median("--at wreck"));
    println!("  peak resident memory at moonrise: {:.0} MiB", measure("%M", "--frames 60 --at moonrise") / 1024.0);
}
