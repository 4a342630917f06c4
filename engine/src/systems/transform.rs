//! Turns transforms with parents into places in the world.

use glam::{Affine3A, Vec3};
use hecs::{Entity, Satisfies, World};

use super::HeldBy;
use super::held::Carried;
use crate::ecs::Context;
use crate::geometry::Transform;
use crate::{Error, Result};

/// The longest chain of parents. A longer one is taken for a loop.
const MAX_DEPTH: usize = 1024;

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
    /// Both by entity id. The matrices lie apart, since those of still entities are never read.
    slots: Vec<Slot>,
    matrices: Vec<Affine3A>,
    /// Ancestors that wait for their own parents.
    chain: Vec<(Link, Option<Affine3A>)>,
    /// What joints hold, and all that hangs from that, parents first.
    pub carried: Vec<Carried>,
}

/// All that an entity's place depends on, besides its parent's place and the joint that holds it.
#[derive(Clone, Copy, PartialEq)]
struct Link {
    entity: Entity,
    parent: Option<Entity>,
    transform: Option<Transform>,
    joint: Option<u32>,
    is_placed: bool,
}

type Parts<'a> = (Entity, Option<&'a Transform>, Option<&'a Parent>, Option<&'a HeldBy>, Satisfies<&'a Placement>);

#[derive(Clone, Copy, Default)]
struct Slot {
    link: Option<Link>,
    /// The run that last visited it.
    run: u32,
    depth: u16,
    /// Its index in `carried`.
    carried: Option<u32>,
    /// Whether one of its ancestors is gone.
    is_orphan: bool,
    /// In that run, and in the one before.
    moved: [bool; 2],
}

/// Updates every [`Placement`].
pub(super) fn place(world: &mut World, context: &mut Context) -> Result {
    let hierarchy = &mut *context.resource_mut::<Hierarchy>();
    hierarchy.run = hierarchy.run.wrapping_add(1);
    hierarchy.carried.clear();
    let links = world.view::<Parts>();
    for (parts, placement) in &mut world.query::<(Parts, Option<&mut Placement>)>().with::<&Transform>() {
        let (entity, id) = (parts.0, parts.0.id() as usize);
        let mut next = hierarchy.visited(entity).is_none().then(|| link(parts));
        // Climbs to an ancestor that is done, and visits each entity on the way back down.
        while let Some(child) = next {
            let waits_for = child.0.parent.filter(|&parent| hierarchy.visited(parent).is_none());
            next = match waits_for.and_then(|parent| links.get(parent)) {
                Some(_) if hierarchy.chain.len() >= MAX_DEPTH => return Err(hierarchy.too_deep(entity)),
                Some(parent) => {
                    hierarchy.chain.push(child);
                    Some(link(parent))
                }
                None => {
                    hierarchy.visit(&child.0, &child.1);
                    hierarchy.chain.pop()
                }
            };
        }
        let (slot, now) = (&hierarchy.slots[id], &hierarchy.matrices[id]);
        match placement {
            _ if slot.is_orphan => context.commands.despawn(entity),
            _ if usize::from(slot.depth) > MAX_DEPTH => return Err(hierarchy.too_deep(entity)),
            Some(_) if slot.moved == [false; 2] => {}
            Some(placement) => *placement = Placement { now: *now, before: placement.now },
            None => context.commands.insert_one(entity, Placement { now: *now, before: *now }),
        }
    }
    Ok(())
}

/// An entity's link, and the matrix of the joint that holds it.
#[inline]
fn link((entity, transform, parent, held, is_placed): <Parts as hecs::Query>::Item<'_>) -> (Link, Option<Affine3A>) {
    let parent = held.map(|held| held.skin).or(parent.map(|parent| parent.0));
    let link = Link { entity, parent, transform: transform.copied(), joint: held.map(|held| held.joint), is_placed };
    (link, held.map(|held| held.matrix))
}

impl Hierarchy {
    #[inline]
    fn visited(&self, entity: Entity) -> Option<&Slot> {
        let slot = self.slots.get(entity.id() as usize)?;
        (slot.run == self.run && slot.link.as_ref()?.entity == entity).then_some(slot)
    }

    /// Brings an entity up to date. Its parent has been visited, or is gone.
    #[inline]
    fn visit(&mut self, link: &Link, joint: &Option<Affine3A>) {
        let id = link.entity.id() as usize;
        if id >= self.slots.len() {
            self.slots.resize(id + 1, Slot::default());
            self.matrices.resize(id + 1, Affine3A::IDENTITY);
        }
        let parent = link.parent.and_then(|parent| self.visited(parent));
        let is_orphan = parent.map_or(link.parent.is_some(), |parent| parent.is_orphan);
        let (depth, carrier, parent_moved) =
            parent.map_or((0, None, false), |parent| (parent.depth.saturating_add(1), parent.carried, parent.moved[0]));

        let slot = &mut self.slots[id];
        let old = slot.link.as_ref().filter(|_| slot.run.wrapping_add(1) == self.run);
        let moved = parent_moved || joint.is_some() || old != Some(link);
        let mut carried = None;
        if moved {
            let local = |link: &Link| link.transform.map_or(Affine3A::IDENTITY, |transform| transform.matrix());
            let now = local(link);
            let relative = joint.map_or(now, |joint| joint * now);
            let parent = link.parent.filter(|_| !is_orphan);
            self.matrices[id] = parent.map_or(relative, |parent| self.matrices[parent.id() as usize] * relative);
            if let Some(parent) = parent.filter(|_| joint.is_some() || carrier.is_some()) {
                let same_frame =
                    |old: &&Link| (old.entity, old.parent, old.joint) == (link.entity, link.parent, link.joint);
                let before = old.filter(same_frame).filter(|_| link.is_placed).map_or(now, local);
                carried = Some(self.carried.len() as u32);
                self.carried.push(Carried::new(link.entity, parent, carrier, link.joint, Placement { now, before }));
            }
            slot.link = Some(*link);
        }
        (slot.run, slot.depth, slot.carried, slot.is_orphan) = (self.run, depth, carried, is_orphan);
        slot.moved = [moved, slot.moved[0]];
    }

    fn too_deep(&mut self, entity: Entity) -> Error {
        self.chain.clear();
        Error::Failed(format!("the parents of entity {entity:?} form a loop, or nest over {MAX_DEPTH} deep"))
    }
}
