//! `moonwake inspect`: says what is in a scene, with no GPU.

use std::path::PathBuf;

use moonwake::Result;
use moonwake::assets::Assets;
use moonwake::scene::Scene;

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file, a .toml scene file or a pack
    scene: PathBuf,
}

pub fn run(options: &Options) -> Result {
    let mut assets = Assets::default();
    crate::print_lines(Scene::load(&options.scene, &mut assets)?.summary(&assets).lines())
}
