//! Props that joints hold.
//!
//! A step places a prop by the clips alone, which a replay repeats. A frame then moves its [`Placement`] onto
//! the pose that is shown, and the next step begins by putting that back.

use glam::Affine3A;
use hecs::{Entity, World};

use super::transform::Hierarchy;
use super::{Placement, Skin, Skins, skin};
use crate::ecs::Context;
use crate::error::unknown;
use crate::{Error, Result};

/// Makes the entity's [`Transform`](crate::geometry::Transform) relative to a joint, in place of any
/// [`Parent`](super::Parent). A component. The entity is despawned with the character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldBy {
    pub(super) skin: Entity,
    pub(super) joint: u32,
    /// The joint in the skin's space, after the last step.
    pub(super) matrix: Affine3A,
}

impl HeldBy {
    /// The joint with this name. `character` is the root of a spawned document, or an entity with a [`Skin`].
    pub fn joint(world: &World, character: Entity, name: &str) -> Result<Self> {
        let entities = world.get::<&Skins>(character).map_or(vec![character], |skins| skins.0.clone());
        let skins = world.view::<&Skin>();
        let skeletons = || entities.iter().filter_map(|&entity| Some((entity, skins.get(entity)?.skeleton())));
        let found = skeletons().find_map(|(skin, skeleton)| Some(Self::new(skin, skeleton.joint(name)?)));
        let names = skeletons().flat_map(|(_, skeleton)| skeleton.names()).map(String::as_str);
        found.ok_or_else(|| Error::Failed(unknown("joint", name, names.filter(|name| !name.is_empty()))))
    }

    pub(super) fn new(skin: Entity, joint: usize) -> Self {
        Self { skin, joint: joint as u32, matrix: Affine3A::IDENTITY }
    }
}

/// An entity that is held by a joint, or hangs from one that is.
#[derive(Clone)]
pub(super) struct Carried {
    entity: Entity,
    parent: Entity,
    /// The parent's index in the list, if it is carried too.
    carrier: Option<u32>,
    joint: Option<u32>,
    /// Relative to the joint, or else to the parent.
    local: Placement,
    /// In the world, in this frame.
    shown: Affine3A,
    /// What the last step left, while a frame's is in its place.
    stepped: Option<Placement>,
}

impl Carried {
    pub fn new(entity: Entity, parent: Entity, carrier: Option<u32>, joint: Option<u32>, local: Placement) -> Self {
        Self { entity, parent, carrier, joint, local, shown: Affine3A::IDENTITY, stepped: None }
    }
}

/// Finds where each holding joint is at the end of this step.
pub(super) fn find_joints(world: &mut World, _: &mut Context) {
    let mut is_any_held = false;
    for held in &mut world.query::<&HeldBy>() {
        if let Ok(mut skin) = world.get::<&mut Skin>(held.skin) {
            (skin.is_holding, is_any_held) = (true, true);
        }
    }
    if is_any_held {
        skin::pose_holders(world);
        for held in &mut world.query::<&mut HeldBy>() {
            held.matrix = joint_matrix(world, held.skin, held.joint).unwrap_or_default();
        }
    }
}

/// Moves everything that is carried onto the pose that is shown.
pub(super) fn carry(world: &mut World, context: &mut Context) {
    let (carried, blend) = (&mut context.resource_mut::<Hierarchy>().carried, context.blend);
    for index in 0..carried.len() {
        let Carried { entity, parent, carrier, joint, ref local, .. } = carried[index];
        let base = match carrier {
            Some(carrier) => carried[carrier as usize].shown,
            None => world.get::<&Placement>(parent).map_or(Affine3A::IDENTITY, |placement| placement.shown(blend)),
        };
        let joint = joint.and_then(|joint| joint_matrix(world, parent, joint)).unwrap_or_default();
        let shown = base * joint * local.shown(blend);
        carried[index].shown = shown;
        if let Ok(placement) = world.query_one_mut::<&mut Placement>(entity) {
            // It keeps the step's motion, for the camera, which is read before the next frame is posed.
            let Placement { now, before } = *carried[index].stepped.get_or_insert(*placement);
            let along = |share: f32| Affine3A {
                matrix3: shown.matrix3 + (now.matrix3 - before.matrix3) * share,
                translation: shown.translation + (now.translation - before.translation) * share,
            };
            *placement = Placement { now: along(1.0 - blend), before: along(-blend) };
        }
    }
}

/// Undoes [`carry`], so that a step finds the same world whether or not a frame was drawn.
pub(super) fn put_back(world: &mut World, context: &mut Context) {
    for carried in &mut context.resource_mut::<Hierarchy>().carried {
        if let Some((placement, stepped)) =
            world.query_one_mut::<&mut Placement>(carried.entity).ok().zip(carried.stepped.take())
        {
            *placement = stepped;
        }
    }
}

fn joint_matrix(world: &World, skin: Entity, joint: u32) -> Option<Affine3A> {
    world.get::<&Skin>(skin).ok()?.joints.get(joint as usize).copied()
}
