//! The strip of chapters along the bottom of the window, which shows the moment and can be dragged.

use std::time::Duration;

use egui::{Align2, Color32, Context, FontId, Painter, Rangef, Rect, Sense, pos2, vec2};

use super::{Subject, style};
use crate::app::playback::Playback;
use crate::ecs::STEPS_PER_SECOND;

/// With its frame, in points. A pointer this near the bottom of the window calls it up.
pub(super) const HEIGHT: f32 = 64.0;

/// How long it stays after a seek.
const LINGER: Duration = Duration::from_secs(2);

const MINUTE: u64 = 60 * STEPS_PER_SECOND as u64;

#[derive(Default)]
pub(in crate::app) struct Timeline {
    pub(super) is_pointed_at: bool,
    /// The steps that it spans.
    length: u64,
}

impl Timeline {
    pub(in crate::app) fn is_wanted(&self, playback: &Playback) -> bool {
        let Playback { is_paused, is_dragged, touched, .. } = *playback;
        let is_in_use = is_dragged || playback.is_seeking() || touched.is_some_and(|then| then.elapsed() < LINGER);
        self.is_pointed_at || is_paused || is_in_use
    }

    pub(super) fn show(&mut self, egui: &Context, Subject { playback, step, .. }: &mut Subject) {
        let position = playback.position(*step);
        if !playback.is_dragged {
            // With no known end, it grows by whole minutes.
            let reached = playback.outline.starts.last().map_or(position, |&last| last.max(position));
            let open_ended = self.length.max((reached + 1).next_multiple_of(MINUTE));
            self.length = playback.outline.end().map_or(open_ended, |end| end.max(position).max(1));
        }
        style::strip(egui, "timeline", |ui| {
            let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
            let (button, rest) = whole.split_left_right_at_x(whole.left() + 26.0);
            let (track, clock) = rest.split_left_right_at_x((rest.right() - 56.0).max(rest.left() + 1.0));
            if ui.interact(button, ui.id().with("pause"), Sense::CLICK).clicked() {
                playback.is_paused ^= true;
            }
            let drag = ui.interact(track, ui.id().with("track"), Sense::CLICK | Sense::DRAG);
            playback.is_dragged = drag.is_pointer_button_down_on();
            if let Some(pointer) = drag.interact_pointer_pos() {
                let share = ((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0);
                let wanted = (f64::from(share) * self.length as f64).round() as u64;
                if wanted != position {
                    playback.seek(wanted);
                }
            }

            let (painter, position) = (ui.painter(), playback.position(*step));
            paint_button(painter, button, playback.is_paused);
            self.paint_track(painter, track, playback, position);
            let seconds = position as f64 / f64::from(STEPS_PER_SECOND);
            let color = if playback.is_seeking() { style::NOTICE } else { style::TEXT };
            let text = format!("{seconds:.1} s");
            painter.text(clock.right_center(), Align2::RIGHT_CENTER, text, FontId::proportional(13.0), color);
        });
    }

    fn paint_track(&self, painter: &Painter, track: Rect, playback: &Playback, position: u64) {
        let x_of = |step: u64| track.left() + track.width() * (step as f32 / self.length as f32).min(1.0);
        let (outline, now, line) = (&playback.outline, x_of(position), track.bottom() - 8.0);
        let bar = |span, color| painter.rect_filled(Rect::from_x_y_ranges(span, line - 2.0..=line + 2.0), 2, color);
        let starts = if outline.starts.is_empty() { &[0] } else { &outline.starts[..] };
        for (index, &start) in starts.iter().enumerate().filter(|&(_, &start)| start < self.length) {
            let end = starts.get(index + 1).copied().unwrap_or(u64::MAX);
            let span = Rangef::new(x_of(start), (x_of(end) - 3.0).max(x_of(start)));
            bar(span, style::FAINT.gamma_multiply(0.35));
            bar(Rangef::new(span.min, span.clamp(now)), style::CPU);

            let Some(name) = outline.chapters.get(index) else { continue };
            let color = if (start..end).contains(&position) { Color32::WHITE } else { style::FAINT };
            let number = index + 1;
            let labels = [format!("{number} {name}"), number.to_string()].into_iter();
            let mut labels = labels.map(|text| painter.layout_no_wrap(text, FontId::proportional(12.0), color));
            if let Some(label) = labels.find(|label| label.size().x <= span.span()) {
                painter.galley(pos2(span.min, track.top() + 1.0), label, color);
            }
        }
        painter.circle(pos2(now, line), 5.5, Color32::WHITE, (1.5, style::BACKGROUND));
    }
}

/// What a click would do: play, or pause.
fn paint_button(painter: &Painter, place: Rect, is_paused: bool) {
    let at = |x, y| place.left_center() + vec2(x, y);
    if is_paused {
        let corners = vec![at(3.0, -7.0), at(15.0, 0.0), at(3.0, 7.0)];
        painter.add(egui::Shape::convex_polygon(corners, style::TEXT, egui::Stroke::NONE));
    } else {
        for x in [3.0, 10.0] {
            painter.rect_filled(Rect::from_min_max(at(x, -6.0), at(x + 4.0, 6.0)), 1, style::TEXT);
        }
    }
}
