//! A clinker-built rowing boat, drawn up on the sand.

use moonwake::prelude::*;

use crate::scenery::kit::*;

const LENGTH: f32 = 3.5;
const STRAKES: u32 = 5;
const STATIONS: u32 = 10;

/// The starboard side, `aft` of the way from the stem and `down` of the way from the gunwale to the keel.
fn hull(aft: f32, down: f32) -> Vec3 {
    let beam = spline(&[0.015, 0.48, 0.69, 0.72, 0.65, 0.5], aft);
    let (sheer, keel) =
        (spline(&[0.82, 0.64, 0.56, 0.56, 0.62], aft), 0.14 * smoothstep(0.2, 0.0, aft) + 0.1 * aft * aft);
    let (drop, out) = (down * std::f32::consts::FRAC_PI_2).sin_cos();
    let rake = 0.4 * drop * drop * (1.0 - aft).powi(4);
    vec3(beam * out.max(0.0).powf(1.1 - 0.45 * aft.sqrt()), sheer.lerp(keel, drop), (aft - 0.5) * LENGTH + rake)
}

/// It rests on its keel and one bilge, with its bow toward -Z.
pub fn dinghy() -> Mesh {
    let varnish = vec3(0.42, 0.22, 0.09);
    let with_grain = |mut mesh: Mesh, shift: f32| {
        mesh.uvs.iter_mut().for_each(|uv| *uv = *uv * vec2(1.6, 0.15) + shift);
        mesh
    };
    let mut side = Mesh::default();
    for strake in 0..STRAKES {
        // Each plank laps over the one below.
        let (top, foot) = (strake as f32 / STRAKES as f32, (strake + 1) as f32 / STRAKES as f32);
        let rows = [(top, 0.0), (foot, 0.028), (foot, 0.0)].map(|(down, lap)| -> Vec<Vec3> {
            steps(STATIONS).rev().map(|aft| hull(aft, down) + vec3(1.0 - down, -down, 0.0).normalize() * lap).collect()
        });
        let paint = [TEAL, CREAM, CREAM, CORAL * 0.6, CORAL * 0.6][strake as usize];
        side.append(with_grain(Mesh::loft(&rows).creased(50.0), top).colored(paint));
    }
    let inner = |aft: f32, down: f32| hull(aft, down) * vec3(0.95, 1.0, 0.99) + Vec3::Y * 0.07 * down;
    side.append(with_grain(Mesh::sheet(STATIONS, 4, |uv| inner(uv.x, uv.y)), 0.0).colored(vec3(0.42, 0.55, 0.5)));
    let gunwale: Vec<Vec3> = steps(STATIONS).map(|aft| hull(aft, 0.0) - Vec3::X * 0.01).collect();
    side.append(limb(&gunwale, &[0.04], STATIONS, 4).colored(varnish));
    for aft in [0.2, 0.35, 0.5, 0.65, 0.8] {
        let rib: Vec<Vec3> = steps(4).map(|down| inner(aft, down)).collect();
        side.append(limb(&rib, &[0.024], 4, 3).colored(varnish));
    }
    let mut boat = side.mirrored();

    let port = |point: Vec3| point * vec3(-1.0, 1.0, 1.0);
    let transom: Vec<Vec3> = steps(STRAKES)
        .map(|down| port(hull(1.0, down)))
        .chain(steps(STRAKES).rev().map(|down| hull(1.0, down)))
        .collect();
    boat.append(Mesh::polygon(&transom).colored(varnish));
    boat.append(Mesh::polygon(&transom).flipped().moved(Vec3::NEG_Z * 0.04).colored(varnish));
    boat.append(board(port(hull(0.995, 0.0)), hull(0.995, 0.0), vec2(0.07, 0.05)).colored(varnish));
    let stem = [hull(0.0, 0.0) + vec3(0.0, 0.12, -0.02), hull(0.0, 0.3), hull(0.0, 0.7), hull(0.1, 1.0)];
    boat.append(limb(&stem, &[0.0, 0.05, 0.04, 0.04, 0.04, 0.04], 5, 4).colored(varnish));
    for aft in [0.27, 0.56, 0.92] {
        boat.append(board(port(inner(aft, 0.17)), inner(aft, 0.17), vec2(0.26, 0.035)).colored(varnish * 1.2));
    }
    for x in [-0.22, 0.12] {
        let (grip, tip) = (vec3(x, 0.46, -0.75), vec3(x * 1.6, 0.74, 2.2));
        boat.append(limb(&[grip, grip.lerp(tip, 0.8)], &[0.022], 1, 5).colored(BAMBOO));
        boat.append(board(grip.lerp(tip, 0.78), tip, vec2(0.14, 0.022)).colored(BAMBOO));
    }
    boat.transformed(Transform::at(Vec3::NEG_Y * 0.07).rotated(Quat::from_rotation_z(0.24)))
}
