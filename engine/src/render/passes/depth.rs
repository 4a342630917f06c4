//! Draws the depth of every opaque model, so that later passes shade each pixel once.

use std::rc::Rc;

use moonwake_shaders::DEPTH_VERT;

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Attachments, Device, Encoder};

pub(in crate::render) struct Depth(ModelDrawer);

impl Depth {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self(ModelDrawer::depth(device, &DEPTH_VERT, samples, |batch| !batch.is_blended()))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        if self.0.prepare(frame, &frame.scene.opaque)? {
            let attachments = Attachments { depth: Some(&frame.targets.depth), ..Attachments::default() };
            let bindings = [frame.uniforms(), frame.posed_vertices()];
            self.0.draw(&mut encoder.pass("depth").render(attachments, &bindings), frame, &frame.scene.opaque, None);
        }
        Ok(())
    }
}
