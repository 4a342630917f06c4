//! One file for each pass, named as its shaders, its debug label and its row in the profiler are.

pub(super) mod ao;
pub(super) mod atmosphere;
pub(super) mod copy;
pub(super) mod depth;
pub(super) mod dynamic;
pub(super) mod lightmapped;
mod models;
pub(super) mod overlay;
pub(super) mod post;
pub(super) mod rim;
pub(super) mod skin;
pub(super) mod sky;
pub(super) mod translucent;

use moonwake_shaders::constants::*;

use super::buffers::Buffers;
use super::built_in::BuiltIn;
use super::extract::Scene;
use super::resident::Resident;
use super::targets::Targets;
use crate::gpu::{Binding, Image, Sampler};

/// What a pass draws from and to.
pub(super) struct Frame<'a> {
    pub scene: &'a Scene,
    pub buffers: &'a Buffers,
    pub targets: &'a Targets,
    pub resident: &'a Resident,
    pub built_in: &'a BuiltIn,
}

impl Frame<'_> {
    fn uniforms(&self) -> Binding<'_> {
        Binding::Uniform(SLOT_FRAME, &self.buffers.uniforms)
    }

    fn sky_map(&self) -> Binding<'_> {
        Binding::Texture(SLOT_SKY, &self.built_in.sky_map, Sampler::Clamp)
    }

    fn noise(&self) -> Binding<'_> {
        Binding::Texture(SLOT_NOISE, &self.built_in.noise, Sampler::Repeat)
    }

    fn depth_copy(&self) -> Binding<'_> {
        Binding::Texture(SLOT_SCENE_DEPTH, &self.targets.depth_copy, Sampler::Nearest)
    }

    /// What the lighting function reads, and two more bindings of the pass's own.
    fn lighting_and<'a>(&'a self, [first, second]: [Binding<'a>; 2]) -> [Binding<'a>; 8] {
        [
            self.uniforms(),
            Binding::Uniform(SLOT_AMBIENT, &self.buffers.ambient),
            Binding::Storage(SLOT_LIGHTS, &self.buffers.lamps),
            Binding::Storage(SLOT_CLUSTERS, &self.buffers.clusters),
            self.sky_map(),
            self.noise(),
            first,
            second,
        ]
    }

    /// A target, or white if no pass has drawn to it.
    fn or_white<'a>(&'a self, target: &'a Image) -> &'a Image {
        if target.is_blank() { &self.resident.white } else { target }
    }
}
