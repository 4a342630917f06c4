//! The page's pictures. A long run is cut into columns, each drawn as its mean and its worst frame, so
//! the page's size is bounded and no spike is lost.

use itertools::Itertools;
use maud::{Markup, html};
use moonwake::profile::{Columns, Profile, Stats, mean};

use super::plot::{Axis, COLORS, Plot, color, legend};
use super::tables::SLOWEST;
use super::{Named, figures};
use crate::runs::{blocks, counted};

/// The most columns that a run is drawn in: about two pixels each.
const COLUMNS: usize = 500;

/// The bars of a histogram.
const BINS: usize = 80;

/// A time axis ends at this many times the 99th percentile, so that one hitch does not flatten the rest.
const HEADROOM: f64 = 3.0;

/// A column of frame times, cut down to [`COLUMNS`].
struct Outline {
    means: Vec<f64>,
    peaks: Vec<f64>,
    frames: f64,
}

impl Outline {
    fn of(times: &[f64]) -> Self {
        let peak = |block: &[f64]| block.iter().copied().fold(0.0, f64::max);
        let (means, peaks) = blocks(times, COLUMNS).map(|block| (mean(block), peak(block))).unzip();
        Self { means, peaks, frames: times.len() as f64 }
    }
}

/// An axis of milliseconds that suits all of `stats`.
fn time_axis<'a>(stats: impl IntoIterator<Item = &'a Stats>) -> Axis {
    let reach = |stats: &Stats| if stats.p99 > 0.0 { stats.max.min(stats.p99 * HEADROOM) } else { stats.max };
    Axis { end: stats.into_iter().map(reach).fold(0.001, f64::max) * 1.05, unit: " ms", finest: 0.001 }
}

fn over_frames(frames: usize, y: Axis) -> Plot {
    Plot { x: Axis { end: frames as f64, unit: "", finest: 1.0 }, y, height: 230.0 }
}

fn chapter_marks(plot: &Plot, profile: &Profile) -> Markup {
    html! {
        @for chapter in &profile.chapters {
            (plot.mark(chapter.first_frame as f64..(chapter.first_frame + chapter.frames) as f64, &chapter.name))
        }
    }
}

/// What a picture of `frames` frames, whose worst took `max` milliseconds, leaves unsaid.
fn caption(plot: &Plot, frames: usize, max: f64) -> Markup {
    html! {
        figcaption {
            "By frame number. "
            @if frames > COLUMNS {
                "A column is the mean of up to " (frames.div_ceil(COLUMNS)) " frames, "
                "and the faint one behind it is their worst. "
            }
            @if max > plot.y.end { "Spikes go off the top, to " (figures(max)) " ms." }
        }
    }
}

/// One run's frame time, with its slowest frames dotted.
pub fn frame_times(profile: &Profile, series: usize) -> Markup {
    let (times, stats) = (&profile.samples.frame_ms, &profile.stats.frame_ms);
    let (plot, outline) = (over_frames(profile.frames, time_axis([stats])), Outline::of(times));
    let mut first = 0;
    let tips = blocks(times, COLUMNS).zip(outline.means.iter().zip(&outline.peaks)).map(|(block, (mean, peak))| {
        let span = first..first + block.len();
        first = span.end;
        let tip = match block {
            [_] => format!("frame {}: {} ms", span.start, figures(*mean)),
            _ => format!(
                "frames {} to {}: mean {} ms, worst {} ms",
                span.start,
                span.end - 1,
                figures(*mean),
                figures(*peak)
            ),
        };
        plot.tip(span.start as f64..span.end as f64, &tip)
    });
    let shapes = html! {
        path.peaks d=(plot.area(&outline.peaks, outline.frames)) fill=(color(series)) {}
        path.under d=(plot.area(&outline.means, outline.frames)) fill=(color(series)) {}
        path.line d=(plot.steps(&outline.means, outline.frames)) stroke=(color(series)) {}
        @for tip in tips { (tip) }
        (chapter_marks(&plot, profile))
        @for frame in Columns::slowest(times, SLOWEST) {
            (plot.dot(frame as f64 + 0.5, times[frame], &format!("frame {frame}: {} ms", figures(times[frame]))))
        }
    };
    html! { figure { (plot.draw("Frame time over the run", shapes)) (caption(&plot, profile.frames, stats.max)) } }
}

