//! The bare body: a torso that branches into arms and legs, as one surface.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use super::form::{Form, Part};
use super::weights::{Weights, bound};
use crate::people::rig::*;

/// A level slice: its height, its half-width, and the Z of its front and back.
pub type Slice = [f32; 4];

/// The power that shapes a slice: 1 gives an ellipse, and less is squarer.
pub const ROUNDNESS: f32 = 0.88;

/// From the top of the neck down. Each arm grows from rows 3 to 5.
const TORSO: [Slice; 12] = [
    [1.59, 0.047, -0.04, 0.058],
    [1.495, 0.046, -0.032, 0.062],
    [1.464, 0.08, -0.045, 0.078],
    [1.428, 0.151, -0.068, 0.09],
    [1.37, 0.156, -0.092, 0.1],
    [1.305, 0.15, -0.107, 0.1],
    [1.255, 0.146, -0.108, 0.093],
    [1.19, 0.138, -0.103, 0.082],
    [1.11, 0.131, -0.098, 0.072],
    [1.03, 0.147, -0.099, 0.086],
    [0.95, 0.166, -0.094, 0.112],
    [0.875, 0.174, -0.078, 0.114],
];

const LEG: [Slice; 8] = [
    [0.78, 0.083, -0.083, 0.088],
    [0.66, 0.072, -0.075, 0.072],
    [0.555, 0.056, -0.062, 0.054],
    [0.5, 0.052, -0.06, 0.048],
    [0.445, 0.049, -0.047, 0.056],
    [0.35, 0.053, -0.042, 0.072],
    [0.21, 0.036, -0.031, 0.046],
    [0.11, 0.029, -0.029, 0.036],
];

/// The leg goes on round the heel, like a sock: a half-width, then the Y and Z of the top and of the sole.
const FOOT: [[f32; 5]; 5] = [
    [0.035, 0.084, -0.042, 0.035, 0.062],
    [0.04, 0.072, -0.06, -0.008, 0.054],
    [0.043, 0.056, -0.09, -0.008, -0.045],
    [0.049, 0.038, -0.13, -0.006, -0.125],
    [0.04, 0.027, -0.175, -0.004, -0.175],
];

/// How far along the arm, its half-thickness across and from front to back, and how much the ring slants.
const ARM: [[f32; 4]; 10] = [
    [0.022, 0.046, 0.052, 0.022],
    [0.066, 0.047, 0.051, 0.012],
    [0.16, 0.041, 0.046, 0.0],
    [0.24, 0.035, 0.037, 0.0],
    [0.275, 0.034, 0.036, 0.0],
    [0.325, 0.037, 0.039, 0.0],
    [0.43, 0.026, 0.031, 0.0],
    [0.515, 0.018, 0.025, 0.0],
    [0.555, 0.019, 0.04, 0.0],
    [0.612, 0.013, 0.043, 0.0],
];

/// The point of a slice at an angle from the front toward +X.
pub fn on_slice([height, half_width, front, back]: Slice, angle: f32) -> Vec3 {
    let square = |value: f32| value.abs().powf(ROUNDNESS).copysign(value);
    vec3(half_width * square(angle.sin()), height, front.midpoint(back) + (front - back) / 2.0 * square(angle.cos()))
}

/// The slice at any height, from a list that runs downward.
pub fn slice_at(slices: &[Slice], height: f32) -> Slice {
    let below = slices.partition_point(|slice| slice[0] > height).clamp(1, slices.len() - 1);
    let (upper, lower) = (Vec4::from(slices[below - 1]), Vec4::from(slices[below]));
    upper.lerp(lower, ((height - upper.x) / (lower.x - upper.x)).clamp(0.0, 1.0)).into()
}

/// The torso's surface at a height and an angle.
pub fn on_torso(build: &Build, height: f32, angle: f32) -> Vec3 {
    let girth = build.hips.lerp(build.waist, smoothstep(0.92, 1.1, height));
    let girth = girth.lerp(build.shoulders, smoothstep(1.12, 1.36, height));
    let point = on_slice(slice_at(&TORSO, height), angle) * vec3(girth, 1.0, girth.lerp(1.0, 0.3));
    let swell = |middle: f32, reach: f32| smoothstep(reach, 0.0, (height - middle).abs()) * angle.cos().max(0.0);
    let bust = build.bust * swell(1.275, 0.11) * (0.75 + 0.5 * (2.0 * angle).sin().abs());
    point - Vec3::Z * (bust + build.belly * swell(1.08, 0.24))
}

