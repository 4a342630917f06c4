//! Ribbons through the living points of an emitter.

use std::cell::Cell;

use glam::{Affine3A, Vec2, Vec3, Vec3A};
use hecs::{Entity, World};
use rayon::prelude::*;

use super::{Emitter, Look, Motion, Name, Particle, Placement, particles};
use crate::Result;
use crate::ecs::Context;
use crate::geometry::{Animated, Bounds, Random, Ribbon, RibbonFrame, RibbonPoint, VertexPair};
use crate::settings::{TRAIL_SHARP_TURN, TRAIL_SMOOTHING};

/// Below this many trails, or points of one, waking the workers costs more than the work does.
const FEW_TRAILS: usize = 16;
const FEW_POINTS: usize = 4096;

thread_local! {
    /// A trail's points at the moment shown, kept between trails only for the memory.
    static SHOWN: Cell<Vec<RibbonPoint>> = const { Cell::new(Vec::new()) };
}

/// Joins what its entity's [`Emitter`] gives birth to into a ribbon. A component.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// How the ribbon is laid out.
    pub ribbon: Ribbon,
    /// Read for each point at its birth, over the emitter's life. x is the length of one repeat of the texture,
    /// and y picks its span across the ribbon. z is not used.
    pub birth_tiling_size: Animated<Vec3>,
    /// The most points that are born in one step. 0 or less is no cap.
    pub max_added_per_frame: i32,
    /// Whether the ribbon reaches on from its newest point to the emitter, for as long as that emits.
    pub attached: bool,
    /// The living points.
    pub points: TrailPoints,
    /// What the `ribbons` system last built.
    pub strip: Strip,
}

/// A trail's points as columns of one length, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrailPoints {
    /// Where they are.
    pub particles: Vec<Particle>,
    /// What acts on them.
    pub motions: Vec<Motion>,
    /// Their half-widths and colours.
    pub looks: Vec<Look>,
    /// What was fixed at their births.
    pub origins: Vec<PointOrigin>,
}

/// What a trail's point keeps from its birth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointOrigin {
    /// How far the emitter had travelled, in metres.
    pub distance: f64,
    /// The x and y of `birth_tiling_size`.
    pub tiling: Vec2,
    /// The emitter's X axis in the world, of unit length.
    pub axis: Vec3,
}

/// A ribbon as it is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strip {
    /// In the order of the walk.
    pub pairs: Vec<VertexPair>,
    /// Around them, which is what decides whether the ribbon is in view.
    pub(crate) bounds: Bounds,
}

impl TrailPoints {
    fn advance(&mut self, dt: f32) {
        let Self { particles, motions, looks, origins } = self;
        let each = particles.par_iter_mut().zip(&*motions).with_min_len(FEW_POINTS);
        each.for_each(|(particle, motion)| particle.advance(motion, dt));
        if particles.iter().any(Particle::is_dead) {
            drop_dead(motions, particles);
            drop_dead(looks, particles);
            drop_dead(origins, particles);
            particles.retain(|particle| !particle.is_dead());
        }
    }
}

fn drop_dead<T>(column: &mut Vec<T>, particles: &[Particle]) {
    let mut particles = particles.iter();
    column.retain(|_| particles.next().is_some_and(|particle| !particle.is_dead()));
}

fn x_axis(pose: Affine3A) -> Vec3 {
    pose.x_axis.normalize_or_zero().into()
}

impl Trail {
    fn add_points(&mut self, emitter: &mut Emitter, placement: &Placement, dt: f32, room: usize, random: &Random) {
        let room = if self.max_added_per_frame > 0 { room.min(self.max_added_per_frame as usize) } else { room };
        let mut tiling_random = random.branch(!emitter.seed);
        for birth in emitter.emit(placement, dt, room, random).filter(|birth| !birth.particle.is_dead()) {
            let tiling = self.birth_tiling_size.sample(birth.life, &mut tiling_random).truncate();
            let axis = x_axis(placement.shown(birth.moment));
            self.points.origins.push(PointOrigin { distance: birth.distance, tiling, axis });
            self.points.particles.push(birth.particle);
            self.points.motions.push(birth.motion);
            self.points.looks.push(birth.look);
        }
    }

