//! The people. A step only moves the walkers along; everyone is posed in `Present`, from the time alone.

mod cast;
mod crew;
mod figure;
pub mod grounding;
mod lantern;
mod motion;
mod rig;
mod rim;
mod round;
mod sparkler;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use moonwake::prelude::*;

use self::figure::Appearance;
use self::motion::{Actor, Pose, Sitting};
use self::rig::{Build, HEIGHT};
use self::round::{Round, heading};
use crate::scenery::layout::{Seat, on_floor};
pub use crew::{Helmsman, PILOT_CHEST, PILOT_RISERS, Pilot, spawn_helmsman, spawn_pilot};

/// Someone on the beach, the pier or the terrace. A component.
#[derive(Clone, Copy, Debug)]
pub struct Person {
    build: Build,
    activity: Activity,
    /// How far their own clock is ahead, in seconds.
    clock: f64,
}

#[derive(Clone, Copy, Debug)]
enum Activity {
    Walk(Round),
    Sit(Seat, Sitting),
    Wave(Seat),
    /// With a sparkler.
    Draw(Seat),
    /// A counter, whose near edge is at this point of their own space.
    Wipe(Seat, Vec3),
}

#[derive(Clone)]
struct Body {
    model: Model,
    skeleton: Arc<Skeleton>,
}

impl Body {
    fn instance(&self) -> (Model, Skin) {
        (self.model, Skin::new(self.skeleton.clone(), HEIGHT))
    }
}

#[derive(Clone)]
struct Bodies {
    /// In the order of the cast.
    cast: Vec<Body>,
    helmsman: Body,
    pilot: Body,
    sparkler: Model,
    lantern: [Model; 2],
}

/// Adds the people's systems.
pub fn add(app: &mut App) {
    app.add_system(Stage::Load, "people", load)
        .add_system(Stage::Start, "people", spawn)
        .add_system(Stage::Start, "light regions", rim::lay_out)
        .add_system(Stage::Present, "people", pose)
        .add_system(Stage::Present, "crew", crew::pose)
        .add_system(Stage::Present, "rim colours", rim::tint);
    for stage in [Stage::Start, Stage::Simulate] {
        app.add_system(stage, "stroll", stroll).add_system(stage, "sparkler", sparkler::carry);
    }
}

fn load(_: &mut World, context: &mut Context) {
    let mut assets = context.resource_mut::<Assets>();
    let material = assets.materials.add(Material { roughness: 0.9, ..Material::default() });
    let lantern @ [_, glass] = lantern::models(&mut assets);
    let sparkler = Model { mesh: assets.meshes.add(sparkler::wire()), ..glass };
    let mut body = |look: &Appearance| Body {
        model: Model { mesh: assets.meshes.add(look.mesh()), material },
        skeleton: Arc::new(look.build.skeleton()),
    };
    let cast = cast::cast().iter().map(|(_, look, _)| body(look)).collect();
    context.insert_resource(Bodies {
        cast,
        helmsman: body(&cast::HELMSMAN),
        pilot: body(&cast::PILOT),
        sparkler,
        lantern,
    });
}

/// Each of the cast, where they are at the start.
fn people(cast: &[cast::Role]) -> impl Iterator<Item = (Person, Transform)> {
    cast.iter().enumerate().map(|(index, &(_, look, activity))| {
        let person = Person { build: look.build, activity, clock: 17.3 * index as f64 };
        (person, activity.place(0.0).scaled(look.height / HEIGHT))
    })
}

fn spawn(world: &mut World, context: &mut Context) {
    let (bodies, cast) = (context.resource::<Bodies>(), cast::cast());
    for (((person, place), &(name, ..)), body) in people(&cast).zip(&cast).zip(&bodies.cast) {
        let (model, skin) = body.instance();
        let entity = world.spawn((Name::new(name), person, place, model, skin));
        // Under the bar's roof a live shadow would never show.
        if matches!(person.activity, Activity::Wipe(..) | Activity::Sit(_, Sitting::AtCounter(..))) {
            world.insert_one(entity, CastsNoShadow).expect("it was just spawned");
        }
        match person.activity {
            Activity::Draw(_) => sparkler::spawn(world, entity, bodies.sparkler),
            Activity::Walk(Round { has_lantern: true, .. }) => lantern::spawn(world, entity, bodies.lantern),
            _ => {}
        }
    }
}

impl Activity {
    /// On the floor.
    fn place(&self, seconds: f64) -> Transform {
        let (point, facing) = match self {
            Self::Walk(round) => round.at(seconds),
            Self::Sit(seat, _) | Self::Wave(seat) | Self::Draw(seat) | Self::Wipe(seat, _) => {
                (seat.top.xz(), seat.facing)
            }
        };
        Transform::at(on_floor(point)).rotated(Quat::from_rotation_y(heading(facing)))
    }
}

fn stroll(world: &mut World, context: &mut Context) {
    for (person, transform) in world.query_mut::<(&Person, &mut Transform)>() {
        if let Activity::Walk(_) = person.activity {
            *transform = person.activity.place(context.time).scaled(transform.scale.y);
        }
    }
}

impl Person {
    fn pose(&self, place: Affine3A, seconds: f64) -> Pose {
        let from_world = place.inverse();
        let actor = Actor { build: self.build, seconds: seconds + self.clock, from_world: Some(from_world) };
        match self.activity {
            Activity::Walk(round) => round.pose(&actor, seconds, place.matrix3.y_axis.y),
            Activity::Sit(seat, way) => actor.sitting(from_world.transform_point3(seat.top).y, way),
            Activity::Wave(_) => actor.greeting(),
            Activity::Draw(_) => actor.drawing(sparkler::grip(seconds)),
            Activity::Wipe(_, edge) => actor.wiping(edge),
        }
    }
}

fn pose(world: &mut World, context: &mut Context) {
    for (person, placement, skin) in world.query_mut::<(&Person, &Placement, &mut Skin)>() {
        person.pose(placement.shown(context.blend), context.time).apply(&person.build, &mut skin.pose);
    }
}
