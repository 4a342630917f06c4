//! Skinned meshes.

use std::sync::Arc;

use glam::{Affine3A, Vec4};
use hecs::{Entity, World};
use rayon::prelude::*;

use crate::assets::Skeleton;
use crate::ecs::Context;
use crate::geometry::Transform;

/// Below this many skins, waking the workers costs more than posing does.
const FEW_SKINS: usize = 32;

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

/// Bends the entity's [`Model`](super::Model) by a skeleton, and makes it a character, which takes the
/// rim light. A component.
#[derive(Clone, Debug)]
pub struct Skin {
    /// Each joint's place relative to its parent. Set it in a `Present` system.
    pub pose: Vec<Transform>,
    /// Its dot with a vertex's `(position, 1)` in the bind pose runs from 0 at the sole to 1 at the crown.
    pub height: Vec4,
    /// Lightens shadow on the head, for the rim.
    pub shadow_gradient: ShadowGradient,
    skeleton: Arc<Skeleton>,
    matrices: Vec<Affine3A>,
}

impl Skin {
    /// A skin at rest, for a mesh that stands `model_height` metres tall on its origin.
    pub fn new(skeleton: Arc<Skeleton>, model_height: f32) -> Self {
        Self {
            pose: skeleton.rest_pose(),
            height: Vec4::Y / model_height,
            shadow_gradient: ShadowGradient::default(),
            skeleton,
            matrices: Vec::new(),
        }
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
