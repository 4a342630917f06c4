//! A small, lit pool, whose water is a sprite sheet.

use std::f32::consts::TAU;

use moonwake::glam::{UVec2, Vec2Swizzles};
use moonwake::prelude::*;

use crate::scenery::finishes::cells;
use crate::scenery::kit::*;
use crate::scenery::layout::{FLOOR, POOL};
use crate::scenery::set::Set;

const AQUA: Vec3 = vec3(0.1, 0.72, 0.85);

/// The sheet's frames along each side.
const FRAMES: u32 = 5;

/// The point at `angle` around the water, `out` from its edge and `up` from the terrace.
pub fn rim(angle: f32, out: f32, up: f32) -> Vec3 {
    level(POOL.centre() + rounded(angle, 3.0) * (POOL.size() / 2.0 + out), FLOOR + up)
}

pub fn build(set: &mut Set) {
    let ring = |(out, up): (f32, f32)| -> Vec<Vec3> { steps(28).map(|t| rim(t * TAU, out, up)).collect() };
    let section = [(0.0, -0.2), (0.0, 0.0), (-0.03, 0.04), (0.02, 0.08), (0.26, 0.08), (0.32, -0.01)];
    let mut coping = Mesh::loft(&section.map(ring)).painted(|point| if point.y < FLOOR - 0.1 { AQUA } else { CREAM });
    for x in [-0.25, 0.25] {
        let at = |out: f32, up: f32| rim(TAU / 4.0, out, up) + Vec3::Z * x;
        let rail = [at(0.42, 0.0), at(0.36, 0.5), at(0.05, 0.62), at(-0.2, 0.4), at(-0.24, -0.2)];
        coping.append(limb(&rail, &[0.022], 8, 4).colored(Vec3::splat(0.6)));
    }
    set.lit("pool's rim", coping, set.finishes.paint).detail = 1.6;

    let sheet =
        SpriteSheet::cut(set.assets, &caustics(), UVec2::splat(FRAMES), 10.0).expect("the sheet holds its frames");
    let frame = Some(sheet.frames[0].into());
    let material = set.assets.materials.add(Material {
        roughness: 0.1,
        emissive: Vec3::splat(0.55),
        color_texture: frame,
        emissive_texture: frame,
        ..Material::default()
    });
    let mut water = Mesh::polygon(&ring((0.01, -0.06))[1..]);
    water.uvs = water.positions.iter().map(|point| point.xz() / 1.9).collect();
    let water = set.model(water.colored(Vec3::splat(0.55)), material);
    set.place((Name::new("pool"), Transform::default(), water, sheet, CastsNoShadow));
    let float = crate::scenery::props::life_ring().transformed(Transform::at(rim(4.0, -0.8, -0.04)).scaled(1.3));
    set.unbaked("swim ring", float, set.finishes.paint);
    for x in [-1.1, 1.1] {
        let light = Light { radius: 0.4, ..Light::point(AQUA, 2.6, 4.5) };
        set.baked_lamp(level(POOL.centre() + Vec2::X * x, FLOOR + 0.5), light);
    }
}

/// The net of light on a pool's floor, in frames that tile and that loop.
fn caustics() -> Texture {
    Texture::color(64 * FRAMES, |uv| {
        let (frame, uv) = ((uv * FRAMES as f32).floor(), (uv * FRAMES as f32).fract());
        let turn = (frame.x + frame.y * FRAMES as f32) / FRAMES.pow(2) as f32;
        let wobble = ((uv.yx() * 3.0 + turn) * TAU).map(f32::sin) * 0.13;
        let [near, next] = cells(uv * 4.0 + wobble, 4, turn);
        (AQUA * vec3(0.3, 0.55, 0.65) * (0.8 + 0.5 * near))
            .lerp(vec3(0.55, 0.95, 1.0), (-9.0 * (next - near)).exp() * 0.8)
            .extend(1.0)
    })
}
