//! A quadcopter with a camera under its nose, and floats to land on.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

/// The middles of the rotors.
pub const HUBS: [Vec3; 4] =
    [vec3(0.3, 0.085, -0.28), vec3(-0.3, 0.085, -0.28), vec3(0.3, 0.085, 0.28), vec3(-0.3, 0.085, 0.28)];

pub const BEACON: Vec3 = vec3(0.0, 0.16, 0.1);

/// The height of its middle when it floats, in metres.
pub const FREEBOARD: f32 = 0.22;

const SHELL: Vec3 = vec3(0.75, 0.75, 0.72);
const CARBON: Vec3 = Vec3::splat(0.02);
const ORANGE: Vec3 = vec3(0.85, 0.2, 0.02);

/// A streamlined body along Z, with a section like a rounded square.
fn pod(length: f32, radii: Vec2, girth: &[f32]) -> Mesh {
    let path: Vec<_> = steps(8).map(|t| Vec3::Z * -0.5 * length * (t * PI).cos()).collect();
    Mesh::sweep(&path, 8, |uv| {
        let round = Vec2::from_angle(uv.x * TAU);
        round * radii * spline(girth, uv.y) * (1.0 + 0.3 * (round.x * round.y).abs())
    })
}

pub fn body() -> Mesh {
    let arm = |hub: Vec3| {
        let root = vec3(0.05, 0.0, 0.3 * hub.z);
        let motor = [(0.0, 0.0), (0.026, -0.008), (0.032, -0.05), (0.02, -0.075), (0.0, -0.08)];
        Mesh::from_iter([
            Mesh::tube(&[(root, 0.034), (root.lerp(hub, 0.5).with_y(0.01), 0.02), (hub.with_y(0.03), 0.017)], 5)
                .colored(SHELL),
            Mesh::lathe(&motor, 6).moved(hub).colored(CARBON),
            Mesh::rod(root, vec3(0.2, -0.19, 0.45 * hub.z), 0.008, 3).colored(CARBON),
        ])
    };
    let float = pod(0.56, vec2(0.042, 0.036), &[0.0, 0.8, 1.0, 0.9, 0.0]).moved(vec3(0.2, -0.21, 0.0));
    let lens = [(-0.03, 0.03), (0.06, 0.028), (0.06, 0.0)].map(|(out, radius)| (vec3(0.0, -0.1, -0.14 - out), radius));
    Mesh::from_iter([
        Mesh::from_iter([arm(HUBS[0]), arm(HUBS[2]), float.colored(ORANGE)]).mirrored(),
        pod(0.42, vec2(0.085, 0.055), &[0.0, 0.85, 1.0, 0.65, 0.0]).colored(SHELL),
        pod(0.24, vec2(0.05, 0.035), &[0.0, 0.9, 1.0, 0.6, 0.0]).moved(vec3(0.0, 0.04, -0.04)).colored(ORANGE),
        Mesh::from_iter([
            Mesh::ellipsoid(Vec3::splat(0.046), 6).moved(vec3(0.0, -0.09, -0.12)),
            Mesh::tube(&lens, 6),
            Mesh::rod(BEACON.with_y(0.03), BEACON, 0.006, 3),
        ])
        .colored(CARBON),
    ])
}

/// Two twisted blades.
pub fn rotor() -> Mesh {
    let blades = Mesh::sheet(8, 1, |uv| {
        let out = 2.0 * uv.x - 1.0;
        let chord = spline(&[0.012, 0.04, 0.036, 0.012], out.abs()) * (uv.y - 0.5);
        vec3(0.2 * out, 0.35 * chord * out.signum(), chord)
    });
    Mesh::from_iter([blades.clone(), blades.flipped()])
        .painted(|point| if point.x.abs() > 0.17 { SHELL } else { CARBON * 3.0 })
}
