//! How every pass that draws models binds them, and the pipelines for each kind of material.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use moonwake_shaders::constants::*;
use moonwake_shaders::{MODEL_VERT, Shader};

use super::Frame;
use crate::Result;
use crate::gpu::{
    Binding, Blend, Cull, DepthTest, Device, Encoder, Format, GraphicsDesc, Pipeline, RenderPass, Sampler, VertexStream,
};
use crate::render::extract::Batch;
use crate::render::shared::{MaterialConstants, ShapeVertex};
use crate::render::targets::HDR;

/// Shape, instance and surface, as `model.glsl` reads them.
pub(super) const STREAMS: &[VertexStream] = &[
    VertexStream {
        per_instance: false,
        attributes: &[Format::R32G32B32_SFLOAT, Format::R32_SFLOAT, Format::R16G16B16A16_SNORM],
    },
    VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 3] },
    VertexStream { per_instance: false, attributes: &[Format::R32G32B32A32_SFLOAT, Format::R16G16B16A16_SFLOAT] },
];

/// Draws the batches in view for which `prepare`, which may bind what it likes, returns true.
pub(super) fn draw_models(
    pass: &mut RenderPass,
    frame: &Frame,
    mut prepare: impl FnMut(&mut RenderPass, &Batch) -> bool,
) {
    pass.vertices(1, &frame.buffers.instances, 0);
    for draws in frame.scene.visible.chunk_by(|a, b| a.batch == b.batch) {
        let batch = &frame.scene.models.batches[draws[0].batch];
        let Some(mesh) = frame.resident.meshes.get(batch.model.mesh).filter(|_| prepare(pass, batch)) else { continue };
        match batch.skin {
            Some(skin) => pass.vertices(0, &frame.buffers.posed, skin.first_vertex as usize * size_of::<ShapeVertex>()),
            None => pass.vertices(0, &mesh.shape, 0),
        }
        pass.vertices(2, &mesh.surface, 0);
        pass.indices(&mesh.indices);
        pass.cull(Cull { back_faces: !batch.material.two_sided, mirrored: batch.is_mirrored });
        draws.iter().for_each(|draw| pass.draw_indexed(0..mesh.index_count, draw.instances.clone()));
    }
}

/// Shades models where the `depth` pass left them nearest, with a pipeline for each set of features.
pub(super) struct Shading {
    fragment: &'static Shader,
    blend: Blend,
    samples: u32,
    pipelines: HashMap<u32, Pipeline>,
    device: Rc<Device>,
}

impl Shading {
    pub(super) fn new(device: &Rc<Device>, fragment: &'static Shader, blend: Blend, samples: u32) -> Self {
        Self { fragment, blend, samples, pipelines: HashMap::new(), device: device.clone() }
    }

    /// Records the pass `name` over the batches that it `takes`, if any is in view.
    pub(super) fn record(
        &mut self,
        encoder: &mut Encoder,
        frame: &Frame,
        name: &'static str,
        takes: impl Fn(&Batch) -> bool,
    ) -> Result {
        let batches = &frame.scene.models.batches;
        // For those out of view too, so that none is made at the moment that it comes into view.
        batches.iter().filter(|batch| takes(batch)).try_for_each(|batch| self.prepare(features(frame, batch)))?;
        if !frame.scene.visible.iter().any(|draw| takes(&batches[draw.batch])) {
            return Ok(());
        }

        let occlusion = Binding::Texture(SLOT_OCCLUSION, frame.or_white(&frame.targets.occlusion), Sampler::Nearest);
        let bindings = frame.lighting_and([occlusion, Binding::Vertices(&frame.buffers.posed)]);
        let mut bound = None;
        draw_models(&mut encoder.pass(name).render(frame.targets.scene(), &bindings), frame, |pass, batch| {
            let look = (batch.model.material, batch.lightmap);
            if takes(batch) && bound.replace(look) != Some(look) {
                pass.pipeline(&self.pipelines[&features(frame, batch)]);
                bind_material(pass, frame, batch);
            }
            takes(batch)
        });
        Ok(())
    }

    fn prepare(&mut self, features: u32) -> Result {
        let Self { blend, samples, .. } = *self;
        if let Entry::Vacant(entry) = self.pipelines.entry(features) {
            let plain = GraphicsDesc::new(&MODEL_VERT, self.fragment, HDR);
            let desc = GraphicsDesc {
                constants: &[features],
                streams: STREAMS,
                blend,
                depth: DepthTest::Equal,
                samples,
                ..plain
            };
            entry.insert(Pipeline::graphics(&self.device, &desc)?);
        }
        Ok(())
    }
}

fn features(frame: &Frame, Batch { material, .. }: &Batch) -> u32 {
    let bits = [
        (FEATURE_SKY, frame.scene.has_sky),
        (FEATURE_TERRAIN, material.terrain),
        (FEATURE_COLOR_TEXTURE, material.color_texture.is_some()),
        (
            FEATURE_NORMAL_TEXTURE,
            material.normal_texture.is_some_and(|texture| frame.resident.has_texture(texture.texture)),
        ),
    ];
    bits.into_iter().filter(|&(_, is_set)| is_set).map(|(bit, _)| bit).sum()
}

fn bind_material(pass: &mut RenderPass, frame: &Frame, Batch { material, lightmap, .. }: &Batch) {
    pass.bind(&[
        Binding::Texture(
            SLOT_COLOR,
            frame.resident.texture(material.color_texture.map(|used| used.texture)),
            Sampler::Repeat,
        ),
        Binding::Texture(
            SLOT_NORMAL,
            frame.resident.texture(material.normal_texture.map(|used| used.texture)),
            Sampler::Repeat,
        ),
        Binding::Texture(SLOT_LIGHTMAP, frame.resident.texture(*lightmap), Sampler::Clamp),
    ]);
    pass.constants(&MaterialConstants {
        color: material.color,
        roughness: material.roughness,
        emissive: material.emissive * frame.scene.uniforms.exposure,
        metallic: material.metallic,
    });
}
