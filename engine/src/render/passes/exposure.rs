//! Adapts the exposure to the picture's mean. The result stays on the GPU, where `post` multiplies by it.

use std::rc::Rc;

use moonwake_shaders::EXPOSURE_COMP;
use moonwake_shaders::constants::{SLOT_PASS_BUFFER, SLOT_SCENE_COLOR};

use super::Frame;
use super::post::finish_scene;
use crate::Result;
use crate::gpu::{Binding, Device, Encoder, Pipeline, Sampler};
use crate::render::shared::ExposureConstants;

/// In this many seconds the exposure goes 63% of its way.
const LAG: f32 = 0.6;

pub(in crate::render) struct Exposure {
    meter: Pipeline,
    /// Whether the last frame was metered.
    is_running: bool,
}

impl Exposure {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self { meter: Pipeline::compute(device, &EXPOSURE_COMP)?, is_running: false })
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) {
        let film = &frame.scene.film;
        let was_running = std::mem::replace(&mut self.is_running, film.adapts());
        if !film.adapts() {
            return;
        }
        // While the clock stands, the camera may still move.
        let elapsed = film.elapsed.filter(|&seconds| was_running && seconds > 0.0);
        let rate = elapsed.map_or(1.0, |seconds| 1.0 - (-seconds / LAG).exp());

        let mut pass = encoder.pass("exposure");
        finish_scene(&mut pass, frame);
        let bindings = [
            Binding::Texture(SLOT_SCENE_COLOR, frame.targets.finished(), Sampler::Nearest),
            Binding::Output(SLOT_PASS_BUFFER, &frame.buffers.adapted_exposure),
        ];
        pass.compute(&self.meter, &bindings, [([], ExposureConstants { limits: film.limits, rate, padding: 0.0 }, 1)]);
    }
}
