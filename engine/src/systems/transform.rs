//! Turns transforms with parents into places in the world.

use glam::{Affine3A, Vec3};
use hecs::{Entity, World};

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

/// Updates every [`Placement`].
pub(super) fn place(world: &mut World, context: &mut Context) -> Result {
    let links = world.view::<(Option<&Transform>, Option<&Parent>)>();
    let mut placed = world.query::<(Entity, &Transform, Option<&Parent>, Option<&mut Placement>)>();
    'entities: for (entity, transform, mut parent, placement) in &mut placed {
        let (mut now, mut depth) = (transform.matrix(), 0);
        while let Some(&Parent(ancestor)) = parent {
            let Some((transform, next)) = links.get(ancestor) else {
                context.commands.despawn(entity);
                continue 'entities;
            };
            now = transform.map_or(now, |transform| transform.matrix() * now);
            (parent, depth) = (next, depth + 1);
            if depth > MAX_DEPTH {
                return Err(Error::Failed(format!(
                    "the parents of entity {entity:?} form a loop, or nest over {MAX_DEPTH} deep"
                )));
            }
        }
        match placement {
            Some(placement) => *placement = Placement { now, before: placement.now },
            None => context.commands.insert_one(entity, Placement { now, before: now }),
        }
    }
    Ok(())
}
