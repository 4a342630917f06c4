//! Compares real runs of the demo: equal ones, ones that a larger picture slows by a quarter, and two qualities.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use moonwake::profile::Stats;

use crate::{MOONWAKE, profile_demo};

const TRIALS: usize = 20;
const SLOW_DOWN: f64 = 1.25;
const RUNS_IN_A_FOLDER: usize = 5;

/// The baseline's width in pixels. Every picture is 16:9, and so shows the same things.
const WIDTH: f64 = 320.0;

/// Profiles the demo, and gives its median frame in milliseconds.
fn profile(width: f64, quality: &str, path: &Path) -> f64 {
    let size = format!("{width:.0}x{:.0}", width * 9.0 / 16.0);
    profile_demo(&format!("--size {size} --quality {quality} --frames 100 --camera bay"), path).stats.frame_ms.p50
}

pub fn run(folder: &Path) {
    let wider = slower_width(&folder.join("scratch.json"));
    let path = |name: &str, trial: usize| folder.join(format!("{name}-{trial}.json"));
    let (mut drifts, mut slow_downs) = (Vec::new(), Vec::new());
    for trial in 0..TRIALS {
        let again = profile(WIDTH, "low", &path("again", trial));
        let base = profile(WIDTH, "low", &path("base", trial));
        drifts.push((again / base - 1.0).abs() * 100.0);
        slow_downs.push(profile(wider, "low", &path("slow", trial)) / base);
    }
    profile(WIDTH, "high", &path("high", 0));

    let gather = |name: &str, group: usize| {
        let runs = folder.join(format!("{name}-{group}"));
        fs::create_dir_all(&runs).unwrap();
        for trial in group * RUNS_IN_A_FOLDER..(group + 1) * RUNS_IN_A_FOLDER {
            fs::copy(path(name, trial), runs.join(format!("{trial}.json"))).unwrap();
        }
        runs
    };
    let tally = |other: &str, side: &dyn Fn(&str, usize) -> PathBuf, trials: usize| {
        format!("{} of {trials}", (0..trials).filter(|&trial| fails(&side("base", trial), &side(other, trial))).count())
    };
    let slowed = format!("{:.0}% slower", (Stats::of(&slow_downs).p50 - 1.0) * 100.0);
    println!("  {:<22}{:>12}{:>16}", "comparisons that fail", "single runs", format!("folders of {RUNS_IN_A_FOLDER}"));
    for (what, other, target) in [("equal runs", "again", "at most 1 of 20"), (&slowed, "slow", "at least 19 of 20")] {
        let (singles, folders) = (tally(other, &path, TRIALS), tally(other, &gather, TRIALS / RUNS_IN_A_FOLDER));
        println!("  {what:<22}{singles:>12}{folders:>16}    target: {target}");
    }
    println!("  {:<22}{:>12}", "high against low", tally("high", &path, 1));
    let Stats { p50, max, .. } = Stats::of(&drifts);
    println!("  the median frames of equal runs were typically {p50:.0}% apart, and at worst {max:.0}%");
}

/// The width at which a frame takes [`SLOW_DOWN`] times as long, taking its time to be linear in the pixels.
fn slower_width(scratch: &Path) -> f64 {
    let best = |width| (0..4).map(|_| profile(width, "low", scratch)).fold(f64::INFINITY, f64::min);
    let per_doubling = best(WIDTH * 2f64.sqrt()) / best(WIDTH) - 1.0;
    // A fast GPU hardly notices so few pixels, hence the limit. The slow-down that is reached gets printed.
    WIDTH * (1.0 + (SLOW_DOWN - 1.0) / per_doubling.max(0.1)).sqrt()
}

/// Whether the gate reports a regression.
fn fails(a: &Path, b: &Path) -> bool {
    let output = Command::new(MOONWAKE).arg("compare").args([a, b]).output().unwrap();
    assert!(!output.stdout.is_empty(), "compare failed: {}", String::from_utf8_lossy(&output.stderr));
    !output.status.success()
}
