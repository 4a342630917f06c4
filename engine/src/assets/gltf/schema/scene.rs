//! Nodes, what they carry, and what moves them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{Index, Real, Whole};

/// Accessors by the attribute's name.
pub type Attributes = BTreeMap<String, Index>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub name: Option<String>,
    pub nodes: Vec<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<Index>,
    pub matrix: Option<Box<[Real; 16]>>,
    pub translation: Option<[Real; 3]>,
    pub rotation: Option<[Real; 4]>,
    pub scale: Option<[Real; 3]>,
    pub mesh: Option<Index>,
    pub weights: Vec<Real>,
    pub skin: Option<Index>,
    pub camera: Option<Index>,
    pub extensions: NodeExtensions,
    pub extras: Value,
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub punctual: Option<NodeLight>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub struct NodeLight {
    pub light: Index,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    pub weights: Vec<Real>,
    pub extras: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Index>,
    pub material: Option<Index>,
    pub mode: Option<Whole>,
    pub targets: Vec<Attributes>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<Index>,
    pub inverse_bind_matrices: Option<Index>,
}

#[derive(Deserialize)]
pub struct Camera {
    pub name: Option<String>,
    pub perspective: Option<Perspective>,
    pub orthographic: Option<Orthographic>,
}

#[derive(Deserialize)]
pub struct Perspective {
    pub yfov: Real,
    pub znear: Real,
}

#[derive(Deserialize)]
pub struct Orthographic {
    pub ymag: Real,
    pub znear: Real,
}

#[derive(Deserialize)]
pub struct Light {
    #[serde(rename = "type")]
    pub kind: LightKind,
    pub color: Option<[Real; 3]>,
    pub intensity: Option<Real>,
    pub range: Option<Real>,
    #[serde(default)]
    pub spot: Spot,
    #[serde(default)]
    pub extras: Value,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LightKind {
    Directional,
    Point,
    Spot,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Spot {
    pub inner_cone_angle: Option<Real>,
    pub outer_cone_angle: Option<Real>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Animation {
    pub name: Option<String>,
    pub channels: Vec<Channel>,
    pub samplers: Vec<AnimationSampler>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: Index,
    pub target: Target,
}

#[derive(Deserialize)]
pub struct Target {
    pub node: Option<Index>,
    pub path: String,
}

#[derive(Deserialize)]
pub struct AnimationSampler {
    pub input: Index,
    pub output: Index,
    #[serde(default)]
    pub interpolation: Interpolation,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}
