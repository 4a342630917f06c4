//! Draws with no window.

use std::panic::resume_unwind;
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use image::{ImageFormat, Rgb32FImage, RgbImage};

use super::outline::Outline;
use super::record::Film;
use super::session::{Checked, Session, Validation};
use super::{App, Moment, Options};
use crate::Result;
use crate::ecs::{STEPS_PER_SECOND, Simulation, Story};
use crate::geometry::View;
use crate::gpu::{Device, Format, Image, ImageDesc, Instance};
use crate::profile::History;
use crate::progress::Bar;

/// How long a scene with no story is recorded or profiled for.
const SECONDS_WITHOUT_STORY: f64 = 10.0;

/// How long each frame of a recording looks ahead for the story's end, which its progress bar needs.
const LOOK_AHEAD: Duration = Duration::from_millis(50);

/// A scene that is drawn frame by frame, with no window.
pub struct Offscreen {
    session: Session,
    output: Image,
    film: Option<Film>,
    validation: Validation,
}

impl Offscreen {
    pub(super) fn new(app: App, options: Options) -> Result<Self> {
        // The driver starts while the scene is read.
        let (validate, wanted) = (options.validate, options.device.clone());
        let (checked, device) = thread::scope(|scope| {
            let opening = scope.spawn(|| Device::new(&Instance::new(None, validate)?, None, wanted.as_deref()));
            (Checked::new(app, Options { headless: true, ..options }), opening.join())
        });
        let (checked, device) = (checked?, Rc::new(device.unwrap_or_else(|panic| resume_unwind(panic))?));
        let (options, size) = (&checked.options, checked.options.output_size());
        let film = options.record.as_ref().map(|path| Film::create(path, size, options.frame_rate())).transpose()?;
        let format = Format::R8G8B8A8_UNORM;
        let session = Session::new(checked, &device, format)?;
        let output = Image::new(&device, "output", ImageDesc::target(size, format, 1))?;
        Ok(Self { session, output, film, validation: Validation::of(&device) })
    }

    /// The scene.
    pub fn simulation(&mut self) -> &mut Simulation {
        &mut self.session.simulation
    }

    /// What the scene is seen from.
    pub fn view(&self) -> View {
        self.view_at(1.0)
    }

    /// Draws a frame. The first shows the starting moment, and each later one runs a step first, or what `--fps` says.
    pub fn draw(&mut self) -> Result {
        let (start, number) = (self.session.simulation.profiler.now(), self.session.history.next_number());
        let [before, now] = [number.saturating_sub(1), number].map(|number| self.steps_of(number));
        for _ in before.ceil() as u64..now.ceil() as u64 {
            self.session.simulation.step()?;
        }
        let blend = (1.0 - (now.ceil() - now)) as f32;
        let view = self.view_at(blend);
        self.session.simulation.present(blend, view)?;
        self.session.wait()?;
        self.session.draw(&view, blend, &self.output, None, None)?;
        self.session.end_frame(start);
        match &mut self.film {
            Some(film) => film.add(&self.session.download(&self.output)?),
            None => Ok(()),
        }
    }

    /// The last frame as a screen shows it.
    pub fn screen_picture(&mut self) -> Result<RgbImage> {
        Ok(self.session.picture(ImageFormat::Png)?.into_rgb8())
    }

    /// The last frame in linear RGB and cd/m², before exposure and tone mapping.
    pub fn scene_picture(&mut self) -> Result<Rgb32FImage> {
        Ok(self.session.picture(ImageFormat::OpenExr)?.into_rgb32f())
    }

    /// How many pipelines have been made so far. A frame in which this grows may stall.
    #[doc(hidden)]
    pub fn pipelines_made(&self) -> u64 {
        self.session.renderer.pipelines_made()
    }

    /// Waits for the GPU, and gives the recent frames' measurements.
    pub fn history(&mut self) -> Result<&History> {
        self.session.take_break()?;
        Ok(&self.session.history)
    }

    /// Draws as many frames as the options ask for, and then [finishes](Self::finish).
    pub fn play(mut self) -> Result {
        let Options { frames, until, .. } = &self.session.options;
        let (has_end, is_long) =
            (frames.is_some() || until.is_some(), self.session.is_measuring() || self.film.is_some());
        if !has_end && is_long && self.session.simulation.resources.get::<Story>().chapter().is_none() {
            self.session.options.frames =
                Some((SECONDS_WITHOUT_STORY * self.session.options.frame_rate()).round() as u64);
        }
        let first_step = self.session.simulation.step_count();
        let mut progress = self.film.as_ref().map(|_| (Bar::new("Recording"), Outline::of(&self.session.simulation)));
        loop {
            self.draw()?;
            let is_played = !is_long || self.session.simulation.resources.get::<Story>().is_over();
            if self.session.is_done() || (!has_end && is_played) {
                drop(progress);
                return self.finish();
            }
            if let Some((bar, outline)) = &mut progress {
                bar.show(self.share_done(first_step, outline))?;
            }
        }
    }

    /// Writes the files that the options ask for, closes the device, and fails if validation found anything.
    pub fn finish(self) -> Result {
        let Self { session, output, film, validation } = self;
        drop(output);
        let filmed = film.map_or(Ok(()), Film::finish);
        if let (Ok(()), Some(path)) = (&filmed, &session.options.record) {
            eprintln!("Recorded {} frames to {}", session.history.next_number(), path.display());
        }
        filmed.and(session.finish())?;
        validation.verdict()
    }

    fn view_at(&self, blend: f32) -> View {
        self.session.view(self.session.options.camera.as_deref(), blend, self.output.desc().size, 1.0)
    }

    /// How many steps of the scene this many frames span.
    fn steps_of(&self, frames: u64) -> f64 {
        frames as f64 * f64::from(STEPS_PER_SECOND) / self.session.options.frame_rate()
    }

    /// From 0 to 1. It is 0 until the end has been found.
    fn share_done(&self, first_step: u64, outline: &mut Outline) -> f64 {
        let Session { options, history, .. } = &self.session;
        let mut start_of = |chapter: Option<&str>| {
            let index = outline.chapters.iter().take_while(|&&name| Some(name) != chapter).count();
            if outline.starts.len() <= index {
                outline.explore(LOOK_AHEAD);
            }
            outline.starts.get(index).map(|&step| step as f64)
        };
        let last_step = match (&options.until, options.frames) {
            (Some(Moment::Seconds(seconds)), _) => Some(seconds * f64::from(STEPS_PER_SECOND)),
            (Some(Moment::Chapter(name)), _) => start_of(Some(name)),
            (None, Some(_)) => None,
            (None, None) => start_of(None),
        };
        let lengths =
            [last_step.map(|last| last - first_step as f64), options.frames.map(|count| self.steps_of(count))];
        (self.steps_of(history.next_number()) / lengths.into_iter().flatten().fold(f64::INFINITY, f64::min)).min(1.0)
    }
}
