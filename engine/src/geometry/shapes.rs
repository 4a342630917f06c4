//! Mesh builders.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

use super::Mesh;

impl Mesh {
    /// A smooth sheet of `columns` by `rows` cells through `point(uv)`, for u and v from 0 to 1.
    /// Seen from its front, u runs right and v down.
    pub fn sheet(columns: u32, rows: u32, mut point: impl FnMut(Vec2) -> Vec3) -> Self {
        let cells = Vec2::new(columns as f32, rows as f32);
        let uvs: Vec<_> = (0..=rows)
            .flat_map(|row| (0..=columns).map(move |column| Vec2::new(column as f32, row as f32) / cells))
            .collect();
        let stride = columns + 1;
        let indices = (0..rows)
            .flat_map(|row| (0..columns).map(move |column| row * stride + column))
            .flat_map(|corner| [0, stride, 1, 1, stride, stride + 1].map(|offset| corner + offset))
            .collect();
        Self { positions: uvs.iter().map(|&uv| point(uv)).collect(), uvs, indices, ..Self::default() }.smoothed()
    }

    /// A level rectangle that faces up, centred on the origin.
    pub fn plane(size: Vec2) -> Self {
        Self::sheet(1, 1, |uv| Vec3::new((uv.x - 0.5) * size.x, 0.0, (uv.y - 0.5) * size.y))
    }

    /// A box centred on the origin.
    pub fn cuboid(size: Vec3) -> Self {
        let face = |normal: Vec3| {
            let right = Vec3::new(normal.y, normal.z, normal.x);
            let down = right.cross(normal);
            Self::sheet(1, 1, |uv| (normal * 0.5 + right * (uv.x - 0.5) + down * (uv.y - 0.5)) * size)
        };
        Vec3::AXES.into_iter().flat_map(|axis| [face(axis), face(-axis)]).collect()
    }

    /// An ellipsoid centred on the origin, with `sides` cells around its equator.
    pub fn ellipsoid(radii: Vec3, sides: u32) -> Self {
        Self::sheet(sides, (sides / 2).max(2), |uv| {
            let ((east, north), (ring, height)) = ((uv.x * TAU).sin_cos(), (uv.y * PI).sin_cos());
            Vec3::new(east * ring, height, north * ring) * radii
        })
    }

    /// A round tube through `path`, a list of centres and radii. A radius of 0 closes an end.
    ///
    /// # Panics
    /// If the path has fewer than two points.
    pub fn tube(path: &[(Vec3, f32)], sides: u32) -> Self {
        assert!(path.len() > 1, "a tube needs at least two points");
        let last = path.len() - 1;
        // Each ring is the last one turned as little as possible, so that the tube never twists.
        let mut frame = Quat::IDENTITY;
        let frames: Vec<_> = (0..=last)
            .map(|ring| {
                let before = frame * Vec3::NEG_Y;
                let along = (path[(ring + 1).min(last)].0 - path[ring.saturating_sub(1)].0).normalize_or(before);
                frame = (Quat::from_rotation_arc(before, along) * frame).normalize();
                frame
            })
            .collect();
        Self::sheet(sides, last as u32, |uv| {
            let ring = (uv.y * last as f32).round() as usize;
            let (east, north) = (uv.x * TAU).sin_cos();
            path[ring].0 + frames[ring] * Vec3::new(east, 0.0, north) * path[ring].1
        })
    }

    /// A straight, open-ended tube.
    pub fn rod(from: Vec3, to: Vec3, radius: f32, sides: u32) -> Self {
        Self::tube(&[(from, radius), (to, radius)], sides)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Transform;

    /// Positive only if the triangles face outward.
    fn volume(mesh: &Mesh) -> f32 {
        let tetrahedron = |[a, b, c]: [Vec3; 3]| a.dot(b.cross(c)) / 6.0;
        mesh.triangles().map(|corners| tetrahedron(corners.map(|corner| mesh.positions[corner]))).sum()
    }

    #[test]
    fn closed_shapes_face_outward_and_have_their_volume() {
        let cuboid = Mesh::cuboid(Vec3::new(1.0, 2.0, 3.0));
        let mirror = Transform { scale: Vec3::new(-1.0, 1.0, 1.0), ..Transform::default() };
        let cones = Mesh::tube(&[(Vec3::ZERO, 0.0), (Vec3::X, 1.0), (Vec3::X * 2.0, 0.0)], 96);
        let shapes = [
            (cuboid.clone().transformed(mirror), 6.0),
            (cuboid, 6.0),
            (Mesh::ellipsoid(Vec3::new(1.0, 2.0, 0.5), 96), 4.0 / 3.0 * PI),
            (cones, 2.0 / 3.0 * PI),
        ];
        for (mesh, expected) in shapes {
            mesh.check().unwrap();
            assert!((volume(&mesh) / expected - 1.0).abs() < 0.005, "{} is not {expected}", volume(&mesh));
        }
    }

    #[test]
    fn a_sphere_is_smooth_across_its_seam() {
        let sphere = Mesh::ellipsoid(Vec3::ONE, 32);
        assert!(sphere.positions.iter().zip(&sphere.normals).all(|(position, normal)| position.dot(*normal) > 0.995));
    }
}
