//! The camp fire, with its ring of stones and the logs to sit on, and the torches.

mod effects;
mod torch;

use std::f32::consts::TAU;

use moonwake::prelude::*;

use self::effects::Sprites;
use crate::scenery::kit::{grained, level, limb, standing};
pub use crate::scenery::layout::hearth;
use crate::scenery::layout::{Seat, fire_seats};
use crate::scenery::rocks::rock;
use crate::scenery::set::Set;

const FLAME_COLOR: Vec3 = vec3(1.0, 0.42, 0.12);

/// The layer of the bake that holds the fire's light.
const FIRE_LAYER: u32 = 0;

const BARK: Vec3 = vec3(0.24, 0.175, 0.12);

pub fn build(set: &mut Set) {
    let (mut random, sprites) = (Random::new(3), Sprites::paint(set.assets));
    set.lit("fire's stones", stones(&mut random).moved(hearth()), set.finishes.stone).detail = 3.0;
    let seats = fire_seats().into_iter().map(|seat| seat_log(seat, &mut random)).collect();
    set.lit("logs", seats, set.finishes.wood).detail = 2.5;
    // The flames are all around the firewood, so it casts no shadow.
    set.shadowless("firewood", firewood(&mut random).moved(hearth()), set.finishes.wood);
    set.shadowless("coals", coals(&mut random).moved(hearth()), set.finishes.glow);

    let light = Light { radius: 0.22, ..Light::point(FLAME_COLOR, 8.0, 7.5) };
    set.flame("firelight", hearth() + Vec3::Y * 0.62, light, FIRE_LAYER);
    for (name, height, emitter) in sprites.camp_fire() {
        set.place((Name::new(name), Transform::at(hearth() + Vec3::Y * height), emitter));
    }
    torch::build(set, sprites);
}

/// A ring around a bed of ash.
fn stones(random: &mut Random) -> Mesh {
    const COUNT: u32 = 12;
    let stone = |index| {
        let place = standing(Vec3::ZERO, (index as f32 + random.range(-0.15..0.15)) * 360.0 / COUNT as f32);
        let scale = vec3(random.range(0.19..0.24), random.range(0.13..0.2), random.range(0.14..0.18));
        rock(random, 18).transformed(Transform { translation: place.forward() * 0.6 + Vec3::Y * 0.02, scale, ..place })
    };
    let mut ring: Mesh = (0..COUNT).map(stone).collect();
    ring.append(Mesh::lathe(&[(0.0, 0.07), (0.4, 0.05), (0.62, -0.03)], 10).colored(Vec3::splat(0.12)));
    // Soot darkens what faces the flames.
    for (color, point) in ring.colors.iter_mut().zip(&ring.positions) {
        *color *= Vec3::splat(0.25 + 0.75 * smoothstep(0.45, 0.62, point.xz().length())).extend(1.0);
    }
    ring
}

/// A length of trunk with sawn ends and the stub of a branch.
fn seat_log(seat: Seat, random: &mut Random) -> Mesh {
    const RADIUS: f32 = 0.225;
    let (middle, along) = (seat.top - Vec3::Y * RADIUS, level(seat.facing.perp(), 0.0));
    let ring =
        |t: f32| (middle + along * (t - 0.5) * 1.7 + random.direction() * 0.012, RADIUS * random.range(0.95..1.04));
    let mut log = grained(&steps(5).map(ring).collect::<Vec<_>>(), 10);
    // Furrows in the bark, which wander along it.
    let seed = random.bits() % 64;
    for (index, (point, normal)) in log.positions.iter_mut().zip(&log.normals).enumerate() {
        let ridge = noise(vec2((index % 11) as f32 * 0.7, (index / 11) as f32 * 0.45 + 0.2), 7, seed);
        *point += *normal * 0.035 * ridge;
        log.colors.push((BARK * (1.0 + 0.9 * ridge)).extend(1.0));
    }
    for (ring, outward) in [(0, -1.0), (5, 1.0)] {
        let rim = log.positions[ring * 11..][..11].to_vec();
        let heart = rim[1..].iter().sum::<Vec3>() / 10.0 + along * outward * 0.015;
        let rings =
            [1.0, 0.86, 0.6, 0.35, 0.0].map(|t| rim.iter().map(|&point| heart.lerp(point, t)).collect::<Vec<_>>());
        let mut end = Mesh::loft(&rings);
        end.colors = end
            .uvs
            .iter()
            .map(|uv| (vec3(0.6, 0.42, 0.22) * [0.4, 1.1, 0.75, 1.0, 0.5][(uv.y * 4.0) as usize]).extend(1.0))
            .collect();
        end.uvs.fill(Vec2::ZERO);

        log.append(if ring == 0 { end.flipped() } else { end });
    }
    let fork = middle + along * 0.6;
    let stub = [fork, fork - level(seat.facing, -0.7) * 0.3 + along * 0.12];
    log.append(limb(&stub, &[0.09, 0.07, 0.06, 0.055, 0.0], 4, 5).colored(BARK));
    log
}

/// Leaning together, and charred toward the top.
fn firewood(random: &mut Random) -> Mesh {
    const COUNT: u32 = 7;
    let log = |index| {
        let (turn, radius) = ((index as f32 + random.range(-0.2..0.2)) * TAU / COUNT as f32, random.range(0.04..0.058));
        let (foot, top) = (vec3(0.0, 0.05, 0.44), vec3(0.06, random.range(0.34..0.5), -0.02));
        let rings = [(0.0, 0.0), (0.01, 1.0), (0.5, 1.0), (0.95, 0.7), (1.0, 0.0)];
        grained(&rings.map(|(along, girth)| (foot.lerp(top, along).rotate_y(turn), radius * girth)), 6)
    };
    let logs: Mesh = (0..COUNT).map(log).collect();
    logs.painted(|point| (BARK * 0.5).lerp(Vec3::splat(0.006), smoothstep(0.05, 0.24, point.y)))
}

/// Hottest in the middle.
fn coals(random: &mut Random) -> Mesh {
    let coal = |_| {
        let out = random.unit().sqrt();
        let place = vec3(0.36 * out, 0.06, 0.0).rotate_y(random.unit() * TAU);
        let heat = vec3(2.6, 0.55, 0.05).lerp(vec3(0.5, 0.04, 0.005), out * random.range(0.7..1.0));
        rock(random, 8)
            .painted(|point| heat * (0.7 - 0.7 * point.y))
            .transformed(Transform::at(place).scaled(random.range(0.03..0.055)))
    };
    (0..26).map(coal).collect()
}
