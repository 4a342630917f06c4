//! Skinned meshes.

use std::sync::Arc;

use glam::Affine3A;
use hecs::World;
use rayon::prelude::*;

use crate::assets::Skeleton;
use crate::ecs::Context;
use crate::geometry::Transform;

/// Below this many skins, waking the workers costs more than posing does.
const FEW_SKINS: usize = 32;

/// Bends the entity's [`Model`](super::Model) by a skeleton, and makes it a character, which takes the
/// rim light. A component.
#[derive(Clone, Debug)]
pub struct Skin {
    /// Each joint's place relative to its parent. Set it in a `Present` system.
    pub pose: Vec<Transform>,
    /// From sole to crown in the bind pose, in metres. The rim lights the upper half.
    pub model_height: f32,
    skeleton: Arc<Skeleton>,
    matrices: Vec<Affine3A>,
}

impl Skin {
    /// A skin at rest.
    pub fn new(skeleton: Arc<Skeleton>, model_height: f32) -> Self {
        Self { pose: skeleton.rest_pose(), model_height, skeleton, matrices: Vec::new() }
    }

    /// What each joint does to its vertices, as the `poses` system last found it.
    pub fn matrices(&self) -> &[Affine3A] {
        &self.matrices
    }
}

/// Turns each skin's pose into matrices.
pub(super) fn pose(world: &mut World, _: &mut Context) {
    for mut skins in world.archetypes().filter_map(|archetype| archetype.get::<&mut Skin>()) {
        let each = skins.par_iter_mut().with_min_len(FEW_SKINS);
        each.for_each(|skin| skin.skeleton.skinning_matrices(&skin.pose, &mut skin.matrices));
    }
}
