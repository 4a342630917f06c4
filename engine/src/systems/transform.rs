//! Turns transforms with parents into places in the world.

use glam::{Affine3A, Vec3};
use hecs::{Entity, PreparedQuery, PreparedView, Query, Satisfies, World};

use super::held::Carried;
use super::name::describe;
use super::shadow_discs::Unmeasured;
use super::{HeldBy, Name};
use crate::ecs::Context;
use crate::geometry::Transform;
use crate::{Error, Result};

/// The longest chain of parents. A longer one is taken for a loop.
const MAX_DEPTH: u32 = 1024;

/// Makes the entity's [`Transform`] relative to another entity's. A component. An entity whose parent
/// is despawned goes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parent(pub Entity);

/// An entity's matrix in the world. The `transforms` system gives one to everything with a [`Transform`]
/// at the end of each step. Remove it to make a jump show as a jump, not as a quick move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// After the last step.
    pub now: Affine3A,
    /// After the step before.
    pub before: Affine3A,
}

impl Placement {
    /// Where the entity is after the last step.
    pub fn position(&self) -> Vec3 {
        self.now.translation.into()
    }

    /// Between the last two steps. Blending the matrices themselves keeps children fixed to their parents.
    pub fn shown(&self, blend: f32) -> Affine3A {
        if blend == 1.0 || self.before == self.now {
            return self.now;
        }
        let matrix3 = self.before.matrix3 + (self.now.matrix3 - self.before.matrix3) * blend;
        Affine3A { matrix3, translation: self.before.translation.lerp(self.now.translation, blend) }
    }
}

/// What the last run found, so that a still entity costs one comparison. A resource.
#[derive(Clone, Default)]
pub(super) struct Hierarchy {
    /// Counts the runs.
    run: u32,
    /// All three by entity id. They lie apart so that a still scene reads as little as it can.
    visits: Vec<Visit>,
    links: Vec<Link>,
    matrices: Vec<Affine3A>,
    /// What joints hold, and all that hangs from that, parents first.
    pub carried: Vec<Carried>,
    /// The models that moved in this run and have not been measured for a shadow disc.
    pub set_moving: Vec<Entity>,
}

/// What a run found for an entity, which is all that its children need besides its matrix.
#[derive(Clone, Copy, Default)]
struct Visit {
    entity: Option<Entity>,
    run: u32,
    /// How many ancestors it has.
    depth: u32,
    /// Its index in `carried`.
    carried: Option<u32>,
    /// Whether one of its ancestors is gone.
    is_orphan: bool,
    /// Whether its matrix changed in this run, and in the one before.
    moved: bool,
    moved_before: bool,
}

/// An entity's components as they were last seen. A missing transform moves nothing.
#[derive(Clone, Copy, Default)]
struct Link {
    transform: Transform,
    has_transform: bool,
    parent: Option<Entity>,
    joint: Option<u32>,
}

type Parts<'a> = (Entity, Option<&'a Transform>, Option<&'a Parent>, Option<&'a HeldBy>, Satisfies<&'a Placement>);
type Found<'a> = <Parts<'a> as Query>::Item<'a>;

