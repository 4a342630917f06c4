//! Shades the models that have a lightmap.

use std::rc::Rc;

use moonwake_shaders::LIGHTMAPPED_FRAG;

use super::Frame;
use super::models::Shading;
use crate::Result;
use crate::gpu::{Blend, Device, Encoder};

pub(in crate::render) struct Lightmapped(Shading);

impl Lightmapped {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self(Shading::new(device, &LIGHTMAPPED_FRAG, Blend::Replace, samples))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        self.0.record(encoder, frame, "lightmapped", |batch| batch.lightmap.is_some())
    }
}
