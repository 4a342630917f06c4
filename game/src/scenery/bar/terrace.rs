//! The tiled terrace, its wall and steps, its rope fence and its pots.

use std::f32::consts::TAU;

use moonwake::glam::Vec2Swizzles;
use moonwake::prelude::*;

use super::pool;
use crate::scenery::finishes::cells;
use crate::scenery::kit::*;
use crate::scenery::layout::{FLOOR, POOL, RISER, STEPS, TERRACE, TREADS};
use crate::scenery::plants::fern;
use crate::scenery::set::Set;

/// The width of one repeat of the tiles, in metres.
const TILE_REPEAT: f32 = 2.2;

const POTS: [Vec2; 4] = [vec2(3.8, -11.75), vec2(12.3, -18.9), vec2(19.1, -12.1), vec2(3.7, -17.0)];

/// Each run of fence, from end to end.
const FENCES: [[Vec2; 2]; 5] = [
    [vec2(3.2, -11.2), vec2(6.8, -11.2)],
    [vec2(9.6, -11.2), vec2(13.0, -11.2)],
    [vec2(17.0, -11.2), vec2(19.8, -11.2)],
    [vec2(3.2, -11.2), vec2(3.2, -15.0)],
    [vec2(19.8, -11.2), vec2(19.8, -21.3)],
];

pub fn build(set: &mut Set) {
    let mut random = Random::new(61);
    // With vertex colours it shares the sand's shader.
    set.lit("terrace", floor().colored(Vec3::ONE), set.finishes.tiles).detail = 1.6;
    let color_texture = Some(set.assets.textures.add(Texture::color(256, rubble)).into());
    let masonry = set.assets.materials.add(Material { color_texture, ..Material::default() });
    set.lit("terrace's wall", wall(), masonry);
    set.lit("terrace's kerb", kerb(&mut random), set.finishes.stone);
    let tread = |index: u32| {
        let depth = STEPS.size().y / TREADS as f32;
        let (top, z) = (FLOOR - RISER * (index + 1) as f32, STEPS.min.y + depth * (index as f32 + 0.5));
        let [left, right] = [STEPS.min.x, STEPS.max.x].map(|x| vec3(x, top - 0.035, z));
        let under = vec3(0.0, -0.33, -0.03);
        let riser = board(left + under + Vec3::X * 0.06, right + under - Vec3::X * 0.06, vec2(depth, 0.6));
        [
            board(left, right, vec2(depth + 0.04, 0.07)).colored(timber(&mut random)),
            riser.colored(vec3(0.14, 0.1, 0.07)),
        ]
    };
    set.lit("steps", (0..TREADS).flat_map(tread).collect(), set.finishes.wood).detail = 1.6;
    set.prop("fence", FENCES.into_iter().map(|ends| fence(ends, &mut random)).collect(), set.finishes.wood);

    let pot = [(0.0, 0.44), (0.23, 0.44), (0.27, 0.5), (0.24, 0.42), (0.29, 0.27), (0.17, 0.0)];
    let pots = POTS.map(|point| turned(&pot, 9, vec3(0.5, 0.19, 0.09)).moved(level(point, FLOOR)));
    set.prop("pots", pots.into_iter().collect(), set.finishes.paint);
    let fern = set.model(fern(), set.finishes.leaf);
    for point in POTS {
        set.place((standing(level(point, FLOOR + 0.42), point.x * 50.0).scaled(0.85), fern));
    }
    for point in [vec2(2.0, -12.0), vec2(21.2, -11.8)] {
        set.place((standing(on_sand(point), point.x * 50.0).scaled(1.7), fern));
    }
}

fn corners() -> [Vec2; 4] {
    [vec2(TERRACE.min.x, TERRACE.max.y), TERRACE.max, vec2(TERRACE.max.x, TERRACE.min.y), TERRACE.min]
}

