//! What a system is given besides the world.

use std::any::Any;
use std::cell::{Ref, RefMut};

use hecs::{CommandBuffer, Query, World};

use super::parallel::par_slices;
use super::{Drawings, Input, Resource, Resources};
use crate::geometry::{Random, View};
use crate::profile::Profiler;
use crate::settings::Settings;

/// The time, resources, input, events, randomness and deferred changes of one run of a system.
pub struct Context<'a> {
    /// The length of a step, in seconds.
    pub dt: f32,
    /// Seconds since the scene started: at the end of this step or, in `Present`, at the moment shown.
    pub time: f64,
    /// In `Present`, where the moment shown lies between the last two steps, from 0 to 1. Otherwise 1.
    pub blend: f32,
    /// In `Present`, what the frame is seen from.
    pub view: View,
    /// The keyboard in this step.
    pub input: &'a Input,
    /// The settings. A replay sees their present values, not those of the time.
    pub settings: &'a Settings,
    /// For timing parts of a system, on any thread.
    pub profiler: &'a Profiler,
    /// Takes lines, labels and panels for the HUD to show.
    pub debug: &'a mut Drawings,
    /// Seeded by the scene's seed, the step and the system's name.
    pub random: Random,
    /// Spawns and despawns, which are applied when the system returns.
    pub commands: &'a mut CommandBuffer,
    pub(super) resources: &'a Resources,
    pub(super) new_resources: &'a mut Resources,
    pub(super) arrived_events: &'a [Box<dyn Any>],
    pub(super) sent_events: &'a mut Vec<Box<dyn Any>>,
    pub(super) slice_commands: &'a mut Vec<CommandBuffer>,
}

impl<'a> Context<'a> {
    /// Reads a resource. Panics, saying what to do, if there is none or it is being changed.
    pub fn resource<T: Resource>(&self) -> Ref<'a, T> {
        self.resources.get()
    }

    /// Changes a resource. Panics, saying what to do, if there is none or it is in use.
    pub fn resource_mut<T: Resource>(&self) -> RefMut<'a, T> {
        self.resources.get_mut()
    }

    /// Adds or replaces a resource when the system returns.
    pub fn insert_resource<T: Resource>(&mut self, resource: T) {
        self.new_resources.insert(resource);
    }

    /// Sends an event, which every system can read during the next step.
    pub fn send<E: Any>(&mut self, event: E) {
        self.sent_events.push(Box::new(event));
    }

    /// The events of one type that were sent during the last step, in order.
    pub fn events<E: Any>(&self) -> impl Iterator<Item = &'a E> + use<'a, E> {
        self.arrived_events.iter().filter_map(|event| event.downcast_ref())
    }

    /// Runs `work` for each match of a query, on all cores. The spawns and despawns that it asks for are
    /// applied before this returns, in the order that a plain loop would give.
    pub fn par_for_each<Q: Query>(&mut self, world: &mut World, work: impl Fn(Q::Item<'_>, &mut CommandBuffer) + Sync)
    where
        for<'q> Q::Item<'q>: Send,
    {
        par_slices::<Q, _>(world, self.slice_commands, |slice, commands| slice.for_each(|item| work(item, commands)));
        self.slice_commands.iter_mut().for_each(|commands| commands.run_on(world));
    }
}
