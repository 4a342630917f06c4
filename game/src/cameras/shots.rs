//! The film's shots, in order. Most are placed by the actors, the sun or the moon, and so hold in any wind.

use moonwake::prelude::*;

use super::Shot;
use super::framing::{Framing, Scene};
use super::named::{boat, boat_top, canopy, fire, pier};
use crate::scenery::deck_point;
use crate::scenery::layout::hearth;
use crate::wreck;

/// Each shot's chapter, and how many seconds into that it starts.
pub const SHOTS: &[(&str, f32, Shot)] = &[
    ("day", 0.0, off_the_bow),
    ("day", 5.0, with_the_drone),
    ("sunset", 0.0, down_the_line),
    ("sunset", 6.5, boat),
    ("sunset", 12.0, out_to_sea),
    ("dusk", 0.0, out_of_the_sun),
    ("dusk", 5.0, boat_top),
    ("dusk", 10.5, sundown),
    ("dusk", 18.0, across_the_sun),
    ("dusk", 26.5, fire),
    ("dusk", 33.0, past_the_pier),
    ("dark", 0.0, from_the_fire),
    ("dark", 4.0, with_the_drone),
    ("dark", 9.0, boat_top),
    ("dark", 13.5, from_the_pier),
    ("moonrise", 0.0, before_the_moon),
    ("moonrise", 4.5, canopy),
    ("moonrise", 10.0, toward_the_moon),
    ("moonrise", 18.0, fire),
    ("moonrise", 23.5, pier),
    ("moonrise", 29.0, boat),
    ("beach-run", 0.0, abeam),
    ("beach-run", 6.0, off_the_bow),
    ("beach-run", 11.5, with_the_drone),
    ("beach-run", 16.0, down_the_line),
    ("beach-run", 22.0, over_the_bow),
    ("landing", 0.0, touchdown),
    ("landing", 2.8, on_the_sand),
    ("landing", 8.0, after_the_drone),
    ("wreck", 0.0, between_the_ribs),
    ("wreck", 7.0, farewell),
];

/// The middle of the line.
fn middle(scene: &Scene) -> Vec3 {
    scene.boat.translation.midpoint(scene.canopy)
}

fn off_the_bow(scene: &Scene) -> Framing {
    let eye = scene.by_boat(8.6 - 0.3 * scene.seconds, 2.3 - 0.15 * scene.seconds, -4.7 - 0.65 * scene.seconds);
    Framing::both(eye, 52.0, [scene.by_boat(0.0, 0.0, -0.5), scene.canopy], [-0.16, -0.1])
}

fn down_the_line(scene: &Scene) -> Framing {
    let eye = scene.by_pilot(-7.0 - 0.3 * scene.seconds, -3.8, 19.5);
    Framing::both(eye, 54.0, [scene.boat.translation, scene.canopy], [-0.28, -0.22])
}

/// Close on the pilot, and the drone that films him.
fn with_the_drone(scene: &Scene) -> Framing {
    let eye = scene.by_pilot(0.4 + 0.25 * scene.seconds, -4.7, -10.2);
    Framing::new(eye, 54.0, scene.pilot.translation, [-0.22, -0.15])
}

fn out_to_sea(scene: &Scene) -> Framing {
    Framing::new(vec3(10.0, 2.0, 1.5 + 0.15 * scene.seconds), 42.0, vec3(15.0, 2.0, 25.0), [-0.55, -0.4])
}

fn out_of_the_sun(scene: &Scene) -> Framing {
    let eye = scene.boat.translation + vec3(3.6 + 1.2 * scene.seconds, 1.0, -13.0 + scene.seconds);
    Framing::both(eye, 48.0, [scene.boat.translation, scene.canopy], [0.1, -0.03])
}

fn sundown(scene: &Scene) -> Framing {
    let pool = wreck::pool().extend(0.0).xzy();
    Framing::new(pool - scene.sun * 14.0 + vec3(0.2 * scene.seconds - 1.0, 1.1, 0.0), 38.0, pool, [-0.15, -0.62])
}

