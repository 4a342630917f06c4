//! Finds a document's characters, and gives each one a skeleton.
//!
//! Skins whose joints meet, or hang from one another, are one character. Its skeleton runs from the nearest
//! node above all of its joints, the anchor, down to each of them, through any other nodes on the way.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::iter::successors;
use std::sync::Arc;

use crate::assets::{Document, Joint, Node, Skeleton};

pub(super) struct Rig {
    /// The skins that the scene uses, a character's together, with its leader first.
    pub skins: Vec<RigSkin>,
    /// By node, for those that live only in a skeleton: joints, and the nodes between joints.
    pub bones: Vec<Option<Member>>,
    /// By node, for everything in a skeleton. A node between an anchor and its joints may be in several.
    pub members: HashMap<usize, Vec<Member>>,
    /// From the document's skins to ours.
    numbers: HashMap<usize, usize>,
}

pub(super) struct RigSkin {
    /// Its index in the document.
    pub source: usize,
    /// The skin that poses the character's joints.
    pub leader: usize,
    /// The node that the skeleton stands on, or none for the root.
    pub anchor: Option<usize>,
    /// Which of the document skin's joints comes first in the tree.
    pub top: usize,
    pub skeleton: Arc<Skeleton>,
}

/// A joint of a leading skin's skeleton.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub skin: usize,
    pub joint: usize,
}

impl Rig {
    /// `all` is every node and `scene` those to be shown, parents first.
    pub fn new(document: &Document, all: &[usize], scene: &[usize]) -> Self {
        let nodes = &document.nodes;
        let mut rig = Self {
            skins: Vec::new(),
            bones: vec![None; nodes.len()],
            members: HashMap::new(),
            numbers: HashMap::new(),
        };
        let meshes = scene.iter().map(|&node| &nodes[node]).filter(|node| !node.primitives.is_empty());
        let used: BTreeSet<usize> =
            meshes.filter_map(|node| node.skin).filter(|&skin| !document.skins[skin].joints.is_empty()).collect();
        if used.is_empty() {
            return rig;
        }
        let is_joint: HashSet<usize> = used.iter().flat_map(|&skin| &document.skins[skin].joints).copied().collect();
        // Each node's place in `all`, and the highest joint that it is or hangs from.
        let (mut ranks, mut tops) = (vec![0; nodes.len()], vec![None; nodes.len()]);
        for (rank, &node) in all.iter().enumerate() {
            ranks[node] = rank;
            tops[node] = nodes[node].parent.and_then(|parent| tops[parent]).or(is_joint.get(&node).copied());
        }
        let shown: HashSet<usize> = scene.iter().copied().collect();
        for (character_tops, mut skins) in characters(document, &used, &tops) {
            let anchor = common_ancestor(nodes, &character_tops).filter(|anchor| shown.contains(anchor));
            // The skin that reaches highest leads, since the others are measured against it.
            skins.sort_by_key(|&skin| (document.skins[skin].joints.iter().map(|&node| ranks[node]).min(), skin));
            rig.add_character(document, &skins, anchor, &ranks, &tops);
        }
        rig
    }

    /// The skin that bends a node's mesh.
    pub fn skin_of(&self, node: &Node) -> Option<usize> {
        self.numbers.get(&node.skin.filter(|_| !node.primitives.is_empty())?).copied()
    }

    fn add_character(
        &mut self,
        document: &Document,
        skins: &[usize],
        anchor: Option<usize>,
        ranks: &[usize],
        tops: &[Option<usize>],
    ) {
        let (nodes, leader) = (&document.nodes, self.skins.len());
        let mut by_rank = BTreeMap::new();
        for &joint in skins.iter().flat_map(|&skin| &document.skins[skin].joints) {
            for node in lineage(nodes, Some(joint)).take_while(|&node| Some(node) != anchor) {
                if by_rank.insert(ranks[node], node).is_some() {
                    break;
                }
            }
        }
        let numbers: HashMap<usize, usize> = by_rank.values().copied().zip(0..).collect();
        for (joint, &node) in by_rank.values().enumerate() {
            let member = Member { skin: leader, joint };
            self.members.entry(node).or_default().push(member);
            self.bones[node] = tops[node].map(|_| member);
        }
        let members = || by_rank.values().map(|&node| &nodes[node]);
        let joint = |node: &Node| Joint {
            parent: node.parent.and_then(|parent| numbers.get(&parent).copied()),
            rest: node.transform,
        };
        let skeleton = Skeleton::new(members().map(joint).collect()).named(members().map(|node| &node.name));

        for &source in skins {
            let skin = &document.skins[source];
            let is_twin = |other: &RigSkin| {
                let other = &document.skins[other.source];
                other.joints == skin.joints && other.inverse_bind == skin.inverse_bind
            };
            // Many exporters repeat one skin for each mesh.
            let twin = self.skins[leader..].iter().position(is_twin);
            self.numbers.insert(source, twin.map_or(self.skins.len(), |twin| leader + twin));
            if twin.is_none() {
                let binding = skin.joints.iter().map(|node| numbers[node]).zip(skin.inverse_bind.iter().copied());
                let skeleton = Arc::new(skeleton.clone().bound(binding.collect()));
                let top = (0..skin.joints.len()).min_by_key(|&joint| ranks[skin.joints[joint]]).unwrap_or(0);
                self.skins.push(RigSkin { source, leader, anchor, top, skeleton });
            }
        }
    }
}

/// Groups the skins that have a top joint in common: each character's top joints, and its skins.
fn characters(
    document: &Document,
    skins: &BTreeSet<usize>,
    tops: &[Option<usize>],
) -> Vec<(BTreeSet<usize>, Vec<usize>)> {
    let mut characters: Vec<(BTreeSet<usize>, Vec<usize>)> = Vec::new();
    for &skin in skins {
        let own: BTreeSet<usize> = document.skins[skin].joints.iter().filter_map(|&joint| tops[joint]).collect();
        let mut merged = (own.clone(), vec![skin]);
        for (tops, skins) in characters.extract_if(.., |(tops, _)| !tops.is_disjoint(&own)) {
            merged.0.extend(tops);
            merged.1.extend(skins);
        }
        characters.push(merged);
    }
    characters
}

/// The lowest node that lies above all of these.
fn common_ancestor(nodes: &[Node], tops: &BTreeSet<usize>) -> Option<usize> {
    let mut shared: Vec<usize> = lineage(nodes, nodes[*tops.first()?].parent).collect();
    for &top in tops {
        let above: HashSet<usize> = lineage(nodes, nodes[top].parent).collect();
        shared.retain(|node| above.contains(node));
    }
    shared.first().copied()
}

/// A node and its ancestors, upward.
fn lineage(nodes: &[Node], node: Option<usize>) -> impl Iterator<Item = usize> {
    successors(node, |&node| nodes[node].parent)
}
