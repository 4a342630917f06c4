//! Paints the systems' debug lines and labels over the scene, behind the panels.

use egui::{Align2, Color32, Context, FontId, LayerId, Painter, Pos2, Rgba, vec2};
use glam::{Mat4, Vec3, Vec4, Vec4Swizzles};

use super::style;
use crate::ecs::Drawings;
use crate::geometry::View;

pub(super) fn show(egui: &Context, view: &View, drawings: [&Drawings; 2]) {
    let (painter, clip_from_world) = (egui.layer_painter(LayerId::background()), view.clip_from_world());
    for &(ends, color) in drawings.iter().flat_map(|drawings| &drawings.lines) {
        if let Some(ends) = visible_part(&clip_from_world, ends) {
            let color = Color32::from(Rgba::from_rgb(color.x, color.y, color.z));
            painter.line_segment(ends.map(|end| on_screen(&painter, end)), (1.5, color));
        }
    }
    mark(egui, view, drawings.into_iter().flat_map(Drawings::labels));
}

/// A dot at each point that is in view, with its text above it.
pub(super) fn mark<'a>(egui: &Context, view: &View, labels: impl IntoIterator<Item = (Vec3, &'a str)>) {
    let (painter, clip_from_world) = (egui.layer_painter(LayerId::background()), view.clip_from_world());
    for (position, text) in labels {
        let Some([point, _]) = visible_part(&clip_from_world, [position; 2]) else { continue };
        let point = on_screen(&painter, point);
        let galley = painter.layout_no_wrap(text.into(), FontId::proportional(13.0), style::TEXT);
        let place = Align2::CENTER_BOTTOM.anchor_size(point - vec2(0.0, 8.0), galley.size());
        painter.circle(point, 2.5, style::TEXT, (1.0, style::BACKGROUND));
        painter.rect_filled(place.expand2(vec2(4.0, 2.0)), 3, style::BACKGROUND.gamma_multiply(0.75));
        painter.galley(place.min, galley, style::TEXT);
    }
}

/// The part of a line that is past the near plane and inside the picture, in clip space.
fn visible_part(clip_from_world: &Mat4, ends: [Vec3; 2]) -> Option<[Vec4; 2]> {
    let [from, to] = ends.map(|end| *clip_from_world * end.extend(1.0));
    let (mut first, mut last) = (0.0_f32, 1.0_f32);
    // Depth is reversed, so the near plane is where z = w.
    for outward in [Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
        let [start, end] = [from, to].map(|point| point.w - point.xyz().dot(outward));
        match (start < 0.0, end < 0.0) {
            (true, true) => return None,
            (true, false) => first = first.max(start / (start - end)),
            (false, true) => last = last.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (first <= last && from.is_finite() && to.is_finite()).then(|| [first, last].map(|share| from.lerp(to, share)))
}

fn on_screen(painter: &Painter, clip: Vec4) -> Pos2 {
    painter.ctx().viewport_rect().lerp_inside((clip.xy() / clip.w * 0.5 + 0.5).to_array())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_at_the_near_plane_and_at_the_pictures_edge() {
        let view = View::default();
        let part = |from, to| visible_part(&view.clip_from_world(), [from, to]);
        let [near, far] = part(Vec3::Z * 5.0, Vec3::Z * -5.0).unwrap();
        assert!((near.w - view.camera.near).abs() < 1e-5 && (far.w - 5.0).abs() < 1e-5);

        let [_, edge] = part(Vec3::NEG_Z, Vec3::new(100.0, 0.0, -1.0)).unwrap();
        assert!((edge.x / edge.w - 1.0).abs() < 1e-5);
        assert_eq!([part(Vec3::Z, Vec3::ONE), part(Vec3::NEG_Z, Vec3::NAN)], [None; 2]);
    }
}
