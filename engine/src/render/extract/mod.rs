//! The only part of the renderer that reads the world. It fills flat arrays, whose memory is reused.

mod baked;
mod batch;
mod beams;
mod deformed;
mod discs;
mod draws;
mod effects;
mod film;
mod lamps;
mod levels;
mod lines;
mod models;
mod regions;
mod sea;
mod sky;
mod uniforms;

use glam::{UVec2, Vec3};
use hecs::{Query, World};
use moonwake_shaders::constants::*;

pub(super) use self::batch::Batch;
pub(super) use self::draws::Draw;
pub(super) use self::effects::Layer;
pub(super) use self::sea::SeaMesh;
use self::{baked::Baked, effects::Effects, lamps::Lamps, models::Models, regions::Regions};
use super::cascades;
use super::resident::Resident;
use super::shared::FrameUniforms;
use crate::assets::Assets;
use crate::ecs::Simulation;
use crate::geometry::{Frustum, View};
use crate::lighting::{RimLight, Sky};
use crate::settings::*;
use crate::systems::{BakedLight, Lines};

/// Cascades up to this many texels a side are blurred enough by the narrow filter.
const COARSE_SHADOW_SIDE: u32 = 512;

/// Everything that the passes know about one frame.
#[derive(Default)]
pub(super) struct Scene {
    pub uniforms: FrameUniforms,
    /// The `FEATURE_` bits that hold for the whole scene.
    pub features: u32,
    pub models: Models,
    /// The opaque and cut-out models that the camera sees.
    pub opaque: Vec<Draw>,
    /// The see-through ones, from back to front.
    pub blended: Vec<Draw>,
    /// What casts shadows into each cascade.
    pub casters: [Vec<Draw>; MAX_CASCADES as usize],
    /// The same for the lamp that casts shadows.
    pub lamp_casters: Vec<Draw>,
    /// The skinned and morphed models among all those.
    pub deformed: deformed::Deformed,
    pub lamps: Lamps,
    pub baked: Baked,
    pub regions: Regions,
    pub discs: Vec<discs::DiscInstance>,
    pub effects: Effects,
    pub lines: Vec<lines::LineInstance>,
    /// Whether the world holds any, in view or not.
    pub has_lines: bool,
    pub sea: Option<SeaMesh>,
    /// `FEATURE_FINE` or 0.
    pub fine_feature: u32,
    pub overhead: sky::Overhead,
    pub film: film::Film,
    is_fullbright: bool,
}

