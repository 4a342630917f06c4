//! Finds the share of ambient light that each pixel gets: screen-space occlusion, then shadow discs projected
//! onto the depth buffer.

use std::rc::Rc;

use moonwake_shaders::constants::{FEATURE_DISCS, FEATURE_SSAO, SLOT_OCCLUSION};
use moonwake_shaders::{AO_BLUR_FRAG, AO_FRAG, AO_SEARCH_FRAG, AO_VERT, FULLSCREEN_VERT};

use super::{Frame, made};
use crate::Result;
use crate::gpu::{
    Attachments, Binding, Blend, Cull, Device, Encoder, Format, GraphicsDesc, Pass, Pipeline, Sampler, VertexStream,
};
use crate::render::built_in::Shape;
use crate::render::targets::{OCCLUSION, OPENNESS};

const DISCS: VertexStream =
    VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT, Format::R32G32B32_SFLOAT] };

pub(in crate::render) struct Ao {
    /// The search and its blur.
    ssao: Option<[Pipeline; 2]>,
    discs: Option<Pipeline>,
    device: Rc<Device>,
}

impl Ao {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { ssao: None, discs: None, device: device.clone() }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let (scene, make) = (frame.scene, |desc| Pipeline::graphics(&self.device, &desc));
        let whole = |fragment, format| make(GraphicsDesc::new(&FULLSCREEN_VERT, fragment, format));
        let plain = GraphicsDesc::new(&AO_VERT, &AO_FRAG, OCCLUSION);
        let ssao = || Ok([whole(&AO_SEARCH_FRAG, OPENNESS)?, whole(&AO_BLUR_FRAG, OCCLUSION)?]);
        let discs = || make(GraphicsDesc { streams: &[Shape::STREAM, DISCS], blend: Blend::Multiply, ..plain });
        let ssao = scene.has(FEATURE_SSAO).then(|| made(&mut self.ssao, ssao)).transpose()?;
        let discs = scene.has(FEATURE_DISCS).then(|| made(&mut self.discs, discs)).transpose()?;
        let discs = discs.filter(|_| !scene.discs.is_empty());
        if (ssao.is_some() || discs.is_some()) && !scene.opaque.is_empty() {
            let mut pass = encoder.pass("ao");
            pass.resolve(&frame.targets.depth, &frame.targets.depth_copy);
            ssao.into_iter().for_each(|ssao| draw_ssao(&mut pass, frame, ssao));
            discs.into_iter().for_each(|discs| draw_discs(&mut pass, frame, discs));
        }
        Ok(())
    }
}

fn draw_ssao(pass: &mut Pass, frame: &Frame, [search, blur]: &[Pipeline; 2]) {
    let targets = frame.targets;
    for (pipeline, target) in [(search, &targets.openness), (blur, &targets.occlusion)] {
        let found = Binding::Texture(SLOT_OCCLUSION, frame.or_white(&targets.openness), Sampler::Nearest);
        let attachments = Attachments { color: Some(target), ..Attachments::default() };
        let mut draw = pass.render(attachments, &[frame.uniforms(), frame.depth_copy(), found]);
        draw.pipeline(pipeline);
        draw.draw(0..3, 0..1);
    }
}

fn draw_discs(pass: &mut Pass, frame: &Frame, pipeline: &Pipeline) {
    let (discs, cube) = (frame.scene.discs.len() as u32, &frame.built_in.cube);
    let attachments = Attachments { color: Some(&frame.targets.occlusion), depth: None, clear: [1.0; 4] };
    let mut draw = pass.render(attachments, &[frame.uniforms(), frame.depth_copy()]);
    draw.pipeline(pipeline);
    // Only the far faces, which still cover the disc when the eye is inside its box.
    draw.cull(Cull { back_faces: true, mirrored: true });
    draw.vertices(0, &cube.positions, 0);
    draw.vertices(1, &frame.buffers.discs, 0);
    draw.indices(&cube.indices);
    draw.draw_indexed(0..cube.index_count, 0..discs);
}
