//! The film's shots, in order. Most are placed by the actors, the sun or the moon, and so hold in any wind.

use moonwake::prelude::*;

use super::Shot;
use super::framing::{Framing, Scene};
use super::named::{boat, boat_top, canopy, fire, pier};
use crate::wreck;

/// Each shot's chapter, and how many seconds into that it starts.
pub const SHOTS: &[(&str, f32, Shot)] = &[
    ("day", 0.0, off_the_bow),
    ("day", 5.0, canopy),
    ("sunset", 0.0, down_the_line),
    ("sunset", 6.5, boat),
    ("sunset", 12.0, out_to_sea),
    ("dusk", 0.0, out_of_the_sun),
    ("dusk", 5.0, boat_top),
    ("dusk", 10.5, sundown),
    ("dusk", 18.0, across_the_sun),
    ("dusk", 26.5, fire),
    ("dusk", 34.0, boat),
    ("dark", 0.0, along_the_beam),
    ("dark", 6.0, boat_top),
    ("dark", 11.0, pier),
    ("moonrise", 0.0, under_the_stars),
    ("moonrise", 6.0, canopy),
    ("moonrise", 12.5, toward_the_moon),
    ("moonrise", 19.0, fire),
    ("moonrise", 24.0, pier),
    ("moonrise", 29.0, boat),
    ("beach-run", 0.0, abeam),
    ("beach-run", 6.0, off_the_bow),
    ("beach-run", 12.0, down_the_line),
    ("beach-run", 18.5, canopy),
    ("landing", 0.0, over_the_bow),
    ("landing", 2.5, touchdown),
    ("landing", 10.5, after_the_drone),
    ("wreck", 0.0, between_the_ribs),
    ("wreck", 5.0, farewell),
];

/// The middle of the line.
fn middle(scene: &Scene) -> Vec3 {
    scene.boat.translation.midpoint(scene.canopy)
}

fn off_the_bow(scene: &Scene) -> Framing {
    let eye = scene.by_boat(7.5 - 0.2 * scene.seconds, 1.25, -6.8 - 0.4 * scene.seconds);
    Framing::both(eye, 47.0, [scene.by_boat(0.0, 0.0, -1.0), scene.canopy], [-0.02, -0.08])
}

fn down_the_line(scene: &Scene) -> Framing {
    let eye = scene.by_pilot(-9.5 - 0.3 * scene.seconds, 1.0, 17.0);
    Framing::both(eye, 52.0, [scene.boat.translation, scene.canopy], [-0.28, -0.14])
}

fn out_to_sea(scene: &Scene) -> Framing {
    Framing::new(vec3(10.0, 2.0, 1.5 + 0.15 * scene.seconds), 42.0, vec3(15.0, 2.0, 25.0), [-0.55, -0.4])
}

fn out_of_the_sun(scene: &Scene) -> Framing {
    let eye = scene.boat.translation - scene.sun * 15.0 + vec3(4.0 + 1.2 * scene.seconds, 1.2, scene.seconds);
    Framing::both(eye, 44.0, [scene.boat.translation, scene.canopy], [0.05, -0.05])
}

fn sundown(scene: &Scene) -> Framing {
    let pool = wreck::pool().extend(0.0).xzy();
    Framing::new(pool - scene.sun * 14.0 + vec3(0.2 * scene.seconds - 1.0, 1.1, 0.0), 38.0, pool, [-0.15, -0.62])
}

fn across_the_sun(scene: &Scene) -> Framing {
    let eye = (middle(scene) - scene.sun * 46.0).with_y(1.6);
    Framing::both(eye, 40.0, [scene.boat.translation, scene.canopy], [0.0, -0.12])
}

fn along_the_beam(scene: &Scene) -> Framing {
    let boat = scene.boat.translation;
    Framing::new(boat + vec3(7.0, 2.0, 9.5), 42.0, boat + Vec3::Y, [-0.38, -0.42])
}

fn under_the_stars(scene: &Scene) -> Framing {
    let boat = scene.boat.translation;
    Framing::new(boat + vec3(-9.0, 1.6, 9.5), 48.0, boat + Vec3::Y, [0.15, -0.55])
}

fn toward_the_moon(scene: &Scene) -> Framing {
    let eye = scene.boat.translation + vec3(6.0, 1.4, 20.0);
    Framing::both(eye, 50.0, [scene.boat.translation, scene.canopy], [-0.15, -0.08])
}

fn abeam(scene: &Scene) -> Framing {
    Framing::both(scene.by_boat(-19.0, 1.3, 0.0), 50.0, [scene.boat.translation, scene.canopy], [0.08, -0.06])
}

fn over_the_bow(scene: &Scene) -> Framing {
    let eye = scene.boat.translation + vec3(8.5, 1.4, 6.0);
    Framing::both(eye, 42.0, [scene.boat.translation, scene.canopy], [0.0, -0.1])
}

/// From the water's edge, with the moon over the palms.
fn touchdown(scene: &Scene) -> Framing {
    let pilot = scene.pilot.translation;
    let closer = smoothstep(2.0, 8.0, scene.seconds);
    let eye = pilot.with_y(1.5) + vec3(5.0, 0.0, 13.0).lerp(vec3(5.0, -0.2, 4.5), closer);
    Framing::new(eye, 50.0, scene.canopy, [0.15.lerp(0.0, closer), 0.0.lerp(-0.42, closer)])
}

fn after_the_drone(scene: &Scene) -> Framing {
    let pool = wreck::pool().extend(2.5).xzy();
    Framing::new(pool + vec3(5.0, -1.0, 13.0 - 0.3 * scene.seconds.min(10.0)), 48.0, pool, [0.0, -0.3])
}

fn between_the_ribs(scene: &Scene) -> Framing {
    let pool = wreck::pool().extend(0.25).xzy();
    Framing::new(pool + vec3(4.6 - 0.2 * scene.seconds, 1.25, 1.3), 54.0, pool, [0.15, -0.6])
}

/// Away across the bay.
fn farewell(scene: &Scene) -> Framing {
    let away = smoothstep(-2.0, 16.0, scene.seconds);
    let eye = wreck::pool().extend(0.0).xzy() + vec3(3.6, 1.3, 8.5).lerp(vec3(3.0, 2.2, 24.0), away);
    Framing::new(eye, 50.0, scene.drone, [0.1.lerp(-0.3, away), -0.62])
}
