//! What each node carries.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::Vec3;
use serde_json::Value;

use super::fault::{Checked, Place, each, require};
use super::meshes::AddedMesh;
use super::schema::{self, Index, LightKind, Orthographic, Perspective, Real, real, vector};
use super::source::Source;
use super::transforms::{node_transform, read_instances};
use crate::assets::{DocumentLight, Handle, Material, Node};
use crate::geometry::{Camera, Mesh};
use crate::lighting::Cone;

/// A node without its parent.
pub fn read_node(source: &Source, json: &schema::Node, meshes: &[AddedMesh]) -> Checked<Node> {
    let root = source.root;
    let mut node = Node {
        name: json.name.clone().unwrap_or_default(),
        children: each("children", &json.children, |_, child| Ok(child.find("nodes", &root.nodes)?.0))?,
        transform: node_transform(json)?,
        camera: json.camera.map(|camera| read_camera(source, camera)).transpose().within("camera")?.flatten(),
        ..Node::default()
    };
    if let Some(mesh) = json.mesh {
        let (index, mesh) = mesh.find("meshes", &root.meshes).within("mesh")?;
        attach_mesh(source, &mut node, json, mesh, &meshes[index])?;
        add_extras(source, &mut node, &mesh.extras)?;
    }
    if let Some(punctual) = &json.extensions.punctual {
        let found = punctual.light.find("lights", &root.extensions.punctual.lights);
        let (index, light) = found.within("extensions.KHR_lights_punctual.light")?;
        node.light = Some(read_light(light, index, &node.name)?);
        add_extras(source, &mut node, &light.extras)?;
    }
    add_extras(source, &mut node, &json.extras)?;
    Ok(node)
}

fn attach_mesh(
    source: &Source,
    node: &mut Node,
    json: &schema::Node,
    mesh: &schema::Mesh,
    added: &AddedMesh,
) -> Checked {
    source.budget.spend::<(Handle<Mesh>, Handle<Material>)>(added.primitives.len())?;
    node.primitives.clone_from(&added.primitives);

    source.budget.spend::<f32>(added.morph_targets)?;
    let weights = if json.weights.is_empty() { &mesh.weights } else { &json.weights };
    node.morph_weights = (0..added.morph_targets).map(|target| real(weights.get(target).copied(), 0.0)).collect();

    if let Some(skin) = json.skin {
        let (index, skin) = skin.find("skins", &source.root.skins).within("skin")?;
        if let Some(last) = added.last_joint {
            let count = skin.joints.len();
            require!(usize::from(last) < count, "its mesh's joint {last} is out of range: skins[{index}] has {count}");
            node.skin = Some(index);
        }
    }
    if let Some(instancing) = &json.extensions.instancing {
        let instances = read_instances(source, &instancing.attributes);
        node.instances = instances.within("extensions.EXT_mesh_gpu_instancing.attributes")?;
        if node.instances.is_empty() {
            node.primitives.clear();
        }
    }
    Ok(())
}

/// Later extras win. Only an object has named properties, so other values say nothing.
fn add_extras(source: &Source, node: &mut Node, extras: &Value) -> Checked {
    fn size(value: &Value) -> usize {
        size_of::<Value>()
            + match value {
                Value::String(text) => text.len(),
                Value::Array(values) => values.iter().map(size).sum(),
                Value::Object(values) => values.iter().map(|(key, value)| key.len() + size(value)).sum(),
                _ => 0,
            }
    }
    if let Value::Object(properties) = extras {
        source.budget.spend::<u8>(size(extras)).within("extras")?;
        node.extras.extend(properties.clone());
    }
    Ok(())
}

/// A camera that can see nothing is no reason to refuse the scene.
fn read_camera(source: &Source, index: Index) -> Checked<Option<(String, Camera)>> {
    let (index, json) = index.find("cameras", &source.root.cameras)?;
    let camera = match (&json.perspective, &json.orthographic) {
        (&Some(Perspective { yfov: Real(fov), znear: Real(near) }), _) if fov > 0.0 && fov < PI && near > 0.0 => {
            Camera { near, ..Camera::with_fov(fov.to_degrees()) }
        }
        (_, &Some(Orthographic { ymag: Real(half), znear: Real(near) })) if (2.0 * half).is_normal() && near >= 0.0 => {
            Camera { near, orthographic_height: Some(2.0 * half.abs()), ..Camera::default() }
        }
        _ => {
            source.ignore(format!("cameras[{index}], whose lens is missing or impossible"));
            return Ok(None);
        }
    };
    let name = json.name.as_deref().unwrap_or_default();
    source.budget.spend::<u8>(name.len())?;
    Ok(Some((name.into(), camera)))
}

fn read_light(light: &schema::Light, index: usize, node: &str) -> Checked<DocumentLight> {
    let outer = real(light.spot.outer_cone_angle, FRAC_PI_4).clamp(0.0, PI);
    let (inner, intensity) = (real(light.spot.inner_cone_angle, 0.0).max(0.0), real(light.intensity, 1.0));
    require!(intensity >= 0.0, "light {index}, on {node:?}, has a negative intensity ({intensity})");
    require!(
        inner <= outer,
        "light {index}, on {node:?}, has an inner cone ({inner}) wider than its outer one ({outer})"
    );
    Ok(DocumentLight {
        is_directional: light.kind == LightKind::Directional,
        color: vector(light.color, Vec3::ONE).max(Vec3::ZERO),
        intensity,
        range: light.range.map(|range| range.0).filter(|&range| range > 0.0),
        cone: (light.kind == LightKind::Spot).then(|| Cone::spot(inner.to_degrees(), outer.to_degrees())),
    })
}
