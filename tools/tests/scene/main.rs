//! Scene files, `moonwake view` and `moonwake inspect`, on small files that the tests write.

mod ambient;
mod baking;
mod contents;
mod emitters;
mod export;
mod mistakes;
mod models;
mod night;
mod packs;
mod pictures;
mod reload;
mod tuning;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use moonwake::App;
use moonwake::ecs::Simulation;
use moonwake::scene::LiveScene;
use tempfile::TempDir;

const VERSION_1: &str = include_str!("version-1.toml");

/// A folder that holds `props/floor.gltf` and `props/dancer.gltf`.
struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        fs::create_dir(studio.path("props")).unwrap();
        studio.write("props/shapes.bin", models::buffer());
        studio.write("props/floor.gltf", models::floor().to_string());
        studio.write("props/dancer.gltf", models::dancer().to_string());
        studio
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn write_scene(&self, body: &str) {
        self.write("scene.toml", format!("version = 1\n{body}\n"));
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_moonwake"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("MOONWAKE_CACHE", self.path("cache"));
        command
    }

    /// What a command that must work prints.
    fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The exit status and the error of a command that must fail.
    fn fail(&self, arguments: &str) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        assert!(!output.status.success(), "{arguments} worked");
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    /// The scene at its first frame, with no GPU.
    fn open(&self, name: &str) -> (LiveScene, Simulation) {
        let mut simulation = App::new("test").simulation;
        let mut live = LiveScene::new(self.path(name), &mut simulation);
        live.load(&mut simulation, [160, 90].into(), &mut None).unwrap();
        simulation.start().unwrap();
        simulation.present(1.0, Default::default()).unwrap();
        (live, simulation)
    }
}
