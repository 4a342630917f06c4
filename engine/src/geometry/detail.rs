//! Coarser copies of a mesh, for when it is small in the picture.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Vec3, Vec4, Vec4Swizzles};
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter, simplify_with_attributes_and_locks};

use super::{Mesh, Parts, Topology};

/// Meshes with fewer triangles have nothing to lose. Those with more are levels and terrain, which are
/// never small, and would only slow loading.
const SIMPLIFIED_TRIANGLES: Range<usize> = 16..32_768;

/// No level is further from the mesh than this share of its size.
const MAX_ERROR: f32 = 0.2;

/// How much a vertex's normal and colour count against its place. Without them shading and patterns would swim.
const ATTRIBUTE_WEIGHTS: [f32; 6] = [0.1, 0.1, 0.1, 0.3, 0.3, 0.3];

/// One level of detail.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    /// Its part of the indices.
    pub indices: Range<u32>,
    /// It uses only this many vertices, from the first on.
    pub vertex_count: u32,
    /// How far its surface is from the mesh's, as a share of the diagonal of the mesh's bounds.
    pub error: f32,
    pub parts: Parts,
}

/// A mesh as it is drawn.
pub(crate) struct Details {
    /// From the mesh itself down to the coarsest.
    pub levels: Vec<Level>,
    /// The whole mesh in its own order, if the first level is in another. What is see-through may rely on that.
    pub in_order: Option<Level>,
    /// `None` if the mesh's own indices and vertices serve.
    pub rearranged: Option<Rearranged>,
}

pub(crate) struct Rearranged {
    /// Those of every level, for the vertices in their new order.
    pub indices: Vec<u32>,
    /// The mesh's vertex for each new place. Those that coarse levels keep come first.
    pub order: Vec<u32>,
}

impl Details {
    /// The mesh must have passed its check.
    pub(crate) fn of(mesh: &Mesh) -> Self {
        let parts = Parts::of(mesh, &mesh.indices);
        let gathered = parts.gathered(mesh);
        let finest = gathered.as_ref().unwrap_or(&mesh.indices);
        let coarser = if can_simplify(mesh) { simplify(mesh, finest) } else { Vec::new() };
        if coarser.is_empty() && gathered.is_none() {
            let (indices, vertex_count) = (0..mesh.indices.len() as u32, mesh.positions.len() as u32);
            return Self {
                levels: vec![Level { indices, vertex_count, error: 0.0, parts }],
                in_order: None,
                rearranged: None,
            };
        }

        let (mut indices, mut order, mut places) = (Vec::new(), Vec::new(), vec![None; mesh.positions.len()]);
        let mut add = |list: &[u32], error| {
            let start = indices.len() as u32;
            indices.extend(list.iter().map(|&vertex| {
                *places[vertex as usize].get_or_insert_with(|| {
                    order.push(vertex);
                    order.len() as u32 - 1
                })
            }));
            let (indices, vertex_count) = (start..indices.len() as u32, order.len() as u32);
            Level { indices, vertex_count, error, parts: Parts::of(mesh, list) }
        };
        let mut levels = Vec::from_iter(coarser.iter().rev().map(|(list, error)| add(list, *error)));
        levels.push(add(finest, 0.0));
        levels.reverse();
        let in_order = gathered.is_some().then(|| add(&mesh.indices, 0.0));
        Self { levels, in_order, rearranged: Some(Rearranged { indices, order }) }
    }
}

/// A lightmap's charts would tear, though a skin has no lightmap, and a morph target can move what looks flat at rest.
fn can_simplify(mesh: &Mesh) -> bool {
    mesh.topology == Topology::Triangles
        && SIMPLIFIED_TRIANGLES.contains(&(mesh.indices.len() / 3))
        && (mesh.second_uvs.is_empty() || !mesh.joints.is_empty())
        && mesh.morph_targets.is_empty()
        && mesh.bounds().size().length().is_normal()
}

