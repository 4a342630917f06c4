//! The boat's hull and decks, lofted along its length. The waterline is at a height of 0, and the bow is toward -Z.

use std::f32::consts::PI;

use moonwake::prelude::*;

use crate::lamps::AMBER;

pub const STERN: f32 = 2.75;
pub const BOW: f32 = -3.6;

/// The height of the cockpit's floor, and the stations where it starts and ends.
pub const FLOOR: f32 = 0.17;
pub const COCKPIT: [f32; 2] = [0.15, 0.6];

pub const WHITE: Vec3 = vec3(0.78, 0.76, 0.7);
pub const NAVY: Vec3 = vec3(0.015, 0.075, 0.19);
pub const CORAL: Vec3 = vec3(0.8, 0.15, 0.04);
pub const TEAK: Vec3 = vec3(0.27, 0.115, 0.04);

/// The starboard gunwale, `t` of the way from the stern to the bow.
pub fn sheer(t: f32) -> Vec3 {
    let half_beam = (1.18 - 0.26 * (1.0 - t / 0.45).max(0.0).powi(3)) * (1.0 - t.powf(4.0));
    vec3(half_beam, spline(&[0.6, 0.74, 0.86, 0.97, 1.04], t), STERN.lerp(BOW, t))
}

/// A point of the station at `t`, drawn aft by the rake of the stem or forward by that of the transom.
fn raked(t: f32, x: f32, y: f32) -> Vec3 {
    let top = sheer(t);
    vec3(x, y, top.z + (top.y - y) * (1.05 * t.powi(5) + 0.3 * (1.0 - t).powi(8)))
}

/// The hard edge between the side and the bottom, which climbs out of the water toward the bow.
fn chine(t: f32) -> Vec3 {
    raked(t, sheer(t).x * (0.97 - 0.45 * t * t), 0.02 + 0.42 * t.powi(3))
}

/// The side, `up` of the way from the chine to the gunwale: rounded aft, and hollow under the flare of the bow.
pub fn side(t: f32, up: f32) -> Vec3 {
    let flat = chine(t).lerp(sheer(t), up);
    flat + Vec3::X * (up * PI).sin() * sheer(t).x * (0.07 - 0.2 * t * t)
}

fn bottom(t: f32, down: f32) -> Vec3 {
    chine(t).lerp(raked(t, 0.0, -0.46 + 0.08 * t.powi(6)), down)
}

/// How far the transom is bowed aft, `out` of the way from the centreline to the side.
pub fn bowed(out: f32) -> Vec3 {
    Vec3::Z * 0.32 * (1.0 - out.abs().powf(2.5))
}

/// The cambered deck, `out` of the way from the centreline to the gunwale.
pub fn deck(t: f32, out: f32) -> Vec3 {
    sheer(t) * vec3(out, 1.0, 1.0)
        + Vec3::Y * 0.13 * sheer(t).x * (1.0 - out.powi(3))
        + bowed(out) * smoothstep(COCKPIT[0], 0.0, t)
}

/// A strip along the starboard side between two stations. `point` takes the station, and v from 0 to 1.
fn strip([from, to]: [f32; 2], rows: u32, color: Vec3, point: impl Fn(f32, f32) -> Vec3) -> Mesh {
    Mesh::sheet((20.0 * (to - from)).ceil() as u32, rows, |uv| point(from.lerp(to, uv.x), uv.y)).colored(color)
}

/// The bands of paint from the gunwale down, each with its rows of cells.
const BANDS: [(Vec3, u32); 5] = [(WHITE, 1), (NAVY, 2), (WHITE, 1), (CORAL, 1), (WHITE, 3)];

/// How far up the side it is, `v` of the way down a band. The stripes sweep up and taper toward the bow.
fn band_height(band: usize, t: f32, v: f32) -> f32 {
    let edges = [1.0, 0.8 + 0.06 * t, 0.42 + 0.36 * t, 0.38 + 0.37 * t, 0.27 + 0.45 * t, 0.0];
    edges[band].lerp(edges[band + 1], v)
}

/// The transom, `out` of the way from the centreline to this point of its edge.
fn across(edge: Vec3, out: f32) -> Vec3 {
    edge * vec3(out, 1.0, 1.0) + bowed(out)
}

/// The painted side and the transom, across which the stripes carry on. In [`wash`], u is the station and v the band.
pub fn topsides() -> Mesh {
    let banded = |columns, last_station: f32, point: fn(f32, f32) -> Vec3| -> Mesh {
        let band = |(band, (color, rows)): (usize, (Vec3, u32))| {
            let mut mesh = Mesh::sheet(columns, rows, |uv| point(uv.x, band_height(band, uv.x * last_station, uv.y)));
            let place = |uv: Vec2| vec2(uv.x * last_station, (band as f32 + uv.y) / BANDS.len() as f32);
            mesh.uvs.iter_mut().for_each(|uv| *uv = place(*uv * 0.96 + 0.02));
            // The paint is dark where the sea wets it.
            mesh.painted(|point| color * vec3(0.04, 0.1, 0.16).lerp(Vec3::ONE, smoothstep(0.2, 0.5, point.y)))
        };
        BANDS.into_iter().enumerate().map(band).collect::<Mesh>().smoothed()
    };
    Mesh::from_iter([banded(20, 1.0, side), banded(6, 0.0, |out, up| across(side(0.0, up), out))]).mirrored()
}

