//! The viewer's free camera. It is no part of the world, so flying changes no replay.

use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::ecs::{Input, Key};
use crate::geometry::{Bounds, Camera, Transform, View};

/// In metres a second, where there is no pivot to judge distances by.
const SPEED: f32 = 6.0;
const HASTE: f32 = 5.0;

/// The share of the distance to the pivot that is left after one notch of the wheel.
const NOTCH: f32 = 0.85;

pub(super) struct Flight {
    camera: Camera,
    position: Vec3,
    /// Heading and pitch, in radians.
    angles: Vec2,
    /// How far ahead the pivot of an orbit lies, in metres.
    reach: Option<f32>,
}

impl Flight {
    /// Takes off from a view, with the pivot as far ahead as the middle of any `subject`.
    pub(super) fn from(view: &View, subject: Option<Bounds>) -> Self {
        let (heading, pitch, _) = view.pose.matrix3.to_euler(EulerRot::YXZ);
        let depth = |bounds: Bounds| (view.position() - bounds.centre()).dot(view.pose.z_axis.into());
        // The middle may be beside the camera, or behind it.
        let least = view.camera.near * (20.0 * view.half_extent().y).clamp(1.0, 20.0);
        let reach = subject.map(|bounds| depth(bounds).max(least));
        Self { camera: view.camera, position: view.position(), angles: Vec2::new(heading, pitch), reach }
    }

    /// Where the keys ask to go, in the camera's own axes.
    pub(super) fn wish(keys: &Input) -> Vec3 {
        Vec3::new(keys.axis(Key::KeyA, Key::KeyD), keys.axis(Key::KeyQ, Key::KeyE), keys.axis(Key::KeyW, Key::KeyS))
    }

    /// Turns on the spot. Drags are measured in picture heights.
    pub(super) fn look(&mut self, drag: Vec2) {
        self.turn(drag * self.camera.fov.to_radians() * 2.0);
    }

    /// Goes round the pivot, by half a turn for each picture height.
    pub(super) fn orbit(&mut self, drag: Vec2) {
        let before = self.toward_pivot();
        self.turn(drag * std::f32::consts::PI);
        self.position += before - self.toward_pivot();
    }

    /// Slides sideways, so that the pivot follows the pointer.
    pub(super) fn pan(&mut self, drag: Vec2) {
        self.position += self.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * self.picture_height().unwrap_or(0.0);
    }

    /// Goes toward the pivot by notches of the wheel, and brings the near plane in to suit.
    pub(super) fn approach(&mut self, notches: f32) {
        let Some(reach) = self.reach else { return };
        let before = self.toward_pivot();
        let reach = (reach * NOTCH.powf(notches)).clamp(1e-6, 1e9);
        (self.reach, self.camera.near) = (Some(reach), self.camera.near.min(reach / 20.0));
        self.position += before - self.toward_pivot();
    }

    /// Keeps its heading, and goes to where `bounds` just fit a picture of this size.
    pub(super) fn frame(&mut self, bounds: Bounds, size: Vec2) {
        let (camera, place) = crate::scene::frame(bounds, Transform::default().rotated(self.rotation()), size);
        *self = Self::from(&View::new(camera, place.matrix(), size.as_uvec2()), Some(bounds));
    }

    /// Moves for `seconds`, at a picture height a second if there is a pivot.
    pub(super) fn steer(&mut self, keys: &Input, seconds: f32) {
        let haste = if keys.held(Key::ShiftLeft) { HASTE } else { 1.0 };
        let (wish, speed) = (Self::wish(keys), self.picture_height().unwrap_or(SPEED) * haste);
        self.position += (self.rotation() * wish.with_y(0.0) + Vec3::Y * wish.y) * speed * seconds;
    }

    /// The picture of `view`, seen from here.
    pub(super) fn view(&self, view: &View) -> View {
        View::new(self.camera, Transform::at(self.position).rotated(self.rotation()).matrix(), view.size)
    }

    fn turn(&mut self, radians: Vec2) {
        self.angles -= radians;
        self.angles.y = self.angles.y.clamp(-1.57, 1.57);
    }

    fn toward_pivot(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z * self.reach.unwrap_or(0.0)
    }

    /// At the pivot, in metres.
    fn picture_height(&self) -> Option<f32> {
        self.reach.map(|reach| 2.0 * reach * (self.camera.fov.to_radians() / 2.0).tan())
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.angles.x, self.angles.y, 0.0)
    }
}
