//! What people do on their feet, in one place.

use moonwake::prelude::*;

use super::Actor;
use super::pose::{Foot, Hand, Pose, turned};
use crate::people::rig::*;

impl Actor {
    /// At ease: they breathe, look about, and move their weight from one leg to the other.
    pub fn standing(&self) -> Pose {
        let (weight, breath) = (self.shift(12.0, 2.5), self.sway(3.9));
        let mut pose = Pose {
            hips: vec3(0.04 * weight, 0.925, -0.025),
            pelvis: turned(0.07 * weight, 0.0, 0.075 * weight),
            chest: turned(-0.03 * weight, 0.025 + 0.012 * breath, -0.045 * weight),
            head: self.glance(),
            feet: SIDES.map(|side| self.planted(side, vec2(0.105, 0.045 * side.sign - 0.02), 0.1 * side.sign - 0.26)),
            ..Pose::default()
        };
        pose.settle();
        Pose { hands: SIDES.map(|side| self.hanging(&pose, side)), ..pose }
    }

    /// A hand that hangs clear of the hip.
    pub fn hanging(&self, pose: &Pose, side: Side) -> Hand {
        let shoulder = pose.on_chest(side.mirror(self.build.shoulder()));
        let clear = (0.178 * self.build.hips + 0.06).max(self.build.shoulder().x + 0.06);
        let wrist = vec3(clear + 0.7 * pose.hips.x * side.sign, shoulder.y - 0.497, 0.4 * shoulder.z - 0.06);
        Hand { wrist, elbow: vec3(0.15, 0.0, 1.0), palm: vec3(-1.0, 0.0, 0.35), bend: Vec3::NEG_Y * 0.3, curl: 0.32 }
            .mirrored(side)
    }

    pub fn hand_on_hip(&self, pose: &Pose, side: Side) -> Hand {
        let wrist = vec3(0.15 * self.build.waist.max(self.build.hips) + 0.045, 0.135, 0.02);
        let hand = Hand {
            wrist,
            elbow: vec3(1.0, 0.0, 0.5),
            palm: vec3(-1.0, -0.4, 0.2),
            bend: vec3(0.5, -0.5, -1.2),
            curl: 0.25,
        };
        let hand = hand.mirrored(side);
        Hand { wrist: pose.hips + pose.pelvis * hand.wrist, ..hand }
    }

    /// Raises the right hand and waves it, as `amount` goes from 0 to 1.
    pub fn wave(&self, mut pose: Pose, amount: f32) -> Pose {
        let (beat, lag) = (self.sway(0.7), Actor { seconds: self.seconds + 0.6, ..*self }.sway(0.7));
        pose.chest *= turned(0.0, 0.03 * amount, (0.07 - 0.012 * beat) * amount);
        pose.head = pose.head.lerp(turned(0.0, 0.14, 0.06), amount);
        let raised = Hand {
            wrist: pose.on_chest(self.build.shoulder()) + vec3(0.23 + 0.09 * beat, 0.37 - 0.035 * beat, -0.11),
            elbow: vec3(1.0, -0.6, -0.1),
            palm: Vec3::NEG_Z,
            bend: vec3(0.4 * lag, 0.3, 0.1),
            curl: 0.04,
        };
        // On its way the hand swings out in front, and not through the shoulder.
        pose.hands[RIGHT] = pose.hands[RIGHT].lerp(raised, amount);
        pose.hands[RIGHT].wrist += vec3(0.3, 0.0, -1.2) * amount * (1.0 - amount);
        pose
    }

    /// Waves out to sea now and then, with the other hand on the hip.
    pub fn greeting(&self) -> Pose {
        let mut pose = self.wave(self.standing(), smoothstep(-0.65, 0.05, self.sway(9.0)));
        pose.hands[LEFT] = self.hand_on_hip(&pose, SIDES[LEFT]);
        pose
    }

    /// Follows what they hold at `grip` with their body and their eyes. Its -Z is the way that it points.
    pub fn drawing(&self, grip: Transform) -> Pose {
        let (mut pose, aim) = (self.standing(), grip.forward());
        // Her weight is on the left leg, and the right foot is out on its toes. Her hips answer her arm.
        pose.feet = [
            Foot::on(self.footprint(vec2(-0.06, 0.02), 0.3), 0.0),
            Foot::on(self.footprint(vec2(0.25, -0.1), -0.6), -0.12),
        ];
        (pose.hips, pose.pelvis) = (vec3(-0.02 - 0.03 * aim.x, 0.935, -0.01), turned(-0.2, 0.0, -0.09));
        pose.settle();
        pose.chest = turned(-0.15 - 0.2 * aim.x, 0.04 + 0.08 * aim.y, 0.12 * aim.y - 0.1);
        pose.head = turned(-0.4 - 0.55 * aim.x, 0.35 * aim.y - 0.15, 0.14);
        let (fingers, palm) = (grip.rotation * vec3(0.0, -0.7, -1.0), grip.rotation * Vec3::NEG_X);
        let free = self.hand_on_hip(&pose, SIDES[LEFT]);
        Pose { hands: [free, Hand::gripping(grip.translation, fingers, palm, vec3(-0.2, -1.0, 0.4))], ..pose }
    }

    /// Leans on a counter whose near edge is at this Y and Z, and wipes it in circles.
    pub fn wiping(&self, edge: Vec3) -> Pose {
        let (mut pose, busy) = (self.standing(), smoothstep(-0.6, -0.2, self.sway(10.0)));
        let circle = vec3(self.sway(1.3), 0.0, Actor { seconds: self.seconds + 0.325, ..*self }.sway(1.3)) * busy;
        pose.chest *= turned(0.05 * circle.z, -0.2, 0.0);
        pose.head *= turned(-0.2 * busy, -0.3 * busy, 0.0);
        let flat = |at: Vec3| Hand {
            wrist: edge + at + Vec3::Y * 0.024,
            elbow: vec3(0.8, -0.4, 0.6),
            palm: Vec3::NEG_Y,
            bend: vec3(-1.5, -0.4, -8.0),
            curl: 0.05,
        };
        Pose {
            hands: [flat(vec3(0.33, 0.0, -0.04)).mirrored(SIDES[LEFT]), flat(vec3(0.16, 0.0, -0.13) + circle * 0.07)],
            ..pose
        }
    }
}
