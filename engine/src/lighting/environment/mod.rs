//! A picture of the surroundings, blurred for every roughness.

mod panorama;

use std::fmt;

use glam::{UVec2, Vec2, Vec2Swizzles, Vec3};
use half::f16;
use moonwake_shaders::constants::ENVIRONMENT_LEVELS;
use rayon::prelude::*;

use self::panorama::Panorama;
use super::luminance;
use super::texel::{pack, unpack};

/// The mean radiance is stored as this, which leaves half floats room for both a sun and its shadows.
const STORED_MEAN: f32 = 32.0;

/// How a cube's levels lie in its image, as `environment.glsl` reads them: each is folded flat as an
/// octahedron, and they start at equal steps down the image.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CubeLayout {
    /// Steps between texel centres across the sharpest level. Each further level has half as many.
    pub steps: u32,
    /// But none has fewer than this.
    pub least_steps: u32,
}

impl CubeLayout {
    /// A clear sky is smooth, and is blurred again whenever it changes.
    pub const SKY: Self = Self { steps: 64, least_steps: 16 };
    /// A small sun leaves a sharp edge even in diffuse light.
    pub const MAP: Self = Self { steps: 512, least_steps: 128 };

    pub fn size(self) -> UVec2 {
        UVec2::new(1, ENVIRONMENT_LEVELS) * (self.steps + 1)
    }
}

/// Surroundings from a panorama, such as [`load_hdr`](crate::assets::load_hdr) reads.
pub struct EnvironmentMap {
    /// Laid out as [`CubeLayout::MAP`].
    pub(crate) texels: Vec<[f16; 4]>,
    /// The cd/m² of a stored 1.
    pub(crate) unit: f32,
    /// On the side that faces the most light, in lux.
    pub(crate) illuminance: f32,
}

impl EnvironmentMap {
    /// Blurs an equirectangular picture whose top is up and whose middle is -Z. `radiance` gives each pixel in
    /// cd/m². What is negative or not finite counts as black, as does a picture with no pixels.
    pub fn new(size: UVec2, radiance: impl Fn(UVec2) -> Vec3 + Sync) -> Self {
        let (panorama, layout) = (Panorama::new(size, radiance), CubeLayout::MAP);
        let unit = (panorama.mean().max_element() / STORED_MEAN).max(f32::MIN_POSITIVE);
        let pitch = layout.steps + 1;
        let mut texels = vec![[f16::ZERO; 4]; layout.size().element_product() as usize];
        texels.par_chunks_mut(pitch as usize).enumerate().for_each(|(row, texels)| {
            let (level, y) = (row as u32 / pitch, row as u32 % pitch);
            let steps = (layout.steps >> level).max(layout.least_steps);
            let roughness = level as f32 / (ENVIRONMENT_LEVELS - 1) as f32;
            for (x, texel) in (0..=steps).zip(texels).filter(|_| y <= steps) {
                let direction = unfold(UVec2::new(x, y).as_vec2() / steps as f32 * 2.0 - 1.0);
                let light = if level == 0 { panorama.sharp(direction) } else { panorama.blurred(direction, roughness) };
                *texel = pack(light / unit, 1.0);
            }
        });
        let diffuse = texels.iter().skip(((ENVIRONMENT_LEVELS - 1) * pitch * pitch) as usize);
        let brightest = diffuse.map(unpack).map(luminance).fold(0.0, f32::max);
        Self { texels, unit, illuminance: brightest * unit * std::f32::consts::PI }
    }
}

impl fmt::Debug for EnvironmentMap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("EnvironmentMap").field("illuminance", &self.illuminance).finish_non_exhaustive()
    }
}

/// The direction at a point of a level, from -1 to 1. Up is in the middle.
fn unfold(point: Vec2) -> Vec3 {
    let height = 1.0 - point.abs().element_sum();
    let around = if height < 0.0 { (1.0 - point.yx().abs()) * point.signum() } else { point };
    Vec3::new(around.x, height, around.y).normalize()
}
