//! The rim light: one coloured highlight on characters, from a fixed direction.

use glam::{EulerRot, Quat, Vec2, Vec3};

/// The colours of the light on characters. A resource. The rim's direction and sharpness are the
/// `rim.*` settings.
#[derive(Clone, Debug, PartialEq)]
pub struct RimLight {
    /// The rim outside every region. Linear, where 1 is the exposure's white. Black gives no rim.
    pub color: Vec3,
    /// The colour of the sun on characters outside every region. Unset, it is the sun's own.
    pub character_sun_color: Option<Vec3>,
    /// Places with colours of their own, which are blended for each pixel.
    pub regions: Vec<LightRegion>,
}

impl Default for RimLight {
    fn default() -> Self {
        Self { color: Vec3::ONE, character_sun_color: None, regions: Vec::new() }
    }
}

/// A place where characters are lit in other colours.
#[derive(Clone, Debug, PartialEq)]
pub struct LightRegion {
    /// The X and Z of its corners, in either order.
    pub polygon: Vec<Vec2>,
    /// See [`RimLight::color`].
    pub rim_color: Vec3,
    /// See [`RimLight::character_sun_color`].
    pub character_sun_color: Option<Vec3>,
    /// At full weight a region removes those of lower priority.
    pub priority: i32,
    /// Its weight well inside the polygon.
    pub strength: f32,
    /// How far inside the polygon the weight reaches its strength, in metres. 0 is a hard edge.
    pub fade_radius: f32,
    /// The power that shapes that fade.
    pub falloff: f32,
}

impl LightRegion {
    /// A hard-edged region of full strength and priority 0.
    pub fn new(polygon: Vec<Vec2>, rim_color: Vec3) -> Self {
        Self {
            polygon,
            rim_color,
            character_sun_color: None,
            priority: 0,
            strength: 1.0,
            fade_radius: 0.0,
            falloff: 1.0,
        }
    }
}

/// The direction toward the rim light: (0, 0, -1) turned by these degrees about X, then Y, then Z.
pub(crate) fn rim_direction(rotation: Vec3) -> Vec3 {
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
