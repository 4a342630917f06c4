//! Who is on the beach, what they wear and what they do.

use moonwake::prelude::*;

use super::Activity;
use super::figure::Garment::*;
use super::figure::{Appearance, Garment, Hair, Hat, Prop};
use super::motion::Sitting;
use super::rig::{Build, HEIGHT};
use super::round::Round;
use crate::scenery::layout::{COUNTER, COUNTER_HEIGHT, FLOOR, Seat, fire_seats, hearth, on_floor, stools};
use crate::scenery::{beach_point, deck_point};

const FAIR: Vec3 = vec3(0.66, 0.43, 0.32);
const OLIVE: Vec3 = vec3(0.52, 0.31, 0.18);
const TAN: Vec3 = vec3(0.4, 0.21, 0.115);
const BROWN: Vec3 = vec3(0.25, 0.12, 0.062);
const DEEP: Vec3 = vec3(0.17, 0.08, 0.045);

const BLACK: Vec3 = vec3(0.009, 0.0055, 0.005);
const CHESTNUT: Vec3 = vec3(0.07, 0.03, 0.014);
const COPPER: Vec3 = vec3(0.3, 0.075, 0.02);
const BLOND: Vec3 = vec3(0.5, 0.32, 0.11);
const SILVER: Vec3 = vec3(0.46, 0.52, 0.6);

const CREAM: Vec3 = vec3(0.72, 0.68, 0.58);
const CORAL: Vec3 = vec3(0.7, 0.13, 0.09);
const YELLOW: Vec3 = vec3(0.75, 0.46, 0.05);
const ORANGE: Vec3 = vec3(0.8, 0.2, 0.02);
const TEAL: Vec3 = vec3(0.03, 0.3, 0.32);
const GREEN: Vec3 = vec3(0.08, 0.2, 0.09);
const NAVY: Vec3 = vec3(0.025, 0.045, 0.13);
const DENIM: Vec3 = vec3(0.08, 0.15, 0.3);
const KHAKI: Vec3 = vec3(0.34, 0.27, 0.15);
const SKY: Vec3 = vec3(0.3, 0.45, 0.6);
const LILAC: Vec3 = vec3(0.42, 0.28, 0.62);
const WINE: Vec3 = vec3(0.3, 0.03, 0.06);

const fn look(height: f32, build: Build, skin: Vec3, hair: (Hair, Vec3), clothes: &'static [Garment]) -> Appearance {
    Appearance {
        height,
        build,
        skin,
        hair: hair.0,
        hair_color: hair.1,
        has_beard: false,
        grin: 0.0,
        hat: None,
        prop: None,
        clothes,
    }
}

pub const HELMSMAN: Appearance = Appearance {
    hat: Some(Hat::Cap(CORAL)),
    ..look(
        HEIGHT,
        Build::LEAN,
        OLIVE,
        (Hair::Cropped, CHESTNUT),
        &[Trousers(NAVY, 0.56), Shirt(CREAM, 0.36), Stripes(NAVY)],
    )
};

pub const PILOT: Appearance = Appearance {
    hat: Some(Hat::Helmet(CREAM)),
    grin: 1.0,
    ..look(
        HEIGHT,
        Build::LEAN,
        TAN,
        (Hair::Cropped, BLACK),
        &[Trousers(TEAL, 0.56), Shirt(SKY, 0.43), LifeVest(ORANGE), Harness, Shoes(CORAL)],
    )
};

