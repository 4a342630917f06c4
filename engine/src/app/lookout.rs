//! Where a window looks from: the scene's own choice, a named camera or free flight.

use glam::{UVec2, Vec2, Vec3};

use super::fly::Flight;
use super::session::Session;
use crate::geometry::View;

/// After a stall, a flight goes on by at most this many seconds.
const LONGEST_FLIGHT_STEP: f32 = 0.25;

#[derive(Default)]
pub(super) struct Lookout {
    /// Whether moving the mouse turns the view.
    pub is_dragging: bool,
    /// `None` for the scene's own choice.
    camera: Option<String>,
    flight: Option<Flight>,
    /// In pixels.
    cursor: Vec2,
    /// How far the mouse has been dragged since the last frame, in pixels.
    drag: Vec2,
}

impl Lookout {
    pub(super) fn through(camera: Option<String>) -> Self {
        Self { camera, ..Self::default() }
    }

    pub(super) fn move_cursor(&mut self, position: Vec2) {
        let moved = position - std::mem::replace(&mut self.cursor, position);
        if self.is_dragging {
            self.drag += moved;
        }
    }

    /// Lands from a flight, or goes round the named cameras and the scene's own choice.
    pub(super) fn next_camera(&mut self, cameras: &[&str]) {
        if self.flight.take().is_none() {
            let present = cameras.iter().position(|&name| self.camera.as_deref() == Some(name));
            self.camera = cameras.get(present.map_or(0, |index| index + 1)).map(ToString::to_string);
        }
    }

    /// The view for a frame that comes `elapsed` seconds after the last. The keys or a drag start a flight.
    pub(super) fn view(&mut self, session: &Session, blend: f32, size: UVec2, auto_scale: f32, elapsed: f32) -> View {
        let view = session.view(self.camera.as_deref(), blend, size, auto_scale);
        let (keys, drag) = (&session.simulation.keyboard, std::mem::take(&mut self.drag));
        if drag != Vec2::ZERO || Flight::wish(keys) != Vec3::ZERO {
            let flight = self.flight.get_or_insert_with(|| Flight::from(&view));
            flight.steer(keys, drag / size.y as f32, elapsed.min(LONGEST_FLIGHT_STEP));
        }
        self.flight.as_ref().map_or(view, |flight| flight.view(&view))
    }
}
