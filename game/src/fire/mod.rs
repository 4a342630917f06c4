//! The camp fire, with its ring of stones and the logs to sit on, and the torches.

mod effects;
mod logs;
mod torch;

use std::f32::consts::TAU;

use moonwake::prelude::*;

use self::effects::Sprites;
use self::logs::{Finish, firewood, seat_log};
use crate::scenery::kit::{cobble, standing};
use crate::scenery::layout::fire_seats;
use crate::scenery::layout::hearth;
use crate::scenery::set::Set;

const FLAME_COLOR: Vec3 = vec3(1.0, 0.42, 0.12);

/// The layer of the bake that holds the fire's light.
const FIRE_LAYER: u32 = 0;

pub fn build(set: &mut Set) {
    let (mut random, sprites) = (Random::new(3), Sprites::paint(set.assets));
    set.lit("fire's stones", stones(&mut random).moved(hearth()), set.finishes.stone).detail = 3.0;
    let finish = Finish::paint(set.assets);
    let seats =
        fire_seats().into_iter().zip([1.0, -1.0, -1.0]).map(|(seat, butt)| seat_log(seat, butt, &mut random)).collect();
    set.lit("logs", seats, finish.bark).detail = 2.5;
    // The flames are all around the firewood, so it casts no shadow.
    set.shadowless("firewood", firewood(&mut random).moved(hearth()), finish.charred);
    set.shadowless("coals", coals(&mut random).moved(hearth()), set.finishes.glow);

    let light = Light { radius: 0.22, ..Light::point(FLAME_COLOR, 12.5, 7.5) };
    set.flame("firelight", hearth() + Vec3::Y * 0.62, light, FIRE_LAYER);
    // The tops of the flames, which reach faces better than one probe for a whole body can.
    let glow = Light { model_only: true, radius: 0.5, ..Light::point(vec3(1.0, 0.5, 0.2), 4.5, 3.6) };
    let flicker = Flicker::torch(glow.intensity, FIRE_LAYER.into());
    set.place((Name::new("fire's glow"), Transform::at(hearth() + vec3(0.0, 1.25, 0.3)), glow, flicker));
    for (name, height, emitter) in sprites.camp_fire() {
        set.place((Name::new(name), Transform::at(hearth() + Vec3::Y * height), emitter));
    }
    torch::build(set, sprites);
}

/// A ring around a bed of ash.
fn stones(random: &mut Random) -> Mesh {
    const COUNT: u32 = 15;
    let stone = |index: u32| {
        let place = standing(Vec3::ZERO, (index as f32 + random.range(-0.12..0.12)) * 360.0 / COUNT as f32);
        let scale = vec3(0.145, random.range(0.08..0.115), random.range(0.1..0.125)) * random.range(0.8..1.2);
        let translation = place.forward() * random.range(0.56..0.62) + Vec3::Y * 0.45 * scale.y;
        let rotation = place.rotation * Quat::from_scaled_axis(random.direction() * 0.4);
        let tone = vec3(0.5, 0.42, 0.34).lerp(vec3(0.34, 0.35, 0.37), random.unit()) * random.range(0.8..1.2);
        cobble(random, 9).colored(tone).transformed(Transform { translation, rotation, scale })
    };
    let mut ring: Mesh = (0..COUNT).map(stone).collect();
    ring.append(Mesh::lathe(&[(0.0, 0.07), (0.4, 0.05), (0.62, -0.03)], 10).colored(Vec3::splat(0.12)));
    // Soot darkens what faces the flames.
    for (color, point) in ring.colors.iter_mut().zip(&ring.positions) {
        *color *= Vec3::splat(0.25 + 0.75 * smoothstep(0.45, 0.62, point.xz().length())).extend(1.0);
    }
    ring
}

/// Hottest in the middle.
fn coals(random: &mut Random) -> Mesh {
    let coal = |_| {
        let out = random.unit().sqrt();
        let place = vec3(0.36 * out, 0.06, 0.0).rotate_y(random.unit() * TAU);
        let heat = vec3(2.6, 0.55, 0.05).lerp(vec3(0.5, 0.04, 0.005), out * random.range(0.7..1.0));
        cobble(random, 5)
            .painted(|point| heat * (0.7 - 0.7 * point.y))
            .transformed(Transform::at(place).scaled(random.range(0.03..0.055)))
    };
    (0..18).map(coal).collect()
}
