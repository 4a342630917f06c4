//! A glTF file's contents, checked and in the engine's own terms. Every index in it is in range.

use std::path::PathBuf;

use glam::{Affine3A, Vec3};

use super::{Handle, Material};
use crate::geometry::{Camera, Mesh, Transform};
use crate::lighting::{Cone, Light};

/// Everything in one glTF file. Its meshes, materials and textures are in the [`Assets`](super::Assets).
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// In the file's order. They form a forest.
    pub nodes: Vec<Node>,
    /// At least one. A file with none gets one that holds every root.
    pub scenes: Vec<DocumentScene>,
    /// The scene to show.
    pub default_scene: usize,
    /// The skins.
    pub skins: Vec<DocumentSkin>,
    /// The animations.
    pub clips: Vec<Clip>,
    /// Optional extensions and other parts of the file that are passed over, each as a phrase.
    pub ignored: Vec<String>,
    /// The file itself, then each buffer and image that was read from beside it.
    pub files: Vec<PathBuf>,
}

/// One of a file's scenes.
#[derive(Clone, Debug, Default)]
pub struct DocumentScene {
    /// Empty if it has none.
    pub name: String,
    /// Nodes with no parent.
    pub roots: Vec<usize>,
}

/// One node of the tree.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Empty if it has none.
    pub name: String,
    /// Its parent.
    pub parent: Option<usize>,
    /// Its children.
    pub children: Vec<usize>,
    /// Relative to the parent.
    pub transform: Transform,
    /// Its mesh's primitives.
    pub primitives: Vec<(Handle<Mesh>, Handle<Material>)>,
    /// If not empty, the primitives are drawn at each of these, relative to the node, and not at the node.
    pub instances: Vec<Transform>,
    /// One for each of its mesh's morph targets.
    pub morph_weights: Vec<f32>,
    /// The skin that bends its mesh. Every primitive's joints lie within it.
    pub skin: Option<usize>,
    /// Its camera, and that camera's own name.
    pub camera: Option<(String, Camera)>,
    /// Its light.
    pub light: Option<DocumentLight>,
    /// Its extras, over those of its mesh and its light.
    pub extras: serde_json::Map<String, serde_json::Value>,
}

/// A punctual light, which shines along its node's -Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DocumentLight {
    /// Whether it is a sun.
    pub is_directional: bool,
    /// Linear.
    pub color: Vec3,
    /// In candela, or for a sun in lux.
    pub intensity: f32,
    /// In metres.
    pub range: Option<f32>,
    /// For a spot light.
    pub cone: Option<Cone>,
}

impl DocumentLight {
    /// As a point or spot light. With no range, it gets an infinite one.
    pub(crate) fn lamp(&self) -> Light {
        Light { cone: self.cone, ..Light::point(self.color, self.intensity, self.range.unwrap_or(f32::INFINITY)) }
    }
}

/// The nodes that bend a mesh.
#[derive(Clone, Debug, Default)]
pub struct DocumentSkin {
    /// The node of each joint.
    pub joints: Vec<usize>,
    /// For each joint, from the mesh's space to the joint's in the bind pose.
    pub inverse_bind: Vec<Affine3A>,
}

/// One animation.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    /// Empty if it has none.
    pub name: String,
    /// The time of its last key, in seconds.
    pub duration: f32,
    /// What it moves.
    pub channels: Vec<Channel>,
}

/// One property of one node over time.
#[derive(Clone, Debug)]
pub struct Channel {
    /// The node.
    pub node: usize,
    /// The property.
    pub property: Property,
    /// How values run between keys.
    pub interpolation: Interpolation,
    /// In seconds: at least one, finite, and never falling.
    pub times: Vec<f32>,
    /// For each key 3, 4, 3 or one for each morph target. A cubic key has three such groups: in-tangent,
    /// value and out-tangent.
    pub values: Vec<f32>,
}

/// What a [`Channel`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    MorphWeights,
}

/// How a [`Channel`] runs between its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Interpolation {
    Step,
    Linear,
    Cubic,
}
