//! Small glTF files, which share one buffer.

use serde_json::{Value, json};

/// A square of 2 m that faces up, an upright triangle 2 m tall, its weights, two times and two places.
const FLOATS: [&[f32]; 5] = [
    &[-1., 0., -1., -1., 0., 1., 1., 0., 1., -1., 0., -1., 1., 0., 1., 1., 0., -1.],
    &[-0.5, 0., 0., 0.5, 0., 0., 0., 2., 0.],
    &[1., 0., 0., 0., 1., 0., 0., 0., 1., 0., 0., 0.],
    &[0., 1.],
    &[0., 0., 0., 0., 1., 0.],
];

/// The triangle's joints follow the floats, and are all 0.
pub fn buffer() -> Vec<u8> {
    FLOATS.concat().into_iter().flat_map(f32::to_le_bytes).chain([0; 12]).collect()
}

/// A white square, as the only node.
pub fn floor() -> Value {
    with_nodes(json!([{"name": "floor", "mesh": 0}]))
}

/// A skinned triangle, with the clips "sway" and "rise".
pub fn dancer() -> Value {
    let mut file = with_nodes(json!([{"name": "body", "mesh": 1, "skin": 0}, {"name": "hips"}]));
    let clip = |name| {
        let channel = json!({"sampler": 0, "target": {"node": 1, "path": "translation"}});
        json!({"name": name, "samplers": [{"input": 3, "output": 4}], "channels": [channel]})
    };
    (file["skins"], file["animations"]) = (json!([{"joints": [1]}]), json!([clip("sway"), clip("rise")]));
    file
}

/// A floor that reaches `reach` metres each way, under a point light at `height`. The lamp is turned as
/// Blender turns it, and the camera looks straight down on it from twice that height, with -Z at the top.
pub fn lamp(reach: f32, height: f32, candela: f32, extras: Value) -> Value {
    let down = [-0.5_f32.sqrt(), 0.0, 0.0, 0.5_f32.sqrt()];
    let light = json!({"KHR_lights_punctual": {"light": 0}});
    let mut file = with_nodes(json!([
        {"name": "floor", "mesh": 0, "scale": [reach, 1, reach]},
        {"name": "lamp", "translation": [0, height, 0], "rotation": down, "extensions": light, "extras": extras},
        {"name": "above", "camera": 0, "translation": [0, 2.0 * height, 0], "rotation": down},
    ]));
    file["cameras"] =
        json!([{"name": "lens", "type": "perspective", "perspective": {"yfov": 1, "znear": height / 10.0}}]);
    file["extensionsUsed"] = json!(["KHR_lights_punctual"]);
    file["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": candela}]}});
    file
}

/// Mesh 0 is the square and mesh 1 the triangle. Every node that is no child is in the scene "main".
pub fn with_nodes(nodes: Value) -> Value {
    let list = nodes.as_array().unwrap();
    let is_child = |index: &usize| {
        list.iter().filter_map(|node| node["children"].as_array()).flatten().any(|child| child == index)
    };
    let roots: Vec<_> = (0..list.len()).filter(|index| !is_child(index)).collect();
    let accessor = |part: usize, count: usize, kind: &str| {
        let offset = FLOATS[..part].concat().len() * 4;
        let component = if part < FLOATS.len() { 5126 } else { 5121 };
        json!({"bufferView": 0, "byteOffset": offset, "componentType": component, "count": count, "type": kind})
    };
    let parts = [(6, "VEC3"), (3, "VEC3"), (3, "VEC4"), (2, "SCALAR"), (2, "VEC3"), (3, "VEC4")];
    let accessors: Vec<_> =
        parts.iter().enumerate().map(|(part, &(count, kind))| accessor(part, count, kind)).collect();
    json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "shapes.bin", "byteLength": buffer().len()}],
        "bufferViews": [{"buffer": 0, "byteLength": buffer().len()}],
        "accessors": accessors,
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
            {"primitives": [{"attributes": {"POSITION": 1, "WEIGHTS_0": 2, "JOINTS_0": 5}, "material": 0}]},
        ],
        "scenes": [{"name": "main", "nodes": roots}],
        "nodes": nodes,
    })
}

/// The floor, with this picture as its colour texture.
pub fn textured(picture: &str) -> Value {
    let mut file = floor();
    (file["images"], file["textures"]) = (json!([{"uri": picture}]), json!([{"source": 0}]));
    file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    file
}
