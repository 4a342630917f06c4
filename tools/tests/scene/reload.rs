//! Saved changes, with no window and on a clock of the test's own.

use std::fs::{self, File};
use std::time::{Duration, Instant, SystemTime};

use moonwake::ecs::Simulation;
use moonwake::prelude::*;
use moonwake::scene::LiveScene;
use moonwake::settings::{RIM_CONTRAST, RIM_ENABLED, Source};

use crate::{Studio, models};

const FLOOR: &str = "[[model]]\nfile = 'props/floor.gltf'\n";

struct Viewer {
    studio: Studio,
    live: LiveScene,
    simulation: Simulation,
    now: Instant,
    saves: u64,
}

impl Viewer {
    fn of(body: &str) -> Self {
        let studio = Studio::new();
        studio.write_scene(body);
        let (live, simulation) = studio.open("scene.toml");
        Self { studio, live, simulation, now: Instant::now(), saves: 0 }
    }

    /// Gives each save a time of its own, however coarse the file system's clock is.
    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Vec<Result<(), String>> {
        self.studio.write(name, bytes);
        self.saves += 1;
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(self.saves * 10);
        File::options().append(true).open(self.studio.path(name)).unwrap().set_modified(time).unwrap();
        self.wait(1)
    }

    fn save_scene(&mut self, body: &str) -> Vec<Result<(), String>> {
        self.save("scene.toml", format!("version = 1\n{body}"))
    }

    /// What is reported over some seconds of frames.
    fn wait(&mut self, seconds: u32) -> Vec<Result<(), String>> {
        let frame = |_| {
            self.now += Duration::from_millis(50);
            self.live.follow(&mut self.simulation, self.now).unwrap()
        };
        (0..seconds * 20).filter_map(frame).map(|result| result.map_err(|error| error.to_string())).collect()
    }

    fn get<T: moonwake::hecs::Component + Copy>(&self, name: &str) -> T {
        *self.simulation.world.get::<&T>(find(&self.simulation.world, name).unwrap()).unwrap()
    }

    fn holds(&self, model: Model) -> [bool; 2] {
        let assets = self.simulation.resources.get::<Assets>();
        [assets.meshes.get(model.mesh).is_some(), assets.materials.get(model.material).is_some()]
    }
}

#[test]
fn a_save_shows_once_keeps_the_overview_and_survives_a_rewind() {
    let mut viewer = Viewer::of(FLOOR);
    viewer.simulation.seek(3).unwrap();
    let (overview, model) = (viewer.get::<Transform>("overview"), viewer.get::<Model>("floor"));
    assert_eq!(viewer.wait(1), []);

    assert_eq!(viewer.save_scene(&format!("{FLOOR}position = [7, 0, 0]")), [Ok(())]);
    assert_eq!(viewer.get::<Placement>("floor").position().x, 7.0);
    assert_eq!(viewer.get::<Transform>("overview"), overview);
    assert!(viewer.holds(model) == [true; 2], "a model that has not changed is not loaded again");

    viewer.simulation.seek(0).unwrap();
    assert_eq!(viewer.get::<Placement>("floor").position().x, 7.0);
}

#[test]
fn a_changed_buffer_is_loaded_and_what_it_replaces_is_freed() {
    let mut viewer = Viewer::of(&format!("{FLOOR}terrain = true"));
    let old = viewer.get::<Model>("floor");
    let mut buffer = models::buffer();
    buffer[..4].copy_from_slice(&(-5_f32).to_le_bytes());
    assert_eq!(viewer.save("props/shapes.bin", buffer), [Ok(())]);
    assert_eq!(viewer.live.scene().bounds().min.x, -5.0);

    viewer.simulation.start().unwrap();
    let new = viewer.get::<Model>("floor");
    assert_eq!([viewer.holds(old), viewer.holds(new)], [[false; 2], [true; 2]]);
    assert_eq!(viewer.save_scene(""), [Ok(())]);
    assert_eq!(viewer.holds(new), [false; 2]);
}

#[test]
fn a_broken_save_is_reported_once_and_keeps_the_last_good_scene() {
    let mut viewer = Viewer::of(FLOOR);
    let model = viewer.get::<Model>("floor");
    let reports = viewer.save_scene(&format!("{FLOOR}postion = [7, 0, 0]"));
    assert!(matches!(&reports[..], [Err(error)] if error.contains("line 4")), "{reports:?}");
    assert_eq!(viewer.wait(3), []);
    assert_eq!(viewer.save_scene(FLOOR), [Ok(())]);

    fs::remove_file(viewer.studio.path("props/shapes.bin")).unwrap();
    assert!(matches!(&viewer.wait(1)[..], [Err(error)] if error.contains("shapes.bin")));
    viewer.simulation.start().unwrap();
    assert!(viewer.get::<Model>("floor") == model && viewer.holds(model) == [true; 2]);
}

#[test]
fn a_file_that_was_missing_is_found_when_it_comes() {
    let mut viewer = Viewer::of("");
    assert!(matches!(viewer.save_scene("[[model]]\nfile = 'props/late.gltf'")[..], [Err(_)]));
    let reports = [viewer.save("props/late.gltf", models::floor().to_string()), viewer.wait(60)];
    assert_eq!(reports.concat(), [Ok(())]);
    assert_eq!(viewer.holds(viewer.get("floor")), [true; 2]);
}

#[test]
fn a_setting_that_the_file_drops_goes_back_and_the_users_own_stays() {
    let mut viewer = Viewer::of("[rim]\nenabled = true\ncontrast = 0.9");
    viewer.simulation.settings.set("rim.contrast", "0.1", Source::CommandLine).unwrap();
    assert_eq!(viewer.save_scene("[rim]\ncontrast = 0.8"), [Ok(())]);
    let settings = &viewer.simulation.settings;
    assert_eq!((settings.get(&RIM_ENABLED), settings.get(&RIM_CONTRAST)), (false, 0.1));
}
