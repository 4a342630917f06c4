//! Shades the opaque models that are lit wholly live.

use std::rc::Rc;

use moonwake_shaders::DYNAMIC_FRAG;

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Blend, Device, Encoder};

pub(in crate::render) struct Dynamic(ModelDrawer);

impl Dynamic {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self(ModelDrawer::opaque(device, &DYNAMIC_FRAG, Blend::Replace, samples, |batch| {
            !batch.is_blended() && batch.key.lightmap.is_none()
        }))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        self.0.shade_opaque(encoder, frame, "dynamic")
    }
}