/// What moves a point of the torso, apart from the limbs.
pub fn spine_weights(point: Vec3) -> Weights {
    let up = |from, to| smoothstep(from, to, point.y);
    let trunk = Weights::of(HIPS).toward(WAIST, up(0.97, 1.13)).toward(CHEST, up(1.12, 1.3));
    trunk.toward(NECK, up(1.45, 1.51)).toward(HEAD, up(1.5, 1.59))
}

pub fn add_body(form: &mut Form, build: &Build) {
    let rows: Vec<Vec<usize>> =
        (0..TORSO.len()).map(|row| (0..16).map(|column| torso_point(form, build, row, column)).collect()).collect();
    for (row, column) in (0..TORSO.len() - 1).flat_map(|row| (0..16).map(move |column| (row, column))) {
        let (is_armhole, next) = (matches!((row, column % 8), (3 | 4, 3 | 4)), (column + 1) % 16);
        if !is_armhole {
            form.face(
                Part::Torso,
                vec![rows[row][column], rows[row][next], rows[row + 1][next], rows[row + 1][column]],
            );
        }
    }
    let between_thighs = Weights::of(SIDES[LEFT].thigh).toward(SIDES[RIGHT].thigh, 0.5);
    let crotch = form.point(vec3(0.0, 0.815, 0.01), between_thighs.toward(HIPS, 0.5));
    for side in SIDES {
        let at = |(row, column): (usize, usize)| rows[row][if side.sign > 0.0 { column } else { (16 - column) % 16 }];
        let armhole = [(4, 3), (3, 3), (3, 4), (3, 5), (4, 5), (5, 5), (5, 4), (5, 3)].map(at).to_vec();
        let groin = (0..=8).map(|column| at((TORSO.len() - 1, column))).chain([crotch]).collect();
        for (part, root, limb) in [(Part::Arm, armhole, arm(build, side)), (Part::Leg, groin, leg(build, side))] {
            let mut rings = vec![root];
            rings.extend(limb.iter().map(|ring| ring.iter().map(|point| form.point(point.0, point.1)).collect()));
            rings.iter_mut().filter(|_| side.sign < 0.0).for_each(|ring| ring.reverse());
            form.stitch(part, &rings);
        }
    }
}

fn torso_point(form: &mut Form, build: &Build, row: usize, column: usize) -> usize {
    let angle = column as f32 * TAU / 16.0;
    let (mut point, side) = (on_torso(build, TORSO[row][0], angle), SIDES[usize::from(column < 8)]);
    let (flank, mut weights) = (smoothstep(0.6, 1.0, angle.sin().abs()), spine_weights(point));
    match row {
        2 => weights = weights.toward(side.collar, 0.3 * flank),
        3 | 4 => weights = weights.toward(side.collar, 0.9 * flank).toward(side.shoulder, 0.25 * flank),
        5 => weights = weights.toward(side.collar, 0.4 * flank).toward(side.shoulder, 0.1 * flank),
        10 => weights = weights.toward(side.thigh, 0.15 * angle.sin().abs()),
        11 => {
            point.y -= 0.025 * angle.cos().powi(2);
            weights = weights.toward(side.thigh, 0.55 * smoothstep(0.0, 0.6, angle.sin().abs()));
        }
        _ => {}
    }
    form.point(point, weights)
}

type Rings = Vec<Vec<(Vec3, Weights)>>;

