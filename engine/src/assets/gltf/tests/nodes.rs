use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Quat, Vec3, vec3};

use super::*;
use crate::assets::DocumentLight;
use crate::geometry::{Camera, Transform};
use crate::lighting::Cone;

#[test]
fn matrices_are_decomposed_with_mirrors_and_zero_scales() {
    let rotation = Quat::from_axis_angle(vec3(1.0, 2.0, -2.0) / 3.0, 2.0);
    let factors = [2.0, -0.5, 0.0];
    for code in 0..27 {
        let scale = vec3(factors[code % 3], factors[code / 3 % 3], factors[code / 9]);
        let matrix = Mat4::from_scale_rotation_translation(scale, rotation, vec3(1.0, 2.0, 3.0));
        let transform =
            Model::triangle().set("/nodes/0/matrix", matrix.to_cols_array()).load().document.nodes[0].transform;
        assert!(transform.rotation.is_normalized(), "{scale}");
        assert!(Mat4::from(transform.matrix()).abs_diff_eq(matrix, 1e-5), "{scale} became {transform:?}");
    }
}

#[test]
fn scenes_name_their_roots_and_a_file_with_none_gets_one() {
    let mut model = Model::triangle();
    let placed = json!({"name": "é", "translation": [1, 2, 3], "rotation": [0, 2, 0, 0], "scale": [-1, 1, 1]});
    let document = model.set("/nodes", json!([placed, {"children": [0]}, {}])).load().document;
    let node = &document.nodes[0];
    assert_eq!((&node.name[..], node.parent, &document.scenes[0].roots[..]), ("é", Some(1), &[1, 2][..]));
    let turned = Transform::at(vec3(1.0, 2.0, 3.0)).rotated(Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
    assert_eq!(node.transform, Transform { scale: vec3(-1.0, 1.0, 1.0), ..turned });

    let document =
        model.set("/scenes", json!([{}, {"name": "b", "nodes": [2, 0, 2]}])).set("/scene", 1.0).load().document;
    let shown = &document.scenes[document.default_scene];
    assert_eq!((&shown.name[..], &shown.roots[..]), ("b", &[2][..]));
    assert_eq!(document.ignored, ["nodes[0] as a root of scenes[1], since it has a parent"]);
}

#[test]
fn cameras_are_in_degrees_and_full_heights() {
    let cameras = json!([
        {"name": "wide", "type": "perspective", "perspective": {"yfov": FRAC_PI_2, "znear": 0.5}},
        {"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 2, "znear": 0, "zfar": 9}},
        {"type": "perspective", "perspective": {"yfov": 0, "znear": 0.5}},
    ]);
    let nodes = json!([{"camera": 0}, {"camera": 1}, {"camera": 2}]);
    let Document { nodes, ignored, .. } =
        Model::triangle().set("/cameras", cameras).set("/nodes", nodes).load().document;
    assert_eq!(nodes[0].camera, Some(("wide".into(), Camera { near: 0.5, ..Camera::with_fov(90.0) })));
    assert_eq!(nodes[1].camera.as_ref().unwrap().1.orthographic_height, Some(4.0));
    assert_eq!(nodes[2].camera, None);
    assert_eq!(ignored, ["cameras[2], whose lens is missing or impossible"]);
}

#[test]
fn lights_take_their_defaults_and_a_nodes_extras_win() {
    let lights = json!([
        {"type": "spot", "spot": {}, "color": [1, 0.5, 0], "intensity": 20, "range": 8, "extras": {"b": 2, "c": 2}},
        {"type": "directional"},
    ]);
    let lamp = |light| json!({"KHR_lights_punctual": {"light": light}});
    let mut model = Model::triangle();
    model.set("/extensions/KHR_lights_punctual/lights", lights).set("/meshes/0/extras", json!({"a": 1, "b": 1}));
    model.set(
        "/nodes",
        json!([{"mesh": 0, "extensions": lamp(0), "extras": {"c": 3}}, {"extensions": lamp(1), "extras": 7}]),
    );
    let nodes = model.load().document.nodes;
    let (color, cone) = (vec3(1.0, 0.5, 0.0), Some(Cone::spot(0.0, 45.0)));
    let spot = DocumentLight { is_directional: false, color, intensity: 20.0, range: Some(8.0), cone };
    let sun = DocumentLight { is_directional: true, color: Vec3::ONE, intensity: 1.0, range: None, cone: None };
    assert_eq!((nodes[0].light, nodes[1].light), (Some(spot), Some(sun)));
    assert_eq!(json!([nodes[0].extras, nodes[1].extras]), json!([{"a": 1, "b": 2, "c": 3}, {}]));
}

#[test]
fn instances_combine_their_attributes() {
    let mut model = Model::triangle();
    let rotations = model.normalized("VEC4", I8, &[[0_i8, 127, 0, 0]; 3]);
    let pointer = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
    let document = model.set(pointer, json!({"TRANSLATION": 0, "ROTATION": rotations})).load().document;
    let turned = |corner: [f32; 3]| Transform::at(corner.into()).rotated(Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
    assert_eq!(document.nodes[0].instances, CORNERS.map(turned));

    let scales = model.accessor("VEC3", F32, &[Vec3::splat(2.0)]);
    let document = model.set(pointer, json!({"SCALE": scales})).load().document;
    assert_eq!(document.nodes[0].instances, [Transform::default().scaled(2.0)]);
}

#[test]
fn nodes_must_form_a_forest_of_limited_depth() {
    let with = |nodes: Value| Model::triangle().set("/nodes", nodes).clone();
    with(json!([{}, {"children": [0, 1]}])).assert_refused("nodes[1]: it is its own ancestor, in a cycle");
    with(json!([{"children": [1]}, {"children": [0]}])).assert_refused("nodes[0]: it is its own ancestor, in a cycle");
    with(json!([{"children": [2]}, {"children": [2]}, {}]))
        .assert_refused("nodes[2]: it is a child of both nodes[0] and nodes[1]");

    let chain =
        |length: usize| with((1..length).map(|child| json!({"children": [child]})).chain([json!({})]).collect());
    assert_eq!(chain(1000).load().document.nodes[999].parent, Some(998));
    chain(1001).assert_refused("nodes[1000]: it is nested past the limit of 1000 levels");
}
