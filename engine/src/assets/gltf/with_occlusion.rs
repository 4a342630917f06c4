//! Writes a copy of a glTF file that uses an occlusion texture. All else in it stays as it is.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::container::{glb, parse_json, split};
use super::fault::Checked;
use super::files::{Files, MAX_FILE_BYTES};
use crate::assets::Origin;
use crate::assets::input_file::read_bytes;
use crate::{Error, Result};

/// How a copy of a glTF file gets its occlusion.
pub struct OcclusionCopy<'a> {
    /// The picture.
    pub png: &'a [u8],
    /// The nodes whose meshes use it.
    pub nodes: &'a [usize],
    /// Which `TEXCOORD` set it is read at.
    pub uv_set: usize,
    /// Whether the copy is a `.glb` file, not a `.gltf` file.
    pub is_binary: bool,
}

impl OcclusionCopy<'_> {
    /// The copy of a file that [`load_gltf`](super::load_gltf) takes. It needs no files beside it.
    pub fn of(&self, path: &Path) -> Result<Vec<u8>> {
        self.rewrite(path, &read_bytes(path, MAX_FILE_BYTES)?).map_err(|fault| Error::reading(path, fault))
    }

    fn rewrite(&self, path: &Path, bytes: &[u8]) -> Checked<Vec<u8>> {
        let (json, binary) = split(bytes)?;
        let (mut root, mut files) =
            (parse_json::<Value>(&encoding_rs::UTF_8.decode(json).0)?, Files::beside(&Origin::Disk, path));
        for list in ["buffers", "images"] {
            for uri in items(&mut root, list).filter_map(|item| item.get_mut("uri")) {
                if let Some(name) = uri.as_str().filter(|name| !name.starts_with("data:")) {
                    *uri = data_uri(&files.fetch(name)?);
                }
            }
        }
        if let (Some(binary), false, Some(first)) = (binary, self.is_binary, items(&mut root, "buffers").next()) {
            first["uri"] = data_uri(binary);
        }

        let image = append(&mut root, "images", json!({"uri": data_uri(self.png)}));
        let texture = append(&mut root, "textures", json!({"source": image}));
        let meshes: BTreeSet<_> = self.nodes.iter().filter_map(|&node| root["nodes"][node]["mesh"].as_u64()).collect();
        // Other meshes may share a material, so these get copies.
        let mut copies = HashMap::new();
        for mesh in meshes.into_iter().map(|mesh| mesh as usize) {
            for index in 0..root["meshes"][mesh]["primitives"].as_array().map_or(0, Vec::len) {
                let primitive = &root["meshes"][mesh]["primitives"][index];
                if primitive["attributes"].get(format!("TEXCOORD_{}", self.uv_set)).is_none() {
                    continue;
                }
                let copy = *copies.entry(primitive["material"].as_u64()).or_insert_with_key(|old| {
                    let mut material = old.map_or(json!({}), |old| root["materials"][old as usize].clone());
                    material["occlusionTexture"] = json!({"index": texture, "texCoord": self.uv_set});
                    append(&mut root, "materials", material)
                });
                root["meshes"][mesh]["primitives"][index]["material"] = copy.into();
            }
        }
        let json = root.to_string().into_bytes();
        if self.is_binary { glb(&json, binary) } else { Ok(json) }
    }
}

fn items<'a>(root: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
    root.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Gives the new item's index.
fn append(root: &mut Value, list: &str, item: Value) -> usize {
    let mut all: Vec<_> = items(root, list).map(Value::take).collect();
    all.push(item);
    let index = all.len() - 1;
    root[list] = all.into();
    index
}

fn data_uri(bytes: &[u8]) -> Value {
    let kind = image::guess_format(bytes).map_or("application/octet-stream", |format| format.to_mime_type());
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)).into()
}
