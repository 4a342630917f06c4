//! Adds the rim light to characters.

use std::rc::Rc;

use moonwake_shaders::RIM_FRAG;

use super::Frame;
use super::models::Shading;
use crate::Result;
use crate::gpu::{Blend, Device, Encoder};

pub(in crate::render) struct Rim(Shading);

impl Rim {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self(Shading::new(device, &RIM_FRAG, Blend::Over, samples))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        self.0.record(encoder, frame, "rim", |batch| frame.scene.has_rim && batch.skin.is_some())
    }
}
