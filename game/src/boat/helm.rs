//! The wheel, and the viewer's hand on it.

use moonwake::prelude::*;

use super::Boat;
use super::fittings::{HELM, SEAT_HEIGHT, WHEEL_HUB, WHEEL_RADIUS};
use super::motion::TOP_SPEED;
use crate::people::{Helmsman, spawn_helmsman};
use crate::the;

/// How fast a held key moves the throttle, in metres a second for each second.
const THROTTLE_RATE: f32 = 4.0;

/// Marks the wheel.
struct Wheel;

/// The wheel in the helmsman's space, with the rudder amidships.
fn wheel() -> Transform {
    Transform::at(WHEEL_HUB).rotated(Quat::from_rotation_x(-0.5))
}

pub fn spawn(world: &mut World, context: &Context, boat: Entity, model: Model) {
    world.spawn((Parent(boat), Transform { translation: HELM + WHEEL_HUB, ..wheel() }, model, Wheel));
    let helmsman = Helmsman { seat: SEAT_HEIGHT, wheel: wheel(), radius: WHEEL_RADIUS, turn: 0.0 };
    spawn_helmsman(world, context, boat, Transform::at(HELM), helmsman);
}

/// H takes the helm and gives it back. The arrow keys work the throttle and the rudder.
pub fn take_helm(world: &mut World, context: &mut Context) {
    let keys = context.input;
    for boat in world.query_mut::<&mut Boat>() {
        boat.autopilot ^= keys.pressed(Key::KeyH);
        if !boat.autopilot {
            let throttle = boat.throttle + keys.axis(Key::ArrowDown, Key::ArrowUp) * THROTTLE_RATE * context.dt;
            boat.throttle = throttle.clamp(-0.2 * TOP_SPEED, TOP_SPEED);
            boat.rudder = boat.rudder.lerp(0.7 * keys.axis(Key::ArrowLeft, Key::ArrowRight), 4.0 * context.dt);
        }
    }

    let turn = the::<Boat>(world).map_or(0.0, |boat| boat.turn_rate * 1.5);
    world.query_mut::<&mut Helmsman>().into_iter().for_each(|helmsman| helmsman.turn = turn);
    for transform in world.query_mut::<&mut Transform>().with::<&Wheel>() {
        transform.rotation = wheel().rotation * Quat::from_rotation_z(turn);
    }
}