    fn build(&mut self, emitter: &Emitter, placement: &Placement, blend: f32, dt: f32, frame: &RibbonFrame) {
        let TrailPoints { particles, looks, origins, .. } = &self.points;
        let point = |particle: Particle, look: &Look, origin: &PointOrigin| {
            let ((half_width, color), PointOrigin { distance, tiling, axis }) = (look.at(particle.life()), *origin);
            RibbonPoint { position: particle.position, half_width, color, birth_distance: distance, tiling, axis }
        };
        let (mut shown, early) = (SHOWN.take(), (1.0 - blend) * dt);
        let born = particles.iter().rposition(|particle| particle.earlier(early).is_some()).map_or(0, |last| last + 1);
        let columns = (&particles[..born], looks, origins).into_par_iter().with_min_len(FEW_POINTS);
        columns
            .map(|(particle, look, origin)| point(particle.earlier(early).unwrap_or(*particle), look, origin))
            .collect_into_vec(&mut shown);

        if let (true, Some(look), Some(newest)) = (self.attached && emitter.is_emitting(), looks.last(), origins.last())
        {
            let pose = placement.shown(blend);
            let distance = emitter.odometer() - f64::from(pose.translation.distance(placement.now.translation));
            let head = Particle { position: pose.translation.into(), ..Particle::default() };
            shown.push(point(head, look, &PointOrigin { distance, axis: x_axis(pose), ..*newest }));
        }
        self.ribbon.build(&shown, frame, &mut self.strip.pairs);
        self.strip.bounds = bounds(&self.strip.pairs);
        SHOWN.set(shown);
    }
}

fn bounds(pairs: &[VertexPair]) -> Bounds {
    let (min, max) = pairs.iter().fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), |(min, max), pair| {
        let (centre, reach) = (Vec3A::from(pair.centre), Vec3A::from(pair.reach).abs());
        (min.min(centre - reach), max.max(centre + reach))
    });
    Bounds { min: min.into(), max: max.into() }
}

/// Moves and ages each trail's points, and adds those that its emitter gives birth to.
pub(super) fn step(world: &mut World, context: &mut Context) -> Result {
    world.query_mut::<&mut Trail>().into_iter().for_each(|trail| trail.points.advance(context.dt));
    let mut room = particles::room(world, context);
    for (entity, name, trail, emitter, placement) in
        world.query_mut::<(Entity, Option<&Name>, &mut Trail, &mut Emitter, &Placement)>()
    {
        emitter.check().and(trail.check()).map_err(|wrong| wrong.on(entity, name))?;
        let before = trail.points.particles.len();
        trail.add_points(emitter, placement, context.dt, room, &context.random.branch(entity.to_bits().get()));
        room -= trail.points.particles.len() - before;
    }
    Ok(())
}

/// Builds each trail's ribbon for the moment and the view that are shown.
pub(super) fn build_ribbons(world: &mut World, context: &mut Context) {
    let Context { blend, dt, settings, view, .. } = *context;
    let (smoothing, sharp_turn) = (settings.get(&TRAIL_SMOOTHING), settings.get(&TRAIL_SHARP_TURN));
    let frame = RibbonFrame { eye: view.position(), smoothing, sharp_turn };
    for archetype in world.archetypes() {
        if let (Some(mut trails), Some(emitters), Some(placements)) =
            (archetype.get::<&mut Trail>(), archetype.get::<&Emitter>(), archetype.get::<&Placement>())
        {
            let each = (&mut trails[..], &emitters[..], &placements[..]).into_par_iter().with_min_len(FEW_TRAILS);
            each.for_each(|(trail, emitter, placement)| trail.build(emitter, placement, blend, dt, &frame));
        }
    }
}
