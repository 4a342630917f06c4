//! Draws the air that lamps light, into a smaller image, and adds that to the picture.

use std::rc::Rc;

use moonwake_shaders::constants::*;
use moonwake_shaders::{BEAMS_ADD_FRAG, BEAMS_FRAG, BEAMS_VERT, FULLSCREEN_VERT};

use super::Frame;
use super::variants::Variants;
use crate::Result;
use crate::gpu::{
    Attachments, Binding, Blend, Cull, Device, Encoder, Format, GraphicsDesc, Pass, Sampler, VertexStream,
};
use crate::render::built_in::Shape;
use crate::render::targets::HDR;

const BOXES: VertexStream = VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 4] };

pub(in crate::render) struct Beams {
    scatter: Variants,
    add: Variants,
}

impl Beams {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        let added = |vertex, fragment| GraphicsDesc { blend: Blend::Over, ..GraphicsDesc::new(vertex, fragment, HDR) };
        let scatter = GraphicsDesc { streams: &[Shape::STREAM, BOXES], ..added(&BEAMS_VERT, &BEAMS_FRAG) };
        let relevant = FEATURE_FINE | FEATURE_SECTORS | FEATURE_CURVES | FEATURE_LAMP_SHADOW;
        Self {
            scatter: Variants::new(device, scatter, relevant),
            add: Variants::new(
                device,
                GraphicsDesc { samples, ..added(&FULLSCREEN_VERT, &BEAMS_ADD_FRAG) },
                FEATURE_FINE,
            ),
        }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let Frame { scene, targets, .. } = *frame;
        let (beams, features) = (&scene.lamps.beams, scene.features | scene.fine_feature);
        if beams.texel_size.is_none() {
            return Ok(());
        }
        self.scatter.prepare(features)?;
        self.scatter.prepare(features & !FEATURE_LAMP_SHADOW)?;
        self.add.prepare(features)?;
        if beams.boxes.is_empty() {
            return Ok(());
        }

        let mut pass = encoder.pass("beams");
        pass.resolve(&targets.depth, &targets.depth_copy);
        self.draw_boxes(&mut pass, frame, features);
        let attachments = Attachments { color: Some(&targets.color), ..Attachments::default() };
        let scattered = Binding::Texture(SLOT_COLOR, &targets.reduced.beams, Sampler::Clamp);
        let mut draw = pass.render(attachments, &[frame.uniforms(), frame.depth_copy(), scattered]);
        draw.pipeline(self.add.get(features));
        draw.scissor(beams.covered[0].as_uvec2(), beams.covered[1].as_uvec2());
        draw.draw(0..3, 0..1);
        Ok(())
    }

    fn draw_boxes(&self, pass: &mut Pass, frame: &Frame, features: u32) {
        let (beams, cube) = (&frame.scene.lamps.beams, &frame.built_in.cube);
        let attachments = Attachments { color: Some(&frame.targets.reduced.beams), ..Attachments::default() };
        let mut draw = pass.render(attachments, &frame.lighting());
        // Only the far faces, which still cover the beam when the eye is inside it.
        draw.cull(Cull { back_faces: true, mirrored: true });
        draw.vertices(0, &cube.positions, 0);
        draw.vertices(1, &frame.buffers.beams, 0);
        draw.indices(&cube.indices);
        let shadowed = u32::from(beams.first_has_shadow);
        for (features, boxes) in
            [(features, 0..shadowed), (features & !FEATURE_LAMP_SHADOW, shadowed..beams.boxes.len() as u32)]
        {
            if !boxes.is_empty() {
                draw.pipeline(self.scatter.get(features));
                draw.draw_indexed(0..cube.index_count, boxes);
            }
        }
    }
}
