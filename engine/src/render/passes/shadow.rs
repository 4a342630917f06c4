//! Draws what the strongest directional light sees, one cascade to each tile of the shadow map.

use std::rc::Rc;

use glam::UVec2;
use moonwake_shaders::SHADOW_VERT;
use moonwake_shaders::constants::FEATURE_SHADOWS;

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Attachments, Device, Encoder};
use crate::render::extract::Batch;

pub(in crate::render) struct Shadow(ModelDrawer);

impl Shadow {
    pub fn new(device: &Rc<Device>) -> Self {
        Self(ModelDrawer::depth(device, &SHADOW_VERT, 1, Batch::casts_shadow))
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        if !frame.scene.has(FEATURE_SHADOWS) {
            return Ok(());
        }
        self.0.prepare(frame, [])?;
        let attachments = Attachments { depth: Some(&frame.targets.shadow), ..Attachments::default() };
        let mut pass = encoder.pass("shadow");
        let mut draw = pass.render(attachments, &[frame.uniforms(), frame.posed_vertices()]);
        let side = frame.scene.uniforms.shadow_side as u32;
        for (cascade, casters) in (0..).zip(&frame.scene.casters).filter(|(_, casters)| !casters.is_empty()) {
            draw.viewport(UVec2::new(cascade & 1, cascade >> 1) * side, UVec2::splat(side));
            self.0.draw(&mut draw, frame, casters, Some(cascade));
        }
        Ok(())
    }
}
