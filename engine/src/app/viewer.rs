//! A scene in a window: its frames, and the keys and mouse that steer it.

use std::sync::Arc;
use std::time::Instant;

use glam::UVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::HasDisplayHandle;
use winit::window::Window;

use super::hud::Hud;
use super::kept::Kept;
use super::lookout::Lookout;
use super::playback::Playback;
use super::resolution::Resolution;
use super::session::{Checked, Session, Validation};
use crate::ecs::Key;
use crate::gpu::{Device, Instance, Surface, Swapchain};
use crate::profile::SpanKind;
use crate::settings::VSYNC;
use crate::{Error, Result};

/// How far a bracket key seeks.
const JUMP_SECONDS: i64 = 10;

/// How far a touchpad scrolls to match one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

/// Every Vulkan device can draw this many pixels.
const SAFE_SIZE: UVec2 = UVec2::splat(4096);

pub(super) struct Viewer {
    session: Session,
    swapchain: Swapchain,
    hud: Hud,
    window: Arc<Window>,
    validation: Validation,
    kept: Option<Kept>,
    playback: Playback,
    resolution: Resolution,
    lookout: Lookout,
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
    pub(super) fn open(mut checked: Checked, events: &ActiveEventLoop) -> Result<Self> {
        let no_window = |error: &dyn std::fmt::Display| Error::Failed(format!("cannot open a window: {error}"));
        let (name, options) = (checked.app.name, checked.options.clone());
        let display = events.display_handle().map_err(|error| no_window(&error))?;
        let instance = Instance::new(Some(display.as_raw()), options.validate)?;
        let size = |UVec2 { x, y }| match options.size {
            Some(_) => Size::from(PhysicalSize::new(x, y)),
            None => Size::from(LogicalSize::new(x, y)),
        };
        // Hidden until there is something to show, and of a safe size until the device has vouched for more.
        let attributes = Window::default_attributes()
            .with_title(format!("{name} (F1 for the HUD and the keys)"))
            .with_inner_size(size(options.output_size().min(SAFE_SIZE)))
            .with_visible(false);
        let window = Arc::new(events.create_window(attributes).map_err(|error| no_window(&error))?);
        let surface = Surface::new(&instance, &window)?;
        let device = Device::new(&instance, Some(&surface), options.device.as_deref())?;
        let swapchain = Swapchain::new(&device, surface)?;

        let (kept, warnings) =
            Kept::path_for(name).map(|path| Kept::load(path, &mut checked.app.simulation.settings)).unzip();
        let mut hud = Hud::new(&window);
        warnings.iter().flatten().for_each(|warning| hud.warn(warning));
        let session = Session::new(checked, &device, swapchain.format())?;

        let _ = window.request_inner_size(size(options.output_size()));
        window.set_visible(true);
        Ok(Self {
            session,
            swapchain,
            hud,
            window,
            validation: Validation(instance.validation_errors()),
            kept,
            playback: Playback::default(),
            resolution: Resolution::default(),
            lookout: Lookout::through(options.camera),
            #[cfg(feature = "reload-shaders")]
            shaders: moonwake_shaders::reload::Watcher::start(),
            last_frame: None,
            is_button_down: false,
            is_occluded: false,
            is_closing: false,
        })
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
        self.window.request_redraw();
        Ok(())
    }

