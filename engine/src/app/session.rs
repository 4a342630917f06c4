//! One run of a scene on a device, which is the same with a window and without.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use glam::{Affine3A, UVec2};
use image::{DynamicImage, ImageFormat, RgbImage};

use super::options::MAX_SECONDS;
use super::outputs::{self, Recording, Screenshot};
use super::{App, Moment, Options, is_interrupted};
use crate::ecs::{Simulation, Story};
use crate::geometry::{Camera, View};
use crate::gpu::{Acquired, Device, Format, Frames, GpuTimes, Image, ImageDesc};
use crate::profile::{Counters, History, Run, SpanKind};
use crate::progress::{self, Bar};
use crate::render::{Download, Painting, Renderer};
use crate::scene::LiveScene;
use crate::settings::{RENDER_SCALE, Source};
use crate::systems::{ActiveCamera, Placement, find_camera};
use crate::{Error, Result};

/// Drivers compile shaders and fault memory in on first use, once for each frame in flight.
const WARM_UP_FRAMES: usize = 2;

/// An app whose options have been checked, with its output files open and its scene file read.
pub(super) struct Checked {
    pub app: App,
    pub options: Options,
    screenshot: Option<Screenshot>,
    recording: Option<Recording>,
}

impl Checked {
    pub(super) fn new(mut app: App, mut options: Options) -> Result<Self> {
        let Simulation { settings, resources, .. } = &mut app.simulation;
        options.apply(settings, &resources.get::<Story>())?;
        let (screenshot, recording) = outputs::create(&options, app.name)?;
        if let Some(live) = &mut app.scene {
            live.load(&mut app.simulation, options.output_size(), &mut options.camera)?;
            outputs::spare(live.scene().files(), &options)?;
        }
        options.check_camera(&camera_names(&app.cameras, app.scene.as_ref()).collect::<Vec<_>>())?;
        Ok(Self { app, options, screenshot, recording })
    }
}

/// Counts validation errors until every Vulkan object has gone.
pub(super) struct Validation(Arc<AtomicU32>);

impl Validation {
    pub(super) fn of(device: &Device) -> Self {
        Self(device.validation_errors())
    }

    pub(super) fn verdict(&self) -> Result {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            count => Err(Error::Failed(format!("Vulkan's validation found {count} errors"))),
        }
    }
}

pub(super) struct Session {
    pub simulation: Simulation,
    pub options: Options,
    pub scene: Option<LiveScene>,
    cameras: Vec<&'static str>,
    pub history: History,
    pub device: Rc<Device>,
    pub renderer: Renderer,
    /// The output size of the last frame.
    size: UVec2,
    counters: Counters,
    frames: Frames,
    screenshot: Option<Screenshot>,
    recording: Option<Recording>,
}

impl Session {
    /// Loads the scene, and goes to where the run starts.
    pub(super) fn new(checked: Checked, device: &Rc<Device>, output: Format) -> Result<Self> {
        let Checked { app: App { mut simulation, cameras, scene, .. }, options, screenshot, recording } = checked;
        let (size, adapter) = (options.output_size(), &device.adapter);
        if size.max_element() > adapter.max_image_side() {
            let (UVec2 { x, y }, limit) = (size, adapter.max_image_side());
            return Err(Error::Usage(format!(
                "the size {x}x{y} is past the limit of {limit} pixels a side on {}",
                adapter.name
            )));
        }
        let quality = match (adapter.is_software(), adapter.is_discrete()) {
            (true, _) => "low",
            (_, false) => "medium",
            (_, true) => "high",
        };
        simulation.settings.set("quality", quality, Source::Device).map_err(Error::Failed)?;

        let mut frames = Frames::new(device)?;
        let renderer = Renderer::new(device, &mut frames, &simulation.settings, output)?;
        simulation.start()?;
        options.at.iter().try_for_each(|at| go_to(at, &mut simulation))?;
        let (history, counters, device) = (History::default(), Counters::default(), device.clone());
        let mut session = Self {
            simulation,
            options,
            scene,
            cameras,
            history,
            device,
            size,
            counters,
            renderer,
            frames,
            screenshot,
            recording,
        };
        if session.recording.is_some() {
            session.warm_up(output)?;
        }
        session.take_break()?;
        Ok(session)
    }

