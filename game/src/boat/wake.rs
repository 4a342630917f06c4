//! The foam that the boat leaves, and the wave and the spray that its bow throws.

use std::sync::Arc;

use moonwake::prelude::*;

use super::Boat;
use super::foam::{BAND, Foam};
use super::hull::STERN;
use super::white_water::{ARM, WASH, WATERLINE, bow_wave, by_day, drops, lying, splashes};
use crate::story::DUSK;
use crate::the;

/// When white water takes its night style, in seconds. What was thrown before has fallen when the lamps come on.
const DIMS: f64 = DUSK - 1.5;

/// Marks what is thrown only at speed.
struct Spray;

/// An emitter's style by day and by night.
struct Styles([Arc<Style>; 2]);

/// The emitter as it is by day, and both its styles.
fn daylit(emitter: Emitter) -> (Emitter, Styles) {
    let styles = [Arc::new(by_day(&emitter.style)), emitter.style.clone()];
    (Emitter { style: styles[0].clone(), ..emitter }, Styles(styles))
}

/// What the emitter gave birth to `age` seconds ago at `place` on the boat, had the boat been under way then.
fn born_before(boat: &Boat, place: Transform, emitter: &Emitter, age: f32) -> (Particle, Motion, Look) {
    let (turn, velocity) = (Quat::from_rotation_y(boat.heading), (boat.ahead() * boat.speed).extend(0.0).xzy());
    let mut particle = Particle {
        position: boat.position.extend(0.0).xzy() + turn * place.translation - velocity * age,
        velocity: turn * place.rotation * emitter.velocity.at(0.0) + velocity * emitter.inherit_velocity,
        age: 0.0,
        lifetime: emitter.lifetime.at(0.0),
    };
    let motion = Motion { acceleration: emitter.gravity, drag: emitter.drag };
    particle.advance(&motion, age);
    (particle, motion, Look::new(emitter.style.clone()))
}

/// Puts an emitter on the hull, with its particles already out.
fn throw(world: &mut World, hull: Entity, boat: &Boat, name: &'static str, place: Vec3, emitter: Emitter) {
    let (emitter, styles) = daylit(emitter);
    let (random, lifetime) = (&mut Random::new(place.x.to_bits().into()), emitter.lifetime.at(0.0));
    for life in steps((0.8 * emitter.rate.at(0.0) * lifetime) as u32) {
        let start = place + random.direction() * vec3(0.35, 0.0, 0.35);
        let (particle, motion, look) = born_before(boat, Transform::at(start), &emitter, 0.8 * life * lifetime);
        world.spawn((particle, motion, Look { scale: random.range(0.5..1.2), turn: random.range(-1.0..1.0), ..look }));
    }
    world.spawn((Name::new(name), Parent(hull), Transform::at(place), emitter, styles, Spray));
}

/// A ribbon from `place` on the boat, already as long as if the boat had been under way for a while.
fn ribbon(
    boat: &Boat,
    place: Transform,
    emitter: Emitter,
    facing: Facing,
    tile_length: f32,
) -> (Transform, Emitter, Styles, Trail) {
    let (emitter, styles) = daylit(emitter);
    let (turn, tiling) = (Quat::from_rotation_y(boat.heading), vec2(tile_length, -BAND));
    let mut points = TrailPoints::default();
    for age in steps(40).rev().skip(1).map(|life| life * emitter.lifetime.at(0.0)) {
        let (particle, motion, look) = born_before(boat, place, &emitter, age);
        points.particles.push(particle);
        points.motions.push(motion);
        points.looks.push(look);
        let (distance, axis) = (f64::from(-boat.speed * age), turn * place.rotation * Vec3::X);
        points.origins.push(PointOrigin { distance, tiling, axis });
    }
    let mut trail = Trail {
        ribbon: Ribbon { facing, mode: TrailMode::Wake, smoothing_mode: SmoothingMode::Smooth, cutoff: 0.0 },
        birth_tiling_size: tiling.extend(0.0).into(),
        attached: true,
        points,
        ..Trail::default()
    };
    // Room for its length at top speed, so that it does not grow in a frame.
    trail.strip.pairs.reserve(160);
    (place, emitter, styles, trail)
}