fn across_the_sun(scene: &Scene) -> Framing {
    let eye = (middle(scene) - scene.sun * 46.0).with_y(1.6);
    Framing::both(eye, 40.0, [scene.boat.translation, scene.canopy], [0.0, -0.12])
}

fn past_the_pier(scene: &Scene) -> Framing {
    let boat = scene.boat.translation;
    Framing::both(boat + vec3(9.0, 1.9, 12.0), 54.0, [boat, scene.canopy], [-0.2, -0.14])
}

/// Over the shoulders of the people there.
fn from_the_fire(scene: &Scene) -> Framing {
    Framing::new(
        hearth() + vec3(0.36 - 0.02 * scene.seconds, 2.05, -5.5),
        52.0,
        hearth(),
        [-0.05 * scene.seconds, -0.84],
    )
}

fn from_the_pier(scene: &Scene) -> Framing {
    let eye = deck_point(-2.9, 28.5 + 0.2 * scene.seconds).extend(2.0).xzy();
    Framing::new(eye, 38.0, eye + vec3(0.16 - 0.03 * scene.seconds, 0.0, 1.0), [0.0, -0.4])
}

/// The canopy over the glow that comes before the moon, from high enough to see that glow's path on the sea.
fn before_the_moon(scene: &Scene) -> Framing {
    let pilot = scene.pilot.translation;
    let eye = (pilot - scene.moon * 46.0).with_y(4.9) + Vec3::X * (0.6 * scene.seconds - 3.6);
    Framing::new(eye, 36.0, pilot, [0.27, 0.27])
}

fn toward_the_moon(scene: &Scene) -> Framing {
    let eye = scene.boat.translation + vec3(6.0, 1.4, 20.0);
    Framing::both(eye, 50.0, [scene.boat.translation, scene.canopy], [-0.15, -0.08])
}

fn abeam(scene: &Scene) -> Framing {
    Framing::both(scene.by_boat(-19.5, 3.7, -1.8), 55.0, [scene.boat.translation, scene.canopy], [0.13, -0.06])
}

fn over_the_bow(scene: &Scene) -> Framing {
    let eye = scene.boat.translation + vec3(9.0, 2.6, 5.0);
    Framing::both(eye, 42.0, [scene.boat.translation, scene.canopy], [0.0, -0.1])
}

/// Low over the surf and along the lanterns, so that the beam passes above the bar.
fn touchdown(scene: &Scene) -> Framing {
    let eye = vec3(-43.0 + 0.5 * scene.seconds, 1.5, 11.5);
    let between = [scene.boat.translation, scene.pilot.translation].map(|at| (at - eye).with_y(0.0).normalize());
    Framing::new(eye, 59.0, eye + between[0] + between[1], [0.17, -0.55])
}

/// From the water's edge, with the moon over the palms.
fn on_the_sand(scene: &Scene) -> Framing {
    let pilot = scene.pilot.translation;
    let eye = pilot.with_y(1.2) + vec3(4.9, 0.0, 4.6) * (1.0 - 0.04 * scene.seconds.min(6.0));
    Framing::new(eye, 54.0, pilot, [-0.05, -0.36])
}

fn after_the_drone(scene: &Scene) -> Framing {
    let pool = wreck::pool().extend(2.5).xzy();
    Framing::new(pool + vec3(11.0, -0.9, 5.0 - 0.3 * scene.seconds.min(10.0)), 54.0, pool, [-0.42, -0.25])
}

/// Over the drone, with the searchlight's beam coming in through the broken ribs.
fn between_the_ribs(scene: &Scene) -> Framing {
    let pool = wreck::pool().extend(0.27).xzy();
    Framing::new(pool + vec3(2.2 - 0.07 * scene.seconds, 1.15, 2.9 + 0.03 * scene.seconds), 60.0, pool, [-0.5, -0.54])
}

/// Away across the bay.
fn farewell(scene: &Scene) -> Framing {
    let away = smoothstep(-2.0, 16.0, scene.seconds);
    let eye = wreck::pool().extend(0.0).xzy() + vec3(8.0, 1.6, 3.0).lerp(vec3(15.0, 3.0, 15.0), away);
    Framing::new(eye, 54.0, scene.drone, [(-0.3).lerp(-0.62, away), -0.66])
}
