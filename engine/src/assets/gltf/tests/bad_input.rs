use super::*;

#[test]
fn each_fault_names_its_place_and_cause() {
    let position = |cause| format!("meshes[0].primitives[0].attributes.POSITION: accessors[0]{cause}");
    let primitive = |cause| format!("meshes[0].primitives[0].{cause}");
    let sparse = json!({"count": 3, "indices": {"bufferView": 0, "componentType": U32, "byteOffset": 12}, "values": {"bufferView": 0}});
    let unbacked = json!({"type": "VEC3", "componentType": F32, "count": 4_000_000_000_u32});
    let cases = [
        ("/scene", json!(1), "scene: scenes[1] is out of range: the list has 1".into()),
        ("/scenes", json!([{"nodes": [5]}]), "scenes[0].nodes[0]: nodes[5] is out of range".into()),
        ("/nodes/0/mesh", json!(1), "nodes[0].mesh: meshes[1] is out of range".into()),
        ("/nodes/0/mesh", json!(-1), "nodes[0].mesh: -1.0 is not a whole number".into()),
        ("/nodes/0/children", json!([1]), "nodes[0].children[0]: nodes[1] is out of range".into()),
        ("/nodes/0/skin", json!(0), "nodes[0].skin: skins[0] is out of range".into()),
        ("/nodes/0/camera", json!(0), "nodes[0].camera: cameras[0] is out of range".into()),
        ("/nodes/0/scale", json!([1, 1e39, 1]), "nodes[0].scale[1]: 1e39 is too large".into()),
        ("/nodes/0/scale", json!("big"), "nodes[0].scale: invalid type".into()),
        ("/bufferViews/0/buffer", json!(1), "bufferViews[0].buffer: buffers[1] is out of range".into()),
        ("/bufferViews/0/byteOffset", json!(12), "bufferViews[0]: it ends at byte 48, but buffers[0] has 44".into()),
        (
            "/bufferViews/0/byteStride",
            json!(4),
            position(": its elements have 12 bytes, but bufferViews[0] has a stride of 4"),
        ),
        ("/buffers/0/byteLength", json!(1e12), "buffers[0]: it is truncated".into()),
        ("/accessors/0/componentType", json!(7), "accessors[0].componentType: 7 is not a component type".into()),
        ("/accessors/0/bufferView", json!(9), position(".bufferView: bufferViews[9] is out of range")),
        ("/accessors/0/type", json!("VEC2"), position(": it is a VEC2, where a VEC3 is needed")),
        ("/accessors/0/count", json!(1e12), position(": its count of 1000000000000 needs 12000000000000 bytes")),
        ("/accessors/0/sparse", sparse, position(".sparse: the index 1065353216 is out of range: the count is 3")),
        ("/accessors/0", unbacked, position(": a count of 4000000000 would unpack past 64 MB")),
        ("/accessors/0/count", json!(2), primitive("indices: accessors[1]: the index 2 is out of range: there are 2")),
        ("/accessors/1/componentType", json!(I16), primitive("indices: accessors[1]: indices must be unsigned")),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), primitive("attributes.POSITION: accessors[9] is out")),
        ("/meshes/0/primitives/0/material", json!(0), primitive("material: materials[0] is out of range")),
        ("/meshes/0/primitives/0/mode", json!(7), primitive("mode: 7 is not a primitive mode")),
    ];
    for (pointer, value, cause) in cases {
        Model::triangle().indices(&[0, 1, 2]).set(pointer, value).assert_refused(&cause);
    }
}

#[test]
fn a_fault_behind_a_reference_names_both_places() {
    let mut model = Model::triangle();
    model.material(json!({"normalTexture": {"index": 0}})).set("/textures", json!([{"source": 3}]));
    model.assert_refused(
        "meshes[0].primitives[0].material: materials[0].normalTexture: textures[0]: images[3] is out of range",
    );
}

#[test]
fn attributes_must_be_finite_and_of_one_length() {
    let attributes = "meshes[0].primitives[0].attributes";
    let not_finite = Model::of(&[[0.0; 3], [0.0, f32::NAN, 0.0], [0.0; 3]]);
    not_finite.assert_refused(&format!("{attributes}.POSITION: accessors[0]: element 1 is NaN or infinite"));
    let mut short = Model::triangle();
    short.attribute("NORMAL", "VEC3", F32, &CORNERS[..2]);
    short.assert_refused(&format!(
        "{attributes}.NORMAL: accessors[1] has a count of 2, but the other attributes have 3"
    ));
}

#[test]
fn deeply_nested_extras_are_refused() {
    let json = format!(
        r#"{{"asset": {{"version": "2.0"}}, "nodes": [{{"extras": {}{}}}]}}"#,
        "[".repeat(99_999),
        "]".repeat(99_999)
    );
    let error = load_bytes(json.as_bytes()).err().unwrap().to_string();
    assert!(error.contains("nodes[0].extras") && error.contains("recursion limit exceeded"), "{error}");
}

#[test]
fn what_many_nodes_share_counts_for_each() {
    let mut model = Model::triangle();
    model.set("/meshes/0/extras/notes", "x".repeat(100_000)).set("/nodes", vec![json!({"mesh": 0}); 5000]);
    let error = load_bytes(&model.glb()).err().unwrap().to_string();
    assert!(error.ends_with("the limit for a file of this size"), "{error}");
}
