//! Projects shadow discs onto the depth buffer, into the share of ambient light that each pixel gets.

use std::rc::Rc;

use moonwake_shaders::{AO_FRAG, AO_VERT};

use super::Frame;
use crate::Result;
use crate::gpu::{Attachments, Blend, Cull, Device, Encoder, Format, GraphicsDesc, Pipeline, VertexStream};
use crate::render::built_in::Shape;
use crate::render::targets::OCCLUSION;

const DISCS: VertexStream =
    VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT, Format::R32G32B32_SFLOAT] };

pub(in crate::render) struct Ao(Pipeline);

impl Ao {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let plain = GraphicsDesc::new(&AO_VERT, &AO_FRAG, OCCLUSION);
        Pipeline::graphics(device, &GraphicsDesc { streams: &[Shape::STREAM, DISCS], blend: Blend::Multiply, ..plain })
            .map(Self)
    }

    pub fn record(&self, encoder: &mut Encoder, frame: &Frame) {
        let (discs, targets, cube) = (frame.scene.discs.len() as u32, frame.targets, &frame.built_in.cube);
        if discs == 0 || frame.scene.opaque.is_empty() {
            return;
        }
        let mut pass = encoder.pass("ao");
        pass.resolve(&targets.depth, &targets.depth_copy);
        let attachments = Attachments { color: Some(&targets.occlusion), depth: None, clear: [1.0; 4] };
        let mut draw = pass.render(attachments, &[frame.uniforms(), frame.depth_copy()]);
        draw.pipeline(&self.0);
        // Only the far faces, which still cover the disc when the eye is inside its box.
        draw.cull(Cull { back_faces: true, mirrored: true });
        draw.vertices(0, &cube.positions, 0);
        draw.vertices(1, &frame.buffers.discs, 0);
        draw.indices(&cube.indices);
        draw.draw_indexed(0..cube.index_count, 0..discs);
    }
}
