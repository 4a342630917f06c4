//! Where walkers go. A walker's place is a function of the time alone, so footprints can be found ahead and behind.

use std::f32::consts::PI;

use moonwake::prelude::*;

use super::lantern;
use super::motion::gait::WALK;
use super::motion::{Actor, Hand, Pose, turned};
use super::rig::{LEFT, Side};

/// How long it takes to get going or to stop, in seconds.
const RAMP: f32 = 1.4;

/// A walk out along one side of a line and back along the other, with a rest each way.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// The X and Z of the middles of the two turns.
    pub ends: [Vec2; 2],
    /// Of the turns, in metres.
    pub radius: f32,
    /// How far outside the round they keep, for two who walk hand in hand.
    pub lane: f32,
    /// Whether they carry a lantern in their left hand.
    pub has_lantern: bool,
    /// In metres a second.
    pub speed: f32,
    /// How long each rest lasts, in seconds.
    pub rest: f32,
    /// How long they had been on their way when the film began.
    pub head_start: f32,
}

impl Round {
    /// Whether they are on the way back, and how many metres from the last resting place.
    fn progress(&self, seconds: f64) -> (bool, f32) {
        let walking = (self.ends[0].distance(self.ends[1]) + PI * self.radius) / self.speed;
        let leg = f64::from(walking + RAMP + self.rest);
        let seconds = (seconds + f64::from(self.head_start)).rem_euclid(2.0 * leg);
        // The time at full speed that is worth as much as setting off this long ago.
        let worth = |since: f32| since.clamp(0.0, RAMP).powi(2) / (2.0 * RAMP) + (since - RAMP).max(0.0);
        let since = (seconds % leg) as f32;
        (seconds >= leg, self.speed * (worth(since) - worth(since - walking)))
    }

    /// Their X and Z, and the unit vector that they face.
    pub fn at(&self, seconds: f64) -> (Vec2, Vec2) {
        let (is_returning, walked) = self.progress(seconds);
        let (end, start) = (self.ends[usize::from(!is_returning)], self.ends[usize::from(is_returning)]);
        let (out, past) = ((end - start).normalize(), walked - start.distance(end) / 2.0);
        let turning = past.clamp(0.0, PI * self.radius);
        let facing = Vec2::from_angle(turning / self.radius).rotate(out);
        (end - facing.perp() * (self.radius + self.lane) + facing * (past - turning), facing)
    }

    /// The pose at `seconds` of someone who is scaled by `scale`.
    pub fn pose(&self, actor: &Actor, seconds: f64, scale: f32) -> Pose {
        let (period, from_world) = (f64::from(WALK.stride * scale / self.speed), actor.from_world.unwrap_or_default());
        let footprint = |strides: f64, side: Side| {
            let (point, facing) = self.at(strides * period);
            let point = point + facing.perp() * side.sign * 0.075 * scale;
            let point = from_world.transform_point3(vec3(point.x, 0.0, point.y)).xz();
            let facing = from_world.transform_vector3(vec3(facing.x, 0.0, facing.y)).xz();
            actor.footprint(point, heading(facing) - 0.1 * side.sign)
        };
        let pace = self.at(seconds - 0.4).0.distance(self.at(seconds + 0.4).0) / (0.8 * self.speed);
        let mut pose =
            WALK.pose(actor, seconds / period, WALK.feet(seconds / period, footprint), smoothstep(0.0, 0.9, pace));
        if self.lane != 0.0 {
            // Each reaches for the same point over the middle of the path, one from in front and one from behind.
            let (sign, swing) = (self.lane.signum(), 0.05 * pace * (seconds * 4.5).sin() as f32);
            let between = actor.footprint(vec2(self.lane, swing) / scale, 0.0).translation + Vec3::Y * 0.83 / scale;
            let clasp =
                Hand::gripping(between, vec3(0.6 * sign, -1.0, 0.0), Vec3::Z * sign, vec3(-0.25 * sign, 0.0, 1.0));
            // They look more toward each other than away.
            pose.head = turned(-0.35 * sign, -0.05, 0.0) * pose.head;
            pose.hands[usize::from(sign > 0.0)] =
                Hand { curl: 0.5, wrist: clasp.wrist + Vec3::Z * 0.01 * sign, ..clasp };
        }
        if self.has_lantern {
            pose.hands[LEFT] = lantern::hand();
        }
        pose
    }
}

/// The turn about Y that takes -Z to this X and Z.
pub fn heading(facing: Vec2) -> f32 {
    (-facing.x).atan2(-facing.y)
}
