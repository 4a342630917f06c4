//! Where a window looks from: the scene's own choice, a named camera or free flight.

use glam::{UVec2, Vec2, Vec3};
use winit::event::MouseButton;

use super::fly::Flight;
use super::session::Session;
use crate::ecs::Key;
use crate::geometry::View;

/// After a stall, a flight goes on by at most this many seconds.
const LONGEST_FLIGHT_STEP: f32 = 0.25;

#[derive(Default)]
pub(super) struct Lookout {
    /// The button that is down, with which moving the mouse moves the view.
    pub button: Option<MouseButton>,
    /// How far the wheel has been turned since the last frame, in notches.
    pub wheel: f32,
    /// Whether the next frame should show the whole scene.
    pub wants_framing: bool,
    /// `None` for the scene's own choice.
    camera: Option<String>,
    flight: Option<Flight>,
    /// In pixels.
    cursor: Vec2,
    /// How far the mouse has been dragged since the last frame, in pixels.
    drag: Vec2,
    /// The button that did so, which may be up again by now.
    dragged_with: Option<MouseButton>,
}

impl Lookout {
    pub(super) fn through(camera: Option<String>) -> Self {
        Self { camera, ..Self::default() }
    }

    pub(super) fn move_cursor(&mut self, position: Vec2) {
        let moved = position - std::mem::replace(&mut self.cursor, position);
        if self.button.is_some() {
            (self.drag, self.dragged_with) = (self.drag + moved, self.button);
        }
    }

    /// Lands from a flight, or goes round the named cameras and the scene's own choice. Gives the camera's name.
    pub(super) fn next_camera(&mut self, cameras: &[&str]) -> &str {
        if self.flight.take().is_none() {
            let present = cameras.iter().position(|&name| self.camera.as_deref() == Some(name));
            self.camera = cameras.get(present.map_or(0, |index| index + 1)).map(ToString::to_string);
        }
        self.camera.as_deref().unwrap_or("the scene's own")
    }

    /// The view for a frame that comes `elapsed` seconds after the last. The keys or the mouse start a flight.
    pub(super) fn view(&mut self, session: &Session, blend: f32, size: UVec2, auto_scale: f32, elapsed: f32) -> View {
        let view = session.view(self.camera.as_deref(), blend, size, auto_scale);
        let (keys, drag) = (&session.simulation.keyboard, std::mem::take(&mut self.drag));
        // Only a scene from a file has a size, and so a middle to orbit and to frame.
        let subject = session.scene.as_ref().map(|live| live.scene().bounds());
        let wheel = subject.map_or(0.0, |_| std::mem::take(&mut self.wheel));
        let framed = subject.filter(|_| std::mem::take(&mut self.wants_framing));
        if drag != Vec2::ZERO || wheel != 0.0 || framed.is_some() || Flight::wish(keys) != Vec3::ZERO {
            let flight = self.flight.get_or_insert_with(|| Flight::from(&view, subject));
            let drag = drag / size.y as f32;
            match self.dragged_with {
                Some(MouseButton::Left) if subject.is_some() && !keys.held(Key::ShiftLeft) => flight.orbit(drag),
                Some(MouseButton::Left | MouseButton::Middle) if subject.is_some() => flight.pan(drag),
                _ => flight.look(drag),
            }
            flight.approach(wheel);
            flight.steer(keys, elapsed.min(LONGEST_FLIGHT_STEP));
            framed.into_iter().for_each(|bounds| flight.frame(bounds, size.as_vec2()));
        }
        self.flight.as_ref().map_or(view, |flight| flight.view(&view))
    }
}
