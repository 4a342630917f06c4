//! Debug lines, labels and panels, which the HUD shows over the scene.

use std::fmt::{Display, Write};
use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::panels::{Panel, Panels};
use crate::geometry::Bounds;

/// Past these many in one step or one frame, the rest are dropped.
const MAX_LINES: usize = 16_384;
const MAX_LABELS: usize = 1024;

/// A longer label is cut.
const MAX_LABEL_BYTES: usize = 256;

/// Takes a system's panels, and its debug lines and labels in the world's space. Those of a step last until the next
/// step, and those of `Present` for one frame. No system can read them, so they change no replay.
#[derive(Default)]
pub struct Drawings {
    /// The two ends, and the linear colour.
    pub(crate) lines: Vec<([Vec3; 2], Vec3)>,
    /// Each label's place, and its part of `text`.
    labels: Vec<(Vec3, Range<usize>)>,
    text: String,
    pub(crate) panels: Panels,
}

impl Drawings {
    /// Draws a line of a linear colour.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Vec3) {
        if self.lines.len() < MAX_LINES {
            self.lines.push(([from, to], color));
        }
    }

    /// Draws the edges of a box.
    pub fn bounds(&mut self, bounds: Bounds, color: Vec3) {
        let corner = |bits| bounds.corner(bits);
        for axis in [1, 2, 4] {
            (0..8).filter(|bits| bits & axis == 0).for_each(|bits| self.line(corner(bits), corner(bits | axis), color));
        }
    }

    /// Draws a matrix's X, Y and Z axes in red, green and blue, `length` metres long.
    pub fn axes(&mut self, matrix: Affine3A, length: f32) {
        for axis in Vec3::AXES {
            self.line(matrix.translation.into(), matrix.transform_point3(axis * length), axis);
        }
    }

    /// Writes text at a point. With `format_args!`, that allocates nothing.
    pub fn label(&mut self, position: Vec3, text: impl Display) {
        if self.labels.len() < MAX_LABELS {
            let start = self.text.len();
            // A `String` takes everything.
            let _ = write!(self.text, "{text}");
            self.text.truncate(self.text.floor_char_boundary(start + MAX_LABEL_BYTES));
            self.labels.push((position, start..self.text.len()));
        }
    }

    /// Adds rows to the HUD's panel with this title.
    pub fn panel(&mut self, title: &'static str) -> Panel<'_> {
        Panel { title, panels: &mut self.panels }
    }

    pub(crate) fn labels(&self) -> impl Iterator<Item = (Vec3, &str)> {
        self.labels.iter().map(|(position, part)| (*position, &self.text[part.clone()]))
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.labels.clear();
        self.text.clear();
        self.panels.rows.clear();
        self.panels.text.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ecs::{Simulation, Stage};
    use crate::geometry::View;

    #[test]
    fn a_steps_drawings_last_until_the_next_step_and_a_frames_for_one_frame() {
        let mut simulation = Simulation::default();
        for (stage, name) in [(Stage::Simulate, "step"), (Stage::Present, "frame")] {
            simulation.schedule.add(stage, name, move |_, context| {
                context.debug.label(Vec3::ZERO, format_args!("{name} {:.0}", context.time * 60.0));
            });
        }
        simulation.seek(3).unwrap();
        (0..2).for_each(|_| simulation.present(1.0, View::default()).unwrap());
        let labels = simulation.step_drawings.labels().chain(simulation.frame_drawings.labels());
        assert_eq!(labels.map(|label| label.1).collect::<Vec<_>>(), ["step 3", "frame 3"]);
    }

    #[test]
    fn drawings_are_bounded() {
        let mut drawings = Drawings::default();
        for _ in 0..2000 {
            drawings.bounds(Bounds::around(Vec3::ZERO, Vec3::ONE), Vec3::ONE);
            drawings.label(Vec3::ZERO, "€".repeat(100));
        }
        assert_eq!((drawings.lines.len(), drawings.labels().count()), (MAX_LINES, MAX_LABELS));
        assert!(drawings.lines.iter().all(|([from, to], _)| from.distance(*to) == 2.0));
        assert!(drawings.labels().all(|(_, text)| text == "€".repeat(MAX_LABEL_BYTES / 3)));
    }
}
