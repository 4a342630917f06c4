//! Shadow rays.

use std::time::Duration;

use glam::{Vec2, Vec3};
use obvhs::BvhBuildParams;
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::ray::Ray;
use obvhs::triangle::Triangle;

use crate::geometry::Mesh;

/// The turn from one point of a sunflower spiral to the next, in radians.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// Spots that are spread evenly over the unit disc, turned by `turn` radians.
pub(super) fn sunflower(count: u32, turn: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |spot| {
        Vec2::from_angle(turn + spot as f32 * GOLDEN_ANGLE) * ((spot as f32 + 0.5) / count as f32).sqrt()
    })
}

/// The triangles that block light, from either side.
pub(super) struct Casters {
    bvh: CwBvh,
    /// In the order of the tree's leaves.
    triangles: Vec<Triangle>,
}

impl Casters {
    pub(super) fn new(meshes: &[Mesh]) -> Self {
        let triangles: Vec<_> = meshes
            .iter()
            .flat_map(|mesh| {
                mesh.triangles().filter_map(|[a, b, c]| {
                    Some([*mesh.positions.get(a)?, *mesh.positions.get(b)?, *mesh.positions.get(c)?])
                })
            })
            .filter(|corners| corners.iter().all(|corner| corner.is_finite()))
            .map(|[a, b, c]| Triangle { v0: a.into(), v1: b.into(), v2: c.into() })
            .collect();
        let bvh = build_cwbvh_from_tris(&triangles, BvhBuildParams::fast_build(), &mut Duration::default());
        Self { triangles: bvh.primitive_indices.iter().map(|&index| triangles[index as usize]).collect(), bvh }
    }

    /// Whether nothing lies between two points.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        let ray = Ray::new(from.into(), direction.into(), 0.0, distance);
        self.bvh.ray_traverse_miss(ray, |ray, index| self.triangles[index].intersect(ray))
    }
}
