//! Triangle meshes.

use std::collections::HashMap;

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};

use super::builders::weld;
use super::{Bounds, Transform};

/// The joints that move one vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointWeights {
    /// Indices into the skeleton.
    pub joints: [u16; 4],
    /// They sum to 1.
    pub weights: [f32; 4],
}

/// What a mesh's indices join its vertices into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Three indices for each triangle.
    #[default]
    Triangles,
    /// Two for each line, which is drawn one pixel wide.
    Lines,
    /// One for each point, which is drawn as one pixel.
    Points,
}

/// One way in which a mesh can change shape: what a weight of 1 adds to each vertex.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// One for each vertex, or none.
    pub positions: Vec<Vec3>,
    /// Likewise.
    pub normals: Vec<Vec3>,
}

/// Triangles whose front faces wind counter-clockwise. Every list of vertex values but `positions`
/// and `normals` may be empty; otherwise it has one value for each position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// In metres.
    pub positions: Vec<Vec3>,
    /// Unit vectors.
    pub normals: Vec<Vec3>,
    /// The direction of growing u, and in w the sign that gives the bitangent, as in glTF. With none,
    /// normal textures follow the coordinates themselves.
    pub tangents: Vec<Vec4>,
    /// Texture coordinates, with v = 0 in a texture's first row.
    pub uvs: Vec<Vec2>,
    /// The second set of coordinates, which lightmaps use.
    pub second_uvs: Vec<Vec2>,
    /// Linear colour and alpha, which multiply the material's.
    pub colors: Vec<Vec4>,
    /// For a skinned mesh.
    pub joints: Vec<JointWeights>,
    /// Its other shapes.
    pub morph_targets: Vec<MorphTarget>,
    /// What the indices make.
    pub topology: Topology,
    /// Into the lists of vertex values.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The box around the vertices.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.positions.iter().copied())
    }

    /// The three vertex numbers of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let indices = if self.topology == Topology::Triangles { &self.indices[..] } else { &[] };
        indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|index| index as usize))
    }

    /// Says what is wrong with the mesh, if anything is.
    pub fn check(&self) -> Result<(), String> {
        let count = self.positions.len();
        if self.normals.len() != count {
            return Err(format!("it has {count} positions but {} normals", self.normals.len()));
        }
        let optional =
            [self.tangents.len(), self.uvs.len(), self.second_uvs.len(), self.colors.len(), self.joints.len()];
        let morphs = self.morph_targets.iter().flat_map(|target| [&target.positions, &target.normals]);
        let morphs = morphs.map(|offsets| ("offsets in a morph target", offsets.len()));
        for (name, length) in
            ["tangents", "uvs", "second_uvs", "colors", "joints"].into_iter().zip(optional).chain(morphs)
        {
            if length != 0 && length != count {
                return Err(format!("it has {count} positions but {length} {name}"));
            }
        }
        match self.indices.iter().find(|&&index| index as usize >= count) {
            Some(index) => Err(format!("it has the index {index} but only {count} positions")),
            None => Ok(()),
        }
    }

    /// Moved, turned and scaled. A mirrored mesh still faces outward.
    pub fn transformed(self, transform: Transform) -> Self {
        self.posed(transform.matrix())
    }

    /// The same for a matrix, which may shear.
    pub(crate) fn posed(mut self, matrix: Affine3A) -> Self {
        let normal_matrix = Mat3::from(matrix.matrix3).inverse().transpose();
        self.positions.iter_mut().for_each(|position| *position = matrix.transform_point3(*position));
        self.normals.iter_mut().for_each(|normal| *normal = (normal_matrix * *normal).normalize_or_zero());
        let handedness = matrix.matrix3.determinant().signum();
        for tangent in &mut self.tangents {
            *tangent = matrix.transform_vector3(tangent.truncate()).normalize_or_zero().extend(tangent.w * handedness);
        }
        for MorphTarget { positions, normals } in &mut self.morph_targets {
            positions.iter_mut().for_each(|offset| *offset = matrix.transform_vector3(*offset));
            normals
                .iter_mut()
                .for_each(|offset| *offset = (normal_matrix * *offset).normalize_or_zero() * offset.length());
        }
        if handedness < 0.0 && self.topology == Topology::Triangles {
            self.indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
        }
        self
    }

    /// Moved by `offset`.
    pub fn moved(self, offset: Vec3) -> Self {
        self.transformed(Transform::at(offset))
    }

    /// With every vertex in one linear colour.
    pub fn colored(self, color: Vec3) -> Self {
        self.painted(|_| color)
    }

    /// With each vertex in the linear colour that `paint` gives for its position.
    pub fn painted(mut self, mut paint: impl FnMut(Vec3) -> Vec3) -> Self {
        self.colors = self.positions.iter().map(|&position| paint(position).extend(1.0)).collect();
        self
    }

    /// With normals that average the faces around each position, so that seams do not show.
    pub fn smoothed(mut self) -> Self {
        let mut sums = HashMap::new();
        for corners in self.triangles() {
            let [a, b, c] = corners.map(|corner| self.positions[corner]);
            [a, b, c].into_iter().for_each(|corner| *sums.entry(weld(corner)).or_default() += (b - a).cross(c - a));
        }
        let normal =
            |position: &Vec3| sums.get(&weld(*position)).map_or(Vec3::Y, |sum: &Vec3| sum.normalize_or(Vec3::Y));
        self.normals = self.positions.iter().map(normal).collect();
        self
    }

    /// The triangles with these corners, and only the vertices that they use.
    pub fn part(&self, corners: &[u32]) -> Self {
        let mut used = corners.to_vec();
        used.sort_unstable();
        used.dedup();
        self.rearranged(
            &used,
            corners.iter().map(|corner| used.partition_point(|vertex| vertex < corner) as u32).collect(),
        )
    }

    /// A mesh of copies of these `vertices`, joined by `indices` into that list.
    pub(crate) fn rearranged(&self, vertices: &[u32], indices: Vec<u32>) -> Self {
        fn pick<T: Copy>(values: &[T], vertices: &[u32]) -> Vec<T> {
            vertices.iter().filter_map(|&vertex| values.get(vertex as usize).copied()).collect()
        }
        let pick_target = |target: &MorphTarget| MorphTarget {
            positions: pick(&target.positions, vertices),
            normals: pick(&target.normals, vertices),
        };
        Self {
            tangents: pick(&self.tangents, vertices),
            morph_targets: self.morph_targets.iter().map(pick_target).collect(),
            topology: self.topology,
            positions: pick(&self.positions, vertices),
            normals: pick(&self.normals, vertices),
            uvs: pick(&self.uvs, vertices),
            second_uvs: pick(&self.second_uvs, vertices),
            colors: pick(&self.colors, vertices),
            joints: pick(&self.joints, vertices),
            indices,
        }
    }

    /// Adds another mesh of the same topology. Where only one of the two has a kind of value, the other gets a default.
    pub fn append(&mut self, other: Self) {
        let (first, total) = (self.positions.len(), self.positions.len() + other.positions.len());
        fn join<T: Copy>(ours: &mut Vec<T>, theirs: Vec<T>, first: usize, total: usize, default: T) {
            if !(ours.is_empty() && theirs.is_empty()) {
                ours.resize(first, default);
                ours.extend(theirs);
                ours.resize(total, default);
            }
        }
        self.positions.extend(other.positions);
        self.normals.extend(other.normals);
        join(&mut self.tangents, other.tangents, first, total, Vec4::ZERO);
        let targets = self.morph_targets.len().max(other.morph_targets.len());
        self.morph_targets.resize(targets, MorphTarget::default());
        for (ours, theirs) in self
            .morph_targets
            .iter_mut()
            .zip(other.morph_targets.into_iter().chain(std::iter::repeat(MorphTarget::default())))
        {
            join(&mut ours.positions, theirs.positions, first, total, Vec3::ZERO);
            join(&mut ours.normals, theirs.normals, first, total, Vec3::ZERO);
        }
        self.topology = other.topology;
        join(&mut self.uvs, other.uvs, first, total, Vec2::ZERO);
        join(&mut self.second_uvs, other.second_uvs, first, total, Vec2::ZERO);
        join(&mut self.colors, other.colors, first, total, Vec4::ONE);
        join(&mut self.joints, other.joints, first, total, JointWeights::default());
        self.indices.extend(other.indices.iter().map(|index| index + first as u32));
    }
}

impl FromIterator<Mesh> for Mesh {
    fn from_iter<I: IntoIterator<Item = Mesh>>(parts: I) -> Self {
        let mut whole = Self::default();
        parts.into_iter().for_each(|part| whole.append(part));
        whole
    }
}
