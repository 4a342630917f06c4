//! winit's event loop, which opens the window and closes it in the right order.

use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::session::Checked;
use super::viewer::Viewer;
use super::{App, Options};
use crate::{Error, Result};

/// How often a hidden window looks for Ctrl-C.
const IDLE_TICK: Duration = Duration::from_millis(100);

struct Handler {
    waiting: Option<Checked>,
    viewer: Option<Viewer>,
    result: Result,
}

pub(super) fn run(app: App, options: Options, events: EventLoop<()>) -> Result {
    let mut handler = Handler { waiting: Some(Checked::new(app, options)?), viewer: None, result: Ok(()) };
    let ended = events.run_app(&mut handler).map_err(|error| Error::Failed(format!("the window failed: {error}")));
    handler.result.and(ended)
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.waiting.take().map(|checked| Viewer::open(checked, events)) {
            Some(Ok(viewer)) => self.viewer = Some(viewer),
            Some(Err(error)) => self.result = Err(error),
            None => {}
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(viewer) = self.viewer.as_mut().filter(|viewer| self.result.is_ok() && !viewer.is_done()) {
            self.result = viewer.handle(&event);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + IDLE_TICK));
        match &mut self.viewer {
            Some(viewer) if self.result.is_ok() && !viewer.is_done() => self.result = viewer.request_frame(),
            Some(_) => events.exit(),
            None if self.result.is_err() => events.exit(),
            None => {}
        }
    }

    /// The surface must go while the connection to the display is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let closed = self.viewer.take().map_or(Ok(()), Viewer::close);
        self.result = std::mem::replace(&mut self.result, Ok(())).and(closed);
    }
}
