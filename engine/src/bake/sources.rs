//! Lamps and suns, as the level sees them.

use glam::{Quat, Vec2, Vec3};

use super::sampling::sunflower;
use super::sheet::Texel;
use super::trace::{Ray, Tracer};
use super::{BakeSettings, Job, Lamp, Sun};
use crate::lighting::{Falloff, Light, SectorMask, Spheres, luminance};

/// A lamp with no range that is given a curve ends where it would have had this share of white, or of 1 lux.
const FAINT: f32 = 0.15;

#[derive(Clone, Copy)]
pub(super) struct Source {
    pub kind: Kind,
    /// Of a lamp's disc in metres, or of a sun's as a tangent.
    pub radius: f32,
    pub casts_shadows: bool,
    pub layer: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Lamp(PlacedLamp),
    Sun { toward: Vec3, lux: Vec3 },
}

#[derive(Clone, Copy)]
pub(super) struct PlacedLamp {
    pub position: Vec3,
    /// Where the last of its light ends, in metres.
    pub reach: f32,
    pub sector: Option<SectorMask>,
    /// Its cone's axis is in the level's space.
    light: Light,
    /// The sine and cosine of the cone's outer angle.
    opening: (f32, f32),
}

pub(super) fn sources(job: &Job, settings: &BakeSettings, tracer: &Tracer) -> Vec<Source> {
    let lamps = job.lamps.iter().filter(|lamp| !lamp.light.model_only).map(|it| Source::of_lamp(it, settings, tracer));
    let shines = |source: &Source| match source.kind {
        Kind::Lamp(PlacedLamp { light, .. }) => {
            (light.color + light.outer_color) * light.intensity != Vec3::ZERO && light.range > 0.0
        }
        Kind::Sun { lux, .. } => lux != Vec3::ZERO,
    };
    lamps.chain(job.suns.iter().map(Source::of_sun)).filter(shines).collect()
}

impl Source {
    fn of_lamp(lamp: &Lamp, settings: &BakeSettings, tracer: &Tracer) -> Self {
        let (position, rotation) = (lamp.transform.translation - tracer.level.origin, lamp.transform.rotation);
        let mut light = Light { falloff: settings.falloff.unwrap_or(lamp.light.falloff), ..lamp.light };
        if light.falloff == Falloff::InverseSquare {
            light.outer_color = Vec3::ZERO;
        } else if light.range.is_infinite() && lamp.light.falloff == Falloff::InverseSquare {
            let white = if settings.white.is_finite() { settings.white } else { 1.0 };
            light.range = (light.intensity * light.color.max_element() / (FAINT * white)).sqrt();
        }
        let reach = light.range * (1.0 + settings.bleed);
        // A lamp that ends in black has no rim to fade, so its whole curve is stretched.
        if light.outer_color == Vec3::ZERO {
            light.range = reach;
        }
        let rotation: Quat = rotation.normalize();
        light.cone.iter_mut().for_each(|cone| cone.axis = rotation * cone.axis);
        let opening = light.cone.map_or(180.0, |cone| cone.outer.clamp(0.0, 180.0)).to_radians().sin_cos();
        let sector = lamp.sector.map(|sector| sector.placed(&glam::Affine3A::from_quat(rotation)));
        let radius = clearance(tracer, position, light.radius.max(settings.least_lamp_radius));
        let kind = Kind::Lamp(PlacedLamp { position, reach, sector, light, opening });
        Self { kind, radius, casts_shadows: lamp.casts_shadows, layer: lamp.layer }
    }

    fn of_sun(sun: &Sun) -> Self {
        let kind = Kind::Sun { toward: -sun.direction.normalize(), lux: sun.light.color * sun.light.illuminance };
        Self { kind, radius: sun.radius.to_radians().tan(), casts_shadows: sun.casts_shadows, layer: None }
    }

    pub fn lamp(&self) -> Option<&PlacedLamp> {
        if let Kind::Lamp(lamp) = &self.kind { Some(lamp) } else { None }
    }

    /// From a point to the source, of any length.
    #[inline]
    pub fn toward(&self, point: Vec3) -> Vec3 {
        match &self.kind {
            Kind::Lamp(lamp) => lamp.position - point,
            Kind::Sun { toward, .. } => *toward,
        }
    }

