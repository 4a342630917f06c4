//! Emitters, and the particles that they spawn as entities.

use std::ops::Range;

use glam::{Vec3, Vec4};
use hecs::{Entity, World};

use super::Placement;
use crate::ecs::{Context, par_slices};
use crate::geometry::Random;

/// The most particles that live at once. Emitters skip the births that would pass it.
const MAX_PARTICLES: usize = 2_000_000;

/// One particle. A component, on an entity that also has a [`Motion`] and a [`Look`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// In the world.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// In seconds.
    pub age: f32,
    /// The age at which it is despawned.
    pub lifetime: f32,
}

/// What acts on a particle. A component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Gravity or lift, in metres a second squared.
    pub acceleration: Vec3,
    /// How quickly it slows, for each second.
    pub drag: f32,
}

/// How a particle or a trail's point looks, at birth and at death.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The radius or half-width, in metres.
    pub size: [f32; 2],
    /// Linear colour and opacity. It is lit like any surface.
    pub color: [Vec4; 2],
}

impl Look {
    /// The size and colour at `life`, from 0 to 1.
    pub fn at(&self, life: f32) -> (f32, Vec4) {
        (self.size[0] + (self.size[1] - self.size[0]) * life, self.color[0].lerp(self.color[1], life))
    }
}

/// Spawns particles from its entity's origin. A component.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// Births each second.
    pub rate: f32,
    /// Each particle lives for some time in this range, in seconds.
    pub lifetime: Range<f32>,
    /// At birth, in the emitter's own space, in metres a second.
    pub velocity: Vec3,
    /// The greatest speed that is added in a random direction.
    pub spread: f32,
    /// What acts on the particles.
    pub motion: Motion,
    /// How they look.
    pub look: Look,
    /// The part of a birth that is left over from the last step.
    pub owed: f32,
}

/// Each slice's dead, kept between steps only for its memory.
#[derive(Clone, Default)]
pub(super) struct Scratch(Vec<Vec<Entity>>);

/// Moves and ages the particles, and spawns new ones.
pub(super) fn step(world: &mut World, context: &mut Context) {
    let (dt, mut scratch) = (context.dt, context.resource_mut::<Scratch>());
    par_slices::<(Entity, &mut Particle, &Motion), _>(world, &mut scratch.0, |slice, dead| {
        slice.for_each(|(entity, particle, motion)| {
            advance(particle, motion, dt);
            dead.extend((particle.age >= particle.lifetime).then_some(entity));
        });
    });
    for entity in scratch.0.iter_mut().flat_map(|dead| dead.drain(..)) {
        context.commands.despawn(entity);
    }

    let mut room = MAX_PARTICLES.saturating_sub(world.query_mut::<&Particle>().into_iter().len());
    for (entity, emitter, placement) in world.query_mut::<(Entity, &mut Emitter, &Placement)>() {
        let due = emitter.owed + emitter.rate.max(0.0) * dt;
        let births = (due as usize).min(room);
        room -= births;
        emitter.owed = due.fract();
        let mut random = context.random.branch(entity.to_bits().get());
        for birth in 0..births {
            // Spread along the step's path, so that a fast emitter leaves no clumps.
            let mut particle = emitter.spawn(placement, (birth as f32 + 0.5) / births as f32, &mut random);
            advance(&mut particle, &emitter.motion, dt * (1.0 - (birth as f32 + 0.5) / births as f32));
            context.commands.spawn((particle, emitter.motion, emitter.look));
        }
    }
}

impl Emitter {
    fn spawn(&self, placement: &Placement, moment: f32, random: &mut Random) -> Particle {
        let pose = placement.shown(moment);
        Particle {
            position: pose.translation.into(),
            velocity: pose.transform_vector3(self.velocity) + random.direction() * self.spread * random.unit(),
            age: 0.0,
            lifetime: random.range(self.lifetime.clone()),
        }
    }
}

fn advance(particle: &mut Particle, motion: &Motion, dt: f32) {
    particle.velocity = (particle.velocity + motion.acceleration * dt) / (1.0 + motion.drag * dt);
    particle.position += particle.velocity * dt;
    particle.age += dt;
}
