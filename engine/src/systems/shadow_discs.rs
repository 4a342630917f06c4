//! Soft dark discs that hold moving things and trees to the ground.

use glam::{Affine3A, Vec3, vec3};
use hecs::{Entity, Or, Satisfies, ViewBorrow, Without, World};
use indexmap::IndexMap;

use super::animation::AnimatedNode;
use super::skin::SharesJoints;
use super::transform::Hierarchy;
use super::{HeldBy, Model, Parent, Placement, Skin};
use crate::assets::Assets;
use crate::ecs::Context;
use crate::geometry::Bounds;

/// Blocks ambient light on whatever lies under the entity. A component. Characters, trees and models that move
/// have one without asking; one of your own takes its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowDisc {
    /// In metres.
    pub radius: f32,
    /// The share of red, green and blue that is blocked at the centre. It falls as 1 - (r/R)².
    pub strength: Vec3,
}

impl ShadowDisc {
    /// The disc of something this many metres tall.
    pub fn under(height: f32) -> Self {
        Self { radius: 0.6 * height, strength: Vec3::splat(0.3) }
    }

    /// The same for a tree, whose leaves pass green.
    fn under_tree(height: f32) -> Self {
        Self { strength: vec3(0.3, 0.15, 0.3), ..Self::under(height) }
    }
}

/// The entity and those below it get no disc from the engine. A component, to spawn them with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoShadowDisc;

/// The models of the entity and of those below it are one tree, which gets a green disc. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree;

/// The entity has been looked at, whether or not that led to a disc. A component.
pub(super) struct Measured;

/// Where an owner's disc lies. It stays underneath however the owner rolls. A component.
struct Footing {
    /// Of its models, in its own space.
    centre: Vec3,
    /// From there down to its base, in metres.
    drop: f32,
}

/// What the `transforms` system reports once it moves.
pub(super) type Unmeasured<'a> = Without<&'a Model, &'a Measured>;

type Ancestor<'a> = (
    Option<&'a Parent>,
    Option<&'a Placement>,
    Satisfies<&'a Tree>,
    Satisfies<&'a AnimatedNode>,
    Satisfies<Or<Or<&'a NoShadowDisc, &'a ShadowDisc>, OfCharacter<'a>>>,
);

/// A character's one disc serves for what it holds too.
type OfCharacter<'a> = Or<&'a Skin, &'a HeldBy>;

/// Gives one disc to each new tree, and to the topmost moving entity above models that have begun to move.
pub(super) fn give(world: &mut World, context: &mut Context) {
    let moving = std::mem::take(&mut context.resource_mut::<Hierarchy>().set_moving);
    let declared = world.query_mut::<Entity>().with::<(&Placement, Or<&Tree, &AnimatedNode>)>().without::<&Measured>();
    let declared: Vec<Entity> = declared.into_iter().collect();
    let models = match (declared.is_empty(), moving.is_empty()) {
        (true, true) => return,
        (true, false) => moving.clone(),
        // Any model may lie under a new tree or animated node.
        (false, _) => world.query_mut::<Entity>().with::<Unmeasured>().into_iter().collect(),
    };

    let (assets, ancestors) = (context.resource::<Assets>(), world.view::<Ancestor>());
    let (mut owners, mut of_meshes) = (IndexMap::new(), IndexMap::new());
    for entity in models {
        let mut parts = world.query_one::<(&Model, &Placement)>(entity);
        let (Ok((model, placement)), Some(owner)) = (parts.get(), owner_of(entity, &ancestors)) else { continue };
        if assets.materials.get(model.material).is_some_and(|material| !material.terrain) {
            let measure = || assets.meshes.get(model.mesh).map_or(Bounds::EMPTY, |mesh| mesh.bounds());
            let bounds = of_meshes.entry(model.mesh.key).or_insert_with(measure).transformed(&placement.now);
            owners.entry(owner).and_modify(|whole: &mut Bounds| *whole = whole.union(bounds)).or_insert(bounds);
        }
    }
    drop(ancestors);

    // An orphan may have gone in this very step, and then needs nothing.
    for (owner, bounds) in owners {
        let Ok((placement, is_tree)) = world.query_one_mut::<(&Placement, Satisfies<&Tree>)>(owner) else { continue };
        let (centre, height) = (placement.now.inverse().transform_point3(bounds.centre()), bounds.size().y);
        let disc = if is_tree { ShadowDisc::under_tree(height) } else { ShadowDisc::under(height) };
        if centre.is_finite() && height > 0.0 {
            world.insert(owner, (disc, Footing { centre, drop: height / 2.0 })).ok();
        }
    }
    for entity in declared.into_iter().chain(moving) {
        world.insert_one(entity, Measured).ok();
    }
}

/// The entity whose disc is for this model: its tree, or else the topmost mover. `None` if it needs no new disc.
fn owner_of(model: Entity, ancestors: &ViewBorrow<Ancestor>) -> Option<Entity> {
    let (mut next, mut tree, mut mover) = (Some(model), None, None);
    while let Some(entity) = next {
        let (parent, placement, is_tree, is_animated, is_provided_for) = ancestors.get(entity)?;
        if is_provided_for {
            return None;
        }
        tree = tree.or(is_tree.then_some(entity));
        if is_animated || placement.is_some_and(|placement| placement.now != placement.before) {
            mover = Some(entity);
        }
        next = parent.map(|parent| parent.0);
    }
    tree.or(mover)
}

/// Visits every disc and its centre, `blend` of the way through the last step.
pub(crate) fn for_each_disc(world: &World, blend: f32, mut visit: impl FnMut(Vec3, ShadowDisc)) {
    for (&disc, placement, footing) in &mut world.query::<(&ShadowDisc, &Placement, Option<&Footing>)>() {
        let &Footing { centre, drop } = footing.unwrap_or(&Footing { centre: Vec3::ZERO, drop: 0.0 });
        visit(placement.shown(blend).transform_point3(centre) - Vec3::Y * drop, disc);
    }

    let characters = world.query::<(Entity, &Skin, &Placement)>();
    for (entity, skin, placement) in &mut characters.without::<Or<&ShadowDisc, &SharesJoints>>() {
        let mut upward = std::iter::successors(Some(entity), |&child| Some(world.get::<&Parent>(child).ok()?.0));
        if let Some((feet, height)) = stance(skin, &placement.shown(blend))
            && !upward.any(|entity| world.satisfies::<&NoShadowDisc>(entity))
        {
            visit(feet, ShadowDisc::under(height));
        }
    }
}

/// Where a character stands, and its height in metres. Joints say where, since a clip may walk off or jump.
fn stance(skin: &Skin, place: &Affine3A) -> Option<(Vec3, f32)> {
    let scale = (place.matrix3 * skin.matrices().first()?.matrix3).determinant().abs().cbrt();
    let joints = skin.joints.iter().map(|joint| Vec3::from(place.transform_point3a(joint.translation)));
    let (sum, lowest) = joints.fold((Vec3::ZERO, f32::MAX), |(sum, lowest), joint| (sum + joint, lowest.min(joint.y)));
    let height = scale / skin.height.truncate().length();
    height.is_finite().then_some(((sum / skin.joints.len() as f32).with_y(lowest), height))
}
