//! Where the palms, the shrubs and the dune grass grow, and the wind in the palms.

mod palm;
mod undergrowth;

use std::f64::consts::TAU;

use moonwake::prelude::*;

pub use self::palm::far_palm;
use self::palm::{Detail, crown, trunk};
pub use self::undergrowth::fern;
use self::undergrowth::{shrub, tuft};
use super::beach_point;
use super::ground::{scrub, turf};
use super::kit::{on_sand, standing};
use super::layout::TERRACE;
use super::set::Set;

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
    (4.0, 28.0, 2),
    (21.0, 26.0, 2),
    (35.0, 15.0, 3),
    (48.0, 12.0, 3),
    (66.0, 13.0, 3),
];

/// The shrubs on the bank around the terrace, and their sizes.
const HEDGE: [(Vec2, f32); 8] = [
    (vec2(0.6, -19.4), 1.5),
    (vec2(1.4, -22.6), 2.1),
    (vec2(12.4, -24.0), 2.0),
    (vec2(16.0, -23.6), 1.6),
    (vec2(18.8, -24.2), 2.2),
    (vec2(22.0, -22.0), 1.8),
    (vec2(22.4, -18.8), 1.4),
    (vec2(-1.6, -14.6), 0.9),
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
    let near = [0, 1, 2].map(|part| set.model(crown(Detail::Near, part, 3), set.finishes.leaf));
    let middling = [set.model(crown(Detail::Middling, 0, 1), set.finishes.leaf)];
    let mut palms: Vec<_> = SPECIMENS.iter().map(|&(foot, reach)| (foot, reach, Detail::Near)).collect();
    for (along, inland, count) in GROVES {
        for index in 0..count {
            // They lean away from each other, and toward the sea.
            let out = Vec2::from_angle(index as f32 * 2.3 + along) * random.range(1.0..2.4);
            let reach = vec3(out.x * 1.2, random.range(5.5..10.0), out.y * 0.6 + random.range(0.6..2.4));
            palms.push((beach_point(along, inland) + out, reach, Detail::Middling));
        }
    }
    for (foot, reach, detail) in palms {
        let (foot, model) = (on_sand(foot), set.model(trunk(reach, detail), set.finishes.wood));
        set.place((Name::new("palm"), Transform::at(foot), model, Tree));
        let mut top = standing(foot + reach, random.range(0.0..360.0)).scaled(random.range(0.9..1.12));
        top.rotation = Quat::from_rotation_arc(Vec3::Y, (reach + Vec3::Y * 12.0).normalize()) * top.rotation;
        for &fronds in if detail == Detail::Near { &near[..] } else { &middling[..] } {
            let phase = random.range(0.0..6.0);
            let phases = [foot.x * 0.08, phase, phase * 2.0, phase * 3.0].map(Vec2::from_angle);
            set.place((Name::new("fronds"), top, fronds, Sway { rest: top.rotation, phases }, NoShadowDisc));
        }
    }
    let bush = |(point, size): (Vec2, f32)| {
        shrub(Detail::Near, &mut random).transformed(standing(on_sand(point), point.x * 50.0).scaled(size))
    };
    set.prop("hedge", HEDGE.map(bush).into_iter().collect(), set.finishes.leaf);
    for stretch in -3..3 {
        undergrowth(set, stretch as f32 * 24.0..(stretch + 1) as f32 * 24.0, &mut random);
    }
}

/// Plants one stretch of the dunes, in most detail near the bar.
fn undergrowth(set: &mut Set, along: std::ops::Range<f32>, random: &mut Random) {
    let detail = |point: Vec2, near: f32| if TERRACE.distance(point) < near { Detail::Near } else { Detail::Middling };
    let plenty = 1.0 - (along.start + along.end - 10.0).abs() / 180.0;
    let (mut grass, mut shrubs) = (Mesh::default(), Mesh::default());
    for _ in 0..(270.0 * plenty) as u32 {
        let point = beach_point(random.range(along.clone()), random.range(13.0..27.0));
        if random.unit() < 0.6 * turf(point) && TERRACE.distance(point) > 0.5 {
            let place = standing(on_sand(point), random.range(-40.0..40.0)).scaled(random.range(0.8..1.5));
            grass.append(tuft(detail(point, 6.0), random).transformed(place));
        }
    }
    for _ in 0..(24.0 * plenty) as u32 {
        let point = beach_point(random.range(along.clone()), random.range(24.0..44.0));
        if scrub(point) > 0.15 && TERRACE.distance(point) > 4.0 {
            let place = standing(on_sand(point), random.range(0.0..360.0));
            shrubs.append(
                shrub(Detail::Middling, random).transformed(place.scaled(random.range(1.0..1.8) + scrub(point))),
            );
        }
    }
    set.shadowless("dune grass", grass, set.finishes.leaf);
    set.unbaked("shrubs", shrubs, set.finishes.leaf);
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
