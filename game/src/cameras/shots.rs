//! The film's shots, in order.

use moonwake::prelude::*;

use super::Shot;
use super::framing::{Framing, Scene};
use super::named::{bay, boat, boat_top, canopy, fire, pier};
use crate::wreck;

/// Each shot's chapter, and how many seconds into that it starts.
pub const SHOTS: &[(&str, f32, Shot)] = &[
    ("day", 0.0, off_the_bow),
    ("sunset", 0.0, canopy),
    ("sunset", 10.0, pier),
    ("dusk", 0.0, boat),
    ("dusk", 10.0, into_the_sun),
    ("dusk", 25.0, fire),
    ("dark", 0.0, bay),
    ("dark", 10.0, boat_top),
    ("moonrise", 0.0, bay),
    ("beach-run", 0.0, off_the_bow),
    ("landing", 0.0, from_the_sand),
    ("wreck", 0.0, the_wreck),
];

fn off_the_bow(scene: &Scene) -> Framing {
    Framing::both(scene.by_boat(-7.5, 1.2, -9.0), 42.0, [scene.by_boat(0.0, 0.0, -1.0), scene.canopy], [0.0, 0.0])
}

fn into_the_sun(scene: &Scene) -> Framing {
    let middle = scene.boat.translation.lerp(scene.canopy, 0.5);
    Framing::new((middle - scene.sun * 50.0).with_y(2.5), 32.0, middle, [0.0, 0.0])
}

fn from_the_sand(scene: &Scene) -> Framing {
    Framing::new(vec3(-36.0, 1.8, -3.0), 42.0, scene.canopy, [0.0, 0.2])
}

fn the_wreck(scene: &Scene) -> Framing {
    let pool = wreck::pool().extend(0.5).xzy();
    Framing::new(pool - scene.moon * (14.0 + 0.2 * scene.seconds) + Vec3::Y * 1.5, 44.0, scene.drone, [0.0, -0.5])
}
