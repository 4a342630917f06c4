//! The list of systems.

use std::rc::Rc;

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

/// Shared, so that a copy of a simulation can run ahead.
type Function = Rc<dyn Fn(&mut World, &mut Context) -> Result>;

#[derive(Clone)]
pub(super) struct System {
    pub stage: Stage,
    pub name: &'static str,
    pub run: Function,
    /// Whether it is the engine's or stands among those, so that new systems go before it.
    is_late: bool,
}

/// Named systems, which run one after another in the order of this list.
///
/// A wrong name is a mistake in the program, so it panics, with the nearest right one.
#[derive(Clone, Default)]
pub struct Schedule {
    pub(super) systems: Vec<System>,
    /// The system that was added last.
    newest: Option<(Stage, &'static str)>,
}

impl Schedule {
    /// Adds a system after those added so far, and before the engine's, which then act on what it did.
    ///
    /// # Panics
    /// If the stage has a system with this name already.
    #[track_caller]
    pub fn add<O: Outcome>(
        &mut self,
        stage: Stage,
        name: &'static str,
        system: impl Fn(&mut World, &mut Context) -> O + 'static,
    ) {
        assert!(
            self.position(stage, name).is_none(),
            "{stage:?} already has a system named \"{name}\"; choose another name, or call replace_system"
        );
        let index = self.systems.iter().take_while(|system| !system.is_late).count();
        self.systems.insert(index, System { stage, name, run: function(system), is_late: false });
        self.newest = Some((stage, name));
    }

    /// Moves the system that was added last to just before another of its stage.
    #[track_caller]
    pub fn before(&mut self, other: &str) {
        self.move_newest(other, 0);
    }

    /// Moves the system that was added last to just after another of its stage.
    #[track_caller]
    pub fn after(&mut self, other: &str) {
        self.move_newest(other, 1);
    }

    /// Puts a function in a system's place, under the same name.
    #[track_caller]
    pub fn replace<O: Outcome>(
        &mut self,
        stage: Stage,
        name: &str,
        system: impl Fn(&mut World, &mut Context) -> O + 'static,
    ) {
        let index = self.index(stage, name);
        self.systems[index].run = function(system);
    }

    /// Switches a system off.
    #[track_caller]
    pub fn remove(&mut self, stage: Stage, name: &str) {
        self.systems.remove(self.index(stage, name));
    }

    /// The names of a stage's systems, in the order that they run.
    pub fn names(&self, stage: Stage) -> impl Iterator<Item = &'static str> {
        self.systems.iter().filter(move |system| system.stage == stage).map(|system| system.name)
    }

    /// As [`Self::add`], but after the engine's.
    #[track_caller]
    pub(crate) fn add_last<O: Outcome>(
        &mut self,
        stage: Stage,
        name: &'static str,
        system: impl Fn(&mut World, &mut Context) -> O + 'static,
    ) {
        self.add(stage, name, system);
        let system = self.systems.remove(self.index(stage, name));
        self.systems.push(System { is_late: true, ..system });
    }

    /// Marks every system so far as the engine's.
    pub(crate) fn seal(&mut self) {
        self.systems.iter_mut().for_each(|system| system.is_late = true);
    }

    #[track_caller]
    fn move_newest(&mut self, other: &str, offset: usize) {
        let (stage, name) = self.newest.expect("call before or after right after adding a system");
        assert!(name != other, "the system \"{name}\" cannot run before or after itself");
        let system = self.systems.remove(self.index(stage, name));
        let index = self.index(stage, other);
        self.systems.insert(index + offset, System { is_late: self.systems[index].is_late, ..system });
    }

    fn position(&self, stage: Stage, name: &str) -> Option<usize> {
        self.systems.iter().position(|system| (system.stage, system.name) == (stage, name))
    }

    #[track_caller]
    fn index(&self, stage: Stage, name: &str) -> usize {
        match (self.position(stage, name), self.systems.iter().find(|system| system.name == name)) {
            (Some(index), _) => index,
            (None, Some(other)) => panic!("the system \"{name}\" runs in {:?}, not in {stage:?}", other.stage),
            (None, None) => panic!("{}", unknown(&format!("{stage:?} system"), name, self.names(stage))),
        }
    }
}

fn function<O: Outcome>(system: impl Fn(&mut World, &mut Context) -> O + 'static) -> Function {
    Rc::new(move |world: &mut World, context: &mut Context| system(world, context).into_result())
}
