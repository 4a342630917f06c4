//! The graph of the recent frames' times.

use egui::{Align2, Color32, FontId, Mesh, Rect, RichText, Sense, Shape, Ui, pos2, vec2};

use super::digest::Digest;
use super::style;

const HEIGHT: f32 = 76.0;

/// Fewer frames than this leave the left of the graph empty.
const LEAST_FRAMES: usize = 120;

/// Frames are bars, and the CPU and the GPU lines. Pointing at a frame explains it.
pub(super) fn show(ui: &mut Ui, digest: &Digest) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (painter, columns, count) = (ui.painter_at(area), &digest.columns, digest.moments.len());
    // One stall must not flatten the rest, so its bar is cut off.
    let top_ms = round_up(digest.stats.frame_ms.max.min(digest.stats.frame_ms.p95 * 2.0));
    let pitch = area.width() / count.max(LEAST_FRAMES) as f32;
    let place = |row: usize, ms: f64| {
        pos2(area.right() - (count - row) as f32 * pitch, area.bottom() - (ms / top_ms).min(1.0) as f32 * HEIGHT)
    };
    // At least a pixel wide, or a spike could fall between two.
    let bar = |row: usize| {
        let top = place(row, columns.frame_ms[row]);
        Rect::from_min_max(top, pos2(top.x + pitch.max(ui.pixels_per_point().recip()), area.bottom()))
    };

    painter.rect_filled(area, 0, Color32::from_black_alpha(120));
    let mut bars = Mesh::default();
    (0..count).for_each(|row| bars.add_colored_rect(bar(row), Color32::from_rgb(62, 73, 98)));
    digest.worst.iter().for_each(|slow| bars.add_colored_rect(bar(slow.row), style::NOTICE));
    painter.add(bars);
    for (column, color) in [(&columns.gpu_ms, style::GPU), (&columns.cpu_ms, style::CPU)] {
        let points = column.iter().enumerate().map(|(row, &ms)| place(row, ms) + vec2(pitch / 2.0, -0.5));
        painter.add(Shape::line(points.collect(), (1.0, color)));
    }
    for ms in [top_ms, top_ms / 2.0] {
        let corner = pos2(area.left() + 3.0, place(0, ms).y);
        painter.hline(area.x_range(), corner.y, (1.0, Color32::from_white_alpha(24)));
        painter.text(corner, Align2::LEFT_TOP, format!("{ms} ms"), FontId::proportional(11.0), style::TEXT);
    }

    let pointed = response.hover_pos().and_then(|at| count.checked_sub(1 + ((area.right() - at.x) / pitch) as usize));
    if let Some(row) = pointed {
        painter.vline(bar(row).center().x, area.y_range(), (1.0, Color32::WHITE));
        response.on_hover_ui_at_pointer(|ui| explain(ui, digest, row));
    }
}

/// One frame's totals, and the parts that took its time.
pub(super) fn explain(ui: &mut Ui, Digest { columns, stats, moments, .. }: &Digest, row: usize) {
    let (number, seconds) = moments[row];
    ui.set_width(260.0);
    style::heading(ui, &format!("Frame {number}, at {seconds:.2} s"), style::TEXT, &["ms", "usual"]);
    for ((name, column), (_, usual)) in columns.totals().into_iter().zip(stats.totals()) {
        style::row(ui, name, [column[row], usual.p50].map(style::milliseconds).into_iter());
    }
    for on_gpu in [false, true] {
        for part in columns.culprits_among(stats, row, |kind| (kind == "pass") == on_gpu) {
            let name = RichText::new(format!("{} {}", part.kind, part.name)).color(style::color_of(part.kind));
            style::row(ui, name, [part.milliseconds, part.usual].map(style::milliseconds).into_iter());
        }
    }
}

/// To a round number of milliseconds, so that the scale seldom changes.
fn round_up(ms: f64) -> f64 {
    let decade = 10_f64.powf(ms.max(1.0).log10().floor());
    [1.0, 2.0, 3.0, 4.0, 6.0, 8.0].map(|step| step * decade).into_iter().find(|&top| top >= ms).unwrap_or(10.0 * decade)
}
