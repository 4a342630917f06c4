//! The head and its face, modelled around the middle of the eye line.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

use super::Appearance;
use super::body::{ROUNDNESS, Slice, on_slice, slice_at};
use super::form::{Form, Layer, Part};
use super::weights::Weights;
use crate::people::rig::HEAD;

const SKULL: [Slice; 8] = [
    [0.095, 0.058, -0.066, 0.074],
    [0.05, 0.079, -0.089, 0.096],
    [0.012, 0.082, -0.092, 0.098],
    [-0.02, 0.082, -0.094, 0.092],
    [-0.048, 0.077, -0.096, 0.076],
    [-0.074, 0.066, -0.094, 0.054],
    [-0.096, 0.047, -0.089, 0.018],
    [-0.11, 0.024, -0.079, -0.03],
];

const DARK: Vec3 = vec3(0.012, 0.007, 0.006);

/// From the head's space to the body's. A larger head grows upward from the chin.
pub fn place(look: &Appearance) -> Transform {
    Transform::at(vec3(0.0, 1.49 + 0.113 * look.build.head, 0.0)).scaled(look.build.head)
}

/// The face at X and Y, raised by `lift`.
fn on_face(point: Vec2, lift: f32) -> Vec3 {
    let slice = slice_at(&SKULL, point.y);
    let angle = (point.x.abs() / slice[1]).min(1.0).powf(1.0 / ROUNDNESS).asin().copysign(point.x);
    on_slice(slice, angle) - Vec3::Z * lift
}

/// A painted shape between two curves. `outline` is given -1 to 1 across it, and gives the Y of its top and bottom.
fn patch(middle: Vec2, half_width: f32, lift: f32, outline: impl Fn(f32) -> [f32; 2]) -> Mesh {
    Mesh::sheet(5, 1, |uv| {
        let across = (uv.x * PI).cos();
        on_face(middle + vec2(half_width * across, outline(across)[uv.y as usize]), lift)
    })
}

/// 1 in the middle of a patch, and 0 at its ends.
fn arch(across: f32) -> f32 {
    (1.0 - across * across).max(0.0)
}

fn eye(look: &Appearance, sign: f32) -> Mesh {
    let middle = vec2(0.034 * sign, -0.004);
    let lid = |across: f32| 0.0105 * arch(across).powf(0.6) + 0.001 * across * sign;
    let lashes = if look.build.bust > 0.0 { 0.0042 } else { 0.0026 };
    let round = |half_height: f32| move |across: f32| [1.0, -1.0].map(|up| up * half_height * arch(across).sqrt());
    let brow = |across: f32| {
        let line = 0.004 * arch(across) - 0.002 * across * sign;
        [line + (0.0085 - lashes) * (0.9 - 0.4 * across * sign), line]
    };
    let glint = Mesh::sheet(1, 1, |uv| on_face(middle + vec2(0.0052, 0.0068) - uv * 0.0038, 0.0022));
    Mesh::from_iter([
        patch(middle, 0.0165, 0.001, |across| [lid(across), (0.003 * look.grin - 0.007) * arch(across).powf(0.6)])
            .colored(look.skin.lerp(Vec3::splat(0.75), 0.7)),
        patch(middle + vec2(-0.001 * sign, 0.002), 0.0105, 0.0016, round(0.009 - 0.001 * look.grin))
            .colored(DARK * 1.5),
        glint.colored(Vec3::splat(2.0)),
        patch(middle, 0.018, 0.0022, |across| [lid(across) + lashes, lid(across) - 0.0008]).colored(DARK),
        patch(middle + vec2(0.002 * sign, 0.024 + 0.003 * look.grin), 0.02, 0.0015, brow)
            .colored(look.hair_color * 0.6),
    ])
}

