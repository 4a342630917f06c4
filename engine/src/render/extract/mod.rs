//! The only part of the renderer that reads the world. It fills flat arrays, whose memory is reused.

mod effects;
mod lamps;
mod models;
mod uniforms;

pub(super) use effects::Effects;
pub(super) use lamps::Lamps;
pub(super) use models::{Batch, Draw, Models};

use super::resident::Resident;
use super::shared::FrameUniforms;
use crate::assets::Assets;
use crate::ecs::Simulation;
use crate::geometry::{Frustum, View};
use crate::lighting::Sky;
use crate::settings::{BRIGHTNESS, RIM_ENABLED};
use crate::systems::Sea;

/// Everything that the passes know about one frame.
#[derive(Default)]
pub(super) struct Scene {
    pub uniforms: FrameUniforms,
    pub models: Models,
    /// The models that the camera sees.
    pub visible: Vec<Draw>,
    pub lamps: Lamps,
    pub effects: Effects,
    pub has_sky: bool,
    pub has_sea: bool,
    pub has_rim: bool,
    pub brightness: f32,
}

impl Scene {
    /// Reads the world as it is shown `blend` of the way through its last step.
    pub(super) fn extract(&mut self, simulation: &Simulation, resident: &Resident, view: &View, blend: f32) {
        let Simulation { world, resources, settings, .. } = simulation;
        let frustum = Frustum::new(view.clip_from_world());
        let sea = world.query::<&Sea>().iter().next().copied();

        self.uniforms = uniforms::extract(simulation, view, sea.as_ref(), blend);
        self.lamps.extract(world, view, &frustum, blend, self.uniforms.exposure);
        self.uniforms.slice_from_log_depth = self.lamps.clusters.slice_from_log_depth;
        self.models.extract(world, &resources.get::<Assets>(), resident, blend);
        self.models.cull(&frustum, &mut self.visible);
        self.effects.extract(world, view, &frustum, blend);

        self.has_sky = resources.get::<Sky>().glows();
        self.has_sea = sea.is_some();
        self.has_rim = settings.get(&RIM_ENABLED);
        self.brightness = settings.get(&BRIGHTNESS);
    }
}