/// A query that keeps its memory from step to step. A resource.
#[derive(Default)]
pub(super) struct Ancestors(PreparedQuery<Parts<'static>>);

impl Clone for Ancestors {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Updates every [`Placement`].
pub(super) fn place(world: &mut World, context: &mut Context) -> Result {
    let hierarchy = &mut *context.resource_mut::<Hierarchy>();
    hierarchy.run = hierarchy.run.wrapping_add(1);
    hierarchy.carried.clear();
    hierarchy.set_moving.clear();
    let mut query = context.resource_mut::<Ancestors>();
    let mut borrowed = query.0.query(world);
    let ancestors = borrowed.view();
    let mut placed = world.query::<(Parts, Option<&mut Placement>, Satisfies<Unmeasured>)>().with::<&Transform>();
    for (parts, placement, is_unmeasured) in &mut placed {
        let entity = parts.0;
        let name = || describe(entity, world.get::<&Name>(entity).ok().as_deref());
        let visit = hierarchy.visited(entity).or_else(|| hierarchy.visit(parts, &ancestors, 0));
        let Some(visit) = visit.filter(|visit| visit.is_orphan || visit.depth <= MAX_DEPTH) else {
            return Err(Error::Failed(format!("the parents of {} form a loop, or nest over {MAX_DEPTH} deep", name())));
        };
        let now = &hierarchy.matrices[entity.id() as usize];
        match placement {
            _ if visit.is_orphan => context.commands.despawn(entity),
            Some(_) if !visit.moved && !visit.moved_before => {}
            // Nothing that follows could make sense of it, and here it still has a name.
            _ if !now.is_finite() => {
                let cause = "is not finite; look for a division by zero, such as normalizing a zero vector";
                return Err(Error::Failed(format!("the transform of {} {cause}", name())));
            }
            Some(placement) => {
                *placement = Placement { now: *now, before: placement.now };
                if is_unmeasured && placement.now != placement.before {
                    hierarchy.set_moving.push(entity);
                }
            }
            None => context.commands.insert_one(entity, Placement { now: *now, before: *now }),
        }
    }
    Ok(())
}

impl Hierarchy {
    #[inline(always)]
    fn visited(&self, entity: Entity) -> Option<Visit> {
        self.visits
            .get(entity.id() as usize)
            .filter(|visit| visit.run == self.run && visit.entity == Some(entity))
            .copied()
    }

    /// Brings an entity up to date, after its ancestors. `None` if that means climbing too far.
    #[inline(always)]
    fn visit(&mut self, parts: Found, ancestors: &PreparedView<Parts<'static>>, climbed: u32) -> Option<Visit> {
        let (entity, transform, parent, held, _) = parts;
        let (id, has_transform) = (entity.id() as usize, transform.is_some());
        let transform = transform.unwrap_or(const { &Transform::at(Vec3::ZERO) });
        let parent = held.map(|held| held.skin).or(parent.map(|parent| parent.0));
        let mut visit = Visit { entity: Some(entity), run: self.run, ..Visit::default() };
        if let Some(parent) = parent {
            let above = self.visited(parent).or_else(|| self.climb(parent, ancestors, climbed + 1))?;
            visit = Visit { entity: visit.entity, run: visit.run, depth: above.depth + 1, ..above };
        }
        if id >= self.visits.len() {
            self.visits.resize(id + 1, Visit::default());
            self.links.resize(id + 1, Link::default());
            self.matrices.resize(id + 1, Affine3A::IDENTITY);
        }
        let (last, link, joint) = (&self.visits[id], &self.links[id], held.map(|held| held.joint));
        let is_known = last.entity == visit.entity && last.run.wrapping_add(1) == self.run && !last.is_orphan;
        let has_same_frame = is_known && link.parent == parent && link.joint == joint;
        visit.moved_before = last.moved;
        visit.moved |=
            !has_same_frame || held.is_some() || link.has_transform != has_transform || link.transform != *transform;
        if visit.moved && !visit.is_orphan {
            let link = Link { transform: *transform, has_transform, parent, joint };
            visit.carried = self.move_to(link, parts, visit.carried, has_same_frame);
        }
        self.visits[id] = visit;
        Some(visit)
    }

    #[inline(never)]
    fn climb(&mut self, parent: Entity, ancestors: &PreparedView<Parts<'static>>, climbed: u32) -> Option<Visit> {
        match ancestors.get(parent) {
            None => Some(Visit { is_orphan: true, ..Visit::default() }),
            Some(_) if climbed > MAX_DEPTH => None,
            Some(parts) => self.visit(parts, ancestors, climbed),
        }
    }

    /// Finds an entity's new matrix, and gives its index in `carried`. `carrier` is its parent's.
    fn move_to(&mut self, link: Link, parts: Found, carrier: Option<u32>, has_same_frame: bool) -> Option<u32> {
        let (entity, _, _, held, is_placed) = parts;
        let (id, now) = (entity.id() as usize, link.transform.matrix());
        let relative = held.map_or(now, |held| held.matrix * now);
        self.matrices[id] = link.parent.map_or(relative, |parent| self.matrices[parent.id() as usize] * relative);

        let last = std::mem::replace(&mut self.links[id], link);
        let parent = link.parent.filter(|_| held.is_some() || carrier.is_some())?;
        let before = if has_same_frame && is_placed { last.transform.matrix() } else { now };
        self.carried.push(Carried::new(entity, parent, carrier, link.joint, Placement { now, before }));
        Some(self.carried.len() as u32 - 1)
    }
}
