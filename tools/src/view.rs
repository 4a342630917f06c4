//! `moonwake view`: shows a scene, and follows its files as they are saved.

use std::path::PathBuf;

use moonwake::{App, Result};

#[derive(clap::Args)]
#[group(id = "view")]
pub struct Options {
    /// A .glb or .gltf file, or a .toml scene file
    scene: PathBuf,
    #[command(flatten)]
    shared: moonwake::app::Options,
}

pub fn run(options: Options) -> Result {
    let mut app = App::new("moonwake");
    app.set_scene(options.scene);
    app.run_with(options.shared)
}
