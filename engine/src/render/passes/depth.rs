//! Draws the depth of every opaque model, so that later passes shade each pixel once.

use std::rc::Rc;

use moonwake_shaders::DEPTH_VERT;

use super::Frame;
use super::models::{STREAMS, draw_models};
use crate::Result;
use crate::gpu::{Attachments, Binding, DepthTest, Device, Encoder, GraphicsDesc, Pipeline};

pub(in crate::render) struct Depth(Pipeline);

impl Depth {
    pub fn new(device: &Rc<Device>, samples: u32) -> Result<Self> {
        let desc = GraphicsDesc {
            streams: STREAMS,
            depth: DepthTest::Write,
            samples,
            ..GraphicsDesc::depth_only(&DEPTH_VERT)
        };
        Pipeline::graphics(device, &desc).map(Self)
    }

    pub fn record(&self, encoder: &mut Encoder, frame: &Frame) {
        if frame.scene.visible.is_empty() {
            return;
        }
        let attachments = Attachments { depth: Some(&frame.targets.depth), ..Attachments::default() };
        let mut pass = encoder.pass("depth");
        let mut draw = pass.render(attachments, &[frame.uniforms(), Binding::Vertices(&frame.buffers.posed)]);
        draw.pipeline(&self.0);
        draw_models(&mut draw, frame, |_, _| true);
    }
}