impl Scene {
    /// Reads the world as it is shown `blend` of the way through its last step.
    pub(super) fn extract(&mut self, simulation: &Simulation, resident: &Resident, view: &View, blend: f32) {
        let Simulation { world, resources, settings, .. } = simulation;
        let frustum = Frustum::new(view.clip_from_world());

        self.uniforms = uniforms::extract(simulation, view, blend);
        self.sea = sea::extract(&mut self.uniforms, simulation, view, blend);
        self.lamps.extract(&mut self.uniforms, simulation, view, blend);
        lines::extract(&mut self.lines, world, &frustum, blend);
        self.has_lines = holds::<&Lines>(world);
        self.regions.extract(&resources.get::<RimLight>(), &mut self.uniforms);
        self.models.extract(world, &resources.get::<Assets>(), resident, blend, simulation.shown_seconds(blend));

        // Discs and screen-space occlusion dim only ambient light, so with none they are left out.
        let has_sky = resources.get::<Sky>().glows() || resident.environment().is_some();
        let debug_view = settings.get(&DEBUG_VIEW);
        let has_ambient = has_sky || self.uniforms.ambient_color != Vec3::ZERO;
        let shows_occlusion = has_ambient || debug_view == "occlusion";
        self.discs.clear();
        if shows_occlusion && settings.get(&SHADOW_DISCS) {
            discs::extract(&mut self.discs, world, &frustum, blend);
        }

        let has_shadows =
            settings.get(&SHADOWS) && self.uniforms.directional_count > 0 && !self.models.batches.is_empty();
        let side = settings.get(&SHADOW_SIZE);
        if has_shadows {
            cascades::fit(
                &mut self.uniforms,
                view,
                settings.get(&SHADOW_CASCADES),
                side,
                settings.get(&SHADOW_DISTANCE),
            );
        }
        let tolerance = view.pixel_angle() * settings.get(&DETAIL_ERROR);
        let large = if self.discs.is_empty() { draws::LARGE } else { draws::LARGE_FOR_DISCS };
        self.models.judge = draws::Judge { eye: view.position(), tolerance, large };
        self.cull(&frustum);
        let BakedLight { probes, holds_suns } = &*resources.get();
        let draws = self.opaque.iter().chain(&self.blended);
        self.baked.weigh_layers(world);
        self.baked.probe(probes.as_deref(), &self.models, draws, self.uniforms.exposure);
        (self.baked.holds_suns, self.is_fullbright) = (*holds_suns, settings.get(&FULLBRIGHT));
        let sight =
            effects::Sight { frustum: &frustum, forward: self.uniforms.forward, blend, has_sea: self.sea.is_some() };
        self.effects.extract(world, &sight, self.blended.iter().map(|draw| self.models.depth_of(draw, sight.forward)));

        self.features = batch::feature_bits([
            (FEATURE_SKY, has_sky),
            (FEATURE_AMBIENT, has_ambient),
            (FEATURE_SHADOWS, has_shadows),
            (FEATURE_WIDE_SHADOW_FILTER, has_shadows && side > COARSE_SHADOW_SIDE),
            (FEATURE_RIM, settings.get(&RIM_ENABLED) && matches!(debug_view, "off" | "regions")),
            (PAINT_REGIONS, debug_view == "regions"),
            (PAINT_OCCLUSION, debug_view == "occlusion"),
            (PAINT_AMBIENT, debug_view == "ambient"),
            (PAINT_NORMALS, debug_view == "normals"),
            (PAINT_TEXELS, debug_view == "texels"),
            (PAINT_CLUSTERS, debug_view == "clusters"),
            (FEATURE_PROBES, probes.is_some()),
            (FEATURE_SMOOTH_LIGHTMAPS, settings.get(&SMOOTH_LIGHTMAPS)),
            (FEATURE_DISCS, shows_occlusion && settings.get(&SHADOW_DISCS)),
            (FEATURE_SSAO, shows_occlusion && settings.get(&SSAO)),
            (FEATURE_BLENDS_LEVELS, settings.get(&REFLECTIONS_BLEND)),
        ]);
        self.features |= self.lamps.features;
        self.fine_feature = batch::feature_bits([(FEATURE_FINE, settings.get(&SEA_DETAIL) > 1)]);
        self.film.extract(simulation, blend);
        self.overhead = sky::Overhead::extract(simulation, self.film.seconds);
    }

    pub(super) fn has(&self, feature: u32) -> bool {
        self.features & feature != 0
    }

    /// The features that a batch is drawn with.
    pub(super) fn features_of(&self, batch: &Batch) -> u32 {
        let features = self.features | batch.features;
        match batch.is_lightmapped() {
            true => features & !FEATURE_PROBES | if self.is_fullbright { FEATURE_UNLIT } else { 0 },
            false => features & !FEATURE_SMOOTH_LIGHTMAPS,
        }
    }

    /// The size of the map that holds every cascade.
    pub(super) fn shadow_size(&self) -> UVec2 {
        (self.uniforms.shadow_grid * self.uniforms.shadow_side).as_uvec2().max(UVec2::ONE)
    }

    fn cull(&mut self, camera: &Frustum) {
        let Self { models, uniforms, .. } = self;
        models.cull(camera, 0.0, &mut self.opaque, |batch| !batch.is_blended());
        draws::sort_opaque(&mut self.opaque);
        models.cull(camera, 0.0, &mut self.blended, Batch::is_blended);
        let depth = |draw: &Draw| models.depth_of(draw, uniforms.forward);
        self.blended
            .sort_unstable_by(|a, b| depth(b).total_cmp(&depth(a)).then(a.instances.start.cmp(&b.instances.start)));
        for (casters, cascade) in self.casters.iter_mut().zip(uniforms.cascades) {
            let texel = 2.0 * cascade.radius / uniforms.shadow_side.max(1.0);
            models.cull(&cascades::casters_of(uniforms, cascade), texel, casters, |batch| {
                cascade.radius > 0.0 && batch.casts_shadow()
            });
        }
        self.lamp_casters.clear();
        if let Some(view) = &self.lamps.shadow_view {
            models.cull(view, 0.0, &mut self.lamp_casters, Batch::casts_shadow);
        }

        let draws = [&self.opaque, &self.blended, &self.lamp_casters].into_iter().chain(&self.casters).flatten();
        self.deformed.extract(models, draws);
    }
}

/// Whether any entity matches a query.
fn holds<Q: Query>(world: &World) -> bool {
    world.query::<Q>().iter().next().is_some()
}
