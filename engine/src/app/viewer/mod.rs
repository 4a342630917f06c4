//! A scene in a window: its life, and each of its frames.

mod controls;
mod reload;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::dpi::Size;
use winit::event_loop::EventLoop;

use super::hud::keys::{self, Hints};
use super::kept::Kept;
use super::lookout::Lookout;
use super::outline::Outline;
use super::playback::Playback;
use super::resolution::Resolution;
use super::screen::Screen;
use super::session::{Checked, Session, Validation};
use crate::Result;
use crate::ecs::Story;
use crate::geometry::View;
use crate::profile::SpanKind;
use crate::settings::VSYNC;

/// How long a frame looks ahead for the story's chapters: unasked, and once the viewer wants the timeline.
const IDLE_LOOK_AHEAD: Duration = Duration::from_millis(3);
const EAGER_LOOK_AHEAD: Duration = Duration::from_millis(60);

pub(super) struct Viewer {
    name: &'static str,
    session: Session,
    screen: Screen,
    validation: Validation,
    kept: Option<Kept>,
    playback: Playback,
    resolution: Resolution,
    lookout: Lookout,
    /// What the last frame was seen from.
    view: Option<View>,
    #[cfg(feature = "reload-shaders")]
    shaders: moonwake_shaders::reload::Watcher,
    /// `None` after a break in drawing.
    last_frame: Option<Instant>,
    /// Whether a mouse button is down, on a slider perhaps, whose value is not worth keeping yet.
    is_button_down: bool,
    is_occluded: bool,
    is_closing: bool,
}

impl Viewer {
    /// Loads the scene.
    pub(super) fn open(mut checked: Checked, mut screen: Screen, events: &Rc<RefCell<EventLoop<()>>>) -> Result<Self> {
        let (name, own_keys) = (checked.app.name, std::mem::take(&mut checked.app.keys));
        let (kept, warnings) =
            Kept::path_for(name).map(|path| Kept::load(path, &mut checked.app.simulation.settings)).unzip();
        warnings.iter().flatten().for_each(|warning| screen.hud.warn(warning));
        let (device, format) = (screen.device.clone(), screen.swapchain.format());
        let (mut screen, session) = screen.while_loading(events, || Session::new(checked, &device, format))?;

        let (mut playback, story) = (Playback::default(), session.simulation.resources.get::<Story>().clone());
        playback.outline = Outline::of(&session.simulation);
        playback.loops = session.options.until.is_none() && !story.is_over();
        let keys = keys::list(story.chapter().is_some(), session.scene.is_some(), &own_keys);
        screen.hud.hints = Hints::new(keys, !session.is_measuring());
        Ok(Self {
            name,
            lookout: Lookout::through(session.options.camera.clone()),
            session,
            screen,
            validation: Validation::of(&device),
            kept,
            playback,
            resolution: Resolution::default(),
            view: None,
            #[cfg(feature = "reload-shaders")]
            shaders: moonwake_shaders::reload::Watcher::start(),
            last_frame: None,
            is_button_down: false,
            is_occluded: false,
            is_closing: false,
        })
    }

    /// Shows the window, at a new size if there is one.
    pub(super) fn reveal(&self, size: Option<Size>) {
        let _ = size.map(|size| self.screen.window.request_inner_size(size));
        self.screen.window.set_visible(true);
    }

    pub(super) fn is_done(&self) -> bool {
        let has_drawn = self.session.history.next_number() > 0;
        self.is_closing || super::is_interrupted() || (has_drawn && self.session.is_done())
    }

    /// Asks for the next frame, or pauses while the window cannot be seen.
    pub(super) fn request_frame(&mut self) -> Result {
        if self.is_occluded || self.size().min_element() == 0 {
            return self.take_break();
        }
        self.screen.window.request_redraw();
        Ok(())
    }

    /// Writes the run's files, and closes the device before the window.
    pub(super) fn close(mut self) -> Result {
        self.keep_options();
        let finished = self.session.finish();
        drop(self.screen);
        finished.and(self.validation.verdict())
    }

    fn frame(&mut self) -> Result {
        let start = self.session.simulation.profiler.now();
        #[cfg(feature = "reload-shaders")]
        self.reload_shaders();
        self.reload_scene()?;
        self.look_ahead();
        // Waiting first means that the frame is made from the freshest input.
        self.session.wait()?;
        let waiting = self.session.simulation.profiler.span(SpanKind::Engine, "wait");
        let acquired = self.screen.swapchain.acquire(self.session.simulation.settings.get(&VSYNC))?;
        drop(waiting);
        let Some(size) = acquired else { return self.take_break() };

        let now = Instant::now();
        let elapsed = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        match (self.playback.advance(&mut self.session.simulation, elapsed)?, self.view) {
            (None, Some(view)) => self.repeat(&view)?,
            (blend, _) => {
                let blend = blend.unwrap_or(1.0);
                let view = self.lookout.view(&self.session, blend, size, self.resolution.scale, elapsed as f32);
                self.draw(view, blend, start)?;
            }
        }
        if !self.is_button_down {
            self.keep_options();
        }
        Ok(())
    }

    fn draw(&mut self, view: View, blend: f32, start: u64) -> Result {
        let (Screen { swapchain, hud, .. }, session) = (&mut self.screen, &mut self.session);
        session.simulation.present(blend, view)?;
        let hud = hud.paint(&mut session.simulation, &session.history, &mut self.playback, &view);
        let shown = swapchain.acquired();
        session.draw(&view, blend, shown.image, Some(&shown), hud)?;
        let waiting = session.simulation.profiler.span(SpanKind::Engine, "wait");
        swapchain.present()?;
        drop(waiting);
        session.end_frame(start);
        self.view = Some(view);
        if let Some(frame) = session.history.frames().back() {
            self.resolution.observe(frame.gpu_ms, frame.counters.render_scale);
        }
        Ok(())
    }

    /// Keeps the last picture up, under a live HUD, while a seek is on its way.
    fn repeat(&mut self, view: &View) -> Result {
        let (Screen { swapchain, hud, .. }, session) = (&mut self.screen, &mut self.session);
        let hud = hud.paint(&mut session.simulation, &session.history, &mut self.playback, view);
        session.take_break()?;
        session.repeat(&swapchain.acquired(), hud)?;
        swapchain.present()
    }

    fn look_ahead(&mut self) {
        let is_wanted = self.screen.hud.timeline.is_wanted(&self.playback);
        if self.playback.outline.is_exploring() && (is_wanted || !self.session.is_measuring()) {
            let _span = self.session.simulation.profiler.span(SpanKind::Engine, "look ahead");
            self.playback.outline.explore(if is_wanted { EAGER_LOOK_AHEAD } else { IDLE_LOOK_AHEAD });
        }
    }

    fn size(&self) -> UVec2 {
        <[u32; 2]>::from(self.screen.window.inner_size()).into()
    }

    fn take_break(&mut self) -> Result {
        self.last_frame = None;
        self.session.take_break()
    }

    fn keep_options(&mut self) {
        if let Some(Err(error)) = self.kept.as_mut().map(|kept| kept.save(&self.session.simulation.settings)) {
            self.screen.hud.warn(&format!("the options are not kept: {error}"));
        }
    }
}
