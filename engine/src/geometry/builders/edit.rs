//! Changes to a finished shape.

use std::collections::HashMap;

use glam::Vec3;

use super::weld;
use crate::geometry::{Mesh, Transform};

impl Mesh {
    /// With each vertex moved to where `warp` sends it, and smooth normals to suit.
    pub fn warped(mut self, mut warp: impl FnMut(Vec3) -> Vec3) -> Self {
        self.positions.iter_mut().for_each(|position| *position = warp(*position));
        self.smoothed()
    }

    /// Inside out.
    pub fn flipped(mut self) -> Self {
        self.normals.iter_mut().for_each(|normal| *normal = -*normal);
        self.tangents.iter_mut().for_each(|tangent| tangent.w = -tangent.w);
        self.indices.chunks_exact_mut(3).for_each(<[u32]>::reverse);
        self
    }

    /// Together with its mirror image in the plane X = 0.
    pub fn mirrored(mut self) -> Self {
        self.append(self.clone().transformed(Transform { scale: Vec3::new(-1.0, 1.0, 1.0), ..Transform::default() }));
        self
    }

    /// With sharp edges where faces meet at more than `degrees`, and smooth ones elsewhere. Triangles with no area go.
    pub fn creased(self, degrees: f32) -> Self {
        let area = |corners: [usize; 3]| {
            let [a, b, c] = corners.map(|corner| self.positions[corner]);
            (b - a).cross(c - a)
        };
        let faces: Vec<_> =
            self.triangles().map(|corners| (corners, area(corners))).filter(|face| face.1.length() > 1e-9).collect();
        let mut around: HashMap<_, Vec<Vec3>> = HashMap::new();
        for &(corners, area) in &faces {
            corners.iter().for_each(|&corner| around.entry(weld(self.positions[corner])).or_default().push(area));
        }
        let least = degrees.to_radians().cos() - 1e-5;
        let (mut copies, mut sources, mut normals, mut indices) = (HashMap::new(), Vec::new(), Vec::new(), Vec::new());
        for (corner, own) in faces.iter().flat_map(|(corners, area)| corners.map(|corner| (corner, area.normalize()))) {
            let alike = around[&weld(self.positions[corner])].iter().filter(|area| area.normalize().dot(own) >= least);
            let normal = alike.sum::<Vec3>().normalize_or(own);
            indices.push(*copies.entry((corner, weld(normal))).or_insert_with(|| {
                sources.push(corner as u32);
                normals.push(normal);
                sources.len() as u32 - 1
            }));
        }
        Self { normals, ..self.rearranged(&sources, indices) }
    }
}
