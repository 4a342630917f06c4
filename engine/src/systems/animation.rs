//! Applies the clips that play to nodes and to morph weights.

use std::sync::Arc;

use hecs::{Entity, World};
use rayon::prelude::*;

use super::{Animator, MorphWeights};
use crate::assets::{Channel, Mix, Property};
use crate::ecs::{Context, STEP_SECONDS};
use crate::geometry::Transform;

/// Below this many, waking the workers costs more than sampling does.
const FEW_MORPHS: usize = 256;

/// The channels that move one thing. For each clip that has any: its index, and each channel's index with
/// the joint that it moves (0 for what is no skeleton).
#[derive(Default)]
pub(super) struct Tracks(Vec<(usize, Vec<(usize, usize)>)>);

impl Tracks {
    /// Clips must come in order.
    pub fn push(&mut self, clip: usize, channel: usize, joint: usize) {
        match self.0.last_mut() {
            Some((last, channels)) if *last == clip => channels.push((channel, joint)),
            _ => self.0.push((clip, vec![(channel, joint)])),
        }
    }
}

/// Ties something to the entity with the [`Animator`] that moves it.
#[derive(Clone)]
pub(super) struct Drive {
    pub animator: Entity,
    pub tracks: Arc<Tracks>,
}

/// One channel of a clip that plays.
pub(super) struct Cue<'a> {
    pub channel: &'a Channel,
    pub joint: usize,
    pub time: f32,
    pub weight: f32,
}

impl Drive {
    /// Goes through the channels that act between the last two steps. A clip that has just stopped weighs 0.
    pub fn for_each_cue(&self, world: &World, blend: f32, mut act: impl FnMut(Cue)) {
        let Ok(animator) = world.get::<&Animator>(self.animator) else { return };
        for (clip, tracks) in &self.tracks.0 {
            let Some((time, weight)) = animator.layer(*clip).map(|layer| layer.shown(blend)) else { continue };
            let channels = &animator.clips()[*clip].channels;
            tracks.iter().for_each(|&(channel, joint)| act(Cue { channel: &channels[channel], joint, time, weight }));
        }
    }
}

/// Clips set the entity's [`Transform`]. A component.
pub(super) struct AnimatedNode {
    pub drive: Drive,
    pub rest: Transform,
}

/// Clips set the entity's [`MorphWeights`]. A component.
pub(super) struct AnimatedMorphs {
    pub drive: Drive,
    pub rest: Vec<f32>,
}

/// Moves every clip on by a step, and the nodes with them.
pub(super) fn step(world: &mut World, context: &mut Context) {
    world.query_mut::<&mut Animator>().into_iter().for_each(|animator| animator.advance(STEP_SECONDS));
    move_nodes(world, context);

    // No frame need be drawn in the step in which a clip stops, so its morphs are put back here.
    for (weights, morphs) in &mut world.query::<(&mut MorphWeights, &AnimatedMorphs)>() {
        morphs.drive.for_each_cue(world, 1.0, |cue| {
            if cue.weight == 0.0 {
                weights.0.clone_from(&morphs.rest);
            }
        });
    }
}

/// Sets those properties of each node that a playing clip moves. The others are left to the program.
pub(super) fn move_nodes(world: &mut World, _: &mut Context) {
    for (transform, AnimatedNode { drive, rest }) in &mut world.query::<(&mut Transform, &AnimatedNode)>() {
        let mut mix = Mix::default();
        drive.for_each_cue(world, 1.0, |cue| {
            mix.add(cue.channel, cue.time, cue.weight);
            match cue.channel.property {
                Property::Translation => transform.translation = rest.translation,
                Property::Rotation => transform.rotation = rest.rotation,
                Property::Scale => transform.scale = rest.scale,
                Property::MorphWeights => {}
            }
        });
        *transform = mix.over(transform);
    }
}

/// Samples morph weights at the moment shown. Those that no playing clip moves are left to the program.
pub(super) fn morph(world: &mut World, context: &mut Context) {
    let (world, blend) = (&*world, context.blend);
    for archetype in world.archetypes() {
        let columns = archetype.get::<&AnimatedMorphs>().zip(archetype.get::<&mut MorphWeights>());
        let Some((morphs, mut weights)) = columns else { continue };
        weights.par_iter_mut().zip(&*morphs).with_min_len(FEW_MORPHS).for_each(|(weights, morphs)| {
            let mut total = None;
            morphs.drive.for_each_cue(world, blend, |cue| *total.get_or_insert(0.0_f32) += cue.weight);
            let Some(total) = total else { return };
            weights.0.clear();
            weights.0.extend(morphs.rest.iter().map(|rest| rest * (1.0 - total).max(0.0)));
            morphs.drive.for_each_cue(world, blend, |cue| {
                let sampled = weights.0.iter_mut().zip(cue.channel.morph_weights(cue.time));
                sampled.for_each(|(weight, value)| *weight += value * cue.weight / total.max(1.0));
            });
        });
    }
}
