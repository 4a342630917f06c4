//! The film on `low`, sampled from its first shot to its last, and what each optional pass costs.

use std::path::Path;

use moonwake::profile::{Profile, Stats};
use night_beach::CHAPTERS;

use crate::profile_demo;

const OPTIONS: &str = "--size 640x360 --quality low --frames 45";

/// A frame is judged against this many on each side.
const NEIGHBOURS: usize = 4;

pub fn run(folder: &Path) {
    let profile = |options: &str| profile_demo(&format!("{OPTIONS} {options}"), &folder.join("film.json"));
    println!("  {:<12}{:>8}{:>8}{:>8}{:>11}  dearest passes", "mean ms", "frame", "CPU", "spike", "triangles");
    let times = (5..180).step_by(15).map(|seconds| seconds.to_string());
    let means: Vec<f64> = CHAPTERS
        .iter()
        .map(ToString::to_string)
        .chain(times)
        .map(|at| row(&at, &profile(&format!("--at {at}"))))
        .collect();
    println!("  the mean of the evenly spaced moments: {:.1} ms", Stats::of(&means[CHAPTERS.len()..]).mean);

    println!("  beach-run with one thing off, whose pass must be missing or cheaper:");
    for setting in ["bloom", "shadows", "shadows.discs", "rim.enabled"] {
        row(setting, &profile(&format!("--at beach-run --set {setting}=false")));
    }
}

/// Prints a run, and gives its mean frame time. The spike is the worst frame's GPU time over its neighbours' median.
fn row(label: &str, Profile { stats, samples, .. }: &Profile) -> f64 {
    let spikes = samples.gpu_ms.windows(2 * NEIGHBOURS + 1).map(|around| around[NEIGHBOURS] / Stats::of(around).p50);
    let (frame, cpu, spike) = (stats.frame_ms.mean, stats.cpu_ms.mean, spikes.fold(0.0, f64::max));
    let mut passes = Vec::from_iter(stats.passes.iter().map(|(name, stats)| (name, stats.mean)));
    passes.sort_by(|a, b| b.1.total_cmp(&a.1));
    let passes = Vec::from_iter(passes.iter().filter(|pass| pass.1 >= 0.5).map(|(name, ms)| format!("{name} {ms:.1}")));
    let triangles = stats.counters["triangles"].mean;
    println!("  {label:<12}{frame:>8.1}{cpu:>8.2}{spike:>7.2}x{triangles:>11.0}  {}", passes.join(", "));
    frame
}
