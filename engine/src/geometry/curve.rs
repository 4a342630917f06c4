//! Smooth curves through a few points.

use std::ops::{Add, Mul, Sub};

/// The point at `t`, from 0 to 1, on a Catmull-Rom curve that passes through `points` at even steps of `t`.
/// They may be numbers or vectors, so one call shapes a path, a profile or a radius.
///
/// # Panics
/// If there are no points.
pub fn spline<T>(points: &[T], t: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let last = points.len().checked_sub(1).expect("a spline needs a point");
    if last == 0 {
        return points[0];
    }
    let steps = t.clamp(0.0, 1.0) * last as f32;
    let span = (steps as usize).min(last - 1);
    let slope = |index: usize| {
        let (before, after) = (index.saturating_sub(1), (index + 1).min(last));
        (points[after] - points[before]) * (1.0 / (after - before) as f32)
    };
    let (t, rise) = (steps - span as f32, points[span + 1] - points[span]);
    let bulge = (slope(span) - rise) * (1.0 - t) - (slope(span + 1) - rise) * t;
    points[span] + rise * t + bulge * (t * (1.0 - t))
}

/// The `count + 1` ends of `count` equal steps from 0 to 1.
pub fn steps(count: u32) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..=count).map(move |step| step as f32 / count.max(1) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spline_meets_its_points_and_follows_a_parabola_between_them() {
        let squares = [0.0, 1.0, 4.0, 9.0, 16.0];
        assert!(steps(4).map(|t| spline(&squares, t)).eq(squares));
        assert!((spline(&squares, 1.5 / 4.0) - 2.25_f32).abs() < 1e-5);
        assert_eq!([spline(&squares, -1.0), spline(&squares, 2.0), spline(&[3.0], 0.5)], [0.0, 16.0, 3.0]);
    }
}
