//! What the recent frames add up to: their statistics, their limit and the worst of them.

use crate::profile::{Columns, Counters, Culprit, Frame, Measures, Stats};

/// The frame rate and the limit are those of this much of the latest time, in milliseconds.
const LATELY_MS: f64 = 1000.0;

/// How many frames each list of the worst holds.
const WORST_FRAMES: usize = 4;

/// How many of the slowest frames are looked at for their causes.
const CANDIDATES: usize = 12;

/// A part has a spike when its maximum is this many times its median, and this many milliseconds over it.
const SPIKE_RATIO: f64 = 3.0;
const SPIKE_MS: f64 = 2.0;

/// What holds the frame rate down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Limit {
    Cpu,
    Gpu,
    Vsync,
    /// Both processors mostly wait for the window system, with vsync off.
    Display,
}

/// Whether frames wait for the display, and its period in milliseconds if that is known.
#[derive(Clone, Copy, Default)]
pub(super) struct Pacing {
    pub vsync: bool,
    pub refresh_ms: Option<f64>,
}

/// A slow frame.
pub(super) struct Slow {
    /// Its place in the columns.
    pub row: usize,
    /// The total that it is listed for: the frame's or the CPU's.
    pub milliseconds: f64,
    pub culprit: Culprit,
}

pub(super) struct Digest {
    pub columns: Columns,
    pub stats: Measures<Stats>,
    /// Each frame's number, and the scene's clock.
    pub moments: Vec<(u64, f64)>,
    /// The newest frame's.
    pub counters: Counters,
    pub frames_per_second: f64,
    pub limit: Limit,
    pub worst: Vec<Slow>,
    pub cpu_spikes: Vec<Slow>,
}

impl Digest {
    /// `None` if there are no frames.
    pub(super) fn new<'a>(frames: impl IntoIterator<Item = &'a Frame>, pacing: Pacing) -> Option<Self> {
        let (mut columns, mut moments, mut counters) = (Columns::default(), Vec::new(), None);
        for frame in frames {
            columns.push(frame);
            moments.push((frame.number, frame.seconds));
            counters = Some(frame.counters);
        }
        let stats = columns.stats(0..moments.len());
        let ages = columns.frame_ms.iter().rev().scan(0.0, |age, time| Some(std::mem::replace(age, *age + time)));
        let lately = moments.len() - ages.take_while(|&age| age < LATELY_MS).count();
        let [frame, cpu, gpu] = columns.totals().map(|(_, column)| Stats::of(&column[lately..]).mean);
        Some(Self {
            counters: counters?,
            frames_per_second: 1000.0 / frame,
            limit: limit(frame, cpu, gpu, pacing),
            worst: worst(&columns, &stats),
            cpu_spikes: cpu_spikes(&columns, &stats),
            columns,
            stats,
            moments,
        })
    }
}

fn limit(frame_ms: f64, cpu_ms: f64, gpu_ms: f64, Pacing { vsync, refresh_ms }: Pacing) -> Limit {
    let keeps_up = refresh_ms.is_some_and(|period| (frame_ms / period - 1.0).abs() < 0.03);
    let is_idle = cpu_ms.max(gpu_ms) < 0.5 * frame_ms;
    match (vsync && (keeps_up || is_idle), is_idle, cpu_ms > gpu_ms) {
        (true, _, _) => Limit::Vsync,
        (_, true, _) => Limit::Display,
        (_, _, true) => Limit::Cpu,
        (_, _, false) => Limit::Gpu,
    }
}

/// The worst frame of each cause, so that a hitch that comes often does not crowd out the others.
fn worst(columns: &Columns, stats: &Measures<Stats>) -> Vec<Slow> {
    let mut worst: Vec<Slow> = Vec::new();
    for row in Columns::slowest(&columns.frame_ms, CANDIDATES) {
        // A scope is a detail of its system.
        let Some(culprit) = columns.culprits_among(stats, row, |kind| kind != "scope").into_iter().next() else {
            continue;
        };
        if worst.iter().all(|slow| (slow.culprit.kind, &slow.culprit.name) != (culprit.kind, &culprit.name)) {
            worst.push(Slow { row, milliseconds: columns.frame_ms[row], culprit });
        }
    }
    worst.truncate(WORST_FRAMES);
    worst
}

/// The worst frame of each system that has a spike, which a slow GPU would hide from the frame's time.
/// The engine's own spikes come after those.
fn cpu_spikes(columns: &Columns, stats: &Measures<Stats>) -> Vec<Slow> {
    let parts = columns.work().zip(stats.work());
    let mut spikes: Vec<_> = parts
        .filter(|(_, (kind, _, part))| ["system", "engine"].contains(kind) && has_spike(part))
        .map(|((kind, name, column), (_, _, part))| {
            let row = Columns::slowest(column, 1)[0];
            let culprit = Culprit { kind, name: name.into(), milliseconds: part.max, usual: part.p50 };
            Slow { row, milliseconds: columns.cpu_ms[row], culprit }
        })
        .collect();
    spikes.sort_by(|a, b| b.culprit.excess().total_cmp(&a.culprit.excess()));
    spikes.sort_by_key(|slow| slow.culprit.kind != "system");
    spikes.truncate(WORST_FRAMES);
    spikes
}

pub(super) fn has_spike(part: &Stats) -> bool {
    part.max > (part.p50 * SPIKE_RATIO).max(part.p50 + SPIKE_MS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::{Span, SpanKind};

    #[test]
    fn a_system_that_sleeps_is_named_even_when_the_gpu_hides_it() {
        let frame = |number: u64| {
            let (cpu_ms, gpu_ms) = (if number % 50 == 7 { 5.1 } else { 0.1 }, if number == 20 { 90.0 } else { 40.0 });
            let span = |kind, name, ms: f64| Span { name, kind, thread: 0, start: 0, end: (ms * 1e6) as u64 };
            let spans = vec![span(SpanKind::System, "nap", cpu_ms), span(SpanKind::Pass, "sea", gpu_ms)];
            Frame { number, frame_ms: gpu_ms, cpu_ms, gpu_ms, spans, ..Frame::default() }
        };
        let digest = Digest::new(&(0..200).map(frame).collect::<Vec<_>>(), Pacing::default()).unwrap();
        let blamed = |list: &[Slow]| list.iter().map(|slow| (slow.row, slow.culprit.name.clone())).collect::<Vec<_>>();
        assert_eq!(blamed(&digest.cpu_spikes), [(7, "nap".into())]);
        assert_eq!(blamed(&digest.worst)[0], (20, "sea".into()));
        assert_eq!((digest.limit, digest.frames_per_second), (Limit::Gpu, 25.0));
        assert!(Digest::new([], Pacing::default()).is_none());
    }

    #[test]
    fn the_limit_is_the_busier_processor_unless_frames_wait_for_the_display() {
        let synced = Pacing { vsync: true, refresh_ms: Some(16.67) };
        assert_eq!(limit(16.7, 3.0, 14.0, synced), Limit::Vsync);
        assert_eq!(limit(25.0, 3.0, 24.0, synced), Limit::Gpu);
        assert_eq!(limit(25.0, 24.0, 3.0, synced), Limit::Cpu);
        assert_eq!(limit(8.3, 1.0, 2.0, Pacing { refresh_ms: None, ..synced }), Limit::Vsync);
        assert_eq!(limit(16.7, 1.0, 2.0, Pacing { vsync: false, ..synced }), Limit::Display);
    }
}
