//! What all copies of a document's scene share.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec3, Vec4};

use super::measure::{self, Scene};
use super::rig::Rig;
use crate::assets::{Assets, Document, Property};
use crate::geometry::{Bounds, Transform};
use crate::systems::Animator;
use crate::systems::animation::Tracks;

/// Worked out once for a scene. [`spawn_document`](super::spawn_document) keeps it on its first copy's root.
pub(crate) struct Blueprint {
    pub document: Arc<Document>,
    /// The scene's nodes, parents first.
    pub order: Vec<usize>,
    pub(super) rig: Rig,
    /// In the root's space.
    pub bounds: Bounds,
    pub animator: Option<Animator>,
    /// By node.
    pub(super) node_tracks: HashMap<usize, Arc<Tracks>>,
    pub(super) morph_tracks: HashMap<usize, Arc<Tracks>>,
    /// By the rig's leading skins.
    pub(super) joint_tracks: HashMap<usize, Arc<Tracks>>,
    scene: usize,
    /// Each node's matrix in the root's space, at rest.
    rest: Vec<Affine3A>,
    /// Each skin's height, for each of the six ways in which the root's axes can point up.
    heights: [OnceLock<Vec<Vec4>>; 6],
}

impl Blueprint {
    pub fn new(document: Arc<Document>, scene: usize, assets: &Assets) -> Self {
        let nodes = &document.nodes;
        let order = parents_first(&document, document.scenes[scene].roots.iter().copied());
        // Joints may lie outside the scene that they bend.
        let all = parents_first(&document, (0..nodes.len()).filter(|&node| nodes[node].parent.is_none()));
        let mut rest = vec![Affine3A::IDENTITY; nodes.len()];
        for &index in &all {
            let local = nodes[index].transform.matrix();
            rest[index] = nodes[index].parent.map_or(local, |parent| rest[parent] * local);
        }
        let rig = Rig::new(&document, &all, &order);

        let [mut node_tracks, mut morph_tracks, mut joint_tracks] = [(); 3].map(|()| HashMap::<_, Tracks>::new());
        for (clip, channels) in document.clips.iter().map(|clip| &clip.channels).enumerate() {
            for (index, channel) in channels.iter().enumerate() {
                if channel.property == Property::MorphWeights {
                    morph_tracks.entry(channel.node).or_default().push(clip, index, 0);
                    continue;
                }
                if rig.bones[channel.node].is_none() {
                    node_tracks.entry(channel.node).or_default().push(clip, index, 0);
                }
                for member in rig.members.get(&channel.node).into_iter().flatten() {
                    joint_tracks.entry(member.skin).or_default().push(clip, index, member.joint);
                }
            }
        }
        let share =
            |tracks: HashMap<usize, Tracks>| tracks.into_iter().map(|(key, tracks)| (key, tracks.into())).collect();
        Self {
            bounds: Scene { document: &document, assets, order: &order, rest: &rest, rig: &rig }.bounds(),
            animator: (!document.clips.is_empty()).then(|| Animator::new(document.clone())),
            node_tracks: share(node_tracks),
            morph_tracks: share(morph_tracks),
            joint_tracks: share(joint_tracks),
            heights: Default::default(),
            order,
            rig,
            document,
            scene,
            rest,
        }
    }

    pub fn is_of(&self, document: &Arc<Document>, scene: usize) -> bool {
        Arc::ptr_eq(&self.document, document) && self.scene == scene
    }

    /// `Skin::height` for each of the rig's skins. A copy that is placed leaning is measured as if upright.
    pub fn heights(&self, assets: &Assets, place: &Transform) -> &[Vec4] {
        let up = measure::nearest_axis(place.rotation.inverse() * Vec3::Y * place.scale.signum());
        let way = up.abs().max_position() * 2 + usize::from(up.element_sum() < 0.0);
        let scene = Scene { document: &self.document, assets, order: &self.order, rest: &self.rest, rig: &self.rig };
        self.heights[way].get_or_init(|| scene.heights(up))
    }
}

/// The nodes under `roots`, depth first.
fn parents_first(document: &Document, roots: impl DoubleEndedIterator<Item = usize>) -> Vec<usize> {
    let (mut order, mut waiting) = (Vec::new(), Vec::from_iter(roots.rev()));
    while let Some(node) = waiting.pop() {
        order.push(node);
        waiting.extend(document.nodes[node].children.iter().rev());
    }
    order
}
