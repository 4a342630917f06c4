//! Groups a shape's triangles into connected regions that each face one way.

use std::cmp::Reverse;

use glam::Vec3;
use rayon::prelude::*;

use super::shape::Shape;

/// The cosine of the most that a smooth surface may turn away from its region's axis.
const CURVE_LIMIT: f32 = 0.7;
const REGROWTHS: u32 = 2;
/// Above this cosine, faces are one plane.
const FLAT: f32 = 0.999;
/// Above this cosine, vertex normals show no crease.
const SMOOTH: f32 = 0.98;
/// A region under this many texels wide, such as a bevel, joins a neighbour.
const THIN: f32 = 0.3;
/// The cosine of the most that it may turn away from that neighbour.
const THIN_LIMIT: f32 = 0.55;

/// Triangles that can be flattened by looking along `axis`.
pub(super) struct Region {
    pub axis: Vec3,
    /// Outward from the first, which is the largest.
    pub triangles: Vec<u32>,
    /// Twice its area over the length of its rim, in metres.
    pub width: f32,
}

/// What lies across an edge.
#[derive(Clone, Copy)]
struct Neighbour {
    triangle: u32,
    is_smooth: bool,
}

type Neighbours = [Option<Neighbour>; 3];

pub(super) fn regions(shape: &Shape, density: f32) -> Vec<Region> {
    let count = shape.triangles.len() as u32;
    let (normals, areas): (Vec<Vec3>, Vec<f32>) = (0..count).map(|it| shape.facing(it).normalize_and_length()).unzip();
    let neighbours = neighbours(shape);
    let around = |triangle: u32| neighbours[triangle as usize].into_iter().flatten();

    // Areas are compared coarsely, so that rounding does not give a scaled copy other seeds.
    let mut seeds: Vec<u32> = (0..count).collect();
    seeds.par_sort_by_key(|&triangle| Reverse((areas[triangle as usize].to_bits() + (1 << 14)) >> 15));
    let (mut regions, mut owners) = (Vec::new(), vec![None; count as usize]);
    for seed in seeds {
        if owners[seed as usize].is_some() {
            continue;
        }
        let (mut axis, mut triangles) = (normals[seed as usize], Vec::new());
        // A curved region is grown again around its mean normal, or it would lean the way of its seed.
        for regrowths_left in (0..=REGROWTHS).rev() {
            triangles.drain(..).for_each(|triangle: u32| owners[triangle as usize] = None);
            triangles.push(seed);
            owners[seed as usize] = Some(regions.len());
            let mut grown = 0;
            while let Some(&triangle) = triangles.get(grown) {
                for Neighbour { triangle, is_smooth } in around(triangle) {
                    let fits = normals[triangle as usize].dot(axis) > if is_smooth { CURVE_LIMIT } else { FLAT };
                    if fits && owners[triangle as usize].is_none() {
                        owners[triangle as usize] = Some(regions.len());
                        triangles.push(triangle);
                    }
                }
                grown += 1;
            }
            let mean =
                triangles.iter().map(|&it| normals[it as usize] * areas[it as usize]).sum::<Vec3>().normalize_or(axis);
            if regrowths_left == 0 || mean.dot(axis) > FLAT || mean.dot(normals[seed as usize]) < CURVE_LIMIT {
                break;
            }
            axis = mean;
        }
        regions.push(Region { axis, triangles, width: 0.0 });
    }

    absorb_thin(shape, density, &neighbours, &mut owners, &mut regions);
    regions.retain(|region| !region.triangles.is_empty());
    regions
}

/// Measures each region's width, and moves the triangles of thin ones to a neighbour.
fn absorb_thin(
    shape: &Shape,
    density: f32,
    neighbours: &[Neighbours],
    owners: &mut [Option<usize>],
    regions: &mut [Region],
) {
    let around = |triangle: u32| neighbours[triangle as usize].into_iter().flatten();
    // Hosts come earlier than their guests, so each has settled by the time that it is asked.
    for guest in 0..regions.len() {
        let triangles = &regions[guest].triangles;
        let rim = |triangle: u32| {
            let corners = shape.corners(triangle);
            let is_rim = |&edge: &usize| {
                neighbours[triangle as usize][edge].is_none_or(|it| owners[it.triangle as usize] != Some(guest))
            };
            (0..3).filter(is_rim).map(|edge| corners[edge].distance(corners[(edge + 1) % 3])).sum::<f32>()
        };
        let area: f32 = triangles.iter().map(|&triangle| shape.facing(triangle).length()).sum();
        regions[guest].width = 2.0 * area / triangles.iter().copied().map(rim).sum::<f32>();
        let Region { triangles, width, .. } = &regions[guest];
        if width * density > THIN {
            continue;
        }
        let touching = triangles.iter().flat_map(|&it| around(it)).filter_map(|it| owners[it.triangle as usize]);
        let takes = |&host: &usize| {
            triangles.iter().all(|&it| shape.facing(it).normalize().dot(regions[host].axis) > THIN_LIMIT)
        };
        let mut hosts: Vec<usize> = touching.filter(|&host| host < guest).collect();
        hosts.sort_unstable();
        hosts.dedup();
        if let Some(host) = hosts.into_iter().find(takes) {
            let triangles = std::mem::take(&mut regions[guest].triangles);
            triangles.iter().for_each(|&triangle| owners[triangle as usize] = Some(host));
            regions[host].triangles.extend(triangles);
        }
    }
}

/// For each triangle's edges. An edge that more than two share, as where a wall meets a floor, joins none.
fn neighbours(shape: &Shape) -> Vec<Neighbours> {
    // Adding 0 turns -0 into 0.
    let bits = |point: &Vec3| (point + 0.0).to_array().map(f32::to_bits);
    let mut by_place: Vec<_> = shape.points.iter().map(bits).zip(0_u32..).collect();
    by_place.par_sort_unstable();
    let mut welded = vec![0; by_place.len()];
    for same in by_place.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, vertex)| welded[vertex as usize] = u64::from(same[0].1));
    }

    let ends = |edge: u32| [edge, edge + 1].map(|end| shape.triangles[edge as usize / 3][end as usize % 3] as usize);
    let key = |[from, to]: [usize; 2]| welded[from].min(welded[to]) << 32 | welded[from].max(welded[to]);
    let mut edges: Vec<_> = (0..3 * shape.triangles.len() as u32).map(|edge| (key(ends(edge)), edge)).collect();
    edges.par_sort_unstable();
    let mut neighbours = vec![[None; 3]; shape.triangles.len()];
    for shared in edges.chunk_by(|a, b| a.0 == b.0) {
        let &[(_, ours), (_, theirs)] = shared else { continue };
        let ([a, b], [their_b, their_a]) = (ends(ours), ends(theirs));
        if welded[a] == welded[their_a] {
            let agree = |ours: usize, theirs: usize| shape.normals[ours].dot(shape.normals[theirs]) > SMOOTH;
            let is_smooth = agree(a, their_a) && agree(b, their_b);
            let edges = neighbours.as_flattened_mut();
            edges[ours as usize] = Some(Neighbour { triangle: theirs / 3, is_smooth });
            edges[theirs as usize] = Some(Neighbour { triangle: ours / 3, is_smooth });
        }
    }
    neighbours
}
