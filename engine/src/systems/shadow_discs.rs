//! Soft dark discs that hold moving things to the ground.

use glam::Vec3;

/// Blocks ambient light on whatever lies under the entity. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowDisc {
    /// In metres.
    pub radius: f32,
    /// The share of red, green and blue that is blocked at the centre. It falls as 1 - (r/R)².
    pub strength: Vec3,
}

impl ShadowDisc {
    /// The disc of something this many metres tall.
    pub fn under(height: f32) -> Self {
        Self { radius: 0.6 * height, strength: Vec3::splat(0.3) }
    }
}
