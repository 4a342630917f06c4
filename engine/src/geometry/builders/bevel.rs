//! Boxes whose edges catch the light.

use glam::{Vec2, Vec3};

use crate::geometry::Mesh;

impl Mesh {
    /// A box centred on the origin, with `bevel` metres taken off each edge: 44 triangles. Its faces shade flat and
    /// its edges round. Texture coordinates are in metres, with u along the longer side of each face.
    pub fn bevelled_box(size: Vec3, bevel: f32) -> Self {
        let bevel = bevel.clamp(0.0, size.min_element() * 0.499);
        let mut mesh = Self::default();
        // Each corner, whose bits are its signs, has a vertex on each of its three faces.
        for (corner, axis) in (0..8).flat_map(|corner| (0..3).map(move |axis| (corner, axis))) {
            let signs = Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let normal = Vec3::AXES[axis] * signs;
            let position = signs * (size * 0.5 - bevel) + normal * bevel;
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            let (long, short) = if size[a] >= size[b] { (a, b) } else { (b, a) };
            mesh.positions.push(position);
            mesh.normals.push(normal);
            mesh.uvs.push(Vec2::new(position[long], position[short]));
        }
        let mut face = |vertices: &[(u32, u32)]| {
            for fan in vertices[1..].windows(2) {
                let mut corners = [vertices[0], fan[0], fan[1]].map(|(corner, axis)| corner * 3 + axis);
                let [a, b, c] = corners.map(|corner| mesh.positions[corner as usize]);
                if (b - a).cross(c - a).dot(a) < 0.0 {
                    corners.reverse();
                }
                mesh.indices.extend(corners);
            }
        };
        for axis in 0..3 {
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            let (along, round) = (1 << axis, [0, 1 << a, 1 << a | 1 << b, 1 << b]);
            face(&round.map(|corner| (corner, axis)));
            face(&round.map(|corner| (corner | along, axis)));
            for corner in round {
                face(&[(corner, a), (corner | along, a), (corner | along, b), (corner, b)]);
            }
        }
        (0..8).for_each(|corner| face(&[0, 1, 2].map(|axis| (corner, axis))));
        mesh
    }
}