    pub(super) fn handle(&mut self, event: &WindowEvent) -> Result {
        if let WindowEvent::MouseInput { state, .. } = event {
            self.is_button_down = state.is_pressed();
        }
        if self.hud.takes(event, &mut self.session.simulation.settings) {
            if self.hud.is_typing() {
                self.session.simulation.keyboard.release_all();
            }
            return Ok(());
        }
        match *event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closing = true,
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Focused(false) => self.session.simulation.keyboard.release_all(),
            WindowEvent::MouseInput { state, button, .. } => self.lookout.button = state.is_pressed().then_some(button),
            WindowEvent::MouseWheel { delta, .. } => {
                self.lookout.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                };
            }
            WindowEvent::CursorMoved { position, .. } => self.lookout.move_cursor(<[f32; 2]>::from(position).into()),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                if !state.is_pressed() {
                    self.session.simulation.keyboard.release(key);
                } else if !is_synthetic && !repeat {
                    self.press(key);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes the run's files, and closes the device before the window.
    pub(super) fn close(mut self) -> Result {
        self.keep_options();
        let finished = self.session.finish();
        drop(self.swapchain);
        finished.and(self.validation.verdict())
    }

    /// Systems get the viewer's keys too.
    fn press(&mut self, key: Key) {
        self.session.simulation.keyboard.press(key);
        match key {
            Key::Escape => self.is_closing = true,
            Key::KeyP => self.playback.is_paused ^= true,
            Key::Period => self.playback.step_once(),
            Key::BracketLeft => self.playback.jump(-JUMP_SECONDS),
            Key::BracketRight => self.playback.jump(JUMP_SECONDS),
            Key::KeyC => self.lookout.next_camera(&self.session.cameras().collect::<Vec<_>>()),
            Key::KeyF => self.lookout.wants_framing = true,
            _ => {}
        }
    }

    fn frame(&mut self) -> Result {
        let start = self.session.simulation.profiler.now();
        #[cfg(feature = "reload-shaders")]
        self.reload_shaders();
        self.reload_scene()?;
        // Waiting first means that the frame is made from the freshest input.
        self.session.wait()?;
        let waiting = self.session.simulation.profiler.span(SpanKind::Engine, "wait");
        let acquired = self.swapchain.acquire(self.session.simulation.settings.get(&VSYNC))?;
        drop(waiting);
        let Some(size) = acquired else { return self.take_break() };

        let now = Instant::now();
        let elapsed = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        let blend = self.playback.advance(&mut self.session.simulation, elapsed)?;
        let view = self.lookout.view(&self.session, blend, size, self.resolution.scale, elapsed as f32);
        self.session.simulation.present(blend, view)?;

        let Session { simulation, history, .. } = &mut self.session;
        let hud = self.hud.paint(simulation, history, &mut self.playback, &view);
        let shown = self.swapchain.acquired();
        self.session.draw(&view, blend, shown.image, Some(&shown), hud)?;
        let waiting = self.session.simulation.profiler.span(SpanKind::Engine, "wait");
        self.swapchain.present()?;
        drop(waiting);
        self.session.end_frame(start);
        if let Some(frame) = self.session.history.frames().back() {
            self.resolution.observe(frame.gpu_ms, frame.counters.render_scale);
        }
        if !self.is_button_down {
            self.keep_options();
        }
        Ok(())
    }

    fn reload_scene(&mut self) -> Result {
        let Session { scene: Some(live), simulation, .. } = &mut self.session else { return Ok(()) };
        if let Some(result) = live.follow(simulation, Instant::now())? {
            self.hud.alarm = result.err().map(|error| format!("The last good scene stays.\nerror: {error}"));
            eprintln!("{}", self.hud.alarm.as_deref().unwrap_or("The scene was reloaded."));
        }
        Ok(())
    }

    #[cfg(feature = "reload-shaders")]
    fn reload_shaders(&mut self) {
        let rebuild = || {
            let _span = self.session.simulation.profiler.span(SpanKind::Engine, "reload");
            self.session.renderer.rebuild_pipelines().map_err(|error| error.to_string())
        };
        if let Some(result) = self.shaders.poll(rebuild) {
            self.hud.alarm = result.err().map(|error| format!("The last good shaders stay.\n{}", error.trim_end()));
            eprintln!("{}", self.hud.alarm.as_deref().unwrap_or("The shaders were reloaded."));
        }
    }

    fn size(&self) -> UVec2 {
        <[u32; 2]>::from(self.window.inner_size()).into()
    }

    fn take_break(&mut self) -> Result {
        self.last_frame = None;
        self.session.take_break()
    }

    fn keep_options(&mut self) {
        if let Some(Err(error)) = self.kept.as_mut().map(|kept| kept.save(&self.session.simulation.settings)) {
            self.hud.warn(&format!("the options are not kept: {error}"));
        }
    }
}
