//! Surfaces through rows of points.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use crate::geometry::{Mesh, steps};

impl Mesh {
    /// A smooth skin over `sections`, with a vertex at each of their points, in order. Seen from its front, each
    /// section runs right and the next lies below it. A section that ends on its first point is a closed ring.
    ///
    /// # Panics
    /// Unless there are at least two sections, all with the same number of points and at least two.
    pub fn loft(sections: &[impl AsRef<[Vec3]>]) -> Self {
        let width = sections.first().map_or(0, |section| section.as_ref().len());
        assert!(sections.len() > 1 && width > 1, "a loft needs at least two sections of two points");
        assert!(sections.iter().all(|section| section.as_ref().len() == width), "a loft's sections differ in length");
        let cells = Vec2::new((width - 1) as f32, (sections.len() - 1) as f32);
        Self::sheet(cells.x as u32, cells.y as u32, |uv| {
            let index = (uv * cells).round().as_usizevec2();
            sections[index.y].as_ref()[index.x]
        })
    }

    /// An outline carried along `path` without twisting. `outline(uv)` gives its point at u of the way round, which
    /// is counter-clockwise as on a circle, and v of the way along. At the start, its Y is as near to up as can be.
    ///
    /// # Panics
    /// If the path has fewer than two points.
    pub fn sweep(path: &[Vec3], sides: u32, mut outline: impl FnMut(Vec2) -> Vec2) -> Self {
        assert!(path.len() > 1, "a sweep needs at least two points");
        let last = path.len() - 1;
        let start = (path[1] - path[0]).normalize_or(Vec3::NEG_Z);
        let mut frame = crate::geometry::Transform::default().looking_at(start).rotation;
        let section = |(ring, v): (usize, f32)| -> Vec<Vec3> {
            // Each section is the last one turned as little as possible.
            let before = frame * Vec3::NEG_Z;
            let along = (path[(ring + 1).min(last)] - path[ring.saturating_sub(1)]).normalize_or(before);
            frame = (Quat::from_rotation_arc(before, along) * frame).normalize();
            steps(sides).map(|u| path[ring] + frame * outline(Vec2::new(u, v)).extend(0.0)).collect()
        };
        Self::loft(&steps(last as u32).enumerate().map(section).collect::<Vec<_>>())
    }

    /// A `profile` of radii and heights, from the top down, turned about Y. A radius of 0 closes an end.
    ///
    /// # Panics
    /// If the profile has fewer than two points.
    pub fn lathe(profile: &[(f32, f32)], sides: u32) -> Self {
        let ring = |&(radius, height): &(f32, f32)| -> Vec<Vec3> {
            steps(sides).map(|u| Vec3::new(0.0, height, radius).rotate_y(u.fract() * TAU)).collect()
        };
        Self::loft(&profile.iter().map(ring).collect::<Vec<_>>())
    }

    /// A face that fills `outline`, which runs counter-clockwise seen from the front. All of the outline must be in
    /// sight of its mean point. It caps a loft.
    pub fn polygon(outline: &[Vec3]) -> Self {
        let count = outline.len() as u32;
        let middle = outline.iter().sum::<Vec3>() / count.max(1) as f32;
        let indices = (0..count).flat_map(|corner| [count, corner, (corner + 1) % count]).collect();
        Self { positions: outline.iter().copied().chain([middle]).collect(), indices, ..Self::default() }.smoothed()
    }
}
