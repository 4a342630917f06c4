//! Ropes and wires.

use glam::Vec3;

/// Thin lines that are lit like any surface, may glow, and are never drawn thinner than a pixel. A component.
#[derive(Clone, Debug, PartialEq)]
pub struct Lines {
    /// The two ends of each, in the entity's own space, or in the world if it has no transform.
    pub segments: Vec<[Vec3; 2]>,
    /// In metres.
    pub width: f32,
    /// Linear colour.
    pub color: Vec3,
    /// The luminance that white gives off by itself, in cd/m².
    pub glow: f32,
    /// Lines that are thinner than a pixel grow fainter instead, down to this opacity.
    pub least_opacity: f32,
}

impl Lines {
    /// No lines yet, and no glow.
    pub const fn new(width: f32, color: Vec3) -> Self {
        Self { segments: Vec::new(), width, color, glow: 0.0, least_opacity: 0.35 }
    }

    /// Adds a line through these points.
    pub fn add_path(&mut self, points: impl IntoIterator<Item = Vec3>) {
        let mut last = None;
        self.segments.extend(points.into_iter().filter_map(|point| Some([last.replace(point)?, point])));
    }
}
