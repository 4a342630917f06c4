//! A damaged file is refused, or loads with every guarantee that [`Document`] gives.

use super::animation::{animate, skinned};
use super::compression::compressed;
use super::*;
use crate::assets::{Interpolation, Property};
use crate::geometry::Random;

const ROUNDS: u64 = 4000;

#[test]
fn damage_never_panics_or_breaks_a_guarantee() {
    let (folder, models) = (tempfile::tempdir().unwrap(), [character(), compressed()]);
    let survives = |&seed: &u64| {
        let bytes = damaged(models[seed as usize % 2].clone(), &mut Random::new(seed));
        let mut assets = Assets::default();
        let document = crate::assets::gltf::read(&folder.path().join("model.glb"), &bytes, &mut assets);
        document.inspect(|document| assert_sound(document, &assets)).is_ok()
    };
    let survivors = (0..ROUNDS).filter(survives).count() as u64;
    assert!((ROUNDS / 10..ROUNDS * 9 / 10).contains(&survivors), "{survivors} loaded, so one outcome is barely tried");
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

fn damaged(mut model: Model, random: &mut Random) -> Vec<u8> {
    let mut pick = |count: usize| random.bits() as usize % count;
    for _ in 0..pick(3) {
        let odd = [json!(pick(8)), json!(5120 + pick(7)), json!(1_u64 << pick(64)), json!(-3e38), json!(null)];
        *any_leaf(&mut model.json, &mut pick) = odd[pick(8).saturating_sub(3)].clone();
    }
    let mut bytes = model.glb();
    for _ in 0..pick(3) {
        let reach = if pick(4) == 0 { bytes.len() } else { model.binary.len() };
        let at = bytes.len() - 1 - pick(reach);
        bytes[at] = [0, 0x7f, 0xff, pick(256) as u8][pick(4)];
    }
    bytes
}

fn any_leaf<'a>(value: &'a mut Value, pick: &mut impl FnMut(usize) -> usize) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|object| object.len())).unwrap_or(0);
    match (count, value) {
        (1.., Value::Array(values)) => any_leaf(&mut values[pick(count)], pick),
        (1.., Value::Object(values)) => any_leaf(values.values_mut().nth(pick(count)).unwrap(), pick),
        (_, leaf) => leaf,
    }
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
