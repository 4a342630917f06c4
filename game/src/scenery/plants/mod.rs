//! Where the palms grow, and the wind in them.

mod canvas;
mod palm;
mod sprites;
mod thicket;
mod undergrowth;

use std::f64::consts::TAU;

use moonwake::prelude::*;

pub use self::canvas::Canvas;
pub use self::palm::fern;
use self::palm::{Detail, crown, spine, trunk};
pub use self::sprites::{Sprite, atlas, treetops};
pub use self::thicket::{Thicket, toward_audience};
use super::beach_point;
use super::kit::{WARM, on_sand, standing};
use super::set::Set;

/// How far a middling palm strays from a near one, in metres.
const COARSENESS: f32 = 0.05;

/// The palms that are seen from close by: their X and Z, and the way from foot to crown.
const SPECIMENS: [(Vec2, Vec3); 6] = [
    (vec2(0.6, -14.2), vec3(-2.4, 7.2, 3.0)),
    (vec2(-0.6, -16.4), vec3(-3.0, 9.4, -0.4)),
    (vec2(14.4, -23.4), vec3(-1.2, 9.6, 1.8)),
    (vec2(21.8, -13.2), vec3(1.4, 8.2, 2.6)),
    (vec2(22.8, -16.0), vec3(2.8, 6.2, -0.2)),
    (vec2(28.5, -4.4), vec3(-2.6, 5.4, 5.4)),
];

/// Where the others stand in groups: along the shore, inland, and how many.
const GROVES: [(f32, f32, u32); 10] = [
    (-62.0, 12.0, 3),
    (-49.0, 15.0, 3),
    (-35.0, 20.0, 3),
    (-21.0, 19.5, 2),
    (-10.0, 27.0, 1),
    (6.3, 28.0, 2),
    (21.0, 26.0, 2),
    (35.0, 15.0, 3),
    (48.0, 12.0, 3),
    (66.0, 13.0, 3),
];

/// Fronds that the wind rocks about the top of their trunk. A component.
#[derive(Clone, Copy)]
struct Sway {
    rest: Quat,
    /// Of the gusts and of the turns about each axis, as unit vectors.
    phases: [Vec2; 4],
}

pub fn build(set: &mut Set) {
    let mut random = Random::new(5);
    let mut share = |part, parts| levels(set, set.finishes.leaf, |detail| crown(detail, part, parts));
    // A specimen's crown is in three parts, which sway apart.
    let (thirds, whole) = ([0, 1, 2].map(|part| share(part, 3)), [share(0, 1)]);
    let mut palms: Vec<_> = SPECIMENS.iter().map(|&(foot, reach)| (foot, reach, &thirds[..])).collect();
    for (along, inland, count) in GROVES {
        for index in 0..count {
            // They lean away from each other, and toward the sea.
            let out = Vec2::from_angle(index as f32 * 2.3 + along) * random.range(1.0..2.4);
            let reach = vec3(out.x * 1.2, random.range(5.5..10.0), out.y * 0.6 + random.range(0.6..2.4));
            palms.push((beach_point(along, inland) + out, reach, &whole[..]));
        }
    }
    for (foot, reach, crown) in palms {
        let mut plant = |set: &mut Set| plant_palm(set, on_sand(foot), reach, crown, &mut random);
        // Only those near the bar and in front of it throw shadows that are worth their cost.
        if (-30.0..32.0).contains(&foot.x) && foot.y > -22.0 { plant(set) } else { set.without_live_shadows(plant) }
    }
    for (foot, reach) in [SPECIMENS[0], SPECIMENS[3]] {
        fairy_lights(set, on_sand(foot), reach);
    }
    undergrowth::build(set);
}

fn levels(set: &mut Set, material: Handle<Material>, mesh: impl Fn(Detail) -> Mesh) -> (Model, Coarse) {
    (set.model(mesh(Detail::Near), material), set.coarse(mesh(Detail::Middling), COARSENESS))
}

fn plant_palm(set: &mut Set, foot: Vec3, reach: Vec3, crown: &[(Model, Coarse)], random: &mut Random) {
    let (model, coarse) = levels(set, set.finishes.wood, |detail| trunk(reach, detail));
    set.place((Name::new("palm"), Transform::at(foot), model, coarse, Tree));
    let mut top = standing(foot + reach, random.range(0.0..360.0)).scaled(random.range(0.9..1.12));
    top.rotation = Quat::from_rotation_arc(Vec3::Y, (reach + Vec3::Y * 12.0).normalize()) * top.rotation;
    for &(model, coarse) in crown {
        let phase = random.range(0.0..6.0);
        let phases = [foot.x * 0.08, phase, phase * 2.0, phase * 3.0].map(Vec2::from_angle);
        set.place((Name::new("fronds"), top, model, coarse, Sway { rest: top.rotation, phases }, NoShadowDisc));
    }
}

/// Tiny bulbs wound up a trunk, whose glow catches the fronds from below.
fn fairy_lights(set: &mut Set, foot: Vec3, reach: Vec3) {
    for t in steps(44) {
        let (middle, radius) = spine(reach, 0.12 + 0.76 * t);
        set.halo(foot + middle + Vec3::X.rotate_y(t * 50.0) * (radius + 0.06), 0.04, WARM * 14.0);
    }
    for t in [0.25, 0.6] {
        set.baked_lamp(foot + spine(reach, t).0 + Vec3::Z * 0.9, Light { radius: 0.4, ..Light::point(WARM, 2.2, 6.0) });
    }
    set.place((Name::new("fairy lights"), Transform::at(foot + spine(reach, 0.78).0), Light::point(WARM, 9.0, 5.0)));
}

/// Rocks the fronds, in gusts that run along the shore.
pub fn sway(world: &mut World, context: &mut Context) {
    // Each entity only shifts these waves, which takes no more sines.
    let waves = [0.45, 1.3, 0.9, 1.7].map(|pace: f64| Vec2::from_angle((context.time * pace % TAU) as f32));
    for (transform, sway) in world.query_mut::<(&mut Transform, &Sway)>() {
        let [gust, x, y, z] = std::array::from_fn(|index| waves[index].dot(sway.phases[index]));
        let half_turn = vec3(x, 0.8 * y, 0.6 + z) * (0.018 + 0.01 * gust);
        transform.rotation = Quat::from_vec4(half_turn.extend(1.0)).normalize() * sway.rest;
    }
}
