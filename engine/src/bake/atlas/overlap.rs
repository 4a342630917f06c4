//! Whether a chart lies over itself, as a winding ramp does.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::bake::raster;
use crate::geometry::Bounds;

/// Triangles within this many texels of each other's depth get the same light, so they may overlap.
const SHALLOW: f32 = 0.4;
/// Overlaps of fewer texels than this are rounding.
const SLACK: f32 = 0.005;
/// A triangle is compared with this many others in each cell at most, which bounds the work on a fan.
const MOST_OTHERS: usize = 48;

/// The corners are in texels: x and y on the chart, and z along its axis.
pub(super) fn overlaps(triangles: &[[Vec3; 3]]) -> bool {
    let bounds = Bounds::of(triangles.as_flattened().iter().copied());
    if bounds.size().z < SHALLOW {
        return false;
    }
    let side = (triangles.len() as u32 / 2).isqrt().max(1);
    let mut cells = vec![Vec::new(); (side * side) as usize];
    let on_grid = |corner: Vec3| (corner - bounds.min).xy() / bounds.size().xy() * side as f32;
    let mut found = false;
    for triangle in triangles {
        raster::scan(triangle.map(on_grid), 0.5, side, 0..side, |x, y| {
            let others: &mut Vec<&[Vec3; 3]> = &mut cells[(y * side + x) as usize];
            found = found || others.iter().rev().take(MOST_OTHERS).any(|other| clash(triangle, other));
            others.push(triangle);
        });
    }
    found
}

fn clash(first: &[Vec3; 3], second: &[Vec3; 3]) -> bool {
    let (a, b) = (first.map(Vec3::xy), second.map(Vec3::xy));
    !(parts(a, b) || parts(b, a)) && Bounds::of(first.iter().chain(second).copied()).size().z >= SHALLOW
}

/// Whether `other` lies wholly beyond an edge of a triangle.
fn parts([a, b, c]: [Vec2; 3], other: [Vec2; 3]) -> bool {
    let turn = (b - a).perp_dot(c - a).signum();
    [(a, b), (b, c), (c, a)].into_iter().any(|(from, to)| {
        let inward = (to - from).perp().normalize_or_zero() * turn;
        other.iter().all(|&corner| inward.dot(corner - from) < SLACK)
    })
}
