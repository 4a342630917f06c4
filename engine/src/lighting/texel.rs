//! Light as it is stored in textures of half floats.

use glam::Vec3;
use half::f16;

/// Light that is too bright for a half float is clamped, and so stays finite.
pub(super) fn pack(light: Vec3, alpha: f32) -> [f16; 4] {
    light.min(Vec3::splat(f16::MAX.into())).extend(alpha).to_array().map(f16::from_f32)
}

/// The light, without the alpha.
pub(super) fn unpack(texel: &[f16; 4]) -> Vec3 {
    Vec3::from_slice(&texel.map(f16::to_f32))
}
