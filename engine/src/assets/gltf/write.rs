//! Writes a still scene as a `.glb` file, within every range that glTF sets.

mod materials;

use std::collections::{BTreeMap, BTreeSet};

use bytemuck::Pod;
use glam::{Affine3A, Vec2, Vec4};
use indexmap::IndexSet;
use serde_json::{Value, json};
use slotmap::DefaultKey;

use super::container::glb;
use super::primitive::unit_normal;
use crate::assets::{Assets, DocumentLight, Material};
use crate::geometry::{Camera, Mesh, Topology, Transform};

// OpenGL's codes.
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

const LIGHTS: &str = "KHR_lights_punctual";

/// A file that is being put together. Every node is a root.
pub(crate) struct GlbWriter<'a> {
    assets: &'a Assets,
    /// Such as `meshes`. glTF allows no empty list, so each is made by its first item.
    lists: BTreeMap<&'static str, Vec<Value>>,
    extensions: BTreeSet<&'static str>,
    binary: Vec<u8>,
    /// In the order of `materials`, as their `Debug` text, since floats cannot be hashed.
    materials: IndexSet<String>,
    /// The textures, in the order of `images`. They are encoded at the end, all at once.
    images: IndexSet<DefaultKey>,
}

impl<'a> GlbWriter<'a> {
    pub(crate) fn new(assets: &'a Assets) -> Self {
        let (lists, extensions, binary, materials, images) = Default::default();
        Self { assets, lists, extensions, binary, materials, images }
    }

    /// The mesh is written in world space, which keeps a shear, and without its joints and morph targets.
    pub(crate) fn add_model(&mut self, name: &str, mesh: Mesh, pose: Affine3A, material: Material, extras: Value) {
        let mut mesh = mesh.posed(pose);
        mesh.normals.iter_mut().for_each(|normal| *normal = unit_normal(*normal));
        if mesh.indices.is_empty() || !mesh.positions.iter().all(|position| position.is_finite()) {
            return;
        }
        let (positions, bounds) = (self.attribute(&mesh.positions), mesh.bounds());
        let accessor = &mut self.lists.entry("accessors").or_default()[positions];
        (accessor["min"], accessor["max"]) = (json!(bounds.min.to_array()), json!(bounds.max.to_array()));
        let mut attributes = json!({"POSITION": positions, "NORMAL": self.attribute(&mesh.normals)});

        if !mesh.tangents.is_empty() && mesh.tangents.iter().all(|tangent| tangent.truncate().is_normalized()) {
            attributes["TANGENT"] = self.attribute(&mesh.tangents).into();
        }
        // A second set needs a first, and so does a texture.
        let blank = vec![Vec2::ZERO; mesh.positions.len() - mesh.uvs.len()];
        attributes["TEXCOORD_0"] = self.attribute(if mesh.uvs.is_empty() { &blank } else { &mesh.uvs }).into();
        if !mesh.second_uvs.is_empty() {
            attributes["TEXCOORD_1"] = self.attribute(&mesh.second_uvs).into();
        }
        if !mesh.colors.is_empty() {
            let colors = Vec::from_iter(mesh.colors.iter().map(|color| color.clamp(Vec4::ZERO, Vec4::ONE)));
            attributes["COLOR_0"] = self.attribute(&colors).into();
        }
        let mode = match mesh.topology {
            Topology::Points => 0,
            Topology::Lines => 1,
            Topology::Triangles => 4,
        };
        let indices = self.accessor(&mesh.indices, "SCALAR", UNSIGNED_INT, ELEMENT_ARRAY_BUFFER);
        let material = self.material(material);
        let primitive = json!({"attributes": attributes, "indices": indices, "mode": mode, "material": material});
        let mesh = self.push("meshes", json!({"name": name, "primitives": [primitive], "extras": extras}));
        self.add_node(name, Transform::default(), json!({"mesh": mesh, "extras": extras}));
    }

