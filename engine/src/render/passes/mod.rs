//! One file for each pass, named as its shaders, its debug label and its row in the profiler are.

pub(super) mod ao;
pub(super) mod atmosphere;
pub(super) mod beams;
mod bloom;
pub(super) mod copy;
pub(super) mod custom;
pub(super) mod depth;
pub(super) mod dynamic;
pub(super) mod exposure;
pub(super) mod lightmapped;
mod models;
pub(super) mod overlay;
pub(super) mod post;
pub(super) mod rim;
mod sea;
mod sea_maps;
pub(super) mod shadow;
pub(super) mod skin;
pub(super) mod sky;
mod ssao;
pub(super) mod translucent;
mod variants;

use bytemuck::Pod;
use moonwake_shaders::constants::*;

use super::buffers::Buffers;
use super::built_in::BuiltIn;
use super::extract::Scene;
use super::resident::Resident;
use super::targets::Targets;
use crate::Result;
use crate::gpu::{Attachments, Binding, Image, Pass, Pipeline, RenderPass, Sampler};

/// What a slot holds, which is made if it is empty. Pipelines are made so, in the first frame that could need them.
pub(super) fn made<T>(slot: &mut Option<T>, make: impl FnOnce() -> Result<T>) -> Result<&mut T> {
    Ok(match slot {
        Some(made) => made,
        none => none.insert(make()?),
    })
}

/// Clears an image, and starts to draw to it.
fn redraw<'a>(pass: &'a mut Pass, target: &Image, pipeline: &Pipeline, bindings: &[Binding]) -> RenderPass<'a> {
    target.discard();
    let mut draw = pass.render(Attachments { color: Some(target), ..Attachments::default() }, bindings);
    draw.pipeline(pipeline);
    draw
}

/// Replaces the whole of `target`, with a pipeline whose one triangle covers it.
fn cover(pass: &mut Pass, target: &Image, pipeline: &Pipeline, reads: &[Binding], constants: &impl Pod) {
    let mut draw = redraw(pass, target, pipeline, reads);
    draw.constants(constants);
    draw.draw(0..3, 0..1);
}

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
        Binding::Texture(SLOT_SKY, &self.targets.sky_map, Sampler::Clamp)
    }

    fn environment(&self) -> Binding<'_> {
        let cube = self.resident.environment().unwrap_or(self.or_white(&self.targets.sky_cube));
        Binding::Texture(SLOT_ENVIRONMENT, cube, Sampler::Clamp)
    }

    fn adapted_exposure(&self) -> Binding<'_> {
        Binding::Storage(SLOT_PASS_BUFFER, &self.buffers.adapted_exposure)
    }

    fn posed_vertices(&self) -> Binding<'_> {
        Binding::Vertices(&self.buffers.posed)
    }

    fn depth_copy(&self) -> Binding<'_> {
        Binding::Texture(SLOT_SCENE_DEPTH, self.or_white(&self.targets.depth_copy), Sampler::Nearest)
    }

    /// What lit surfaces read: the lights, the sky, the regions, and the results of earlier passes.
    fn lighting(&self) -> [Binding<'_>; 13] {
        [
            self.uniforms(),
            self.environment(),
            Binding::Storage(SLOT_LIGHTS, &self.buffers.lamps),
            Binding::Storage(SLOT_CLUSTERS, &self.buffers.clusters),
            Binding::Storage(SLOT_REGIONS, &self.buffers.regions),
            Binding::Storage(SLOT_REGION_CORNERS, &self.buffers.region_corners),
            Binding::Texture(SLOT_SHADOW, &self.targets.shadow, Sampler::Compare),
            Binding::Texture(SLOT_LAMP_SHADOW, &self.targets.reduced.lamp_shadow, Sampler::Compare),
            self.posed_vertices(),
            self.sky_map(),
            self.depth_copy(),
            Binding::Texture(SLOT_SCENE_COLOR, self.or_white(&self.targets.color_copy), Sampler::Nearest),
            Binding::Texture(SLOT_OCCLUSION, self.or_white(&self.targets.occlusion), Sampler::Nearest),
        ]
    }

    /// A target, or white if no pass has drawn to it.
    fn or_white<'a>(&'a self, target: &'a Image) -> &'a Image {
        if target.is_blank() { &self.resident.white } else { target }
    }
}
