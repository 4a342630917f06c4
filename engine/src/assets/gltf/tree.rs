//! Checks that the nodes form a forest, and finds each scene's roots.

use indexmap::IndexSet;

use super::fault::{Checked, Place, each, fault, require};
use super::source::Source;
use crate::assets::{DocumentScene, Node};

/// Leaves room under the world's own limit for the entities that place the file.
const MAX_DEPTH: usize = 1000;

/// Gives each node its parent.
pub fn link(nodes: &mut [Node]) -> Checked {
    for parent in 0..nodes.len() {
        for at in 0..nodes[parent].children.len() {
            let child = nodes[parent].children[at];
            if let Some(first) = nodes[child].parent.replace(parent) {
                let cause =
                    format!("it is a child of both nodes[{first}] and nodes[{parent}], in a cycle or a shared branch");
                return Err(fault(cause)).behind("nodes", child);
            }
        }
    }

    let mut is_reached = vec![false; nodes.len()];
    let mut pending: Vec<(usize, usize)> = roots(nodes).map(|root| (root, 1)).collect();
    while let Some((node, depth)) = pending.pop() {
        require!(depth <= MAX_DEPTH, "nodes[{node}]: it is nested past the limit of {MAX_DEPTH} levels");
        is_reached[node] = true;
        pending.extend(nodes[node].children.iter().map(|&child| (child, depth + 1)));
    }
    // A node that no root reaches hangs from a cycle, and this many steps up from it end inside that cycle.
    let stray = is_reached.iter().position(|&reached| !reached);
    match std::iter::successors(stray, |&node| nodes[node].parent).nth(nodes.len()) {
        Some(node) => Err(fault(format!("nodes[{node}]: it is its own ancestor, in a cycle of nodes"))),
        None => Ok(()),
    }
}

pub fn read_scenes(source: &Source, nodes: &[Node]) -> Checked<Vec<DocumentScene>> {
    if source.root.scenes.is_empty() {
        return Ok(vec![DocumentScene { name: String::new(), roots: roots(nodes).collect() }]);
    }
    each("scenes", &source.root.scenes, |scene_index, scene| {
        let mut roots = IndexSet::new();
        each("nodes", &scene.nodes, |_, node| {
            match node.find("nodes", nodes)? {
                (index, Node { parent: None, .. }) => _ = roots.insert(index),
                (index, _) => {
                    source.ignore(format!("nodes[{index}] as a root of scenes[{scene_index}], since it has a parent"))
                }
            }
            Ok(())
        })?;
        Ok(DocumentScene { name: scene.name.clone().unwrap_or_default(), roots: roots.into_iter().collect() })
    })
}

fn roots(nodes: &[Node]) -> impl Iterator<Item = usize> {
    (0..nodes.len()).filter(|&node| nodes[node].parent.is_none())
}
