//! A surface of polygons that is stitched from rings, and then dressed: a garment is cut out of the skin along
//! any curve and lifted off it. So clothes have hems, bend with the body, and hide no triangles.

use std::collections::HashMap;

use moonwake::prelude::*;

use super::weights::Weights;

/// A cut that passes this close to a point goes through it, in metres.
const SNAP: f32 = 0.003;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Head,
    Torso,
    Arm,
    Leg,
}

/// Skin or cloth.
#[derive(Clone, Copy)]
pub struct Layer {
    pub color: Vec3,
    /// How far it stands off the skin at two heights, as pairs of height and distance.
    pub lift: [(f32, f32); 2],
}

impl Layer {
    pub const fn even(color: Vec3, lift: f32) -> Self {
        Self { color, lift: [(0.0, lift), (1.0, lift)] }
    }

    fn lift_at(&self, height: f32) -> f32 {
        let [from, to] = self.lift;
        from.1.lerp(to.1, smoothstep(from.0, to.0, height))
    }
}

/// About how far a point lies inside one edge of a garment, in metres.
pub type Edge<'a> = &'a dyn Fn(Vec3) -> f32;

#[derive(Clone, Copy)]
struct Point {
    position: Vec3,
    normal: Vec3,
    weights: Weights,
}

#[derive(Clone)]
struct Face {
    corners: Vec<usize>,
    part: Part,
    layer: usize,
}

pub struct Form {
    points: Vec<Point>,
    faces: Vec<Face>,
    layers: Vec<Layer>,
}

