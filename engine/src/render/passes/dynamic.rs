//! Shades the opaque models that are lit wholly live.

use std::rc::Rc;

use moonwake_shaders::DYNAMIC_FRAG;

use super::Frame;
use super::models::Shading;
use crate::Result;
use crate::gpu::{Blend, Device, Encoder};

pub(in crate::render) struct Dynamic(Shading);

impl Dynamic {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self(Shading::new(device, &DYNAMIC_FRAG, Blend::Replace, samples))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        self.0.record(encoder, frame, "dynamic", |batch| batch.lightmap.is_none())
    }
}
