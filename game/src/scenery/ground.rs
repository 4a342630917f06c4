//! The bay's sand, from the sea bed to the hills behind the dunes.

use moonwake::prelude::*;

use super::kit::on_sand;
use super::layout::{FLOOR, Plot, TERRACE, hearth};
use super::set::Set;

/// The waterline is an arc around this point (X and Z) that passes through the origin.
const BAY_CENTRE: Vec2 = vec2(0.0, 100.0);

/// How far the sand runs each way along the shore, and out to sea and inland, in metres.
const HALF_LENGTH: f32 = 150.0;
const SEAWARD: f32 = 24.0;
const INLAND: f32 = 190.0;

/// The width of one repeat of the ripples, in metres.
const RIPPLE_TILE: f32 = 4.2;

/// The sand that the lamps reach, which has a lightmap.
const LIT: Plot = Plot { min: vec2(-9.0, -27.0), max: vec2(27.0, 4.0) };

/// Within this many metres of the fire, the lightmap is fine enough for the shadow of a foot.
const FIRESIDE: f32 = 3.7;

/// The X and Z of a point `along` the shore from its middle and `inland` from the waterline, in metres.
pub fn beach_point(along: f32, inland: f32) -> Vec2 {
    BAY_CENTRE + Vec2::from_angle(along / BAY_CENTRE.y).rotate(Vec2::NEG_Y) * (BAY_CENTRE.y + inland)
}

/// The inverse of [`beach_point`].
pub fn along_and_inland(point: Vec2) -> Vec2 {
    let offset = point - BAY_CENTRE;
    vec2(offset.x.atan2(-offset.y) * BAY_CENTRE.y, offset.length() - BAY_CENTRE.y)
}

/// The height of the sand at X and Z, in metres above the still sea.
pub fn ground_height(point: Vec2) -> f32 {
    let Vec2 { x: along, y: inland } = along_and_inland(point);
    let lumps = |width: f32, seed| noise(point / width, 1024, seed);
    let mut height = 0.06 * inland.min(22.0) + 0.09 * lumps(11.0, 1) - 6.5 * smoothstep(-7.0, -SEAWARD, inland);
    // The boat and the people ask about the beach at every step, so it does not pay for the land behind it.
    if inland > 13.0 {
        height += smoothstep(13.0, 44.0, inland) * (4.6 + 2.6 * lumps(27.0, 2));
        height += smoothstep(13.5, 21.0, inland) * (0.45 + 1.25 * lumps(7.5, 3));
        // Hills rise on both sides of the pass where the moon comes up.
        let hills = 1.0 + 5.0 * smoothstep(4.0, 30.0, (along + 12.0).abs());
        height += smoothstep(60.0, 120.0, inland) * hills * (1.0 + 0.5 * lumps(70.0, 4));
        height += smoothstep(110.0, INLAND - 10.0, inland) * 17.0 * smoothstep(26.0, 56.0, (along + 9.0).abs());
        // The bar stands in a hollow.
        height = height.lerp(height.min(FLOOR - 0.3), smoothstep(7.0, 1.2, TERRACE.distance(point)));
    }
    // The sand sinks under the headlands at both ends.
    height.lerp(-8.0, smoothstep(0.6 * HALF_LENGTH, HALF_LENGTH, along.abs()))
}

/// How overgrown the ground is, from 0 on bare sand to 1.
pub fn scrub(point: Vec2) -> f32 {
    smoothstep(21.0, 30.0, along_and_inland(point).y + 9.0 * noise(point / 10.0, 1024, 10))
}

/// How thickly grass grows on the dunes, from 0 to 1.
pub fn turf(point: Vec2) -> f32 {
    let inland = along_and_inland(point).y;
    // It holds the tops of the hummocks.
    let hummock = 0.8 * noise(point / 7.5, 1024, 3) + 0.6 * noise(point / 3.5, 1024, 11);
    smoothstep(12.5, 15.5, inland) * smoothstep(-0.15, 0.2, hummock + (inland - 18.0) * 0.04)
}

pub fn build(set: &mut Set) {
    // Cells are smallest at the middle of the waterline, where the cameras are.
    let spread = |t: f32| t * (0.3 + 0.7 * t * t);
    let mut whole = Mesh::sheet(76, 44, |uv| {
        let out = 1.0 - uv.y * 1.25;
        let inland = if out > 0.0 { INLAND * out * (0.2 + 0.8 * out.powi(4)) } else { SEAWARD * spread(out / 0.25) };
        on_sand(beach_point(HALF_LENGTH * spread(uv.x * 2.0 - 1.0), inland))
    })
    .painted(|position| color(position.xz()));
    whole.uvs = whole.positions.iter().map(|position| position.xz() / RIPPLE_TILE).collect();

    // Strips, so that those out of view are culled.
    let mut strips = vec![Vec::new(); 8];
    let (mut lit, mut fireside, mut hills) = (Vec::new(), Vec::new(), strips.clone());
    for triangle in whole.triangles() {
        let corners = triangle.map(|corner| whole.positions[corner].xz());
        let middle = corners.iter().sum::<Vec2>() / 3.0;
        let strip = ((along_and_inland(middle).x / HALF_LENGTH + 1.0) * 4.0) as usize;
        let part = if corners.iter().all(|&corner| TERRACE.distance(corner) == 0.0) {
            continue;
        } else if middle.distance(hearth().xz()) < FIRESIDE {
            &mut fireside
        } else if LIT.distance(middle) == 0.0 {
            &mut lit
        } else if corners.iter().all(|&corner| scrub(corner) > 0.9) {
            &mut hills[strip]
        } else {
            &mut strips[strip]
        };
        part.extend(triangle.map(|corner| corner as u32));
    }
    // The edges of the dunes' own shadows would show their triangles.
    set.without_live_shadows(|set| {
        set.lit("sand by the bar", whole.part(&lit), set.finishes.lamplit_sand);
        set.lit("sand by the fire", whole.part(&fireside), set.finishes.lamplit_sand).detail = 2.4;
    });
    strips.iter().for_each(|strip| set.shadowless("sand", whole.part(strip), set.finishes.sand));
    whole.uvs.iter_mut().for_each(|uv| *uv *= 0.22);
    for strip in hills.iter().filter(|strip| !strip.is_empty()) {
        set.shadowless("hills", whole.part(strip).colored(Vec3::splat(0.7)), set.finishes.forest);
    }
}

/// Sand that pales away from the water, with scrub over the dunes.
fn color(point: Vec2) -> Vec3 {
    let inland = along_and_inland(point).y;
    let sand = vec3(0.84, 0.67, 0.45).lerp(vec3(0.92, 0.79, 0.56), smoothstep(3.0, 14.0, inland));
    let sand = sand * (1.0 + 0.09 * noise(point / 4.0, 1024, 9));
    let green = vec3(0.08, 0.13, 0.04).lerp(vec3(0.03, 0.08, 0.03), smoothstep(26.0, 38.0, inland));
    sand.lerp(vec3(0.24, 0.27, 0.1), 0.7 * turf(point)).lerp(green, scrub(point))
}
