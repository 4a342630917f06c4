//! The seven cameras that `--camera` can name. They run all through the film.

use moonwake::prelude::*;

use super::Shot;
use super::framing::{Framing, Scene};
use crate::scenery::layout::hearth;

pub const NAMED: [(&str, Shot); 7] = [
    ("bay", bay),
    ("boat", boat),
    ("boat-top", boat_top),
    ("fire", fire),
    ("pier", pier),
    ("canopy", canopy),
    ("sky", sky),
];

/// From a second boat that keeps the first between it and the beach.
pub fn bay(scene: &Scene) -> Framing {
    let middle = scene.boat.translation.lerp(scene.canopy, 0.45).with_y(0.0);
    // From far out it looks a little aside, which takes the buoy clear of the bar.
    let beach = vec3(2.0.lerp(42.0, smoothstep(50.0, 95.0, middle.z)), 0.0, -12.0);
    let out = ((middle - beach) * vec3(0.6, 0.0, 1.0)).normalize();
    // It stands further off when the canopy trails toward it.
    let eye = middle + out * (39.0 + 1.6 * (scene.canopy - middle).dot(out).max(0.0));
    // It stays between the headlands.
    let eye = vec3(eye.x.clamp(-55.0, 55.0), 3.2, eye.z);
    Framing::new(eye, 41.0, middle.with_y(3.2), [0.0, -0.46])
}

/// Inside the stern light's sector, over the wake.
pub fn boat(scene: &Scene) -> Framing {
    Framing::new(scene.by_boat(5.6, 1.75, 5.2), 45.0, scene.by_boat(0.0, 1.0, 0.0), [0.2, -0.16])
}

/// Just high enough to show where every sector begins.
pub fn boat_top(scene: &Scene) -> Framing {
    let down = scene.boat.rotation * Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    Framing { place: Transform::at(scene.by_boat(0.0, 9.2, 0.4)).rotated(down), fov: 63.0 }
}

pub fn fire(_: &Scene) -> Framing {
    Framing::new(hearth() + vec3(-0.7, 1.0, 4.7), 38.0, hearth() + Vec3::Y * 0.5, [-0.27, -0.42])
}

pub fn pier(_: &Scene) -> Framing {
    Framing::new(vec3(8.5, 1.7, 21.0), 48.0, vec3(13.0, 1.7, -5.0), [0.15, -0.38])
}

/// From seaward and below, so that the pilot is against the sky, over the lights of the beach.
pub fn canopy(scene: &Scene) -> Framing {
    // It stands further off when the canopy trails toward it.
    let back = 12.0 + 2.2 * (scene.canopy.z - scene.pilot.translation.z + 0.6).max(0.0);
    Framing::new(scene.pilot.translation + vec3(-2.2, -2.8, back), 50.0, scene.canopy, [-0.1, 0.26])
}

pub fn sky(scene: &Scene) -> Framing {
    let eye = vec3(-10.5, 1.0, 20.0);
    Framing::new(eye, 44.0, eye + scene.moon, [-0.44, -0.66])
}

/// For the viewer at the helm.
pub fn chase(scene: &Scene) -> Framing {
    Framing::new(scene.by_boat(2.6, 3.6, 11.0), 52.0, scene.by_boat(0.0, 1.0, 0.0), [-0.1, -0.25])
}
