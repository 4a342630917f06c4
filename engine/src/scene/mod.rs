//! Scenes from files: a glTF file by itself, a TOML file that places glTF files and adds to them, or a baked pack.
//!
//! ```no_run
//! let mut app = moonwake::App::new("harbour");
//! app.set_scene("harbour.toml");
//! app.run();
//! ```

mod bake_options;
mod baked;
mod baking;
mod cameras;
mod description;
mod effects;
mod emitters;
mod environment;
mod export;
mod fields;
mod lamps;
mod live;
mod live_traits;
mod load;
mod meter;
mod model_file;
mod pack;
mod plan;
mod sea;
mod sheets;
mod spawn;
mod stamps;
mod summary;
mod surfaces;
mod survey;
mod text;
mod traits;
mod values;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use bake_options::{BakeOptions, Preset};
pub(crate) use cameras::frame;
pub use export::Export;
#[doc(hidden)]
pub use live::LiveScene;
pub use pack::PackFile;
pub use plan::BakePlan;

use self::cameras::SceneCamera;
use self::description::{LightEntry, ModelEntry};
use self::effects::EmitterEntry;
use self::environment::Environment;
use self::model_file::ModelFile;
use self::stamps::Stamps;
use crate::assets::{Handle, Material, Node, Origin, Texture};
use crate::geometry::Bounds;
use crate::lighting::{Exposure, Sky};
use crate::systems::SpriteSheet;

/// A scene whose files have been read and checked. Its meshes, materials and textures are in the
/// [`Assets`](crate::assets::Assets) that it was loaded with.
#[derive(Clone, Default)]
pub struct Scene {
    path: PathBuf,
    origin: Origin,
    /// What the scene file's paths start from.
    folder: PathBuf,
    /// Of every file that it was made from.
    stamps: Stamps,
    files: Vec<Arc<ModelFile>>,
    models: Vec<PlacedModel>,
    lights: Vec<LightEntry>,
    /// The scene file's, then the models'.
    emitters: Vec<EmitterEntry>,
    /// The emitters' textures.
    sprites: Vec<(PathBuf, Handle<Texture>)>,
    /// The scene file's, then the models', then the overview.
    cameras: Vec<SceneCamera>,
    environment: Environment,
    /// Each material that is used as terrain, and its copy for that.
    terrain: Vec<(Handle<Material>, Handle<Material>)>,
    /// Each texture that is a sprite sheet, with how it is cut, and its frames.
    sheets: Vec<((Handle<Texture>, sheets::Cut), SpriteSheet)>,
    sky: Sky,
    exposure: Exposure,
    /// The lux of a lamp whose brightness is 1. Until the exposure is known it is 0, so such lamps do not sway that.
    white: f32,
    bounds: Bounds,
    /// The diagonal of its models at rest over the count of its lamps, in metres.
    lamp_room: f32,
    /// The `[bake]` table.
    bake_options: BakeOptions,
    /// How its still lamps are baked, if they are, and the result once there is one.
    baked_with: Option<BakeOptions>,
    baked: Option<Arc<baked::Baked>>,
}

/// One use of a glTF file.
#[derive(Clone)]
struct PlacedModel {
    entry: ModelEntry,
    file: Arc<ModelFile>,
    /// Which of the file's scenes is shown, and that scene's nodes in the file's order.
    scene: usize,
    nodes: Vec<usize>,
    /// The clip that plays in place of the usual ones.
    clip: Option<usize>,
    /// The clips that play at the start.
    playing: Vec<usize>,
}

impl Scene {
    /// The box around its models, and around where clips take those that stay near, in metres.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Every file that it was made from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.stamps.paths()
    }

    /// Whether a model or the scene file has a point, spot or directional light.
    fn has_lights(&self) -> bool {
        !self.lights.is_empty() || self.models.iter().flat_map(PlacedModel::nodes).any(|(_, node)| node.light.is_some())
    }
}

impl PlacedModel {
    fn name(&self) -> String {
        let stem = || self.entry.file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.entry.name.clone().unwrap_or_else(stem)
    }

    fn nodes(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().map(|&index| (index, &self.file.document.nodes[index]))
    }

    /// What the scene file says wins over the extras, since it is the nearer to hand.
    fn traits(&self, node: usize) -> traits::Traits {
        self.entry.traits.or(self.file.traits[node])
    }
}

/// Such as `node 3 "mast"`.
fn label(kind: &str, index: usize, name: &str) -> String {
    if name.is_empty() { format!("{kind} {index}") } else { format!("{kind} {index} \"{name}\"") }
}

/// Spells out control characters, so that a name from a file cannot steer a terminal.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let spell = |letter: char| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() };
    text.chars().map(spell).collect()
}