fn leg(build: &Build, side: Side) -> Rings {
    let place = |point: Vec3| {
        let down = |from, to| smoothstep(from, to, point.y);
        let weights = Weights::of(HIPS).toward(side.thigh, down(0.95, 0.74)).toward(side.knee, down(0.57, 0.43));
        let weights = weights.toward(side.ankle, down(0.135, 0.06));
        (
            side.mirror(point + HIP_SOCKET),
            weights.toward(side.toes, down(0.1, 0.06) * smoothstep(-0.09, -0.14, point.z)),
        )
    };
    // The fifth point of each ring is its outermost, as the groin's is.
    let ring = |point: &dyn Fn(f32) -> Vec3| (0..10).map(|at| place(point((at as f32 - 1.5) * TAU / 10.0))).collect();
    let mut rings = Rings::from(LEG.map(|slice| {
        let girth =
            build.limbs.lerp(build.hips, smoothstep(0.5, 0.8, slice[0])).lerp(1.0, smoothstep(0.3, 0.0, slice[0]));
        let outward = Vec3::X * 0.06 * (girth - 1.0) * smoothstep(0.5, 0.8, slice[0]);
        ring(&|angle| {
            vec3(slice[1] * angle.sin(), slice[0], on_slice(slice, angle).z) * vec3(girth, 1.0, girth) + outward
        })
    }));
    rings.extend(FOOT.map(|[half_width, top_y, top_z, sole_y, sole_z]| {
        ring(&|angle| {
            let point = on_slice([0.0, half_width, 0.0, 1.0], angle);
            vec3(point.x, top_y.lerp(sole_y, point.z).max(0.0), top_z.lerp(sole_z, point.z))
        })
    }));
    rings.push(vec![place(vec3(-0.008, 0.01, -0.196))]);
    rings
}

/// A point `along` the arm, out from the back of the hand, and forward, with what moves it.
fn on_arm(build: &Build, side: Side, along: f32, out: f32, forward: f32) -> (Vec3, Weights) {
    let past = |joint: f32, before: f32, after: f32| smoothstep(joint - before, joint + after, along);
    let weights = Weights::of(side.collar)
        .toward(side.shoulder, past(0.0, 0.09, 0.085))
        .toward(side.elbow, past(UPPER_ARM, 0.055, 0.055))
        .toward(side.wrist, past(UPPER_ARM + FOREARM, 0.06, 0.035));
    (side.mirror(build.shoulder()) + side.arm() * along - side.palm() * out - Vec3::Z * forward, weights)
}

fn arm(build: &Build, side: Side) -> Rings {
    let mut rings = Rings::from(ARM.map(|[along, across, deep, slant]| {
        let girth = build.limbs.lerp(1.0, smoothstep(0.35, 0.6, along));
        let point = |at| {
            let (out, forward) = (at as f32 * TAU / 8.0).sin_cos();
            on_arm(build, side, along - slant * out, across * girth * out, deep * girth * forward)
        };
        (0..8).map(point).collect()
    }));
    rings.push(vec![on_arm(build, side, 0.625, 0.0, 0.0)]);
    rings
}

/// Four fingers and a thumb.
pub fn fingers(build: &Build, side: Side) -> Mesh {
    const WRIST: f32 = UPPER_ARM + FOREARM;
    let at = |along: f32, out, forward| on_arm(build, side, WRIST + along, out, forward).0;
    let finger = |(forward, length): (f32, f32)| {
        let rings = [(-0.2, 0.012), (0.5, 0.0112), (0.92, 0.0092), (1.0, 0.0)];
        let path = rings
            .map(|(share, radius)| (at(PALM + FINGER * length * share, 0.0, forward * (1.0 + 0.08 * share)), radius));
        bound(Mesh::tube(&path, 4), |point| {
            let share = (point - at(PALM, 0.0, 0.0)).dot(side.arm()) / FINGER;
            let weights = Weights::of(side.wrist).toward(side.knuckles, smoothstep(-0.2, 0.2, share));
            weights.toward(side.fingertips, smoothstep(0.3, 0.7, share))
        })
    };
    let thumb = [
        (0.015, -0.002, 0.014, 0.018),
        (0.06, -0.018, 0.048, 0.0135),
        (0.1, -0.03, 0.058, 0.0105),
        (0.108, -0.032, 0.059, 0.0),
    ];
    let thumb = Mesh::tube(&thumb.map(|(along, out, forward, radius)| (at(along, out, forward), radius)), 5);
    let fingers = [(0.029, 0.94), (0.01, 1.0), (-0.01, 0.94), (-0.029, 0.76)].map(finger);
    fingers.into_iter().chain([bound(thumb, |_| Weights::of(side.wrist))]).collect()
}
