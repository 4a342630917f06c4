//! The night beach with no window, at the quality that it picks for the device.

use std::path::Path;
use std::process::Command;

use moonwake::profile::Stats;

use crate::{night_beach, profile_demo, succeed};

const SIZE: &str = "640x360";
const FRAMES: usize = 60;
const STARTS: usize = 5;

pub fn run(folder: &Path) {
    let views = ["day", "dark", "moonrise"].into_iter().flat_map(|at| ["bay", "boat"].map(|camera| (at, camera)));
    for (index, (at, camera)) in views.enumerate() {
        let options = format!("--size {SIZE} --frames {FRAMES} --at {at} --camera {camera}");
        let profile = profile_demo(&options, &folder.join("demo.json"));
        if index == 0 {
            let (run, quality) = (&profile.run, &profile.run.settings["quality"]);
            println!("{FRAMES} frames each at {SIZE}, quality {quality}, on {}, {}", run.device, run.driver);
            println!("  {:<20}{:>9}{:>9}{:>9}", "mean ms", "frame", "CPU", "GPU");
        }
        let [frame, cpu, gpu] = profile.stats.totals().map(|(_, stats)| stats.mean);
        println!("  {:<20}{frame:>9.2}{cpu:>9.2}{gpu:>9.2}", format!("{at} from {camera}"));
    }

    let starts: Vec<f64> = (0..STARTS).map(|_| gnu_time("%e", "--frames 1")).collect();
    println!("  start, first frame and exit: {:.2} s (the median of {STARTS})", Stats::of(&starts).p50);
    let kibibytes = gnu_time("%M", &format!("--frames {FRAMES} --at moonrise"));
    println!("  peak resident memory at moonrise: {:.0} MiB", kibibytes / 1024.0);
}

/// One of GNU time's figures for a run of the demo.
fn gnu_time(format: &str, options: &str) -> f64 {
    let mut command = Command::new("time");
    command.args(["-f", format]).arg(night_beach()).args(["--headless", "--size", SIZE]).args(options.split(' '));
    String::from_utf8_lossy(&succeed(&mut command).stderr).lines().last().unwrap().parse().unwrap()
}
