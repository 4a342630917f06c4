//! A scene in a simulation, which follows its files as they are saved.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;

use super::baking::{Background, bake_at_load};
use super::stamps::Stamps;
use super::{BakeOptions, Scene, spawn};
use crate::assets::Assets;
use crate::ecs::{Simulation, Stage};
use crate::settings::{Settings, Source, Value};
use crate::{Error, Result};

/// How often the files are looked at. A change is loaded once two looks agree, so as not to read half a file.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// A broken scene may be waiting for a file that nothing has named yet, so it is tried again after this
/// long, or after ten times as long as the last try took.
const RETRY_AFTER: Duration = Duration::from_millis(500);

/// After a reload the scene is replayed toward the moment that it had reached, for at most this long.
const LONGEST_REPLAY: Duration = Duration::from_millis(300);

/// Keeps a simulation's scene up to date with its files.
pub struct LiveScene {
    path: PathBuf,
    scene: Arc<Scene>,
    /// The camera that the run starts with, by any of its names.
    camera: Option<String>,
    /// What the settings that the scene changed were before.
    overruled: Vec<(&'static str, Value)>,
    /// The files at the last load, whether it worked or not, and at the last look.
    tried: Stamps,
    seen: Stamps,
    next_look: Instant,
    /// Why the last load failed, and when to try again.
    failure: Option<(String, Instant)>,
    /// How it is baked, if it is, and the bake of the last save while that runs.
    bake_options: Option<BakeOptions>,
    baking: Option<Background>,
}

impl LiveScene {
    /// Adds the systems that spawn the scene, which is empty until [`Self::load`].
    pub fn new(path: impl Into<PathBuf>, simulation: &mut Simulation) -> Self {
        spawn::add_systems(simulation);
        Self {
            path: path.into(),
            scene: Arc::default(),
            camera: None,
            overruled: Vec::new(),
            tried: Stamps::default(),
            seen: Stamps::default(),
            next_look: Instant::now(),
            failure: None,
            bake_options: None,
            baking: None,
        }
    }

    /// Has the scene baked as it loads, through the [`Cache`](crate::bake::Cache). After a save it is lit live until
    /// its new bake is done.
    pub(crate) fn baked(mut self, options: BakeOptions, simulation: &mut Simulation) -> Self {
        simulation.schedule.add(Stage::Load, "bake", bake_at_load(options));
        self.bake_options = Some(options);
        self
    }

    /// How far the bake of the last save has come, from 0 to 1, while it runs.
    pub(crate) fn baking(&self) -> Option<f64> {
        self.baking.as_ref().map(Background::share)
    }

    /// The last good scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Reads the files, before the simulation starts. The overview is framed for a picture of `size`, and
    /// shadows reach as far as `camera` needs. If that is a camera's other name, it is changed to its main one.
    pub fn load(&mut self, simulation: &mut Simulation, size: UVec2, camera: &mut Option<String>) -> Result {
        let mut scene = self.read(simulation)?;
        scene.aim_overview(size.as_vec2());
        if let Some(found) = camera.as_deref().and_then(|name| scene.camera(name)) {
            *camera = Some(found.name.clone());
        }
        self.camera.clone_from(camera);
        self.install(scene, simulation)
    }

    /// Call it often. If a file has been saved, it loads the scene again and says how that went: after
    /// `Some(Err(_))` the last good scene stays. The outer error is a system's, and ends the run.
    pub fn follow(&mut self, simulation: &mut Simulation, now: Instant) -> Result<Option<Result>> {
        if now < self.next_look {
            return Ok(None);
        }
        self.next_look = now + LOOK_EVERY;
        if let Some(result) = self.baking.as_mut().and_then(|baking| baking.deliver(simulation.starting_resources())) {
            self.baking = None;
            return replay(simulation).map(|()| Some(result));
        }
        let is_steady = std::mem::replace(&mut self.seen, self.tried.now()) == self.seen;
        let is_retry_due = self.failure.as_ref().is_some_and(|&(_, due)| now >= due);
        if !is_steady || (self.seen == self.tried && !is_retry_due) {
            return Ok(None);
        }

        let started = Instant::now();
        match self.read(simulation) {
            Ok(scene) => {
                self.failure = None;
                self.swap(scene, simulation).map(|()| Some(Ok(())))
            }
            Err(error) => {
                self.tried.clone_from(&self.seen);
                let due = now + RETRY_AFTER.max(10 * started.elapsed());
                let last = self.failure.replace((error.to_string(), due));
                Ok(last.is_none_or(|(last, _)| last != error.to_string()).then_some(Err(error)))
            }
        }
    }

    fn read(&self, simulation: &mut Simulation) -> Result<Scene> {
        // Unlike our copy, this one has the bake, whose assets must be freed too.
        let resources = simulation.starting_resources();
        resources.get::<Arc<Scene>>().replaced_by(&self.path, &mut resources.get_mut::<Assets>())
    }

    fn swap(&mut self, mut scene: Scene, simulation: &mut Simulation) -> Result {
        // The viewer may be looking through the overview, which must not jump with every change of size.
        if let (Some(old), Some(new)) = (self.scene.cameras.last(), scene.cameras.last_mut())
            && !self.scene.bounds.is_empty()
        {
            (new.lens, new.place) = (old.lens, old.place);
        }
        self.install(scene, simulation)?;
        let assets = simulation.starting_resources().get::<Assets>().clone();
        self.baking = self.bake_options.map(|options| Background::start(self.scene.clone(), assets, options));
        replay(simulation)
    }

    fn install(&mut self, scene: Scene, simulation: &mut Simulation) -> Result {
        self.apply_settings(&scene, &mut simulation.settings).map_err(Error::Failed)?;
        (self.tried, self.seen) = (scene.stamps.clone(), scene.stamps.clone());
        self.scene = Arc::new(scene);
        simulation.starting_resources().insert(self.scene.clone());
        Ok(())
    }

    fn apply_settings(&mut self, scene: &Scene, settings: &mut Settings) -> std::result::Result<(), String> {
        for (name, value) in self.overruled.drain(..).rev() {
            settings.set(name, &value.to_string(), Source::Scene)?;
        }
        let camera = self.camera.as_deref().and_then(|name| scene.camera(name)).or(scene.cameras.first());
        let suited = camera.map(|camera| ("shadows.distance", Value::Number(scene.shadow_distance(camera))));
        for &(name, value) in suited.iter().chain(&scene.environment.settings) {
            let entry = settings.find(name)?;
            self.overruled.push((name, entry.wish(Source::Scene).unwrap_or(settings.default_of(entry))));
            settings.set(name, &value.to_string(), Source::Scene)?;
        }
        Ok(())
    }
}

/// Starts again, and goes toward the moment that had been reached.
fn replay(simulation: &mut Simulation) -> Result {
    let step = simulation.step_count();
    simulation.start()?;
    let deadline = Instant::now() + LONGEST_REPLAY;
    simulation.run_until(|replay| replay.step_count() == step || Instant::now() > deadline)
}
