//! Copies the opaque picture for the sea to refract, turns it upside down for the sea to mirror, and draws the
//! streaks that lamps leave on the water.

use std::rc::Rc;

use moonwake_shaders::constants::*;
use moonwake_shaders::*;

use super::translucent::GLARES;
use super::variants::Variants;
use super::{Frame, made};
use crate::Result;
use crate::gpu::{Attachments, Binding, Blend, Device, Encoder, GraphicsDesc, Pass, Pipeline, Sampler, Topology};
use crate::render::shared::MirrorConstants;
use crate::render::targets::HDR;

pub(in crate::render) struct SceneCopy {
    /// They scatter the picture into the mirror's cells, and gather those.
    mirror: Option<[Pipeline; 2]>,
    streak: Variants,
    device: Rc<Device>,
}

impl SceneCopy {
    pub fn new(device: &Rc<Device>) -> Self {
        let plain = GraphicsDesc::new(&COPY_STREAK_VERT, &COPY_STREAK_FRAG, HDR);
        let streak = GraphicsDesc { streams: GLARES, topology: Topology::TRIANGLE_STRIP, blend: Blend::Over, ..plain };
        let streak = Variants::new(device, streak, FEATURE_SECTORS | FEATURE_CURVES);
        Self { mirror: None, streak, device: device.clone() }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let Frame { scene, targets, buffers, .. } = *frame;
        let Some(sea) = &scene.sea else { return Ok(()) };
        self.streak.prepare(scene.features)?;
        let mut pass = encoder.pass("copy");
        pass.resolve(&targets.color, &targets.color_copy);
        // The `ao` pass's copy lacks the small models, unless screen-space occlusion needed them.
        if targets.depth_copy.is_blank() || !scene.has(FEATURE_SSAO) {
            pass.resolve(&targets.depth, &targets.depth_copy);
        }
        self.draw_mirror(&mut pass, frame, sea.top)?;

        let attachments = Attachments { color: Some(&targets.reduced.streaks), ..Attachments::default() };
        let lamps = Binding::Storage(SLOT_LIGHTS, &buffers.lamps);
        let mut draw = pass.render(attachments, &[frame.uniforms(), frame.depth_copy(), lamps]);
        if !scene.lamps.glares.is_empty() {
            draw.pipeline(self.streak.get(scene.features));
            draw.vertices(0, &buffers.glares, 0);
            draw.draw(0..4, 0..scene.lamps.glares.len() as u32);
        }
        Ok(())
    }

    /// `top` is the share of the picture's height that lies above the horizon.
    fn draw_mirror(&mut self, pass: &mut Pass, frame: &Frame, top: f32) -> Result {
        let [scatter, gather] = made(&mut self.mirror, || {
            let gather = GraphicsDesc::new(&FULLSCREEN_VERT, &COPY_MIRROR_FRAG, HDR);
            Ok([Pipeline::compute(&self.device, &COPY_MIRROR_COMP)?, Pipeline::graphics(&self.device, &gather)?])
        })?;
        let reduced = &frame.targets.reduced;
        let (size, sources) = (reduced.mirror.desc().size, &reduced.mirror_sources);
        let constants = MirrorConstants { cells: reduced.mirror_cells() };
        pass.zero(sources);
        pass.compute(
            scatter,
            &[frame.uniforms(), frame.depth_copy(), Binding::Output(SLOT_PASS_BUFFER, sources)],
            [([], constants, constants.cells.element_product().div_ceil(GROUP_SIZE))],
        );

        let color = Binding::Texture(SLOT_SCENE_COLOR, &frame.targets.color_copy, Sampler::Nearest);
        let attachments = Attachments { color: Some(&reduced.mirror), ..Attachments::default() };
        let mut draw =
            pass.render(attachments, &[frame.uniforms(), color, Binding::Storage(SLOT_PASS_BUFFER, sources)]);
        draw.pipeline(gather);
        draw.constants(&constants);
        draw.scissor(glam::UVec2::new(0, (top * size.y as f32) as u32), size);
        draw.draw(0..3, 0..1);
        Ok(())
    }
}
