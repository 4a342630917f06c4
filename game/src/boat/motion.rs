//! How the boat answers its throttle and rudder, and rides the waves that are drawn.

use moonwake::glam::EulerRot;
use moonwake::prelude::*;

use super::Boat;
use crate::scenery::{deck_height, ground_height};
use crate::{buoys, waves, wreck};

/// In metres a second, and in metres a second squared.
pub const TOP_SPEED: f32 = 13.0;
const ACCELERATION: f32 = 3.0;

/// At full rudder, in metres.
pub const TURNING_RADIUS: f32 = 9.0;

/// The hull needs this much water, in metres.
const DRAUGHT: f32 = 0.7;

/// How fast the hull bobs, in radians a second, and the share of critical damping that it has.
const BOBBING: f32 = 7.0;
const DAMPING: f32 = 0.55;

/// Whether there is water enough at this X and Z, and no pier, wreck or buoy.
fn is_navigable(point: Vec2) -> bool {
    ground_height(point) < -DRAUGHT && deck_height(point).is_none() && !wreck::covers(point) && !buoys::covers(point)
}

/// Drives and turns the boat, and fends it off whatever it meets.
pub fn sail(world: &mut World, context: &mut Context) {
    let dt = context.dt;
    for boat in world.query_mut::<&mut Boat>() {
        let wanted = boat.throttle.clamp(-0.2 * TOP_SPEED, TOP_SPEED);
        boat.speed += (1.6 * (wanted - boat.speed)).clamp(-ACCELERATION, ACCELERATION) * dt;
        let turn_rate = -boat.rudder.clamp(-1.0, 1.0) * boat.speed.min(8.0) / TURNING_RADIUS;
        boat.turn_rate = boat.turn_rate.lerp(turn_rate, 3.0 * dt);
        boat.heading += boat.turn_rate * dt;

        let ahead = boat.ahead();
        boat.position += ahead * boat.speed * dt;
        for fender in [vec2(3.5, 0.0), vec2(1.2, 1.3), vec2(1.2, -1.3), vec2(-3.0, 1.2), vec2(-3.0, -1.2)] {
            let offset = ahead.rotate(fender);
            if !is_navigable(boat.position + offset) {
                // The bow is also turned toward the open sea, so that the boat never sticks.
                boat.position -= offset.normalize() * (1.5 * boat.speed.abs() + 0.5) * dt;
                boat.heading -= ahead.angle_to(Vec2::Y).signum() * 0.7 * dt;
                boat.speed *= 1.0 - 4.0 * dt;
            }
        }
    }
}

/// Settles the hull on the water under it. Under way its bow lifts, and it leans into its turns.
pub fn float(world: &mut World, context: &mut Context) {
    let waves = waves(world);
    for (boat, transform) in world.query_mut::<(&mut Boat, &mut Transform)>() {
        let ahead = boat.ahead();
        let [bow, stern, port, starboard] = [ahead * 2.2, ahead * -2.2, -ahead.perp(), ahead.perp()]
            .map(|offset| waves.height(boat.position + offset, context.time));
        let planing = smoothstep(1.0, 7.0, boat.speed);
        let rest = vec3(
            (bow + stern + port + starboard) / 4.0 - 0.14,
            (bow - stern) / 4.4 + 0.012 * planing,
            (starboard - port) / 2.0 + (0.06 * boat.turn_rate * boat.speed).clamp(-0.25, 0.25),
        );
        if context.time == 0.0 {
            boat.attitude = rest;
        }
        let pull = (rest - boat.attitude) * BOBBING * BOBBING - boat.attitude_rate * 2.0 * DAMPING * BOBBING;
        boat.attitude_rate += pull * context.dt;
        boat.attitude += boat.attitude_rate * context.dt;

        transform.translation = vec3(boat.position.x, boat.attitude.x, boat.position.y);
        transform.rotation = Quat::from_euler(EulerRot::YXZ, boat.heading, boat.attitude.y, boat.attitude.z);
    }
}
