//! The sun, the moon and the air that they light.

use glam::{Vec2, Vec3};

/// Ground lit from lower than this turns black long before the sky does. In degrees.
const LOWEST_SHADING_ELEVATION: f32 = 7.0;

/// The sun or the moon: a directional light with a disc in the sky.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luminary {
    /// Degrees from -Z, clockwise seen from above.
    pub bearing: f32,
    /// Degrees above the horizon.
    pub elevation: f32,
    /// Linear colour, which multiplies the illuminance.
    pub color: Vec3,
    /// On a surface that faces it, in lux.
    pub illuminance: f32,
    /// The width of the disc, in degrees. 0 draws none.
    pub disc: f32,
}

impl Luminary {
    /// Toward the disc. The sky's colour and highlights follow this.
    pub fn direction(&self) -> Vec3 {
        self.direction_at(self.elevation)
    }

    /// Toward the light as diffuse surfaces see it, which stops sinking at 7°.
    pub fn shading_direction(&self) -> Vec3 {
        self.direction_at(self.shading_elevation())
    }

    pub(crate) fn shading_elevation(&self) -> f32 {
        self.elevation.max(LOWEST_SHADING_ELEVATION)
    }

    fn direction_at(&self, elevation: f32) -> Vec3 {
        Vec3::NEG_Z.rotate_x(elevation.to_radians()).rotate_y(-self.bearing.to_radians())
    }
}

/// Everything overhead. A resource. The default is black, and gives no light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sky {
    /// The sun.
    pub sun: Luminary,
    /// The moon.
    pub moon: Luminary,
    /// How much air there is to scatter their light: 1 on a clear day, 0 for a black sky.
    pub air: f32,
    /// The night sky's own light, at the zenith, in cd/m². It is brighter toward the horizon.
    pub airglow: Vec3,
    /// The luminance of the brightest stars, in cd/m².
    pub stars: f32,
    /// The share of the sky under cloud, from 0 to 1.
    pub cloud_cover: f32,
    /// How far the clouds have drifted along X and Z, in kilometres.
    pub cloud_drift: Vec2,
    /// The share of light that haze takes from each metre.
    pub haze: f32,
    /// The linear colour of the ground, which bounces light up.
    pub ground_color: Vec3,
}

impl Sky {
    /// Whether the air sends any light toward the ground.
    pub(crate) fn glows(&self) -> bool {
        self.air > 0.0 || self.airglow != Vec3::ZERO
    }
}