    /// False only if no light comes within `margin` of the point.
    #[inline]
    pub fn reaches(&self, point: Vec3, margin: f32) -> bool {
        let Kind::Lamp(lamp @ PlacedLamp { opening: (sin, cos), .. }) = &self.kind else { return true };
        let offset = point - lamp.position;
        offset.length_squared() < (lamp.reach + margin).powi(2)
            && lamp.light.cone.is_none_or(|cone| Spheres::all(offset, margin).touch_cone(cone.axis, *cos, *sin).any())
            && lamp.sector.is_none_or(|sector| sector.touches(offset, margin))
    }

    /// Whether light may fall on a texel's front.
    #[inline]
    pub fn faces(&self, texel: &Texel) -> bool {
        self.toward(texel.position).dot(texel.normal) > 0.0 && self.reaches(texel.position, texel.size)
    }

    /// The lux on a surface at `point` that faces the source, with nothing in between.
    #[inline]
    pub fn illuminance(&self, point: Vec3) -> Vec3 {
        let lamp = match &self.kind {
            Kind::Lamp(lamp) => lamp,
            Kind::Sun { lux, .. } => return *lux,
        };
        let (offset, range) = (point - lamp.position, lamp.light.range);
        if lamp.sector.is_some_and(|sector| !sector.touches(offset, 0.0)) {
            return Vec3::ZERO;
        }
        if lamp.reach > range && offset.length() >= 0.9999 * range {
            let left = (lamp.reach - offset.length()) / (lamp.reach - range);
            return lamp.light.illuminance(offset.normalize() * (0.9999 * range)) * left.clamp(0.0, 1.0);
        }
        lamp.light.illuminance(offset)
    }

    /// The lux on a surface with this normal, or on its back, with nothing in between.
    #[inline]
    pub fn irradiance(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let has_cosine = !matches!(&self.kind, Kind::Lamp(lamp) if lamp.light.falloff != Falloff::InverseSquare);
        self.illuminance(point)
            * if has_cosine { self.toward(point).normalize_or(normal).dot(normal).abs() } else { 1.0 }
    }

    /// Roughly the brightness of [`Self::irradiance`] on the front, and above 0 wherever that is.
    #[inline]
    pub fn importance(&self, point: Vec3, normal: Vec3) -> f32 {
        let slope = self.toward(point).dot(normal);
        match &self.kind {
            _ if slope <= 0.0 || !self.reaches(point, 0.0) => 0.0,
            Kind::Sun { lux, .. } => luminance(*lux) * slope,
            Kind::Lamp(PlacedLamp { light, position, .. }) => {
                let fade = if light.falloff == Falloff::InverseSquare { position.distance_squared(point) } else { 1.0 };
                luminance(light.color + light.outer_color) * light.intensity / fade.max(1e-4)
            }
        }
    }

    /// To a spot of the unit disc, which stands for the source's.
    #[inline]
    pub fn ray(&self, origin: Vec3, spot: Vec2) -> Ray {
        let mut direction = self.toward(origin);
        if self.radius > 0.0 {
            let (right, up) = direction.normalize_or(Vec3::Y).any_orthonormal_pair();
            direction += (right * spot.x + up * spot.y) * self.radius;
        }
        match self.kind {
            Kind::Lamp(_) => Ray::between(origin, origin + direction),
            Kind::Sun { .. } => Ray::endless(origin, direction),
        }
    }
}

/// A lamp's disc shrinks to the room that it has, or it would shine on both sides of a wall.
fn clearance(tracer: &Tracer, position: Vec3, radius: f32) -> f32 {
    let on_sphere =
        |spot: Vec2| (spot * 2.0 * (1.0 - spot.length_squared()).sqrt()).extend(1.0 - 2.0 * spot.length_squared());
    let rays = sunflower(64, 0.0).map(|spot| ((), Ray { origin: position, direction: on_sphere(spot), reach: radius }));
    let mut room = radius;
    tracer
        .each_hit(rays.filter(|_| radius > 0.0), |(), hit| room = hit.map_or(room, |hit| room.min(0.9 * hit.distance)));
    room
}