pub fn spawn(world: &mut World, hull: Entity, boat: &Boat, foam: Foam) {
    let afloat = [
        ("wake", vec3(0.0, 0.0, STERN - 0.4), lying(foam.wash, WASH, 0.0, 5.0, [1.7, 2.7]), 6.0),
        ("port wake", vec3(-0.3, 0.0, -2.7), lying(foam.arms[0], ARM, -2.1, 3.4, [0.6, 2.1]), 6.1),
        ("starboard wake", vec3(0.3, 0.0, -2.7), lying(foam.arms[1], ARM, 2.1, 3.4, [0.6, 2.1]), 6.7),
    ];
    for (name, place, emitter, tile_length) in afloat {
        let (place, emitter, styles, trail) = ribbon(boat, Transform::at(place), emitter, Facing::Surface, tile_length);
        world.spawn((Name::new(name), Parent(hull), place, emitter, styles, trail));
    }

    for (wave, spray, side) in [("port bow wave", "port spray", -1.0), ("starboard bow wave", "starboard spray", 1.0)] {
        // This froth is pushed aside as the hull widens, and then stays beside it.
        let emitter = Emitter { drag: 3.9, ..lying(foam.waterline, WATERLINE, side * 4.9, 1.3, [0.2, 0.3]) };
        let place = Transform::at(vec3(side * 0.12, 0.14, -2.95));
        let (place, emitter, styles, trail) = ribbon(boat, place, emitter, Facing::Camera, 3.7);
        world.spawn((Name::new("waterline"), Parent(hull), place, emitter, styles, trail, Spray));
        // The sheet leans outward, as the hull's flare does.
        let place = Transform::at(vec3(side * 0.2, 0.0, -2.9)).rotated(Quat::from_rotation_z(side * 1.15));
        let emitter = bow_wave(place.rotation.inverse() * vec3(side * 2.9, 1.8, 0.0), foam.sheet);
        let (place, emitter, styles, trail) = ribbon(boat, place, emitter, Facing::Arbitrary, 3.0);
        world.spawn((Name::new(wave), Parent(hull), place, emitter, styles, trail, Spray));
        let emitter = splashes(foam.splash, vec3(side * 3.1, 1.8, 0.0), vec3(0.1, 0.05, 0.7), 0.3);
        throw(world, hull, boat, spray, vec3(side * 0.5, 0.07, -2.5), emitter);
        let emitter = drops(vec3(side * 3.2, 2.1, 0.0), vec3(0.1, 0.05, 0.9));
        throw(world, hull, boat, "bow drops", vec3(side * 0.5, 0.07, -2.4), Emitter { rate: 50.0.into(), ..emitter });
    }
    let (place, sides) = (vec3(0.0, 0.12, STERN + 0.8), vec3(1.5, 0.1, 0.5));
    throw(world, hull, boat, "stern churn", place, splashes(foam.splash, vec3(0.0, 1.5, 1.5), sides, 0.38));
    throw(world, hull, boat, "stern drops", place, drops(vec3(0.0, 2.1, 1.5), sides));
}

/// The boat throws water only at speed, and its white water dims for the lamps.
pub fn churn(world: &mut World, context: &mut Context) {
    let hour = usize::from(context.time > DIMS);
    for (emitter, Styles(styles)) in world.query_mut::<(&mut Emitter, &Styles)>() {
        emitter.style.clone_from(&styles[hour]);
    }
    let is_fast = the::<Boat>(world).is_some_and(|boat| boat.speed > 3.0);
    world.query_mut::<&mut Emitter>().with::<&Spray>().into_iter().for_each(|emitter| emitter.enabled = is_fast);
}
