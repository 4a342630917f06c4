//! What people have left on the beach, and what the sea has.

mod dinghy;
mod lanterns;
mod leisure;

use moonwake::glam::Vec2Swizzles;
use moonwake::prelude::*;

use self::leisure::{lounger, parasol, surfboard, towel};
use super::beach_point;
use super::kit::*;
use super::layout::FLOOR;
use super::set::Set;

pub fn build(set: &mut Set) {
    let mut random = Random::new(71);
    set.prop("dinghy", dinghy::dinghy().transformed(lying(beach_point(-6.6, 4.7), 118.0)), set.finishes.wood);

    for (along, inland, color) in [(-6.5, 10.8, CORAL), (20.5, 5.6, TEAL), (25.5, 6.6, OCHRE)] {
        let tilt = Quat::from_rotation_z(random.range(-0.14..0.14)) * Quat::from_rotation_x(0.1);
        let place = Transform::at(on_sand(beach_point(along, inland))).rotated(tilt);
        set.prop("parasol", parasol(color).transformed(place), set.finishes.leaf);
        let seaward = -along.to_degrees() / 100.0;
        let bed = |side: f32, turn: f32| lying(beach_point(along + side, inland - 0.5), seaward + turn);
        set.prop("lounger", lounger(color).transformed(bed(-0.95, -7.0)), set.finishes.wood);
        set.shadowless("towel", towel(color, bed(1.1, 12.0)), set.finishes.leaf);
    }
    for (along, inland) in [(-4.7, 3.4), (-5.2, 9.2), (21.0, 4.0)] {
        let middle = on_sand(beach_point(along, inland)) + Vec3::Y * 0.13;
        set.lantern(middle, 0.7);
        set.halo(middle, 0.3, WARM * 0.8);
        set.baked_lamp(middle + Vec3::Y * 0.4, Light { radius: 0.2, ..Light::point(WARM, 3.2, 3.6) });
    }
    let beds =
        [(15.3, 4.0), (17.2, -6.0)].map(|(x, turn)| lounger(TEAL).transformed(standing(vec3(x, FLOOR, -20.15), turn)));
    set.prop("pool loungers", beds.into_iter().collect(), set.finishes.wood);

    let boards = [(11.3, 0.1, CORAL, 1.0), (12.0, -0.04, TEAL, 1.12), (12.65, -0.13, OCHRE, 0.9)].map(
        |(x, lean, color, size)| {
            let tilt = Quat::from_rotation_z(lean) * Quat::from_rotation_x(-0.2) * Quat::from_rotation_y(lean * 2.0);
            surfboard(color).transformed(
                Transform::at(on_sand(vec2(x, -10.72)) - Vec3::Y * 0.18 + Vec3::Z * 0.2).rotated(tilt).scaled(size),
            )
        },
    );
    set.lit("surfboards", boards.into_iter().collect(), set.finishes.paint).detail = 1.5;

    for (along, inland, turn, size) in
        [(-10.3, 3.2, 20.0, 1.0), (8.6, 3.3, 160.0, 0.55), (30.0, 3.0, -30.0, 1.2), (-47.0, 4.0, 10.0, 1.4)]
    {
        let place = lying(beach_point(along, inland), turn).scaled(size);
        set.prop("driftwood", driftwood(&mut random).transformed(place), set.finishes.wood);
    }
    for along in [-41.0, -34.0, -27.0, -5.0, 2.5, 9.0] {
        set.shadowless("tideline", tideline(along, &mut random), set.finishes.paint);
    }
    lanterns::build(set);
}

/// Pebbles, shells, wrack and a starfish, around this point of the shore.
fn tideline(along: f32, random: &mut Random) -> Mesh {
    let mark = |along: f32| 3.3 + 0.4 * (along * 1.3).sin();
    let pebble = |_| {
        let along = along + random.range(-3.5..3.5);
        let inland = mark(along) + random.range(-1.2..1.5).powi(3);
        let scale = vec3(1.3, 0.6, 1.0) * (0.022 + 0.05 * random.unit().powi(3));
        let color = vec3(0.2, 0.19, 0.18).lerp(vec3(0.85, 0.76, 0.66), random.unit());
        cobble(random, 5)
            .colored(color)
            .transformed(Transform { scale, ..lying(beach_point(along, inland), along * 900.0) })
    };
    let mut pebbles: Mesh = (0..16).map(pebble).collect();
    // Feet would tread on it by the fire.
    for _ in 0..if along < -10.0 { 12 } else { 0 } {
        let (start, seed) = (along + random.range(-3.5..3.5), random.bits() % 64);
        let strand =
            |t: f32| on_sand(beach_point(start + 0.5 * t, mark(start) + 0.4 * noise(vec2(t * 1.7, 0.5), 64, seed)));
        pebbles.append(
            limb(&[0.0, 0.3, 0.7, 1.0].map(strand), &[0.0, 0.03, 0.015, 0.025, 0.0], 4, 3)
                .colored(vec3(0.07, 0.06, 0.02)),
        );
    }
    let arms = Mesh::sheet(10, 1, |uv| {
        let reach = if (uv.x * 5.0 + 0.25).fract() < 0.5 { 0.1 } else { 0.036 };
        vec3(0.0, 0.028 * (1.0 - uv.y), reach * uv.y).rotate_y(uv.x * std::f32::consts::TAU)
    });
    [pebbles, arms.colored(CORAL + OCHRE * 0.2).transformed(lying(beach_point(along + 2.1, 3.5), 20.0))]
        .into_iter()
        .collect()
}

/// A bleached, forked branch that lies along X.
fn driftwood(random: &mut Random) -> Mesh {
    let spine = [-1.3, -0.6, 0.1, 0.8, 1.4].map(|x| vec3(x, random.range(0.05..0.13), random.range(-0.16..0.16)));
    let mut wood = limb(&spine, &[0.0, 0.17, 0.12, 0.11, 0.1, 0.09, 0.07, 0.06, 0.04, 0.0], 9, 6);
    for (t, reach) in [
        (0.12, vec3(-0.45, 0.45, 0.2)),
        (0.14, vec3(-0.4, 0.1, -0.45)),
        (0.45, vec3(0.6, 0.55, -0.2)),
        (0.65, vec3(0.6, 0.02, 0.5)),
    ] {
        let fork = spline(&spine, t);
        let twig = [fork, fork + reach * 0.5 + random.direction() * 0.1, fork + reach];
        wood.append(limb(&twig, &[0.07, 0.04, 0.008], 3, 4));
    }
    wood.colored(vec3(0.52, 0.47, 0.4))
}

pub fn barrel() -> Mesh {
    let profile = [
        (0.0, 0.72),
        (0.22, 0.72),
        (0.245, 0.76),
        (0.28, 0.62),
        (0.29, 0.56),
        (0.305, 0.38),
        (0.29, 0.2),
        (0.28, 0.14),
        (0.245, 0.0),
    ];
    let is_hoop = |uv: Vec2| matches!((uv.y * 8.0) as u32, 3 | 6);
    let mut barrel =
        striped(&Mesh::lathe(&profile, 10).creased(50.0), |uv| if is_hoop(uv) { IRON } else { vec3(0.33, 0.19, 0.09) });
    barrel.uvs.iter_mut().for_each(|uv| *uv = uv.yx() * vec2(0.4, 2.0));
    barrel
}

/// It lies level.
pub fn life_ring() -> Mesh {
    striped(&hoop(0.26, 0.07, 12, 5), |uv| if (uv.x * 4.0).fract() < 0.34 { CREAM } else { CORAL })
}
