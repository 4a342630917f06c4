//! From a path to a [`Scene`].

use std::path::Path;
use std::sync::Arc;

use super::description::{Description, ModelEntry};
use super::fields::Fault;
use super::model_file::ModelFile;
use super::text::SceneText;
use super::values::Choice;
use super::{PlacedModel, Scene, printable};
use crate::assets::{Assets, Material, read_hdr};
use crate::bake::{MAX_LIGHTS, is_pack};
use crate::{Error, Result};

/// Of nodes and surfaces in all models together. A few lines can place a large file many times.
const MAX_ENTITIES: usize = 2_000_000;

impl Scene {
    /// Reads a pack, a `.toml` scene file, or else a glTF file. After an error, `assets` is as it was.
    pub fn load(path: &Path, assets: &mut Assets) -> Result<Self> {
        Self::default().replaced_by(path, assets)
    }

    /// Loads a scene in this one's place. The models that have not changed are kept, and the rest are freed.
    pub(super) fn replaced_by(&self, path: &Path, assets: &mut Assets) -> Result<Self> {
        let (mut scene, mut changed) = (Self { path: path.into(), ..Self::default() }, assets.clone());
        let unchanged: Vec<_> = self.files.iter().filter(|file| file.stamps == file.stamps.now()).cloned().collect();
        scene.stamps.note(&scene.origin, path);
        let read = match is_pack(path) {
            true => scene.read_pack(&mut changed),
            false => scene.read(path, &unchanged, &mut changed).and_then(|()| scene.survey(&changed, None)),
        };
        read.map_err(|error| match error {
            Error::File { path, cause, .. } => {
                Error::reading(printable(&path.to_string_lossy()).as_ref(), printable(&cause))
            }
            other => Error::reading(path, printable(&other.to_string())),
        })?;

        let is_kept = |old: &&Arc<ModelFile>| scene.files.iter().any(|file| Arc::ptr_eq(file, old));
        self.files.iter().filter(|old| !is_kept(old)).for_each(|old| old.free(&mut changed));
        self.terrain.iter().for_each(|&(_, copy)| changed.materials.remove(copy));
        self.sprites.iter().for_each(|&(_, texture)| changed.textures.remove(texture));
        self.sheets.iter().flat_map(|(_, sheet)| &*sheet.frames).for_each(|&frame| changed.textures.remove(frame));
        self.free_bake(&mut changed);
        *assets = changed;
        Ok(scene)
    }

    pub(super) fn read(&mut self, path: &Path, unchanged: &[Arc<ModelFile>], assets: &mut Assets) -> Result {
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let text = is_toml.then(|| SceneText::read(&self.origin, path)).transpose()?;
        let (description, folder) = match &text {
            Some(text) => (Description::read(&text.parse()?).map_err(|fault| text.blame(fault))?, path.parent()),
            None => (Description::of_model(path), None),
        };
        self.folder = folder.unwrap_or(Path::new("")).into();

        let (mut entities, mut lights) = (0, description.lights.len());
        for (index, entry) in description.models.into_iter().enumerate() {
            let blame = |key: &str, error: Error| match &text {
                None => error,
                Some(text) => {
                    let trail = vec!["model".into(), index.to_string(), key.into()];
                    text.blame(Fault { trail, cause: error.to_string() })
                }
            };
            let file = self.file(&self.folder.join(&entry.file), unchanged, assets);
            let model = place(entry, file.map_err(|error| blame("file", error))?);
            let model = model.map_err(|(key, cause)| blame(key, Error::Failed(cause)))?;
            for (_, node) in model.nodes() {
                entities += 1 + node.primitives.len() * node.instances.len().max(1);
                lights += usize::from(node.light.is_some());
            }
            within(entities, MAX_ENTITIES, "nodes and surfaces").map_err(|error| blame("file", error))?;
            self.models.push(model);
        }
        within(lights, MAX_LIGHTS, "lights")?;
        self.gather_emitters(description.emitters, &self.folder.clone(), assets)?;
        (self.lights, self.environment) = (description.lights, description.environment);
        self.bake_options = description.bake;
        if let (Some(file), Some(text)) = (&self.environment.map_file, &text) {
            let file = self.folder.join(file);
            self.stamps.note(&self.origin, &file);
            let blame = |error: Error| {
                text.blame(Fault { trail: vec!["ambient".into(), "file".into()], cause: error.to_string() })
            };
            self.environment.ambient.map = Some(Arc::new(read_hdr(&self.origin, &file).map_err(blame)?));
        }
        self.sky = self.environment.sky(self.has_lights());
        self.name_cameras(description.cameras);
        self.copy_terrain_materials(assets);
        self.cut_sheets(assets)
    }

    fn file(&mut self, path: &Path, unchanged: &[Arc<ModelFile>], assets: &mut Assets) -> Result<Arc<ModelFile>> {
        // Under each of its names, since a pack follows no links.
        self.stamps.note(&self.origin, path);
        if let Some(file) = ModelFile::find(&self.files, &self.origin, path) {
            return Ok(file.clone());
        }
        let file = match ModelFile::find(unchanged, &self.origin, path) {
            Some(file) => file.clone(),
            None => Arc::new(ModelFile::load(&self.origin, path, assets)?),
        };
        self.stamps.include(&file.stamps);
        self.files.push(file.clone());
        Ok(file)
    }

    /// A material may be terrain on one node and not on the next.
    fn copy_terrain_materials(&mut self, assets: &mut Assets) {
        for model in &self.models {
            let ground = model.nodes().filter(|&(index, _)| model.traits(index).terrain == Some(true));
            for &(_, material) in ground.flat_map(|(_, node)| &node.primitives) {
                if let Some(&plain) = assets.materials.get(material)
                    && self.terrain.iter().all(|&(copied, _)| copied != material)
                {
                    self.terrain.push((material, assets.materials.add(Material { terrain: true, ..plain })));
                }
            }
        }
    }
}

fn within(count: usize, limit: usize, things: &str) -> Result {
    let refusal = || Error::Failed(format!("the scene has {count} {things} or more, and the limit is {limit}"));
    (count <= limit).then_some(()).ok_or_else(refusal)
}

/// The error has the key to blame.
fn place(entry: ModelEntry, file: Arc<ModelFile>) -> std::result::Result<PlacedModel, (&'static str, String)> {
    let choose = |key, names: Vec<&str>, choice: &Option<Choice>| {
        choice.as_ref().map(|choice| file.choose(key, &names, choice).map_err(|cause| (key, cause))).transpose()
    };
    let document = &file.document;
    let scene = choose("scene", document.scenes.iter().map(|scene| &*scene.name).collect(), &entry.scene)?;
    let clip = choose("clip", document.clips.iter().map(|clip| &*clip.name).collect(), &entry.clip)?;
    let scene = scene.unwrap_or(document.default_scene);
    Ok(PlacedModel { nodes: file.nodes_of(scene), entry, file, scene, clip, playing: Vec::new() })
}
