//! How every pass that draws models binds them.

use std::rc::Rc;

use bytemuck::bytes_of;
use moonwake_shaders::constants::*;
use moonwake_shaders::{DEPTH_FRAG, MODEL_VERT, Shader};

use super::Frame;
use super::variants::Variants;
use crate::Result;
use crate::assets::Handle;
use crate::geometry::{Level, Mesh};
use crate::gpu::{
    Binding, Blend, Cull, DepthTest, Device, Encoder, Format, GraphicsDesc, Image, RenderPass, Sampler, VertexStream,
};
use crate::render::extract::{Batch, Draw};
use crate::render::shared::{DrawConstants, ShapeVertex};
use crate::render::targets::HDR;

const DIRECTION: Format = Format::R16G16B16A16_SNORM;

/// Shape, instance and surface, as `model.glsl` reads them.
const STREAMS: &[VertexStream] = &[
    VertexStream {
        per_instance: false,
        attributes: &[Format::R32G32B32_SFLOAT, Format::R32_SFLOAT, DIRECTION, DIRECTION],
    },
    VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 3] },
    VertexStream { per_instance: false, attributes: &[Format::R32G32B32A32_SFLOAT, Format::R16G16B16A16_SFLOAT] },
];

/// Draws the batches that it takes, each with a pipeline for its features.
pub(super) struct ModelDrawer {
    variants: Variants,
    takes: fn(&Batch) -> bool,
}

impl ModelDrawer {
    /// Writes depth alone, with the vertex shader and the target that `desc` names.
    pub(super) fn depth(device: &Rc<Device>, desc: GraphicsDesc<'static>, takes: fn(&Batch) -> bool) -> Self {
        let desc = GraphicsDesc { fragment: Some(&DEPTH_FRAG), streams: STREAMS, depth: DepthTest::Write, ..desc };
        let relevant =
            FEATURE_ALPHA | FEATURE_COLORS | FEATURE_TEXTURES | FEATURE_UV_MAPS | FEATURE_LINES | FEATURE_POINTS;
        Self { variants: Variants::new(device, desc, relevant), takes }
    }

    /// Shades opaque models where they are nearest. The rim is a pass of its own there.
    pub(super) fn opaque(
        device: &Rc<Device>,
        fragment: &'static Shader,
        blend: Blend,
        samples: u32,
        takes: fn(&Batch) -> bool,
    ) -> Self {
        let desc = GraphicsDesc {
            streams: STREAMS,
            blend,
            depth: if blend == Blend::Replace { DepthTest::Write } else { DepthTest::Equal },
            samples,
            ..GraphicsDesc::new(&MODEL_VERT, fragment, HDR)
        };
        Self { variants: Variants::new(device, desc, !FEATURE_RIM), takes }
    }

    /// Shades see-through models over what is behind them.
    pub(super) fn blended(device: &Rc<Device>, fragment: &'static Shader, samples: u32) -> Self {
        let plain = GraphicsDesc::new(&MODEL_VERT, fragment, HDR);
        let desc = GraphicsDesc { streams: STREAMS, blend: Blend::Over, depth: DepthTest::Read, samples, ..plain };
        Self { variants: Variants::new(device, desc, u32::MAX), takes: Batch::is_blended }
    }

