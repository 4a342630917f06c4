//! Particles and ribbons, sorted with the see-through models into as few draws as their order allows.

use std::f32::consts::PI;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use hecs::{Entity, Without, World};
use rayon::slice::ParallelSliceMut;

use super::holds;
use crate::assets::{Handle, Texture};
use crate::ecs::STEP_SECONDS;
use crate::geometry::{Bounds, Facing, Frustum, VertexPair};
use crate::render::shared::{Finish, RibbonConstants, RibbonPair};
use crate::systems::{Emitter, Look, Particle, Style, Trail};

/// How far the swell may lift or lower a wake, in metres.
const SWELL_ALLOWANCE: f32 = 2.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct ParticleInstance {
    centre: Vec3,
    radius: f32,
    color: Vec4,
    /// From the centre to the front of its streak.
    streak: Vec3,
    /// In radians.
    angle: f32,
    finish: Finish,
}

/// Ribbons that are drawn as one strip.
pub(in crate::render) struct Ribbons {
    pub pairs: Range<u32>,
    pub texture: Option<Handle<Texture>>,
    pub constants: RibbonConstants,
}

/// One step of the way from back to front.
pub(in crate::render) enum Layer {
    /// Some of the scene's blended draws.
    Models(Range<usize>),
    Ribbons(Ribbons),
    /// Those of them that have a texture all have this one.
    Particles(Range<u32>, Option<Handle<Texture>>),
}

#[derive(Clone, Copy)]
enum Item {
    Model(u32),
    Ribbon(Entity),
    Particle(u32),
}

#[derive(Default)]
pub(in crate::render) struct Effects {
    pub particles: Vec<ParticleInstance>,
    pub pairs: Vec<RibbonPair>,
    /// How many of `pairs` are points, and not joins between ribbons.
    pub point_count: usize,
    /// What lies on the sea, under everything else.
    pub wakes: Vec<Layer>,
    pub layers: Vec<Layer>,
    /// Whether the world holds any, or an emitter of them, in view or not.
    pub has_particles: bool,
    pub has_trails: bool,
    unsorted: Vec<(ParticleInstance, Option<Handle<Texture>>)>,
    /// With their depths along the view axis.
    items: Vec<(f32, Item)>,
}

/// What the frame is seen from, and when.
pub(super) struct Sight<'a> {
    pub frustum: &'a Frustum,
    pub forward: Vec3,
    pub blend: f32,
    pub has_sea: bool,
}

