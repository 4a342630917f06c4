use glam::{Affine3A, Mat4, Vec3, vec3};

use super::*;
use crate::assets::{Interpolation, Property};
use crate::geometry::JointWeights;

pub fn skinned(joint_count: usize) -> Model {
    let mut model = Model::triangle();
    let joints: Vec<_> = (0..joint_count).map(|_| model.push("nodes", json!({}))).collect();
    model.set("/skins", json!([{"joints": joints}])).set("/nodes/0/skin", 0);
    model.attribute("JOINTS_0", "VEC4", U16, &[[1_u16, 2, 3, 4], [2, 999, 999, 999], [7; 4]]);
    model.attribute("WEIGHTS_0", "VEC4", F32, &[[0.01_f32, 0.25, 0.02, 0.125], [0.5, 0.0, 0.0, 0.0], [0.0; 4]]);
    model
}

pub fn animate(model: &mut Model, path: &str, interpolation: &str, times: &[f32], output: usize) {
    let sampler =
        json!({"input": model.accessor("SCALAR", F32, times), "output": output, "interpolation": interpolation});
    let channel = json!({"sampler": 0, "target": {"node": 0, "path": path}});
    model.push("animations", json!({"name": path, "samplers": [sampler], "channels": [channel]}));
}

#[test]
fn the_four_strongest_joints_of_all_sets_are_kept_and_sum_to_one() {
    let mut model = skinned(300);
    model.attribute("JOINTS_1", "VEC4", U16, &[[299_u16, 6, 7, 8]; 3]);
    let loaded =
        model.attribute("WEIGHTS_1", "VEC4", F32, &[[0.0625_f32, 0.0, 0.0625, 0.0], [0.0; 4], [0.0; 4]]).load();
    let joints = &loaded.mesh().joints;
    assert_eq!(joints[0], JointWeights { joints: [2, 4, 299, 7], weights: [0.5, 0.25, 0.125, 0.125] });
    assert_eq!(joints[1], JointWeights { joints: [2, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] });
    assert_eq!(joints[2], JointWeights { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] });
    assert_eq!(loaded.document.nodes[0].skin, Some(0));
}

#[test]
fn inverse_bind_matrices_are_read_by_columns_and_default_to_identity() {
    let mut model = skinned(5);
    assert_eq!(model.load().document.skins[0].inverse_bind, [Affine3A::IDENTITY; 5]);
    let matrices = model.accessor("MAT4", F32, &[Mat4::from_translation(vec3(1.0, 2.0, 3.0)); 6]);
    let document = model.set("/skins/0/inverseBindMatrices", matrices).load().document;
    assert_eq!(document.skins[0].joints, [1, 2, 3, 4, 5]);
    assert_eq!(document.skins[0].inverse_bind, [Affine3A::from_translation(vec3(1.0, 2.0, 3.0)); 5]);
}

#[test]
fn a_skin_must_cover_its_mesh_and_its_joints() {
    skinned(4).assert_refused("nodes[0]: its mesh's joint 4 is out of range: skins[0] has 4");
    let mut model = skinned(5);
    let matrices = model.accessor("MAT4", F32, &[Mat4::IDENTITY; 2]);
    model.set("/skins/0/inverseBindMatrices", matrices);
    model.assert_refused("skins[0].inverseBindMatrices: there are 2 for 5 joints");
}

#[test]
fn morph_targets_turn_flat_normals_and_take_the_nodes_weights_over_the_meshs() {
    let mut model = Model::triangle();
    let lift = vec3(0.0, -1.0, -1.0);
    let offsets = model.accessor("VEC3", F32, &[Vec3::ZERO, Vec3::ZERO, lift]);
    model.primitive("targets", json!([{"POSITION": offsets}, {}])).set("/meshes/0/weights", json!([0.25, 0.5]));
    let loaded = model.set("/nodes", json!([{"mesh": 0}, {"mesh": 0, "weights": [1, 0]}])).load();
    let targets = &loaded.mesh().morph_targets;
    assert_eq!((targets.len(), targets[0].positions[2]), (2, lift));
    assert_eq!(targets[0].normals, [Vec3::Y - Vec3::Z; 3]);
    assert_eq!(loaded.document.nodes[0].morph_weights, [0.25, 0.5]);
    assert_eq!(loaded.document.nodes[1].morph_weights, [1.0, 0.0]);
}

#[test]
fn clips_keep_their_keys_and_only_rotations_values_are_made_unit() {
    let mut model = Model::triangle();
    model.primitive("targets", json!([{"POSITION": 0}, {"POSITION": 0}]));
    let moves = model.accessor("VEC3", F32, &[Vec3::X, Vec3::Y]);
    animate(&mut model, "translation", "STEP", &[0.5, 2.0], moves);
    let turns = model.accessor("VEC4", F32, &[[0.0_f32, 0.0, 2.0, 0.0]; 3]);
    animate(&mut model, "rotation", "CUBICSPLINE", &[1.0], turns);
    let weights = model.normalized("SCALAR", U8, &[0_u8, 51, 255, 0]);
    animate(&mut model, "weights", "LINEAR", &[0.0, 3.0], weights);
    animate(&mut model, "pointer", "LINEAR", &[0.0], weights);

    let Document { clips, ignored, .. } = model.load().document;
    let summary = |clip: usize| {
        let channel = &clips[clip].channels[0];
        (clips[clip].duration, channel.property, channel.interpolation, channel.values.clone())
    };
    assert_eq!((&clips[0].name[..], &clips[0].channels[0].times[..]), ("translation", &[0.5, 2.0][..]));
    assert_eq!(summary(0), (2.0, Property::Translation, Interpolation::Step, vec![1.0, 0.0, 0.0, 0.0, 1.0, 0.0]));
    let turn = [2.0, 1.0, 2.0].map(|z| [0.0, 0.0, z, 0.0]).concat();
    assert_eq!(summary(1), (1.0, Property::Rotation, Interpolation::Cubic, turn));
    assert_eq!(summary(2), (3.0, Property::MorphWeights, Interpolation::Linear, vec![0.0, 0.2, 1.0, 0.0]));
    assert!(clips[3].channels.is_empty());
    assert_eq!(ignored, ["the channels of animations[3] that move no node or morph target"]);
}

#[test]
fn keys_must_rise_and_match_their_values() {
    for (times, cause) in [
        (&[0.0, 2.0, 1.0][..], "input: its times do not rise"),
        (&[], "input: it has no keys"),
        (&[0.0, f32::NAN, 1.0], "input: accessors[1]: element 1 is NaN or infinite"),
        (&[0.0, 1.0], "output: it has 3 elements, but 2 keys need 2"),
    ] {
        let mut model = Model::triangle();
        animate(&mut model, "scale", "LINEAR", times, 0);
        model.assert_refused(&format!("animations[0].channels[0]: samplers[0].{cause}"));
    }
}
