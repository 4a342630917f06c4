//! Finds the share of ambient light that each pixel gets: screen-space occlusion, then shadow discs projected
//! onto the depth buffer.

use std::rc::Rc;

use moonwake_shaders::constants::{FEATURE_DISCS, FEATURE_SSAO};
use moonwake_shaders::{AO_FRAG, AO_VERT};

use super::ssao::Ssao;
use super::{Frame, made};
use crate::Result;
use crate::gpu::{Attachments, Blend, Cull, Device, Encoder, Format, GraphicsDesc, Pass, Pipeline, VertexStream};
use crate::render::built_in::Shape;
use crate::render::targets::OCCLUSION;

const DISCS: VertexStream =
    VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT, Format::R32G32B32_SFLOAT] };

pub(in crate::render) struct Ao {
    ssao: Option<Ssao>,
    discs: Option<Pipeline>,
    device: Rc<Device>,
}

impl Ao {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { ssao: None, discs: None, device: device.clone() }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let scene = frame.scene;
        let plain = GraphicsDesc::new(&AO_VERT, &AO_FRAG, OCCLUSION);
        let discs = GraphicsDesc { streams: &[Shape::STREAM, DISCS], blend: Blend::Multiply, ..plain };
        let discs = || Pipeline::graphics(&self.device, &discs);
        let discs = scene.has(FEATURE_DISCS).then(|| made(&mut self.discs, discs)).transpose()?;
        let ssao = scene.has(FEATURE_SSAO).then(|| made(&mut self.ssao, || Ssao::new(&self.device))).transpose()?;
        let discs = discs.filter(|_| !scene.discs.is_empty());
        if (ssao.is_some() || discs.is_some()) && !scene.opaque.is_empty() {
            let mut pass = encoder.pass("ao");
            pass.resolve(&frame.targets.depth, &frame.targets.depth_copy);
            ssao.into_iter().try_for_each(|ssao| ssao.record(&mut pass, frame))?;
            discs.into_iter().for_each(|discs| draw_discs(&mut pass, frame, discs));
        }
        Ok(())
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
