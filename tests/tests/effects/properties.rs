//! What holds for every ribbon, on seeded paths that are long enough to cross the builder's blocks and rounds.

use std::f32::consts::PI;

use moonwake::prelude::*;

use crate::{SMOOTHINGS, build, on_threads};

/// A path that wanders, stands, reverses and leaps, and random settings.
fn case(seed: u64) -> (Ribbon, Vec<RibbonPoint>, RibbonFrame) {
    let mut random = Random::new(seed);
    let mut pick = |count: usize| random.bits() as usize % count;
    let count = if seed.is_multiple_of(40) { 20_000 } else { [pick(12), 250 + pick(12), pick(900)][pick(3)] };
    let ribbon = Ribbon {
        facing: [Facing::Camera, Facing::Arbitrary, Facing::Surface][pick(3)],
        mode: [TrailMode::Sliding, TrailMode::Wake][pick(2)],
        smoothing_mode: SMOOTHINGS[pick(3)],
        cutoff: [0.0, pick(count + 1) as f32 * 0.3][pick(2)],
    };
    let (smoothing, sharp_turn) = (pick(4) as u32, pick(181) as f32);
    let (mut position, mut step, mut birth_distance) = (Vec3::ZERO, Vec3::X * 0.2, random.unit() as f64 * 1e6);
    let point = |_| {
        step = match random.bits() % 16 {
            0 => Vec3::ZERO,
            1 => -step,
            2 => random.direction() * 3.0,
            _ => (step + random.direction() * 0.1).clamp_length_max(0.3),
        };
        (position, birth_distance) = (position + step, birth_distance + f64::from(step.length()));
        let (half_width, tiling) = (random.unit(), vec2(3.0, random.range(-1.0..1.0)));
        RibbonPoint { position, half_width, color: Vec4::ONE, birth_distance, tiling, axis: random.direction() }
    };
    (ribbon, (0..count).map(point).collect(), RibbonFrame { eye: vec3(1.0, 2.0, 3.0), smoothing, sharp_turn })
}

fn in_walk_order(ribbon: Ribbon, mut points: Vec<RibbonPoint>) -> Vec<RibbonPoint> {
    if ribbon.smoothing_mode != SmoothingMode::Narrow {
        points.reverse();
    }
    points
}

#[test]
fn vertices_are_finite_and_lie_on_the_moving_average() {
    for (ribbon, points, frame) in (0..400).map(case) {
        let (pairs, points) = (build(ribbon, &points, frame), in_walk_order(ribbon, points));
        let neighbours = if ribbon.smoothing_mode == SmoothingMode::Off { 0 } else { frame.smoothing as usize };
        for (index, pair) in pairs.iter().enumerate() {
            assert!(pair.reach.is_finite() && pair.u.is_finite() && pair.v_span.is_finite());
            let reach = neighbours.min(index).min(points.len() - 1 - index);
            let sum: Vec3 = points[index - reach..=index + reach].iter().map(|point| point.position).sum();
            assert!(pair.centre.abs_diff_eq(sum / (2 * reach + 1) as f32, 1e-3));
        }
    }
}

#[test]
fn the_length_is_the_most_that_the_cutoff_allows() {
    for (ribbon, points, frame) in (0..400).map(case).filter(|case| case.0.cutoff > 0.0) {
        let (cut, whole) = (build(ribbon, &points, frame), build(Ribbon { cutoff: 0.0, ..ribbon }, &points, frame));
        let length = |pairs: &[VertexPair]| {
            pairs.windows(2).map(|ends| f64::from(ends[0].centre.distance(ends[1].centre))).sum::<f64>() as f32
        };
        assert_eq!((whole.len(), &whole[..cut.len()]), (points.len(), &cut[..]));
        assert!(length(&cut) <= ribbon.cutoff);
        assert!(whole.get(..=cut.len()).is_none_or(|longer| length(longer) > ribbon.cutoff));
    }
}

#[test]
fn widths_keep_to_the_running_limit() {
    for (ribbon, points, frame) in (0..400).map(case) {
        // Only this facing gives a width even where the path has no direction.
        let pairs = build(Ribbon { facing: Facing::Arbitrary, cutoff: 0.0, ..ribbon }, &points, frame);
        let faced = build(ribbon, &points, frame);
        let (mut limit, threshold) = (f32::INFINITY, frame.sharp_turn.to_radians());
        for (index, point) in in_walk_order(ribbon, points).iter().enumerate() {
            let [before, here, after] =
                [index.saturating_sub(1), index, index + 1].map(|at| pairs[at.min(pairs.len() - 1)].centre);
            let (arriving, leaving) = ((here - before).as_dvec3(), (after - here).as_dvec3());
            let turn = arriving.cross(leaving).length().atan2(arriving.dot(leaving) + 0.0) as f32;
            let share = if turn > threshold { (threshold - turn) / (PI - threshold) } else { 1.0 };
            limit = (limit + share * arriving.length() as f32 / 2.0).clamp(0.0, 2.0 * point.half_width);
            let width = pairs[index].reach.length();
            // Rounding decides which side of the threshold a turn falls on when it is this close.
            if (turn - threshold).abs() < 2e-3 {
                break;
            }
            let expected =
                point.half_width.min(if ribbon.smoothing_mode == SmoothingMode::Narrow { limit } else { 1.0 });
            assert!((width - expected).abs() < 0.02, "{width} for {expected} at {index} of {ribbon:?}, {frame:?}");
            assert!(faced.get(index).is_none_or(|pair| pair.reach.length() <= width + 1e-5));
        }
    }
}

#[test]
fn births_deaths_and_cuts_leave_wake_u_where_it_is_in_the_pattern() {
    for (ribbon, points, frame) in (0..400).map(case) {
        let (wake, living) = (Ribbon { mode: TrailMode::Wake, ..ribbon }, points.len() / 3..points.len() * 5 / 6);
        let whole = build(Ribbon { cutoff: 0.0, ..wake }, &points, frame);
        let is_from_oldest = ribbon.smoothing_mode == SmoothingMode::Narrow;
        let skipped = if is_from_oldest { living.start } else { points.len() - living.end };
        for (pair, same) in build(wake, &points[living], frame).iter().zip(&whole[skipped..]) {
            assert!((pair.u - same.u - (pair.u - same.u).round()).abs() < 5e-4, "{} and {}", pair.u, same.u);
        }
    }
}

#[test]
fn a_long_ribbon_is_the_same_on_any_number_of_threads() {
    for (ribbon, points, frame) in [0, 40, 80].map(case) {
        assert_eq!(on_threads(1, || build(ribbon, &points, frame)), on_threads(3, || build(ribbon, &points, frame)));
    }
}
