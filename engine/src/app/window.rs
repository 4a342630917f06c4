//! winit's event loop, which opens the window and closes it in the right order.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Window, WindowId};

use super::screen::Screen;
use super::session::Checked;
use super::viewer::Viewer;
use super::{App, Options, is_interrupted};
use crate::{Error, Result};

/// How often a hidden window looks for Ctrl-C.
const IDLE_TICK: Duration = Duration::from_millis(100);

/// Every Vulkan device can draw this many pixels.
const SAFE_SIZE: UVec2 = UVec2::splat(4096);

/// What the event loop has to say.
pub(super) enum Happening {
    /// A window can be opened now.
    Resumed,
    Window(WindowEvent),
    /// Every event so far has been heard.
    Idle,
    /// The last word, after which the system may end the program.
    Exiting,
}

pub(super) fn run(app: App, options: Options, mut events: EventLoop<()>) -> Result {
    let checked = Checked::new(app, options)?;
    let (is_exact, wanted) = (checked.options.size.is_some(), checked.options.output_size());
    let size = |UVec2 { x, y }| match is_exact {
        true => Size::from(PhysicalSize::new(x, y)),
        false => Size::from(LogicalSize::new(x, y)),
    };
    // Of a safe size until the device has vouched for more.
    let window = open(&mut events, checked.app.name, size(wanted.min(SAFE_SIZE)))?;
    // Loading pumps the loop too, which it could not do from inside a handler.
    let events = Rc::new(RefCell::new(events));
    let screen = Screen::new(window, &checked.options)?;
    let viewer = match Viewer::open(checked, screen, &events) {
        Err(Error::Cancelled) if !is_interrupted() => return Ok(()),
        opened => opened?,
    };
    viewer.reveal((wanted != wanted.min(SAFE_SIZE)).then(|| size(wanted)));
    show(viewer, &mut events.borrow_mut())
}

/// Hears what has happened, after waiting at most `timeout` for something to.
pub(super) fn pump(
    events: &mut EventLoop<()>,
    timeout: Option<Duration>,
    listener: impl FnMut(&ActiveEventLoop, Happening),
) -> PumpStatus {
    events.pump_app_events(timeout, &mut Handler(listener))
}

pub(super) fn failure(cause: impl std::fmt::Display) -> Error {
    Error::Failed(format!("the window failed: {cause}"))
}

/// It is hidden until there is something to show.
fn open(events: &mut EventLoop<()>, title: &str, size: Size) -> Result<Window> {
    let attributes = Window::default_attributes().with_title(title).with_inner_size(size).with_visible(false);
    let mut opened = None;
    loop {
        let status = pump(events, Some(Duration::ZERO), |events, happening| {
            if let (Happening::Resumed, None) = (happening, &opened) {
                opened = Some(events.create_window(attributes.clone()));
            }
        });
        match (opened.take(), status) {
            (Some(window), _) => return window.map_err(failure),
            (None, PumpStatus::Exit(_)) => return Err(failure("the display has gone")),
            (None, PumpStatus::Continue) => {}
        }
    }
}

fn show(viewer: Viewer, events: &mut EventLoop<()>) -> Result {
    let (mut viewer, mut result) = (Some(viewer), Ok(()));
    let mut listener = |events: &ActiveEventLoop, happening| {
        let running = viewer.as_mut().filter(|viewer| result.is_ok() && !viewer.is_done());
        match (happening, running) {
            (Happening::Window(event), Some(viewer)) => result = viewer.handle(&event),
            (Happening::Idle, Some(viewer)) => {
                events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + IDLE_TICK));
                result = viewer.request_frame();
            }
            (Happening::Idle, None) => events.exit(),
            // The surface must go while the connection to the display is still open.
            (Happening::Exiting, _) => {
                let closed = viewer.take().map_or(Ok(()), Viewer::close);
                result = std::mem::replace(&mut result, Ok(())).and(closed);
            }
            _ => {}
        }
    };
    loop {
        match pump(events, Some(IDLE_TICK), &mut listener) {
            PumpStatus::Continue => {}
            PumpStatus::Exit(0) => return result,
            PumpStatus::Exit(_) => return result.and(Err(failure("the display has gone"))),
        }
    }
}

struct Handler<F>(F);

impl<F: FnMut(&ActiveEventLoop, Happening)> ApplicationHandler for Handler<F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0(events, Happening::Resumed);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.0(events, Happening::Window(event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.0(events, Happening::Idle);
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.0(events, Happening::Exiting);
    }
}
