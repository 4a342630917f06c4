//! Builds small glTF files, and loads them.

mod animation;
mod bad_input;
mod compression;
mod files;
mod geometry;
mod materials;
pub(crate) mod mutation;
mod nodes;

use std::fs;
use std::io::Cursor;

use bytemuck::Pod;
use image::{DynamicImage, ImageFormat, RgbaImage};
use serde_json::{Value, json};

use super::load_gltf;
use crate::Result;
use crate::assets::{Assets, Document, Material, Texture, TextureUse};
use crate::geometry::Mesh;

const I8: u32 = 5120;
const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;

const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
const PRIMITIVE: &str = "/meshes/0/primitives/0";

#[derive(Clone)]
pub(crate) struct Model {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Model {
    /// One node with one primitive, whose positions are accessor 0.
    fn of(positions: &[[f32; 3]]) -> Self {
        let json = json!({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{}]}]});
        let mut model = Self { json, binary: Vec::new() };
        model.attribute("POSITION", "VEC3", F32, positions);
        model
    }

    fn triangle() -> Self {
        Self::of(&CORNERS)
    }

    /// Sets what a JSON pointer names, making objects on the way.
    fn set(&mut self, pointer: &str, value: impl Into<Value>) -> &mut Self {
        *pointer.split('/').skip(1).fold(&mut self.json, |parent, key| match key.parse::<usize>() {
            Ok(index) => &mut parent[index],
            Err(_) => &mut parent[key],
        }) = value.into();
        self
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    fn view<T: Pod>(&mut self, values: &[T]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": size_of_val(values)});
        self.binary.extend(bytemuck::cast_slice(values));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        self.push("bufferViews", view)
    }

    fn accessor<T: Pod>(&mut self, shape: &str, component: u32, elements: &[T]) -> usize {
        let view = self.view(elements);
        self.push(
            "accessors",
            json!({"bufferView": view, "type": shape, "componentType": component, "count": elements.len()}),
        )
    }

    fn normalized<T: Pod>(&mut self, shape: &str, component: u32, elements: &[T]) -> usize {
        let accessor = self.accessor(shape, component, elements);
        self.json["accessors"][accessor]["normalized"] = true.into();
        accessor
    }

    fn bind(&mut self, name: &str, accessor: usize) -> &mut Self {
        self.set(&format!("{PRIMITIVE}/attributes/{name}"), accessor)
    }

    fn attribute<T: Pod>(&mut self, name: &str, shape: &str, component: u32, elements: &[T]) -> &mut Self {
        let accessor = self.accessor(shape, component, elements);
        self.bind(name, accessor)
    }

    fn primitive(&mut self, property: &str, value: impl Into<Value>) -> &mut Self {
        self.set(&format!("{PRIMITIVE}/{property}"), value)
    }

    fn indices(&mut self, indices: &[u16]) -> &mut Self {
        let accessor = self.accessor("SCALAR", U16, indices);
        self.primitive("indices", accessor)
    }

    fn material(&mut self, material: Value) -> &mut Self {
        self.set("/materials", json!([material])).primitive("material", 0)
    }

    /// Adds an image, and a texture with the same index.
    fn texture(&mut self, encoded: &[u8]) -> &mut Self {
        let view = self.view(encoded);
        let image = self.push("images", json!({"bufferView": view}));
        self.push("textures", json!({"source": image}));
        self
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (length, binary) = (28 + json.len() + self.binary.len(), &self.binary[..]);
        [b"glTF", &word(2)[..], &word(length), &word(json.len()), b"JSON", &json, &word(binary.len()), b"BIN\0", binary]
            .concat()
    }

    fn load(&self) -> Loaded {
        load_bytes(&self.glb()).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert_refused(&self.glb(), cause);
    }
}

struct Loaded {
    document: Document,
    assets: Assets,
}

impl Loaded {
    fn mesh(&self) -> &Mesh {
        self.assets.meshes.get(self.document.nodes[0].primitives[0].0).unwrap()
    }

    fn material(&self) -> &Material {
        self.assets.materials.get(self.document.nodes[0].primitives[0].1).unwrap()
    }

    fn texture(&self, slot: Option<TextureUse>) -> &Texture {
        self.assets.textures.get(slot.unwrap().texture).unwrap()
    }
}

fn load_bytes(bytes: &[u8]) -> Result<Loaded> {
    let (folder, mut assets) = (tempfile::tempdir().unwrap(), Assets::default());
    let path = folder.path().join("model.glb");
    fs::write(&path, bytes).unwrap();
    let result = load_gltf(&path, &mut assets);
    let added = assets.meshes.slots().len() + assets.materials.slots().len() + assets.textures.slots().len();
    assert!(result.is_ok() || added == 0, "an error left {added} assets behind");
    result.map(|document| Loaded { document, assets })
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let Err(error) = load_bytes(bytes) else { panic!("it loaded, in spite of: {cause}") };
    assert!(error.to_string().contains(&format!("model.glb: {cause}")), "{error}");
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Of one texel.
fn png(rgba: [u8; 4]) -> Vec<u8> {
    encode(RgbaImage::from_pixel(1, 1, rgba.into()), ImageFormat::Png)
}
