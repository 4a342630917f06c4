//! What holds those who stay in one place to the ground: their shadows in the bake, and shade under their feet.

use std::f32::consts::TAU;

use moonwake::assets::AlphaMode;
use moonwake::prelude::*;

use super::motion::{Foot, Pose, Sitting};
use super::rig::{ANKLE, BALL, HEEL, SIDES};
use super::{Activity, cast, people};
use crate::scenery::kit::limb;
use crate::scenery::layout::on_floor;
use crate::scenery::set::Set;

pub fn build(set: &mut Set) {
    let mut shade = Mesh::default();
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
    set.shadowless("footfalls", shade, black);
}

/// Roughly a body from the waist down. Any more would darken the probes that light it.
fn stand_in(pose: &Pose) -> Mesh {
    let leg = |(side, foot): (_, Foot)| {
        let toes = foot.ankle + foot.rotation * (BALL * 1.5 - ANKLE * 0.7);
        let joints = [pose.socket(side), pose.knee(side, foot), foot.ankle - Vec3::Y * 0.03, toes];
        limb(&joints, &[0.1, 0.07, 0.05, 0.03], 3, 6)
    };
    let hips = Mesh::ellipsoid(vec3(0.2, 0.16, 0.16), 8).moved(pose.hips + Vec3::Y * 0.03);
    SIDES.into_iter().zip(pose.feet).map(leg).chain([hips]).collect()
}

/// A soft oval on the floor, which is fainter under a foot that is off it.
fn footfall(foot: Foot, place: Transform) -> Mesh {
    let [heel, ball] =
        [HEEL, BALL].map(|on| place.matrix().transform_point3(foot.ankle + foot.rotation * (on - ANKLE)));
    let (middle, along) = (heel.lerp(ball, 0.6), (ball - heel).xz());
    let mut oval = Mesh::sheet(10, 2, |uv| {
        let out = Vec2::from_angle(-uv.x * TAU) * uv.y;
        on_floor(middle.xz() + along * out.x * 1.5 + along.perp() * out.y * 0.9) + Vec3::Y * 0.005
    });
    let nearness = smoothstep(0.2, 0.0, middle.y - on_floor(middle.xz()).y);
    oval.colors = oval.uvs.iter().map(|uv| Vec3::ONE.extend(nearness * (1.0 - uv.y.powi(2)))).collect();
    oval
}