    /// A cone is narrowed to glTF's widest, a hemisphere.
    pub(crate) fn add_light(&mut self, name: &str, place: Transform, light: DocumentLight, extras: Value) {
        let DocumentLight { is_directional, color, intensity, range, cone } = light;
        let over = color.max_element().max(1.0);
        let kind = if is_directional { "directional" } else { cone.map_or("point", |_| "spot") };
        let mut light =
            json!({"name": name, "type": kind, "color": (color / over).to_array(), "intensity": intensity * over});
        if let Some(range) = range {
            light["range"] = range.into();
        }
        if let Some(cone) = cone {
            let outer = cone.outer.clamp(0.01, 89.999);
            let [inner, outer] = [cone.inner.min(outer - 0.001), outer].map(f32::to_radians);
            light["spot"] = json!({"innerConeAngle": inner, "outerConeAngle": outer});
        }
        self.extensions.insert(LIGHTS);
        let light = self.push(LIGHTS, light);
        self.add_node(name, place, json!({"extensions": {LIGHTS: {"light": light}}, "extras": extras}));
    }

    pub(crate) fn add_camera(&mut self, name: &str, place: Transform, camera: Camera) {
        let (kind, lens) = match camera.orthographic_height.map(|height| height / 2.0) {
            Some(half) => ("orthographic", json!({"xmag": half, "ymag": half, "znear": camera.near, "zfar": 1e10})),
            None => ("perspective", json!({"yfov": camera.fov.to_radians(), "znear": camera.near})),
        };
        let camera = self.push("cameras", json!({"name": name, "type": kind, kind: lens}));
        self.add_node(name, place, json!({"camera": camera}));
    }

    pub(crate) fn finish(mut self) -> Result<Vec<u8>, String> {
        self.encode_images()?;
        let mut root = json!({"asset": {"version": "2.0", "generator": "Moonwake"}, "scene": 0, "scenes": [{}]});
        if let Some(nodes) = self.lists.get("nodes") {
            root["scenes"][0]["nodes"] = (0..nodes.len()).collect();
        }
        if let Some(lights) = self.lists.remove(LIGHTS) {
            root["extensions"][LIGHTS]["lights"] = lights.into();
        }
        if !self.extensions.is_empty() {
            root["extensionsUsed"] = self.extensions.iter().copied().collect();
        }
        let binary = Some(&self.binary[..]).filter(|binary| !binary.is_empty());
        if let Some(binary) = binary {
            root["buffers"] = json!([{"byteLength": binary.len()}]);
        }
        self.lists.into_iter().for_each(|(name, items)| root[name] = items.into());
        glb(root.to_string().as_bytes(), binary).map_err(|fault| fault.to_string())
    }

    fn add_node(&mut self, name: &str, place: Transform, mut node: Value) {
        // Scales that multiply past the largest float leave a node nowhere.
        if !place.translation.is_finite() {
            return;
        }
        node["name"] = name.into();
        node["translation"] = json!(place.translation.to_array());
        node["rotation"] = json!(place.rotation.normalize().to_array());
        self.push("nodes", node);
    }

    /// `T` is a vector of floats.
    fn attribute<T: Pod>(&mut self, values: &[T]) -> usize {
        self.accessor(values, &format!("VEC{}", size_of::<T>() / 4), FLOAT, ARRAY_BUFFER)
    }

    fn accessor<T: Pod>(&mut self, values: &[T], shape: &str, component: u32, target: u32) -> usize {
        let view = self.view(bytemuck::cast_slice(values), json!({"target": target}));
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": shape, "count": values.len()}),
        )
    }

    fn view(&mut self, bytes: &[u8], mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (0.into(), self.binary.len().into(), bytes.len().into());
        self.binary.extend_from_slice(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Gives the new item's index.
    fn push(&mut self, list: &'static str, item: Value) -> usize {
        let items = self.lists.entry(list).or_default();
        items.push(item);
        items.len() - 1
    }
}
