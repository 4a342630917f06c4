//! The helmsman: he steers round a course, and holds the canopy's height with the throttle.

use moonwake::prelude::*;

use super::Boat;
use super::motion::{TOP_SPEED, TURNING_RADIUS};
use crate::parasail::CRUISING_HEIGHT;
use crate::{Parasail, Wind, the};

/// The X and Z of the marks round the bay.
const CIRCUIT: &[[f32; 2]] = &[
    [-13.0, 41.0],
    [13.0, 41.0],
    [30.0, 57.0],
    [30.0, 80.0],
    [13.0, 96.0],
    [-13.0, 96.0],
    [-30.0, 80.0],
    [-30.0, 57.0],
];

/// In by the headland and along the sand. It leads out again, for another try at a missed landing.
const BEACH_RUN: &[[f32; 2]] = &[
    [-13.0, 96.0],
    [-42.0, 86.0],
    [-61.0, 66.0],
    [-63.0, 40.0],
    [-51.0, 25.5],
    [-35.0, 16.7],
    [-20.0, 12.0],
    [-3.0, 10.0],
    [5.0, 22.0],
    [8.0, 38.0],
    [30.0, 57.0],
    [30.0, 80.0],
    [13.0, 96.0],
];

/// How far along the course he looks, in metres.
const LOOK_AHEAD: f32 = 12.0;

/// The pilot's height on the way in over the shallows, in metres.
const APPROACH_HEIGHT: f32 = 6.0;

/// The X and Z where the boat lies at the end, between the wreck and the beach. It goes there astern.
const LAST_STATION: Vec2 = vec2(-14.0, 18.0);

/// Whether the boat is where the circuit and the run for the beach part.
pub fn is_on_the_outer_leg(boat: &Boat) -> bool {
    boat.position.distance(BEACH_RUN[0].into()) < 14.0
}

/// The point that lies [`LOOK_AHEAD`] beyond the nearest point of a closed course.
fn aim_point(course: &[[f32; 2]], position: Vec2) -> Vec2 {
    let mark = |index: usize| Vec2::from(course[index % course.len()]);
    let nearest = |leg: usize| {
        let span = mark(leg + 1) - mark(leg);
        mark(leg) + span * ((position - mark(leg)).dot(span) / span.length_squared()).clamp(0.0, 1.0)
    };
    let distance = |leg: &usize| nearest(*leg).distance_squared(position);
    let mut leg = (0..course.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    let (mut point, mut left) = (nearest(leg), LOOK_AHEAD);
    while point.distance(mark(leg + 1)) < left {
        leg += 1;
        (point, left) = (mark(leg), left - point.distance(mark(leg)));
    }
    point.move_towards(mark(leg + 1), left)
}

/// Sets the rudder for the arc that leads to the course.
pub fn steer(world: &mut World, context: &mut Context) {
    let course = if context.resource::<Story>().has_reached("beach-run") { BEACH_RUN } else { CIRCUIT };
    let has_landed = the::<Parasail>(world).is_some_and(|parasail| parasail.landed_for.is_some());
    for boat in world.query_mut::<&mut Boat>().into_iter().filter(|boat| boat.autopilot) {
        let (aim, way) = if has_landed { (LAST_STATION, -1.0) } else { (aim_point(course, boat.position), 1.0) };
        let off_course = (way * boat.ahead()).angle_to(aim - boat.position);
        boat.rudder = (2.0 * TURNING_RADIUS * off_course / LOOK_AHEAD).clamp(-1.0, 1.0) * boat.speed.signum();
    }
}

/// Speeds up when the pilot is too low, and slows when he is too high or over the sand.
pub fn hold_height(world: &mut World, context: &mut Context) {
    let Some(parasail) = the::<Parasail>(world) else { return };
    let (wind, story) = (context.resource::<Wind>().velocity.xz(), context.resource::<Story>());
    for boat in world.query_mut::<&mut Boat>().into_iter().filter(|boat| boat.autopilot) {
        let height =
            if story.has_reached("beach-run") && boat.is_inshore() { APPROACH_HEIGHT } else { CRUISING_HEIGHT };
        let correction = (0.3 * (height - parasail.position.y)).clamp(-1.0, 2.5) - 0.3 * parasail.velocity.y;
        // Only the part of the boat's motion that is along the line pulls the canopy through the air.
        let along = (boat.position - parasail.position.xz()).normalize_or(boat.ahead());
        let towing = (parasail.airspeed_for(height) + correction + wind.dot(along)) / boat.ahead().dot(along).max(0.55);
        boat.throttle = match parasail.landed_for {
            Some(..2.0) => 0.0,
            // It stops once the station is nearly abeam, and so never circles one that it has missed.
            Some(_) => (0.7 * (2.9 + boat.ahead().dot(LAST_STATION - boat.position))).min(0.0),
            None if story.has_reached("beach-run") => {
                towing.clamp(2.0, TOP_SPEED) * (1.0 - 0.6 * parasail.over_clear_sand())
            }
            None => towing.clamp(2.0, TOP_SPEED),
        };
    }
}
