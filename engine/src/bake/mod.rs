//! The baker of lightmaps and occlusion. It runs on every core, and knows neither the ECS nor Vulkan.

mod atlas;
mod direct;
mod occlusion;
mod texels;
mod trace;

use glam::Vec3;
use half::f16;
use rayon::prelude::*;

pub use self::occlusion::{OcclusionSettings, bake_occlusion};
use crate::Result;
use crate::geometry::{Mesh, Random, Transform};
use crate::lighting::{Light, LightmapPage};

/// How finely to bake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakeSettings {
    /// Texels for each metre.
    pub density: f32,
    /// Each texel casts the square of this many shadow rays toward each light.
    pub shadow_samples: u32,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self { density: 8.0, shadow_samples: 3 }
    }
}

/// The result of [`bake`].
pub struct Bake {
    /// The meshes in their order, with lightmap coordinates in `second_uvs`.
    pub meshes: Vec<Mesh>,
    /// Irradiance in lux.
    pub lightmap: LightmapPage,
}

/// Bakes the direct light of `lights` onto `meshes`, which cast ray-traced shadows. All are in world
/// space. The result does not depend on the number of threads.
pub fn bake(meshes: &[Mesh], lights: &[(Transform, Light)], settings: BakeSettings) -> Result<Bake> {
    let (atlas, casters) = rayon::join(|| atlas::unwrap(meshes, settings.density), || trace::Casters::new(meshes));
    let (meshes, size) = atlas?;
    let light_at = |(index, texel): (usize, &Option<texels::Texel>)| {
        let irradiance = texel.map_or(Vec3::ZERO, |texel| {
            direct::irradiance(&texel, lights, &casters, settings, Random::new(index as u64))
        });
        irradiance.min(Vec3::splat(f16::MAX.into())).extend(1.0).to_array().map(f16::from_f32)
    };
    let light = texels::locate(&meshes, |mesh| &mesh.second_uvs, size).par_iter().enumerate().map(light_at).collect();
    Ok(Bake { meshes, lightmap: LightmapPage { size, still: light, layers: Vec::new(), ceiling: f32::MAX } })
}
