//! Single rays against one mesh.

use std::time::Duration;

use glam::Vec3;
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::builder::build_cwbvh;
use obvhs::ray::{Ray, RayHit};

use super::{Bounds, Mesh};

/// Each triangle is grown by this share of its size, so that no ray slips between two.
const OVERLAP: f32 = 1e-4;

/// A mesh's triangles, sorted into a tree.
pub(crate) struct TriangleTree {
    tree: CwBvh,
    /// In the order of the tree's leaves.
    triangles: Vec<[Vec3; 3]>,
}

impl TriangleTree {
    pub(crate) fn new(mesh: &Mesh) -> Self {
        let corner = |index: usize| mesh.positions.get(index).copied().filter(|corner| corner.is_finite());
        let triangles: Vec<_> =
            mesh.triangles().filter_map(|[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?])).collect();
        let boxes = triangles.iter().map(|&corners| Bounds::of(corners).padded());
        let boxes: Vec<_> = boxes.map(|bounds| Aabb::new(bounds.min.into(), bounds.max.into())).collect();
        let tree = build_cwbvh(&boxes, BvhBuildParams::fast_build(), &mut Duration::default());
        Self { triangles: tree.primitive_indices.iter().map(|&index| triangles[index as usize]).collect(), tree }
    }

    /// The first hit within `reach`, from either side: its distance in lengths of `direction`, and a normal of any length.
    pub(crate) fn cast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<(f32, Vec3)> {
        // Adding 0 turns -0 into 0. The tree would take its sign one way and its inverse the other, and miss.
        let (ray, mut hit) = (Ray::new(origin.into(), (direction + 0.0).into(), 0.0, reach), RayHit::none());
        let distance = |_: &Ray, index: usize| distance_to(self.triangles[index], origin, direction);
        (!self.triangles.is_empty() && self.tree.ray_traverse(ray, &mut hit, distance)).then(|| {
            let [a, b, c] = self.triangles[hit.primitive_id as usize];
            (hit.t, (b - a).cross(c - a))
        })
    }
}

/// Möller and Trumbore's test. Infinite for a miss.
fn distance_to([a, b, c]: [Vec3; 3], origin: Vec3, direction: Vec3) -> f32 {
    let (across, up) = (direction.cross(c - a), (origin - a).cross(b - a));
    let [u, v, distance] =
        [(origin - a).dot(across), direction.dot(up), (c - a).dot(up)].map(|part| part / across.dot(b - a));
    if u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP && distance >= 0.0 { distance } else { f32::INFINITY }
}

impl Bounds {
    /// A little larger, so that a ray along a face is inside.
    pub(crate) fn padded(self) -> Self {
        let rounding = self.min.abs().max(self.max.abs()).max_element() * 1e-6;
        let margin = self.size().max_element() * OVERLAP + rounding;
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether a ray meets the box within `reach` lengths of `direction`.
    pub(crate) fn is_met_by(&self, origin: Vec3, direction: Vec3, reach: f32) -> bool {
        let [to_min, to_max] = [self.min, self.max].map(|corner| (corner - origin) / direction);
        to_min.min(to_max).max_element().max(0.0) <= to_min.max(to_max).min_element().min(reach)
    }
}
