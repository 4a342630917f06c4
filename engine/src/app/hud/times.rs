//! The HUD's numbers: the frame as a whole, its worst cases, and its parts.

use egui::{Align, Layout, RichText, Shape, Ui};

use super::digest::{Digest, Limit, Slow, has_spike};
use super::{graph, style};
use crate::profile::Stats;

/// The frame rate and its limit.
pub(super) fn show_rate(ui: &mut Ui, digest: &Digest) {
    let (limit, color) = match digest.limit {
        Limit::Cpu => ("the CPU", style::CPU),
        Limit::Gpu => ("the GPU", style::GPU),
        Limit::Vsync => ("vsync", style::TEXT),
        Limit::Display => ("the window system", style::TEXT),
    };
    ui.horizontal(|ui| {
        ui.heading(format!("{:.1} fps", digest.frames_per_second));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.colored_label(color, format!("Limited by {limit}"))
        });
    });
}

/// The render scale, the graph, the percentiles and the worst frames.
pub(super) fn show_whole(ui: &mut Ui, digest: &Digest, is_scale_automatic: bool) {
    let percent = (digest.counters.render_scale * 100.0).round();
    if percent != 100.0 {
        let notice = match is_scale_automatic {
            true => format!("Resolution lowered to {percent}% to keep real time"),
            false => format!("Resolution set to {percent}% by render.scale"),
        };
        ui.colored_label(style::NOTICE, notice);
    }
    graph::show(ui, digest);

    let title = format!("{} frames, ms", digest.moments.len());
    style::heading(ui, &title, style::FAINT, &["mean", "p50", "p95", "p99", "max"]);
    for ((name, stats), color) in digest.stats.totals().into_iter().zip([style::TEXT, style::CPU, style::GPU]) {
        let Stats { mean, p50, p95, p99, max } = *stats;
        style::row(
            ui,
            RichText::new(name).color(color),
            [mean, p50, p95, p99, max].map(style::milliseconds).into_iter(),
        );
    }
    show_worst(ui, digest, &digest.worst, "Worst frames", "frame");
    show_worst(ui, digest, &digest.cpu_spikes, "Spikes on the CPU", "CPU");
}

/// A table for each kind of part, each in the order that they run, with a bar for each one's share of its processor.
pub(super) fn show_parts(ui: &mut Ui, Digest { stats, .. }: &Digest) {
    // The passes are few, and a long list of systems would push them out of sight.
    let [systems, scopes, engine, passes] = stats.groups();
    for ((kind, group), title) in [(passes, "Passes"), (systems, "Systems"), (scopes, "Scopes"), (engine, "Engine")] {
        let color = style::color_of(kind);
        if !group.is_empty() {
            style::heading(ui, title, color, &["mean", "max"]);
        }
        for (name, part) in group {
            let is_work = (kind, name.as_str()) != ("engine", "wait");
            let is_spiky = is_work && has_spike(part);
            let max = style::milliseconds(part.max).color(if is_spiky { style::NOTICE } else { style::TEXT });
            let behind = ui.painter().add(Shape::Noop);
            let mut bar = style::row(ui, name, [style::milliseconds(part.mean), max].into_iter()).rect;
            if is_work {
                bar.set_width(bar.width() * (part.mean / stats.processor(kind).mean).min(1.0) as f32);
                ui.painter().set(behind, Shape::rect_filled(bar, 2, color.gamma_multiply(0.22)));
            }
        }
    }
}

/// The newest frame's counters, in two columns.
pub(super) fn show_counters(ui: &mut Ui, digest: &Digest) {
    style::heading(ui, "Counters", style::FAINT, &[]);
    ui.spacing_mut().item_spacing.x = 16.0;
    ui.columns(2, |columns| {
        let counters = digest.counters.named().into_iter().filter(|(name, _)| *name != "render_scale");
        for (index, (name, count)) in counters.enumerate() {
            let (name, text) = match name.strip_suffix("_bytes") {
                Some(name) if count < 1e6 => (name, format!("{:.1} kB", count / 1e3)),
                Some(name) => (name, format!("{:.1} MB", count / 1e6)),
                None => (name, count.to_string()),
            };
            style::row(&mut columns[index % 2], name.replace('_', " "), [RichText::new(text).monospace()].into_iter());
        }
    });
}

fn show_worst(ui: &mut Ui, digest: &Digest, worst: &[Slow], title: &str, total: &str) {
    style::heading(ui, title, style::NOTICE, &["took", "usual", total]);
    if worst.is_empty() {
        ui.colored_label(style::FAINT, "none");
    }
    for Slow { row, milliseconds, culprit } in worst {
        let name = RichText::new(format!("{} {}", culprit.kind, culprit.name)).color(style::color_of(culprit.kind));
        let numbers = [culprit.milliseconds, culprit.usual, *milliseconds].map(style::milliseconds);
        style::row(ui, name, numbers.into_iter()).on_hover_ui_at_pointer(|ui| graph::explain(ui, digest, *row));
    }
}
