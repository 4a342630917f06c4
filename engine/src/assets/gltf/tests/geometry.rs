use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::*;
use crate::geometry::Topology;

#[test]
fn every_mode_becomes_a_list() {
    let cases: [(_, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3, 4]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 4, 4, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 4]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2, 2, 3, 4]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0, 3, 4, 0]),
    ];
    for (mode, (topology, indices)) in cases.into_iter().enumerate() {
        let mut model = Model::of(&[[0.0; 3]; 5]);
        let loaded = model.attribute("NORMAL", "VEC3", F32, &[Vec3::Z; 5]).primitive("mode", mode).load();
        assert_eq!((loaded.mesh().topology, &loaded.mesh().indices[..]), (topology, indices), "mode {mode}");
        assert!(!loaded.material().unlit);
    }
}

#[test]
fn triangles_with_no_normals_are_flat_and_lose_their_tangents() {
    let mut model = Model::of(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    model.indices(&[0, 1, 2, 0, 2, 3]).attribute("TANGENT", "VEC4", F32, &[Vec4::ONE; 4]);
    let loaded = model.attribute("TEXCOORD_0", "VEC2", F32, &[0.0, 1.0, 2.0, 3.0].map(Vec2::splat)).load();
    let mesh = loaded.mesh();
    assert_eq!(mesh.normals, [[Vec3::Z; 3], [Vec3::X; 3]].concat());
    assert_eq!(mesh.uvs, [0.0, 1.0, 2.0, 0.0, 2.0, 3.0].map(Vec2::splat));
    assert_eq!((&mesh.indices[..], mesh.tangents.len()), (&[0, 1, 2, 3, 4, 5][..], 0));
}

#[test]
fn lines_with_no_normals_get_an_unlit_copy_of_their_material() {
    let mut model = Model::triangle();
    let primitive = |mode| json!({"attributes": {"POSITION": 0}, "material": 0, "mode": mode});
    let loaded = model.material(json!({})).set("/meshes/0/primitives", json!([primitive(3), primitive(4)])).load();
    let lit = loaded.assets.materials.get(loaded.document.nodes[0].primitives[1].1).unwrap();
    assert_eq!((*loaded.material(), lit.unlit), (Material { unlit: true, ..*lit }, false));
    assert_eq!(loaded.mesh().normals, [Vec3::Y; 3]);
}

#[test]
fn interleaved_attributes_are_taken_apart() {
    let mut model = Model::triangle();
    let view = model.view(&[[1.0_f32, 2.0, 3.0, 0.1, 0.2], [4.0, 5.0, 6.0, 0.3, 0.4], [7.0, 8.0, 9.0, 0.5, 0.6]]);
    let accessor = |shape, offset| json!({"bufferView": view, "byteOffset": offset, "type": shape, "componentType": F32, "count": 3});
    model.set("/bufferViews/1/byteStride", 20).set("/accessors", json!([accessor("VEC3", 0), accessor("VEC2", 12)]));
    let loaded = model.bind("TEXCOORD_1", 1).load();
    assert_eq!(loaded.mesh().positions, [vec3(1.0, 2.0, 3.0), vec3(4.0, 5.0, 6.0), vec3(7.0, 8.0, 9.0)]);
    assert_eq!(loaded.mesh().second_uvs, [vec2(0.1, 0.2), vec2(0.3, 0.4), vec2(0.5, 0.6)]);
}

#[test]
fn quantized_attributes_are_scaled_only_when_normalized() {
    let mut model = Model::triangle();
    model.set("/extensionsRequired", json!(["KHR_mesh_quantization"]));
    model.attribute("POSITION", "VEC3", I16, &[[-300_i16, 2, 3]; 3]);
    let normals = model.normalized("VEC3", I8, &[[0_i8, -100, 0]; 3]);
    let tangents = model.normalized("VEC4", I16, &[[32767_i16, 0, 0, -32767]; 3]);
    let uvs = model.normalized("VEC2", I8, &[[-128_i8, 127]; 3]);
    let second_uvs = model.normalized("VEC2", U16, &[[13107_u16, 65535]; 3]);
    let colors = model.normalized("VEC3", U8, &[[255_u8, 51, 0]; 3]);
    model.bind("NORMAL", normals).bind("TANGENT", tangents).bind("COLOR_0", colors);
    let loaded = model.bind("TEXCOORD_0", uvs).bind("TEXCOORD_1", second_uvs).load();
    let mesh = loaded.mesh();
    assert_eq!(mesh.positions[2], vec3(-300.0, 2.0, 3.0));
    assert!(mesh.normals[2].abs_diff_eq(Vec3::NEG_Y, 1e-6));
    assert_eq!((mesh.uvs[2], mesh.second_uvs[2]), (vec2(-1.0, 1.0), vec2(0.2, 1.0)));
    assert_eq!((mesh.tangents[2], mesh.colors[2]), (vec4(1.0, 0.0, 0.0, -1.0), vec4(1.0, 0.2, 0.0, 1.0)));
}

#[test]
fn sparse_values_replace_those_of_a_view_or_zeros() {
    let mut model = Model::triangle();
    let (indices, values) = (model.view(&[0_u8, 2]), model.view(&[Vec3::splat(5.0), Vec3::splat(7.0)]));
    let sparse =
        json!({"count": 2, "indices": {"bufferView": indices, "componentType": U8}, "values": {"bufferView": values}});
    model.set("/accessors/0/sparse", sparse);
    assert_eq!(model.load().mesh().positions, [Vec3::splat(5.0), Vec3::X, Vec3::splat(7.0)]);
    model.set("/accessors/0/bufferView", ());
    assert_eq!(model.load().mesh().positions, [Vec3::splat(5.0), Vec3::ZERO, Vec3::splat(7.0)]);
}

#[test]
fn a_primitive_keeps_only_its_part_of_a_long_accessor() {
    let mut model = Model::of(&std::array::from_fn::<_, 10, _>(|vertex| [vertex as f32; 3]));
    let indices = model.accessor("SCALAR", U32, &[9_u32, 4, 6]);
    let loaded = model.attribute("NORMAL", "VEC3", F32, &[Vec3::Z; 10]).primitive("indices", indices).load();
    assert_eq!(loaded.mesh().positions, [4.0, 6.0, 9.0].map(Vec3::splat));
    assert_eq!(loaded.mesh().indices, [2, 0, 1]);
}

#[test]
fn a_mesh_is_added_once_and_only_if_a_node_shows_it() {
    let mut model = Model::triangle();
    model.push("meshes", model.json["meshes"][0].clone());
    let Loaded { document, assets } = model.set("/nodes", json!([{"mesh": 0}, {"mesh": 0}])).load();
    assert_eq!(document.nodes[0].primitives, document.nodes[1].primitives);
    assert_eq!((assets.meshes.slots().len(), assets.materials.slots().len()), (1, 1));
}

#[test]
fn primitives_with_nothing_to_draw_are_skipped_and_reported() {
    let mut model = Model::of(&CORNERS[..2]);
    let document = model.set("/meshes/0/primitives", json!([{"attributes": {"POSITION": 0}}, {}])).load().document;
    assert!(document.nodes[0].primitives.is_empty());
    assert_eq!(document.ignored, [0, 1].map(|at| format!("meshes[0].primitives[{at}], which has nothing to draw")));
}
