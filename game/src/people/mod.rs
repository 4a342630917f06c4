//! People, who stroll along the waterline and the pier.

mod body;
mod gait;
mod sparkler;

use std::f32::consts::TAU;
use std::sync::Arc;

use moonwake::prelude::*;

use self::body::Outfit;
use crate::scenery::{beach_point, deck_height, deck_point, ground_height};
pub use gait::gait;
pub use sparkler::{carry_sparkler, wave};

/// Someone who walks a round. A component.
#[derive(Clone, Copy, Debug)]
pub struct Person {
    /// In metres a second.
    pub speed: f32,
    /// How far they have walked, in metres.
    walked: f64,
    /// The X and Z of each point of the round, from 0 to 1.
    round: fn(f32) -> Vec2,
    progress: f32,
}

/// A long, thin loop with these half-axes.
fn oval(progress: f32, radii: Vec2) -> Vec2 {
    Vec2::from_angle(progress * TAU) * radii
}

fn along_the_shore(progress: f32) -> Vec2 {
    let offset = oval(progress, vec2(13.0, 1.3));
    beach_point(-2.0 + offset.x, 5.8 + offset.y)
}

fn past_the_lamp(progress: f32) -> Vec2 {
    let offset = oval(progress, vec2(2.6, 1.4));
    beach_point(9.4 + offset.x, 4.2 + offset.y)
}

fn along_the_pier(progress: f32) -> Vec2 {
    let offset = oval(progress, vec2(0.8, 15.0));
    deck_point(offset.x, 18.0 + offset.y)
}

const fn walker(round: fn(f32) -> Vec2, progress: f32, speed: f32) -> Person {
    Person { speed, walked: progress as f64, round, progress }
}

/// Name, height in metres, walk and outfit.
const CAST: [(&str, f32, Person, Outfit); 5] = [
    ("walker in coral", 1.68, walker(past_the_lamp, 0.1, 0.9), Outfit::dress(vec3(0.7, 0.14, 0.1), 0.75)),
    ("walker in white", 1.82, walker(along_the_shore, 0.95, 1.1), Outfit::shorts(vec3(0.7, 0.7, 0.66), 0.3)),
    ("walker in yellow", 1.66, walker(along_the_shore, 0.45, 1.0), Outfit::dress(vec3(0.75, 0.5, 0.08), 0.1)),
    ("walker in teal", 1.78, walker(along_the_pier, 0.8, 1.0), Outfit::shorts(vec3(0.05, 0.35, 0.38), 0.9)),
    ("walker in blue", 1.72, walker(along_the_pier, 0.35, 0.85), Outfit::dress(vec3(0.15, 0.25, 0.65), 0.5)),
];

#[derive(Clone)]
struct Bodies {
    models: [Model; CAST.len()],
    /// The one by the fire, and her sparkler.
    waver: [Model; 2],
    skeleton: Arc<Skeleton>,
    rest: Vec<Transform>,
}

pub fn load(_: &mut World, context: &mut Context) {
    let mut assets = context.resource_mut::<Assets>();
    let material = assets.materials.add(Material { roughness: 0.8, ..Material::default() });
    let models = CAST.map(|(.., outfit)| Model { mesh: assets.meshes.add(body::mesh(outfit)), material });
    let waver = [body::mesh(Outfit::dress(vec3(0.62, 0.6, 0.68), 0.35)), sparkler::wire()]
        .map(|mesh| Model { mesh: assets.meshes.add(mesh), material });
    let skeleton = Arc::new(body::skeleton());
    context.insert_resource(Bodies { models, waver, rest: skeleton.rest_pose(), skeleton });
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let bodies = context.resource::<Bodies>();
    for ((name, height, person, _), model) in CAST.into_iter().zip(bodies.models) {
        let (transform, skin) =
            (Transform::default().scaled(height / body::HEIGHT), Skin::new(bodies.skeleton.clone(), body::HEIGHT));
        world.spawn((Name::new(name), person, transform, model, skin));
    }

    let (point, [body, wire]) = (beach_point(5.9, 2.7), bodies.waver);
    let place = Transform::at(vec3(point.x, ground_height(point), point.y)).rotated(Quat::from_rotation_y(2.5));
    let skin = Skin::new(bodies.skeleton.clone(), body::HEIGHT);
    let waver = world.spawn((Name::new("waver in lilac"), sparkler::Waving, place.scaled(0.92), body, skin));
    sparkler::spawn(world, waver, wire);
}

/// Moves each person along their round at their own pace, on the sand or the deck.
pub fn stroll(world: &mut World, context: &mut Context) {
    const NUDGE: f32 = 1e-3;
    for (person, transform) in world.query_mut::<(&mut Person, &mut Transform)>() {
        let tangent =
            ((person.round)(person.progress + NUDGE) - (person.round)(person.progress - NUDGE)) / (2.0 * NUDGE);
        person.progress = (person.progress + person.speed * context.dt / tangent.length()).fract();
        person.walked += f64::from(person.speed * context.dt);

        let point = (person.round)(person.progress);
        transform.translation = vec3(point.x, deck_height(point).unwrap_or_else(|| ground_height(point)), point.y);
        // The body comes round gradually, however tight the turn of the path.
        let facing = Quat::from_rotation_y((-tangent.x).atan2(-tangent.y));
        transform.rotation =
            if context.time == 0.0 { facing } else { transform.rotation.rotate_towards(facing, 4.0 * context.dt) };
    }
}
