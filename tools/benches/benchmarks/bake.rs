//! The baker against Blender Cycles, at equal error. Cycles' time leaves out its start and import; ours is the whole
//! process.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use moonwake::profile::Stats;
use serde_json::Value;

use crate::{MOONWAKE, peers, succeed};

const ROUNDS: usize = 3;
const REFERENCE_SAMPLES: u32 = 1024;
const MOST_BIAS: f64 = 0.02;

struct Work {
    name: &'static str,
    ours: &'static str,
    cycles: &'static str,
    /// Occlusion is timed with the lights off.
    is_occlusion: bool,
    /// The mean difference from the reference that both sides must reach, over the reference's mean.
    error: f64,
    least_ratio: f64,
}

const WORKS: [Work; 3] = [
    Work {
        name: "direct light",
        ours: "--bounces 0 --ao 0",
        cycles: "--bounces 0",
        is_occlusion: false,
        error: 0.03,
        least_ratio: 10.0,
    },
    Work {
        name: "two bounces",
        ours: "--bounces 2 --ao 0",
        cycles: "--bounces 2",
        is_occlusion: false,
        error: 0.06,
        least_ratio: 10.0,
    },
    Work {
        name: "occlusion",
        ours: "--bounces 0 --ao 2",
        cycles: "--ao 2",
        is_occlusion: true,
        error: 0.02,
        least_ratio: 4.0,
    },
];

/// A level with its coordinates on one page, in a folder of its own.
struct Track<'a> {
    folder: &'a Path,
    page_size: String,
}

pub fn run(folder: &Path, file: Option<&Path>, page_size: u32) {
    let track = Track::new(folder, &level(folder, file), page_size);
    println!("  a page of {page_size}; medians of {ROUNDS}; each reference takes Cycles {REFERENCE_SAMPLES} samples");
    WORKS.iter().for_each(|work| track.race(work));

    let direct = |options: &str| track.ours("lit.glb", &format!("{} {options}", WORKS[0].ours));
    let [one, three] = medians([&|| direct("--shadow-samples 1"), &|| direct("--shadow-samples 3")]);
    println!("  shadow quality 3 takes {:.2} times as long as 1; target: under 2", three / one);
    let on = |threads: u32| track.ours("lit.glb", &format!("{} --threads {threads}", WORKS[1].ours));
    let [one, two] = medians([&|| on(1), &|| on(2)]);
    println!("  two threads are {:.2} times as fast as one; target: 1.7", one / two);
}

/// The user's file if it has lights, or else it or a generated town under a moon and 16 lamps.
fn level(folder: &Path, file: Option<&Path>) -> PathBuf {
    let has_lights = |file: &&Path| {
        let bytes = fs::read(file).unwrap_or_else(|error| panic!("cannot read {}: {error}", file.display()));
        String::from_utf8_lossy(&bytes).contains("KHR_lights_punctual")
    };
    if let Some(file) = file.filter(has_lights) {
        return file.into();
    }
    succeed(peers::script("make_scenes.py", "").arg(folder).args(file.iter().flat_map(|&it| ["--level".as_ref(), it])));
    folder.join("bake.glb")
}

impl<'a> Track<'a> {
    fn new(folder: &'a Path, level: &Path, page_size: u32) -> Self {
        let track = Self { folder, page_size: page_size.to_string() };
        succeed(track.bake(level).args("--one-page --bounces 0 --ao 0".split(' ')));
        let unwrapped = fs::read(folder.join("ours/scene.glb")).unwrap();
        // Cycles' lights have no range.
        let lit = with_lights(&unwrapped, |light| drop(light.as_object_mut().unwrap().remove("range")));
        fs::write(folder.join("dark.glb"), with_lights(&lit, |light| light["intensity"] = 0.into())).unwrap();
        fs::write(folder.join("lit.glb"), lit).unwrap();
        track
    }

