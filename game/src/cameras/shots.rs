//! The film's shots, in order. Most are placed by the actors, the sun or the moon, and so hold in any wind.

use moonwake::prelude::*;

use super::Shot;
use super::framing::{Framing, Scene};
use super::named::{boat, boat_top, canopy, fire, pier};
use crate::wreck;

/// Each shot's chapter, and how many seconds into that it starts.
pub const SHOTS: &[(&str, f32, Shot)] = &[
    ("day", 0.0, off_the_bow),
    ("day", 5.5, canopy),
    ("sunset", 0.0, down_the_line),
    ("sunset", 7.0, boat),
    ("sunset", 13.5, pier),
    ("dusk", 0.0, out_of_the_sun),
    ("dusk", 7.0, boat_top),
    ("dusk", 12.0, across_the_sun),
    ("dusk", 20.0, sundown),
    ("dusk", 27.0, fire),
    ("dusk", 34.0, boat),
    ("dark", 0.0, along_the_beam),
    ("dark", 7.0, boat_top),
    ("dark", 12.0, pier),
    ("moonrise", 0.0, toward_the_moon),
    ("moonrise", 18.0, fire),
    ("moonrise", 25.0, along_the_beam),
    ("beach-run", 0.0, toward_the_moon),
    ("beach-run", 6.0, down_the_line),
    ("beach-run", 11.0, off_the_bow),
    ("landing", 0.0, toward_the_moon),
    ("landing", 6.0, from_the_sand),
    ("wreck", 0.0, the_wreck),
];

fn off_the_bow(scene: &Scene) -> Framing {
    let eye = scene.by_boat(7.0 + 0.2 * scene.seconds, 1.3, -10.0);
    Framing::both(eye, 42.0, [scene.by_boat(0.0, 0.0, -1.0), scene.canopy], [0.0, -0.05])
}

fn down_the_line(scene: &Scene) -> Framing {
    Framing::both(
        scene.by_pilot(4.5, 0.8, 8.0),
        52.0,
        [scene.boat.translation, scene.by_pilot(0.0, 4.0, 0.0)],
        [0.0, 0.0],
    )
}

fn out_of_the_sun(scene: &Scene) -> Framing {
    let eye = scene.boat.translation - scene.sun * 14.0 + vec3(-3.0, 1.2, 0.0);
    Framing::both(eye, 44.0, [scene.boat.translation, scene.canopy], [0.0, 0.0])
}

fn across_the_sun(scene: &Scene) -> Framing {
    let middle = scene.boat.translation.lerp(scene.canopy, 0.5);
    Framing::new((middle - scene.sun * 44.0).with_y(2.5), 36.0, middle, [0.1, 0.05])
}

fn sundown(scene: &Scene) -> Framing {
    let pool = wreck::pool().extend(0.0).xzy();
    Framing::new(pool - scene.sun * 15.0 + vec3(0.2 * scene.seconds, 1.3, 0.0), 36.0, pool, [-0.1, -0.55])
}

fn along_the_beam(scene: &Scene) -> Framing {
    let boat = scene.boat.translation;
    Framing::new(boat + vec3(-5.0, 2.4, 12.0), 42.0, boat + Vec3::Y, [0.2, -0.35])
}

fn toward_the_moon(scene: &Scene) -> Framing {
    let middle = scene.boat.translation.lerp(scene.canopy, 0.5);
    Framing::new((middle - scene.moon * 40.0).with_y(2.2), 44.0, middle, [0.15, -0.05])
}

fn from_the_sand(scene: &Scene) -> Framing {
    Framing::new(scene.pilot.translation.with_y(1.5) + vec3(5.0, 0.0, 13.0), 46.0, scene.canopy, [0.0, 0.1])
}

fn the_wreck(scene: &Scene) -> Framing {
    let away = smoothstep(3.0, 22.0, scene.seconds);
    let eye = wreck::pool().extend(0.0).xzy() + vec3(1.0, 1.6, 8.5).lerp(vec3(-1.0, 3.0, 24.0), away);
    Framing::new(eye, 50.0, scene.drone, [0.15, -0.7])
}
