//! Shades the models that have a lightmap.

use std::rc::Rc;

use moonwake_shaders::LIGHTMAPPED_FRAG;

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Blend, Device, Encoder};

pub(in crate::render) struct Lightmapped(ModelDrawer);

impl Lightmapped {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self(ModelDrawer::opaque(device, &LIGHTMAPPED_FRAG, Blend::Replace, samples, |batch| {
            !batch.is_blended() && batch.key.lightmap.is_some()
        }))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        self.0.shade_opaque(encoder, frame, "lightmapped")
    }
}
