//! Position, rotation and scale.

use glam::{Affine3A, Quat, Vec3};

/// Where something is, relative to its parent or, if it has none, to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// In metres.
    pub translation: Vec3,
    /// Applied after the scale.
    pub rotation: Quat,
    /// Along the object's own axes.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Transform {
    /// Unrotated and unscaled, at `translation`.
    pub const fn at(translation: Vec3) -> Self {
        Self { translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// With this rotation.
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// With this scale on every axis.
    pub fn scaled(self, scale: f32) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    /// Upright, with -Z toward `target`. Looking straight down, the top points along the world's -Z.
    pub fn looking_at(self, target: Vec3) -> Self {
        let offset = target - self.translation;
        // Adding 0 turns -0 into 0, which keeps the heading of a vertical look at 0.
        let heading = (-offset.x).atan2(-offset.z + 0.0);
        let pitch = offset.y.atan2(offset.x.hypot(offset.z));
        self.rotated(Quat::from_rotation_y(heading) * Quat::from_rotation_x(pitch))
    }

    /// The object's -Z.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The matrix from the object's space to its parent's.
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}
