//! The baker of lightmaps, occlusion and probes. It runs on every core, and knows neither the ECS nor Vulkan.

mod atlas;
mod cache;
mod direct;
mod job;
mod occlusion;
pub(crate) mod pack;
mod result;
mod settings;
mod texels;
mod trace;

use glam::Vec3;
use half::f16;
use rayon::prelude::*;

pub use self::cache::{Cache, bake_cached};
pub use self::job::{BakedSky, Instance, Job, Lamp, Role, Sun, Surface, SurfaceTexture};
pub use self::occlusion::{OcclusionSettings, bake_occlusion};
pub use self::pack::is_pack;
pub use self::result::{Bake, Patch};
pub use self::settings::{BakeSettings, Layout};
use crate::Result;
use crate::geometry::{Mesh, Random};
use crate::lighting::LightmapPage;
use crate::progress::Progress;

/// Bakes a level on rayon's current pool. The result does not depend on the number of threads.
pub fn bake(job: &Job, settings: &BakeSettings, progress: &Progress) -> Result<Bake> {
    settings.check()?;
    let in_world = |instance: &Instance| {
        let mut mesh = job.meshes[instance.mesh].clone();
        let normal_matrix = instance.pose.matrix3.inverse().transpose();
        mesh.positions.iter_mut().for_each(|position| *position = instance.pose.transform_point3(*position));
        mesh.normals.iter_mut().for_each(|normal| *normal = (normal_matrix * *normal).normalize_or_zero());
        mesh
    };
    let having = |roles: &'static [Role]| job.instances.iter().enumerate().filter(|(_, it)| roles.contains(&it.role));
    let (lit, meshes): (Vec<usize>, Vec<Mesh>) =
        having(&[Role::Lit, Role::Shadowless, Role::Moving]).map(|(index, it)| (index, in_world(it))).unzip();
    let casters: Vec<Mesh> =
        having(&[Role::Lit, Role::Caster, Role::Prop, Role::ShadowOnly]).map(|(_, it)| in_world(it)).collect();
    let density = if let Layout::Density(density) = settings.layout { density } else { 4.0 };
    let (mut patches, size) = atlas::unwrap(&meshes, density)?;
    patches.iter_mut().zip(lit).for_each(|(patch, instance)| patch.instance = instance);
    let meshes: Vec<Mesh> = patches.iter().zip(&meshes).map(|(patch, mesh)| patch.mesh(mesh)).collect();
    let casters = trace::Casters::new(&casters);
    let light_at = |(index, texel): (usize, &Option<texels::Texel>)| {
        let irradiance = texel.map_or(Vec3::ZERO, |texel| {
            direct::irradiance(&texel, &job.lamps, &casters, settings, Random::new(index as u64))
        });
        irradiance.min(Vec3::splat(f16::MAX.into())).extend(1.0).to_array().map(f16::from_f32)
    };
    let still = texels::locate(&meshes, |mesh| &mesh.second_uvs, size).par_iter().enumerate().map(light_at).collect();
    progress.report(1.0)?;
    let page = LightmapPage { size, still, layers: Vec::new(), ceiling: settings.white.min(f32::MAX) };
    Ok(Bake { patches, pages: vec![page], probes: None, density, skipped_triangles: 0 })
}
