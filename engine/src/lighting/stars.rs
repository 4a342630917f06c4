//! The star field: Aquarius as it really stands, among random stars, and shooting stars.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};

use crate::geometry::{Random, smoothstep};

pub(crate) const STAR_COUNT: usize = 900;

/// How long a shooting star flies, in seconds, and the share of its flight that its tail spans.
const FLIGHT_SECONDS: f64 = 0.9;
const TAIL_SHARE: f32 = 0.25;

/// Right ascension in hours, declination in degrees (J2000) and magnitude, from the Bright Star
/// Catalogue (Hoffleit and Warren).
const AQUARIUS: [(f32, f32, f32); 16] = [
    (21.5258, -5.571, 2.91),
    (22.0964, -0.320, 2.96),
    (22.9108, -15.821, 3.27),
    (23.1575, -21.173, 3.66),
    (22.8769, -7.580, 3.74),
    (22.4806, -0.020, 3.75),
    (20.7947, -9.496, 3.77),
    (22.3608, -1.387, 3.84),
    (23.3828, -20.101, 3.97),
    (22.8264, -13.593, 4.01),
    (22.5892, -0.118, 4.02),
    (22.2806, -7.783, 4.16),
    (23.2647, -9.088, 4.21),
    (23.2386, -6.049, 4.22),
    (22.1072, -13.870, 4.27),
    (22.4214, 1.378, 4.66),
];

/// One star, as it is uploaded.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Star {
    pub direction: Vec3,
    /// In radians.
    pub width: f32,
    /// Linear, with the brightest stars near 1.
    pub color: Vec3,
    /// From 0 to 1; picks the phase and rate of the twinkle.
    pub twinkle: f32,
}

/// Every star. All stand above the horizon.
pub(crate) fn stars() -> Vec<Star> {
    let mut random = Random::new(3);
    // The celestial equator crosses the sky 38° up, with right ascension 22 h at a bearing of 25°.
    let sky = Quat::from_rotation_y(-25_f32.to_radians()) * Quat::from_rotation_x(38_f32.to_radians());
    let mut places: Vec<(Vec3, f32)> = AQUARIUS
        .iter()
        .map(|&(hours, declination, magnitude)| {
            let east = ((hours - 22.0) * 15.0).to_radians();
            (sky * Vec3::NEG_Z.rotate_x(declination.to_radians()).rotate_y(east), magnitude)
        })
        .collect();
    while places.len() < STAR_COUNT {
        let direction = random.direction();
        let is_clear =
            places[..AQUARIUS.len()].iter().all(|(star, _)| star.angle_between(direction) > 3_f32.to_radians());
        if direction.y > 0.0 && is_clear {
            // Each magnitude has about three times as many stars as the one before.
            places.push((direction, (6.4 + 2.1 * random.unit().log10()).max(2.6)));
        }
    }

    let star = |(direction, magnitude): (Vec3, f32)| {
        let brightness = 10_f32.powf(-0.4 * (magnitude - 2.6));
        let tint = Vec3::new(1.0, 0.82, 0.62).lerp(Vec3::new(0.68, 0.82, 1.0), random.unit().sqrt());
        Star {
            direction,
            width: (0.2 + 0.3 * brightness.powf(0.7)).to_radians(),
            color: tint * brightness.powf(0.6),
            twinkle: random.unit(),
        }
    };
    places.into_iter().map(star).collect()
}

/// A shooting star at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShootingStar {
    /// The direction of its head.
    pub head: Vec3,
    /// The direction of its tail's end.
    pub tail: Vec3,
    /// From 0 to 1, as it flares and burns out.
    pub brightness: f32,
}

impl ShootingStar {
    /// Time is cut into equal spans, and one falls at some moment of each.
    pub(super) fn at(seconds: f64, per_minute: f32) -> Option<Self> {
        let span = 60.0 / f64::from(per_minute.min(60.0));
        let mut random = Random::new(11).branch((seconds / span) as u64);
        let start = f64::from(random.unit()) * (span - FLIGHT_SECONDS);
        let progress = ((seconds.rem_euclid(span) - start) / FLIGHT_SECONDS) as f32;

        let bearing = Quat::from_rotation_y(random.range(0.0..std::f32::consts::TAU));
        let from = bearing * Quat::from_rotation_x(random.range(0.35..0.65));
        let slant = Quat::from_rotation_z(random.range(0.9..1.3).copysign(random.range(-1.0..1.0)));
        let flight = random.range(0.35..0.5);
        let along = |share: f32| from * slant * Vec3::NEG_Z.rotate_x(-flight * share);
        (0.0..1.0).contains(&progress).then(|| Self {
            head: along(progress),
            tail: along((progress - TAIL_SHARE).max(0.0)),
            brightness: smoothstep(0.0, 0.35, progress) * smoothstep(1.0, 0.8, progress),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nine_hundred_stars_stand_above_the_horizon_with_aquarius_in_shape() {
        let stars = stars();
        assert_eq!(stars.len(), 900);
        assert!(stars.iter().all(|star| star.direction.y > 0.0 && (0.2..0.501).contains(&star.width.to_degrees())));
        let (beta, alpha) = (stars[0].direction, stars[1].direction);
        assert!((beta.angle_between(alpha).to_degrees() - 10.03).abs() < 0.05);
        assert!(alpha.x < beta.x, "seen from below, the more easterly star is on the left");
    }

    #[test]
    fn shooting_stars_fall_at_their_rate_with_a_tail_a_quarter_of_their_flight() {
        let moments: Vec<_> = (0..60_000).map(|ms| ShootingStar::at(f64::from(ms) / 1000.0, 12.0)).collect();
        let flights: Vec<_> = moments.split(Option::is_none).filter(|flight| !flight.is_empty()).collect();
        assert_eq!(flights.len(), 12);
        for flight in flights {
            let [first, middle, last] = [0, flight.len() / 2, flight.len() - 1].map(|index| flight[index].unwrap());
            let share = middle.head.angle_between(middle.tail) / first.head.angle_between(last.head);
            assert!((share - 0.25).abs() < 0.005 && (0.0..first.head.y).contains(&last.head.y), "{share}");
        }
    }
}