/// Every run's frame time on the same axes, with the first one's chapters.
pub fn overlaid(runs: &[Named]) -> Markup {
    let stats = || runs.iter().map(|run| &run.profile.stats.frame_ms);
    let frames = runs.iter().map(|run| run.profile.frames).fold(0, usize::max);
    let plot = over_frames(frames, time_axis(stats()));
    let outlines = runs.iter().map(|run| Outline::of(&run.profile.samples.frame_ms)).enumerate().collect_vec();
    let shapes = html! {
        @for (series, outline) in &outlines {
            path.line.peaks d=(plot.steps(&outline.peaks, outline.frames)) stroke=(color(*series)) {}
            path.line d=(plot.steps(&outline.means, outline.frames)) stroke=(color(*series)) {}
        }
        (chapter_marks(&plot, &runs[0].profile))
    };
    let max = stats().map(|stats| stats.max).fold(0.0, f64::max);
    html! { figure { (plot.draw("Frame time in each run", shapes)) (caption(&plot, frames, max)) } }
}

/// The share of frames that took each time. The first run has the colour `first_series`.
pub fn distribution(runs: &[Named], first_series: usize) -> Markup {
    let x = time_axis(runs.iter().map(|run| &run.profile.stats.frame_ms));
    let shares = |run: &Named| {
        let mut shares = vec![0.0; BINS];
        for time in &run.profile.samples.frame_ms {
            shares[((time / x.end * BINS as f64) as usize).min(BINS - 1)] += 100.0 / run.profile.frames as f64;
        }
        shares
    };
    let mut histograms = runs.iter().map(shares).collect_vec();
    let top = histograms.iter().flatten().copied().fold(0.0, f64::max) * 1.05;
    // One frame in a hundred thousand must still show.
    histograms.iter_mut().flatten().filter(|share| **share > 0.0).for_each(|share| *share = share.max(top / 60.0));

    let plot = Plot { x, y: Axis { end: top, unit: "%", finest: 1.0 }, height: 180.0 };
    let shapes = html! {
        @for (series, shares) in (first_series..).zip(&histograms) {
            path.under d=(plot.area(shares, plot.x.end)) fill=(color(series)) {}
            path.line d=(plot.steps(shares, plot.x.end)) stroke=(color(series)) {}
        }
        @if let [run] = runs {
            @let Stats { p50, p95, p99, .. } = run.profile.stats.frame_ms;
            (plot.mark(p50..p95, "p50")) (plot.mark(p95..p99, "p95")) (plot.mark(p99..plot.x.end, "p99"))
        }
    };
    html! {
        figure {
            (plot.draw("Distribution of frame times", shapes))
            figcaption { "The share of frames that took each time. The last bar holds all slower ones." }
        }
    }
}

/// The parts of these kinds on top of each other, the largest at the bottom.
pub fn stacked(profile: &Profile, kinds: &[&str], label: &str) -> Markup {
    // The percentile keeps a part that is small but spikes from being lumped in with the others.
    let weight = |kind, name| profile.stats.part(kind, name).map_or(0.0, |stats| stats.mean + stats.p99);
    let parts = profile.samples.work().filter(|(kind, ..)| kinds.contains(kind));
    let parts = parts.sorted_by(|a, b| weight(b.0, b.1).total_cmp(&weight(a.0, a.1))).collect_vec();
    if parts.is_empty() {
        return html! { p.quiet { "None were measured." } };
    }

    let mut sum = vec![0.0; profile.frames];
    let mut layers = Vec::new();
    let (large, small) = parts.split_at(parts.len().min(COLORS - 1));
    for layer in large.chunks(1).chain([small]).filter(|layer| !layer.is_empty()) {
        for (_, _, times) in layer {
            sum.iter_mut().zip(*times).for_each(|(sum, time)| *sum += time);
        }
        let name = match layer {
            [("engine", name, _)] => format!("engine {name}"),
            [(_, name, _)] => (*name).into(),
            _ => counted(layer.len(), "other"),
        };
        layers.push((name, Outline::of(&sum)));
    }

    let stats = Stats::of(&sum);
    let plot = over_frames(profile.frames, time_axis([&stats]));
    let whole = &layers[layers.len() - 1].1;
    let shapes = html! {
        path.peaks d=(plot.area(&whole.peaks, whole.frames)) fill=(color(COLORS - 1)) {}
        @for (series, (name, outline)) in layers.iter().enumerate().rev() {
            path d=(plot.area(&outline.means, outline.frames)) fill=(color(series)) { title { (name) } }
        }
        (chapter_marks(&plot, profile))
    };
    html! {
        figure {
            (plot.draw(label, shapes))
            (legend(layers.iter().map(|(name, _)| name.as_str())))
            (caption(&plot, profile.frames, stats.max))
        }
    }
}
