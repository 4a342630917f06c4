//! The world, its resources and its clock. It needs no GPU.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hecs::{CommandBuffer, World};

use super::events::Events;
use super::input::InputLog;
use super::{Context, Drawings, Input, Resources, Schedule, Stage};
use crate::geometry::{Random, View};
use crate::profile::{Profiler, SpanKind};
use crate::settings::Settings;
use crate::{Error, Result};

/// How often `Simulate` systems run.
pub const STEPS_PER_SECOND: u32 = 60;

/// The length of one step.
pub const STEP_SECONDS: f64 = 1.0 / STEPS_PER_SECOND as f64;

/// A running scene. The world at a step depends only on the scene, the seed and the input so far, so
/// any step can be reached again by replaying.
#[derive(Default)]
pub struct Simulation {
    /// The entities.
    pub world: World,
    /// The resources.
    pub resources: Resources,
    /// The systems.
    pub schedule: Schedule,
    /// The settings.
    pub settings: Settings,
    /// Times every system.
    pub profiler: Profiler,
    /// The keyboard now, with the presses that no step has seen yet.
    pub keyboard: Input,
    /// Seeds every system's randomness.
    pub seed: u64,
    /// What the last step drew for the HUD, and what the last `Present` did.
    pub(crate) step_drawings: Drawings,
    pub(crate) frame_drawings: Drawings,
    step: u64,
    /// The resources as `Load` left them.
    loaded: Option<Resources>,
    input: Input,
    input_log: InputLog,
    events: Events,
    commands: CommandBuffer,
    slice_commands: Vec<CommandBuffer>,
}

impl Simulation {
    /// How many steps have run.
    pub fn step_count(&self) -> u64 {
        self.step
    }

    /// Seconds since the scene started.
    pub fn seconds(&self) -> f64 {
        self.step as f64 * STEP_SECONDS
    }

    /// Goes to step 0: runs `Load` if it has not run, and then `Start` in an empty world.
    pub fn start(&mut self) -> Result {
        self.step = 0;
        self.input = Input::default();
        match &self.loaded {
            Some(loaded) => self.resources = loaded.clone(),
            None => {
                self.run(Stage::Load, 1.0, View::default())?;
                self.loaded = Some(self.resources.clone());
            }
        }
        self.world = World::new();
        self.events = Events::default();
        self.run(Stage::Start, 1.0, View::default())
    }

    /// Runs one step with the keyboard as it is now.
    pub fn step(&mut self) -> Result {
        self.keyboard.deal(&mut self.input);
        self.input_log.record(self.step + 1, &self.input);
        self.replay_step()
    }

    /// Runs `Present` for a moment between the last two steps: 0 is the earlier and 1 the later.
    pub fn present(&mut self, blend: f32, view: View) -> Result {
        self.run(Stage::Present, blend, view)
    }

    /// Goes to any step, forward or back, with the input that was recorded on the way there.
    pub fn seek(&mut self, step: u64) -> Result {
        if step < self.step || self.loaded.is_none() {
            self.start()?;
        }
        self.run_until(|simulation| simulation.step == step)
    }

    /// Replays forward until `has_arrived`, without timing the systems.
    pub fn run_until(&mut self, mut has_arrived: impl FnMut(&Self) -> bool) -> Result {
        self.profiler.listen(false);
        let mut result = Ok(());
        while result.is_ok() && !has_arrived(self) {
            result = self.replay_step();
        }
        self.profiler.listen(true);
        result
    }

    /// The same scene, loaded if this one is, but not started and with no input.
    pub(crate) fn copy(&self) -> Self {
        let (schedule, settings, loaded) = (self.schedule.clone(), self.settings.clone(), self.loaded.clone());
        Self { schedule, settings, loaded, resources: self.resources.clone(), seed: self.seed, ..Self::default() }
    }

    /// The resources that the next start begins with.
    pub(crate) fn starting_resources(&mut self) -> &mut Resources {
        self.loaded.as_mut().unwrap_or(&mut self.resources)
    }

    /// The time that `blend` stands for, in seconds.
    pub(crate) fn shown_seconds(&self, blend: f32) -> f64 {
        self.seconds() - f64::from(1.0 - blend) * STEP_SECONDS
    }

    fn replay_step(&mut self) -> Result {
        if self.loaded.is_none() {
            self.start()?;
        }
        self.step += 1;
        self.input.clone_from(self.input_log.at(self.step));
        self.events.next_step();
        self.run(Stage::Simulate, 1.0, View::default())
    }

    fn run(&mut self, stage: Stage, blend: f32, view: View) -> Result {
        let (time, step_random) = (self.shown_seconds(blend), Random::new(self.seed).branch(self.step));
        let mut new_resources = Resources::default();
        // Replays skip `Present`, so nothing that it sends may reach a step.
        let mut unheard = Vec::new();
        let drawings = if stage == Stage::Present { &mut self.frame_drawings } else { &mut self.step_drawings };
        drawings.clear();
        for system in self.schedule.systems.iter().filter(|system| system.stage == stage) {
            let _span = self.profiler.span(SpanKind::System, system.name);
            let mut context = Context {
                dt: STEP_SECONDS as f32,
                time,
                blend,
                view,
                input: &self.input,
                settings: &self.settings,
                profiler: &self.profiler,
                debug: drawings,
                random: step_random
                    .branch(system.name.bytes().fold(0, |key: u64, byte| key.wrapping_mul(257) ^ u64::from(byte))),
                commands: &mut self.commands,
                resources: &self.resources,
                new_resources: &mut new_resources,
                arrived_events: &self.events.arrived,
                sent_events: if stage == Stage::Present { &mut unheard } else { &mut self.events.sent },
                slice_commands: &mut self.slice_commands,
            };
            // The run ends after a panic, so nothing half changed is used again.
            match catch_unwind(AssertUnwindSafe(|| (system.run)(&mut self.world, &mut context))) {
                Ok(Err(Error::Failed(cause))) if stage != Stage::Load => {
                    return Err(Error::Failed(format!("the system \"{}\" failed: {cause}", system.name)));
                }
                Ok(result) => result?,
                Err(panic) => {
                    let message = panic.downcast_ref::<String>().map(String::as_str);
                    let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
                    return Err(Error::Failed(format!("the system \"{}\" panicked: {message}", system.name)));
                }
            }
            self.commands.run_on(&mut self.world);
            self.resources.absorb(&mut new_resources);
        }
        Ok(())
    }
}
