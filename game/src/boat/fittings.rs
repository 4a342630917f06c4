//! What stands on the hull: the tower, the windscreen, the seats, the wheel and the towing gear.

use std::f32::consts::{FRAC_PI_2, TAU};

use moonwake::prelude::*;

use super::hull::{COCKPIT, CORAL, FLOOR, NAVY, STERN, TEAK, WHITE, bowed, deck};
use crate::scenery::kit::hoop;

/// The middle of the tower's top bar.
pub const TOWER_TOP: Vec3 = vec3(0.0, 1.88, 0.75);

/// Where the line leaves the boat.
pub const TOW_POINT: Vec3 = vec3(0.0, 1.5, 2.55);

/// The floor under the helmsman's seat, and from there the seat's top and the middle of the wheel.
pub const HELM: Vec3 = vec3(0.42, FLOOR, -0.05);
pub const SEAT_HEIGHT: f32 = 0.52;
pub const WHEEL_HUB: Vec3 = vec3(0.0, 0.9, -0.45);
pub const WHEEL_RADIUS: f32 = 0.19;

pub const STEEL: Vec3 = vec3(0.5, 0.52, 0.55);
const VINYL: Vec3 = vec3(0.7, 0.58, 0.4);

/// A bent tube through these points.
fn pipe(points: &[Vec3], radius: f32) -> Mesh {
    let path: Vec<_> = steps(3 * (points.len() as u32 - 1)).map(|t| (spline(points, t), radius)).collect();
    Mesh::tube(&path, 6).colored(STEEL)
}

/// Two swept arches, braced together.
fn tower() -> Mesh {
    let arch = |foot: f32, top: Vec3, bow: f32| {
        let (foot, corner) = (deck(foot, 0.9), top + vec3(0.82, -0.1, 0.0));
        [foot, foot.lerp(corner, 0.55) + vec3(0.06, 0.08, bow), corner, top + Vec3::X * 0.55, top]
    };
    let (front, back) = (arch(0.5, TOWER_TOP, -0.06), arch(0.27, TOWER_TOP + vec3(0.0, -0.04, 0.42), -0.16));
    let brace = |(from, to)| Mesh::rod(spline(&front, from), spline(&back, to), 0.018, 4).colored(STEEL);
    let arm = Mesh::rod(TOWER_TOP + vec3(0.6, -0.02, 0.0), TOWER_TOP + vec3(1.15, -0.08, 0.0), 0.024, 5);
    let braces = [(0.32, 0.3), (0.5, 0.5), (0.78, 0.78)].map(brace);
    [pipe(&front, 0.036), pipe(&back, 0.032), arm.colored(STEEL)].into_iter().chain(braces).collect()
}

/// The windscreen's starboard half: u runs from the middle round to the side, and v down.
fn screen(uv: Vec2) -> Vec3 {
    let (out, forward) = (uv.x * FRAC_PI_2).sin_cos();
    let foot = deck(0.47 + 0.23 * forward.max(0.0).powf(0.6), 0.88 * out);
    let height = 0.44 * (1.0 - uv.y) * (1.0 - uv.x.powi(14));
    foot + vec3(-0.3 * out, 1.0, 1.1 * forward) * height
}

pub fn glass() -> Mesh {
    Mesh::sheet(12, 1, screen).mirrored()
}

fn cushion(size: Vec3, centre: Vec3, lean: f32) -> Mesh {
    let place = Transform::at(centre).rotated(Quat::from_rotation_x(lean));
    Mesh::bevelled_box(size, 0.4 * size.min_element()).smoothed().transformed(place).colored(VINYL)
}

fn seats() -> Mesh {
    let back = deck(COCKPIT[0], 0.0).z;
    Mesh::from_iter([
        cushion(vec3(0.84, 0.2, 0.55), vec3(0.43, 0.4, back - 0.35), 0.08),
        cushion(vec3(0.84, 0.46, 0.17), vec3(0.43, 0.68, back - 0.08), 0.2),
        cushion(vec3(0.5, 0.15, 0.42), HELM + Vec3::Y * (SEAT_HEIGHT - 0.07), 0.05),
        cushion(vec3(0.48, 0.46, 0.13), HELM + vec3(0.0, SEAT_HEIGHT + 0.2, 0.25), 0.18),
        Mesh::lathe(&[(0.05, 0.4), (0.05, 0.08), (0.15, 0.0)], 6).moved(HELM).colored(STEEL),
    ])
}

