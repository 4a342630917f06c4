//! Ways to sit. The origin is on the floor, under the middle of the seat.

use moonwake::prelude::*;

use super::Actor;
use super::pose::{Foot, Hand, Pose, turned};
use crate::people::figure::guitar_place;
use crate::people::rig::*;

/// From the seat up to the hip joints.
const FLESH: f32 = 0.085;

#[derive(Clone, Copy, Debug)]
pub enum Sitting {
    /// Leaning toward a fire, with their palms to it.
    WarmingHands,
    /// Telling a story with one hand, toward someone at this angle to their left.
    Talking(f32),
    /// Leaning back on their hands, with their legs stretched out.
    Lounging,
    /// With a drink, at a counter, given by its near edge, and their feet on a ring at this height.
    AtCounter(Vec3, f32),
    /// Playing the guitar.
    Strumming,
    /// On an edge, swinging their legs.
    Dangling,
}

impl Actor {
    /// Upright with flat feet and hands on the knees, or leaning back by `lean` radians.
    pub fn seated(&self, seat: f32, lean: f32) -> Pose {
        let on_knee = Hand {
            wrist: vec3(0.16, seat + FLESH + 0.1, -0.25),
            elbow: vec3(0.7, -0.3, 0.7),
            palm: Vec3::NEG_Y,
            bend: vec3(-0.5, -0.2, -3.0),
            curl: 0.3,
        };
        Pose {
            hips: vec3(0.0, seat + FLESH, 0.0),
            pelvis: turned(0.0, 0.2 + 0.5 * lean, 0.0),
            chest: turned(0.03 * self.sway(9.7), lean + 0.015 * self.sway(4.1), 0.02 * self.shift(14.0, 2.0)),
            head: self.glance(),
            feet: SIDES.map(|side| self.planted(side, vec2(0.16, -0.45 + 0.04 * side.sign), -0.2)),
            hands: SIDES.map(|side| on_knee.mirrored(side)),
        }
    }

    /// A foot that hangs from a level thigh, with the shin swung forward by `kick` radians.
    pub fn dangling(&self, hips: Vec3, side: Side, kick: f32) -> Foot {
        let knee = hips + side.mirror(vec3(0.11, -0.03, -THIGH + 0.003));
        let ankle = knee + Quat::from_rotation_x(kick) * Vec3::NEG_Y * SHIN;
        Foot { ankle, rotation: turned(-0.05 * side.sign, kick - 0.45, 0.0), toes: 0.0 }
    }

