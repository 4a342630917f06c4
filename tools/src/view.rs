//! `moonwake view`: shows a scene, and follows its files as they are saved.

use std::path::PathBuf;

use moonwake::scene::BakeOptions;
use moonwake::{App, Error, Result};

#[derive(clap::Args)]
#[group(id = "view")]
pub struct Options {
    /// A .glb or .gltf file, a .toml scene file or a pack
    scene: PathBuf,
    /// Bake its light first, keep that in the cache, and bake again on each save
    #[arg(long)]
    bake: bool,
    #[command(flatten)]
    shared: moonwake::app::Options,
    #[command(flatten)]
    bake_options: BakeOptions,
}

pub fn run(options: Options) -> Result {
    let mut app = App::new("moonwake");
    if options.bake {
        options.bake_options.check()?;
        app.set_baked_scene(options.scene, options.bake_options);
    } else if options.bake_options == BakeOptions::default() {
        app.set_scene(options.scene);
    } else {
        return Err(Error::Usage("the options for baking need --bake".into()));
    }
    app.run_with(options.shared)
}
