//! A scene's pack: its bake, the options that made it, and a copy of each of its files.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BakeOptions, BakePlan, Scene};
use crate::assets::{Assets, Bundle, Origin, OutputFile};
use crate::bake::Bake;
use crate::bake::pack::{self, damaged};
use crate::lighting::Exposure;
use crate::{Error, Result};

/// The name of a part that holds a file starts with this.
const FILE: &str = "file ";

/// The part `scene`, in JSON.
#[derive(Serialize, Deserialize)]
struct Recipe {
    options: BakeOptions,
    /// What the bake took for white.
    ev100: f32,
    /// Which of the scene's surfaces each instance of the bake is.
    surfaces: Vec<usize>,
}

/// A pack that waits for its bake. What is at its path stays untouched until [`Self::finish`].
pub struct PackFile {
    file: OutputFile,
    sources: Arc<Bundle>,
    exposure: Exposure,
}

impl PackFile {
    /// Checks that `path` can be written and is none of the scene's files, and takes copies of those.
    pub fn create(path: &Path, scene: &Scene) -> Result<Self> {
        let file = OutputFile::sparing(path, scene.files())?;
        // `-o *.glb` names a model as the output, and then it is not among the inputs.
        if path.extension().is_some_and(|own| ["glb", "gltf", "toml"].iter().any(|it| own.eq_ignore_ascii_case(it))) {
            return Err(Error::Usage(format!("{} is named like a scene's source; end it in .pack", path.display())));
        }
        let sources = match &scene.origin {
            Origin::Pack(_, bundle) => bundle.clone(),
            Origin::Disk => Arc::new(Bundle::gather(scene.files())?),
        };
        if scene.stamps != scene.stamps.now() {
            return Err(Error::reading(&scene.path, "one of its files was saved while it was being read"));
        }
        Ok(Self { file, sources, exposure: scene.exposure })
    }

    /// Puts the pack in place.
    pub fn finish(self, plan: &BakePlan, bake: &Bake) -> Result {
        let recipe = Recipe { options: plan.options, ev100: self.exposure.ev100, surfaces: plan.surfaces.clone() };
        let recipe = serde_json::to_vec(&recipe).map_err(|error| Error::writing(self.file.path(), error))?;
        let files = self.sources.0.iter().map(|(name, bytes)| (format!("{FILE}{name}"), Cow::from(&bytes[..])));
        pack::write(self.file, bake, files.chain([("scene".into(), recipe.into())]).collect())
    }
}

impl Scene {
    /// Reads the pack at the scene's path.
    pub(super) fn read_pack(&mut self, assets: &mut Assets) -> Result {
        let path = self.path.clone();
        let blame = |cause: &str| Error::reading(&path, damaged(cause));
        let (bake, parts) = pack::read(&path)?;
        let recipe = parts.get("scene").ok_or_else(|| Error::reading(&path, "it is a cached bake, with no scene"))?;
        let Recipe { options, ev100, surfaces } =
            serde_json::from_slice(recipe).map_err(|error| blame(&format!("its options cannot be read ({error})")))?;
        options.check().map_err(|error| blame(&error.to_string()))?;
        if !(-20.0..=30.0).contains(&ev100) {
            return Err(blame("its exposure is out of range"));
        }

        let files =
            parts.into_iter().filter_map(|(name, bytes)| Some((name.strip_prefix(FILE)?.into(), Arc::new(bytes))));
        let bundle = Bundle(files.collect());
        let first = path.join(bundle.0.keys().next().ok_or_else(|| blame("it holds no scene"))?);
        self.origin = Origin::Pack(path.clone(), Arc::new(bundle));
        self.read(&first, &[], assets)?;
        self.survey(assets, Some(Exposure { ev100 }))?;
        self.take_bake(options, &surfaces, bake, assets).map_err(|cause| blame(&cause))
    }
}
