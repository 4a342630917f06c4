//! The canopy's flight: lift and drag from its airspeed, its weight, and the pull of the line.

use moonwake::prelude::*;

use super::line::{LINE_LENGTH, TowLine};
use super::{CHEST_HEIGHT, Parasail};
use crate::boat::TOW_POINT;
use crate::scenery::{beach_point, deck_height, ground_height};
use crate::{Boat, Wind, the, waves};

const GRAVITY: f32 = 9.81;

/// Lift and drag, as accelerations in metres a second squared at an airspeed of one metre a second.
const LIFT: f32 = 0.48;
const DRAG: f32 = 0.3;

/// How far the pilot can tip the canopy by pulling on a riser, in radians.
const FULL_BANK: f32 = 0.75;

/// The height that the helmsman aims to hold the pilot at, in metres. Turns carry him a little higher.
pub const CRUISING_HEIGHT: f32 = 13.0;

/// The X at which the palms end, and the sand is clear to land on.
const CLEAR_SAND: f32 = -48.0;

/// Under this height, in metres, he drops his legs for the sand.
const FLARE_HEIGHT: f32 = 3.3;

impl Parasail {
    /// From 0 over the sea or the palms to 1 over the place to land.
    pub(crate) fn over_clear_sand(&self) -> f32 {
        smoothstep(0.0, 0.2, ground_height(self.position.xz()))
            * smoothstep(CLEAR_SAND, CLEAR_SAND + 8.0, self.position.x)
    }

    /// Whether the pilot is on his last few metres down to the sand, or there already.
    pub(crate) fn is_coming_down(&self) -> bool {
        self.landed_for.is_some() || self.over_clear_sand() > 0.0 && self.position.y < FLARE_HEIGHT
    }

    /// The airspeed at which lift, drag, weight and the line balance with the pilot at this height.
    pub(crate) fn airspeed_for(&self, height: f32) -> f32 {
        let slope = ((height - TOW_POINT.y) / LINE_LENGTH).asin().tan();
        let (aside, up) = (LIFT * self.bank.sin(), LIFT * self.bank.cos());
        (GRAVITY / (up - DRAG.hypot(aside) * slope).max(0.1)).sqrt()
    }
}

/// Moves the pilot through the air, until he stands on the sand.
pub fn fly(world: &mut World, context: &mut Context) {
    let (dt, wind, waves) = (context.dt, context.resource::<Wind>().velocity, waves(world));
    let pull = the::<TowLine>(world).map_or(Vec3::ZERO, |line| line.pull);
    let is_landing = context.resource::<Story>().has_reached("beach-run");
    let Some(boat) = the::<Boat>(world) else { return };
    for parasail in world.query_mut::<&mut Parasail>() {
        if let Some(seconds) = &mut parasail.landed_for {
            *seconds += dt;
            let ahead = Vec3::NEG_Z.rotate_y(parasail.heading);
            parasail.velocity = ahead * (parasail.velocity.dot(ahead) - 2.5 * dt).max(0.0);
            parasail.position += parasail.velocity * dt;
            parasail.position.y = ground_height(parasail.position.xz()) + CHEST_HEIGHT;
            continue;
        }

        // The canopy swings round to face the air that it meets.
        let air = parasail.velocity - wind;
        let slip = Vec3::NEG_Z.rotate_y(parasail.heading).xz().perp_dot(air.xz());
        parasail.heading -= 0.35 * slip * dt;
        let facing = Quat::from_rotation_y(parasail.heading);
        // He leans toward the sand to land, and otherwise toward the wake, so as not to cut the corners.
        let right = (facing * Vec3::X).xz();
        let bank = if is_landing && boat.is_inshore() {
            let here = parasail.position.xz();
            let inland = (beach_point(here.x, 1.0) - beach_point(here.x, 0.0)).dot(right).signum();
            inland * (2.0 * (0.35 - ground_height(here + parasail.velocity.xz()))).clamp(-0.4 * FULL_BANK, FULL_BANK)
        } else {
            (0.5 * boat.ahead().dot(-right)).clamp(-FULL_BANK, FULL_BANK)
        };
        parasail.bank = parasail.bank.lerp(bank, 1.5 * dt);

        let span = facing * Vec3::X.rotate_z(-parasail.bank);
        let force = (span.cross(air) * LIFT - air * DRAG) * air.length();
        parasail.axis = parasail.axis.lerp((force + Vec3::Y * 3.0).normalize_or(Vec3::Y), 2.5 * dt).normalize();
        parasail.velocity += (force + pull - Vec3::Y * GRAVITY) * dt;
        parasail.position += parasail.velocity * dt;

        let point = parasail.position.xz();
        let (sand, water) = (deck_height(point).unwrap_or(ground_height(point)), waves.height(point, context.time));
        // In the sea he floats chest deep, until the boat pulls him up again.
        let lowest = (sand + CHEST_HEIGHT).max(water + 0.2);
        if parasail.position.y < lowest {
            parasail.position.y = lowest;
            parasail.velocity = parasail.velocity.with_y(parasail.velocity.y.max(0.0)) * (1.0 - dt);
            parasail.landed_for = (is_landing && ground_height(point) > 0.05).then_some(0.0);
        }
    }
}
