//! The race against Bevy: both engines draw the same glTF files on the same device, turn and turn about.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use moonwake::profile::{Profile, Stats};
use moonwake_tests::srgb;

use crate::{MOONWAKE, peers, succeed};

const FRAMES: &str = "30";
const ROUNDS: usize = 3;

/// Bevy's faster paths. The quickest set is raced.
const SWITCHES: [&[&str]; 4] = [
    &[],
    &["--depth-prepass"],
    &["--direct-draws", "--cpu-clusters"],
    &["--depth-prepass", "--direct-draws", "--cpu-clusters"],
];

/// Pictures are compared as the means of tiles this many pixels wide.
const TILE: u32 = 16;

/// Frame time in milliseconds, seconds to the first frame, and peak memory in MiB.
type Figures = [f64; 3];

/// Writes the five usual scenes, around a level and a character of the user's if there are any.
pub fn generate(folder: &Path, level: Option<&Path>, character: Option<&Path>) -> Vec<PathBuf> {
    let options = [("--level", level), ("--character", character)];
    let options = options.into_iter().filter_map(|(flag, path)| Some([flag.as_ref(), path?])).flatten();
    succeed(peers::script("make_scenes.py", "").arg(folder).args(options));
    ["lights", "props", "water", "crowd", "level"].map(|name| folder.join(name).with_extension("glb")).into()
}

/// Races each scene, and the one named `level` with shadows too.
pub fn run(folder: &Path, scenes: &[PathBuf]) {
    let bevy = build_bevy();
    println!("  {:<18}{:>24}{:>22}{:>22}{:>10}", "Bevy, Moonwake", "frame ms", "first frame s", "peak MiB", "pictures");
    let mut logs = Vec::new();
    for scene in scenes {
        let name = scene.file_stem().unwrap().to_string_lossy();
        logs.push(race(folder, &bevy, scene, &name, false).ln());
        if name == "level" {
            race(folder, &bevy, scene, "level, shadows", true);
        }
    }
    let run = Profile::read(&folder.join("ours.json")).unwrap().run;
    println!(
        "  geometric mean without shadows: {:.2}x, on {}, {}",
        Stats::of(&logs).mean.exp(),
        run.device,
        run.driver
    );
}

/// Prints one row, and gives the ratio of the frame rates.
fn race(folder: &Path, bevy: &Path, scene: &Path, name: &str, shadows: bool) -> f64 {
    let theirs = |switches: &[&str], frames: &str| -> Figures {
        let mut command = timed(bevy);
        command.arg(scene).args(["--frames", frames]).args(switches).args(shadows.then_some("--shadows"));
        let (output, mebibytes) = with_memory(command.arg("--screenshot").arg(folder.join("bevy.png")));
        let json: serde_json::Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
        [json["frame_ms"].as_f64().unwrap(), json["first_frame_s"].as_f64().unwrap(), mebibytes]
    };
    let ours = || -> Figures {
        let view = || {
            let mut command = timed(Path::new(MOONWAKE));
            command.arg("view").arg(scene).args(["--headless", "--size", "1280x720", "--quality", "high"]);
            let settings = ["exposure.ev100=0", "bloom=false", "ssao=false", "antialiasing=off"];
            command.args(settings.map(|setting| format!("--set={setting}"))).arg(format!("--set=shadows={shadows}"));
            command
        };
        // Ours is the whole process, its exit included.
        let start = Instant::now();
        succeed(view().args(["--frames", "1"]));
        let first_frame = start.elapsed().as_secs_f64();
        let files = [("--profile", "ours.json"), ("--screenshot", "ours.exr")];
        let files = files.into_iter().flat_map(|(flag, file)| [PathBuf::from(flag), folder.join(file)]);
        let (_, mebibytes) = with_memory(view().args(["--frames", FRAMES]).args(files));
        [Profile::read(&folder.join("ours.json")).unwrap().stats.totals()[0].1.mean, first_frame, mebibytes]
    };

    // These trials also fill the driver's shader cache, for both engines.
    let trials = SWITCHES.map(|switches| (theirs(switches, "8")[0], switches));
    let best = trials.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1;
    ours();
    let rounds = [(); ROUNDS].map(|()| [theirs(best, FRAMES), ours()]);
    let [[bevy_ms, our_ms], [bevy_s, our_s], [bevy_mib, our_mib]] =
        [0, 1, 2].map(|figure| [0, 1].map(|engine| Stats::of(&rounds.map(|round| round[engine][figure])).p50));
    let (ratio, apart) = (bevy_ms / our_ms, difference(&folder.join("bevy.png"), &folder.join("ours.exr")) * 100.0);
    println!(
        "  {name:<18}{bevy_ms:>9.1}{our_ms:>7.1}{ratio:>7.2}x{bevy_s:>15.2}{our_s:>7.2}{bevy_mib:>15.0}{our_mib:>7.0}\
         {apart:>9.1}%  {}",
        best.join(" ")
    );
    ratio
}

/// Bevy is no part of the workspace, and is built in a folder of its own.
fn build_bevy() -> PathBuf {
    let target = std::env::var_os("BEVY_TARGET_DIR").map_or(Path::new(MOONWAKE).with_file_name("bevy"), PathBuf::from);
    let mut cargo = Command::new("cargo");
    cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/peers/bevy")).env("CARGO_TARGET_DIR", &target);
    assert!(cargo.args(["build", "--release", "--locked"]).status().unwrap().success(), "Bevy did not build");
    target.join("release/bevy-peer")
}

fn timed(program: &Path) -> Command {
    let mut command = Command::new("time");
    command.args(["-f", "%M"]).arg(program);
    command
}

/// What a [`timed`] command prints, and its peak resident memory in MiB.
fn with_memory(command: &mut Command) -> (String, f64) {
    let output = succeed(command);
    let kibibytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse().unwrap();
    (String::from_utf8_lossy(&output.stdout).into(), kibibytes / 1024.0)
}

/// The mean absolute difference of the tiles, over the mean of Bevy's picture, with ours encoded as Bevy does.
fn difference(bevy: &Path, ours: &Path) -> f64 {
    let [bevy, ours] = [bevy, ours].map(|path| image::open(path).unwrap().into_rgb32f());
    let across = bevy.width().div_ceil(TILE);
    let mut tiles = vec![[0.0; 3]; (across * bevy.height().div_ceil(TILE)) as usize];
    for ((x, y, theirs), ours) in bevy.enumerate_pixels().zip(ours.pixels()) {
        for (channel, sum) in tiles[(y / TILE * across + x / TILE) as usize].iter_mut().enumerate() {
            *sum += f64::from(theirs[channel] - srgb((ours[channel] / 1.2).min(1.0)));
        }
    }
    let apart: f64 = tiles.as_flattened().iter().map(|sum| sum.abs()).sum();
    apart / bevy.iter().copied().map(f64::from).sum::<f64>()
}
