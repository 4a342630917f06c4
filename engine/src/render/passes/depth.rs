//! Draws the depth of opaque models, so that later passes shade few pixels twice.
//!
//! Small models cost more in vertices than they could save in pixels, so they are left out, unless they are
//! cut out or screen-space occlusion needs them.

use std::rc::Rc;

use moonwake_shaders::DEPTH_VERT;
use moonwake_shaders::constants::FEATURE_SSAO;

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Attachments, Device, Encoder, GraphicsDesc};

pub(in crate::render) struct Depth(ModelDrawer);

impl Depth {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        let desc = GraphicsDesc { samples, ..GraphicsDesc::depth_only(&DEPTH_VERT) };
        Self(ModelDrawer::depth(device, desc, |batch| !batch.is_blended()))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let (scene, takes_all) = (frame.scene, frame.scene.has(FEATURE_SSAO));
        let draws = scene
            .opaque
            .iter()
            .filter(|draw| takes_all || draw.is_large || scene.models.batches[draw.batch].is_cut_out());
        if self.0.prepare(frame, draws.clone())? {
            let attachments = Attachments { depth: Some(&frame.targets.depth), ..Attachments::default() };
            let bindings = [frame.uniforms(), frame.posed_vertices()];
            self.0.draw(&mut encoder.pass("depth").render(attachments, &bindings), frame, draws, None);
        }
        Ok(())
    }
}
