//! The hierarchy of boxes around the casters, split by the surface area heuristic.

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use crate::bake::level::{Face, Level};

/// Children of a node.
pub(super) const WIDTH: usize = 8;
/// A child with this bit is a leaf: its first triangle times 8, plus how many it has.
pub(super) const LEAF: u32 = 1 << 31;
const LEAF_TRIANGLES: usize = 4;
const BINS: usize = 8;
/// Deeper than this, splits are even, which bounds the depth.
const UNEVEN_DEPTH: usize = 12;
/// The most children that can wait during a traversal.
pub(super) const STACK: usize = 256;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node {
    /// Each child's least and greatest corner.
    pub boxes: [[Vec3; 2]; WIDTH],
    pub children: [u32; WIDTH],
    /// For each octant of directions: the children from far to near, in four bits each.
    pub orders: [u32; 8],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    /// The normal's dot product with any point of it.
    pub offset: f32,
    pub face: u32,
    pub is_cut_out: bool,
}

/// The root is the first node.
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub triangles: Vec<Triangle>,
}

#[derive(Clone, Copy)]
struct Extent {
    min: Vec3A,
    max: Vec3A,
}

impl Extent {
    const EMPTY: Self = Self { min: Vec3A::MAX, max: Vec3A::MIN };

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.dot(Vec3A::new(size.y, size.z, size.x))
    }

    /// Doubled.
    fn centre(self) -> Vec3A {
        self.min + self.max
    }
}

/// A face's box and number.
type Item = (Extent, u32);

/// The tree while it is built.
enum Branch {
    Leaf(usize),
    Fork(Vec<(Extent, Branch)>),
}

impl Tree {
    pub fn new(level: &Level) -> Self {
        let item = |(index, face): (usize, &Face)| {
            // The margin covers the rounding of the box test.
            let ([a, b, c], margin) = (face.corners.map(Vec3A::from), face.lift / 2.0);
            let extent = Extent { min: a.min(b).min(c) - margin, max: a.max(b).max(c) + margin };
            level.part(face).casts.then_some((extent, index as u32))
        };
        let mut items: Vec<Item> = level.faces.par_iter().enumerate().filter_map(item).collect();
        let mut nodes = Vec::new();
        flatten(&fork(&mut items, 0), &mut nodes, &mut 0);
        let triangle = |&(_, index): &Item| {
            let face @ &Face { corners, normal, .. } = &level.faces[index as usize];
            let is_cut_out = level.part(face).instance.surface.cut_out.is_some();
            Triangle { corners, normal, offset: normal.dot(corners[0]), face: index, is_cut_out }
        };
        Self { nodes, triangles: items.par_iter().map(triangle).collect() }
    }
}

/// Splits the largest group until there is one for each child.
fn fork(items: &mut [Item], depth: usize) -> Vec<(Extent, Branch)> {
    let extent = |items: &[Item]| items.iter().fold(Extent::EMPTY, |all, item| all.union(item.0));
    let is_large = items.len() > 2048;
    let mut groups = vec![(Extent::EMPTY, items)];
    while groups.len() < WIDTH {
        let splittable = (0..groups.len()).filter(|&index| groups[index].1.len() > LEAF_TRIANGLES);
        let Some(largest) = splittable.max_by_key(|&index| groups[index].0.area().to_bits()) else { break };
        let (_, items) = groups.remove(largest);
        let middle = if depth < UNEVEN_DEPTH { partition(items) } else { None };
        let halves = items.split_at_mut(middle.unwrap_or(items.len() / 2));
        groups.splice(largest..largest, [halves.0, halves.1].map(|half| (extent(half), half)));
    }
    let branch = |(_, items): (Extent, &mut [Item])| match items.len() {
        count @ ..=LEAF_TRIANGLES => (extent(items), Branch::Leaf(count)),
        _ => {
            let children = fork(items, depth + 1);
            (children.iter().fold(Extent::EMPTY, |all, child| all.union(child.0)), Branch::Fork(children))
        }
    };
    groups.retain(|group| !group.1.is_empty());
    if is_large { groups.into_par_iter().map(branch).collect() } else { groups.into_iter().map(branch).collect() }
}

/// Moves the items on one side of the cheapest plane to the front, and counts them.
fn partition(items: &mut [Item]) -> Option<usize> {
    let centres = items.iter().map(|item| Extent { min: item.0.centre(), max: item.0.centre() });
    let Extent { min, max } = centres.fold(Extent::EMPTY, Extent::union);
    let scale = (BINS as f32 - 0.01) / (max - min).max(Vec3A::splat(1e-20));
    let bins_of = |item: &Item| ((item.0.centre() - min) * scale).as_uvec3();
    let mut bins = [[(Extent::EMPTY, 0.0); BINS]; 3];
    for item in &*items {
        for (bins, bin) in bins.iter_mut().zip(bins_of(item).to_array()) {
            let (extent, count) = &mut bins[bin as usize];
            (*extent, *count) = (extent.union(item.0), *count + 1.0);
        }
    }
    let (mut least, mut best) = (f32::INFINITY, None);
    for (axis, bins) in bins.iter().enumerate() {
        let (mut costs, mut above, mut below) = ([0.0; BINS], bins[BINS - 1], bins[0]);
        for plane in 1..BINS {
            costs[plane] += below.0.area() * below.1;
            costs[BINS - plane] += above.0.area() * above.1;
            below = (below.0.union(bins[plane].0), below.1 + bins[plane].1);
            above = (above.0.union(bins[BINS - 1 - plane].0), above.1 + bins[BINS - 1 - plane].1);
        }
        for (plane, &cost) in costs.iter().enumerate().skip(1) {
            if cost < least && bins[BINS - 1].1 > 0.0 {
                (least, best) = (cost, Some((axis, plane as u32)));
            }
        }
    }
    let ((axis, plane), mut count) = (best?, 0);
    for index in 0..items.len() {
        let is_below = bins_of(&items[index])[axis] < plane;
        items.swap(index, count);
        count += usize::from(is_below);
    }
    Some(count)
}

/// Adds a node and all below it, and gives its number. `placed` counts the triangles of the leaves so far.
fn flatten(children: &[(Extent, Branch)], nodes: &mut Vec<Node>, placed: &mut u32) -> u32 {
    let order = |octant: usize| {
        let direction = Vec3A::from([1, 2, 4].map(|bit| if octant & bit == 0 { 1.0 } else { -1.0 }));
        let depth = |slot: u32| children.get(slot as usize).map_or(0.0, |child| child.0.centre().dot(direction));
        let mut slots: [u32; WIDTH] = std::array::from_fn(|slot| slot as u32);
        slots.sort_unstable_by(|&a, &b| depth(a).total_cmp(&depth(b)));
        slots.iter().fold(0, |order, slot| order << 4 | slot)
    };
    // No ray reaches the box of a missing child.
    let index = nodes.len();
    nodes.push(Node { boxes: [[Vec3::MAX; 2]; WIDTH], children: [LEAF; WIDTH], orders: std::array::from_fn(order) });
    for (slot, (extent, branch)) in children.iter().enumerate() {
        nodes[index].boxes[slot] = [extent.min.into(), extent.max.into()];
        nodes[index].children[slot] = match *branch {
            Branch::Fork(ref children) => flatten(children, nodes, placed),
            Branch::Leaf(count) => LEAF | std::mem::replace(placed, *placed + count as u32) << 3 | count as u32,
        };
    }
    index as u32
}
