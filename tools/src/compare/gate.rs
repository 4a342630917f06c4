//! Lines up the measures of two sides, and judges each.

use itertools::Itertools;
use moonwake::profile::{Columns, Profile, Stats};

use super::estimate::{Estimate, undisturbed};

/// The share by which a total is assumed to differ between two equal runs.
const TOTAL_DRIFT: f64 = 0.12;

/// The same for a part or a chapter. They are shorter, and so many that one of them is always unlucky.
const PART_DRIFT: f64 = 0.20;

/// A change of less than this many milliseconds is below what a span can be timed to.
const RESOLUTION: f64 = 0.005;

/// What a row's change amounts to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Within the noise.
    Same,
    Faster,
    /// Beyond the noise, but too little to fail.
    Slower,
    /// Beyond the noise and the threshold.
    Regression,
}

/// One measure, compared.
pub struct Row {
    /// "" for a total, "chapter", or the kind of a part.
    pub kind: &'static str,
    pub name: String,
    /// Whether each side has it. A part that a side lacks takes no time there.
    pub is_present: [bool; 2],
    pub estimate: Estimate,
    /// Each side's 99th percentile in its median run, which shows the spikes that the estimate trims away.
    pub p99: [f64; 2],
    pub verdict: Verdict,
}

impl Row {
    /// "frame", "pass sky".
    pub fn title(&self) -> String {
        format!("{} {}", self.kind, self.name).trim_start().into()
    }
}

/// The totals, the chapters that all runs have, and every part. `threshold` is a share, such as 0.05.
pub fn judge(sides: [&[Profile]; 2], threshold: f64) -> Vec<Row> {
    let all = || sides.into_iter().flatten();
    let total = |index: usize| {
        let name = sides[0][0].samples.totals()[index].0;
        measure(sides, "", name, |run| Some(run.samples.totals()[index].1))
    };
    let mut rows: Vec<Row> = (0..3).map(total).collect();
    // Under vsync the frame's time is the display's, and the busier processor tells what a frame costs.
    let [frame, cpu, gpu] = [0, 1, 2].map(|index| rows[index].estimate.before);
    let cost = cpu.max(gpu).min(frame);

    let chapters = sides[0][0].chapters.iter().map(|chapter| chapter.name.as_str()).unique();
    let shared: Vec<&str> = chapters.filter(|name| all().all(|run| chapter(run, name).is_some())).collect();
    if all().any(|run| run.chapters.len() > 1) {
        rows.extend(shared.into_iter().map(|name| measure(sides, "chapter", name, |run| chapter(run, name))));
    }

    for (kind, _) in Columns::default().groups() {
        let parts = all().flat_map(|run| run.samples.groups()).filter(|group| group.0 == kind);
        let names = parts.flat_map(|(_, group)| group.keys()).unique();
        let part = |name: &String| measure(sides, kind, name, |run| run.samples.part(kind, name).map(Vec::as_slice));
        let size = |row: &Row| row.estimate.before.max(row.estimate.after);
        rows.extend(names.map(part).sorted_by(|a, b| size(b).total_cmp(&size(a))));
    }

    for row in &mut rows {
        let Estimate { before, noise, .. } = row.estimate;
        let change = row.estimate.change();
        // Waiting grows when the CPU's work shrinks, so it is no cost of its own.
        let can_fail = (row.kind, row.name.as_str()) != ("engine", "wait");
        row.verdict = if change.abs() <= noise.max(RESOLUTION) {
            Verdict::Same
        } else if change < 0.0 {
            Verdict::Faster
        } else if can_fail && change > threshold * before.max(cost) {
            Verdict::Regression
        } else {
            Verdict::Slower
        };
    }
    rows
}

/// The frame times of the first stretch of a chapter.
fn chapter<'a>(run: &'a Profile, name: &str) -> Option<&'a [f64]> {
    let chapter = run.chapters.iter().find(|chapter| chapter.name == name && chapter.frames > 0)?;
    Some(&run.samples.frame_ms[chapter.first_frame..][..chapter.frames])
}

/// A row that is yet to be judged.
fn measure<'a>(
    sides: [&'a [Profile]; 2],
    kind: &'static str,
    name: &str,
    column: impl Fn(&'a Profile) -> Option<&'a [f64]>,
) -> Row {
    let zeros = vec![0.0; sides.into_iter().flatten().map(|run| run.frames).fold(0, usize::max)];
    let [before, after] = sides.map(|runs| runs.iter().map(|run| column(run).unwrap_or(&zeros)).collect_vec());
    let p99 = |runs: &Vec<&[f64]>| Stats::of(&runs.iter().map(|run| Stats::of(run).p99).collect_vec()).p50;
    let drift = if kind.is_empty() { TOTAL_DRIFT } else { PART_DRIFT };
    // Parts keep their spikes, so that one which stutters, or works in every other frame, still counts.
    let estimate = if matches!(kind, "" | "chapter") {
        let calm = [&before, &after].map(|runs| runs.iter().map(|run| undisturbed(run)).collect_vec());
        let [before, after] = calm.each_ref().map(|runs| runs.iter().map(Vec::as_slice).collect_vec());
        Estimate::new([&before, &after], drift)
    } else {
        Estimate::new([&before, &after], drift)
    };
    Row {
        kind,
        name: name.into(),
        is_present: sides.map(|runs| runs.iter().any(|run| column(run).is_some())),
        estimate,
        p99: [&before, &after].map(p99),
        verdict: Verdict::Same,
    }
}
