//! Draws the world. Data goes one way: extract, upload, passes.

mod buffers;
mod built_in;
mod cascades;
mod clusters;
pub(crate) mod custom;
mod download;
mod extract;
mod frame;
mod gpu_lightmap;
mod gpu_mesh;
mod passes;
mod reduced_targets;
mod resident;
mod shared;
mod targets;

use std::rc::Rc;

use glam::UVec2;

pub(crate) use self::download::Download;
pub(crate) use self::passes::overlay::{Overlay, Painting};

use self::buffers::Buffers;
use self::built_in::BuiltIn;
use self::extract::Scene;
use self::frame::{Config, Passes};
use self::passes::Frame;
use self::resident::Resident;
use self::targets::Targets;
use crate::Result;
use crate::assets::Assets;
use crate::ecs::Simulation;
use crate::geometry::View;
use crate::gpu::{Device, Encoder, Format, Frames, Image, ImageDesc};
use crate::lighting::Ambient;
use crate::profile::{Counters, SpanKind};
use crate::settings::{ANTIALIASING, Settings};
use crate::systems::Particle;

/// Everything that outlives a frame on the GPU.
pub(crate) struct Renderer {
    scene: Scene,
    resident: Resident,
    built_in: BuiltIn,
    buffers: Buffers,
    targets: Targets,
    passes: Passes,
    config: Config,
    device: Rc<Device>,
}

impl Renderer {
    /// A renderer for outputs of this format.
    pub fn new(device: &Rc<Device>, frames: &mut Frames, settings: &Settings, output: Format) -> Result<Self> {
        let config = config(settings, output);
        let mut upload = frames.begin()?.pass("upload");
        let renderer = Self {
            scene: Scene::default(),
            resident: Resident::new(device, &mut upload)?,
            built_in: BuiltIn::new(&mut upload)?,
            buffers: Buffers::new(device)?,
            targets: Targets::new(device, UVec2::ONE, config.samples)?,
            passes: Passes::new(device, config)?,
            config,
            device: device.clone(),
        };
        drop(upload);
        frames.submit(false, None)?;
        Ok(renderer)
    }

    /// Records the world, `blend` of the way through its last step, at the view's size, and scales that to `output`.
    pub fn draw(
        &mut self,
        encoder: &mut Encoder,
        simulation: &Simulation,
        view: &View,
        blend: f32,
        hud: Option<&Painting>,
        output: &Image,
    ) -> Result {
        let extracting = simulation.profiler.span(SpanKind::Engine, "extract");
        let mut upload = encoder.pass("upload");
        self.resident.follow(&mut upload, &simulation.resources.get::<Assets>())?;
        self.resident.follow_environment(&mut upload, simulation.resources.get::<Ambient>().map.as_ref())?;
        self.scene.extract(simulation, &self.resident, view, blend);
        drop(extracting);

        let _recording = simulation.profiler.span(SpanKind::Engine, "record");
        self.buffers.upload(&mut upload, &self.scene)?;
        drop(upload);
        let config = config(&simulation.settings, self.config.output);
        if config != self.config {
            (self.passes, self.config) = (Passes::new(&self.device, config)?, config);
        }
        if (view.size, config.samples) != (self.targets.color.desc().size, self.targets.color.desc().samples) {
            self.targets = Targets::new(&self.device, view.size, config.samples)?;
        }
        self.targets.fit_shadow(&self.device, self.scene.shadow_size())?;
        self.targets.reduced.fit(&self.device, &self.scene, view.size)?;
        self.passes.custom.upload(encoder, &simulation.resources.get())?;
        let (passes, frame) = self.parts();
        passes.record(encoder, &frame, hud, output)
    }

    /// Records the last frame's scene again, under a new `hud`.
    pub fn repeat(&mut self, encoder: &mut Encoder, hud: Option<&Painting>, output: &Image) -> Result {
        let (passes, frame) = self.parts();
        passes.post.record(encoder, &frame, output)?;
        passes.overlay.record(encoder, hud, output)
    }

    /// Makes every pipeline again, from the shaders' present code. After an error the old ones stay.
    #[cfg(feature = "reload-shaders")]
    pub fn rebuild_pipelines(&mut self) -> Result {
        self.passes = Passes::new(&self.device, self.config)?;
        Ok(())
    }

    pub fn pipelines_made(&self) -> u64 {
        self.device.pipelines_made.get()
    }

    /// How much there was of things in the frame that `encoder` has just recorded.
    pub fn counters(&self, encoder: &Encoder, simulation: &Simulation) -> Counters {
        Counters {
            entities: simulation.world.len().into(),
            particles: simulation.world.query::<&Particle>().iter().len() as u64,
            ribbon_points: self.scene.effects.point_count as u64,
            lights: self.scene.lamps.lamps.len() as u64,
            draws: encoder.work.draws,
            triangles: encoder.work.triangles,
            uploaded_bytes: encoder.work.uploaded_bytes,
            gpu_memory_bytes: self.device.allocated_bytes(),
            render_scale: 1.0,
        }
    }

    /// The last frame as the screen shows it, at `size`.
    pub fn screen_picture(&mut self, frames: &mut Frames, size: UVec2) -> Result<Download> {
        let output = Image::new(&self.device, "screenshot", ImageDesc::target(size, self.config.output, 1))?;
        let (passes, frame) = self.parts();
        passes.post.record(frames.begin()?, &frame, &output)?;
        frames.submit(false, None)?;
        Download::of(frames, &output, 1.0)
    }

    /// The last frame in cd/m², before exposure and tone mapping, at the render size.
    pub fn scene_picture(&self, frames: &mut Frames) -> Result<Download> {
        Download::of(frames, self.targets.finished(), self.scene.uniforms.exposure)
    }

    fn parts(&mut self) -> (&mut Passes, Frame<'_>) {
        let Self { scene, buffers, targets, resident, built_in, passes, .. } = self;
        (passes, Frame { scene, buffers, targets, resident, built_in })
    }
}

fn config(settings: &Settings, output: Format) -> Config {
    let method = settings.get(&ANTIALIASING);
    Config { samples: if method == "msaa" { 4 } else { 1 }, smooths_edges: method == "fxaa", output }
}
