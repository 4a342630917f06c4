//! The share of the sky that each texel sees.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};
use image::GrayImage;
use rayon::prelude::*;

use super::atlas::Atlas;
use super::level::{Level, sound_triangles};
use super::sampling::{Hemisphere, sunflower};
use super::sheet::{Sheet, Texel};
use super::trace::{Ray, Tracer};
use super::{Job, MAX_TRIANGLES, Patch, Role};
use crate::geometry::{Mesh, Random};
use crate::{Error, Result};

/// The longest side of a picture, in texels.
const MAX_SIDE: u32 = 4096;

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
    if [receivers, casters].iter().any(|meshes| meshes.iter().flat_map(Mesh::triangles).count() > MAX_TRIANGLES) {
        return Err(refuse(&format!("there are more triangles than the limit of {MAX_TRIANGLES}")));
    }
    if receivers.iter().any(|mesh| mesh.uvs.is_empty()) {
        return Err(refuse("a mesh has no UVs"));
    }

    let (mut job, mut atlas) = (Job::default(), Atlas { pages: vec![UVec2::splat(side)], ..Atlas::default() });
    for (instance, mesh) in receivers.iter().enumerate() {
        job.add(mesh.clone()).role = Role::Shadowless;
        let (mut patch, mut copies) = (Patch { instance, ..Patch::default() }, vec![None; mesh.uvs.len()]);
        let is_placed = |corners: &[u32; 3]| corners.iter().all(|&vertex| mesh.uvs[vertex as usize].is_finite());
        for corners in sound_triangles(mesh, &job.instances[instance].pose).filter(is_placed) {
            patch.add(corners, &mut copies, |vertex| mesh.uvs[vertex as usize]);
        }
        atlas.patches.push(patch);
    }
    casters.iter().for_each(|mesh| job.add(mesh.clone()).role = Role::Caster);
    let level = Level::new(&job, &atlas, true);
    let (tracer, sheet) = rayon::join(|| Tracer::new(&level), || Sheet::new(&level));
    let share_at = |index| sheet.get(index).map(|it| open_share(it, &tracer, settings, Random::new(index as u64)));
    let mut shares: Vec<Option<f32>> = (0..sheet.texels.len()).into_par_iter().map(share_at).collect();
    sheet.gutters().into_iter().for_each(|[gutter, source]| shares[gutter as usize] = shares[source as usize]);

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

fn open_share(texel: &Texel, tracer: &Tracer, settings: OcclusionSettings, mut random: Random) -> f32 {
    let (hemisphere, mut open) = (Hemisphere::new(texel), 0);
    let ray = |spot: Vec2| ((), Ray { reach: settings.distance, ..hemisphere.ray(Hemisphere::raise(spot)) });
    tracer
        .each_clear(sunflower(settings.rays, random.unit() * TAU).map(ray), |(), is_clear| open += u32::from(is_clear));
    open as f32 / settings.rays as f32
}
