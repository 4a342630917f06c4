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

/// Keeps a [`Model`] out of the sun's and the moon's shadows. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CastsNoShadow;

/// How much of each of its mesh's morph targets a [`Model`] shows. A component.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphWeights(pub Vec<f32>);