/// Rays from the pool's rim to the terrace's edge, one of them to each corner.
fn floor() -> Mesh {
    let (middle, half) = (POOL.centre(), POOL.size() / 2.0);
    let to_corners = corners().map(|corner| ((corner - middle) / half).yx().to_angle().rem_euclid(TAU));
    let mut angles: Vec<f32> = steps(24).map(|t| t * TAU).chain(to_corners).collect();
    angles.sort_by(f32::total_cmp);
    let rim: Vec<Vec3> = angles.iter().map(|&angle| pool::rim(angle, 0.1, 0.0)).collect();
    let edge = |point: &Vec3| {
        let ray = point.xz() - middle;
        level(middle + ray * ((TERRACE.min - middle) / ray).max((TERRACE.max - middle) / ray).min_element(), FLOOR)
    };
    let edge: Vec<Vec3> = rim.iter().map(edge).collect();
    let mut floor = Mesh::loft(&[rim, edge]);
    floor.uvs = floor.positions.iter().map(|point| point.xz() / TILE_REPEAT).collect();
    floor
}

/// Field stones in dark joints, each lit a little from above.
fn rubble(uv: Vec2) -> Vec4 {
    let at = uv * 6.0 + 0.14 * fractal_noise(uv * 8.0, 8, 2, 64);
    let ([near, next], [above, _]) = (cells(at, 6, 0.0), cells(at - Vec2::Y * 0.05, 6, 0.0));
    let stone = vec3(0.95, 0.74, 0.52).lerp(vec3(0.62, 0.58, 0.54), 0.5 + noise(uv * 5.0, 5, 65));
    (stone * (0.3 + smoothstep(0.0, 0.14, next - near) * (0.5 + 3.0 * (above - near)))).extend(1.0)
}

/// It leans back a little, as a dry wall does.
fn wall() -> Mesh {
    let side = |index: usize| {
        let (from, to) = (corners()[index], corners()[(index + 1) % 4]);
        let point = |uv: Vec2| {
            let top = from.lerp(to, uv.x);
            level(top + (top - TERRACE.centre()).signum() * 0.12 * uv.y, FLOOR - 0.1 - 0.9 * uv.y)
        };
        let mut side = Mesh::sheet(1, 1, point);
        side.uvs.iter_mut().for_each(|uv| *uv *= vec2(from.distance(to) / 2.3, 0.65));
        side
    };
    (0..4).map(side).collect::<Mesh>().colored(Vec3::splat(0.7))
}

/// Slabs along the top of the wall.
fn kerb(random: &mut Random) -> Mesh {
    let (corners, mut kerb) = (corners(), Mesh::default());
    for side in 0..4 {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let count = (from.distance(to) / if side == 0 { 1.0 } else { 2.1 }).round();
        let inward = level((from - to).normalize().perp(), 0.0);
        for index in 0..count as u32 {
            let [start, end] = [0.0, 1.0].map(|t| level(from.lerp(to, (index as f32 + t) / count), FLOOR - 0.05));
            let size = vec3(random.range(0.3..0.38), 0.12 + random.range(0.0..0.012), start.distance(end));
            let mut stone = Mesh::bevelled_box(size, 0.035)
                .transformed(Transform::at(start.midpoint(end) + inward * 0.09).looking_at(end + inward * 0.09));
            stone.uvs.iter_mut().for_each(|uv| *uv = *uv * 0.4 + index as f32 * 0.31);
            kerb.append(
                without_sides(stone, &[Vec3::NEG_Y, inward * 0.6])
                    .colored(vec3(0.62, 0.55, 0.45) * random.range(0.8..1.1)),
            );
        }
    }
    kerb
}

fn fence([from, to]: [Vec2; 2], random: &mut Random) -> Mesh {
    let posts: Vec<Vec3> =
        steps((from.distance(to) / 1.9).round() as u32).map(|t| level(from.lerp(to, t), FLOOR)).collect();
    let mut fence: Mesh =
        posts.iter().map(|&foot| pole(foot, foot + Vec3::Y * 0.82, 0.06, 6).colored(timber(random))).collect();
    posts.windows(2).for_each(|pair| fence.append(rope(pair[0], pair[1], 0.16, 0.022).moved(Vec3::Y * 0.68)));
    fence
}
