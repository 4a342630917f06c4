//! Draws the sea, then the wakes that lie on it, then ribbons, particles and glare.

use std::rc::Rc;

use moonwake_shaders::constants::{SLOT_COLOR, SLOT_SCENE_COLOR};
use moonwake_shaders::*;

use super::Frame;
use crate::Result;
use crate::gpu::{
    Attachments, Binding, Blend, DepthTest, Device, Encoder, Format, GraphicsDesc, Pass, Pipeline, RenderPass, Sampler,
    VertexStream,
};
use crate::render::built_in::Shape;
use crate::render::shared::RibbonConstants;
use crate::render::targets::HDR;

const RIBBONS: VertexStream = VertexStream {
    per_instance: false,
    attributes: &[Format::R32G32B32_SFLOAT, Format::R32G32_SFLOAT, Format::R32G32B32A32_SFLOAT],
};
const PARTICLES: VertexStream = VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 2] };
const GLARES: VertexStream = VertexStream { per_instance: true, attributes: &[Format::R32G32_SFLOAT] };

pub(in crate::render) struct Translucent {
    sea: Pipeline,
    ribbon: Pipeline,
    particle: Pipeline,
    glare: Pipeline,
}

impl Translucent {
    pub fn new(device: &Rc<Device>, samples: u32) -> Result<Self> {
        let plain = |vertex, fragment| GraphicsDesc { samples, ..GraphicsDesc::new(vertex, fragment, HDR) };
        let sea = GraphicsDesc {
            streams: &[Shape::STREAM],
            depth: DepthTest::Write,
            ..plain(&TRANSLUCENT_SEA_VERT, &TRANSLUCENT_SEA_FRAG)
        };
        // These test depth in their shaders, against a copy, which is what lets them fade softly.
        let blended = |vertex, fragment, stream| {
            Pipeline::graphics(
                device,
                &GraphicsDesc { streams: &[stream], strip: true, blend: Blend::Over, ..plain(vertex, fragment) },
            )
        };
        Ok(Self {
            sea: Pipeline::graphics(device, &sea)?,
            ribbon: blended(&TRANSLUCENT_RIBBON_VERT, &TRANSLUCENT_RIBBON_FRAG, RIBBONS)?,
            particle: blended(&TRANSLUCENT_PARTICLE_VERT, &TRANSLUCENT_PARTICLE_FRAG, PARTICLES)?,
            glare: blended(&TRANSLUCENT_GLARE_VERT, &TRANSLUCENT_GLARE_FRAG, GLARES)?,
        })
    }

    pub fn record(&self, encoder: &mut Encoder, frame: &Frame) {
        let (scene, targets) = (frame.scene, frame.targets);
        let (particles, glares) = (scene.effects.particles.len() as u32, scene.lamps.glares.len() as u32);
        let has_effects = !scene.effects.ribbons.is_empty() || particles + glares > 0;
        if !(scene.has_sea || has_effects) {
            return;
        }
        let mut pass = encoder.pass("translucent");
        if scene.has_sea {
            self.draw_sea(&mut pass, frame);
        }
        if has_effects {
            pass.resolve(&targets.depth, &targets.depth_copy);
            let mut draw = blend_over(&mut pass, frame);
            self.draw_ribbons(&mut draw, frame, false);
            for (pipeline, instances, count) in
                [(&self.particle, &frame.buffers.particles, particles), (&self.glare, &frame.buffers.glares, glares)]
            {
                if count > 0 {
                    draw.pipeline(pipeline);
                    draw.vertices(0, instances, 0);
                    draw.draw(0..4, 0..count);
                }
            }
        }
    }

    fn draw_sea(&self, pass: &mut Pass, frame: &Frame) {
        let (sea, color_copy) =
            (&frame.built_in.sea, Binding::Texture(SLOT_SCENE_COLOR, &frame.targets.color_copy, Sampler::Nearest));
        let mut draw = pass.render(frame.targets.scene(), &frame.lighting_and([frame.depth_copy(), color_copy]));
        draw.pipeline(&self.sea);
        draw.vertices(0, &sea.positions, 0);
        draw.indices(&sea.indices);
        draw.draw_indexed(0..sea.index_count, 0..1);
        drop(draw);

        // The copy of the depth does not hold the sea yet, so no wave cuts through a wake.
        if frame.scene.effects.ribbons.iter().any(|ribbon| ribbon.rides_waves) {
            self.draw_ribbons(&mut blend_over(pass, frame), frame, true);
        }
    }

    fn draw_ribbons(&self, draw: &mut RenderPass, frame: &Frame, on_sea: bool) {
        for ribbon in
            frame.scene.effects.ribbons.iter().filter(|ribbon| (ribbon.rides_waves && frame.scene.has_sea) == on_sea)
        {
            draw.pipeline(&self.ribbon);
            draw.vertices(0, &frame.buffers.ribbons, 0);
            draw.bind(&[Binding::Texture(SLOT_COLOR, frame.resident.texture(ribbon.texture), Sampler::Repeat)]);
            draw.constants(&RibbonConstants { rides_waves: on_sea.into() });
            draw.draw(ribbon.vertices.clone(), 0..1);
        }
    }
}

fn blend_over<'a>(pass: &'a mut Pass, frame: &Frame) -> RenderPass<'a> {
    let attachments = Attachments { color: Some(&frame.targets.color), ..Attachments::default() };
    pass.render(attachments, &frame.lighting_and([frame.depth_copy(), Binding::Vertices(&frame.buffers.ribbons)]))
}
