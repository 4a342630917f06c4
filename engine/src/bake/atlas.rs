//! Gives every triangle its own place on the lightmap.

use glam::UVec2;
use uvunwrap::{Density, MeshInput, Options, OutputMesh, Packing};

use super::Patch;
use crate::geometry::Mesh;
use crate::{Error, Result};

/// The most texels that the triangles themselves may cover.
const MAX_TEXELS: f32 = 8e6;

/// The meshes, cut into charts and with `second_uvs` on one page, and the size of that page.
pub(super) fn unwrap(meshes: &[Mesh], density: f32) -> Result<(Vec<Patch>, UVec2)> {
    let refuse = |cause: String| Error::Failed(format!("cannot lay out the lightmap: {cause}"));
    meshes.iter().try_for_each(Mesh::check).map_err(|cause| refuse(format!("a mesh is broken: {cause}")))?;
    let texels = meshes.iter().map(area).sum::<f32>() * density * density;
    if texels > MAX_TEXELS {
        return Err(refuse(format!("a density of {density} needs {texels:.0} texels, and the limit is {MAX_TEXELS}")));
    }

    let inputs: Vec<_> =
        meshes.iter().map(|mesh| MeshInput::new(bytemuck::cast_slice(&mesh.positions), &mesh.indices)).collect();
    let density = Density::Fixed { texels_per_unit: density, page_size: None };
    let options = Options { density, packing: Packing::Fast, ..Options::default() };
    let atlas = uvunwrap::generate(&inputs, &options).map_err(|error| refuse(error.to_string()))?;

    let patch = |charts: OutputMesh| Patch {
        vertices: charts.vertices.iter().map(|vertex| vertex.xref).collect(),
        uvs: charts.vertices.iter().map(|vertex| vertex.uv.into()).collect(),
        indices: charts.indices,
        ..Patch::default()
    };
    let size = UVec2::new(atlas.width, atlas.height).max(UVec2::ONE);
    Ok((atlas.meshes.into_iter().map(patch).collect(), size))
}

fn area(mesh: &Mesh) -> f32 {
    let corners = mesh.triangles().map(|corners| corners.map(|corner| mesh.positions[corner]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}
