//! The helmsman and the pilot, who are carried by the story's vehicles and posed by its systems.

use moonwake::prelude::*;

use super::motion::gait::RUN;
use super::motion::{Actor, Hand, Pose, turned};
use super::rig::*;
use super::{Bodies, cast};

/// Where the tow line meets the pilot, in his own space: his soles are on its origin when he stands, and he faces -Z.
pub const PILOT_CHEST: Vec3 = vec3(0.0, 1.3, -0.15);

/// Where the risers leave his shoulders.
pub const PILOT_RISERS: [Vec3; 2] = [vec3(-0.17, 1.46, 0.0), vec3(0.17, 1.46, 0.0)];

/// Where his right hand holds its riser.
const RISER_GRIP: Vec3 = vec3(0.23, 1.78, 0.0);

/// Someone who sits at a wheel. A component. His origin is on the deck under his seat, and he faces -Z.
#[derive(Clone, Copy, Debug)]
pub struct Helmsman {
    /// The height of the seat, in metres.
    pub seat: f32,
    /// The wheel's hub, in his own space. The wheel lies in its XY plane.
    pub wheel: Transform,
    /// The wheel's, in metres.
    pub radius: f32,
    /// How far it is turned, in radians, anticlockwise as he sees it.
    pub turn: f32,
}

/// Someone in a parasail's harness. A component. Shares run from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Pilot {
    /// How far his legs are drawn up to sit.
    pub seated: f32,
    /// How far his hands are raised to the risers.
    pub holding: f32,
    /// How far he has come on the ground, in metres.
    pub ran: f32,
    /// His speed on the ground, in metres a second.
    pub speed: f32,
    /// How far his hand is raised to wave.
    pub waving: f32,
}

impl Default for Pilot {
    fn default() -> Self {
        Self { seated: 1.0, holding: 1.0, ran: 0.0, speed: 0.0, waving: 0.0 }
    }
}

/// Seats the helmsman at `place` on a boat.
pub fn spawn_helmsman(world: &mut World, context: &Context, boat: Entity, place: Transform, helm: Helmsman) -> Entity {
    let (model, skin) = context.resource::<Bodies>().helmsman.instance();
    world.spawn((Name::new("helmsman"), helm, Parent(boat), place, model, skin, NoShadowDisc))
}

/// Hangs the pilot at `place` on his parent.
pub fn spawn_pilot(world: &mut World, context: &Context, parent: Entity, place: Transform) -> Entity {
    let (model, skin) = context.resource::<Bodies>().pilot.instance();
    world.spawn((Name::new("pilot"), Pilot::default(), Parent(parent), place, model, skin))
}

impl Helmsman {
    fn pose(&self, actor: &Actor) -> Pose {
        // The wheel runs through his hands when it turns further than they can follow.
        let turn = 0.9 * (self.turn / 0.9).tanh();
        let hands = SIDES.map(|side| {
            let spoke = self.wheel.rotation * Quat::from_rotation_z(turn + 0.35 * side.sign) * Vec3::X * side.sign;
            let (fingers, elbow) = (vec3(0.0, 0.35, -1.0), side.mirror(vec3(0.5, -1.0, 0.2)));
            Hand::gripping(self.wheel.translation + spoke * self.radius, fingers, -spoke, elbow)
        });
        let head = turned(0.4 * turn, 0.0, 0.0) * actor.glance();
        Pose { hands, head, chest: turned(0.0, -0.16, 0.08 * turn), ..actor.seated(self.seat, 0.0) }
    }
}

impl Pilot {
    fn pose(&self, actor: &Actor, ran: f32) -> Pose {
        let (strides, pace) = (f64::from(ran / RUN.stride), smoothstep(0.0, 2.5, self.speed));
        let footprint =
            |count: f64, side: Side| Transform::at(vec3(0.08 * side.sign, 0.0, ran - count as f32 * RUN.stride));
        let running = RUN.pose(actor, strides, RUN.feet(strides, footprint), pace);
        let on_foot = actor.standing().lerp(running, smoothstep(0.0, 0.8, self.speed));

        let mut hanging =
            Pose { pelvis: turned(0.0, 0.4, 0.0), head: turned(0.0, -0.12, 0.0) * actor.glance(), ..Pose::default() };
        hanging.feet = SIDES.map(|side| {
            actor.dangling(SPINE[HIPS] + vec3(0.0, -0.07, -0.06), side, 0.1 + 0.14 * side.sign * actor.sway(2.7))
        });
        hanging.hands = on_foot.hands;
        // He hangs by the harness, so it is his chest that stays put.
        hanging.hips = PILOT_CHEST - hanging.on_chest(PILOT_CHEST);
        let mut pose = on_foot.lerp(hanging, self.seated);
        for (hand, side) in pose.hands.iter_mut().zip(SIDES) {
            let grip = Hand::gripping(RISER_GRIP, vec3(0.0, 1.0, 0.7), Vec3::NEG_X, vec3(0.8, -0.3, -0.8));
            *hand = hand.lerp(grip.mirrored(side), self.holding);
            hand.wrist.z -= 1.2 * self.holding * (1.0 - self.holding);
        }
        actor.wave(pose, self.waving)
    }
}

/// Poses them both for the moment shown.
pub fn pose(world: &mut World, context: &mut Context) {
    let actor = |build| Actor { build, seconds: context.time, from_world: None };
    for (helmsman, skin) in world.query_mut::<(&Helmsman, &mut Skin)>() {
        helmsman.pose(&actor(cast::HELMSMAN.build)).apply(&cast::HELMSMAN.build, &mut skin.pose);
    }
    for (pilot, skin) in world.query_mut::<(&Pilot, &mut Skin)>() {
        let ran = pilot.ran - pilot.speed * context.dt * (1.0 - context.blend);
        pilot.pose(&actor(cast::PILOT.build), ran).apply(&cast::PILOT.build, &mut skin.pose);
    }
}
