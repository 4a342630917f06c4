//! Loop subdivision.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;

use super::weld;
use crate::geometry::{JointWeights, Mesh};

impl Mesh {
    /// Rounded, with four triangles for each one. Vertices in the same place move together, so seams stay shut, and
    /// open edges become smooth curves. Coordinates, colours and joint weights carry over; tangents and morphs do not.
    pub fn subdivided(self) -> Self {
        // Each vertex stands for the first one in its place.
        let mut firsts = HashMap::new();
        let first = |(vertex, &position): (usize, &Vec3)| *firsts.entry(weld(position)).or_insert(vertex);
        let place: Vec<usize> = self.positions.iter().enumerate().map(first).collect();
        let edge = |a: usize, b: usize| (place[a].min(place[b]), place[a].max(place[b]));
        let has_area = |&[a, b, c]: &[usize; 3]| place[a] != place[b] && place[b] != place[c] && place[c] != place[a];
        let triangles: Vec<_> = self.triangles().filter(has_area).collect();

        let mut opposite: BTreeMap<_, Vec<Vec3>> = BTreeMap::new();
        for [a, b, c] in triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]) {
            opposite.entry(edge(a, b)).or_default().push(self.positions[c]);
        }
        // For each place, its neighbours across inner edges and along open ones.
        let mut neighbours = vec![[Vec::new(), Vec::new()]; place.len()];
        for (&(a, b), corners) in &opposite {
            let open = usize::from(corners.len() != 2);
            neighbours[a][open].push(self.positions[b]);
            neighbours[b][open].push(self.positions[a]);
        }
        let relax = |&vertex: &usize| {
            let (ring, pull) = match &neighbours[vertex] {
                [inner, open] if open.is_empty() && inner.len() > 2 => {
                    (inner, if inner.len() == 3 { 0.5625 } else { 0.375 })
                }
                [_, open] if open.len() == 2 => (open, 0.25),
                _ => return self.positions[vertex],
            };
            self.positions[vertex].lerp(ring.iter().sum::<Vec3>() / ring.len() as f32, pull)
        };

        let positions = place.iter().map(relax).collect();
        let Self { uvs, second_uvs, colors, joints, .. } = self.clone();
        let mut mesh = Self { positions, uvs, second_uvs, colors, joints, ..Self::default() };
        let mut middles = HashMap::new();
        for [a, b, c] in triangles {
            let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(a, b)| {
                *middles.entry((a.min(b), a.max(b))).or_insert_with(|| {
                    let middle = self.positions[place[a]].midpoint(self.positions[place[b]]);
                    let position = match opposite[&edge(a, b)][..] {
                        [left, right] => middle.lerp(left.midpoint(right), 0.25),
                        _ => middle,
                    };
                    mesh.add_between(a, b, position)
                })
            });
            mesh.indices.extend([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca].map(|vertex| vertex as u32));
        }
        mesh.smoothed()
    }

    /// Adds a vertex whose other values are halfway between those of `a` and `b`.
    fn add_between(&mut self, a: usize, b: usize, position: Vec3) -> usize {
        fn add<T: Copy>(values: &mut Vec<T>, a: usize, b: usize, mix: fn(T, T) -> T) {
            if !values.is_empty() {
                values.push(mix(values[a], values[b]));
            }
        }
        add(&mut self.uvs, a, b, glam::Vec2::midpoint);
        add(&mut self.second_uvs, a, b, glam::Vec2::midpoint);
        add(&mut self.colors, a, b, glam::Vec4::midpoint);
        add(&mut self.joints, a, b, strongest_joints);
        self.positions.push(position);
        self.positions.len() - 1
    }
}

/// The four joints with the most weight in both.
fn strongest_joints(a: JointWeights, b: JointWeights) -> JointWeights {
    let mut sums = BTreeMap::new();
    for (joint, weight) in [a, b].into_iter().flat_map(|one| one.joints.into_iter().zip(one.weights)) {
        *sums.entry(joint).or_insert(0.0) += weight;
    }
    let mut ranked: Vec<(u16, f32)> = sums.into_iter().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.resize(4, (0, 0.0));
    let total = ranked.iter().map(|joint| joint.1).sum::<f32>().max(f32::MIN_POSITIVE);
    JointWeights {
        joints: std::array::from_fn(|rank| ranked[rank].0),
        weights: std::array::from_fn(|rank| ranked[rank].1 / total),
    }
}
