//! The store room behind the bar: boarded walls, shelves of bottles, and a door that swings.

use moonwake::prelude::*;

use crate::scenery::kit::*;
use crate::scenery::layout::{EAVES, FLOOR, STORE};
use crate::scenery::set::Set;

/// The doorway's left and right X, and its height.
const DOORWAY: [f32; 2] = [9.9, 10.83];
const DOOR_HEIGHT: f32 = 2.08;

/// The shelves' left and right X, and their heights.
const SHELF_ENDS: [f32; 2] = [5.0, 9.0];
const SHELVES: [f32; 2] = [1.28, 1.82];

/// Marks the door. A component.
#[derive(Clone, Copy)]
struct Door;

pub fn build(set: &mut Set) {
    let mut random = Random::new(41);
    set.lit("store room", walls(&mut random), set.finishes.wood).detail = 1.6;
    let hinge = vec3(DOORWAY[1] - 0.02, FLOOR + 0.02, STORE.max.y + 0.04);
    set.moving("door", door(&mut random), set.finishes.wood, Transform::at(hinge), Door);
    set.baked_lamp(vec3(10.0, FLOOR + 2.2, STORE.centre().y), Light { radius: 0.1, ..Light::point(WARM, 4.0, 3.0) });
    set.prop("kegs", crate::scenery::props::barrel().moved(vec3(10.6, FLOOR, -20.1)), set.finishes.wood);

    let mut bottles = Mesh::default();
    for height in SHELVES {
        let mut x = SHELF_ENDS[0] + 0.2;
        while x < SHELF_ENDS[1] - 0.1 {
            bottles.append(bottle(&mut random).moved(vec3(x, FLOOR + height + 0.02, STORE.max.y + 0.17)));
            x += random.range(0.16..0.42);
        }
    }
    set.shadowless("bottles", bottles, set.finishes.glow);
    for x in [5.7, 7.0, 8.3] {
        let light = Light { radius: 0.15, ..Light::point(vec3(1.0, 0.7, 0.35), 1.2, 2.4) };
        set.baked_lamp(vec3(x, FLOOR + 2.3, STORE.max.y + 0.45), light);
    }
}

/// Now and then the breeze throws the door open, and its spring brings it back with a bounce.
pub fn swing_door(world: &mut World, context: &mut Context) {
    const PERIOD: f64 = 9.0;
    let degrees =
        spline(&[14.0, 10.0, 52.0, 78.0, 72.0, 40.0, 6.0, 22.0, 9.0, 14.0], (context.time / PERIOD).fract() as f32);
    for transform in world.query_mut::<&mut Transform>().with::<&Door>() {
        transform.rotation = Quat::from_rotation_y(f32::to_radians(degrees));
    }
}

/// Upright boards from `from` to `to` along the floor, whose faces look to the right of that way.
fn boarding(from: Vec2, to: Vec2, heights: [f32; 2], random: &mut Random) -> Mesh {
    let count = (from.distance(to) / 0.27).round();
    let out = level((to - from).normalize().perp(), 0.0);
    let one = |index: u32| {
        // A groove, a bevel, the face and a bevel.
        let across = [(0.0, -0.02), (0.07, 0.0), (0.93, 0.0), (1.0, -0.02)];
        let row = |up: f32| {
            across.map(|(t, depth)| level(from.lerp(to, (index as f32 + t) / count), FLOOR + up) + out * depth)
        };
        let mut board = Mesh::loft(&[row(heights[1]), row(heights[0])]).creased(20.0);
        let (shift, paint) = (random.unit(), TEAL.lerp(vec3(0.2, 0.42, 0.38), random.unit() * 0.7));
        board.uvs =
            board.uvs.iter().zip(&board.positions).map(|(uv, at)| vec2(at.y * 0.5, uv.x * 0.6) + shift).collect();
        board.colored(paint)
    };
    let mut wall: Mesh = (0..count as u32).map(one).collect();
    let inside = |up: f32| [to, from].map(|end| level(end, FLOOR + up) - out * 0.05);
    wall.append(Mesh::loft(&[inside(heights[1]), inside(heights[0])]).colored(vec3(0.6, 0.45, 0.28)));
    wall
}