impl Effects {
    /// `model_depths` are those of the blended draws, in their order.
    pub(super) fn extract(&mut self, world: &World, sight: &Sight, model_depths: impl Iterator<Item = f32>) {
        self.has_particles = holds::<&Look>(world) || holds::<Without<&Emitter, &Trail>>(world);
        self.has_trails = holds::<&Trail>(world);
        self.items.clear();
        self.items.extend(model_depths.zip((0..).map(Item::Model)));
        self.find_particles(world, sight);
        let is_wake = |trail: &Trail| sight.has_sea && trail.ribbon.facing == Facing::Surface;
        for (entity, trail) in &mut world.query::<(Entity, &Trail)>() {
            let (bounds, lift) = (trail.strip.bounds, Vec3::Y * SWELL_ALLOWANCE * f32::from(is_wake(trail)));
            if trail.strip.pairs.len() > 1
                && sight.frustum.touches(&Bounds { min: bounds.min - lift, max: bounds.max + lift })
            {
                // Wakes keep the world's order, since two that overlap would swap as the camera moves.
                let depth = if is_wake(trail) { f32::INFINITY } else { bounds.centre().dot(sight.forward) };
                self.items.push((depth, Item::Ribbon(entity)));
            }
        }
        self.items.par_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.rank().cmp(&b.1.rank())));

        let Self { particles, pairs, point_count, wakes, layers, unsorted, items, .. } = self;
        particles.clear();
        pairs.clear();
        wakes.clear();
        layers.clear();
        *point_count = 0;
        for &(_, item) in &*items {
            match (item, layers.last_mut()) {
                (Item::Model(index), Some(Layer::Models(draws))) => draws.end = index as usize + 1,
                (Item::Model(index), _) => layers.push(Layer::Models(index as usize..index as usize + 1)),
                (Item::Particle(index), last) => {
                    let ((instance, own), next) = (unsorted[index as usize], particles.len() as u32);
                    particles.push(instance);
                    match last {
                        Some(Layer::Particles(run, shared)) if own.or(*shared) == shared.or(own) => {
                            (run.end, *shared) = (next + 1, shared.or(own))
                        }
                        _ => layers.push(Layer::Particles(next..next + 1, own)),
                    }
                }
                (Item::Ribbon(entity), _) => {
                    let mut parts = world.query_one::<(&Trail, &Emitter)>(entity);
                    let Ok((trail, emitter)) = parts.get() else { continue };
                    *point_count += trail.strip.pairs.len();
                    let list = if is_wake(trail) { &mut *wakes } else { &mut *layers };
                    add_ribbon(list, pairs, &trail.strip.pairs, &emitter.style, is_wake(trail));
                }
            }
        }
    }

    fn find_particles(&mut self, world: &World, sight: &Sight) {
        self.unsorted.clear();
        for (particle, look) in &mut world.query::<(&Particle, &Look)>() {
            let Some(particle) = particle.earlier((1.0 - sight.blend) * STEP_SECONDS as f32) else { continue };
            let ((radius, color), style) = (look.at(particle.life()), &*look.style);
            // A streak reaches back from the particle, but not past where it was born.
            let streak = particle.velocity * (0.5 * style.stretch.min(particle.age));
            let centre = particle.position - streak;
            if radius * color.w > 0.0 && sight.frustum.touches(&Bounds::around(centre, streak.abs() + 1.5 * radius)) {
                let angle = look.turn * (7.0 * PI + style.spin.to_radians() * particle.age);
                let instance = ParticleInstance { centre, radius, color, streak, angle, finish: finish(style) };
                self.items.push((centre.dot(sight.forward), Item::Particle(self.unsorted.len() as u32)));
                self.unsorted.push((instance, style.texture));
            }
        }
    }
}

impl Item {
    /// Settles the order of items at one depth.
    fn rank(self) -> (u8, u32) {
        match self {
            Self::Model(index) => (0, index),
            Self::Ribbon(entity) => (1, entity.id()),
            Self::Particle(index) => (2, index),
        }
    }
}

fn finish(style: &Style) -> Finish {
    Finish {
        glow: style.glow,
        cover: (!style.additive).into(),
        softness: style.softness.unwrap_or(-1.0),
        textured: style.texture.is_some().into(),
    }
}

/// Appends a strip, joined to the last layer's by triangles of no area if that is drawn alike.
fn add_ribbon(layers: &mut Vec<Layer>, pairs: &mut Vec<RibbonPair>, strip: &[VertexPair], style: &Style, on_sea: bool) {
    let constants = RibbonConstants { finish: finish(style), rides_waves: on_sea.into() };
    let (strip, start): (&[RibbonPair], _) = (bytemuck::cast_slice(strip), pairs.len() as u32);
    let is_alike = |last: &Ribbons| {
        last.texture == style.texture && bytemuck::bytes_of(&last.constants) == bytemuck::bytes_of(&constants)
    };
    match layers.last_mut() {
        Some(Layer::Ribbons(last)) if is_alike(last) => {
            // A negative opacity puts both vertices on the side that u names.
            let join = |pair: RibbonPair, side| RibbonPair { u: side, color: Vec4::NEG_W, ..pair };
            pairs.extend([join(pairs[start as usize - 1], 1.0), join(strip[0], -1.0)]);
            last.pairs.end = (pairs.len() + strip.len()) as u32;
        }
        _ => {
            let pairs = start..start + strip.len() as u32;
            layers.push(Layer::Ribbons(Ribbons { pairs, texture: style.texture, constants }));
        }
    }
    pairs.extend_from_slice(strip);
}
