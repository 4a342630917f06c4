//! The canopy: a dome of swollen cells with vents at the back, and its lines. These meet at the origin.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

const GORES: u32 = 20;

/// Where each ring of cells starts, from the crown to the hem.
const RINGS: [f32; 6] = [0.0, 0.24, 0.45, 0.65, 0.84, 1.0];

/// How many cells there are round it and down it.
const CELLS: Vec2 = vec2(GORES as f32, (RINGS.len() - 1) as f32);

/// From where the lines meet up to the hem, in metres.
pub const HEM: f32 = 4.9;

/// The lines gather at two rings, this far to each side.
pub const GATHERING: f32 = 0.25;

/// The lamp hangs here, on a bridle between the rings.
pub const LAMP: Vec3 = vec3(0.0, 0.55, 0.0);

const CREAM: Vec3 = vec3(0.85, 0.8, 0.66);
const INDIGO: Vec3 = vec3(0.02, 0.06, 0.25);

/// The gores' colours, from the front round each side to the back.
const COLORS: [Vec3; 5] =
    [vec3(0.8, 0.04, 0.03), vec3(0.9, 0.24, 0.02), vec3(0.9, 0.6, 0.04), CREAM, vec3(0.02, 0.42, 0.5)];

/// The dome under the cells. `round` counts gores from the back, and `down` runs from the crown to the hem.
fn dome(round: f32, down: f32) -> Vec3 {
    let radius = spline(&[0.4, 1.35, 2.25, 2.9, 3.2, 3.1], down);
    let height = spline(&[1.95, 2.05, 1.8, 1.3, 0.62, 0.0], down);
    let (side, back) = (round * TAU / GORES as f32).sin_cos();
    // The sides hang low to keep it straight, and the front is lifted to take in air.
    let skirt = down.powi(3) * (0.2 * back + 0.75 * side.powi(4));
    vec3(1.15 * radius * side, HEM + height - skirt, 0.95 * radius * back)
}

/// The cloth, blown out between its seams, `down` of the way over a ring.
fn surface(round: f32, ring: usize, down: f32, is_vent: bool) -> Vec3 {
    let arch = (round.fract() * PI).sin().max(0.0).powf(0.8);
    // A vent's lower edge is loose, and the hem is scalloped.
    let gap = if is_vent { 0.36 } else { 0.3 * f32::from(ring == 4) };
    let point = dome(round, RINGS[ring].lerp(RINGS[ring + 1], down * (1.0 - gap * arch)));
    let swell = 0.055 * point.xz().length() + 0.04 * (down * PI).sin() + 0.16 * down * f32::from(is_vent);
    point + (point - Vec3::Y * (HEM - 0.5)).normalize() * swell * arch
}

/// How many gores lie between this one and the back.
fn from_back(gore: u32) -> u32 {
    gore.min(GORES - 1 - gore)
}

fn dye(gore: u32, ring: usize) -> Vec3 {
    match ring {
        0 => INDIGO,
        4 if from_back(gore).is_multiple_of(2) => INDIGO,
        4 => CREAM,
        _ => COLORS[(GORES / 2 - 1 - from_back(gore)) as usize % COLORS.len()],
    }
}

/// The cloth as the lamp under it lights it: brightest round the crown, and in the belly of each cell.
/// As a texture that light costs no lamp. Gores run along u, and rings along v.
pub fn lamplight() -> Texture {
    Texture::color(16 * GORES, |uv| {
        let place = uv * CELLS;
        let belly = 0.3 + 0.7 * (place.x.fract() * PI).sin();
        let fall = spline(&[1.0, 1.0, 0.55, 0.26, 0.16, 0.2], uv.y);
        let dye = dye(place.x as u32, place.y as usize);
        // The hem's bulbs light its indigo cells, which would otherwise be lost against the sky.
        (dye * belly * if dye == INDIGO { fall.max(0.75) } else { fall }).extend(1.0)
    })
}

/// The panel of one gore in one ring.
fn cell(gore: u32, ring: usize) -> Mesh {
    let is_vent = matches!((ring, from_back(gore)), (2, 0 | 1 | 3 | 4 | 6) | (3, 0..=5));
    let color = dye(gore, ring);
    let mut cell = Mesh::sheet(6, 3, |uv| surface(gore as f32 + uv.x, ring, uv.y, is_vent));
    // The seams are doubled cloth, and darker.
    cell.colors = cell.uvs.iter().map(|uv| (color * if uv.x.fract() == 0.0 { 0.7 } else { 1.0 }).extend(1.0)).collect();
    cell.uvs.iter_mut().for_each(|uv| *uv = (vec2(gore as f32, ring as f32) + *uv * 0.92 + 0.04) / CELLS);
    cell
}

pub fn cloth() -> Mesh {
    (0..GORES).map(|gore| (0..RINGS.len() - 1).map(|ring| cell(gore, ring)).collect::<Mesh>().smoothed()).collect()
}

/// Where small bulbs hang from the hem.
pub fn bulbs() -> impl Iterator<Item = Vec3> {
    steps(3 * GORES).skip(1).map(|t| surface(t * GORES as f32, 4, 1.0, false) - Vec3::Y * 0.05)
}

/// One from each seam. They are dark, to show against the sun.
pub fn lines() -> Lines {
    let mut lines = Lines { least_opacity: 0.4, ..Lines::new(0.008, CREAM * 0.14) };
    let ends = (0..GORES).map(|seam| dome(seam as f32, 1.0));
    lines.segments.extend(ends.map(|end| [Vec3::X * GATHERING.copysign(end.x), end]));
    lines.add_path([Vec3::X * GATHERING, LAMP, Vec3::NEG_X * GATHERING]);
    lines
}
