//! Draws what the strongest directional light sees, one cascade to each tile of the shadow map, and what
//! the lamp that casts shadows sees.

use std::rc::Rc;

use glam::UVec2;
use moonwake_shaders::constants::{FEATURE_LAMP_SHADOW, FEATURE_SHADOWS};
use moonwake_shaders::{SHADOW_LAMP_VERT, SHADOW_VERT};

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Attachments, Device, Encoder, Pass};
use crate::render::extract::Batch;

pub(in crate::render) struct Shadow {
    cascades: ModelDrawer,
    lamp: ModelDrawer,
}

impl Shadow {
    pub fn new(device: &Rc<Device>) -> Self {
        let drawer = |vertex| ModelDrawer::depth(device, vertex, 1, Batch::casts_shadow);
        Self { cascades: drawer(&SHADOW_VERT), lamp: drawer(&SHADOW_LAMP_VERT) }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let scene = frame.scene;
        if scene.has(FEATURE_LAMP_SHADOW) {
            self.lamp.prepare(frame, [])?;
        }
        if !scene.has(FEATURE_SHADOWS) && scene.lamps.shadow_view.is_none() {
            return Ok(());
        }
        let mut pass = encoder.pass("shadow");
        if scene.has(FEATURE_SHADOWS) {
            self.draw_cascades(&mut pass, frame)?;
        }
        if scene.lamps.shadow_view.is_some() {
            let attachments = Attachments { depth: Some(&frame.targets.reduced.lamp_shadow), ..Attachments::default() };
            let mut draw = pass.render(attachments, &[frame.uniforms(), frame.posed_vertices()]);
            self.lamp.draw(&mut draw, frame, &scene.lamp_casters, Some(0));
        }
        Ok(())
    }

    fn draw_cascades(&mut self, pass: &mut Pass, frame: &Frame) -> Result {
        self.cascades.prepare(frame, [])?;
        let attachments = Attachments { depth: Some(&frame.targets.shadow), ..Attachments::default() };
        let mut draw = pass.render(attachments, &[frame.uniforms(), frame.posed_vertices()]);
        let side = frame.scene.uniforms.shadow_side as u32;
        for (cascade, casters) in (0..).zip(&frame.scene.casters).filter(|(_, casters)| !casters.is_empty()) {
            draw.viewport(UVec2::new(cascade & 1, cascade >> 1) * side, UVec2::splat(side));
            self.cascades.draw(&mut draw, frame, casters, Some(cascade));
        }
        Ok(())
    }
}
