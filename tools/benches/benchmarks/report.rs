//! The real command on a long, made-up run.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use moonwake::geometry::Random;
use moonwake::profile::{Columns, Counters, Frame, Profile, Run, Span, SpanKind, Stats};

use crate::profiler::{ENGINE, PASSES, SYSTEMS};
use crate::{MOONWAKE, succeed};

const FRAMES: usize = 100_000;
const ROUNDS: usize = 5;

pub fn run(folder: &Path) {
    // The page outlives the run, so that it can be opened.
    let (input, page) = (folder.join("long.json"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("long.html"));
    fs::write(&input, serde_json::to_vec(&long_run()).unwrap()).unwrap();
    let round = |_| {
        let start = Instant::now();
        succeed(Command::new(MOONWAKE).arg("report").arg(&input).arg("-o").arg(&page));
        start.elapsed().as_secs_f64()
    };
    let seconds = Stats::of(&(0..ROUNDS).map(round).collect::<Vec<_>>());
    let bytes = |path: &Path| fs::metadata(path).unwrap().len();
    println!("  {:.2} s (the median of {ROUNDS}; the worst {:.2} s); target: under 2 s", seconds.p50, seconds.max);
    println!("  {} MB of profile became {} kB in {}", bytes(&input) / 1_000_000, bytes(&page) / 1000, page.display());
}

fn long_run() -> Profile {
    let (mut random, mut columns) = (Random::new(1), Columns::default());
    let counters = Counters { entities: 12_345, triangles: 234_567, render_scale: 1.0, ..Counters::default() };
    for number in 0..FRAMES {
        let mut frame = Frame { counters, ..Frame::default() };
        let groups: [(_, &[_], _); 3] =
            [(SpanKind::System, &SYSTEMS, 0.1), (SpanKind::Engine, &ENGINE, 0.2), (SpanKind::Pass, &PASSES, 1.0)];
        for (kind, names, usual) in groups {
            for (index, &name) in names.iter().enumerate() {
                let swell = 1.0 + 0.5 * (number as f32 / 9000.0 + index as f32).sin();
                let spike = if random.unit() < 2e-5 { 8.0 } else { 0.0 };
                let end = ((usual * swell * random.range(0.9..1.1) + spike) * 1e6) as u64;
                let span = Span { name, kind, thread: 0, start: 0, end };
                *(if kind == SpanKind::Pass { &mut frame.gpu_ms } else { &mut frame.cpu_ms }) += span.milliseconds();
                frame.spans.push(span);
            }
        }
        frame.frame_ms = frame.cpu_ms.max(frame.gpu_ms);
        columns.push(&frame);
    }
    let run = Run { device: "a made-up device".into(), size: [1280, 720], ..Run::default() };
    Profile::new(run, &columns, &[("day", 0), ("dusk", FRAMES / 3), ("dark", FRAMES / 2)])
}
