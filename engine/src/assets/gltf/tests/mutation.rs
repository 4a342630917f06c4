//! A damaged file is refused, or loads with every guarantee that [`Document`] gives.

use super::animation::{animate, skinned};
use super::compression::compressed;
use super::*;
use crate::assets::{Interpolation, Property};

/// What the fuzzer starts from.
pub(crate) fn samples() -> [Model; 3] {
    [character(), compressed(), level()]
}

/// Whether a file loads. It panics if what it loads as is not sound.
pub(crate) fn loads_soundly(path: &std::path::Path) -> bool {
    let mut assets = Assets::default();
    load_gltf(path, &mut assets).inspect(|document| assert_sound(document, &assets)).is_ok()
}

fn character() -> Model {
    let mut model = skinned(5);
    let (indices, values) = (model.view(&[1_u16]), model.view(&CORNERS));
    let sparse =
        json!({"count": 1, "indices": {"bufferView": indices, "componentType": U16}, "values": {"bufferView": values}});
    let offsets = model.push("accessors", json!({"type": "VEC3", "componentType": F32, "count": 3, "sparse": sparse}));
    model.indices(&[0, 1, 2, 1]).primitive("mode", 5).primitive("targets", json!([{"POSITION": offsets}]));
    model.texture(&png([9; 4])).material(json!({"normalTexture": {"index": 0, "texCoord": 2}}));
    model.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", 0);
    model.set("/nodes/1", json!({"children": [2, 3], "matrix": glam::Mat4::IDENTITY.to_cols_array()}));
    model.set("/scenes", json!([{"nodes": [0, 1]}])).set("/scene", 0);
    let weights = model.accessor("SCALAR", F32, &[0.5_f32; 6]);
    animate(&mut model, "weights", "CUBICSPLINE", &[0.0, 1.0], weights);
    animate(&mut model, "scale", "LINEAR", &[0.0, 1.0, 2.0], 0);
    model
}

fn level() -> Model {
    let mut model = Model::of(&[[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.5, -1.0]]);
    let uvs = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0_f32, 0.0]];
    model.indices(&[0, 1, 2, 0, 2, 3]).attribute("TEXCOORD_0", "VEC2", F32, &uvs).attribute(
        "TEXCOORD_1",
        "VEC2",
        F32,
        &uvs,
    );
    model.attribute("NORMAL", "VEC3", F32, &[[0.0_f32, 1.0, 0.0]; 4]).attribute(
        "COLOR_0",
        "VEC3",
        F32,
        &[[0.5_f32; 3]; 4],
    );
    let moved = json!({"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 2], "rotation": 1}});
    model.texture(&encode(RgbaImage::from_pixel(4, 4, [200; 4].into()), ImageFormat::Png)).material(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 1, 1], "baseColorTexture": {"index": 0, "extensions": moved}},
        "occlusionTexture": {"index": 0, "texCoord": 1},
        "emissiveFactor": [0.1, 0, 0],
        "alphaMode": "MASK",
    }));
    let lamp = json!({"sector": [10, 200], "radius": 0.1, "flicker": [0.2, 3], "emitter": {"rate": 60}});
    let pool = json!({"moving": 1, "sprite_sheet": [2, 2, 10], "lightmap_detail": 2});
    let nodes = json!([
        {"mesh": 0, "children": [1], "scale": [2, 1, 2], "extras": {"terrain": 1, "prop": 0, "tree": 0}},
        {"translation": [0, 2, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}, "extras": lamp},
        {"mesh": 0, "translation": [0, 1, 0], "rotation": [0, 0.6, 0, 0.8], "extras": pool},
        {"camera": 0, "translation": [0, 1, 5], "extensions": {"KHR_lights_punctual": {"light": 1}}},
    ]);
    let spot =
        json!({"type": "spot", "intensity": 5, "range": 9, "spot": {"innerConeAngle": 0.5, "outerConeAngle": 1}});
    model.set("/extensions/KHR_lights_punctual/lights", json!([spot, {"type": "directional", "color": [1, 1, 0.5]}]));
    model.set("/nodes", nodes).set("/cameras", json!([{"perspective": {"yfov": 1, "znear": 0.1}}]));
    model
}

fn assert_sound(document: &Document, assets: &Assets) {
    let nodes = &document.nodes;
    assert!(document.scenes[document.default_scene].roots.iter().all(|&root| nodes[root].parent.is_none()));
    for (index, node) in nodes.iter().enumerate() {
        assert!(node.children.iter().all(|&child| nodes[child].parent == Some(index)));
        assert!(node.instances.iter().chain([&node.transform]).all(|place| place.rotation.is_normalized()));
        let joint_count = node.skin.map_or(usize::MAX, |skin| document.skins[skin].inverse_bind.len());
        for &(mesh, _) in &node.primitives {
            let mesh = assets.meshes.get(mesh).unwrap();
            mesh.check().unwrap();
            assert_eq!(mesh.morph_targets.len(), node.morph_weights.len());
            assert!(mesh.positions.iter().all(|position| position.is_finite()));
            assert!(mesh.normals.iter().all(|normal| normal.is_normalized()));
            for vertex in &mesh.joints {
                assert!(vertex.joints.iter().all(|&joint| usize::from(joint) < joint_count));
                assert!((vertex.weights.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            }
        }
    }
    for channel in document.clips.iter().flat_map(|clip| &clip.channels) {
        let width = match channel.property {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::MorphWeights => nodes[channel.node].morph_weights.len(),
        };
        let groups = if channel.interpolation == Interpolation::Cubic { 3 } else { 1 };
        assert_eq!(channel.values.len(), channel.times.len() * width * groups);
        assert!(channel.times.is_sorted() && channel.values.iter().all(|value| value.is_finite()));
    }
    for texture in assets.textures.slots().values() {
        assert!(texture.size.min_element() > 0 && texture.bytes().len() == 4 * texture.size.element_product() as usize);
    }
}
