//! Bends the skinned meshes in view, once for all the passes that draw them.

use std::rc::Rc;

use moonwake_shaders::SKIN_COMP;
use moonwake_shaders::constants::{GROUP_SIZE, SLOT_PASS_BUFFER};

use super::Frame;
use crate::Result;
use crate::gpu::{Binding, Device, Encoder, Pipeline};

pub(in crate::render) struct Skin(Pipeline);

impl Skin {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        Pipeline::compute(device, &SKIN_COMP).map(Self)
    }

    pub fn record(&self, encoder: &mut Encoder, frame: &Frame) {
        let batches = frame.scene.visible.iter().map(|draw| &frame.scene.models.batches[draw.batch]);
        let jobs = batches.filter_map(|batch| {
            let (job, mesh) = (batch.skin?, frame.resident.meshes.get(batch.model.mesh)?);
            let inputs = [
                Binding::Storage(SLOT_PASS_BUFFER, &mesh.shape),
                Binding::Storage(SLOT_PASS_BUFFER + 1, mesh.skin.as_ref()?),
            ];
            Some((inputs, job, job.vertex_count.div_ceil(GROUP_SIZE)))
        });
        if jobs.clone().next().is_some() {
            let buffers = frame.buffers;
            let shared = [
                Binding::Storage(SLOT_PASS_BUFFER + 2, &buffers.joints),
                Binding::Output(SLOT_PASS_BUFFER + 3, &buffers.posed),
            ];
            encoder.pass("skin").compute(&self.0, &shared, jobs);
        }
    }
}
