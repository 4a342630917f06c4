//! The boat's body, lofted along its length. The waterline is at a height of 0, and the bow is toward -Z.

use std::f32::consts::PI;

use moonwake::prelude::*;

pub const STERN: f32 = 2.9;
const BOW: f32 = -3.5;
const FLOOR: f32 = 0.3;

/// The middle of the tower's top bar.
pub const TOWER_TOP: Vec3 = vec3(0.0, 1.88, 0.1);

const WHITE: Vec3 = vec3(0.72, 0.7, 0.65);
const NAVY: Vec3 = vec3(0.015, 0.04, 0.1);
const TEAK: Vec3 = vec3(0.16, 0.085, 0.04);
const STEEL: Vec3 = vec3(0.3, 0.31, 0.33);

/// The starboard gunwale, `t` of the way from the stern to the bow.
fn sheer(t: f32) -> Vec3 {
    vec3(1.2 * (0.9 + 0.3 * t) * (1.0 - t.powf(3.4)), 0.62 + 0.42 * t * t, STERN.lerp(BOW, t))
}

/// The starboard side, `up` of the way from the keel to the gunwale. The bow flares, and its stem rakes.
fn side(t: f32, up: f32) -> Vec3 {
    let (top, keel) = (sheer(t), -0.35 + 0.2 * t.powi(6));
    vec3(top.x * up.powf(0.3 + 0.9 * t * t), keel.lerp(top.y, up), top.z + (1.0 - up) * t.powi(4))
}

/// A strip along the starboard side between two stations. `point` takes the station, and v from 0 to 1.
fn strip([from, to]: [f32; 2], rows: u32, color: Vec3, point: impl Fn(f32, f32) -> Vec3) -> Mesh {
    Mesh::sheet((18.0 * (to - from)).ceil() as u32, rows, |uv| point(from.lerp(to, uv.x), uv.y)).colored(color)
}

pub fn body() -> Mesh {
    const COCKPIT: [f32; 2] = [0.1, 0.6];
    let coaming = |t: f32| sheer(t) + vec3(-0.22, 0.03, 0.0);
    let deck = |t: f32, v: f32| sheer(t) * vec3(v, 1.0, 1.0) + Vec3::Y * 0.1 * sheer(t).x * (1.0 - v * v);
    let bulkhead = |t: f32, flip: bool| {
        let at = |uv: Vec2| {
            deck(t, if flip { 1.0 - uv.x } else { uv.x })
                .lerp(deck(t, if flip { 1.0 - uv.x } else { uv.x }).with_y(FLOOR), uv.y)
        };
        Mesh::sheet(3, 1, at).colored(WHITE * 0.6)
    };
    let rail: Vec<_> = (0..=18).map(|station| (sheer(station as f32 / 18.0), 0.035)).collect();
    let leg = |foot: f32, lean: f32| {
        let top = TOWER_TOP + Vec3::X * 0.85;
        Mesh::tube(
            &[sheer(foot), sheer(foot).lerp(top, 0.7) + vec3(0.12, 0.06, lean), top].map(|point| (point, 0.032)),
            6,
        )
    };
    let screen = |uv: Vec2| {
        let (out, forward) = (uv.x * PI / 2.0).sin_cos();
        let height = 0.4 * (1.0 - uv.y) * (1.0 - 0.45 * uv.x.powi(4));
        vec3(
            out * (1.05 - 0.25 * height),
            0.84 + 0.06 * forward + height,
            -0.55 - 0.95 * forward.max(0.0).sqrt() + 1.1 * height,
        )
    };
    let seat = |centre: Vec3, width: f32| {
        let parts = [(vec3(width, 0.13, 0.3), Vec3::ZERO), (vec3(width, 0.27, 0.1), vec3(0.0, 0.24, 0.27))];
        Mesh::from_iter(parts.map(|(radii, offset)| Mesh::ellipsoid(radii, 8).moved(centre + offset)))
            .colored(vec3(0.4, 0.33, 0.24))
    };

    let starboard = Mesh::from_iter([
        strip([0.0, 1.0], 1, WHITE, |t, v| side(t, 1.0 - 0.12 * v)),
        strip([0.0, 1.0], 2, NAVY, |t, v| side(t, 0.88 - 0.22 * v)),
        strip([0.0, 1.0], 5, WHITE, |t, v| side(t, 0.66 * (1.0 - v))),
        Mesh::sheet(1, 6, |uv| side(0.0, 1.0 - uv.y) * vec3(uv.x, 1.0, 1.0)).colored(WHITE),
        Mesh::sheet(3, 1, |uv| deck(0.0, uv.x).lerp(deck(0.0, uv.x).with_y(sheer(0.0).y), uv.y)).colored(WHITE),
        strip([0.0, COCKPIT[0]], 3, TEAK, deck),
        strip([COCKPIT[1], 1.0], 3, WHITE * 0.55, deck),
        strip(COCKPIT, 1, WHITE * 0.55, |t, v| coaming(t).lerp(sheer(t), v)),
        strip(COCKPIT, 1, WHITE * 0.4, |t, v| coaming(t).with_y(FLOOR).lerp(coaming(t), v)),
        strip(COCKPIT, 1, TEAK, |t, v| coaming(t).with_y(FLOOR) * vec3(v, 1.0, 1.0)),
        bulkhead(COCKPIT[0], true),
        bulkhead(COCKPIT[1], false),
        Mesh::tube(&rail, 5).colored(NAVY),
        Mesh::from_iter([leg(0.33, 0.1), leg(0.55, -0.1), Mesh::rod(TOWER_TOP, TOWER_TOP + Vec3::X * 1.1, 0.034, 6)])
            .colored(STEEL),
        Mesh::from_iter([Mesh::sheet(8, 1, screen), Mesh::sheet(8, 1, |uv| screen(vec2(1.0 - uv.x, uv.y)))])
            .colored(vec3(0.01, 0.016, 0.02)),
        seat(vec3(0.48, 0.5, -0.1), 0.3),
        seat(vec3(0.4, 0.5, 1.85), 0.48),
        Mesh::cuboid(vec3(0.8, 0.05, 0.5)).moved(vec3(0.4, 0.22, STERN + 0.24)).colored(TEAK),
    ]);
    let port = starboard.clone().transformed(Transform { scale: vec3(-1.0, 1.0, 1.0), ..Transform::default() });
    let staffs = [
        Mesh::rod(TOWER_TOP, TOWER_TOP + Vec3::Y * 0.75, 0.02, 5),
        Mesh::rod(vec3(0.0, 0.7, STERN - 0.1), vec3(0.0, 1.5, STERN), 0.018, 5),
    ];
    Mesh::from_iter([starboard, port, Mesh::from_iter(staffs).colored(STEEL)])
}
