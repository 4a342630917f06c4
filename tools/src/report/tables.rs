//! The page's tables.

use itertools::Itertools;
use maud::{Markup, html};
use moonwake::profile::{Chapter, Columns, Culprit, Measures, Profile, Stats};

use super::figures;

/// How many of the slowest frames are explained.
pub const SLOWEST: usize = 8;

/// A part spikes when it takes this many times its usual time...
const SPIKE_FACTOR: f64 = 2.0;

/// ...and at least this many milliseconds more.
const SPIKE_MILLISECONDS: f64 = 0.5;

/// A row for each measure, with a bar for its mean.
pub fn statistics<'a>(heading: &str, rows: impl IntoIterator<Item = (Markup, &'a Stats)>) -> Markup {
    let rows = rows.into_iter().collect_vec();
    let longest = rows.iter().map(|(_, stats)| stats.mean).fold(f64::MIN_POSITIVE, f64::max);
    html! {
        table {
            tr { th.text { (heading) } th {} @for name in ["mean", "p50", "p95", "p99", "max"] { th { (name) } } }
            @for (name, &Stats { mean, p50, p95, p99, max }) in rows {
                tr {
                    td.text { (name) }
                    td.bar { i style=(format!("width:{:.1}%", mean / longest * 100.0)) {} }
                    @for time in [mean, p50, p95, p99, max] { td { (figures(time)) } }
                }
            }
        }
    }
}

/// The statistics of every part of these kinds, the largest first.
pub fn parts(profile: &Profile, kinds: &[&str]) -> Markup {
    let parts = profile.stats.work().filter(|(kind, ..)| kinds.contains(kind));
    let parts = parts.sorted_by(|a, b| b.2.mean.total_cmp(&a.2.mean));
    statistics("ms a frame", parts.map(|(kind, name, stats)| (part(kind, name), stats)))
}

/// The slowest frames, each with the parts that took its time.
pub fn slowest(profile: &Profile) -> Markup {
    let samples = &profile.samples;
    html! {
        table {
            tr {
                th { "frame" } th.text { "chapter" } th { "ms" } th { "CPU" } th { "GPU" }
                th.text { "what took the time, in ms" }
            }
            @for frame in Columns::slowest(&samples.frame_ms, SLOWEST) {
                @let chapter = chapter_of(profile, frame);
                tr {
                    td { (frame) }
                    td.text.quiet { (chapter.map_or("", |chapter| &chapter.name)) }
                    @for (_, times) in samples.totals() { td { (figures(times[frame])) } }
                    td.text {
                        @for culprit in samples.culprits(usual(profile, chapter), frame) {
                            @let Culprit { kind, name, milliseconds, usual } = culprit;
                            span.culprit {
                                (part(kind, &name)) " " b { (figures(milliseconds)) }
                                span.quiet { ", usually " (figures(usual)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// One frame in which a part spiked. Times are in milliseconds.
struct Spike {
    frame: usize,
    time: f64,
    usual: f64,
}

/// Every CPU part that spikes. While the GPU is the limit, such a frame need not be a slow one.
pub fn cpu_spikes(profile: &Profile) -> Markup {
    let usual_by_frame = (0..profile.frames).map(|frame| usual(profile, chapter_of(profile, frame)));
    let stretches = usual_by_frame.dedup_by_with_count(|a, b| std::ptr::eq(*a, *b)).collect_vec();
    let spikes_of = |kind, name, times: &[f64]| {
        let medians = stretches.iter().flat_map(|(frames, usual)| {
            std::iter::repeat_n(usual.part(kind, name).map_or(0.0, |stats| stats.p50), *frames)
        });
        let all = times.iter().zip(medians).enumerate().map(|(frame, (&time, usual))| Spike { frame, time, usual });
        all.filter(|spike| spike.time > (spike.usual * SPIKE_FACTOR).max(spike.usual + SPIKE_MILLISECONDS))
            .collect_vec()
    };
    let lost = |spikes: &[Spike]| spikes.iter().map(|spike| spike.time - spike.usual).sum::<f64>();
    let rows = (profile.samples.work().filter(|(kind, ..)| *kind != "pass"))
        .map(|(kind, name, times)| (part(kind, name), spikes_of(kind, name, times)))
        .filter(|(_, spikes)| !spikes.is_empty())
        .sorted_by(|a, b| lost(&b.1).total_cmp(&lost(&a.1)))
        .collect_vec();
    if rows.is_empty() {
        return html! { p.quiet { "Nothing on the CPU spikes." } };
    }
    html! {
        table {
            tr {
                th.text { "part" } th { "spikes" } th { "usual ms" } th { "median spike" } th { "worst spike" }
                th.text { "worst frames" }
            }
            @for (name, spikes) in rows {
                @let times = spikes.iter().map(|spike| spike.time).collect_vec();
                @let worst = Columns::slowest(&times, SLOWEST);
                tr {
                    td.text { (name) }
                    td { (spikes.len()) }
                    td { (figures(spikes[worst[0]].usual)) }
                    td { b { (figures(Stats::of(&times).p50)) } }
                    td { (figures(times[worst[0]])) }
                    td.text.quiet { (worst.iter().map(|&index| spikes[index].frame).join(", ")) }
                }
            }
        }
    }
}

fn part(kind: &str, name: &str) -> Markup {
    html! { span.quiet { (kind) } " " (name) }
}

fn chapter_of(profile: &Profile, frame: usize) -> Option<&Chapter> {
    let begun = profile.chapters.partition_point(|chapter| chapter.first_frame <= frame);
    profile.chapters[..begun].last().filter(|chapter| frame < chapter.first_frame + chapter.frames)
}

/// What a frame is held against: night is not slow for costing more than day.
fn usual<'a>(profile: &'a Profile, chapter: Option<&'a Chapter>) -> &'a Measures<Stats> {
    chapter.map_or(&profile.stats, |chapter| &chapter.stats)
}