    pub fn sitting(&self, seat: f32, way: Sitting) -> Pose {
        let both = |right: Hand| SIDES.map(|side| right.mirrored(side));
        let propped = |up: f32, back: f32| {
            let wrist = vec3(0.27, seat + up, back);
            both(Hand { wrist, elbow: Vec3::Z, palm: Vec3::NEG_Y, bend: vec3(5.0, 0.0, -2.0), curl: 0.15 })
        };
        match way {
            Sitting::WarmingHands => {
                let rubbing = smoothstep(0.3, 0.7, self.sway(11.0));
                let (wrist, elbow) = (vec3(0.12, seat + 0.37, -0.5), vec3(0.5, -1.0, 0.2));
                let open = Hand { wrist, elbow, palm: vec3(-0.2, -0.4, -1.0), bend: Vec3::Y, curl: 0.12 };
                let hands = SIDES.map(|side| {
                    let wrist = vec3(0.024, seat + 0.35, -0.43 + 0.014 * side.sign * self.sway(0.45));
                    open.lerp(Hand { wrist, palm: Vec3::NEG_X, bend: Vec3::X * 0.6, ..open }, rubbing).mirrored(side)
                });
                let feet = SIDES.map(|side| self.planted(side, vec2(0.21, -0.47 - 0.07 * side.sign), -0.38));
                Pose { hands, feet, head: turned(-0.12, -0.1, -0.08) * self.glance(), ..self.seated(seat, -0.55) }
            }
            Sitting::Talking(toward) => {
                let (mut pose, telling) = (self.seated(seat, -0.38), smoothstep(-0.9, -0.4, self.sway(8.3)));
                // Her knees are turned to the listener, and one forearm lies across them.
                pose.pelvis *= turned(0.25 * toward, 0.0, 0.04);
                pose.chest *= turned(0.2 * toward, 0.0, 0.13);
                pose.feet = [self.footprint(vec2(-0.15, -0.4), 0.45), self.footprint(vec2(0.06, -0.62), 0.1)]
                    .map(|print| Foot::on(print, 0.0));
                let wrist = pose.knee(SIDES[LEFT], pose.feet[LEFT]) + vec3(0.06, 0.1, 0.03);
                let (elbow, bend) = (vec3(-0.8, -0.6, 0.4), vec3(0.3, -0.6, 0.0));
                pose.hands[LEFT] = Hand { wrist, elbow, bend, ..pose.hands[LEFT] };
                let beat = vec3(0.05 * self.sway(2.3), 0.03 * self.sway(1.1), 0.03 * self.sway(1.7));
                let wrist = vec3(0.31, seat + 0.42, -0.4) + beat;
                let open = Hand {
                    wrist,
                    elbow: vec3(0.3, -1.0, 0.3),
                    palm: vec3(-0.7, 0.7, 0.0),
                    bend: vec3(0.7, -0.2, 0.0),
                    curl: 0.16,
                };
                pose.hands[RIGHT] = pose.hands[RIGHT].lerp(open, telling);
                pose.chest *= turned(0.25 * toward * telling, 0.0, 0.0);
                pose.head = pose.head.lerp(turned(toward, 0.05 + 1.3 * beat.y, beat.x - 0.12), telling);
                pose
            }
            Sitting::Lounging => {
                // One ankle lies on the other, and that foot keeps time.
                let under = Foot::on(self.footprint(vec2(0.03, -0.78), 0.15), 0.45);
                let rotation = turned(-0.05, 0.3 + 0.1 * self.sway(1.2), 0.15);
                let over = Foot { ankle: under.ankle + vec3(-0.07, 0.075, 0.0), rotation, toes: 0.0 };
                let head = turned(0.2, 0.1 + 0.15 * self.shift(17.0, 4.0), 0.12) * self.glance();
                let mut pose = Pose { feet: [under, over], hands: propped(0.01, 0.1), head, ..self.seated(seat, 0.2) };
                pose.hips += vec3(0.0, 0.015, -0.11);
                pose.chest *= turned(0.15, 0.0, 0.05);
                pose
            }
            Sitting::AtCounter(edge, ring) => {
                let (mut pose, sip) = (self.seated(seat, -0.3), smoothstep(0.6, 0.95, self.sway(13.0)));
                pose.chest *= turned(0.0, 0.15 * sip, 0.0);
                pose.head = pose.head.lerp(turned(0.0, 0.1, 0.0), sip);
                pose.feet = SIDES.map(|side| {
                    let perch = Transform::at(vec3(0.1 * side.sign, ring, -0.1));
                    Foot::on(perch.rotated(turned(-0.3 * side.sign, 0.0, 0.0)), -0.15)
                });
                let (wrist, elbow) = (edge + vec3(-0.14, 0.03, -0.06), vec3(1.0, -1.0, 0.3));
                let resting =
                    Hand { wrist, elbow: elbow.with_x(-1.0), palm: Vec3::NEG_Y, bend: vec3(2.0, 0.0, -3.0), curl: 0.2 };
                let down = Hand::gripping(edge + vec3(0.13, 0.055, -0.11), Vec3::NEG_Z, Vec3::NEG_X, elbow);
                let up =
                    Hand::gripping(pose.on_chest(vec3(0.02, 1.51, -0.18)), vec3(-0.2, 0.7, -0.7), Vec3::NEG_X, elbow);
                Pose { hands: [resting, Hand { curl: 0.55, ..down.lerp(up, sip) }], ..pose }
            }
            Sitting::Strumming => {
                let (mut pose, guitar) = (self.seated(seat, -0.27), guitar_place());
                pose.chest *= turned(0.0, 0.0, 0.04 * self.sway(2.4) - 0.06);
                pose.head = turned(0.3 + 0.3 * self.shift(9.6, 3.0), 0.035 * self.sway(0.6) - 0.25, 0.16);
                pose.feet[LEFT] = Foot::on(self.footprint(vec2(-0.3, -0.58), 0.45), 0.22 * self.sway(0.6).max(0.0));
                pose.feet[RIGHT] = Foot::on(self.footprint(vec2(0.13, -0.33), -0.25), -0.45);
                let (at, way) =
                    (|point| pose.on_chest(guitar.matrix().transform_point3(point)), pose.chest * guitar.rotation);
                let fret = at(vec3(-0.36 + 0.04 * self.shift(4.8, 8.0), -0.03, 0.005));
                let fretting = Hand::gripping(fret, way * vec3(0.0, 0.3, -1.0), way * Vec3::Y, vec3(-0.4, -1.0, 0.3));
                let strings = at(vec3(0.05, 0.02 + 0.035 * self.sway(0.6), -0.035));
                let picking =
                    Hand::gripping(strings, way * vec3(-1.0, -0.6, 0.0), way * Vec3::Z, vec3(1.0, -0.05, -0.3));
                Pose { hands: [Hand { curl: 0.7, ..fretting }, Hand { curl: 0.5, ..picking }], ..pose }
            }
            Sitting::Dangling => {
                let pose = self.seated(seat, 0.22);
                let feet = SIDES.map(|side| self.dangling(pose.hips, side, 0.2 + 0.22 * side.sign * self.sway(1.9)));
                Pose { feet, hands: propped(0.035, 0.2), ..pose }
            }
        }
    }
}
