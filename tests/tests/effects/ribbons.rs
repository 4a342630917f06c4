//! The builder's rules, against numbers worked from them.

use moonwake::prelude::*;
use moonwake_tests::assert_near;

use crate::{FRAME, SMOOTHINGS, assert_close, build};

/// Oldest first, in the plane Z = 0, half a metre to each side, with a repeat every 2 m and born 10 m apart.
fn points(path: &[(f32, f32)]) -> Vec<RibbonPoint> {
    let point = |(index, &(x, y)): (usize, &(f32, f32))| RibbonPoint {
        position: vec3(x, y, 0.0),
        half_width: 0.5,
        color: Vec4::splat(index as f32),
        birth_distance: 100.0 + 10.0 * index as f64,
        tiling: vec2(2.0, 0.0),
        axis: vec3(0.0, 0.6, 0.8),
    };
    path.iter().enumerate().map(point).collect()
}

fn line() -> Vec<RibbonPoint> {
    points(&[(0.0, 0.0), (1.0, 0.0), (3.0, 0.0), (6.0, 0.0), (10.0, 0.0)])
}

fn ribbon(smoothing_mode: SmoothingMode) -> Ribbon {
    Ribbon { smoothing_mode, ..Ribbon::default() }
}

#[test]
fn each_mode_and_smoothing_mode_walks_cuts_and_tiles_as_stated() {
    use {SmoothingMode::*, TrailMode::*};
    // One neighbour each way moves the line's points to 0, 4/3, 10/3, 19/3 and 10.
    let rows: [(_, _, &[f32], &[f32]); 6] = [
        (Sliding, Off, &[10.0, 6.0], &[0.0, 2.0]),
        (Wake, Off, &[10.0, 6.0], &[70.0, 65.0]),
        (Sliding, Smooth, &[10.0, 19.0 / 3.0, 10.0 / 3.0], &[0.0, 11.0 / 6.0, 10.0 / 3.0]),
        (Wake, Smooth, &[10.0, 19.0 / 3.0, 10.0 / 3.0], &[70.0, 65.0, 60.0]),
        (Sliding, Narrow, &[0.0, 4.0 / 3.0, 10.0 / 3.0, 19.0 / 3.0], &[0.0, 2.0 / 3.0, 5.0 / 3.0, 19.0 / 6.0]),
        (Wake, Narrow, &[0.0, 4.0 / 3.0, 10.0 / 3.0, 19.0 / 3.0], &[50.0, 55.0, 60.0, 65.0]),
    ];
    for (mode, smoothing_mode, x, u) in rows {
        let ribbon = Ribbon { mode, cutoff: 6.9, ..ribbon(smoothing_mode) };
        let pairs = build(ribbon, &line(), RibbonFrame { smoothing: 1, ..FRAME });
        assert_close(pairs.iter().map(|pair| pair.centre.x), x);
        assert_close(pairs.iter().map(|pair| pair.u), u);
        assert_eq!(pairs[1].color.x, if smoothing_mode == Narrow { 1.0 } else { 3.0 });
    }
}

#[test]
fn the_cutoff_keeps_the_start_and_an_exact_fit_and_is_off_at_zero_or_less() {
    let kept = |cutoff| build(Ribbon { cutoff, ..Ribbon::default() }, &line(), FRAME).len();
    assert_eq!([0.1, 4.0, 7.0, 1e6, 0.0, -1.0].map(kept), [1, 2, 3, 5, 5, 5]);
}

#[test]
fn each_point_s_own_tiling_gives_its_u_and_its_span_of_v() {
    let mut points = line();
    for (point, tiling) in points.iter_mut().zip([(4.0, 0.0), (0.0, 2.0), (-1.0, -3.0), (0.5, 0.25), (1.0, 0.0)]) {
        point.tiling = tiling.into();
    }
    for (mode, u) in
        [(TrailMode::Sliding, [0.0, 8.0, 0.0, 0.0, 2.5]), (TrailMode::Wake, [140.0, 260.0, 0.0, 0.0, 25.0])]
    {
        let pairs = build(Ribbon { mode, ..Ribbon::default() }, &points, FRAME);
        assert_close(pairs.iter().map(|pair| pair.u), &u);
        assert_close(pairs.iter().map(|pair| pair.v_span), &[1.0, 2.0, 3.0, 0.25, 1.0]);
    }
}

#[test]
fn the_moving_average_shrinks_evenly_toward_the_ends() {
    let spike = points(&[0.0, 0.0, 0.0, 105.0, 0.0, 0.0, 0.0].map(|y| (0.0, y)));
    let rows = [
        [0.0, 0.0, 0.0, 105.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 35.0, 35.0, 35.0, 0.0, 0.0],
        [0.0, 0.0, 21.0, 21.0, 21.0, 0.0, 0.0],
        [0.0, 0.0, 21.0, 15.0, 21.0, 0.0, 0.0],
    ];
    for (smoothing, row) in (0..).zip(rows) {
        for (mode, expected) in SMOOTHINGS.into_iter().zip([rows[0], row, row]) {
            let pairs = build(ribbon(mode), &spike, RibbonFrame { smoothing, ..FRAME });
            assert_close(pairs.iter().map(|pair| pair.centre.y), &expected);
        }
    }
}

