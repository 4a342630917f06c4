use glam::{Vec3, vec3, vec4};
use meshopt::{EncodeExpMode, encode_index_buffer, encode_index_sequence, encode_vertex_buffer_level};

use super::animation::animate;
use super::*;

const EXTENSION: &str = "EXT_meshopt_compression";

/// Turns the last accessor's view, which holds zeros, into a compressed one.
fn compress(model: &mut Model, extension: &str, mode: &str, filter: &str, encoded: &[u8]) {
    let accessor = model.json["accessors"].as_array().unwrap().last().unwrap().clone();
    let (view, count) = (accessor["bufferView"].as_u64().unwrap() as usize, accessor["count"].as_u64().unwrap());
    model.view(encoded);
    let mut stream = model.json["bufferViews"].as_array_mut().unwrap().pop().unwrap();
    let view = &mut model.json["bufferViews"][view];
    let stride = view["byteLength"].as_u64().unwrap() / count;
    (stream["mode"], stream["filter"]) = (mode.into(), filter.into());
    (stream["count"], stream["byteStride"]) = (count.into(), stride.into());
    (view["buffer"], view["extensions"][extension]) = (1.into(), stream);
    if mode == "ATTRIBUTES" {
        view["byteStride"] = stride.into();
    }
}

fn filtered<T: Pod>(model: &mut Model, shape: &str, component: u32, filter: &str, elements: &[T]) -> usize {
    // Only the Khronos extension has the colour filter and version 1 of the codec.
    let (extension, version) = if filter == "COLOR" { ("KHR_meshopt_compression", 1) } else { (EXTENSION, 0) };
    let accessor = model.normalized(shape, component, &vec![T::zeroed(); elements.len()]);
    compress(model, extension, "ATTRIBUTES", filter, &encode_vertex_buffer_level(elements, 2, Some(version)).unwrap());
    accessor
}

/// Uses every mode and filter. Its fallback buffer does not exist.
pub fn compressed() -> Model {
    let mut model = Model::triangle();
    let positions = meshopt::encode_filter_exp(&[[1.5, -2.0, 1024.0]; 3], 16, EncodeExpMode::Separate);
    let positions = filtered(&mut model, "VEC3", F32, "EXPONENTIAL", &positions);
    let normals = meshopt::encode_filter_oct::<i8>(&[[0.6, 0.0, -0.8, 0.0]; 3], 8);
    let normals = filtered(&mut model, "VEC3", I8, "OCTAHEDRAL", &normals);
    let colors = meshopt::encode_filter_color::<i16>(&[[1.0, 0.5, 0.25, 1.0]; 3], 12);
    let colors = filtered(&mut model, "VEC4", U16, "COLOR", &colors);
    let uvs = filtered(&mut model, "VEC2", U16, "NONE", &[[0_u16, 65535]; 3]);
    model.bind("POSITION", positions).bind("NORMAL", normals).bind("COLOR_0", colors).bind("TEXCOORD_0", uvs);
    let turns =
        filtered(&mut model, "VEC4", I16, "QUATERNION", &meshopt::encode_filter_quat(&[[0.0, 0.6, 0.0, 0.8]], 12));
    animate(&mut model, "rotation", "LINEAR", &[0.0], turns);

    model.indices(&[0; 3]);
    compress(&mut model, EXTENSION, "TRIANGLES", "NONE", &encode_index_buffer(&[0, 1, 2], 3).unwrap());
    let line = model.accessor("SCALAR", U32, &[0_u32; 4]);
    compress(&mut model, EXTENSION, "INDICES", "NONE", &encode_index_sequence(&[2, 0, 1, 2], 3).unwrap());
    let lines = json!({"attributes": {"POSITION": 0}, "indices": line, "mode": 1});
    model.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(lines);

    model.push(
        "buffers",
        json!({"uri": "absent.bin", "byteLength": 999, "extensions": {EXTENSION: {"fallback": true}}}),
    );
    model.set("/extensionsRequired", json!([EXTENSION, "KHR_meshopt_compression"]));
    model
}

#[test]
fn every_mode_and_filter_decodes() {
    let loaded = compressed().load();
    let mesh = loaded.mesh();
    assert_eq!((mesh.positions[2], mesh.uvs[2].y), (vec3(1.5, -2.0, 1024.0), 1.0));
    assert!(mesh.normals[2].abs_diff_eq(Vec3::new(0.6, 0.0, -0.8), 0.02));
    assert!(mesh.colors[2].abs_diff_eq(vec4(1.0, 0.5, 0.25, 1.0), 1e-3));
    let turn = glam::Vec4::from_slice(&loaded.document.clips[0].channels[0].values);
    assert!(turn.abs_diff_eq(vec4(0.0, 0.6, 0.0, 0.8), 1e-3));
    assert_eq!(mesh.indices, [0, 1, 2]);
    assert_eq!(loaded.assets.meshes.get(loaded.document.nodes[0].primitives[1].0).unwrap().indices, [2, 0, 1, 2]);
}

#[test]
fn bad_streams_are_refused() {
    for (property, value, cause) in [
        ("byteStride", json!(6), "meshopt's mode and filter do not allow 3 elements of 6 bytes"),
        ("filter", json!("QUATERNION"), "meshopt's mode and filter do not allow 3 elements of 12 bytes"),
        ("byteLength", json!(20), "its meshopt data does not decode to 3 elements of 12 bytes"),
        ("count", json!(1_000_000), "its meshopt data is too short for 1000000 elements"),
    ] {
        let mut model = compressed();
        model.set(&format!("/bufferViews/1/extensions/{EXTENSION}/{property}"), value);
        model.assert_refused(&format!("bufferViews[1]: {cause}"));
    }
}
