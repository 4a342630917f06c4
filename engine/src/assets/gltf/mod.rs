//! Reads glTF 2.0. Each index, count and number is checked where it is used, so a fault names its place.

mod accessor;
mod budget;
mod buffers;
mod clips;
mod component;
mod container;
mod fault;
mod files;
mod images;
mod materials;
mod meshes;
mod meshopt;
mod nodes;
mod primitive;
mod schema;
mod skins;
mod source;
#[cfg(test)]
pub(crate) mod tests;
mod transforms;
mod tree;
mod vertices;
mod with_occlusion;
mod write;

use std::cell::RefCell;
use std::path::Path;

use self::budget::Budget;
use self::container::Container;
use self::fault::{Checked, Place, each};
use self::files::{Files, MAX_FILE_BYTES};
use self::materials::Materials;
use self::source::Source;
pub use self::with_occlusion::OcclusionCopy;
pub(crate) use self::write::GlbWriter;
use super::{Assets, Document, Origin, Texture};
use crate::{Error, Result};

/// Reads a `.gltf` or `.glb` file, and adds the meshes, materials and textures that its nodes show to
/// `assets`. An error names the place in the file and the cause, and leaves `assets` as it was.
pub fn load_gltf(path: &Path, assets: &mut Assets) -> Result<Document> {
    read_gltf(&Origin::Disk, path, assets)
}

pub(crate) fn read_gltf(origin: &Origin, path: &Path, assets: &mut Assets) -> Result<Document> {
    let bytes = origin.read(path, MAX_FILE_BYTES)?;
    let mut grown = assets.clone();
    let document = read(origin, path, &bytes, &mut grown).map_err(|fault| Error::reading(path, fault))?;
    *assets = grown;
    Ok(document)
}

/// Reads a PNG, JPEG or WebP file of colours, with the checks that a glTF file's images get.
pub fn load_texture(path: &Path) -> Result<Texture> {
    read_texture(&Origin::Disk, path)
}

pub(crate) fn read_texture(origin: &Origin, path: &Path) -> Result<Texture> {
    images::color_texture(&origin.read(path, MAX_FILE_BYTES)?).map_err(|fault| Error::reading(path, fault))
}

fn read(origin: &Origin, path: &Path, bytes: &[u8], assets: &mut Assets) -> Checked<Document> {
    let Container { root, binary, unknown_extensions } = Container::parse(bytes)?;
    let mut files = Files::beside(origin, path);
    let buffers = buffers::fetch_buffers(&root, binary, &mut files)?;
    let budget = Budget::for_input(bytes.len() + files.bytes_read());
    let views = each("bufferViews", &root.buffer_views, |_, view| buffers::read_view(view, &buffers, &budget))?;
    let ignored = RefCell::new(unknown_extensions.into_iter().map(|name| format!("the extension {name}")).collect());
    let source = Source { root: &root, views, budget, ignored };

    let mut materials = Materials::new(&source);
    let meshes = meshes::add_meshes(&source, &mut materials, assets)?;
    let skins = each("skins", &root.skins, |_, skin| skins::read_skin(&source, skin))?;
    let mut nodes = each("nodes", &root.nodes, |_, node| nodes::read_node(&source, node, &meshes))?;
    tree::link(&mut nodes)?;
    let scenes = tree::read_scenes(&source, &nodes)?;
    let default_scene = root.scene.map_or(Ok(0), |scene| Ok(scene.find("scenes", &scenes)?.0)).within("scene")?;
    let clips = each("animations", &root.animations, |index, clip| clips::read_clip(&source, index, clip, &nodes))?;
    // The slowest part comes last, so that other faults are found quickly.
    materials.images.decode(&source, &mut files, assets)?;

    let files = std::iter::once(path.into()).chain(files.into_paths()).collect();
    let ignored = source.ignored.into_inner().into_iter().collect();
    Ok(Document { nodes, scenes, default_scene, skins, clips, ignored, files })
}