/// Each item with the next, and the last with the first.
fn around(ring: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

impl Form {
    pub fn new(skin: Vec3) -> Self {
        Self { points: Vec::new(), faces: Vec::new(), layers: vec![Layer::even(skin, 0.0)] }
    }

    pub fn point(&mut self, position: Vec3, weights: Weights) -> usize {
        self.points.push(Point { position, normal: Vec3::ZERO, weights });
        self.points.len() - 1
    }

    pub fn face(&mut self, part: Part, mut corners: Vec<usize>) {
        corners.dedup();
        let position = |corner: usize| self.points[corner].position - self.points[corners[0]].position;
        let area: Vec3 = around(&corners).map(|(a, b)| position(a).cross(position(b))).sum();
        corners.iter().for_each(|&corner| self.points[corner].normal += area.normalize_or_zero());
        self.faces.push(Face { corners, part, layer: 0 });
    }

    /// Joins each ring to the next. They run clockwise, seen from the first. One of a single point closes an end.
    pub fn stitch(&mut self, part: Part, rings: &[Vec<usize>]) {
        for pair in rings.windows(2) {
            let at = |ring: usize, index: usize| pair[ring][index % pair[ring].len()];
            for index in 0..pair[0].len().max(pair[1].len()) {
                self.face(part, vec![at(0, index), at(0, index + 1), at(1, index + 1), at(1, index)]);
            }
        }
    }

    /// Lays cloth over what lies inside all the edges, for each of several pieces.
    pub fn wear(&mut self, layer: Layer, pieces: &[(&[Part], &[Edge])]) {
        self.layers.push(layer);
        for (parts, edges) in pieces {
            let mut inside: Vec<_> = (0..self.faces.len()).filter(|&at| parts.contains(&self.faces[at].part)).collect();
            edges.iter().for_each(|edge| self.cut(&mut inside, edge));
            inside.into_iter().for_each(|face| self.faces[face].layer = self.layers.len() - 1);
        }
    }

    /// Splits the faces that the edge crosses, and keeps in the list what lies inside it.
    fn cut(&mut self, faces: &mut Vec<usize>, edge: Edge) {
        let depth = |point: &Point| Some(edge(point.position)).filter(|depth| depth.abs() > SNAP).unwrap_or(0.0);
        let mut depths: Vec<f32> = self.points.iter().map(depth).collect();
        let mut crossings = HashMap::new();
        for (a, b) in faces.iter().flat_map(|&face| around(&self.faces[face].corners)) {
            if depths[a] * depths[b] < 0.0 && !crossings.contains_key(&(a, b)) {
                let (from, to, share) = (self.points[a], self.points[b], depths[a] / (depths[a] - depths[b]));
                crossings.extend([((a, b), self.points.len()), ((b, a), self.points.len())]);
                depths.push(0.0);
                self.points.push(Point {
                    position: from.position.lerp(to.position, share),
                    normal: from.normal.normalize().lerp(to.normal.normalize(), share),
                    weights: from.weights.lerp(to.weights, share),
                });
            }
        }
        // Their neighbours take the new points too, or bending would open cracks.
        for face in &mut self.faces {
            if around(&face.corners).any(|(a, b)| depths[a] * depths[b] < 0.0) {
                let split = |(a, b)| [Some(a), crossings.get(&(a, b)).copied()];
                face.corners = around(&face.corners).flat_map(split).flatten().collect();
            }
        }
        faces.retain(|&index| {
            let face = self.faces[index].clone();
            let has = |sign: f32| face.corners.iter().any(|&corner| depths[corner] * sign > 0.0);
            let half = |sign: f32| face.corners.iter().copied().filter(|&at| depths[at] * sign >= 0.0).collect();
            if has(1.0) && has(-1.0) {
                self.faces[index].corners = half(1.0);
                self.faces.push(Face { corners: half(-1.0), ..face });
            }
            has(1.0)
        });
    }

    /// `flush` tints bare skin by position.
    pub fn into_mesh(self, flush: impl Fn(Vec3) -> Vec3) -> Mesh {
        let (mut mesh, mut made, mut indices) = (Mesh::default(), HashMap::new(), Vec::new());
        // The foot of a hem is in the upper layer's shade, at the lower layer's level.
        let mut vertex = |point: usize, layer: usize, level: usize| {
            *made.entry((point, layer, level)).or_insert_with(|| {
                let Point { position, normal, weights } = self.points[point];
                // Loose cloth hangs in folds, which slant.
                let (lift, slant) = (self.layers[level].lift_at(position.y), position.y + 0.6 * position.x.abs());
                let slack = smoothstep(0.006, 0.016, lift) * f32::from(position.y > 0.1);
                let fold =
                    |shift: f32| slack * noise(vec2((position.x + position.z) * 11.0, slant * 13.0 + shift), 64, 70);
                let lifted = position + normal.normalize() * lift * (1.0 + 0.3 * fold(0.0));
                let normal = normal.normalize() + Vec3::Y * 0.4 * (fold(-0.25) - fold(0.25));
                let shade = if layer == level { 1.0 + 0.16 * fold(0.0) } else { 0.3 };
                let tint = if layer == 0 { flush(position) } else { Vec3::splat(shade) };
                mesh.positions.push(lifted.with_y(lifted.y.max(0.0)));
                mesh.normals.push(normal.normalize());
                mesh.colors.push((self.layers[layer].color * tint).extend(1.0));
                mesh.joints.push(weights.strongest());
                mesh.positions.len() as u32 - 1
            })
        };
        let sides = self.faces.iter().flat_map(|face| around(&face.corners).map(|side| (side, face.layer)));
        let layer_at: HashMap<_, _> = sides.collect();
        for &Face { ref corners, layer, .. } in &self.faces {
            for pair in corners[1..].windows(2) {
                indices.extend([corners[0], pair[0], pair[1]].map(|point| vertex(point, layer, layer)));
            }
            for (a, b) in around(corners) {
                let Some(&under) = layer_at.get(&(b, a)) else { continue };
                let height = self.points[a].position.y.midpoint(self.points[b].position.y);
                if self.layers[layer].lift_at(height) > self.layers[under].lift_at(height) {
                    let hem = [(b, layer), (a, layer), (a, under), (b, layer), (a, under), (b, under)];
                    indices.extend(hem.map(|(point, level)| vertex(point, layer, level)));
                }
            }
        }
        Mesh { indices, ..mesh }
    }
}
