//! Skinned meshes.

use std::sync::Arc;

use glam::{Affine3A, Vec4};
use hecs::{Entity, World};
use rayon::prelude::*;

use super::animation::Drive;
use crate::assets::{Mix, Skeleton};
use crate::ecs::Context;
use crate::geometry::Transform;

/// Below this many joints, waking the workers costs more than posing does.
const FEW_JOINTS: usize = 768;

/// How a character's rim survives shadow, by height in the bind pose from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowGradient {
    /// The share of the shadow that is left above the gradient.
    pub shadow_factor: f32,
    /// Where the lightening starts.
    pub start: f32,
    /// Where it is complete.
    pub end: f32,
}

impl Default for ShadowGradient {
    fn default() -> Self {
        Self { shadow_factor: 0.3, start: 0.65, end: 0.8 }
    }
}

/// Bends the entity's [`Model`](super::Model) by another entity's [`Skin`], for a character of several
/// meshes. A component. The model keeps its own place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkinOf(pub Entity);

/// The entities with the [`Skin`]s of a spawned document. A component, on its root. Where several skins
/// share joints, the first one's pose moves them all.
#[derive(Clone, Debug, PartialEq)]
pub struct Skins(pub Vec<Entity>);

/// Clips move the joints of the entity's [`Skin`]. A component.
pub(super) struct AnimatedJoints(pub Drive);

/// The entity's [`Skin`] binds other meshes to the joints of this entity's. A component.
pub(super) struct SharesJoints(pub Entity);

/// Bends the entity's [`Model`](super::Model) by a skeleton, and makes it a character, which takes the
/// rim light. A component.
#[derive(Clone, Debug)]
pub struct Skin {
    /// Each joint's place relative to its parent. Set it in a `Present` system. Clips play over it, and
    /// leave it unchanged.
    pub pose: Vec<Transform>,
    /// Its dot with a vertex's `(position, 1)` in the bind pose runs from 0 at the sole to 1 at the crown.
    pub height: Vec4,
    /// Lightens shadow on the head, for the rim.
    pub shadow_gradient: ShadowGradient,
    /// Whether a prop is waiting for this step's joints.
    pub(super) is_holding: bool,
    /// Each joint's matrix in the entity's space.
    pub(super) joints: Vec<Affine3A>,
    skeleton: Arc<Skeleton>,
    mixes: Vec<Mix>,
    matrices: Vec<Affine3A>,
}

impl Skin {
    /// A skin at rest, for a mesh that stands `model_height` metres tall on its origin.
    pub fn new(skeleton: Arc<Skeleton>, model_height: f32) -> Self {
        Self {
            pose: skeleton.rest_pose(),
            height: Vec4::Y / model_height,
            shadow_gradient: ShadowGradient::default(),
            is_holding: false,
            joints: Vec::new(),
            skeleton,
            mixes: Vec::new(),
            matrices: Vec::new(),
        }
    }

    /// What each joint does to its vertices, as the `poses` system last found it.
    pub fn matrices(&self) -> &[Affine3A] {
        &self.matrices
    }

    /// The joints, whose names give indices into `pose`.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// Samples the clips between the last two steps.
    fn sample(&mut self, drive: &Drive, world: &World, blend: f32) {
        self.mixes.clear();
        self.mixes.resize(self.skeleton.joint_count(), Mix::default());
        drive.for_each_cue(world, blend, |cue| self.mixes[cue.joint].add(cue.channel, cue.time, cue.weight));
    }
}

/// Turns each skin's pose and clips into matrices, at the moment shown.
pub(super) fn pose(world: &mut World, context: &mut Context) {
    let (world, blend) = (&*world, context.blend);
    for_each_skeleton(world, |skin, drive| {
        place_joints(skin, drive, world, Some(blend));
        skin.skeleton.bind(&skin.joints, &mut skin.matrices);
    });

    // A leader lies in another archetype, so both may be borrowed.
    for (skin, shares) in &mut world.query::<(&mut Skin, &SharesJoints)>() {
        if let Ok(leader) = world.get::<&Skin>(shares.0) {
            skin.skeleton.bind(&leader.joints, &mut skin.matrices);
        }
    }
}

/// Places the joints of the skins that hold something, at the end of a step.
pub(super) fn pose_holders(world: &World) {
    for_each_skeleton(world, |skin, drive| {
        if std::mem::take(&mut skin.is_holding) {
            place_joints(skin, drive, world, None);
        }
    });
}

/// Lays the clips over the skin's pose at a frame's `blend`. A step has none, and lays them over the rest
/// pose, since `Present` systems set the other and replays skip them.
fn place_joints(skin: &mut Skin, drive: Option<&Drive>, world: &World, blend: Option<f32>) {
    if let Some(drive) = drive {
        skin.sample(drive, world, blend.unwrap_or(1.0));
    }
    let pose = if blend.is_some() { &skin.pose[..] } else { &[] };
    let local = |joint: usize, rest: &Transform| {
        let base = pose.get(joint).unwrap_or(rest);
        drive.map_or(*base, |_| skin.mixes[joint].over(base))
    };
    skin.skeleton.place_joints(local, &mut skin.joints);
}

/// Runs `work` on all cores, for each skin that has joints of its own.
fn for_each_skeleton(world: &World, work: impl Fn(&mut Skin, Option<&Drive>) + Sync) {
    for archetype in world.archetypes().filter(|archetype| !archetype.has::<SharesJoints>()) {
        let Some(mut skins) = archetype.get::<&mut Skin>() else { continue };
        let animated = archetype.get::<&AnimatedJoints>();
        let animated = animated.as_deref().unwrap_or_default();
        let few = FEW_JOINTS / skins.first().map_or(1, |skin| skin.skeleton.joint_count().max(1));
        let each = skins.par_iter_mut().enumerate().with_min_len(few);
        each.for_each(|(row, skin)| work(skin, animated.get(row).map(|joints| &joints.0)));
    }
}