/// Someone's name, appearance and activity.
pub type Role = (&'static str, Appearance, Activity);

pub fn cast() -> Vec<Role> {
    [by_the_fire(), by_the_water().into(), at_the_bar().into()].concat()
}

fn by_the_fire() -> Vec<Role> {
    let [left, middle, right] = fire_seats();
    let along =
        |seat: Seat, metres: f32| Seat { top: seat.top + vec3(-seat.facing.y, 0.0, seat.facing.x) * metres, ..seat };
    let elder = look(1.74, Build::STOUT, FAIR, (Hair::Swept, SILVER), &[Trousers(KHAKI, 0.16), Jumper(GREEN), Sandals]);
    let teller = look(1.7, Build::FULL, BROWN, (Hair::Curls, BLACK), &[Trousers(TEAL, 0.3), Top(YELLOW, 1.0)]);
    let lounger =
        look(1.68, Build::SLIM, FAIR, (Hair::Bun, COPPER), &[Trousers(DENIM, 0.7), Shirt(CREAM, 0.36), Stripes(NAVY)]);
    let player = look(1.8, Build::LEAN, OLIVE, (Hair::Swept, CHESTNUT), &[Trousers(NAVY, 0.21), Shirt(SKY, 0.33)]);
    let girl =
        look(1.3, Build::CHILD, TAN, (Hair::Pigtails, CHESTNUT), &[Shirt(LILAC, 0.1), Skirt(LILAC, CREAM, 0.56)]);
    vec![
        (
            "grey-bearded man in a green jumper",
            Appearance { has_beard: true, ..elder },
            Activity::Sit(along(left, -0.2), Sitting::WarmingHands),
        ),
        (
            "storyteller in yellow",
            Appearance { grin: 1.0, ..teller },
            Activity::Sit(along(middle, 0.45), Sitting::Talking(0.5)),
        ),
        (
            "guitar player",
            Appearance { prop: Some(Prop::Guitar), ..player },
            Activity::Sit(along(middle, -0.5), Sitting::Strumming),
        ),
        (
            "listener in stripes",
            Appearance { grin: 0.5, ..lounger },
            Activity::Sit(along(right, 0.15), Sitting::Lounging),
        ),
        (
            "girl with a sparkler",
            Appearance { grin: 1.0, ..girl },
            Activity::Draw(standing(hearth().xz() + vec2(2.95, 0.6), vec2(-0.6, 0.8))),
        ),
    ]
}

fn by_the_water() -> [Role; 5] {
    let ends = [beach_point(-23.0, 5.0), beach_point(-14.2, 5.0)];
    let shore = Round { ends, radius: 1.3, lane: 0.37, has_lantern: false, speed: 0.85, rest: 6.0, head_start: 21.5 };
    let ends = [deck_point(0.0, 3.0), deck_point(0.0, 27.0)];
    let pier = Round { ends, radius: 0.55, lane: 0.0, has_lantern: false, speed: 1.0, rest: 4.0, head_start: 48.0 };
    let edge = Seat { top: on_floor(deck_point(-0.6, 35.7)), facing: Vec2::Y };

    let man = look(1.86, Build::BROAD, DEEP, (Hair::Cropped, BLACK), &[Trousers(KHAKI, 0.56), Overshirt(CREAM)]);
    let woman = look(1.69, Build::SLIM, OLIVE, (Hair::Long, CHESTNUT), &[Top(CORAL, 1.11), Skirt(CORAL, CREAM, 0.48)]);
    let stroller =
        look(1.64, Build::FULL, FAIR, (Hair::Bob, BLOND), &[Shirt(CREAM, 0.12), Skirt(TEAL, YELLOW, 0.36), Sandals]);
    let waver = look(1.73, Build::SLIM, TAN, (Hair::Ponytail, BLACK), &[Trousers(CREAM, 0.72), Top(TEAL, 1.15)]);
    let boy = look(1.66, Build::LEAN, FAIR, (Hair::Swept, BLOND), &[Trousers(NAVY, 0.58), Shirt(CORAL, 0.16)]);
    [
        (
            "tall man in an open shirt",
            Appearance { grin: 0.6, ..man },
            Activity::Walk(Round { has_lantern: true, ..shore }),
        ),
        ("woman in a coral dress", woman, Activity::Walk(Round { lane: -shore.lane, ..shore })),
        ("stroller in a straw hat", Appearance { hat: Some(Hat::Straw), ..stroller }, Activity::Walk(pier)),
        (
            "woman who waves the pilot in",
            Appearance { grin: 0.8, ..waver },
            Activity::Wave(standing(beach_point(-27.4, 9.0), vec2(-0.9, 0.45))),
        ),
        ("boy on the pier's edge", boy, Activity::Sit(edge, Sitting::Dangling)),
    ]
}

fn at_the_bar() -> [Role; 2] {
    const BEHIND: f32 = 0.27;
    let (stool, post) = (stools()[2], vec2(6.7, COUNTER.min.y - BEHIND));
    let keeper = look(
        1.82,
        Build::LEAN,
        DEEP,
        (Hair::Cropped, BLACK),
        &[Trousers(NAVY, 0.13), Shirt(CREAM, 0.33), Apron(WINE), Shoes(BLACK)],
    );
    let guest =
        look(1.76, Build::STOUT, OLIVE, (Hair::Swept, BLACK), &[Trousers(CREAM, 0.56), Overshirt(TEAL), Sandals]);
    let edge = |look: &Appearance, ahead: f32| vec3(0.0, COUNTER_HEIGHT, -ahead) * HEIGHT / look.height;
    let leaning = Sitting::AtCounter(edge(&guest, stool.top.z - COUNTER.max.y), 0.4 * (stool.top.y - FLOOR));
    [
        (
            "bartender",
            Appearance { has_beard: true, prop: Some(Prop::Cloth), ..keeper },
            Activity::Wipe(standing(post, Vec2::Y), edge(&keeper, BEHIND)),
        ),
        ("guest in a teal shirt", Appearance { prop: Some(Prop::Drink), ..guest }, Activity::Sit(stool, leaning)),
    ]
}

/// The floor, as a place to stay.
fn standing(point: Vec2, facing: Vec2) -> Seat {
    Seat { top: on_floor(point), facing }
}