fn walls(random: &mut Random) -> Mesh {
    let (min, max, top) = (STORE.min, STORE.max, EAVES + 0.32);
    let jambs = DOORWAY.map(|x| vec2(x, max.y));
    let round = [jambs[1], max, vec2(max.x, min.y), min, vec2(min.x, max.y), jambs[0]];
    let mut walls: Mesh = round.windows(2).map(|ends| boarding(ends[0], ends[1], [0.0, top], random)).collect();
    walls.append(boarding(jambs[0], jambs[1], [DOOR_HEIGHT, top], random));

    let mut trim =
        |from: Vec3, to: Vec3, section: Vec2, color: Vec3| walls.append(board(from, to, section).colored(color));
    for corner in round {
        let height = if jambs.contains(&corner) { DOOR_HEIGHT } else { top };
        trim(level(corner, FLOOR), level(corner, FLOOR + height), vec2(0.1, 0.13), CREAM);
    }
    let lintel = |x: f32| vec3(x, FLOOR + DOOR_HEIGHT + 0.05, max.y);
    trim(lintel(DOORWAY[0] - 0.12), lintel(DOORWAY[1] + 0.12), vec2(0.16, 0.11), CREAM);
    trim(level(round[4], FLOOR + top), level(max, FLOOR + top), vec2(0.15, 0.12), CREAM);
    for (height, depth) in [(0.9, 0.45), (SHELVES[0], 0.28), (SHELVES[1], 0.28)] {
        let [left, right] = SHELF_ENDS.map(|x| vec3(x, FLOOR + height, max.y + depth / 2.0));
        trim(left, right, vec2(depth, 0.045), vec3(0.3, 0.16, 0.07));
    }
    for x in SHELF_ENDS {
        let foot = vec3(x, FLOOR, max.y + 0.15);
        trim(foot, foot + Vec3::Y * 2.25, vec2(0.05, 0.3), vec3(0.3, 0.16, 0.07));
    }
    walls
}

/// It hangs from a hinge at the origin, along -X: four boards, their ledges and brace, and a brass porthole.
fn door(random: &mut Random) -> Mesh {
    let (width, height) = (DOORWAY[1] - DOORWAY[0] - 0.08, DOOR_HEIGHT - 0.05);
    let upright = |index: u32| {
        let foot = Vec3::NEG_X * (index as f32 + 0.5) * width / 4.0;
        board(foot, foot + Vec3::Y * height, vec2(width / 4.0, 0.04)).colored(CORAL * random.range(0.85..1.1))
    };
    let mut door: Mesh = (0..4).map(upright).collect();
    let at = |across: f32, up: f32| vec3(-across * width, up, 0.03);
    for [from, to] in
        [[at(0.03, 0.25), at(0.97, 0.25)], [at(0.03, 1.1), at(0.97, 1.1)], [at(0.08, 0.3), at(0.92, 1.05)]]
    {
        door.append(board(from, to, vec2(0.03, 0.11)).colored(CORAL * 0.8));
    }
    let porthole = [hoop(0.15, 0.025, 12, 4).colored(OCHRE), turned(&[(0.0, 0.005), (0.15, 0.0)], 12, TEAL * 0.3)];
    let facing_out = Transform::at(at(0.5, 1.58)).rotated(Quat::from_rotation_x(90_f32.to_radians()));
    door.append(Mesh::from_iter(porthole).transformed(facing_out));
    door
}

/// Lit from behind, so it is brightest low down, where it is full.
pub fn bottle(random: &mut Random) -> Mesh {
    let glasses = [vec3(0.9, 0.36, 0.04), vec3(0.08, 0.42, 0.1), vec3(0.6, 0.05, 0.04), vec3(0.1, 0.4, 0.55), CREAM];
    let (glass, height, girth) =
        (glasses[random.bits() as usize % glasses.len()], random.range(0.27..0.37), random.range(0.038..0.055));
    let shoulder = height * random.range(0.5..0.66);
    Mesh::lathe(&[(0.013, height), (0.015, shoulder + 0.05), (girth, shoulder), (girth, 0.0)], 6)
        .painted(|point| glass * (0.75 - 0.62 * point.y / height))
}
