//! The list of systems.

use hecs::World;

use super::Context;
use crate::Result;
use crate::error::unknown;

/// When a system runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Once, for slow work: it makes assets and resources. What it spawns is thrown away.
    Load,
    /// At the start, and again on each rewind: it spawns the scene.
    Start,
    /// Sixty times a second.
    Simulate,
    /// Once for each drawn frame. A seek skips it, so it changes only what the picture alone needs.
    Present,
}

/// What a system returns: nothing, or a [`Result`] whose error ends the run.
pub trait Outcome {
    /// As a result.
    fn into_result(self) -> Result;
}

impl Outcome for () {
    fn into_result(self) -> Result {
        Ok(())
    }
}

impl Outcome for Result {
    fn into_result(self) -> Result {
        self
    }
}

type Function = Box<dyn Fn(&mut World, &mut Context) -> Result>;

pub(super) struct System {
    pub stage: Stage,
    pub name: &'static str,
    pub run: Function,
}

/// Named systems, which run one after another in the order of this list.
#[derive(Default)]
pub struct Schedule {
    pub(super) systems: Vec<System>,
    /// How many systems at the end of the list are the engine's.
    built_in: usize,
}

impl Schedule {
    /// Adds a system after those added so far, and before the engine's, which then act on what it did.
    ///
    /// # Panics
    /// If the stage has a system with this name already.
    pub fn add<O: Outcome>(
        &mut self,
        stage: Stage,
        name: &'static str,
        system: impl Fn(&mut World, &mut Context) -> O + 'static,
    ) {
        assert!(self.names(stage).all(|other| other != name), "{stage:?} already has a system named \"{name}\"");
        let run = Box::new(move |world: &mut World, context: &mut Context| system(world, context).into_result());
        self.systems.insert(self.systems.len() - self.built_in, System { stage, name, run });
    }

    /// Switches a system off.
    ///
    /// # Panics
    /// If the stage has no system with this name.
    pub fn remove(&mut self, stage: Stage, name: &str) {
        let index = self.systems.iter().position(|system| (system.stage, system.name) == (stage, name));
        let index = index.unwrap_or_else(|| panic!("{}", unknown("system", name, self.names(stage))));
        self.built_in -= usize::from(index >= self.systems.len() - self.built_in);
        self.systems.remove(index);
    }

    /// The names of a stage's systems, in the order that they run.
    pub fn names(&self, stage: Stage) -> impl Iterator<Item = &'static str> {
        self.systems.iter().filter(move |system| system.stage == stage).map(|system| system.name)
    }

    /// Marks every system so far as the engine's.
    pub(crate) fn seal(&mut self) {
        self.built_in = self.systems.len();
    }
}
