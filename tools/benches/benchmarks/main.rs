//! The project's benchmarks. Run them with `tools/bench [NAME]`, which also builds the demo.

mod ambient;
mod bake;
mod demo;
mod endurance;
mod film;
mod frames;
mod gate;
mod load;
mod peers;
mod poses;
mod profiler;
mod report;
mod scale;
mod trails;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use clap::{Parser, ValueEnum};
use moonwake::profile::{Profile, Stats};

const MOONWAKE: &str = env!("CARGO_BIN_EXE_moonwake");

/// Runs Moonwake's benchmarks.
#[derive(Parser)]
#[command(bin_name = "tools/bench")]
struct Options {
    /// Which one [default: all but the races]
    name: Option<Benchmark>,
    /// A level, for `bake` and `frames` [default: a generated one]
    file: Option<PathBuf>,
    /// A glTF file with one camera, for `frames` to race as it is; repeatable
    #[arg(long)]
    scene: Vec<PathBuf>,
    /// Texels along the page's side, for `bake`
    #[arg(long, value_name = "N", default_value_t = 1024)]
    page_size: u32,
    /// A glTF character, for `poses` and `frames` [default: a generated one]
    #[arg(long)]
    model: Option<PathBuf>,
    /// The folder that the paths start from, since Cargo runs this in another.
    #[arg(long, hide = true, default_value = ".")]
    from: PathBuf,
    /// `cargo bench` passes this, and `cargo test --all-targets` does not.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    /// What profiling costs the CPU in each frame
    Profiler,
    /// A report of 100,000 frames
    Report,
    /// The night beach's start-up, seeks and memory
    Demo,
    /// Its frame times and passes, through the whole film
    Film,
    /// 1,000 shadow discs, and following the sky
    Ambient,
    /// Host and GPU memory over 100,000 steps of the looping film, while things come and go
    Endurance,
    /// How often `moonwake compare` is wrong about real runs
    Gate,
    /// 400 animated characters, and scenes of 10,000 and 100,000 nodes
    Poses,
    /// Reading glTF files of a million triangles, and of 10,000 and 100,000 nodes
    Load,
    /// Start-up and frame time with few, many and very many of each kind of thing
    Scale,
    /// A million ribbon points against a copy, and a million particles against plain vectors
    Trails,
    /// The race with Blender Cycles, which needs Python 3.11 and takes half an hour on two cores
    Bake,
    /// The race with Bevy, which takes a quarter of an hour to build the first time
    Frames,
}

fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let Options { name, file, scene, page_size, model, from, .. } = Options::parse();
    let [file, model] = [file, model].map(|path| Some(from.join(path?)));
    let scene = Vec::from_iter(scene.iter().map(|path| from.join(path)));
    let all = Benchmark::value_variants()
        .iter()
        .copied()
        .filter(|benchmark| !matches!(benchmark, Benchmark::Bake | Benchmark::Frames));
    for benchmark in name.map_or(all.collect(), |name| vec![name]) {
        let value = benchmark.to_possible_value().unwrap();
        println!("\n{}: {}", value.get_name(), value.get_help().unwrap());
        let folder = tempfile::tempdir().unwrap();
        let run: &dyn Fn(&Path) = match benchmark {
            Benchmark::Profiler => &profiler::run,
            Benchmark::Report => &report::run,
            Benchmark::Demo => &demo::run,
            Benchmark::Ambient => &ambient::run,
            Benchmark::Bake => &|folder| bake::run(folder, file.as_deref(), page_size),
            Benchmark::Endurance => &|_| endurance::run(),
            Benchmark::Frames if scene.is_empty() => {
                &|folder| frames::run(folder, &frames::generate(folder, file.as_deref(), model.as_deref()))
            }
            Benchmark::Frames => &|folder| frames::run(folder, &scene),
            Benchmark::Film => &film::run,
            Benchmark::Gate => &gate::run,
            Benchmark::Load => &load::run,
            Benchmark::Scale => &|_| scale::run(),
            Benchmark::Trails => &|_| trails::run(),
            Benchmark::Poses => &|_| poses::run(model.as_deref()),
        };
        run(folder.path());
    }
}

/// Runs a command that must work.
fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// The median of `count` samples.
fn median(count: usize, sample: impl FnMut(usize) -> f64) -> f64 {
    Stats::of(&Vec::from_iter((0..count).map(sample))).p50
}

/// The demo, which Cargo puts beside `moonwake`.
fn night_beach() -> PathBuf {
    Path::new(MOONWAKE).with_file_name("night-beach")
}

/// Profiles the demo with no window, and these options.
fn profile_demo(options: &str, path: &Path) -> Profile {
    succeed(Command::new(night_beach()).arg("--headless").args(options.split(' ')).arg("--profile").arg(path));
    Profile::read(path).unwrap()
}
