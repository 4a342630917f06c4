//! A quadcopter with guarded rotors, a camera and a lamp under its nose, and floats to land on.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

use crate::scenery::kit::hoop;

/// The middles of the rotors.
pub const HUBS: [Vec3; 4] =
    [vec3(0.38, 0.1, -0.33), vec3(-0.38, 0.1, -0.33), vec3(0.38, 0.1, 0.33), vec3(-0.38, 0.1, 0.33)];

/// The radius of the guard round each, in metres.
const GUARD: f32 = 0.26;

pub const BEACON: Vec3 = vec3(0.0, 0.24, 0.12);
pub const FILM_LAMP: Vec3 = vec3(0.0, 0.0, -0.34);

/// The height of its middle when it floats, in metres.
pub const FREEBOARD: f32 = 0.145;

const SHELL: Vec3 = vec3(0.8, 0.8, 0.77);
const CARBON: Vec3 = Vec3::splat(0.035);
const ORANGE: Vec3 = vec3(0.85, 0.2, 0.02);

/// A streamlined body along Z, with a section like a rounded square. Its nose turns up by `sweep` metres.
fn pod(length: f32, radii: Vec2, sweep: f32) -> Mesh {
    let point = |t: f32| vec3(0.0, sweep * smoothstep(0.5, 0.0, t), -0.5 * length * (t * PI).cos());
    Mesh::sweep(&steps(10).map(point).collect::<Vec<_>>(), 10, |uv| {
        let round = Vec2::from_angle(uv.x * TAU);
        round * radii * spline(&[0.0, 0.8, 1.0, 0.68, 0.0], uv.y) * (1.0 + 0.25 * (round.x * round.y).abs())
    })
}

fn strut(points: &[Vec3], radii: &[f32]) -> Mesh {
    Mesh::tube(&steps(4).map(|t| (spline(points, t), spline(radii, t))).collect::<Vec<_>>(), 5)
}

/// An arm with its motor, the rotor's guard, and a leg down to the float.
fn arm(hub: Vec3) -> Mesh {
    let (root, foot) = (vec3(0.06, 0.0, 0.35 * hub.z), vec3(0.29, -0.14, 0.6 * hub.z));
    let motor = [(0.0, 0.025), (0.018, 0.012), (0.036, -0.012), (0.04, -0.06), (0.025, -0.095), (0.0, -0.1)];
    let stay = |turn: f32| {
        let out = hub.with_y(0.0).normalize().rotate_y(turn) * GUARD;
        Mesh::rod(hub - Vec3::Y * 0.07, hub + out - Vec3::Y * 0.02, 0.007, 3)
    };
    let guard = hoop(GUARD, 0.008, 20, 4).warped(|point| point * vec3(1.0, 2.2, 1.0)).moved(hub - Vec3::Y * 0.015);
    let white = [strut(&[root, root.lerp(hub, 0.5).with_y(0.0), hub.with_y(0.03)], &[0.05, 0.027, 0.022])];
    let leg = strut(&[root, root.lerp(foot, 0.65) + Vec3::Y * 0.05, foot], &[0.016, 0.011]);
    let black = [Mesh::lathe(&motor, 8).moved(hub), leg, guard, stay(1.9), stay(-1.9)];
    Mesh::from_iter([Mesh::from_iter(white).colored(SHELL), Mesh::from_iter(black).colored(CARBON)])
}

/// A ball on a gimbal, with a hooded lens.
fn camera() -> Mesh {
    let ahead = |(out, radius): (f32, f32)| (vec3(0.0, -0.135, -0.19 - out), radius);
    Mesh::from_iter([
        Mesh::ellipsoid(Vec3::splat(0.066), 10).moved(ahead((0.0, 0.0)).0).colored(CARBON * 2.0),
        Mesh::tube(&[(0.03, 0.04), (0.095, 0.048), (0.08, 0.036)].map(ahead), 10).creased(60.0).colored(SHELL),
        Mesh::tube(&[(0.08, 0.036), (0.09, 0.02), (0.093, 0.0)].map(ahead), 10).colored(vec3(0.01, 0.03, 0.1)),
    ])
}

pub fn body() -> Mesh {
    let float = pod(0.86, vec2(0.062, 0.052), 0.06).moved(vec3(0.29, -0.165, 0.0));
    Mesh::from_iter([
        Mesh::from_iter([arm(HUBS[0]), arm(HUBS[2]), float.colored(ORANGE)]).mirrored(),
        pod(0.64, vec2(0.125, 0.085), 0.0).colored(SHELL),
        pod(0.42, vec2(0.075, 0.055), -0.03).moved(vec3(0.0, 0.065, -0.04)).colored(ORANGE),
        camera(),
        Mesh::tube(&[(BEACON.with_y(0.05), 0.016), (BEACON, 0.006)], 4).colored(CARBON),
    ])
}

/// A strip of light round each guard.
pub fn light_rings() -> Lines {
    let mut rings = Lines { least_opacity: 0.3, ..Lines::new(0.009, vec3(0.02, 0.07, 0.1)) };
    for hub in HUBS {
        rings.add_path(steps(20).map(|t| hub + vec3(0.0, -0.015, GUARD + 0.014).rotate_y(t * TAU)));
    }
    rings
}

/// Three twisted blades, which need a two-sided material.
pub fn rotor() -> Mesh {
    let blade = Mesh::sheet(5, 1, |uv| {
        let chord = spline(&[0.025, 0.06, 0.066, 0.025], uv.x) * (uv.y - 0.5);
        vec3(0.9 * GUARD * uv.x, 0.012 + (0.5 - 0.3 * uv.x) * chord, chord + 0.03 * uv.x * uv.x)
    })
    .colored(CARBON * 3.0);
    let turned = |third: u32| Transform::default().rotated(Quat::from_rotation_y(third as f32 * TAU / 3.0));
    (0..3).map(|third| blade.clone().transformed(turned(third))).collect()
}
