//! The page's layout. Maud escapes all that is put into it, so a name can only be text.

use std::slice;

use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use moonwake::profile::Profile;

use super::plot::{legend, swatch};
use super::{Named, charts, figures, tables};
use crate::runs::{self, counted};

/// The page for at least one run.
pub fn page(runs: &[Named]) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Frame times: " (runs.iter().map(|run| &run.name).join(", ")) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header { "Moonwake frame times" }
                @if runs.len() > 1 { (overview(runs)) }
                @for (series, run) in runs.iter().enumerate() { (section(run, series)) }
            }
        }
    }
}

/// The runs side by side.
fn overview(runs: &[Named]) -> Markup {
    let link = |series: usize| html! { a href={ "#run-" (series) } { (swatch(series)) (runs[series].name) } };
    let frame_times = runs.iter().enumerate().map(|(series, run)| (link(series), &run.profile.stats.frame_ms));
    let differences = runs::differences(&runs.iter().map(|run| &run.profile).collect_vec());
    html! {
        section {
            h1 { (counted(runs.len(), "run")) }
            (card("Frame time", html! {
                (tables::statistics("ms a frame", frame_times))
                (charts::overlaid(runs))
                (charts::distribution(runs, 0))
                (legend(runs.iter().map(|run| run.name.as_str())))
            }))
            @if !differences.is_empty() {
                (card("How the runs differ", html! {
                    table {
                        tr { th {} @for series in 0..runs.len() { th.text { (link(series)) } } }
                        @for difference in &differences {
                            tr {
                                td.text.quiet { (difference.what) }
                                @for value in &difference.values { td.text { (value) } }
                            }
                        }
                    }
                }))
            }
        }
    }
}

fn section(run: &Named, series: usize) -> Markup {
    let Named { name, profile } = run;
    let totals = profile.stats.totals().map(|(name, stats)| (html! { (name) }, stats));
    let chapters = profile
        .chapters
        .iter()
        .map(|chapter| (html! { span.quiet { "chapter " } (chapter.name) }, &chapter.stats.frame_ms));
    let facts = [&counted(profile.frames, "frame"), &runs::size(profile), &profile.run.device, &profile.run.driver];
    html! {
        section id={ "run-" (series) } {
            h1 { (name) }
            p.quiet { (facts.iter().filter(|fact| !fact.is_empty()).join(" · ")) }
            (lowered_resolution(profile))
            (headlines(profile))
            (card("Frame time", charts::frame_times(profile, series)))
            (card("Slowest frames", tables::slowest(profile)))
            (card("CPU spikes", tables::cpu_spikes(profile)))
            (card("CPU: systems and the engine", html! {
                (charts::stacked(profile, &["system", "engine"], "CPU time by system"))
                details {
                    summary { "Every system, scope and engine part" }
                    (tables::parts(profile, &["system", "scope", "engine"]))
                }
            }))
            (card("GPU: passes", html! {
                (charts::stacked(profile, &["pass"], "GPU time by pass"))
                details { summary { "Every pass" } (tables::parts(profile, &["pass"])) }
            }))
            (card("Distribution", html! {
                (charts::distribution(slice::from_ref(run), series))
                (tables::statistics("ms a frame", totals.into_iter().chain(chapters)))
            }))
            (card("Counters and settings", conditions(profile)))
        }
    }
}

fn lowered_resolution(profile: &Profile) -> Markup {
    let lowered =
        profile.samples.counters.get("render_scale").into_iter().flatten().filter(|scale| **scale < 1.0).count();
    html! {
        @if lowered > 0 {
            p.warning {
                "The resolution was lowered in " (counted(lowered, "frame")) ", to as little as "
                ((profile.least_render_scale() * 100.0).round()) "% a side. At full size they would be slower."
            }
        }
    }
}

fn headlines(profile: &Profile) -> Markup {
    let [frame, cpu, gpu] = profile.stats.totals().map(|(_, stats)| stats);
    let time = |milliseconds| format!("{} ms", figures(milliseconds));
    // With both processors idle for a quarter of the frame, something else sets the pace.
    let limit = match cpu.mean.max(gpu.mean) < frame.mean * 0.75 {
        true => "Neither",
        false if cpu.mean > gpu.mean => "CPU",
        false => "GPU",
    };
    let headlines = [
        (if frame.mean > 0.0 { figures(1000.0 / frame.mean) } else { "-".into() }, "frames a second".into()),
        (time(frame.p50), "median frame".into()),
        (time(frame.p99), "99th percentile".into()),
        (time(frame.max), "worst frame".into()),
        (limit.into(), format!("is the limit: CPU {}, GPU {}", time(cpu.mean), time(gpu.mean))),
    ];
    html! { div.headlines { @for (figure, meaning) in headlines { div { b { (figure) } span.quiet { (meaning) } } } } }
}

fn conditions(profile: &Profile) -> Markup {
    let amount = |value: f64| (value * 100.0).round() / 100.0;
    html! {
        div.pair {
            table {
                tr { th.text { "counter" } th { "median" } th { "max" } }
                @for (name, stats) in &profile.stats.counters {
                    tr { td.text { (name) } td { (amount(stats.p50)) } td { (amount(stats.max)) } }
                }
            }
            table {
                tr { th.text { "setting" } th.text { "value" } }
                @for (name, value) in &profile.run.settings { tr { td.text { (name) } td.text { (value) } } }
            }
        }
    }
}

fn card(heading: &str, content: Markup) -> Markup {
    html! { div.card { h2 { (heading) } (content) } }
}