    /// Makes the pipelines, for batches out of view too, so that none is made at the moment that it
    /// comes into view. Says whether any of `draws` is this drawer's.
    pub(super) fn prepare<'a>(&mut self, frame: &Frame, draws: impl IntoIterator<Item = &'a Draw>) -> Result<bool> {
        let (batches, mut last) = (&frame.scene.models.batches, None);
        let features = batches.iter().filter(|batch| (self.takes)(batch)).map(|batch| frame.scene.features_of(batch));
        for features in features.filter(|&features| last.replace(features) != Some(features)) {
            self.variants.prepare(features)?;
        }
        Ok(draws.into_iter().any(|draw| (self.takes)(&batches[draw.batch])))
    }

    /// Records the lit pass `name` over the opaque models in view, if any is this drawer's.
    pub(super) fn shade_opaque(&mut self, encoder: &mut Encoder, frame: &Frame, name: &'static str) -> Result {
        if self.prepare(frame, &frame.scene.opaque)? {
            self.draw(
                &mut encoder.pass(name).render(frame.targets.scene(), &frame.lighting()),
                frame,
                &frame.scene.opaque,
                None,
            );
        }
        Ok(())
    }

    /// Draws for the camera, or into a shadow `cascade`, where both sides of a triangle count.
    pub(super) fn draw<'a>(
        &self,
        pass: &mut RenderPass,
        frame: &Frame,
        draws: impl IntoIterator<Item = &'a Draw>,
        cascade: Option<u32>,
    ) {
        pass.vertices(1, &frame.buffers.instances, 0);
        pass.bind(&[
            Binding::Storage(SLOT_UV_MAPS, &frame.buffers.uv_maps),
            Binding::Storage(SLOT_PROBES, &frame.buffers.probes),
        ]);
        let (mut bound, mut bound_mesh): (Option<&Batch>, _) = (None, None);
        for draw in draws {
            let batch = &frame.scene.models.batches[draw.batch];
            if (self.takes)(batch) {
                if bound.is_none_or(|bound| !std::ptr::eq(bound, batch)) {
                    self.bind(pass, frame, batch, bound.replace(batch), cascade);
                }
                let (Level { indices, parts, .. }, mesh) = batch.levels.get(draw.level);
                let mesh = (mesh, batch.deform.map(|_| batch.first_posed));
                if bound_mesh != Some(mesh) {
                    bind_mesh(pass, frame, mesh, bound_mesh.replace(mesh));
                }
                parts.runs(draw.parts, indices.clone()).for_each(|run| pass.draw_indexed(run, draw.instances.clone()));
            }
        }
    }

    /// Sets what differs between a batch and the `last` one. Some drivers start afresh on any change.
    fn bind(&self, pass: &mut RenderPass, frame: &Frame, batch: &Batch, last: Option<&Batch>, cascade: Option<u32>) {
        let Batch { key, material, constants, .. } = batch;
        let page = key.lightmap.and_then(|page| frame.resident.lightmaps.get(page));
        let last_on_page = last.filter(|last| last.key.lightmap == key.lightmap);
        pass.pipeline(self.variants.get(frame.scene.features_of(batch)));
        pass.cull(Cull { back_faces: !material.two_sided && cascade.is_none(), mirrored: key.is_mirrored });
        if last_on_page.is_none_or(|last| last.material.textures() != material.textures()) {
            bind_textures(pass, frame, batch, page.map_or(&frame.resident.white, |page| &page.image));
        }
        if last_on_page.is_none_or(|last| bytes_of(&last.constants) != bytes_of(constants)) {
            pass.constants(&DrawConstants {
                emissive: constants.emissive * frame.scene.uniforms.exposure,
                cascade: cascade.unwrap_or(0),
                lightmap_ceiling: page.map_or(0.0, |page| page.ceiling),
                baked_suns: frame.scene.baked.holds_suns.into(),
                ..*constants
            });
        }
    }
}

/// A mesh, and if the `skin` pass has posed it, its first vertex there.
type Posed = (Handle<Mesh>, Option<usize>);

fn bind_mesh(pass: &mut RenderPass, frame: &Frame, (handle, first_posed): Posed, last: Option<Posed>) {
    let mesh = frame.resident.meshes.get(handle).expect("batches are made again when a mesh goes");
    match first_posed {
        Some(first) => pass.vertices(0, &frame.buffers.posed, first * size_of::<ShapeVertex>()),
        None => pass.vertices(0, &mesh.shape, 0),
    }
    if last.is_none_or(|(last, _)| last != handle) {
        pass.vertices(2, &mesh.surface, 0);
        pass.indices(&mesh.indices);
    }
}

fn bind_textures(pass: &mut RenderPass, frame: &Frame, batch: &Batch, lightmap: &Image) {
    let mut bindings = [Binding::Texture(SLOT_LIGHTMAP, lightmap, Sampler::Clamp); 6];
    for ((binding, used), slot) in bindings.iter_mut().zip(batch.material.textures()).zip(SLOT_COLOR..) {
        let sampler = used.map_or(Sampler::Nearest, |used| Sampler::Material(used.sampling));
        *binding = Binding::Texture(slot, frame.resident.texture(used.map(|used| used.texture)), sampler);
    }
    pass.bind(&bindings);
}
