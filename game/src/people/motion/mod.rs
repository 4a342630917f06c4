//! How people move: each activity is a [`Pose`] for any moment, and keeps no state.

pub mod gait;
mod pose;
mod sitting;
mod standing;

use moonwake::prelude::*;

use super::rig::{Build, Side};
use crate::scenery::floor_height;
pub use pose::{Foot, Hand, Pose, turned};
pub use sitting::Sitting;

/// Someone at one moment.
pub struct Actor {
    pub build: Build,
    /// Their own clock, in seconds, so that no two move in time.
    pub seconds: f64,
    /// From the world to their own space. Aboard something they have none, and stand on a level floor.
    pub from_world: Option<Affine3A>,
}

impl Actor {
    /// From -1 to 1 and back in `period` seconds.
    pub fn sway(&self, period: f64) -> f32 {
        ((self.seconds / period).fract() as f32 * std::f32::consts::TAU).sin()
    }

    /// The same, but it rests at each end. It is the longer there, the greater `rest` is than 1.
    pub fn shift(&self, period: f64, rest: f32) -> f32 {
        2.0 * smoothstep(-1.0, 1.0, rest * self.sway(period)) - 1.0
    }

    /// The turn of a head that looks about, and holds each look.
    pub fn glance(&self) -> Quat {
        let left = 0.22 * self.shift(11.3, 6.0) + 0.16 * self.shift(7.1, 5.0);
        turned(left, 0.05 * self.shift(8.9, 3.0), 0.04 * self.shift(13.7, 3.0))
    }

    /// A footprint on the floor at X and Z of their own space, turned left by `heading` and tilted with the slope.
    pub fn footprint(&self, point: Vec2, heading: f32) -> Transform {
        let turn = Quat::from_rotation_y(heading);
        let on_floor = |offset: Vec3| {
            let level = vec3(point.x, 0.0, point.y) + turn * offset;
            let Some(from_world) = self.from_world else { return level };
            let in_world = from_world.inverse().transform_point3(level);
            from_world.transform_point3(in_world.with_y(floor_height(in_world.xz())))
        };
        let [under, ahead, beside] = [Vec3::ZERO, Vec3::NEG_Z * 0.12, Vec3::X * 0.05].map(on_floor);
        let up = (beside - under).cross(ahead - under).normalize();
        Transform::at(under).rotated(Quat::from_rotation_arc(Vec3::Y, up) * turn)
    }

    /// A flat foot, at the place and heading that the right one would have.
    pub fn planted(&self, side: Side, point: Vec2, heading: f32) -> Foot {
        Foot::on(self.footprint(point.with_x(point.x * side.sign), heading * side.sign), 0.0)
    }
}
