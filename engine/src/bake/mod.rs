//! The baker of lightmaps, occlusion and probes. It runs on every core, and knows neither the ECS nor Vulkan.
//!
//! ```
//! use moonwake::bake::{BakeSettings, Job, Lamp, bake};
//! use moonwake::prelude::*;
//!
//! let mut job = Job::default();
//! job.add(Mesh::plane(Vec2::splat(4.0))).surface.color = vec3(0.8, 0.7, 0.5);
//! job.lamps.push(Lamp::new(Transform::at(Vec3::Y), Light::point(Vec3::ONE, 10.0, 20.0)));
//! let baked = bake(&job, &BakeSettings::physical(), &Default::default())?;
//! let patch = &baked.patches[0];
//! let (mesh, page) = (patch.mesh(&job.meshes[0]), &baked.pages[patch.page]);
//! # Ok::<(), moonwake::Error>(())
//! ```

mod aim;
mod atlas;
mod cache;
mod denoise;
mod direct;
mod gather;
mod glows;
mod groups;
mod job;
mod layers;
mod level;
mod limits;
mod links;
mod occlusion;
pub(crate) mod pack;
mod pages;
mod paint;
mod probes;
mod radiance;
mod raster;
mod result;
mod sampling;
mod seams;
mod settings;
mod shadows;
mod sheet;
mod sources;
mod trace;

use self::atlas::Atlas;
pub use self::cache::{Cache, bake_cached};
pub use self::job::{BakedSky, Instance, Job, Lamp, Role, Sun, Surface, SurfaceTexture};
use self::layers::Layer;
use self::level::Level;
pub(crate) use self::limits::MAX_LIGHTS;
pub use self::limits::MAX_TRIANGLES;
pub use self::occlusion::{OcclusionSettings, bake_occlusion};
#[doc(hidden)]
pub use self::pack::is_pack;
use self::pages::Pages;
use self::probes::Lattice;
use self::radiance::Lights;
pub use self::result::{Bake, Patch};
use self::seams::Seams;
pub use self::settings::{BakeSettings, Layout};
use self::sheet::Sheet;
use self::trace::Tracer;
use crate::Result;
use crate::progress::Progress;

/// The cost of all that comes before the light, in the units of [`Layer::cost`].
const PREPARATION: f64 = 15.0;

/// Bakes a level on rayon's current pool. The result does not depend on the number of threads.
///
/// It fails if a setting is out of range, if the job is broken or past a limit, or if `progress` is cancelled.
pub fn bake(job: &Job, settings: &BakeSettings, progress: &Progress) -> Result<Bake> {
    settings.check()?;
    job.check()?;
    let atlas = Atlas::new(job, settings)?;
    let level = Level::new(job, &atlas, settings.props_cast);
    let layer_count = job.lamps.iter().filter_map(|lamp| lamp.layer).max().map_or(0, |last| last + 1);
    let has_probes = settings.probe_spacing > 0.0 && !atlas.pages.is_empty();
    let lattice =
        has_probes.then(|| Lattice::new(&level, settings.probe_spacing, layer_count as usize + 1)).transpose()?;
    progress.check()?;
    let (tracer, mut sheet) = rayon::join(|| Tracer::new(&level), || Sheet::new(&level));
    progress.check()?;
    sheet.order = groups::grouped(&sheet, &level, 1.0 / atlas.density);
    sheet.link(&tracer);
    let seams = Seams::new(&sheet, &tracer);
    let buried = lattice.as_ref().map(|lattice| lattice.buried(&tracer));

    let site = Site { settings, tracer: &tracer, sheet: &sheet, grain: 1.0 / atlas.density };
    let mut sources = sources::sources(job, settings, &tracer);
    sources.sort_by_key(|source| source.layer);
    let emission = settings.emission && level.faces.iter().any(|face| level.emits(face, false));
    let layer = |index: Option<u32>| {
        let from = &sources[sources.partition_point(|source| source.layer < index)..];
        let (sources, is_still) = (&from[..from.partition_point(|source| source.layer == index)], index.is_none());
        let lights = Lights { sources, sky: job.sky.as_ref().filter(|_| is_still), emission: emission && is_still };
        Layer { site: &site, lights, is_still, probes: lattice.as_ref().zip(buried.as_deref()) }
    };
    let animated = || (0..layer_count).map(|index| (index, layer(Some(index))));
    let cost = PREPARATION + layer(None).cost() + animated().map(|(_, layer)| layer.cost()).sum::<f64>();
    let unit = Stage { progress, share: 1.0 / cost };
    unit.advance(PREPARATION)?;

    let (mut still, probes) = layer(None).bake(unit)?;
    seams.close(&mut still);
    if job.sky.is_some() {
        still.iter_mut().for_each(|texel| texel.w = 0.0);
    }
    let (mut pages, mut grids) = (Pages::new(&level, &atlas.pages, settings, still), vec![probes]);
    for (index, layer) in animated() {
        let (mut light, probes) = layer.bake(unit)?;
        seams.close(&mut light);
        pages.add_layer(index, &light);
        grids.push(probes);
    }
    let probes = lattice.zip(buried).map(|(lattice, buried)| lattice.grid(&level, grids, buried, settings.floor));
    progress.report(1.0)?;
    let Atlas { patches, density, .. } = atlas;
    Ok(Bake { patches, pages: pages.pages, probes, density, skipped_triangles: level.skipped_triangles })
}

/// What every step of the lighting reads.
struct Site<'a> {
    settings: &'a BakeSettings,
    tracer: &'a Tracer<'a>,
    sheet: &'a Sheet,
    /// The usual side of a texel, in metres.
    grain: f32,
}

/// One step's share of the progress.
#[derive(Clone, Copy)]
struct Stage<'a> {
    progress: &'a Progress,
    share: f64,
}

impl Stage<'_> {
    fn times(self, factor: f64) -> Self {
        Self { share: self.share * factor, ..self }
    }

    /// Counts a part of the step as done. Fails if the bake is cancelled.
    fn advance(&self, part: f64) -> Result {
        self.progress.advance(self.share * part)
    }
}
