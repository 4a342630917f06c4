//! Triangles on a grid of texels, whose centres lie at halves.

use std::ops::Range;

use glam::{Vec2, Vec3};

/// Calls `visit` with each texel in these ranges whose centre is within `reach` of the triangle along both axes.
/// A negative reach keeps that far inside.
#[inline]
pub(super) fn scan(triangle: [Vec2; 3], reach: f32, columns: u32, rows: Range<u32>, mut visit: impl FnMut(u32, u32)) {
    let [a, b, c] = triangle;
    let (min, max) = (a.min(b).min(c) - reach, a.max(b).max(c) + reach);
    let centres = |from: f32, to: f32| (from - 0.5).ceil() as u32..(to + 0.5) as u32;
    let turn = (b - a).perp_dot(c - a).signum();
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (from, (to - from).perp() * turn));
    let covered = centres(min.y, max.y);
    for y in covered.start.max(rows.start)..covered.end.min(rows.end) {
        let (mut left, mut right) = (min.x, max.x);
        for (from, inward) in sides {
            let room = inward.y * (y as f32 + 0.5 - from.y) + reach * inward.abs().element_sum();
            if inward.x > 0.0 {
                left = left.max(from.x - room / inward.x);
            } else if inward.x < 0.0 {
                right = right.min(from.x - room / inward.x);
            }
        }
        let covered = centres(left, right);
        (covered.start..covered.end.min(columns)).for_each(|x| visit(x, y));
    }
}

/// The barycentric weights of the triangle's nearest point to `point`, and how far off that is.
#[inline]
pub(super) fn nearest_point(triangle: [Vec2; 3], point: Vec2) -> (Vec3, f32) {
    let [a, b, c] = triangle.map(|corner| corner - point);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = areas / areas.element_sum();
    if weights.is_finite() && weights.min_element() >= 0.0 {
        return (weights, 0.0);
    }
    let on_edge = |from: Vec2, to: Vec2| {
        let along = (from.dot(from - to) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
        (along, from.lerp(to, along).length_squared())
    };
    let [(ab, first), (bc, second), (ca, third)] = [on_edge(a, b), on_edge(b, c), on_edge(c, a)];
    if first <= second && first <= third {
        (Vec3::new(1.0 - ab, ab, 0.0), first.sqrt())
    } else if second <= third {
        (Vec3::new(0.0, 1.0 - bc, bc), second.sqrt())
    } else {
        (Vec3::new(ca, 0.0, 1.0 - ca), third.sqrt())
    }
}

#[inline]
pub(super) fn area([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - a).abs() / 2.0
}

/// The value at a point with these barycentric weights.
#[inline]
pub(super) fn blend<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>([a, b, c]: [T; 3], at: Vec3) -> T {
    a * at.x + b * at.y + c * at.z
}
