//! The walk: feet are placed, and the legs are bent to reach them, so a planted foot does not slide.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

use super::Person;
use super::body::{ANKLE_HEIGHT, CHEST, HIP_HEIGHT, HIPS, LIMBS};

/// Two steps, in metres of the unscaled body.
const STRIDE: f32 = 1.05;

/// The share of a stride for which a foot is on the ground.
const STANCE: f32 = 0.58;

const LEG_LENGTH: f32 = HIP_HEIGHT - ANKLE_HEIGHT;

/// Poses each person for the distance that they have walked at the moment shown.
pub fn gait(world: &mut World, context: &mut Context) {
    for (person, transform, skin) in world.query_mut::<(&Person, &Transform, &mut Skin)>() {
        let walked = person.walked - f64::from(person.speed * context.dt * (1.0 - context.blend));
        pose(&mut skin.pose, (walked / f64::from(STRIDE * transform.scale.y)).rem_euclid(1.0) as f32);
    }
}

/// `phase` runs from 0 to 1 over a stride, from when the left heel lands.
fn pose(joints: &mut [Transform], phase: f32) {
    let swing = (phase * TAU).cos();
    // The hips are lowest when the feet are furthest apart.
    let hip_height = HIP_HEIGHT - 0.033 - 0.026 * ((phase - (STANCE - 0.5) / 2.0) * 2.0 * TAU).cos();
    joints[HIPS].translation.y = hip_height;
    joints[CHEST].rotation = Quat::from_rotation_y(0.1 * swing) * Quat::from_rotation_x(-0.04);

    for limbs in LIMBS {
        let foot = foot((phase + (limbs.side + 1.0) / 4.0).fract());
        let (forward, down) = (foot.x, hip_height - ANKLE_HEIGHT - foot.y);
        // Thigh and shin are equally long, so each leaves the line from hip to ankle by the same angle.
        let (aim, bend) = (forward.atan2(down), (forward.hypot(down) / LEG_LENGTH).min(1.0).acos());
        joints[limbs.thigh].rotation = Quat::from_rotation_x(aim + bend);
        joints[limbs.knee].rotation = Quat::from_rotation_x(-2.0 * bend);
        joints[limbs.ankle].rotation = Quat::from_rotation_x(bend - aim - 3.0 * foot.y);
        joints[limbs.shoulder].rotation =
            Quat::from_rotation_x(0.33 * swing * limbs.side) * Quat::from_rotation_z(0.05 * limbs.side);
        joints[limbs.elbow].rotation = Quat::from_rotation_x(0.3 + 0.18 * swing * limbs.side);
    }
}

/// How far a foot is ahead of the hips, and off the ground.
fn foot(phase: f32) -> Vec2 {
    let reach = STRIDE * STANCE / 2.0;
    if phase < STANCE {
        return vec2(reach - STRIDE * phase, 0.0);
    }
    let swung = (phase - STANCE) / (1.0 - STANCE);
    vec2(-reach * (swung * PI).cos(), 0.09 * (swung * PI).sin())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_foot_stays_where_it_is() {
        let skeleton = super::super::body::skeleton();
        let ankle_in_the_world = |phase: f32| {
            let (mut joints, mut matrices) = (skeleton.rest_pose(), Vec::new());
            pose(&mut joints, phase);
            skeleton.skinning_matrices(&joints, &mut matrices);
            matrices[LIMBS[0].ankle].transform_point3(Vec3::Y * ANKLE_HEIGHT) + Vec3::NEG_Z * STRIDE * phase
        };
        for tenth in 1..10 {
            assert!(ankle_in_the_world(STANCE * tenth as f32 / 10.0).distance(ankle_in_the_world(0.0)) < 0.01);
        }
    }
}
