//! A program: its systems and options, run in a window or with none.

mod fly;
mod hud;
mod kept;
mod lookout;
mod moment;
mod offscreen;
mod options;
mod outline;
mod outputs;
mod playback;
mod record;
mod resolution;
mod screen;
mod session;
mod viewer;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use hecs::World;
use winit::event_loop::EventLoop;

pub use moment::Moment;
pub use offscreen::Offscreen;
pub use options::Options;

use crate::Result;
use crate::ecs::{Context, Outcome, Resource, Simulation, Stage, start_workers};
use crate::geometry::{Camera, Transform};
use crate::progress::{self, is_interrupted};
use crate::render::custom::{CustomPass, CustomPasses, Draws};
use crate::scene::LiveScene;
use crate::settings::{Setting, SettingType};
use crate::systems::{self, Name};

/// A program built on the engine.
pub struct App {
    /// The scene. Tests can step it with no GPU.
    pub simulation: Simulation,
    /// The moment that is saved as a picture when a window was wanted but there is no display.
    pub poster: Option<Moment>,
    name: &'static str,
    cameras: Vec<&'static str>,
    keys: Vec<hud::keys::KeyHelp>,
    scene: Option<LiveScene>,
}

impl App {
    /// An empty, black scene. The name titles the window, and names the folder of kept options.
    pub fn new(name: &'static str) -> Self {
        let mut simulation = Simulation::default();
        systems::add_built_in(&mut simulation);
        simulation.resources.insert(CustomPasses::default());
        Self { simulation, poster: None, name, cameras: Vec::new(), keys: Vec::new(), scene: None }
    }

    /// Adds a system after those added so far, and before the engine's. The profiler times it by its name.
    ///
    /// # Panics
    /// If the stage has a system with this name already.
    #[track_caller]
    pub fn add_system<O: Outcome>(
        &mut self,
        stage: Stage,
        name: &'static str,
        system: impl Fn(&mut World, &mut Context) -> O + 'static,
    ) -> &mut Self {
        self.simulation.schedule.add(stage, name, system);
        self
    }

    /// Moves the system that was just added to right before another of its stage.
    ///
    /// # Panics
    /// If there is no such system. The message gives the nearest name.
    #[track_caller]
    pub fn before(&mut self, other: &str) -> &mut Self {
        self.simulation.schedule.before(other);
        self
    }

    /// As [`Self::before`], to right after it.
    #[track_caller]
    pub fn after(&mut self, other: &str) -> &mut Self {
        self.simulation.schedule.after(other);
        self
    }

    /// Puts a function in a system's place, under the same name. Panics as [`Self::before`] does.
    #[track_caller]
    pub fn replace_system<O: Outcome>(
        &mut self,
        stage: Stage,
        name: &str,
        system: impl Fn(&mut World, &mut Context) -> O + 'static,
    ) -> &mut Self {
        self.simulation.schedule.replace(stage, name, system);
        self
    }

    /// Switches a system off. Panics as [`Self::before`] does.
    #[track_caller]
    pub fn remove_system(&mut self, stage: Stage, name: &str) -> &mut Self {
        self.simulation.schedule.remove(stage, name);
        self
    }

    /// Adds a pass to the frame. `fill` says what it draws: it is a `Present` system with the pass's name, which runs
    /// after the engine's.
    #[track_caller]
    pub fn add_pass<O: Outcome>(
        &mut self,
        pass: CustomPass,
        fill: impl Fn(&mut World, &mut Context, &mut Draws) -> O + 'static,
    ) -> &mut Self {
        let Simulation { resources, schedule, .. } = &mut self.simulation;
        let index = resources.get::<CustomPasses>().0.len();
        resources.get_mut::<CustomPasses>().0.push((pass, Draws::default()));
        schedule.add_last(Stage::Present, pass.name, move |world, context| {
            let draws = &mut context.resource_mut::<CustomPasses>().0[index].1;
            draws.clear();
            fill(world, context, draws)
        });
        self
    }

    /// Adds a line to the keys that a window shows, such as `("H", "take the helm")`.
    pub fn add_key(&mut self, key: &'static str, action: &'static str) -> &mut Self {
        self.keys.push((key, action));
        self
    }

    /// Adds a resource, or replaces the one of its type.
    pub fn insert_resource(&mut self, resource: impl Resource) -> &mut Self {
        self.simulation.resources.insert(resource);
        self
    }

    /// Adds a setting for the console and `--set`.
    pub fn add_setting<T: SettingType>(&mut self, setting: &Setting<T>) -> &mut Self {
        self.simulation.settings.add(setting);
        self
    }

    /// Adds a camera that `--camera` can name. It is an entity with this [`Name`], which systems can move.
    pub fn add_camera(&mut self, name: &'static str, camera: Camera, transform: Transform) -> &mut Self {
        self.cameras.push(name);
        self.add_system(Stage::Start, name, move |world, _| {
            world.spawn((Name::new(name), camera, transform));
        })
    }

    /// Takes the models, lights, cameras and environment from a glTF file or a `.toml` scene file, which is read
    /// once the options have been checked and, in a window, again when it is saved. `Start` systems that are
    /// added after this see its entities.
    ///
    /// # Panics
    /// If the app has a scene already.
    pub fn set_scene(&mut self, path: impl Into<std::path::PathBuf>) -> &mut Self {
        self.scene = Some(LiveScene::new(path, &mut self.simulation));
        self
    }

    /// As [`Self::set_scene`], and bakes the scene's light as it loads, unless the cache has that bake.
    pub fn set_baked_scene(
        &mut self,
        path: impl Into<std::path::PathBuf>,
        options: crate::scene::BakeOptions,
    ) -> &mut Self {
        self.scene = Some(LiveScene::new(path, &mut self.simulation).baked(options, &mut self.simulation));
        self
    }

    /// Runs with the command line's options, prints any error, and gives the exit status.
    pub fn run(self) -> ExitCode {
        let matches = Options::command().name(self.name).get_matches();
        let options = Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        self.run_with(options).map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
    }

    /// Runs with these options, until they say to stop, the window is closed or Ctrl-C is pressed.
    pub fn run_with(self, mut options: Options) -> Result {
        options.threads.map_or(Ok(()), start_workers)?;
        progress::catch_ctrl_c();
        if options.headless || options.record.is_some() {
            return self.offscreen(options)?.play();
        }
        if let Ok(events) = EventLoop::new() {
            return window::run(self, options, events);
        }

        let picture = options.screenshot.get_or_insert_with(|| format!("{}.png", self.name).into()).clone();
        if options.at.is_none() && options.until.is_none() {
            options.at.clone_from(&self.poster);
        }
        eprintln!("There is no display, so {} draws a picture instead.", self.name);
        self.offscreen(options)?.play()?;
        eprintln!("Saved {}", std::path::absolute(&picture).unwrap_or(picture).display());
        Ok(())
    }

    /// Opens a device and loads the scene, to draw frames with no window.
    pub fn offscreen(self, options: Options) -> Result<Offscreen> {
        Offscreen::new(self, options)
    }
}