    /// The names of the cameras.
    pub(super) fn cameras(&self) -> impl Iterator<Item = &str> {
        camera_names(&self.cameras, self.scene.as_ref())
    }

    /// The view through a named camera or, with none, the scene's own choice, for an output of `size`.
    /// `auto_scale` is the render scale unless the settings fix one.
    pub(super) fn view(&self, camera: Option<&str>, blend: f32, size: UVec2, auto_scale: f32) -> View {
        let Simulation { world, resources, settings, .. } = &self.simulation;
        let scale = settings.get(&RENDER_SCALE).unwrap_or(auto_scale);
        let size = (size.as_vec2() * scale)
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(self.device.adapter.max_image_side()));
        let through = |entity| {
            let mut lens = world.query_one::<(&Camera, &Placement)>(entity);
            lens.get().ok().map(|(camera, placement)| View::new(*camera, placement.shown(blend), size))
        };
        let named = |name: Option<&str>| through(find_camera(world, name?)?);
        named(camera)
            .or_else(|| through(resources.get::<ActiveCamera>().0?))
            .or_else(|| named(self.cameras().next()))
            .unwrap_or_else(|| View::new(Camera::default(), Affine3A::IDENTITY, size))
    }

    /// Waits until another frame can be recorded.
    pub(super) fn wait(&mut self) -> Result {
        let _waiting = self.simulation.profiler.span(SpanKind::Engine, "wait");
        let mut result = Ok(());
        self.frames.wait(|times| result = collect(&self.simulation, &mut self.history, &mut self.recording, times))?;
        result
    }

    /// Finishes the frames in flight, so that the time until the next one counts toward none.
    pub(super) fn take_break(&mut self) -> Result {
        let mut result = Ok(());
        self.frames.finish(|times| {
            let collected = collect(&self.simulation, &mut self.history, &mut self.recording, times);
            result = std::mem::replace(&mut result, Ok(())).and(collected);
        })?;
        self.history.take_break(&self.simulation.profiler);
        result
    }

    /// Records a frame of `view` into `output`, with any `hud` over it, and submits it.
    pub(super) fn draw(
        &mut self,
        view: &View,
        blend: f32,
        output: &Image,
        shown: Option<&Acquired>,
        hud: Option<&Painting>,
    ) -> Result {
        self.size = output.desc().size;
        let encoder = self.frames.begin()?;
        self.renderer.draw(encoder, &self.simulation, view, blend, hud, output)?;
        let render_scale = view.size.x as f32 / self.size.x as f32;
        self.counters = Counters { render_scale, ..self.renderer.counters(encoder, &self.simulation) };
        let _submitting = self.simulation.profiler.span(SpanKind::Engine, "submit");
        self.frames.submit(true, shown)
    }

    /// Shows the last frame's scene again, under a new `hud`. That counts as no frame.
    pub(super) fn repeat(&mut self, shown: &Acquired, hud: Option<&Painting>) -> Result {
        self.renderer.repeat(self.frames.begin()?, hud, shown.image)?;
        self.frames.submit(false, Some(shown))
    }

    /// Whether the run is being profiled or traced.
    pub(super) fn is_measuring(&self) -> bool {
        self.recording.is_some()
    }

    /// Ends the frame that began at `start` on the profiler's clock.
    pub(super) fn end_frame(&mut self, start: u64) {
        let simulation = &self.simulation;
        let chapter = simulation.resources.get::<Story>().chapter();
        self.history.submitted(&simulation.profiler, start, simulation.seconds(), chapter, self.counters);
        crate::tracy::end_frame();
    }

    /// Whether `--frames`, `--until` or Ctrl-C ends the run here.
    pub(super) fn is_done(&self) -> bool {
        let Options { frames, until, .. } = &self.options;
        frames.is_some_and(|frames| self.history.next_number() >= frames)
            || until.as_ref().is_some_and(|until| until.is_reached(&self.simulation))
            || is_interrupted()
    }

    pub(super) fn picture(&mut self, format: ImageFormat) -> Result<DynamicImage> {
        self.fetch_picture(format).map(Download::decode)
    }

    fn fetch_picture(&mut self, format: ImageFormat) -> Result<Download> {
        if self.history.next_number() == 0 {
            return Err(Error::Failed("there is no picture, because no frame was drawn".into()));
        }
        self.take_break()?;
        match format {
            ImageFormat::OpenExr => self.renderer.scene_picture(&mut self.frames),
            _ => self.renderer.screen_picture(&mut self.frames, self.size),
        }
    }

    /// Waits for the frame that was drawn into `output`, and gives its pixels.
    pub(super) fn download(&mut self, output: &Image) -> Result<RgbImage> {
        self.take_break()?;
        Ok(Download::of(&mut self.frames, output, 1.0)?.decode().into_rgb8())
    }

    /// Writes the files that the options ask for.
    pub(super) fn finish(mut self) -> Result {
        self.take_break()?;
        let recorded = self.recording.take().map_or(Ok(()), |recording| recording.finish(self.describe()));
        if let Some(screenshot) = self.screenshot.take() {
            let picture = self.fetch_picture(screenshot.format)?;
            drop(self);
            screenshot.save(picture.decode())?;
        }
        recorded
    }

    fn describe(&self) -> Run {
        let (settings, options, adapter) = (&self.simulation.settings, &self.options, &self.device.adapter);
        let values = settings.entries().map(|entry| (entry.name, settings.value(entry).to_string()));
        let flags = [
            ("--camera", options.camera.clone().unwrap_or_default()),
            ("--headless", options.headless.to_string()),
            ("--threads", rayon::current_num_threads().to_string()),
            ("--validate", options.validate.to_string()),
        ];
        let settings = values.chain(flags).map(|(name, value)| (name.into(), value)).collect();
        Run { device: adapter.name.clone(), driver: adapter.driver.clone(), size: self.size.into(), settings }
    }

    /// Draws frames that are not counted, and that do not advance the clock.
    fn warm_up(&mut self, format: Format) -> Result {
        let output = Image::new(&self.device, "warm-up", ImageDesc::target(self.size, format, 1))?;
        let view = self.view(self.options.camera.as_deref(), 1.0, self.size, 1.0);
        for _ in 0..WARM_UP_FRAMES {
            self.simulation.present(1.0, view)?;
            self.renderer.draw(self.frames.begin()?, &self.simulation, &view, 1.0, None, &output)?;
            self.frames.submit(false, None)?;
        }
        // An empty frame frees the image in time for the real output to take its memory.
        drop(output);
        self.frames.begin()?;
        self.frames.submit(false, None)
    }
}

