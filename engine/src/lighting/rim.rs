//! The rim light: one coloured highlight on characters, from a fixed direction.

use glam::{EulerRot, Quat, Vec3};

/// The rim's colours. A resource. Its direction and sharpness are the `rim.*` settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RimLight {
    /// Linear colour, where 1 is the exposure's white. Black gives no rim.
    pub color: Vec3,
}

impl Default for RimLight {
    fn default() -> Self {
        Self { color: Vec3::ONE }
    }
}

/// The direction toward the rim light: (0, 0, -1) turned by these degrees about X, then Y, then Z.
pub fn rim_direction(rotation: Vec3) -> Vec3 {
    let [x, y, z] = rotation.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x) * Vec3::NEG_Z
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_direction_turns_about_x_then_y_then_z() {
        let rows = [
            ([90.0, 0.0, 0.0], [0.0, 1.0, 0.0]),
            ([0.0, 0.0, 0.0], [0.0, 0.0, -1.0]),
            ([45.0, 0.0, 0.0], [0.0, 0.707, -0.707]),
            ([0.0, 90.0, 0.0], [-1.0, 0.0, 0.0]),
            ([30.0, 45.0, 60.0], [-0.739, -0.280, -0.612]),
        ];
        for (rotation, direction) in rows {
            assert!(rim_direction(rotation.into()).abs_diff_eq(direction.into(), 1e-3), "{rotation:?}");
        }
    }
}
