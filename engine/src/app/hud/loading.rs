//! The bar that a window shows while the scene loads.

use egui::{Align2, Context, FontId, LayerId, Rect, vec2};

use super::style;
use crate::progress::Status;

/// In points.
const WIDTH: f32 = 360.0;

pub(super) fn show(egui: &Context, status: &Status) {
    let painter = egui.layer_painter(LayerId::background());
    let bar = Rect::from_center_size(egui.content_rect().center(), vec2(WIDTH.min(style::room(egui).x), 4.0));
    painter.rect_filled(bar, 2, style::FAINT.gamma_multiply(0.3));
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * status.share as f32), 2, style::CPU);

    let gap = vec2(0.0, 10.0);
    painter.text(bar.left_top() - gap, Align2::LEFT_BOTTOM, status.title, FontId::proportional(18.0), style::TEXT);
    let small = |place, anchor, text: &str| painter.text(place, anchor, text, FontId::proportional(13.0), style::FAINT);
    small(bar.left_bottom() + gap, Align2::LEFT_TOP, &status.time_left());
    small(bar.right_bottom() + gap, Align2::RIGHT_TOP, "Esc to quit");
}
