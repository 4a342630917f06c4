//! Draws with no window.

use image::{ImageFormat, Rgb32FImage, RgbImage};

use super::session::{Checked, Session, Validation};
use super::{App, Options};
use crate::Result;
use crate::ecs::{Simulation, Story};
use crate::geometry::View;
use crate::gpu::{Device, Format, Image, ImageDesc, Instance};
use crate::profile::History;

/// How long a scene with no story is profiled for, in frames.
const FRAMES_WITHOUT_STORY: u64 = 600;

/// A scene that is drawn frame by frame, with no window.
pub struct Offscreen {
    session: Session,
    output: Image,
    validation: Validation,
}

impl Offscreen {
    pub(super) fn new(app: App, options: Options) -> Result<Self> {
        let checked = Checked::new(app, Options { headless: true, ..options })?;
        let instance = Instance::new(None, checked.options.validate)?;
        let device = Device::new(&instance, None, checked.options.device.as_deref())?;
        let format = Format::R8G8B8A8_UNORM;
        let session = Session::new(checked, &device, format)?;
        let output = Image::new(&device, "output", ImageDesc::target(session.options.output_size(), format, 1))?;
        Ok(Self { session, output, validation: Validation(instance.validation_errors()) })
    }

    /// The scene.
    pub fn simulation(&mut self) -> &mut Simulation {
        &mut self.session.simulation
    }

    /// What the scene is seen from.
    pub fn view(&self) -> View {
        self.session.view(self.session.options.camera.as_deref(), 1.0, self.output.desc().size, 1.0)
    }

    /// Draws a frame. The first shows the starting moment, and each later one runs a step first.
    pub fn draw(&mut self) -> Result {
        let start = self.session.simulation.profiler.now();
        if self.session.history.next_number() > 0 {
            self.session.simulation.step()?;
        }
        let view = self.view();
        self.session.simulation.present(1.0, view)?;
        self.session.wait()?;
        self.session.draw(&view, 1.0, &self.output, None, None)?;
        self.session.end_frame(start);
        Ok(())
    }

    /// The last frame as a screen shows it.
    pub fn screen_picture(&mut self) -> Result<RgbImage> {
        Ok(self.session.picture(ImageFormat::Png)?.into_rgb8())
    }

    /// The last frame in linear RGB and cd/m², before exposure and tone mapping.
    pub fn scene_picture(&mut self) -> Result<Rgb32FImage> {
        Ok(self.session.picture(ImageFormat::OpenExr)?.into_rgb32f())
    }

    /// Waits for the GPU, and gives the recent frames' measurements.
    pub fn history(&mut self) -> Result<&History> {
        self.session.take_break()?;
        Ok(&self.session.history)
    }

    /// Draws as many frames as the options ask for, and then [finishes](Self::finish).
    pub fn play(mut self) -> Result {
        let Options { frames, until, profile, trace, .. } = &self.session.options;
        let (has_end, is_measuring) = (frames.is_some() || until.is_some(), profile.is_some() || trace.is_some());
        loop {
            self.draw()?;
            let story = self.session.simulation.resources.get::<Story>().clone();
            let is_played = match story.chapter() {
                Some(_) => story.is_over(),
                None => self.session.history.next_number() >= FRAMES_WITHOUT_STORY,
            };
            if self.session.is_done() || (!has_end && (is_played || !is_measuring)) {
                return self.finish();
            }
        }
    }

    /// Writes the files that the options ask for, closes the device, and fails if validation found anything.
    pub fn finish(self) -> Result {
        let Self { session, output, validation } = self;
        drop(output);
        session.finish()?;
        validation.verdict()
    }
}
