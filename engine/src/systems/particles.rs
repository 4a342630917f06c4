//! Free particles, which are entities.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use hecs::{Entity, World};
use rayon::prelude::*;

use super::{Emitter, Name, Placement, Style, Trail};
use crate::Result;
use crate::ecs::{Context, SLICE_LENGTH};
use crate::geometry::Random;
use crate::settings::PARTICLE_BUDGET;

const SLICE: usize = SLICE_LENGTH as usize;

/// One particle. A component, on an entity that also has a [`Motion`] and a [`Look`].
///
/// A new particle takes over the entity of one that has just died, unless that has other components.
/// So give a particle a component of your own before you keep its entity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Particle {
    /// In the world.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// In seconds.
    pub age: f32,
    /// The age at which it dies.
    pub lifetime: f32,
}

impl Particle {
    /// Moves and ages it by `dt` seconds. Without drag the path is exact, and no drag makes it unstable.
    #[inline]
    pub fn advance(&mut self, motion: &Motion, dt: f32) {
        let velocity = (self.velocity + motion.acceleration * dt) * (1.0 + motion.drag * dt).recip();
        self.position += (self.velocity + velocity) * (0.5 * dt);
        self.velocity = velocity;
        self.age += dt;
    }

    /// Whether its time is up.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.age >= self.lifetime
    }

    /// As it was `seconds` ago, within the last step, if it had been born.
    pub(crate) fn earlier(&self, seconds: f32) -> Option<Self> {
        let (position, age) = (self.position - self.velocity * seconds, self.age - seconds);
        (age >= 0.0).then_some(Self { position, age, ..*self })
    }

    /// Its age as a share of its lifetime.
    pub(crate) fn life(&self) -> f32 {
        self.age / self.lifetime.max(f32::MIN_POSITIVE)
    }
}

/// What acts on a particle. A component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Gravity, and the wind times the drag, in metres a second squared.
    pub acceleration: Vec3,
    /// How quickly it slows, for each second.
    pub drag: f32,
}

/// How one particle looks. A component.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// What it shares with its kind.
    pub style: Arc<Style>,
    /// Multiplies the style's size.
    pub scale: f32,
    /// From -1 to 1: its angle at birth and its share of the style's spin.
    pub turn: f32,
    /// Multiplies the style's colour.
    pub tint: Vec4,
}

impl Look {
    /// The style as it is.
    pub fn new(style: impl Into<Arc<Style>>) -> Self {
        Self { style: style.into(), scale: 1.0, turn: 0.0, tint: Vec4::ONE }
    }

    pub(super) fn varied(style: &Arc<Style>, random: &mut Random) -> Self {
        let turn = if style.spin > 0.0 { random.range(-1.0..1.0) } else { 0.0 };
        Self { style: style.clone(), scale: style.size.factor(random), turn, tint: style.color.factor(random) }
    }

    /// The size and colour at `life`, from 0 to 1. The opacity is 1 at most.
    pub fn at(&self, life: f32) -> (f32, Vec4) {
        let color = self.style.color.at(life) * self.tint;
        (self.style.size.at(life) * self.scale, color.min(Vec3::INFINITY.extend(1.0)))
    }
}

type Bundle = (Particle, Motion, Look);

/// Kept between steps only for its memory.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// The rows that died in each slice of one archetype.
    dead_rows: Vec<Vec<usize>>,
    born: Vec<Bundle>,
}

/// How many more particles and points the budget allows.
pub(super) fn room(world: &World, context: &Context) -> usize {
    let points: usize = world.query::<&Trail>().iter().map(|trail| trail.points.particles.len()).sum();
    (context.settings.get(&PARTICLE_BUDGET) as usize).saturating_sub(points + world.query::<&Particle>().iter().len())
}

/// Moves and ages the particles, and puts new ones in the rows of the dead.
pub(super) fn step(world: &mut World, context: &mut Context) -> Result {
    let Scratch { dead_rows, born } = &mut *context.resource_mut();
    let mut room = room(world, context);
    let emitters = world.query_mut::<(Entity, Option<&Name>, &mut Emitter, &Placement)>().without::<&Trail>();
    for (entity, name, emitter, placement) in emitters {
        emitter.check().map_err(|wrong| wrong.on(entity, name))?;
        let births = emitter.emit(placement, context.dt, room, &context.random.branch(entity.to_bits().get()));
        room -= births.len();
        born.extend(births.filter(|birth| !birth.particle.is_dead()).map(|new| (new.particle, new.motion, new.look)));
    }

    replace_dead(world, context, dead_rows, born);
    world.extend(born.drain(..));
    Ok(())
}

/// Advances every particle. The dead give their rows to those of `born`, or else are despawned.
fn replace_dead(world: &World, context: &mut Context, dead_rows: &mut Vec<Vec<usize>>, born: &mut Vec<Bundle>) {
    // These come in the order of the slices below.
    let mut query = world.query::<Entity>().with::<(&Particle, &Motion)>();
    let mut entities = query.iter_batched(SLICE_LENGTH);
    for archetype in world.archetypes().filter(|archetype| archetype.satisfies::<(&Particle, &Motion)>()) {
        let (Some(mut particles), Some(mut motions)) =
            (archetype.get::<&mut Particle>(), archetype.get::<&mut Motion>())
        else {
            continue;
        };
        let mut looks = archetype.get::<&mut Look>().filter(|_| archetype.component_types().len() == 3);
        let slices = particles.len().div_ceil(SLICE);
        dead_rows.resize_with(dead_rows.len().max(slices), Vec::new);
        advance(&mut particles, &motions, context.dt, dead_rows);

        for ((slice, dead), mut entities) in dead_rows[..slices].iter_mut().enumerate().zip(&mut entities) {
            let mut passed = 0;
            for index in dead.drain(..) {
                if let Some(looks) = &mut looks
                    && let Some(new) = born.pop()
                {
                    let row = slice * SLICE + index;
                    (particles[row], motions[row], looks[row]) = new;
                } else if let Some(entity) = entities.nth(index - std::mem::replace(&mut passed, index + 1)) {
                    context.commands.despawn(entity);
                }
            }
        }
    }
}

/// Lists each slice's dead, by their place in it. Rayon runs a lone slice here, without waking a worker.
fn advance(particles: &mut [Particle], motions: &[Motion], dt: f32, dead_rows: &mut [Vec<usize>]) {
    let slices = particles.par_chunks_mut(SLICE).zip(motions.par_chunks(SLICE)).zip(dead_rows);
    slices.for_each(|((particles, motions), dead)| {
        for (index, (particle, motion)) in particles.iter_mut().zip(motions).enumerate() {
            particle.advance(motion, dt);
            if particle.is_dead() {
                dead.push(index);
            }
        }
    });
}
