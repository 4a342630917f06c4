//! `moonwake inspect`: says what is in a scene, with no GPU.

use std::io::{self, Write};
use std::path::PathBuf;

use moonwake::assets::Assets;
use moonwake::scene::Scene;
use moonwake::{Error, Result};

#[derive(clap::Args)]
pub struct Options {
    /// A .glb or .gltf file, or a .toml scene file
    scene: PathBuf,
}

pub fn run(options: &Options) -> Result {
    let mut assets = Assets::default();
    let summary = Scene::load(&options.scene, &mut assets)?.summary(&assets);
    match io::stdout().write_all(summary.as_bytes()) {
        // A reader such as `head` may have seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