/// The bathing platform: planks that follow the transom's curve, inside a rubber edge.
fn platform() -> Mesh {
    let point =
        |out: f32, aft: f32| vec3(0.86 * out, 0.22, STERN + 0.1 + 0.45 * aft * (1.0 - out.powi(8))) + bowed(out);
    let across = |u: f32| (u * FRAC_PI_2).sin();
    let plank = |plank: u32| Mesh::sheet(7, 1, |uv| point(across(uv.x), (plank as f32 + 0.85 * uv.y) / 4.0));
    let edge: Vec<_> = steps(7).map(|u| (point(across(u), 1.0), 0.025)).collect();
    Mesh::from_iter([
        (0..4).map(plank).collect::<Mesh>().colored(TEAK * 0.55),
        Mesh::tube(&edge, 4).colored(STEEL * 0.1),
    ])
}

/// The fittings that come in pairs.
pub fn starboard() -> Mesh {
    let frame: Vec<_> = steps(12).map(|u| (screen(vec2(u, 0.0)), 0.018)).collect();
    let mullion = |u| Mesh::rod(screen(vec2(u, 0.0)), screen(vec2(u, 1.0)), 0.014, 4);
    let rail = [(0.71, 0.0), (0.75, 0.16), (0.85, 0.19), (0.93, 0.15), (0.95, 0.0)];
    Mesh::from_iter([
        tower(),
        seats(),
        Mesh::from_iter([Mesh::tube(&frame, 4), mullion(0.17), mullion(0.58)]).colored(STEEL),
        pipe(&rail.map(|(t, up)| deck(t, 0.86) + Vec3::Y * up), 0.013),
        pipe(&[deck(0.03, 0.45), TOW_POINT + vec3(0.22, -0.3, 0.08), TOW_POINT], 0.024).colored(STEEL * 0.25),
        platform(),
    ])
}

/// The fittings that there is one of.
pub fn singles() -> Mesh {
    let upright = Quat::from_rotation_x(FRAC_PI_2);
    let console = Transform::at(HELM + vec3(0.0, 0.8, -0.78)).rotated(Quat::from_rotation_x(0.35));
    let lifebuoy = hoop(0.22, 0.06, 16, 6)
        .painted(|point| if (point.x * point.z).abs() < 0.004 { WHITE } else { CORAL })
        .transformed(Transform::at(vec3(-1.0, 1.25, 0.55)).rotated(Quat::from_rotation_z(1.42)));
    let reel = [
        (0.0, 0.2),
        (0.13, 0.19),
        (0.13, 0.17),
        (0.085, 0.16),
        (0.085, -0.16),
        (0.13, -0.17),
        (0.13, -0.19),
        (0.0, -0.2),
    ];
    let drum = Mesh::lathe(&reel, 10).painted(|point| if point.y.abs() < 0.165 { CORAL } else { STEEL });
    let winch = Transform::at(vec3(0.0, 0.86, TOW_POINT.z - 0.2)).rotated(Quat::from_rotation_z(FRAC_PI_2));
    Mesh::from_iter([
        Mesh::bevelled_box(vec3(0.62, 0.24, 0.42), 0.07).transformed(console).colored(NAVY),
        lifebuoy,
        drum.creased(40.0).transformed(winch),
        Mesh::rod(deck(0.14, 0.0), TOW_POINT, 0.028, 5).colored(STEEL * 0.25),
        hoop(0.05, 0.016, 6, 4).transformed(Transform::at(TOW_POINT).rotated(upright)).colored(STEEL * 0.1),
    ])
}

/// It lies in the XY plane.
pub fn wheel() -> Mesh {
    let spoke =
        |index| Mesh::rod(Vec3::NEG_Y * 0.06, Vec3::Z.rotate_y(index as f32 * TAU / 3.0) * WHEEL_RADIUS, 0.012, 4);
    Mesh::from_iter([
        hoop(WHEEL_RADIUS, 0.018, 12, 5).colored(TEAK),
        (0..3).map(spoke).collect::<Mesh>().colored(STEEL),
    ])
    .transformed(Transform::default().rotated(Quat::from_rotation_x(FRAC_PI_2)))
}
