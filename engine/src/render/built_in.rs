//! The meshes that the engine makes for its own passes.

use glam::Vec3;

use crate::Result;
use crate::geometry::Mesh;
use crate::gpu::{Buffer, Format, Pass, VertexStream};

/// Positions and triangles, and nothing else.
pub(super) struct Shape {
    pub positions: Buffer,
    pub indices: Buffer,
    pub index_count: u32,
}

impl Shape {
    pub(super) const STREAM: VertexStream =
        VertexStream { per_instance: false, attributes: &[Format::R32G32B32_SFLOAT] };

    fn new(upload: &mut Pass, mesh: &Mesh) -> Result<Self> {
        let (positions, indices) =
            (upload.buffer("shape", &mesh.positions)?, upload.buffer("shape indices", &mesh.indices)?);
        Ok(Self { positions, indices, index_count: mesh.indices.len() as u32 })
    }
}

pub(super) struct BuiltIn {
    /// From -1 to 1.
    pub cube: Shape,
}

impl BuiltIn {
    pub(super) fn new(upload: &mut Pass) -> Result<Self> {
        Ok(Self { cube: Shape::new(upload, &Mesh::cuboid(Vec3::splat(2.0)))? })
    }
}