/// The paint as the strip under the rub rail lights it. As a texture that light costs no lamp.
pub fn wash() -> Texture {
    Texture::color(32 * BANDS.len() as u32, |uv| {
        let band = uv.y * BANDS.len() as f32;
        let drop = 1.0 - band_height(band as usize, uv.x, band.fract());
        (BANDS[band as usize].0 * (0.04 + (-3.2 * drop).exp()) * (1.0 - 0.6 * uv.x.powi(4))).extend(1.0)
    })
}

/// That strip, all round the hull.
pub fn light_strip() -> Lines {
    let mut strip = Lines::new(0.014, AMBER * 0.05);
    let transom = steps(4).map(|out| across(side(0.0, 0.945), out) + vec3(0.018 * out, 0.0, 0.02));
    let half = transom.chain(steps(16).skip(1).map(|t| side(t, 0.945) + Vec3::X * 0.018));
    strip.add_path(half.clone());
    strip.add_path(half.map(|point| point * vec3(-1.0, 1.0, 1.0)));
    strip
}

/// What closes the stern above and below the stripes.
fn transom() -> Mesh {
    let crown = Mesh::sheet(6, 1, |uv| deck(0.0, uv.x).lerp(across(sheer(0.0), uv.x), uv.y));
    Mesh::from_iter([
        crown.colored(TEAK * 0.5),
        Mesh::sheet(6, 1, |uv| across(bottom(0.0, uv.y * 0.99), uv.x)).colored(NAVY),
    ])
}

/// The deck between two stations: teak with pale seams, inside a covering board.
fn planked(stations: [f32; 2], teak: Vec3, board: Vec3) -> Mesh {
    const PLANKS: u32 = 5;
    const WIDTH: f32 = 0.8 / PLANKS as f32;
    let lane = |from: f32, to: f32, color| strip(stations, 1, color, |t, v| deck(t, from.lerp(to, v)));
    let planks = (0..PLANKS).flat_map(|plank| {
        let (inner, tone) = (plank as f32 * WIDTH, 0.85 + 0.15 * (plank * 7 % 3) as f32);
        [lane(inner, inner + 0.012, board * 0.7), lane(inner + 0.012, inner + WIDTH, teak * tone)]
    });
    planks.chain([lane(0.8, 1.0, board)]).collect::<Mesh>().smoothed()
}

fn cockpit() -> Mesh {
    const COAMING: f32 = 0.8;
    let sole = |t: f32, out: f32| deck(t, out * COAMING).with_y(FLOOR);
    let board = |board: u32| {
        let tone = 0.7 + 0.18 * (board * 5 % 3) as f32;
        strip(COCKPIT, 1, TEAK * tone, |t, v| sole(t, (board as f32 + v) / 6.0))
    };
    let bulkhead = |t: f32| Mesh::sheet(3, 1, |uv| deck(t, uv.x * COAMING).lerp(sole(t, uv.x), uv.y));
    let bolster: Vec<_> =
        steps(6).map(|s| (deck(COCKPIT[0].lerp(COCKPIT[1], s), COAMING) - Vec3::Y * 0.04, 0.055)).collect();
    Mesh::from_iter([
        strip(COCKPIT, 1, WHITE, |t, v| deck(t, COAMING.lerp(1.0, v))),
        strip(COCKPIT, 1, WHITE * 0.7, |t, v| sole(t, 1.0).lerp(deck(t, COAMING), v)),
        (0..6).map(board).collect(),
        bulkhead(COCKPIT[0]).flipped().colored(WHITE * 0.7),
        bulkhead(COCKPIT[1]).colored(NAVY),
        Mesh::tube(&bolster, 5).colored(NAVY),
    ])
}

/// The starboard half of the hull, but for its topsides.
pub fn starboard() -> Mesh {
    let gunwale = steps(5).map(|out| across(sheer(0.0), out)).chain(steps(20).skip(1).map(sheer));
    let rub_rail: Vec<_> = gunwale.map(|point| (point, 0.035)).collect();
    let spray_rail: Vec<_> = steps(14).map(|t| (chine(t), 0.022)).collect();
    Mesh::from_iter([
        strip([0.0, 1.0], 1, NAVY, bottom),
        transom(),
        // The after deck lies under the stern light, where white would dazzle.
        planked([0.0, COCKPIT[0]], TEAK * 0.5, WHITE * 0.45),
        planked([COCKPIT[1], 1.0], TEAK, WHITE),
        cockpit(),
        Mesh::tube(&rub_rail, 4).colored(Vec3::splat(0.02)),
        Mesh::tube(&spray_rail, 3).colored(NAVY),
    ])
}