fn nose() -> Mesh {
    // Height, half-width and how far it stands out.
    let rows = [
        (0.008, 0.006, -0.001),
        (-0.018, 0.01, 0.01),
        (-0.031, 0.016, 0.018),
        (-0.039, 0.016, 0.013),
        (-0.044, 0.009, -0.002),
    ];
    Mesh::sheet(4, 4, |uv| {
        let ((height, half_width, reach), (out, across)) = (rows[(uv.y * 4.0).round() as usize], (uv.x * PI).sin_cos());
        on_face(vec2(half_width * across, height), reach * out - 0.002 * (1.0 - out))
    })
}

fn ear(sign: f32) -> Mesh {
    let turn = Quat::from_rotation_y(0.45 * sign) * Quat::from_rotation_x(0.2);
    Mesh::ellipsoid(vec3(0.008, 0.024, 0.016), 6)
        .transformed(Transform::at(vec3(0.084 * sign, -0.016, 0.01)).rotated(turn))
}

/// In the head's own space.
pub fn head(look: &Appearance) -> Mesh {
    let mut form = Form::new(look.skin);
    let mut point = |position| form.point(position, Weights::of(HEAD));
    // A form keeps above the floor, so the skull is made a metre up.
    let mut rings = vec![vec![point(vec3(0.0, 1.12, 0.0))]];
    rings.extend(
        SKULL.map(|slice| (0..16).map(|at| point(on_slice(slice, at as f32 * TAU / 16.0) + Vec3::Y)).collect()),
    );
    rings.push(vec![point(vec3(0.0, 0.886, -0.056))]);
    form.stitch(Part::Head, &rings);
    if look.has_beard {
        let cheek = |at: Vec3| 0.94 + 0.062 * smoothstep(0.035, 0.085, at.x.abs()) - at.y;
        let beard = Layer { color: look.hair_color, lift: [(0.96, 0.002), (0.88, 0.03)] };
        form.wear(beard, &[(&[Part::Head], &[&cheek, &|at| 0.012 - at.z])]);
    }
    let blush = |at: Vec3| smoothstep(0.04, 0.0, at.with_x(at.x.abs()).distance(vec3(0.052, 0.962, -0.072)));
    let skull = form.into_mesh(|at| Vec3::ONE.lerp(vec3(1.05, 0.76, 0.76), blush(at))).moved(Vec3::NEG_Y);

    Mesh::from_iter([
        skull,
        nose().colored(look.skin * vec3(1.02, 0.9, 0.88)),
        Mesh::from_iter([ear(-1.0), ear(1.0)]).colored(look.skin * vec3(1.0, 0.85, 0.82)),
        eye(look, -1.0),
        eye(look, 1.0),
        mouth(look),
    ])
}

/// Lips, what shows between them, and the moustache that goes with a beard.
fn mouth(look: &Appearance) -> Mesh {
    let (lift, gap) = (if look.has_beard { 0.009 } else { 0.001 }, 0.002 + 0.011 * look.grin);
    // Between these depths under the line of the smile.
    let band = |half_width: f32, layer: f32, depths: [f32; 2]| {
        let outline = |across| depths.map(|depth| -(0.007 - 0.003 * look.grin + depth) * arch(across));
        patch(vec2(0.0, -0.057), half_width + 0.003 * look.grin, lift + 0.0006 * layer, outline)
    };
    let mut mouth = band(0.023, 0.0, [-0.004, gap + 0.006]).colored(look.skin * vec3(0.9, 0.52, 0.55));
    mouth.append(band(0.026, 1.0, [-0.001, gap]).colored(look.skin * vec3(0.25, 0.07, 0.07)));
    if look.grin > 0.0 {
        mouth.append(band(0.022, 2.0, [0.0, 0.006]).colored(Vec3::splat(0.8)));
    }
    if look.has_beard {
        let droop = |t: f32| {
            (
                on_face(vec2(0.088 * (t - 0.5), -0.05 - 0.075 * (t - 0.5).powi(2)), 0.007),
                0.0095 * (t * PI).sin().abs().sqrt(),
            )
        };
        mouth.append(Mesh::tube(&steps(6).map(droop).collect::<Vec<_>>(), 4).colored(look.hair_color));
    }
    mouth
}
