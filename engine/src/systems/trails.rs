//! Ribbons through the places where an entity has been.

use glam::Vec3;
use hecs::World;
use rayon::prelude::*;

use super::{Look, Placement};
use crate::assets::{Handle, Texture};
use crate::ecs::Context;
use crate::geometry::{Ribbon, RibbonPoint, RibbonVertex};

/// Below this many trails, waking the workers costs more than building does.
const FEW_TRAILS: usize = 16;

/// A trail's points as columns, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrailPoints {
    /// In the world.
    pub positions: Vec<Vec3>,
    /// In seconds.
    pub ages: Vec<f32>,
    /// How far the entity had travelled when each was born, in metres.
    pub birth_distances: Vec<f64>,
}

/// Leaves a ribbon behind its entity. A component.
#[derive(Clone, Debug)]
pub struct Trail {
    /// How the ribbon is laid out.
    pub ribbon: Ribbon,
    /// The distance between points, in metres.
    pub spacing: f32,
    /// How long each point lives, in seconds.
    pub lifetime: f32,
    /// How the points look.
    pub look: Look,
    /// Multiplies the colour and the opacity.
    pub texture: Option<Handle<Texture>>,
    /// The living points.
    pub points: TrailPoints,
    /// In metres.
    odometer: f64,
    shown: Vec<RibbonPoint>,
    vertices: Vec<RibbonVertex>,
}

impl Trail {
    /// An empty trail with no texture.
    pub fn new(ribbon: Ribbon, spacing: f32, lifetime: f32, look: Look) -> Self {
        let points = TrailPoints::default();
        Self {
            ribbon,
            spacing,
            lifetime,
            look,
            texture: None,
            points,
            odometer: 0.0,
            shown: Vec::new(),
            vertices: Vec::new(),
        }
    }

    /// The strip of triangles that the `ribbons` system last built.
    pub fn vertices(&self) -> &[RibbonVertex] {
        &self.vertices
    }

    fn build(&mut self, placement: &Placement, blend: f32, dt: f32, eye: Vec3) {
        let head = Vec3::from(placement.shown(blend).translation);
        let head_distance = self.odometer - f64::from(head.distance(placement.position()));
        let TrailPoints { positions, ages, birth_distances } = &self.points;
        let points = positions.iter().zip(ages).zip(birth_distances);
        let behind_head = points.map(|((&position, age), &distance)| (position, age - (1.0 - blend) * dt, distance));
        let behind_head = behind_head.filter(|&(.., distance)| distance < head_distance);
        self.shown.clear();
        self.shown.extend(behind_head.chain([(head, 0.0, head_distance)]).map(|(position, age, birth_distance)| {
            let (half_width, color) = self.look.at((age / self.lifetime).clamp(0.0, 1.0));
            RibbonPoint { position, half_width, color, birth_distance }
        }));
        self.ribbon.build(&self.shown, eye, &mut self.vertices);
    }
}

/// Ages each trail's points, and adds one whenever its entity has moved far enough.
pub(super) fn step(world: &mut World, context: &mut Context) {
    for (trail, placement) in world.query_mut::<(&mut Trail, &Placement)>() {
        let points = &mut trail.points;
        points.ages.iter_mut().for_each(|age| *age += context.dt);
        let dead = points.ages.partition_point(|&age| age >= trail.lifetime);
        points.positions.drain(..dead);
        points.ages.drain(..dead);
        points.birth_distances.drain(..dead);

        trail.odometer += f64::from(placement.now.translation.distance(placement.before.translation));
        if points.birth_distances.last().is_none_or(|last| trail.odometer - last >= f64::from(trail.spacing)) {
            points.positions.push(placement.position());
            points.ages.push(0.0);
            points.birth_distances.push(trail.odometer);
        }
    }
}

/// Builds each trail's ribbon for the moment and the view that are shown.
pub(super) fn build_ribbons(world: &mut World, context: &mut Context) {
    let (blend, dt, eye) = (context.blend, context.dt, context.view.position());
    for archetype in world.archetypes() {
        if let (Some(mut trails), Some(placements)) = (archetype.get::<&mut Trail>(), archetype.get::<&Placement>()) {
            let each = trails.par_iter_mut().zip(&placements[..]).with_min_len(FEW_TRAILS);
            each.for_each(|(trail, placement)| trail.build(placement, blend, dt, eye));
        }
    }
}
