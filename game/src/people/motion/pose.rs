//! A pose says where the hips, feet and hands are, in the body's own space. The limbs are bent to reach them.

use moonwake::glam::{EulerRot, Mat3};
use moonwake::prelude::*;

use crate::people::rig::*;

/// A turn to the left, a lean back and a tilt to the left, in radians.
pub fn turned(left: f32, back: f32, tilt: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, left, back, tilt)
}

#[derive(Clone, Copy, Default)]
pub struct Foot {
    pub ankle: Vec3,
    pub rotation: Quat,
    /// How far the toes are bent up, in radians.
    pub toes: f32,
}

impl Foot {
    /// On a footprint, and rocked back onto the heel by `pitch` radians, or forward onto the ball if that is negative.
    pub fn on(print: Transform, pitch: f32) -> Self {
        let (pivot, rock) = (if pitch > 0.0 { HEEL } else { BALL }, Quat::from_rotation_x(pitch));
        let ankle = print.translation + print.rotation * (pivot + rock * (ANKLE - pivot));
        Self { ankle, rotation: print.rotation * rock, toes: (-pitch).max(0.0) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Hand {
    pub wrist: Vec3,
    /// The way that the elbow sticks out.
    pub elbow: Vec3,
    /// The way that the palm faces.
    pub palm: Vec3,
    /// Added to the forearm's direction to give the fingers'.
    pub bend: Vec3,
    /// From 0, flat, to 1, a fist.
    pub curl: f32,
}

impl Hand {
    /// Closed round something at `point`, with the hand pointing along `fingers`.
    pub fn gripping(point: Vec3, fingers: Vec3, palm: Vec3, elbow: Vec3) -> Self {
        let fingers = fingers.normalize();
        Self { wrist: point - fingers * PALM - palm.normalize() * 0.025, elbow, palm, bend: fingers * 8.0, curl: 0.9 }
    }

    /// The same on either side, if this is the right hand.
    pub fn mirrored(self, side: Side) -> Self {
        let [wrist, elbow, palm, bend] = [self.wrist, self.elbow, self.palm, self.bend].map(|right| side.mirror(right));
        Self { wrist, elbow, palm, bend, ..self }
    }

    pub fn lerp(self, to: Self, share: f32) -> Self {
        Self {
            wrist: self.wrist.lerp(to.wrist, share),
            elbow: self.elbow.lerp(to.elbow, share),
            palm: self.palm.lerp(to.palm, share),
            bend: self.bend.lerp(to.bend, share),
            curl: self.curl.lerp(to.curl, share),
        }
    }
}

/// Rotations are from the upright, not from the joint's parent.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub hips: Vec3,
    pub pelvis: Quat,
    pub chest: Quat,
    pub head: Quat,
    pub feet: [Foot; 2],
    pub hands: [Hand; 2],
}

impl Pose {
    pub fn lerp(self, to: Self, share: f32) -> Self {
        let foot = |from: Foot, to: Foot| Foot {
            ankle: from.ankle.lerp(to.ankle, share),
            rotation: from.rotation.lerp(to.rotation, share),
            toes: from.toes.lerp(to.toes, share),
        };
        Self {
            hips: self.hips.lerp(to.hips, share),
            pelvis: self.pelvis.lerp(to.pelvis, share),
            chest: self.chest.lerp(to.chest, share),
            head: self.head.lerp(to.head, share),
            feet: [LEFT, RIGHT].map(|side| foot(self.feet[side], to.feet[side])),
            hands: [LEFT, RIGHT].map(|side| self.hands[side].lerp(to.hands[side], share)),
        }
    }

    fn waist(&self) -> Quat {
        self.pelvis.lerp(self.chest, 0.5)
    }

    /// Where a point that was modelled on the chest has gone.
    pub fn on_chest(&self, point: Vec3) -> Vec3 {
        let spine = self.pelvis * (SPINE[WAIST] - SPINE[HIPS]) + self.waist() * (SPINE[CHEST] - SPINE[WAIST]);
        self.hips + spine + self.chest * (point - SPINE[CHEST])
    }

    pub fn socket(&self, side: Side) -> Vec3 {
        self.hips + self.pelvis * side.mirror(HIP_SOCKET)
    }

    pub fn knee(&self, side: Side, foot: Foot) -> Vec3 {
        self.socket(side) + self.leg(side, foot)[0].1 * Vec3::NEG_Y * THIGH
    }

    /// Lowers the hips, smoothly, until both legs reach their feet.
    pub fn settle(&mut self) {
        const EASE: f32 = 0.02;
        const REACH: f32 = 0.998 * (THIGH + SHIN);
        for (side, foot) in SIDES.into_iter().zip(self.feet) {
            let leg = self.socket(side) - foot.ankle;
            let excess = leg.y - (REACH * REACH - leg.xz().length_squared()).max(0.0).sqrt();
            self.hips.y -= excess.max(0.0) + (EASE - excess.abs()).max(0.0).powi(2) / (4.0 * EASE);
        }
    }

    /// Sets the joints of a skin with this build.
    pub fn apply(&self, build: &Build, joints: &mut [Transform]) {
        joints[HIPS].translation = self.hips;
        // Each chain is given in the body's space, and stored relative to the joint before.
        let mut set = |mut parent: Quat, chain: &[(usize, Quat)]| {
            for &(joint, rotation) in chain {
                joints[joint].rotation = (parent.inverse() * rotation).normalize();
                parent = rotation;
            }
        };
        let (waist, neck) = (self.waist(), self.chest.lerp(self.head, 0.5));
        set(
            Quat::IDENTITY,
            &[(HIPS, self.pelvis), (WAIST, waist), (CHEST, self.chest), (NECK, neck), (HEAD, self.head)],
        );
        for ((side, foot), hand) in SIDES.into_iter().zip(self.feet).zip(self.hands) {
            set(self.pelvis, &self.leg(side, foot));
            set(self.chest, &self.arm(build, side, hand));
        }
    }

    fn leg(&self, side: Side, foot: Foot) -> [(usize, Quat); 4] {
        // The knee goes the way that the foot points, however it is pitched.
        let span = foot.ankle - self.socket(side);
        let (thigh, shin, hinge) = reach(span, [THIGH, SHIN], (foot.rotation * Vec3::X).cross(span));
        let bone = |direction| basis(direction, hinge) * basis(Vec3::NEG_Y, Vec3::NEG_X).inverse();
        let toes = foot.rotation * Quat::from_rotation_x(foot.toes);
        [(side.thigh, bone(thigh)), (side.knee, bone(shin)), (side.ankle, foot.rotation), (side.toes, toes)]
    }

    fn arm(&self, build: &Build, side: Side, hand: Hand) -> [(usize, Quat); 6] {
        // The shoulder rises with the hand.
        let rest = side.mirror(build.shoulder());
        let shrug = 0.36 * smoothstep(-0.25, 0.5, hand.wrist.y - self.on_chest(rest).y) - 0.04;
        let (root, collar) = (side.mirror(build.collar()), self.chest * Quat::from_rotation_z(shrug * side.sign));
        let shoulder = self.on_chest(root) + collar * (rest - root);

        let (upper, fore, hinge) = reach(hand.wrist - shoulder, [UPPER_ARM, FOREARM], hand.elbow);
        let bone = |direction| basis(direction, hinge) * basis(side.arm(), Vec3::Z.cross(side.arm())).inverse();
        let facing = |direction| basis(direction, hand.palm) * basis(side.arm(), side.palm()).inverse();
        // Limbs share their twist with the joint above, or the skin would pinch.
        let untwisted = Quat::from_rotation_arc(collar * side.arm(), upper) * collar;
        let wrist = facing((fore + hand.bend).normalize());
        let curled = |angle: f32| wrist * Quat::from_rotation_z(-side.sign * angle * hand.curl);
        [
            (side.collar, collar),
            (side.shoulder, bone(upper).slerp(untwisted, 0.35)),
            (side.elbow, bone(fore).slerp(facing(fore), 0.35)),
            (side.wrist, wrist),
            (side.knuckles, curled(1.25)),
            (side.fingertips, curled(2.8)),
        ]
    }
}

/// The directions of two bones that together cover `span` with their joint toward `bulge`, and the joint's axis.
fn reach(span: Vec3, [first, second]: [f32; 2], bulge: Vec3) -> (Vec3, Vec3, Vec3) {
    let (length, along) = (span.length().clamp(0.08, first + second), span.normalize_or(Vec3::NEG_Y));
    let out = bulge.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
    let ahead = (length * length + first * first - second * second) / (2.0 * length);
    let joint = along * ahead + out * (first * first - ahead * ahead).max(0.0).sqrt();
    (joint.normalize(), (along * length - joint).normalize(), out.cross(along))
}

/// The rotation that takes X to `along`, and Y as near to `second` as it can.
fn basis(along: Vec3, second: Vec3) -> Quat {
    let third = along.cross(second).normalize_or(along.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(along, third.cross(along), third))
}
