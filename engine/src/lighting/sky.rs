//! The sun, the moon and the air that they light.

use glam::{Vec2, Vec3, vec3};

use super::ShootingStar;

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
    /// A late afternoon's sun, on the scale on which a 30-candela lantern is a bright light. It stands before a
    /// glTF model, which faces +Z.
    pub const SUN: Self =
        Self { bearing: 205.0, elevation: 26.0, color: vec3(1.0, 0.94, 0.84), illuminance: 8.0, disc: 0.5 };

    /// A full moon with 15% of that sun's light, which at the sun's exposure looks like night.
    /// The real one is 400,000 times weaker than the sun.
    pub const MOON: Self =
        Self { bearing: -12.0, elevation: 24.0, color: vec3(0.62, 0.76, 1.0), illuminance: 1.2, disc: 2.2 };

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
    /// How many shooting stars fall in a minute, up to 60. They are as bright as the stars are.
    pub shooting_stars: f32,
    /// The share of the sky under cloud, from 0 to 1.
    pub cloud_cover: f32,
    /// Along X and Z, in metres a second. The clouds stand where it would have taken them since the scene started.
    pub wind: Vec2,
    /// The share of light that haze takes from each metre.
    pub haze: f32,
    /// The linear colour of the ground, which bounces light up.
    pub ground_color: Vec3,
}

impl Sky {
    /// A fair day under [`Luminary::SUN`], with still clouds.
    pub const DAY: Self = Self {
        sun: Luminary::SUN,
        moon: Luminary { illuminance: 0.0, elevation: -4.0, ..Luminary::MOON },
        air: 1.0,
        airglow: vec3(0.0056, 0.0074, 0.0108),
        stars: 0.0,
        shooting_stars: 20.0,
        cloud_cover: 0.4,
        wind: Vec2::ZERO,
        // Any at all would hide a model that was made in millimetres, and is therefore kilometres wide.
        haze: 0.0,
        ground_color: vec3(0.3, 0.27, 0.2),
    };

    /// The shooting star that is falling `seconds` after the scene started, if one is.
    pub fn shooting_star(&self, seconds: f64) -> Option<ShootingStar> {
        (self.stars > 0.0 && self.shooting_stars > 0.0).then(|| ShootingStar::at(seconds, self.shooting_stars))?
    }

    /// Whether the air sends any light toward the ground.
    pub(crate) fn glows(&self) -> bool {
        self.air > 0.0 || self.airglow != Vec3::ZERO
    }
}
