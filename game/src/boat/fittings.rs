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
const HEMP: Vec3 = vec3(0.62, 0.5, 0.3);
const VINYL: Vec3 = vec3(0.7, 0.58, 0.4);

/// A bent tube through these points.
fn pipe(points: &[Vec3], radius: f32) -> Mesh {
    let path: Vec<_> = steps(3 * (points.len() as u32 - 1)).map(|t| (spline(points, t), radius)).collect();
    Mesh::tube(&path, 6).colored(STEEL)
}

/// The starboard halves of the tower's two swept arches, from the deck up.
fn arches() -> [[Vec3; 5]; 2] {
    let arch = |foot: f32, top: Vec3, bow: f32| {
        let (foot, corner) = (deck(foot, 0.9), top + vec3(0.82, -0.1, 0.0));
        [foot, foot.lerp(corner, 0.55) + vec3(0.06, 0.08, bow), corner, top + Vec3::X * 0.55, top]
    };
    [arch(0.33, TOWER_TOP, 0.12), arch(0.13, TOWER_TOP + vec3(0.0, -0.04, 0.42), 0.14)]
}

/// The arches, braced together.
fn tower() -> Mesh {
    let [front, back] = arches();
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

/// The glass's tint, and the slanting streaks of sky that it catches.
pub fn glints(uv: Vec2) -> Vec4 {
    let streak = |middle: f32, width: f32| smoothstep(width, 0.4 * width, (uv.x + 0.1 * uv.y - middle).abs());
    let glint =
        (streak(0.36, 0.05) + streak(0.45, 0.015) + streak(0.74, 0.04) + streak(0.81, 0.012)) * (1.0 - 0.7 * uv.y);
    vec3(0.06, 0.2, 0.25).lerp(vec3(0.7, 0.9, 1.0), glint).extend(0.42 + 0.3 * glint)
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
    let point = |out: f32, aft: f32| vec3(0.86 * out, 0.3, STERN + 0.1 + 0.45 * aft * (1.0 - out.powi(8))) + bowed(out);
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

/// Rope laid round Y. `lay` gives the radius and the height, from one end to the other.
fn coil(turns: u32, lay: impl Fn(f32) -> (f32, f32)) -> Mesh {
    let point = |t: f32| (vec3(lay(t).0, lay(t).1, 0.0).rotate_y(t * turns as f32 * TAU), 0.019);
    Mesh::tube(&steps(9 * turns).map(point).collect::<Vec<_>>(), 4).colored(HEMP)
}

/// A drum of line between spoked cheeks, on legs, with a crank. The line leads up to the towing eye.
fn winch() -> Mesh {
    let axle = vec3(0.0, 0.98, TOW_POINT.z - 0.25);
    let lying = Transform::at(axle).rotated(Quat::from_rotation_z(FRAC_PI_2));
    let cheek = axle + Vec3::X * 0.17;
    let spoke = |index| Mesh::rod(cheek, cheek + Vec3::Y.rotate_x(index as f32 * TAU / 5.0) * 0.14, 0.011, 3);
    let leg = |aft| Mesh::rod(cheek + Vec3::X * 0.03, cheek + vec3(0.05, -0.26, aft), 0.018, 4);
    let rim = hoop(0.14, 0.015, 12, 4).moved(Vec3::NEG_Y * 0.17).transformed(lying);
    let crank = [(0.0, 0.0), (0.26, 0.0), (0.27, 0.15), (0.37, 0.16)].map(|(x, y)| (axle + vec3(x, y, -y), 0.014));
    Mesh::from_iter([
        (0..5).map(spoke).chain([rim]).collect::<Mesh>().colored(CORAL).mirrored(),
        Mesh::from_iter([leg(-0.14), leg(0.14)]).colored(STEEL).mirrored(),
        Mesh::tube(&crank, 4).colored(STEEL),
        coil(8, |t| (0.08, 0.3 * t - 0.15)).transformed(lying),
        Mesh::rod(axle + Vec3::Z * 0.08, TOW_POINT, 0.011, 4).colored(HEMP),
    ])
}

/// It is strapped to two bars across the tower's port legs.
fn lifebuoy() -> Mesh {
    let place = Transform::at(vec3(-0.95, 1.27, 1.2)).rotated(Quat::from_rotation_z(1.42));
    let strap = |quarter: u32| {
        let turn = Quat::from_rotation_y((quarter as f32 + 0.5) * FRAC_PI_2);
        let band = Mesh::rod(vec3(0.21, 0.0, -0.035), vec3(0.21, 0.0, 0.035), 0.066, 6);
        band.transformed(Transform::default().rotated(turn)).colored(WHITE)
    };
    let bar = |[front, back]: [f32; 2]| {
        let ends = [spline(&arches()[0], front), spline(&arches()[1], back)].map(|end| end * vec3(-1.0, 1.0, 1.0));
        Mesh::rod(ends[0], ends[1], 0.02, 4).colored(STEEL)
    };
    let ring = (0..4).map(strap).chain([hoop(0.22, 0.056, 16, 6).colored(CORAL)]).collect::<Mesh>();
    Mesh::from_iter([ring.transformed(place), bar([0.16, 0.17]), bar([0.27, 0.27])])
}

/// The fittings that there is one of.
pub fn singles() -> Mesh {
    let upright = Quat::from_rotation_x(FRAC_PI_2);
    let console = Transform::at(HELM + vec3(0.0, 0.8, -0.78)).rotated(Quat::from_rotation_x(0.35));
    Mesh::from_iter([
        Mesh::bevelled_box(vec3(0.62, 0.24, 0.42), 0.07).transformed(console).colored(NAVY),
        lifebuoy(),
        winch(),
        coil(5, |t| (0.2 - 0.03 * (t * 9.0).sin() - 0.04 * t, 0.09 * t)).moved(deck(0.11, 0.62) + Vec3::Y * 0.015),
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