#[test]
fn only_a_smoothed_joint_bisects_its_segments_however_long_they_are() {
    let corner = points(&[(0.0, 0.0), (9.0, 0.0), (9.0, 1.0)]);
    assert_near(build(ribbon(SmoothingMode::Off), &corner, FRAME)[1].reach, [-0.5, 0.0, 0.0], 1e-4);
    assert_near(build(ribbon(SmoothingMode::Smooth), &corner, FRAME)[1].reach, [-0.35355, 0.35355, 0.0], 1e-4);
}

#[test]
fn sharp_joints_spend_the_limit_and_others_earn_it_back() {
    // The limit starts at 1. A right angle is 0.4 of the way from 30° to 180°, so after 4 m it takes 0.8.
    // Then 0.2 m of straight gives 0.1 back, a right angle after 3 m takes all, and 0.6 m and 9 m give it back.
    let path = points(&[(0.0, 0.0), (4.0, 0.0), (4.0, 0.2), (4.0, 3.2), (4.6, 3.2), (13.6, 3.2)]);
    let widths = |mode, sharp_turn| {
        build(ribbon(mode), &path, RibbonFrame { sharp_turn, ..FRAME }).into_iter().map(|pair| pair.reach.length())
    };
    assert_close(widths(SmoothingMode::Narrow, 30.0), &[0.5, 0.2, 0.3, 0.0, 0.3, 0.5]);
    assert_close(widths(SmoothingMode::Narrow, 91.0), &[0.5; 6]);
    assert_close(widths(SmoothingMode::Smooth, 30.0), &[0.5; 6]);
}

#[test]
fn the_width_lies_as_each_facing_says() {
    for (facing, reach) in
        [(Facing::Camera, [0.0, 0.5, 0.0]), (Facing::Arbitrary, [0.0, 0.3, 0.4]), (Facing::Surface, [0.0, 0.0, 0.5])]
    {
        let pairs = build(Ribbon { facing, ..Ribbon::default() }, &line(), FRAME);
        pairs.iter().for_each(|pair| assert_near(pair.reach.abs(), reach, 1e-4));
    }
}

#[test]
fn repeated_positions_and_too_few_points_stay_where_they_are() {
    for (mode, count) in SMOOTHINGS.into_iter().flat_map(|mode| [0, 1, 2, 9].map(|count| (mode, count))) {
        let pairs = build(ribbon(mode), &points(&vec![(7.3, 1.1); count]), RibbonFrame { smoothing: 3, ..FRAME });
        assert_eq!(pairs.len(), count);
        assert!(pairs.iter().all(|pair| (pair.centre, pair.reach, pair.u) == (vec3(7.3, 1.1, 0.0), Vec3::ZERO, 0.0)));
    }
}

#[test]
fn a_hairpin_a_reversal_and_a_dash_at_the_camera_neither_twist_nor_spike() {
    let hairpin = points(&[(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (1.95, 0.1), (1.0, 0.1), (0.0, 0.1)]);
    let reversal = points(&[(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (1.0, 0.0), (0.0, 0.0)]);
    let mut dash = points(&[(-1.0, 0.0), (0.0, 0.0), (0.0, 0.0), (0.0, 0.0), (1.0, 0.0)]);
    dash.iter_mut().zip([0.0, 0.0, 1.0, 2.0, 2.0]).for_each(|(point, z)| point.position.z = z);
    for (mode, path) in SMOOTHINGS.into_iter().flat_map(|mode| [&hairpin, &reversal, &dash].map(|path| (mode, path))) {
        for ends in build(ribbon(mode), path, FRAME).windows(2) {
            let across = (ends[1].centre - ends[0].centre).cross(Vec3::Z);
            assert!(ends[0].reach.dot(across) * ends[1].reach.dot(across) >= -1e-6, "{mode:?} twists at {ends:?}");
            assert!(ends.iter().all(|end| end.reach.length() <= 0.5001));
        }
    }
    let pairs = build(Ribbon::default(), &dash, FRAME);
    pairs.iter().for_each(|pair| assert_near(pair.reach, pairs[0].reach, 1e-4));
}

#[test]
fn a_wake_keeps_its_pattern_after_ten_hours_at_a_hundred_metres_a_second() {
    let mut points = line();
    points.iter_mut().zip(0..).for_each(|(point, index)| point.birth_distance = 3.6e6 + 0.013 * f64::from(index));
    let pairs = build(Ribbon { mode: TrailMode::Wake, ..ribbon(SmoothingMode::Narrow) }, &points, FRAME);
    assert_close(pairs.iter().map(|pair| pair.u.fract()), &[0.0, 0.0065, 0.013, 0.0195, 0.026]);
}
