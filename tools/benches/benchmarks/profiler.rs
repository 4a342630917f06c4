//! Everything that the CPU does to measure a frame, with no other work in the frame.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use moonwake::assets::OutputFile;
use moonwake::profile::{Columns, Counters, Frame, History, Profiler, SpanKind, Stats, Trace};

pub const SYSTEMS: [&str; 15] = [
    "story",
    "director",
    "boat",
    "people",
    "lanterns",
    "fireflies",
    "waves",
    "animation",
    "emitters",
    "particles",
    "trails",
    "transform",
    "skin",
    "sectors",
    "shadow_discs",
];
pub const PASSES: [&str; 12] = [
    "skin",
    "shadow",
    "atmosphere",
    "depth",
    "ao",
    "lightmapped",
    "dynamic",
    "rim",
    "sky",
    "copy",
    "translucent",
    "post",
];
pub const ENGINE: [&str; 4] = ["wait", "extract", "record", "submit"];

const FRAMES: u64 = 20_000;
const ROUNDS: usize = 5;

pub fn run(folder: &Path) {
    println!("{} systems and {} passes; the median of {ROUNDS} rounds of {FRAMES} frames", SYSTEMS.len(), PASSES.len());
    let print = |what: &str, round: &dyn Fn() -> f64| {
        let rounds: Vec<f64> = (0..ROUNDS).map(|_| round()).collect();
        println!("  {what:<32}{:>6.1} µs a frame", Stats::of(&rounds).p50);
    };
    print("always: spans and history", &|| microseconds(|frame| _ = black_box(frame)));
    print("with --profile", &|| {
        let mut columns = Columns::default();
        microseconds(|frame| assert!(columns.push(frame)))
    });
    print("with --profile and --trace", &|| {
        let (mut columns, mut file) = (Columns::default(), OutputFile::create(&folder.join("trace.json")).unwrap());
        let mut trace = file.write(|out| Trace::begin(out, "benchmark")).unwrap();
        microseconds(|frame| {
            assert!(columns.push(frame));
            file.write(|out| trace.frame(out, frame)).unwrap();
        })
    });
    println!("  target: under 50 µs");
}

/// The mean time to measure a frame and to `keep` it.
fn microseconds(mut keep: impl FnMut(&Frame)) -> f64 {
    let (profiler, mut history) = (Profiler::default(), History::default());
    let began = Instant::now();
    for _ in 0..FRAMES {
        let start = profiler.now();
        SYSTEMS.into_iter().for_each(|name| drop(profiler.span(SpanKind::System, name)));
        ENGINE.into_iter().for_each(|name| drop(profiler.span(SpanKind::Engine, name)));
        history.submitted(&profiler, start, 0.0, Some("dark"), Counters::default());

        let mut end = start;
        let passes = PASSES.map(|name| {
            end += 7;
            (name, end - 7..end)
        });
        keep(history.finished(profiler.now(), start..end, &passes).unwrap());
    }
    began.elapsed().as_secs_f64() * 1e6 / FRAMES as f64
}
