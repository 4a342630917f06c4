//! The lamps that reach into view.

use glam::{Vec2, Vec3};
use hecs::World;

use crate::geometry::{Bounds, Frustum, View};
use crate::lighting::{Light, Sector, SectorMask};
use crate::render::clusters::{Clusters, Reach};
use crate::render::shared::Lamp;
use crate::systems::Placement;

#[derive(Default)]
pub(in crate::render) struct Lamps {
    pub lamps: Vec<Lamp>,
    /// A lamp's index, and its glare's radius.
    pub glares: Vec<Vec2>,
    pub clusters: Clusters,
    reaches: Vec<Reach>,
}

impl Lamps {
    pub(super) fn extract(&mut self, world: &World, view: &View, frustum: &Frustum, blend: f32, exposure: f32) {
        self.lamps.clear();
        self.glares.clear();
        self.reaches.clear();
        for (light, placement, sector) in &mut world.query::<(&Light, &Placement, Option<&Sector>)>() {
            let pose = placement.shown(blend);
            let (position, axis) =
                (Vec3::from(pose.translation), pose.transform_vector3(light.axis()).normalize_or_zero());
            let (intensity, range) = (light.color * light.intensity * exposure, light.range.min(1e6));
            let shines = intensity.is_finite() && intensity.max_element() > 0.0 && light.range > 0.0;
            if !(shines && frustum.touches(&Bounds::around(position, Vec3::splat(range)))) {
                continue;
            }
            if light.glare > 0.0 {
                self.glares.push(Vec2::new(self.lamps.len() as f32, light.glare));
            }
            let (mask, ramp) = (sector.map_or(SectorMask::ALL_ROUND, |sector| sector.mask), light.cone_ramp());
            self.lamps.push(Lamp {
                position,
                inverse_range_squared: range.powi(-2),
                intensity,
                baked: if light.model_only { -1.0 } else { light.baked.into() },
                cone_axis: axis * ramp.x,
                cone_offset: ramp.y,
                sector_up: mask.up,
                sector_cos_half: mask.cos_half,
                sector_centre: mask.centre,
                sector_sharpness: mask.sin_half.max(1e-6).recip(),
                outer_intensity: light.outer_color * light.intensity * exposure,
                curve: light.falloff as u32,
                padding: Vec3::ZERO,
                is_masked: (light.cone.is_some() || sector.is_some()).into(),
            });
            let cone = light.cone.map(|cone| cone.outer.to_radians()).map(|outer| (axis, outer.cos(), outer.sin()));
            self.reaches.push(Reach { position, range, cone, sector: sector.map(|sector| sector.mask) });
        }
        self.clusters.build(view, &self.reaches);
    }
}
