//! The bay's sand, from the sea bed to the hills behind the dunes.

use std::f32::consts::TAU;

use moonwake::prelude::*;

/// The waterline is an arc around this point (X and Z) that passes through the origin.
const BAY_CENTRE: Vec2 = vec2(0.0, 100.0);

/// How far the sand runs each way along the shore, and out to sea and inland, in metres.
const HALF_LENGTH: f32 = 150.0;
const SEAWARD: f32 = 24.0;
const INLAND: f32 = 190.0;

/// The width of one repeat of the ripples, in metres.
const RIPPLE_TILE: f32 = 3.5;

/// The X and Z of a point `along` the shore from its middle and `inland` from the waterline, in metres.
pub fn beach_point(along: f32, inland: f32) -> Vec2 {
    BAY_CENTRE + Vec2::from_angle(along / BAY_CENTRE.y).rotate(Vec2::NEG_Y) * (BAY_CENTRE.y + inland)
}

/// The inverse of [`beach_point`].
fn along_and_inland(point: Vec2) -> Vec2 {
    let offset = point - BAY_CENTRE;
    vec2(offset.x.atan2(-offset.y) * BAY_CENTRE.y, offset.length() - BAY_CENTRE.y)
}

/// The height of the sand at X and Z, in metres above the still sea.
pub fn ground_height(point: Vec2) -> f32 {
    let Vec2 { x: along, y: inland } = along_and_inland(point);
    let lumps = |width: f32, seed| noise(point / width, 1024, seed);
    let beach = 0.06 * inland.min(22.0) + 0.09 * lumps(11.0, 1) - 6.5 * smoothstep(-7.0, -SEAWARD, inland);
    let dunes = smoothstep(13.0, 44.0, inland) * (4.6 + 2.6 * lumps(27.0, 2) + 0.9 * lumps(9.0, 3));
    let hills = smoothstep(60.0, INLAND * 0.8, inland) * (9.0 + 9.0 * lumps(95.0, 4) + 2.0 * lumps(31.0, 5));
    // The headlands sink into the sea at both ends.
    (beach + dunes + hills).lerp(-8.0, smoothstep(0.6 * HALF_LENGTH, HALF_LENGTH, along.abs()))
}

/// The sand as one mesh for the cells inside `lit`, and strips of the rest, which can be culled.
pub fn tiles(lit: Bounds) -> (Mesh, Vec<Mesh>) {
    // Cells are smallest at the middle of the waterline, where the cameras are.
    let spread = |t: f32| t * (0.3 + 0.7 * t * t);
    let mut whole = Mesh::sheet(96, 56, |uv| {
        let out = 1.0 - uv.y * 1.4;
        let inland = if out > 0.0 { INLAND * out * (0.17 + 0.83 * out * out) } else { SEAWARD * spread(out / 0.4) };
        let point = beach_point(HALF_LENGTH * spread(uv.x * 2.0 - 1.0), inland);
        vec3(point.x, ground_height(point), point.y)
    })
    .painted(|position| color(position.xz()));
    whole.uvs = whole.positions.iter().map(|position| position.xz() / RIPPLE_TILE).collect();

    const STRIPS: usize = 8;
    let mut corners = vec![Vec::new(); STRIPS + 1];
    for triangle in whole.triangles() {
        let middle = triangle.iter().map(|&corner| whole.positions[corner]).sum::<Vec3>() / 3.0;
        let strip = (along_and_inland(middle.xz()).x / HALF_LENGTH * 0.5 + 0.5) * STRIPS as f32;
        let is_lit = middle.clamp(lit.min, lit.max) == middle;
        corners[if is_lit { STRIPS } else { strip as usize }].extend(triangle.map(|corner| corner as u32));
    }
    let mut meshes: Vec<Mesh> = corners.iter().map(|corners| whole.part(corners)).collect();
    (meshes.remove(STRIPS), meshes)
}

/// Wind ripples, which tile.
pub fn ripples() -> Texture {
    Texture::normals(256, |uv| {
        let wander = fractal_noise(uv * 4.0, 4, 2, 6);
        let ridge = ((uv.y * 13.0 + uv.x * 3.0 + 1.1 * wander) * TAU).sin();
        0.0016 * ridge * (0.6 + 0.6 * noise(uv * 3.0, 3, 7)) + 0.0012 * fractal_noise(uv * 24.0, 24, 2, 8)
    })
}

/// Pale sand, with scrub over the dunes and hills.
fn color(point: Vec2) -> Vec3 {
    let sand = vec3(0.7, 0.54, 0.33) * (1.0 + 0.07 * noise(point / 5.0, 1024, 9));
    let scrub = smoothstep(24.0, 52.0, along_and_inland(point).y + 20.0 * noise(point / 12.0, 1024, 10));
    sand.lerp(vec3(0.075, 0.115, 0.04), scrub)
}
