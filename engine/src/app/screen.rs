//! A window with what draws in it, and the progress bar that it shows while the scene loads.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use winit::event::WindowEvent;
use winit::event_loop::EventLoop;
use winit::keyboard::PhysicalKey;
use winit::raw_window_handle::HasDisplayHandle;
use winit::window::Window;

use super::Options;
use super::hud::Hud;
use super::window::{self, Happening};
use crate::ecs::Key;
use crate::gpu::{Device, Frames, Instance, Surface, Swapchain};
use crate::progress::{self, Status};
use crate::render::Overlay;
use crate::{Error, Result};

pub(super) struct Screen {
    pub swapchain: Swapchain,
    pub device: Rc<Device>,
    pub hud: Hud,
    pub window: Arc<Window>,
}

impl Screen {
    pub(super) fn new(window: Window, options: &Options) -> Result<Self> {
        let window = Arc::new(window);
        let display = window.display_handle().map_err(window::failure)?;
        let instance = Instance::new(Some(display.as_raw()), options.validate)?;
        let surface = Surface::new(&instance, &window)?;
        let device = Rc::new(Device::new(&instance, Some(&surface), options.device.as_deref())?);
        Ok(Self { swapchain: Swapchain::new(&device, surface)?, device, hud: Hud::new(&window), window })
    }

    /// Runs `load`. If that reports progress, the window appears with a bar, and closing it cancels the work.
    pub(super) fn while_loading<T>(
        self,
        events: &Rc<RefCell<EventLoop<()>>>,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<(Self, T)> {
        let shared = Rc::new(RefCell::new(self));
        let (screen, events, mut painter) = (shared.clone(), events.clone(), None);
        let show = move |status: &Status| {
            let screen = &mut *screen.borrow_mut();
            let (frames, overlay) = match &mut painter {
                Some(painter) => painter,
                None => {
                    screen.window.set_visible(true);
                    let Self { device, swapchain, .. } = screen;
                    painter.insert((Frames::new(device)?, Overlay::new(device, swapchain.format())?))
                }
            };
            screen.listen(&mut events.borrow_mut())?;
            screen.draw_bar(frames, overlay, status)
        };
        let loaded = progress::shown_by(show, load)?;
        Ok((Rc::into_inner(shared).expect("the bar has gone").into_inner(), loaded))
    }

    fn listen(&mut self, events: &mut EventLoop<()>) -> Result {
        let mut is_closed = false;
        window::pump(events, Some(Duration::ZERO), |_, happening| match happening {
            Happening::Window(WindowEvent::CloseRequested | WindowEvent::Destroyed) => is_closed = true,
            Happening::Window(WindowEvent::KeyboardInput { event, is_synthetic: false, .. }) => {
                is_closed |= event.state.is_pressed() && event.physical_key == PhysicalKey::Code(Key::Escape);
            }
            _ => {}
        });
        if is_closed { Err(Error::Cancelled) } else { Ok(()) }
    }

    fn draw_bar(&mut self, frames: &mut Frames, overlay: &mut Overlay, status: &Status) -> Result {
        let painting = self.hud.paint_loading(status);
        if self.swapchain.acquire(true)?.is_some() {
            let shown = self.swapchain.acquired();
            overlay.record(frames.begin()?, Some(painting), shown.image)?;
            frames.submit(false, Some(&shown))?;
            self.swapchain.present()?;
        }
        frames.finish(|_| {})
    }
}