    fn race(&self, work: &Work) {
        let (scene, page) =
            if work.is_occlusion { ("dark.glb", "ours/ao-0.exr") } else { ("lit.glb", "ours/lightmap-0.exr") };
        self.cycles(work, "reference.exr", REFERENCE_SAMPLES, 9);
        let try_samples = |samples: u32| {
            self.cycles(work, "cycles.exr", samples, 0);
            (samples, self.compare("cycles.exr").0)
        };
        let mut tries = (0..=REFERENCE_SAMPLES.ilog2()).map(|power| try_samples(1 << power));
        let (samples, their_error) = tries.find(|it| it.1 <= work.error || it.0 == REFERENCE_SAMPLES).unwrap();

        let [theirs, ours] =
            medians([&|| self.cycles(work, "cycles.exr", samples, 0), &|| self.ours(scene, work.ours)]);
        let (ratio, (error, bias)) = (theirs / ours, self.compare(page));
        let holds = ratio >= work.least_ratio && error <= work.error && bias.abs() <= MOST_BIAS;
        println!("  {}, to an error of {:.0}%:", work.name, 100.0 * work.error);
        println!("    Cycles   {theirs:>7.2} s, error {:.1}% at {samples} samples", 100.0 * their_error);
        println!("    Moonwake {ours:>7.2} s, error {:.1}%, bias {:+.1}%", 100.0 * error, 100.0 * bias);
        println!(
            "    {ratio:.1} times as fast; target: {}, {}",
            work.least_ratio,
            if holds { "met" } else { "MISSED" }
        );
    }

    fn bake(&self, scene: &Path) -> Command {
        let mut command = Command::new(MOONWAKE);
        command.arg("bake").arg(scene).arg("-o").arg(self.folder.join("ours.pack"));
        command.arg("--export").arg(self.folder.join("ours"));
        command.args(["--preset", "physical", "--probe-spacing", "0", "--page-size", &self.page_size]);
        command
    }

    /// In seconds.
    fn ours(&self, scene: &str, options: &str) -> f64 {
        let start = Instant::now();
        succeed(self.bake(&self.folder.join(scene)).arg("--keep-uvs").args(options.split(' ')));
        start.elapsed().as_secs_f64()
    }

    /// In seconds.
    fn cycles(&self, work: &Work, page: &str, samples: u32, seed: u32) -> f64 {
        let options = format!("{} --size {} --samples {samples} --seed {seed}", work.cycles, self.page_size);
        let mut command = peers::script("cycles_bake.py", "bpy==5.0.1");
        figure(command.arg(self.folder.join("lit.glb")).arg(self.folder.join(page)).args(options.split(' ')))("bake_s")
    }

    /// A page's error and bias against the reference.
    fn compare(&self, page: &str) -> (f64, f64) {
        let pages = [page, "reference.exr"].map(|name| self.folder.join(name));
        let figure = figure(peers::script("compare_bakes.py", "OpenEXR").args(pages));
        (figure("error"), figure("bias"))
    }
}

/// Runs a script, and looks numbers up in the JSON that it prints last.
fn figure(command: &mut Command) -> impl Fn(&str) -> f64 + use<> {
    let output = String::from_utf8(succeed(command).stdout).unwrap();
    let figures: Value = output.lines().rev().find_map(|line| serde_json::from_str(line).ok()).expect("it prints JSON");
    move |name| figures[name].as_f64().unwrap()
}

/// Runs the two in turn.
fn medians(runs: [&dyn Fn() -> f64; 2]) -> [f64; 2] {
    let rounds = [(); ROUNDS].map(|()| runs.map(|run| run()));
    [0, 1].map(|side| Stats::of(&rounds.map(|round| round[side])).p50)
}

/// A copy of a .glb file with each light changed.
fn with_lights(glb: &[u8], change: impl Fn(&mut Value)) -> Vec<u8> {
    let (text, binary) = glb[20..].split_at(u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize);
    let mut document: Value = serde_json::from_slice(text).unwrap();
    let lights = document["extensions"]["KHR_lights_punctual"]["lights"].as_array_mut();
    lights.expect("the level has lights to bake").iter_mut().for_each(change);
    let mut text = serde_json::to_vec(&document).unwrap();
    text.resize(text.len().next_multiple_of(4), b' ');
    let [total, length] = [20 + text.len() + binary.len(), text.len()].map(|bytes| (bytes as u32).to_le_bytes());
    [&glb[..8], &total, &length, &glb[16..20], &text, binary].concat()
}
