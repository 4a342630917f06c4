//! Light that reaches a texel straight from a lamp.

use glam::Vec3;

use super::texels::Texel;
use super::trace::{Casters, sunflower};
use super::{BakeSettings, Lamp};
use crate::geometry::Random;

/// How far off the surface shadow rays start, in metres.
const RAY_LIFT: f32 = 0.004;

/// In lux. Each ray aims at its own spot on the lamp's disc, so shadows soften with distance.
pub(super) fn irradiance(
    texel: &Texel,
    lights: &[Lamp],
    casters: &Casters,
    settings: &BakeSettings,
    mut random: Random,
) -> Vec3 {
    let start = texel.position + texel.face_normal * RAY_LIFT;
    let mut sum = Vec3::ZERO;
    for Lamp { transform: place, light, .. } in lights {
        let to_lamp = place.translation - texel.position;
        let direction = to_lamp.normalize_or(texel.normal);
        let unshadowed = light.illuminance(place.rotation.inverse() * -to_lamp) * texel.normal.dot(direction).max(0.0);
        if unshadowed == Vec3::ZERO {
            continue;
        }
        let (right, up) = direction.any_orthonormal_pair();
        let rays = if light.radius > 0.0 { settings.shadow_samples.clamp(1, 64).pow(2) } else { 1 };
        let turn = random.unit() * std::f32::consts::TAU;
        let spots = sunflower(rays, turn).map(|spot| spot * light.radius);
        let clear = spots.filter(|spot| casters.is_clear(start, place.translation + right * spot.x + up * spot.y));
        sum += unshadowed * clear.count() as f32 / rays as f32;
    }
    sum
}
