//! The share of the sky that each texel sees.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};
use image::GrayImage;
use rayon::prelude::*;

use super::texels::{self, Texel};
use super::trace::{Casters, sunflower};
use crate::geometry::{Bounds, Mesh, Random};
use crate::{Error, Result};

/// The longest side of a picture, in texels.
const MAX_SIDE: u32 = 4096;

/// Rays start this share of the largest coordinate off the surface, which is well above rounding at any scale.
const RAY_LIFT: f32 = 1e-5;

/// How finely to bake occlusion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OcclusionSettings {
    /// Texels along each side, up to 4096.
    pub side: u32,
    /// For each texel.
    pub rays: u32,
    /// What is farther away than this many metres hides nothing.
    pub distance: f32,
}

impl Default for OcclusionSettings {
    fn default() -> Self {
        Self { side: 512, rays: 256, distance: f32::INFINITY }
    }
}

/// Bakes cosine-weighted occlusion at the `uvs` of `receivers`, under `casters`, which usually include them. All
/// are in world space. The result does not depend on the number of threads.
pub fn bake_occlusion(receivers: &[Mesh], casters: &[Mesh], settings: OcclusionSettings) -> Result<GrayImage> {
    let OcclusionSettings { side, rays, distance } = settings;
    let refuse = |cause: &str| Error::Failed(format!("cannot bake occlusion: {cause}"));
    receivers
        .iter()
        .chain(casters)
        .try_for_each(Mesh::check)
        .map_err(|cause| refuse(&format!("a mesh is broken: {cause}")))?;
    if !((1..=MAX_SIDE).contains(&side) && rays > 0 && distance > 0.0) {
        return Err(refuse(&format!("the side must be from 1 to {MAX_SIDE}, and the rays and the distance above 0")));
    }
    if receivers.iter().any(|mesh| mesh.uvs.is_empty()) {
        return Err(refuse("a mesh has no UVs"));
    }

    let bounds = receivers.iter().chain(casters).map(Mesh::bounds).fold(Bounds::EMPTY, Bounds::union);
    let lift = RAY_LIFT * bounds.min.abs().max(bounds.max.abs()).max_element();
    let (casters, reach) = (Casters::new(casters), distance.min(2.0 * bounds.size().length()));
    let located = texels::locate(receivers, |mesh| &mesh.uvs, UVec2::splat(side));
    let share_at = |(index, texel): (usize, &Option<Texel>)| {
        texel.map(|texel| open_share(&texel, &casters, rays, lift, reach, Random::new(index as u64)))
    };
    let shares: Vec<Option<f32>> = located.par_iter().enumerate().map(share_at).collect();

    // Between the charts lies the mean, which is what far mip levels should come to.
    let (sum, count) =
        shares.iter().flatten().fold((0.0, 0), |(sum, count), &share| (sum + f64::from(share), count + 1));
    if count == 0 {
        return Err(refuse("no triangle lies on the picture"));
    }
    let mean = (sum / f64::from(count)) as f32;
    let codes = shares.iter().map(|share| (share.unwrap_or(mean) * 255.0).round() as u8).collect();
    Ok(GrayImage::from_raw(side, side, codes).expect("there is a share for each texel"))
}

/// Even spots on a disc, raised to the hemisphere, are spread by the cosine.
fn open_share(texel: &Texel, casters: &Casters, rays: u32, lift: f32, reach: f32, mut random: Random) -> f32 {
    let (start, (right, up)) = (texel.position + texel.face_normal * lift, texel.normal.any_orthonormal_pair());
    let raise = |spot: Vec2| right * spot.x + up * spot.y + texel.normal * (1.0 - spot.length_squared()).sqrt();
    // A smooth normal leans, and the rays that it sends into their own triangle say nothing.
    let outward = sunflower(rays, random.unit() * TAU).map(raise).filter(|ray| ray.dot(texel.face_normal) > 0.0);
    let (open, cast) = outward
        .fold((0, 0), |(open, cast), ray| (open + u32::from(casters.is_clear(start, start + ray * reach)), cast + 1));
    if cast == 0 { 1.0 } else { open as f32 / cast as f32 }
}
