//! Point, spot and directional lights.

use glam::{Vec2, Vec3};

use super::Falloff;

/// The brightness of a linear colour, as the eye weighs it.
pub fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// Confines a light to the directions around an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// A unit vector in the lamp's own space.
    pub axis: Vec3,
    /// Out to this half-angle the light is full, in degrees.
    pub inner: f32,
    /// Past this half-angle there is none. It may exceed 90°, which screens a lamp from one side.
    pub outer: f32,
}

impl Cone {
    /// A spot light's cone, around -Z.
    pub const fn spot(inner: f32, outer: f32) -> Self {
        Self { axis: Vec3::NEG_Z, inner, outer }
    }
}

/// Light from infinitely far away, which travels along its entity's -Z. A component. Of these and the
/// sky's sun and moon, the four strongest shine, and the very strongest casts the shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DirectionalLight {
    /// Linear colour, which multiplies the illuminance.
    pub color: Vec3,
    /// On a surface that faces it, in lux.
    pub illuminance: f32,
}

/// A lamp at its entity's origin. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Linear colour, which multiplies the intensity.
    pub color: Vec3,
    /// In candela. A light of 0 is off and costs nothing.
    pub intensity: f32,
    /// Where the light has faded to nothing, in metres.
    pub range: f32,
    /// How it fades over that range.
    pub falloff: Falloff,
    /// What the colour fades to at the range, under any falloff but the inverse square.
    pub outer_color: Vec3,
    /// Makes it a spot light.
    pub cone: Option<Cone>,
    /// The size of the source, which softens baked shadows, in metres.
    pub radius: f32,
    /// The radius of the glow that is seen around the lamp from where it shines, in metres.
    pub glare: f32,
    /// Whether lightmaps hold its diffuse light. Lightmapped surfaces then take only its highlight live.
    pub baked: bool,
    /// Whether it lights only what has no lightmap, such as characters and props.
    pub model_only: bool,
}

impl Light {
    /// A live light that shines all round, with no glare.
    pub const fn point(color: Vec3, intensity: f32, range: f32) -> Self {
        Self {
            color,
            intensity,
            range,
            falloff: Falloff::InverseSquare,
            outer_color: Vec3::ZERO,
            cone: None,
            radius: 0.0,
            glare: 0.0,
            baked: false,
            model_only: false,
        }
    }

    /// The illuminance in lux on a surface that faces the lamp from `offset`, in the lamp's own space.
    /// `lamp_illuminance` in `lights.glsl` is its twin.
    pub fn illuminance(&self, offset: Vec3) -> Vec3 {
        let squared = offset.length_squared().max(1e-4);
        let share = self.falloff.share(squared.sqrt() / self.range);
        let color = match self.falloff {
            Falloff::InverseSquare => self.color * share / squared,
            _ if squared < self.range * self.range => self.outer_color.lerp(self.color, share),
            _ => Vec3::ZERO,
        };
        let ramp = self.cone_ramp();
        let cone = (offset.dot(self.axis()) / squared.sqrt() * ramp.x + ramp.y).clamp(0.0, 1.0);
        color * self.intensity * cone * cone
    }

    pub(crate) fn axis(&self) -> Vec3 {
        self.cone.map_or(Vec3::NEG_Z, |cone| cone.axis)
    }

    /// The scale and offset that take the cosine to the axis from 0 at the outer cone to 1 at the inner.
    pub(crate) fn cone_ramp(&self) -> Vec2 {
        self.cone.map_or(Vec2::Y, |cone| {
            let (inner, outer) = (cone.inner.to_radians().cos(), cone.outer.to_radians().cos());
            Vec2::new(1.0, -outer) / (inner - outer).max(1e-5)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_falls_with_the_square_and_ends_at_its_range_and_cone() {
        let lamp = Light::point(Vec3::ONE, 32.0, 4.0);
        assert_eq!(lamp.illuminance(Vec3::X * 2.0).x, 8.0 * (15.0_f32 / 16.0).powi(2));
        assert_eq!(lamp.illuminance(Vec3::X * 4.5).x, 0.0);

        let spot = Light { cone: Some(Cone::spot(20.0, 40.0)), ..lamp };
        let at = |degrees: f32| Vec3::NEG_Z.rotate_y(degrees.to_radians());
        assert_eq!(spot.illuminance(at(19.0)), lamp.illuminance(at(19.0)));
        assert_eq!(spot.illuminance(at(41.0)), Vec3::ZERO);
    }
}
