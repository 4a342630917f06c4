//! Measures a scene at rest: its bounds, and how tall its characters are.

use std::collections::HashMap;

use glam::{Affine3A, Mat4, Vec3, Vec4};
use rayon::prelude::*;

use super::rig::{Rig, RigSkin};
use crate::assets::{Assets, Document, DocumentSkin, Node};
use crate::geometry::{Bounds, JointWeights, Mesh, Transform};

/// The nodes are measured in this many jobs.
const STRETCHES: usize = 8;

/// One scene of a document, at rest.
pub(super) struct Scene<'a> {
    pub document: &'a Document,
    pub assets: &'a Assets,
    /// The scene's nodes.
    pub order: &'a [usize],
    /// Each node's matrix in the root's space.
    pub rest: &'a [Affine3A],
    pub rig: &'a Rig,
}

impl Scene<'_> {
    /// Around every model, in the root's space.
    pub fn bounds(&self) -> Bounds {
        let add = |(mut whole, mut known): (Bounds, HashMap<_, _>), &index: &usize| {
            let node = &self.document.nodes[index];
            let skin = self.rig.skin_of(node).map(|skin| &self.rig.skins[skin]);
            let frame = skin.map_or(Some(index), |skin| skin.anchor).map_or(Affine3A::IDENTITY, |node| self.rest[node]);
            let to_frame = |matrix| frame.inverse() * matrix;
            let joints: Vec<Affine3A> =
                skin.iter().flat_map(|skin| self.at_rest(self.source(skin))).map(to_frame).collect();
            for (handle, _) in &node.primitives {
                let Some(mesh) = self.assets.meshes.get(*handle) else { continue };
                let own = if skin.is_none() && node.morph_weights.iter().all(|&weight| weight == 0.0) {
                    *known.entry(handle.key).or_insert_with(|| mesh.bounds())
                } else {
                    Bounds::of((0..mesh.positions.len()).map(|vertex| bent(mesh, vertex, &node.morph_weights, &joints)))
                };
                let placed = instances(node).iter().map(|instance| own.transformed(&(frame * instance.matrix())));
                whole = placed.fold(whole, Bounds::union);
            }
            (whole, known)
        };
        // Each stretch of nodes measures a mesh that they share once.
        let stretches = self.order.par_chunks(self.order.len().div_ceil(STRETCHES).max(1));
        stretches.map(|nodes| nodes.iter().fold(Default::default(), add).0).reduce(Bounds::default, Bounds::union)
    }

    /// For each of the rig's skins, the plane that runs from 0 at its character's sole to 1 at the crown.
    /// `up` is in the root's space.
    pub fn heights(&self, up: Vec3) -> Vec<Vec4> {
        let skins = &self.rig.skins;
        let levels: Vec<Vec4> = skins.iter().map(|skin| self.level(skin, up)).collect();
        let mut extents = vec![(f32::INFINITY, f32::NEG_INFINITY); skins.len()];
        for node in self.order.iter().map(|&node| &self.document.nodes[node]) {
            let Some(skin) = self.rig.skin_of(node) else { continue };
            let (sole, crown) = &mut extents[skins[skin].leader];
            let meshes = node.primitives.iter().filter_map(|&(mesh, _)| self.assets.meshes.get(mesh));
            for level in meshes.flat_map(|mesh| &mesh.positions).map(|position| levels[skin].dot(position.extend(1.0)))
            {
                (*sole, *crown) = (sole.min(level), crown.max(level));
            }
        }
        let height = |(skin, level): (&RigSkin, Vec4)| match extents[skin.leader] {
            (sole, crown) if crown > sole => (level - Vec4::W * sole) / (crown - sole),
            // What lies flat is all crown.
            _ => Vec4::W,
        };
        skins.iter().zip(levels).map(height).collect()
    }

    /// The plane that gives how high a vertex of this skin lies in the bind pose, the same for a whole character.
    fn level(&self, skin: &RigSkin, up: Vec3) -> Vec4 {
        let leader = &self.rig.skins[skin.leader];
        let (own, led) = (self.source(skin), self.source(leader));
        let through = |matrix: Affine3A, plane: Vec4| Mat4::from(matrix).transpose() * plane;
        // Each skin may be bound in a space of its own. A joint that both have leads from one to the other.
        let shared = |(node, inverse_bind): (&usize, &Affine3A)| {
            let joint = led.joints.iter().position(|other| other == node)?;
            Some(led.inverse_bind[joint].inverse() * *inverse_bind)
        };
        let is_leader = skin.source == leader.source;
        if let Some(to_leader) = own.joints.iter().zip(&own.inverse_bind).filter(|_| !is_leader).find_map(shared) {
            return through(to_leader, self.level(leader, up));
        }
        let levels: Vec<Vec4> = self.at_rest(own).map(|matrix| through(matrix, up.extend(0.0))).collect();
        let (slope, offset) = (levels[skin.top].truncate(), levels[skin.top].w);
        // Where the joints disagree the file was saved in another pose, and its top joint may lean.
        let is_at_bind = levels.iter().all(|level| level.truncate().distance(slope) <= 0.01 * slope.length());
        if is_at_bind { slope } else { nearest_axis(slope) * slope.length() }.extend(offset)
    }

    /// What each joint does to its vertices at rest, from the mesh's space to the root's.
    fn at_rest(&self, skin: &DocumentSkin) -> impl Iterator<Item = Affine3A> {
        skin.joints.iter().zip(&skin.inverse_bind).map(|(&node, inverse_bind)| self.rest[node] * *inverse_bind)
    }

    fn source(&self, skin: &RigSkin) -> &DocumentSkin {
        &self.document.skins[skin.source]
    }
}

/// Where a node's mesh is drawn, relative to the node.
pub(super) fn instances(node: &Node) -> &[Transform] {
    if node.instances.is_empty() { const { &[Transform::at(Vec3::ZERO)] } } else { &node.instances }
}

/// Whichever of ±X, ±Y and ±Z is closest.
pub(super) fn nearest_axis(direction: Vec3) -> Vec3 {
    Vec3::AXES[direction.abs().max_position()] * direction.signum()
}

/// A vertex after morphing and, if there are `joints`, skinning.
fn bent(mesh: &Mesh, vertex: usize, morph_weights: &[f32], joints: &[Affine3A]) -> Vec3 {
    let targets = mesh.morph_targets.iter().zip(morph_weights);
    let offsets = targets.filter_map(|(target, weight)| Some(*target.positions.get(vertex)? * *weight));
    let position = mesh.positions[vertex] + offsets.sum::<Vec3>();
    let Some(JointWeights { joints: numbers, weights }) = mesh.joints.get(vertex).filter(|_| !joints.is_empty()) else {
        return position;
    };
    let pull =
        |(&joint, &weight): (&u16, &f32)| Some(joints.get(usize::from(joint))?.transform_point3(position) * weight);
    numbers.iter().zip(weights).filter_map(pull).sum()
}