/// Replays up to `--at`, with a bar if that takes a while.
fn go_to(at: &Moment, simulation: &mut Simulation) -> Result {
    let mut bar = Bar::new("Seeking");
    loop {
        let deadline = Instant::now() + progress::TICK;
        simulation.run_until(|now| at.is_reached(now) || Instant::now() > deadline)?;
        if at.is_reached(simulation) {
            return Ok(());
        } else if is_interrupted() {
            return Err(Error::Cancelled);
        } else if simulation.seconds() > MAX_SECONDS {
            return Err(Error::Failed(format!("stopped after {MAX_SECONDS} s of the scene, short of --at")));
        }
        bar.show(at.share_reached(simulation))?;
    }
}

/// The program's own, and then those of its scene file.
fn camera_names<'a>(own: &'a [&'static str], scene: Option<&'a LiveScene>) -> impl Iterator<Item = &'a str> {
    own.iter().copied().chain(scene.into_iter().flat_map(|live| live.scene().camera_names()))
}

fn collect(
    simulation: &Simulation,
    history: &mut History,
    recording: &mut Option<Recording>,
    times: &GpuTimes,
) -> Result {
    match (history.finished(simulation.profiler.now(), times.whole.clone(), &times.passes), recording) {
        (Some(frame), Some(recording)) => recording.add(frame),
        _ => Ok(()),
    }
}
