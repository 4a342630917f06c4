//! What a bake gives back.

use glam::Vec2;

use crate::geometry::Mesh;
use crate::lighting::{LightmapPage, ProbeGrid};

/// The result of [`bake`](super::bake).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bake {
    /// In the order of their instances. A lit instance has one, or one for each page that it lies on, and together they
    /// hold all its triangles but the skipped ones. Other instances have none.
    pub patches: Vec<Patch>,
    /// Irradiance in lux, with occlusion in alpha.
    pub pages: Vec<LightmapPage>,
    /// The light for characters and props.
    pub probes: Option<ProbeGrid>,
    /// Texels for each metre, as asked for or as found.
    pub density: f32,
    /// How many triangles had no area, or a corner that is not a number.
    pub skipped_triangles: u64,
}

/// An instance's triangles on one page, as a recipe to follow on its mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    /// An index into [`Job::instances`](super::Job::instances).
    pub instance: usize,
    /// An index into [`Bake::pages`].
    pub page: usize,
    /// Where triangles were too large for a page: each pair adds a vertex to the mesh, halfway between two earlier ones.
    pub midpoints: Vec<[u32; 2]>,
    /// The mesh's vertex that each of the patch's copies.
    pub vertices: Vec<u32>,
    /// Each one's place on the page, from 0 to 1.
    pub uvs: Vec<Vec2>,
    /// Three for each triangle, into `vertices`.
    pub indices: Vec<u32>,
}

impl Patch {
    /// The mesh to draw with the instance's pose: `source`, cut along the seams, with the page's `second_uvs`.
    pub fn mesh(&self, source: &Mesh) -> Mesh {
        let divided = (!self.midpoints.is_empty()).then(|| with_midpoints(source, &self.midpoints));
        let mesh = divided.as_ref().unwrap_or(source).rearranged(&self.vertices, self.indices.clone());
        Mesh { second_uvs: self.uvs.clone(), ..mesh }
    }
}

/// With more vertices, each halfway between two earlier ones.
pub(super) fn with_midpoints(source: &Mesh, midpoints: &[[u32; 2]]) -> Mesh {
    fn extend<T: Copy>(values: &mut Vec<T>, midpoints: &[[u32; 2]], between: impl Fn(T, T) -> T) {
        for &[a, b] in midpoints {
            if let (Some(&a), Some(&b)) = (values.get(a as usize), values.get(b as usize)) {
                values.push(between(a, b));
            }
        }
    }
    let mut mesh = source.clone();
    extend(&mut mesh.positions, midpoints, |a, b| a.midpoint(b));
    extend(&mut mesh.normals, midpoints, |a, b| (a + b).normalize_or(a));
    extend(&mut mesh.tangents, midpoints, |a, b| (a + b).truncate().normalize_or_zero().extend(a.w));
    extend(&mut mesh.uvs, midpoints, Vec2::midpoint);
    extend(&mut mesh.second_uvs, midpoints, Vec2::midpoint);
    extend(&mut mesh.colors, midpoints, |a, b| a.midpoint(b));
    extend(&mut mesh.joints, midpoints, |a, _| a);
    for offsets in mesh.morph_targets.iter_mut().flat_map(|target| [&mut target.positions, &mut target.normals]) {
        extend(offsets, midpoints, |a, b| a.midpoint(b));
    }
    mesh
}
