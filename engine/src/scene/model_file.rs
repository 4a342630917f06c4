//! A glTF file, which is loaded once however often a scene places it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::effects;
use super::emitters::Effect;
use super::stamps::Stamps;
use super::traits::{self, Traits};
use super::values::Choice;
use crate::assets::{Assets, Document, Origin, read_gltf};
use crate::error::unknown;
use crate::systems::Blueprint;
use crate::{Error, Result};

pub(super) struct ModelFile {
    /// As the scene first named it.
    pub path: PathBuf,
    /// The same for every way of naming it.
    identity: PathBuf,
    pub stamps: Stamps,
    pub document: Arc<Document>,
    /// For each node.
    pub traits: Vec<Traits>,
    /// Each node that has one, with its emitter.
    pub emitters: Vec<(usize, Effect)>,
    /// What is passed over, each as a phrase.
    pub ignored: Vec<String>,
    /// For each of its scenes. The survey, the start, every rewind and a bake all spawn from the same one.
    blueprints: Vec<OnceLock<Blueprint>>,
}

impl ModelFile {
    pub(super) fn load(origin: &Origin, path: &Path, assets: &mut Assets) -> Result<Self> {
        // Noted first, so that a save during the load is seen as a change.
        let mut stamps = Stamps::default();
        stamps.note(origin, path);
        let document = Arc::new(read_gltf(origin, path, assets)?);
        document.files.iter().for_each(|file| stamps.note(origin, file));
        let mut ignored = document.ignored.clone();
        let traits = traits::of_nodes(&document, &mut ignored).map_err(|cause| Error::reading(path, cause))?;
        let emitters = effects::of_nodes(&document).map_err(|cause| Error::reading(path, cause))?;
        let (identity, blueprints) = (origin.identity(path), document.scenes.iter().map(|_| OnceLock::new()).collect());
        Ok(Self { path: path.into(), identity, stamps, document, traits, emitters, ignored, blueprints })
    }

    pub(super) fn blueprint(&self, scene: usize, assets: &Assets) -> &Blueprint {
        self.blueprints[scene].get_or_init(|| Blueprint::new(self.document.clone(), scene, assets))
    }

    /// The one among `files` that `path` leads to.
    pub(super) fn find<'a>(files: &'a [Arc<Self>], origin: &Origin, path: &Path) -> Option<&'a Arc<Self>> {
        let identity = origin.identity(path);
        files.iter().find(|file| file.identity == identity)
    }

    pub(super) fn free(&self, assets: &mut Assets) {
        for &(mesh, material) in self.document.nodes.iter().flat_map(|node| &node.primitives) {
            let textures = assets.materials.get(material).map(|material| material.textures());
            textures.into_iter().flatten().flatten().for_each(|used| assets.textures.remove(used.texture));
            assets.materials.remove(material);
            assets.meshes.remove(mesh);
        }
    }

    /// The nodes of one of its scenes, in the file's order.
    pub(super) fn nodes_of(&self, scene: usize) -> Vec<usize> {
        let (mut nodes, mut visited) = (self.document.scenes[scene].roots.clone(), 0);
        while let Some(&node) = nodes.get(visited) {
            nodes.extend(&self.document.nodes[node].children);
            visited += 1;
        }
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// Which of the file's parts of one `kind`, which have these names, a choice means.
    pub(super) fn choose(&self, kind: &str, names: &[&str], choice: &Choice) -> std::result::Result<usize, String> {
        let cause = match choice {
            Choice::Named(name) => match names.iter().position(|known| known == name) {
                Some(index) => return Ok(index),
                None => unknown(kind, name, names.iter().copied().filter(|name| !name.is_empty())),
            },
            &Choice::Numbered(index) if index < names.len() => return Ok(index),
            Choice::Numbered(index) => format!("there is no {kind} {index}; it has {}, counted from 0", names.len()),
        };
        Err(format!("in {} {cause}", self.path.display()))
    }
}
