//! Walking and running. Feet go from one footprint to the next, so a planted foot cannot slide.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

use super::Actor;
use super::pose::{Foot, Hand, Pose, turned};
use crate::people::rig::*;

pub struct Gait {
    /// Two steps, in metres of the body's own space.
    pub stride: f32,
    /// The share of a stride for which a foot is on the ground.
    stance: f32,
    /// How high a foot is lifted.
    lift: f32,
    /// From 0 for a walk to 1 for a run.
    haste: f32,
}

pub const WALK: Gait = Gait { stride: 1.12, stance: 0.6, lift: 0.04, haste: 0.0 };
pub const RUN: Gait = Gait { stride: 1.6, stance: 0.4, lift: 0.17, haste: 1.0 };

/// How far a foot is pitched as its heel lands and as its toes leave, in radians.
const LANDING: f32 = 0.3;
const LEAVING: f32 = -0.85;

impl Gait {
    /// `strides` count from when the left heel lands. `footprint` gives the floor beside the body at any such count.
    /// Steps that get nowhere are not taken, so whoever slows to a halt ends with their feet together.
    pub fn feet(&self, strides: f64, footprint: impl Fn(f64, Side) -> Transform) -> [Foot; 2] {
        [LEFT, RIGHT].map(|side| {
            let own = strides + side as f64 / 2.0;
            let phase = (own - own.floor()) as f32;
            let underfoot = strides - f64::from(phase - 0.43 * self.stance);
            let [last, this, next] = [-1.0, 0.0, 1.0].map(|step| footprint(underfoot + step, SIDES[side]));
            let effort = |other: Transform| smoothstep(0.0, self.stride, other.translation.distance(this.translation));
            if phase < self.stance {
                let borne = phase / self.stance;
                let push = ((borne - 0.55).max(0.0) / 0.45).powi(2);
                return Foot::on(
                    this,
                    LANDING * effort(last) * smoothstep(0.2, 0.0, borne) + LEAVING * effort(next) * push,
                );
            }
            let swung = (phase - self.stance) / (1.0 - self.stance);
            let along = smoothstep(0.0, 1.0, swung);
            let clearance = (2.5 * this.translation.distance(next.translation)).min(1.0).sqrt();
            let lift = Vec3::Y * self.lift * clearance * (swung * PI).sin();
            let over = Transform::at(this.translation.lerp(next.translation, along) + lift);
            let pitch = LEAVING.lerp(LANDING, smoothstep(0.1, 1.0, swung)) - 0.3 * (swung * PI).sin() * (1.0 - swung);
            let foot = Foot::on(over.rotated(this.rotation.lerp(next.rotation, along)), pitch * effort(next));
            Foot { toes: foot.toes * smoothstep(0.6, 0.0, swung), ..foot }
        })
    }

    /// The body over these feet. As `pace` falls from 1 to 0 it comes to stand.
    pub fn pose(&self, actor: &Actor, strides: f64, feet: [Foot; 2], pace: f32) -> Pose {
        let (phase, idle) = (strides.rem_euclid(1.0) as f32 * TAU, actor.standing());
        // At 1 the left foot is ahead, and the weight is on it.
        let (swing, weight) = (phase.cos(), (phase - 0.3).sin());
        let bounce = (2.0 * phase - 0.5 - 1.6 * self.haste).cos();
        let moving = Pose {
            hips: vec3(-0.018 * weight, 0.926 - 0.012 * bounce - 0.044 * self.haste, 0.0),
            pelvis: turned(-0.11 * swing, -0.03 - 0.1 * self.haste, -0.05 * weight),
            chest: turned(0.09 * swing, -0.03 - 0.14 * self.haste, 0.02 * weight),
            ..idle
        };
        let mut pose = Pose { feet, ..idle.lerp(moving, pace) };
        pose.settle();
        pose.hands = SIDES.map(|side| {
            let ahead = (phase - 0.25).cos() * side.sign * pace;
            let mut hand = actor.hanging(&pose, side);
            hand.wrist +=
                vec3(0.015 * side.sign * pace, 0.025 * ahead + 0.04 * ahead * ahead, 0.02 * pace - 0.16 * ahead);
            let pumping = pose.on_chest(vec3(0.25 * side.sign, 1.14 + 0.08 * ahead, -0.16 - 0.16 * ahead));
            hand.lerp(Hand { wrist: pumping, curl: 0.8, ..hand }, self.haste * pace)
        });
        pose
    }
}
