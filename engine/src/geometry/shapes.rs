//! Plain shapes.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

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
        let centres: Vec<_> = path.iter().map(|&(centre, _)| centre).collect();
        let radius = |v: f32| path[(v * (path.len() - 1) as f32).round() as usize].1;
        Self::sweep(&centres, sides, |uv| Vec2::from_angle(uv.x.fract() * TAU) * radius(uv.y))
    }

    /// A straight, open-ended tube.
    pub fn rod(from: Vec3, to: Vec3, radius: f32, sides: u32) -> Self {
        Self::tube(&[(from, radius), (to, radius)], sides)
    }
}
