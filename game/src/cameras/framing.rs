//! What a camera operator works with: where the actors are, and where in the picture each should be.

use moonwake::prelude::*;

use crate::scenery::floor_height;
use crate::{Boat, Drone, Parasail, the};

/// Shots are composed for a picture this many times as wide as it is high.
const ASPECT: f32 = 16.0 / 9.0;

/// The share of the picture's width and height that subjects are kept in, and the widest lens, in degrees.
const SAFE_AREA: f32 = 0.7;
const WIDEST: f32 = 65.0;

/// The least height of a lens over the sand or the still sea, in metres. No wave reaches it.
const LOWEST: f32 = 0.7;

/// Where everything is at this step.
pub struct Scene {
    /// The boat on the still sea: it neither pitches nor rolls.
    pub boat: Transform,
    /// The pilot's chest, upright.
    pub pilot: Transform,
    /// The middle of the pilot and his canopy.
    pub canopy: Vec3,
    pub drone: Vec3,
    /// Level unit vectors toward each.
    pub sun: Vec3,
    pub moon: Vec3,
    /// Since the shot began.
    pub seconds: f32,
}

impl Scene {
    pub fn of(world: &World, sky: &Sky) -> Option<Self> {
        let (boat, parasail) = (the::<Boat>(world)?, the::<Parasail>(world)?);
        let turned = |place, heading| Transform::at(place).rotated(Quat::from_rotation_y(heading));
        Some(Self {
            boat: turned(boat.position.extend(0.0).xzy(), boat.heading),
            pilot: turned(parasail.position, parasail.heading),
            canopy: parasail.middle(),
            drone: the::<Drone>(world).map_or(parasail.position, |drone| drone.position),
            sun: toward(sky.sun.bearing),
            moon: toward(sky.moon.bearing),
            seconds: 0.0,
        })
    }

    /// The point so many metres to starboard, up and astern of the boat.
    pub fn by_boat(&self, x: f32, y: f32, z: f32) -> Vec3 {
        self.boat.translation + self.boat.rotation * vec3(x, y, z)
    }

    /// The point so many metres to the pilot's right, above and behind him.
    pub fn by_pilot(&self, x: f32, y: f32, z: f32) -> Vec3 {
        self.pilot.translation + self.pilot.rotation * vec3(x, y, z)
    }
}

/// The level unit vector with this bearing, in degrees clockwise from -Z.
pub fn toward(bearing: f32) -> Vec3 {
    Vec3::NEG_Z.rotate_y(-bearing.to_radians())
}

/// A lens in its place.
#[derive(Clone, Copy)]
pub struct Framing {
    pub place: Transform,
    /// Vertical, in degrees.
    pub fov: f32,
}

impl Framing {
    /// From `eye` with a level horizon, and `subject` at `spot`, which runs from -1 to 1 rightward and upward.
    pub fn new(eye: Vec3, fov: f32, subject: Vec3, [right, up]: [f32; 2]) -> Self {
        let eye = eye.with_y(eye.y.max(floor_height(eye.xz()).max(0.0) + LOWEST));
        let (to_subject, half_height) = ((subject - eye).normalize_or(Vec3::NEG_Z), (fov.to_radians() / 2.0).tan());
        let ray = vec3(right * ASPECT * half_height, up * half_height, -1.0).normalize();
        let pitch = (to_subject.y / ray.yz().length()).clamp(-1.0, 1.0).asin() - ray.y.atan2(-ray.z);
        let heading = to_subject.xz().angle_to(ray.rotate_x(pitch).xz());
        Self { place: Transform::at(eye).rotated(Quat::from_rotation_y(heading) * Quat::from_rotation_x(pitch)), fov }
    }

    /// From `eye`, with the point between two subjects at `spot`. The lens widens if either would near an edge.
    pub fn both(eye: Vec3, fov: f32, subjects: [Vec3; 2], spot: [f32; 2]) -> Self {
        let between = eye + subjects.map(|subject| (subject - eye).normalize_or_zero()).iter().sum::<Vec3>();
        let turn = Self::new(eye, fov, between, spot).place.rotation.inverse();
        let needs = subjects.map(|subject| {
            let seen = turn * (subject - eye);
            let half_height = (seen.x.abs() / ASPECT).max(seen.y.abs()) / SAFE_AREA;
            2.0 * half_height.atan2(-seen.z).to_degrees()
        });
        Self::new(eye, fov.max(needs[0]).max(needs[1]).min(WIDEST), between, spot)
    }
}
