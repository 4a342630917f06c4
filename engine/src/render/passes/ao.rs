//! Finds the share of ambient light that each pixel gets: screen-space occlusion, then shadow discs projected
//! onto the depth buffer.

use std::rc::Rc;

use moonwake_shaders::constants::{FEATURE_SSAO, SLOT_OCCLUSION};
use moonwake_shaders::{AO_BLUR_FRAG, AO_FRAG, AO_SEARCH_FRAG, AO_VERT, FULLSCREEN_VERT};

use super::Frame;
use crate::Result;
use crate::gpu::{
    Attachments, Binding, Blend, Cull, Device, Encoder, Format, GraphicsDesc, Pass, Pipeline, Sampler, VertexStream,
};
use crate::render::built_in::Shape;
use crate::render::targets::{OCCLUSION, OPENNESS};

const DISCS: VertexStream =
    VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT, Format::R32G32B32_SFLOAT] };

pub(in crate::render) struct Ao {
    search: Pipeline,
    blur: Pipeline,
    discs: Pipeline,
}

impl Ao {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let whole =
            |fragment, format| Pipeline::graphics(device, &GraphicsDesc::new(&FULLSCREEN_VERT, fragment, format));
        let plain = GraphicsDesc::new(&AO_VERT, &AO_FRAG, OCCLUSION);
        let discs = GraphicsDesc { streams: &[Shape::STREAM, DISCS], blend: Blend::Multiply, ..plain };
        Ok(Self {
            search: whole(&AO_SEARCH_FRAG, OPENNESS)?,
            blur: whole(&AO_BLUR_FRAG, OCCLUSION)?,
            discs: Pipeline::graphics(device, &discs)?,
        })
    }

    pub fn record(&self, encoder: &mut Encoder, frame: &Frame) {
        let (has_discs, has_ssao) = (!frame.scene.discs.is_empty(), frame.scene.has(FEATURE_SSAO));
        if !(has_discs || has_ssao) || frame.scene.opaque.is_empty() {
            return;
        }
        let mut pass = encoder.pass("ao");
        pass.resolve(&frame.targets.depth, &frame.targets.depth_copy);
        if has_ssao {
            self.draw_ssao(&mut pass, frame);
        }
        if has_discs {
            self.draw_discs(&mut pass, frame);
        }
    }

    fn draw_ssao(&self, pass: &mut Pass, frame: &Frame) {
        let targets = frame.targets;
        for (pipeline, target) in [(&self.search, &targets.openness), (&self.blur, &targets.occlusion)] {
            let found = Binding::Texture(SLOT_OCCLUSION, frame.or_white(&targets.openness), Sampler::Nearest);
            let attachments = Attachments { color: Some(target), ..Attachments::default() };
            let mut draw = pass.render(attachments, &[frame.uniforms(), frame.depth_copy(), found]);
            draw.pipeline(pipeline);
            draw.draw(0..3, 0..1);
        }
    }

    fn draw_discs(&self, pass: &mut Pass, frame: &Frame) {
        let (discs, cube) = (frame.scene.discs.len() as u32, &frame.built_in.cube);
        let attachments = Attachments { color: Some(&frame.targets.occlusion), depth: None, clear: [1.0; 4] };
        let mut draw = pass.render(attachments, &[frame.uniforms(), frame.depth_copy()]);
        draw.pipeline(&self.discs);
        // Only the far faces, which still cover the disc when the eye is inside its box.
        draw.cull(Cull { back_faces: true, mirrored: true });
        draw.vertices(0, &cube.positions, 0);
        draw.vertices(1, &frame.buffers.discs, 0);
        draw.indices(&cube.indices);
        draw.draw_indexed(0..cube.index_count, 0..discs);
    }
}
