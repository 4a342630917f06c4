//! What holds those who stay in one place to the ground: their shadows in the bake, and shade under their feet and seats.

use std::f32::consts::TAU;

use moonwake::assets::AlphaMode;
use moonwake::prelude::*;

use super::motion::{Foot, Pose, Sitting};
use super::rig::{ANKLE, BALL, HEEL, HEIGHT, SIDES};
use super::{Activity, cast, people};
use crate::scenery::kit::limb;
use crate::scenery::layout::{Seat, fire_seats, hearth, on_floor};
use crate::scenery::set::Set;

pub fn build(set: &mut Set) {
    let under_log = |seat: Seat| oval(seat.top.xz(), seat.facing.perp() * 1.4, 0.46, 1.0);
    let mut shade: Mesh = fire_seats().map(under_log).into_iter().collect();
    shade.append(oval(hearth().xz(), Vec2::X * 1.05, 1.0, 0.9));
    for (person, place) in people(&cast::cast()) {
        if !matches!(person.activity, Activity::Walk(_) | Activity::Sit(_, Sitting::Dangling | Sitting::AtCounter(..)))
        {
            let pose = person.pose(place.matrix(), 0.0);
            set.shadow(stand_in(&pose).transformed(place));
            pose.feet.into_iter().for_each(|foot| shade.append(footfall(foot, place)));
        }
    }
    let black = Material { alpha_mode: AlphaMode::Blend, unlit: true, ..Material::matte(Vec3::ZERO) };
    let black = set.assets.materials.add(black);
    set.shadowless("contact shade", shade, black);
}

/// Roughly a body, without its arms.
fn stand_in(pose: &Pose) -> Mesh {
    let leg = |(side, foot): (_, Foot)| {
        let toes = foot.ankle + foot.rotation * (BALL * 1.5 - ANKLE * 0.7);
        let joints = [pose.socket(side), pose.knee(side, foot), foot.ankle - Vec3::Y * 0.03, toes];
        limb(&joints, &[0.1, 0.07, 0.05, 0.03], 3, 6)
    };
    let trunk = limb(
        &[pose.hips - Vec3::Y * 0.14, pose.on_chest(Vec3::Y * HEIGHT)],
        &[0.1, 0.19, 0.15, 0.18, 0.06, 0.1, 0.0],
        6,
        6,
    );
    SIDES.into_iter().zip(pose.feet).map(leg).chain([trunk]).collect()
}

/// The shade under a foot, which is fainter if the foot is off the floor.
fn footfall(foot: Foot, place: Transform) -> Mesh {
    let [heel, ball] =
        [HEEL, BALL].map(|on| place.matrix().transform_point3(foot.ankle + foot.rotation * (on - ANKLE)));
    let (middle, along) = (heel.lerp(ball, 0.6), (ball - heel).xz());
    let nearness = smoothstep(0.2, 0.0, middle.y - on_floor(middle.xz()).y);
    oval(middle.xz(), along * 1.5, 0.6, nearness)
}

/// Shade on the floor that is `opacity` dark in its middle. Its breadth is a share of its length.
fn oval(middle: Vec2, half_length: Vec2, breadth: f32, opacity: f32) -> Mesh {
    let mut oval = Mesh::sheet(12, 3, |uv| {
        let out = Vec2::from_angle(-uv.x * TAU) * uv.y * vec2(1.0, breadth);
        on_floor(middle + half_length.rotate(out)) + Vec3::Y * 0.005
    });
    oval.colors = oval.uvs.iter().map(|uv| Vec3::ONE.extend(opacity * (1.0 - uv.y.powi(2)))).collect();
    oval
}