/// Ever fewer of the `finest` indices, each list with its error.
fn simplify(mesh: &Mesh, finest: &[u32]) -> Vec<(Vec<u32>, f32)> {
    let positions = VertexDataAdapter::new(bytemuck::cast_slice(&mesh.positions), size_of::<Vec3>(), 0)
        .expect("positions are whole vertices");
    let attributes: Vec<[Vec3; 2]> = (0..mesh.positions.len())
        .map(|vertex| [mesh.normals[vertex], mesh.colors.get(vertex).unwrap_or(&Vec4::ONE).xyz()])
        .collect();
    let mut options = SimplifyOptions::Permissive;
    options.set(SimplifyOptions::LockBorder, is_sheet(mesh));
    // Even triangles bend better.
    options.set(SimplifyOptions::Regularize, !mesh.joints.is_empty());
    let (seams, size) = (texture_seams(mesh), mesh.bounds().size());

    let mut lists: Vec<(Vec<u32>, f32)> = Vec::new();
    loop {
        let ((finer, finer_error), mut error) =
            (lists.last().map_or((finest, 0.0), |(list, error)| (list, *error)), 0.0);
        let coarser = simplify_with_attributes_and_locks(
            finer,
            &positions,
            bytemuck::cast_slice(&attributes),
            &ATTRIBUTE_WEIGHTS,
            size_of::<[Vec3; 2]>(),
            &seams,
            finer.len() / 5 * 3,
            MAX_ERROR,
            options,
            Some(&mut error),
        );
        if coarser.len() < 12 || coarser.len() * 10 > finer.len() * 9 {
            return lists;
        }
        lists.push((coarser, f32::hypot(finer_error, error * size.max_element() / size.length())));
    }
}

/// Whether it mostly faces one way, as a piece of ground does. Its edge may meet a neighbour's, and must stay.
fn is_sheet(mesh: &Mesh) -> bool {
    let areas = mesh.triangles().map(|triangle| triangle.map(|vertex| mesh.positions[vertex]));
    let areas = areas.map(|[a, b, c]| (b - a).cross(c - a));
    let (sum, total) = areas.fold((Vec3::ZERO, 0.0), |(sum, total), area| (sum + area, total + area.length()));
    sum.length() > 0.6 * total
}

/// Marks the vertices that share their place with one elsewhere in the texture.
fn texture_seams(mesh: &Mesh) -> Vec<SimplifyVertex> {
    let (mut firsts, mut seams) = (HashMap::new(), vec![SimplifyVertex::None; mesh.positions.len()]);
    for (vertex, position) in mesh.positions.iter().enumerate() {
        let uv = [mesh.uvs.get(vertex), mesh.second_uvs.get(vertex)];
        if *firsts.entry(position.to_array().map(f32::to_bits)).or_insert(uv) != uv {
            seams[vertex] = SimplifyVertex::Protect;
        }
    }
    seams
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_loses_triangles_and_stays_within_a_few_times_each_error() {
        let ball = Mesh::ellipsoid(Vec3::ONE, 32);
        let Details { levels, rearranged, .. } = Details::of(&ball);
        let Rearranged { indices, order } = rearranged.unwrap();
        assert_eq!((levels[0].indices.len(), levels[0].error), (ball.indices.len(), 0.0));
        assert!(levels.last().unwrap().indices.len() < ball.indices.len() / 8);
        for level in &levels[1..] {
            for triangle in indices[level.indices.start as usize..level.indices.end as usize].chunks(3) {
                assert!(triangle.iter().all(|&vertex| vertex < level.vertex_count));
                let middle: Vec3 = triangle.iter().map(|&at| ball.positions[order[at as usize] as usize] / 3.0).sum();
                assert!(1.0 - middle.length() < 0.01 + 3.0 * level.error * ball.bounds().size().length());
            }
        }
    }

    #[test]
    fn a_sheet_keeps_its_edge() {
        let ground = Mesh::sheet(16, 16, |uv| Vec3::new(uv.x, 0.02 * (uv.x * 9.0).sin(), uv.y));
        let Details { levels, rearranged, .. } = Details::of(&ground);
        let order = rearranged.unwrap().order;
        let kept = order[..levels.last().unwrap().vertex_count as usize].iter();
        assert_eq!(kept.filter(|&&vertex| ground.positions[vertex as usize].z == 0.0).count(), 17);
    }
}
