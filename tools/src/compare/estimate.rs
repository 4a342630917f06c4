//! How much one measure changed, and how much of a change noise could explain.
//!
//! Neighbouring frames are alike, so a run is cut into blocks and each block counts as one sample. A busy
//! machine spoils whole blocks and whole runs, so both are averaged with their extremes trimmed (Yuen's method).

use distrs::StudentsT;
use moonwake::profile::mean;

use crate::runs::blocks;

/// How many blocks a run is cut into, if it has that many frames.
const BLOCKS: usize = 20;

/// One value in this many is trimmed from each end.
const TRIM_ONE_IN: usize = 5;

/// With fewer frames than this, a run says nothing about its own noise...
pub const MIN_FRAMES: usize = 5;

/// ...which is then taken to be this share of its time.
const SHORT_RUN_NOISE: f64 = 0.5;

/// How many degrees of freedom the assumed noise between runs is worth. It keeps two or three runs that
/// happen to agree from passing for a silent machine.
const ASSUMPTION_WEIGHT: f64 = 3.0;

/// How many neighbouring frames [`undisturbed`] looks at.
const WINDOW: usize = 9;

/// A measure on both sides, in milliseconds a frame.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub before: f64,
    pub after: f64,
    /// Equal runs seldom differ by more than this.
    pub noise: f64,
}

impl Estimate {
    /// Each side has at least one run, and each run at least one frame. `drift` is the share by which two
    /// equal runs are assumed to differ as wholes, which no single run can show.
    pub fn new(sides: [&[&[f64]]; 2], drift: f64) -> Self {
        let count = sides.into_iter().flatten().map(|run| run.len()).fold(BLOCKS, usize::min);
        let blocks = sides.map(|runs| runs.iter().map(|run| block_means(run, count)).collect::<Vec<_>>());
        let runs =
            blocks.each_ref().map(|runs| Trimmed::of(runs.iter().map(|run| Trimmed::of(run.iter().copied()).mean)));
        let [before, after] = [runs[0].mean, runs[1].mean];
        let level = f64::midpoint(before, after);

        let within = if count < MIN_FRAMES { SHORT_RUN_NOISE * level } else { noise_within(&blocks, count) };
        let assumed = within.hypot(drift * level);

        // The spread between runs is pooled with the assumption, scaled so that one run a side gives just that.
        let assumed_variance = (assumed / StudentsT::ppf(0.995, ASSUMPTION_WEIGHT)).powi(2) / 2.0;
        let freedom = ASSUMPTION_WEIGHT + runs.iter().map(|side| side.kept - 1.0).sum::<f64>();
        let squares = runs.iter().map(|side| sum_of_squares(&side.clamped)).sum::<f64>();
        let variance = (ASSUMPTION_WEIGHT * assumed_variance + squares) / freedom;
        let error = (variance * runs.iter().map(|side| side.kept.recip()).sum::<f64>()).sqrt();
        Self { before, after, noise: StudentsT::ppf(0.995, freedom) * error }
    }

    /// Positive if it got slower.
    pub fn change(&self) -> f64 {
        self.after - self.before
    }
}

/// Each frame's time replaced by the second shortest near it. Other programs only ever add time, and mostly
/// in bursts, so this follows what the scene costs. It also hides work that only some frames do.
pub fn undisturbed(frames: &[f64]) -> Vec<f64> {
    let width = WINDOW.min(frames.len());
    let near = |frame: usize| {
        let first = frame.saturating_sub(width / 2).min(frames.len() - width);
        let mut window = [f64::INFINITY; WINDOW];
        window[..width].copy_from_slice(&frames[first..first + width]);
        *window.select_nth_unstable_by(usize::from(width > 2), f64::total_cmp).1
    };
    (0..frames.len()).map(near).collect()
}

/// The 95% margin that the blocks give. They are taken in pairs, so what the scene does in both runs cancels.
fn noise_within(blocks: &[Vec<Vec<f64>>; 2], count: usize) -> f64 {
    let [before, after] = blocks
        .each_ref()
        .map(|runs| Trimmed::of((0..count).map(|block| Trimmed::of(runs.iter().map(|run| run[block])).mean)));
    let changes: Vec<f64> = before.clamped.iter().zip(&after.clamped).map(|(before, after)| after - before).collect();
    let freedom = before.kept - 1.0;
    StudentsT::ppf(0.975, freedom) * (sum_of_squares(&changes) / freedom / before.kept).sqrt()
}

/// Values with their extremes set aside.
struct Trimmed {
    /// The mean of the rest.
    mean: f64,
    /// How many those are.
    kept: f64,
    /// All the values in their order, each held within the range of the rest.
    clamped: Vec<f64>,
}

impl Trimmed {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let mut sorted = values.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let cut = values.len() / TRIM_ONE_IN;
        let rest = &sorted[cut..values.len() - cut];
        let clamped = values.iter().map(|value| value.clamp(rest[0], rest[rest.len() - 1])).collect();
        Self { mean: mean(rest), kept: rest.len() as f64, clamped }
    }
}

fn block_means(frames: &[f64], count: usize) -> Vec<f64> {
    blocks(frames, count).map(mean).collect()
}

fn sum_of_squares(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum()
}
