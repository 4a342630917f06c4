//! Light regions.

use glam::{Vec2, Vec3};

use crate::lighting::RimLight;
use crate::render::shared::{FrameUniforms, Region};

#[derive(Default)]
pub(in crate::render) struct Regions {
    /// Highest priority first.
    pub regions: Vec<Region>,
    pub corners: Vec<Vec2>,
}

impl Regions {
    /// Also gives `uniforms` the default region.
    pub(super) fn extract(&mut self, rim: &RimLight, uniforms: &mut FrameUniforms) {
        let sun_color = if uniforms.directional_count > 0 { uniforms.directional[0].color } else { Vec3::ONE };
        self.regions.clear();
        self.corners.clear();
        for region in rim.regions.iter().filter(|region| region.polygon.len() >= 3) {
            self.regions.push(Region {
                rim_color: region.rim_color,
                strength: region.strength.max(0.0),
                sun_color: region.character_sun_color.unwrap_or(sun_color),
                inverse_fade_radius: region.fade_radius.max(1e-12).recip(),
                falloff: region.falloff.max(0.0),
                priority: region.priority,
                first_corner: self.corners.len() as u32,
                corner_count: region.polygon.len() as u32,
                least: region.polygon.iter().copied().fold(Vec2::INFINITY, Vec2::min),
                greatest: region.polygon.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max),
            });
            self.corners.extend(&region.polygon);
        }
        self.regions.sort_unstable_by_key(|region| std::cmp::Reverse(region.priority));
        uniforms.region_count = self.regions.len() as u32;
        uniforms.rim_color = rim.color;
        uniforms.character_sun_color = rim.character_sun_color.unwrap_or(sun_color);
    }
}
