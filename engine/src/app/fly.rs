//! The viewer's free camera. It is no part of the world, so flying changes no replay.

use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::ecs::{Input, Key};
use crate::geometry::{Camera, Transform, View};

/// In metres a second.
const SPEED: f32 = 6.0;
const FAST_SPEED: f32 = 30.0;

pub(super) struct Flight {
    camera: Camera,
    position: Vec3,
    /// Heading and pitch, in radians.
    angles: Vec2,
}

impl Flight {
    /// Takes off from a view.
    pub(super) fn from(view: &View) -> Self {
        let (heading, pitch, _) = view.pose.matrix3.to_euler(EulerRot::YXZ);
        Self { camera: view.camera, position: view.position(), angles: Vec2::new(heading, pitch) }
    }

    /// Where the keys ask to go, in the camera's own axes.
    pub(super) fn wish(keys: &Input) -> Vec3 {
        Vec3::new(keys.axis(Key::KeyA, Key::KeyD), keys.axis(Key::KeyQ, Key::KeyE), keys.axis(Key::KeyW, Key::KeyS))
    }

    /// Moves for `seconds`, and turns by a drag that is measured in picture heights.
    pub(super) fn steer(&mut self, keys: &Input, drag: Vec2, seconds: f32) {
        self.angles -= drag * self.camera.fov.to_radians() * 2.0;
        self.angles.y = self.angles.y.clamp(-1.57, 1.57);
        let (wish, speed) = (Self::wish(keys), if keys.held(Key::ShiftLeft) { FAST_SPEED } else { SPEED });
        self.position += (self.rotation() * wish.with_y(0.0) + Vec3::Y * wish.y) * speed * seconds;
    }

    /// The picture of `view`, seen from here.
    pub(super) fn view(&self, view: &View) -> View {
        View::new(self.camera, Transform::at(self.position).rotated(self.rotation()).matrix(), view.size)
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.angles.x, self.angles.y, 0.0)
    }
}
