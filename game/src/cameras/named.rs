//! The seven cameras that `--camera` can name. They run all through the film.

use moonwake::prelude::*;

use super::Shot;
use super::framing::{Framing, Scene};
use crate::fire::hearth;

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
    let (middle, beach) = (scene.boat.translation.lerp(scene.canopy, 0.45).with_y(0.0), vec3(2.0, 0.0, -12.0));
    let eye = middle + (middle - beach).normalize() * 44.0 + Vec3::Y * 3.0;
    Framing::new(eye, 40.0, middle.with_y(3.0), [0.0, -0.42])
}

pub fn boat(scene: &Scene) -> Framing {
    Framing::new(scene.by_boat(5.6, 2.3, 7.0), 40.0, scene.by_boat(0.0, 1.0, 0.0), [-0.05, -0.1])
}

pub fn boat_top(scene: &Scene) -> Framing {
    let down = scene.boat.rotation * Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    Framing { place: Transform::at(scene.by_boat(0.0, 19.0, 0.0)).rotated(down), fov: 45.0 }
}

pub fn fire(_: &Scene) -> Framing {
    Framing::new(hearth() + vec3(-1.6, 1.0, 4.6), 38.0, hearth() + Vec3::Y * 0.5, [-0.15, -0.35])
}

pub fn pier(_: &Scene) -> Framing {
    Framing::new(vec3(10.5, 1.9, -5.0), 44.0, vec3(15.0, 1.9, 25.0), [-0.2, -0.25])
}

pub fn canopy(scene: &Scene) -> Framing {
    Framing::new(scene.by_pilot(-9.0, 0.5, -8.5), 46.0, scene.canopy, [0.2, 0.05])
}

pub fn sky(scene: &Scene) -> Framing {
    let eye = vec3(-6.0, 1.2, 8.0);
    Framing::new(eye, 52.0, eye + scene.moon, [0.25, -0.8])
}

/// For the viewer at the helm.
pub fn chase(scene: &Scene) -> Framing {
    Framing::new(scene.by_boat(2.6, 3.6, 11.0), 52.0, scene.by_boat(0.0, 1.0, 0.0), [-0.1, -0.25])
}
