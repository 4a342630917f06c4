//! Draws the sea, then the wakes that lie on it, then see-through models, ribbons, particles and glare.

use std::rc::Rc;

use moonwake_shaders::constants::{FEATURE_SHADOWS, FEATURE_SKY, SLOT_COLOR};
use moonwake_shaders::*;

use super::Frame;
use super::models::ModelDrawer;
use super::variants::Variants;
use crate::Result;
use crate::gpu::{
    Attachments, Binding, Blend, DepthTest, Device, Encoder, Format, GraphicsDesc, Pass, Pipeline, RenderPass, Sampler,
    Topology, VertexStream,
};
use crate::render::built_in::Shape;
use crate::render::shared::RibbonConstants;
use crate::render::targets::HDR;

const RIBBONS: &[VertexStream] = &[VertexStream {
    per_instance: false,
    attributes: &[Format::R32G32B32_SFLOAT, Format::R32G32_SFLOAT, Format::R32G32B32A32_SFLOAT],
}];
const PARTICLES: &[VertexStream] =
    &[VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 2] }];
const GLARES: &[VertexStream] = &[VertexStream { per_instance: true, attributes: &[Format::R32G32_SFLOAT] }];

pub(in crate::render) struct Translucent {
    sea: Variants,
    models: ModelDrawer,
    ribbon: Variants,
    particle: Variants,
    glare: Pipeline,
}

impl Translucent {
    pub fn new(device: &Rc<Device>, samples: u32) -> Result<Self> {
        let lit = |desc| Variants::new(device, desc, FEATURE_SKY | FEATURE_SHADOWS);
        let plain = |vertex, fragment| GraphicsDesc { samples, ..GraphicsDesc::new(vertex, fragment, HDR) };
        // These test depth in their shaders, against a copy, which is what lets them fade softly.
        let soft = |vertex, fragment, streams| GraphicsDesc {
            streams,
            topology: Topology::TRIANGLE_STRIP,
            blend: Blend::Over,
            ..plain(vertex, fragment)
        };
        Ok(Self {
            sea: lit(GraphicsDesc {
                streams: &[Shape::STREAM],
                depth: DepthTest::Write,
                ..plain(&TRANSLUCENT_SEA_VERT, &TRANSLUCENT_SEA_FRAG)
            }),
            models: ModelDrawer::blended(device, &TRANSLUCENT_MODEL_FRAG, samples),
            ribbon: lit(soft(&TRANSLUCENT_RIBBON_VERT, &TRANSLUCENT_RIBBON_FRAG, RIBBONS)),
            particle: lit(soft(&TRANSLUCENT_PARTICLE_VERT, &TRANSLUCENT_PARTICLE_FRAG, PARTICLES)),
            glare: Pipeline::graphics(device, &soft(&TRANSLUCENT_GLARE_VERT, &TRANSLUCENT_GLARE_FRAG, GLARES))?,
        })
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let Frame { scene, targets, buffers, .. } = *frame;
        [&mut self.sea, &mut self.ribbon, &mut self.particle]
            .into_iter()
            .try_for_each(|lit| lit.prepare(scene.features))?;
        let has_models = self.models.prepare(frame, &scene.blended)?;
        let (particles, glares) = (scene.effects.particles.len() as u32, scene.lamps.glares.len() as u32);
        let has_effects = !scene.effects.ribbons.is_empty() || particles + glares > 0;
        if !(scene.has_sea || has_models || has_effects) {
            return Ok(());
        }

        let mut pass = encoder.pass("translucent");
        if scene.has_sea {
            self.draw_sea(&mut pass, frame);
        }
        if has_models {
            self.models.draw(&mut pass.render(targets.scene(), &frame.lighting()), frame, &scene.blended, None);
        }
        if has_effects {
            pass.resolve(&targets.depth, &targets.depth_copy);
            let mut draw = blend_over(&mut pass, frame);
            self.draw_ribbons(&mut draw, frame, false);
            let quads = [
                (self.particle.get(scene.features), &buffers.particles, particles),
                (&self.glare, &buffers.glares, glares),
            ];
            for (pipeline, instances, count) in quads.into_iter().filter(|&(.., count)| count > 0) {
                draw.pipeline(pipeline);
                draw.vertices(0, instances, 0);
                draw.draw(0..4, 0..count);
            }
        }
        Ok(())
    }

    fn draw_sea(&self, pass: &mut Pass, frame: &Frame) {
        let sea = &frame.built_in.sea;
        let mut draw = pass.render(frame.targets.scene(), &frame.lighting());
        draw.pipeline(self.sea.get(frame.scene.features));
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
            draw.pipeline(self.ribbon.get(frame.scene.features));
            draw.vertices(0, &frame.buffers.ribbons, 0);
            draw.bind(&[Binding::Texture(SLOT_COLOR, frame.resident.texture(ribbon.texture), Sampler::REPEAT)]);
            draw.constants(&RibbonConstants { rides_waves: on_sea.into() });
            draw.draw(ribbon.vertices.clone(), 0..1);
        }
    }
}

fn blend_over<'a>(pass: &'a mut Pass, frame: &Frame) -> RenderPass<'a> {
    let attachments = Attachments { color: Some(&frame.targets.color), ..Attachments::default() };
    pass.render(attachments, &frame.lighting())
}
