//! A large mesh's triangles in runs, each with a box, so that a view can leave out those that it does not see.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3Swizzles;

use super::{Bounds, Frustum, Mesh, Topology};

/// A shorter run would cost more to test and to draw apart than it can save.
const LEAST_TRIANGLES: usize = 256;

/// Triangles are scattered if the mean part's box has more than this share of the whole box's area.
const SCATTERED: f32 = 0.25;

/// With fewer parts, even the best boxes are large.
const LEAST_SORTED_PARTS: usize = 16;

/// One bit for each part.
pub(crate) type PartSet = u128;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Parts {
    /// Empty if the mesh is drawn whole.
    bounds: Arc<[Bounds]>,
    indices_each: u32,
}

impl Parts {
    /// For a list of `indices` into the mesh's vertices.
    pub(crate) fn of(mesh: &Mesh, indices: &[u32]) -> Self {
        let triangles = indices.len() / 3;
        let is_rigid = mesh.joints.is_empty() && mesh.morph_targets.is_empty();
        if mesh.topology != Topology::Triangles || !is_rigid || triangles < 2 * LEAST_TRIANGLES {
            return Self::default();
        }
        let each = 3 * triangles.div_ceil(PartSet::BITS as usize).max(LEAST_TRIANGLES);
        let bounds = |run: &[u32]| Bounds::of(run.iter().map(|&vertex| mesh.positions[vertex as usize]));
        Self { bounds: indices.chunks(each).map(bounds).collect(), indices_each: each as u32 }
    }

    /// The mesh's indices with neighbours together, if these are its parts and their triangles are scattered.
    pub(crate) fn gathered(&self, mesh: &Mesh) -> Option<Vec<u32>> {
        let area = |bounds: &Bounds| bounds.size().dot(bounds.size().yzx());
        let whole = self.bounds.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        let mean_area = self.bounds.iter().map(area).sum::<f32>() / self.bounds.len() as f32;
        (self.bounds.len() >= LEAST_SORTED_PARTS && mean_area > SCATTERED * area(&whole)).then(|| {
            let mut triangles = mesh.indices.as_chunks::<3>().0.to_vec();
            let middle = |corners: &[u32; 3]| corners.iter().map(|&vertex| mesh.positions[vertex as usize] / 3.0).sum();
            triangles.sort_by_cached_key(|corners| whole.morton_code(middle(corners)));
            triangles.into_flattened()
        })
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.bounds.is_empty()
    }

    /// Those that a frustum in the mesh's space touches.
    pub(crate) fn touching(&self, frustum: &Frustum) -> PartSet {
        self.bounds.iter().rev().fold(0, |set, bounds| set << 1 | PartSet::from(frustum.touches(bounds)))
    }

    /// The stretches of `all` the indices that a set covers.
    pub(crate) fn runs(&self, mut set: PartSet, all: Range<u32>) -> impl Iterator<Item = Range<u32>> {
        let each = if self.is_whole() { all.len() as u32 } else { self.indices_each };
        let start_of = move |part: u32| all.start.saturating_add(part.saturating_mul(each)).min(all.end);
        std::iter::from_fn(move || {
            let first = set.trailing_zeros();
            let end = first + set.checked_shr(first)?.trailing_ones();
            set &= PartSet::MAX.unbounded_shl(end);
            Some(start_of(first)..start_of(end))
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::{Affine3A, Vec3};

    use super::*;
    use crate::geometry::{Camera, Random, View};

    #[test]
    fn the_runs_in_view_of_a_shuffled_mesh_hold_every_triangle_in_view_and_few_others() {
        let mut ground = Mesh::sheet(100, 100, |uv| Vec3::new(uv.x * 100.0 - 50.0, -1.0, uv.y * 100.0 - 50.0));
        assert_eq!(Parts::of(&ground, &ground.indices).gathered(&ground), None);
        let mut random = Random::new(1);
        ground.indices.as_chunks_mut::<3>().0.sort_by_cached_key(|_| random.unit().to_bits());
        ground.indices = Parts::of(&ground, &ground.indices).gathered(&ground).unwrap();
        assert_eq!(ground.indices.len(), 60_000);

        let view = View::new(Camera::with_fov(60.0), Affine3A::IDENTITY, [100, 100].into());
        let (frustum, parts) = (Frustum::new(view.clip_from_world()), Parts::of(&ground, &ground.indices));
        let runs = Vec::from_iter(parts.runs(parts.touching(&frustum), 0..ground.indices.len() as u32));
        for (index, corners) in (0..).step_by(3).zip(ground.triangles()) {
            let is_seen = frustum.touches(&Bounds::of(corners.map(|corner| ground.positions[corner])));
            assert!(!is_seen || runs.iter().any(|run| run.contains(&index)));
        }
        // A seventh of the ground is in view. The parts along its edge, and those across a leap of the curve, add to that.
        let drawn = runs.iter().map(Range::len).sum::<usize>();
        assert!(drawn < ground.indices.len() * 40 / 100, "{drawn}");
    }

    #[test]
    fn runs_join_neighbours_and_end_with_the_indices() {
        let parts = Parts { bounds: [Bounds::EMPTY; 5].into(), indices_each: 30 };
        assert_eq!(Vec::from_iter(parts.runs(0b11001, 100..240)), [100..130, 190..240]);
        assert!(parts.runs(PartSet::MAX, 100..240).eq(Some(100..240)));
        assert!(Parts::default().runs(PartSet::MAX, 3..9).eq(Some(3..9)));
    }
}
