//! Morphs and bends the meshes in any view, once for all the passes that draw them.

use std::rc::Rc;

use moonwake_shaders::SKIN_COMP;
use moonwake_shaders::constants::{SLOT_PASS_BUFFER, SLOT_SKIN_JOBS};

use super::{Frame, made};
use crate::Result;
use crate::gpu::{Binding, Device, Encoder, Pipeline};
use crate::render::shared::ShapeVertex;

pub(in crate::render) struct Skin {
    pipeline: Option<Pipeline>,
    device: Rc<Device>,
}

impl Skin {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { pipeline: None, device: device.clone() }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let Frame { scene, buffers, .. } = frame;
        if scene.models.deformed_vertex_count > 0 {
            made(&mut self.pipeline, || Pipeline::compute(&self.device, &SKIN_COMP))?;
        }
        let Some(pipeline) = self.pipeline.as_ref().filter(|_| !scene.deformed.jobs.is_empty()) else { return Ok(()) };
        let jobs = scene.deformed.dispatches.iter().filter_map(|dispatch| {
            let mesh = frame.resident.meshes.get(dispatch.mesh)?;
            // A slot that the job does not read must still hold some buffer.
            let input =
                |slot, buffer: Option<_>| Binding::Storage(SLOT_PASS_BUFFER + slot, buffer.unwrap_or(&mesh.shape));
            let bytes =
                [dispatch.vertices.start, dispatch.vertices.len()].map(|count| count * size_of::<ShapeVertex>());
            let output = Binding::Part(SLOT_PASS_BUFFER + 5, &buffers.posed, bytes);
            Some((
                [input(0, None), input(1, mesh.skin.as_ref()), input(2, mesh.morph_offsets.as_ref()), output],
                dispatch.constants,
                dispatch.groups,
            ))
        });
        let shared = [
            Binding::Storage(SLOT_SKIN_JOBS, &buffers.skin_jobs),
            Binding::Storage(SLOT_PASS_BUFFER + 3, &buffers.joints),
            Binding::Storage(SLOT_PASS_BUFFER + 4, &buffers.morphs),
            Binding::Parted(&buffers.posed),
        ];
        encoder.pass("skin").compute(pipeline, &shared, jobs);
        Ok(())
    }
}
