//! Rays against the world's models, and the heights of the ground and the waves.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec2, Vec3};
use hecs::{Entity, Or, Satisfies, World};

use super::{HeldBy, Model, Parent, Placement, Sea};
use crate::assets::Assets;
use crate::ecs::Context;
use crate::geometry::{Bounds, Mesh, Transform, TriangleTree, Waves};

/// Where a ray met a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The model's entity.
    pub entity: Entity,
    /// In the world.
    pub position: Vec3,
    /// The triangle's unit normal, on the side that the ray came from.
    pub normal: Vec3,
    /// From the ray's origin, in metres.
    pub distance: f32,
}

/// The world's models and its sea, as they stood after the last step. [`Context::surfaces`] gives it.
///
/// It borrows nothing, so it can be used inside a query and on any thread. A character counts in its rest pose.
#[derive(Clone, Default)]
pub struct Surfaces {
    solids: Vec<Solid>,
    /// Those with a terrain material, again.
    ground: Vec<Solid>,
    waves: Option<Waves>,
    seconds: f64,
}

#[derive(Clone)]
struct Solid {
    entity: Entity,
    pose: Affine3A,
    /// In the world.
    bounds: Bounds,
    is_ground: bool,
    shape: Arc<Shape>,
}

/// A mesh, whose tree is built when a ray first comes near it.
struct Shape {
    mesh: Arc<Mesh>,
    bounds: Bounds,
    tree: OnceLock<TriangleTree>,
}

/// The shapes by their meshes' addresses, and the last answer, for its memory. A resource, which outlasts a rewind.
#[derive(Clone, Default)]
pub(super) struct Cache(Rc<RefCell<(Shapes, Arc<Surfaces>)>>);

type Shapes = HashMap<*const Mesh, Arc<Shape>>;

impl Context<'_> {
    /// What rays can be cast against. It looks at every model, so ask once and cast many.
    pub fn surfaces(&self, world: &World) -> Arc<Surfaces> {
        let (assets, cache) = (self.resource::<Assets>(), self.resource::<Cache>());
        let (shapes, shared) = &mut *cache.0.borrow_mut();
        let surfaces = Arc::make_mut(shared);
        surfaces.solids.clear();
        surfaces.ground.clear();
        (surfaces.waves, surfaces.seconds) = (world.query::<&Sea>().iter().next().map(|sea| sea.waves), self.time);
        shapes.retain(|_, shape| Arc::strong_count(&shape.mesh) > 1);

        type HasParent<'a> = Satisfies<Or<&'a Parent, &'a HeldBy>>;
        let mut models = world.query::<(Entity, &Model, Option<&Placement>, &Transform, HasParent)>();
        surfaces.solids.extend(models.iter().filter_map(|(entity, model, placement, transform, has_parent)| {
            // What has just been spawned has no placement yet.
            let pose = placement.map(|placed| placed.now).or_else(|| (!has_parent).then(|| transform.matrix()))?;
            let (mesh, material) = (assets.meshes.slots().get(model.mesh.key)?, assets.materials.get(model.material)?);
            let new = || Arc::new(Shape { mesh: mesh.clone(), bounds: mesh.bounds(), tree: OnceLock::new() });
            let shape = shapes.entry(Arc::as_ptr(mesh)).or_insert_with(new).clone();
            let bounds = shape.bounds.transformed(&pose).padded();
            (!bounds.is_empty()).then_some(Solid { entity, pose, bounds, is_ground: material.terrain, shape })
        }));
        surfaces.ground.extend(surfaces.solids.iter().filter(|solid| solid.is_ground).cloned());
        shared.clone()
    }
}

impl Surfaces {
    /// The first model that a ray meets, from either side. The sea is no model.
    pub fn cast(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        self.cast_where(origin, direction, |_| true)
    }

    /// As [`Self::cast`], among the entities that `counts`.
    pub fn cast_where(&self, origin: Vec3, direction: Vec3, counts: impl Fn(Entity) -> bool) -> Option<Hit> {
        nearest(&self.solids, origin, direction, counts)
    }

    /// The height of the highest model with a terrain material at this X and Z, if there is one.
    pub fn ground_height(&self, point: Vec2) -> Option<f32> {
        let top = self.ground.iter().map(|solid| solid.bounds.max.y).reduce(f32::max)?;
        nearest(&self.ground, Vec3::new(point.x, top + 1.0, point.y), Vec3::NEG_Y, |_| true).map(|hit| hit.position.y)
    }

    /// The height of the waves at this X and Z, if the world has a [`Sea`].
    pub fn wave_height(&self, point: Vec2) -> Option<f32> {
        self.waves.map(|waves| waves.height(point, self.seconds))
    }
}

fn nearest(solids: &[Solid], origin: Vec3, direction: Vec3, counts: impl Fn(Entity) -> bool) -> Option<Hit> {
    let direction = direction.try_normalize().filter(|_| origin.is_finite())?;
    solids.iter().fold(None, |nearest: Option<Hit>, solid| {
        let reach = nearest.map_or(f32::MAX, |hit| hit.distance);
        let is_near = solid.bounds.is_met_by(origin, direction, reach) && counts(solid.entity);
        is_near.then(|| solid.cast(origin, direction, reach)).flatten().or(nearest)
    })
}

impl Solid {
    fn cast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let inverse = Some(self.pose.inverse()).filter(|inverse| inverse.is_finite())?;
        let tree = self.shape.tree.get_or_init(|| TriangleTree::new(&self.shape.mesh));
        let (distance, normal) =
            tree.cast(inverse.transform_point3(origin), inverse.transform_vector3(direction), reach)?;
        let normal = (inverse.matrix3.transpose() * normal).normalize_or(-direction);
        let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
        Some(Hit { entity: self.entity, position: origin + direction * distance, normal, distance })
    }
}
