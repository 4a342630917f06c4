//! Loops the film for 100,000 steps while meshes, textures, lights and emitters come and go.

use moonwake_tests::endurance;

/// Each round is 10,000 steps.
const FRAMES: u32 = 200;
const STEPS_PER_FRAME: u64 = 50;

pub fn run() {
    let mut offscreen = endurance::open(night_beach::app());
    println!("{:>8} {:>12} {:>8}", "steps", "host", "GPU MB");
    for round in 1..=10 {
        let gpu_bytes = endurance::run(&mut offscreen, FRAMES, STEPS_PER_FRAME);
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).map_or("unknown", str::trim);
        println!("{:>8} {resident:>12} {:>8.1}", round * 10_000, gpu_bytes as f64 / 1e6);
    }
    offscreen.finish().unwrap();
}
