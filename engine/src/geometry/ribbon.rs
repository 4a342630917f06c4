//! Turns a trail's points into a strip of triangles.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

/// Which way a ribbon's width lies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Facing {
    /// Across both the path and the line of sight.
    #[default]
    Camera,
    /// Flat on the sea, riding its waves.
    Surface,
}

/// One point of a ribbon, which gives two vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RibbonPoint {
    /// In the world.
    pub position: Vec3,
    /// In metres.
    pub half_width: f32,
    /// Linear colour and opacity.
    pub color: Vec4,
    /// How far the emitter had travelled when the point was born, in metres.
    pub birth_distance: f64,
}

/// One corner of a ribbon, as it is uploaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct RibbonVertex {
    /// In the world.
    pub position: Vec3,
    /// u runs along the ribbon and v across it.
    pub uv: Vec2,
    /// Linear colour and opacity.
    pub color: [f32; 4],
}

/// How a ribbon is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ribbon {
    /// Which way the width lies.
    pub facing: Facing,
    /// The length that one repeat of the texture covers, in metres. The pattern lies still in the world.
    pub tile_length: f32,
}

impl Ribbon {
    /// Replaces `vertices` with a triangle strip through `points`, as seen from `eye`.
    pub fn build(&self, points: &[RibbonPoint], eye: Vec3, vertices: &mut Vec<RibbonVertex>) {
        vertices.clear();
        let [first, .., _] = points else { return };
        let repeats = |point: &RibbonPoint| point.birth_distance / f64::from(self.tile_length);
        // Whole repeats are dropped, so that u stays exact however far the emitter has gone.
        let whole_repeats = repeats(first).floor();

        let mut across = Vec3::ZERO;
        for (index, point) in points.iter().enumerate() {
            let along = points[(index + 1).min(points.len() - 1)].position - points[index.saturating_sub(1)].position;
            let normal = match self.facing {
                Facing::Camera => eye - point.position,
                Facing::Surface => Vec3::Y,
            };
            // Keeping to the last joint's side stops the strip from twisting where the path turns back.
            let next = along.cross(normal).normalize_or(across);
            across = if next.dot(across) < 0.0 { -next } else { next };
            let u = (repeats(point) - whole_repeats) as f32;
            vertices.extend([(-1.0, 0.0), (1.0, 1.0)].map(|(side, v)| RibbonVertex {
                position: point.position + across * side * point.half_width,
                uv: Vec2::new(u, v),
                color: point.color.into(),
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(facing: Facing, path: &[(f32, f64)]) -> Vec<RibbonVertex> {
        let point = |&(x, birth_distance)| RibbonPoint {
            position: Vec3::X * x,
            half_width: 0.5,
            birth_distance,
            ..Default::default()
        };
        let mut vertices = Vec::new();
        Ribbon { facing, tile_length: 4.0 }.build(
            &path.iter().map(point).collect::<Vec<_>>(),
            Vec3::Z * 9.0,
            &mut vertices,
        );
        vertices
    }

    #[test]
    fn the_width_lies_across_the_path_and_the_facing() {
        let width = |facing| {
            let vertices = build(facing, &[(0.0, 0.0), (1.0, 1.0)]);
            (vertices[1].position - vertices[0].position).abs()
        };
        assert_eq!((width(Facing::Camera), width(Facing::Surface)), (Vec3::Y, Vec3::Z));
    }

    #[test]
    fn the_pattern_stays_exact_after_a_long_way() {
        let vertices = build(Facing::Surface, &[(0.0, 4e9 + 1.0), (1.0, 4e9 + 2.0)]);
        assert_eq!((vertices[0].uv.x, vertices[2].uv.x), (0.25, 0.5));
    }

    #[test]
    fn too_few_or_repeated_points_give_nothing_or_finite_vertices() {
        assert!(build(Facing::Camera, &[(0.0, 0.0)]).is_empty());
        assert!(build(Facing::Camera, &[(2.0, 0.0); 3]).iter().all(|vertex| vertex.position == Vec3::X * 2.0));
    }
}
