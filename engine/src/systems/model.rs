//! Things that are drawn.

use crate::assets::{Handle, Material};
use crate::geometry::Mesh;

/// Draws a mesh at its entity's place. A component. Models that share both handles share their draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    /// The shape.
    pub mesh: Handle<Mesh>,
    /// The surface.
    pub material: Handle<Material>,
}

/// A coarser mesh of your own for a [`Model`], drawn where its error is too small to see. A component.
///
/// It is for what the engine cannot simplify, such as loose leaves or a lightmapped mesh, and has the same kinds of
/// vertex values as the model's. Skinned and morphed models ignore it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coarse {
    /// The shape from afar.
    pub mesh: Handle<Mesh>,
    /// How far it strays from the model's mesh, in the mesh's metres.
    pub error: f32,
}

/// Keeps a [`Model`] from casting shadows, of the sun, the moon or a lamp. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CastsNoShadow;

/// How much of each of its mesh's morph targets a [`Model`] shows. A component.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphWeights(pub Vec<f32>);
