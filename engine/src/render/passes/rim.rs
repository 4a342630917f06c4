//! Adds the rim light to characters.

use std::rc::Rc;

use moonwake_shaders::RIM_FRAG;
use moonwake_shaders::constants::FEATURE_RIM;

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Blend, Device, Encoder};

pub(in crate::render) struct Rim(ModelDrawer);

impl Rim {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self(ModelDrawer::opaque(device, &RIM_FRAG, Blend::Over, samples, |batch| {
            !batch.is_blended() && batch.is_character() && !batch.material.unlit
        }))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        if frame.scene.has(FEATURE_RIM) { self.0.shade_opaque(encoder, frame, "rim") } else { Ok(()) }
    }
}
