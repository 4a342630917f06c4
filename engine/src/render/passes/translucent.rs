//! Draws the sea, then the wakes that lie on it, then lines, then see-through models, ribbons and particles from
//! back to front, then glare.

use std::rc::Rc;

use moonwake_shaders::constants::*;
use moonwake_shaders::*;

use super::Frame;
use super::models::ModelDrawer;
use super::sea::Sea;
use super::variants::Variants;
use crate::Result;
use crate::gpu::{
    Attachments, Binding, Blend, Cull, DepthTest, Device, Encoder, Format, GraphicsDesc, Pass, RenderPass, Sampler,
    Topology, VertexStream,
};
use crate::render::extract::Layer;
use crate::render::targets::HDR;

const PARTICLES: &[VertexStream] =
    &[VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 4] }];
const LINES: &[VertexStream] = &[VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 3] }];
pub(super) const GLARES: &[VertexStream] = &[VertexStream { per_instance: true, attributes: &[Format::R32G32_SFLOAT] }];

/// The features that the lighting of anything but a model heeds.
const LIT: u32 = FEATURE_SKY
    | FEATURE_SHADOWS
    | FEATURE_AMBIENT
    | FEATURE_PAINT
    | FEATURE_LAMPS
    | FEATURE_LAMP_SHADOW
    | FEATURE_SECTORS
    | FEATURE_CURVES;

pub(in crate::render) struct Translucent {
    sea: Sea,
    models: ModelDrawer,
    wake: Variants,
    ribbon: Variants,
    particle: Variants,
    line: Variants,
    glare: Variants,
}

impl Translucent {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        let lit = |desc| Variants::new(device, desc, LIT);
        let plain = |vertex, fragment| GraphicsDesc { samples, ..GraphicsDesc::new(vertex, fragment, HDR) };
        // These also test depth in their shaders, against a copy, which is what lets them fade softly.
        let soft = |vertex, fragment, streams| GraphicsDesc {
            streams,
            topology: Topology::TRIANGLE_STRIP,
            blend: Blend::Over,
            ..plain(vertex, fragment)
        };
        let among_models = |desc| lit(GraphicsDesc { depth: DepthTest::Read, ..desc });
        Self {
            sea: Sea::new(device, samples, LIT),
            models: ModelDrawer::blended(device, &TRANSLUCENT_MODEL_FRAG, samples),
            wake: lit(soft(&TRANSLUCENT_RIBBON_VERT, &TRANSLUCENT_RIBBON_FRAG, &[])),
            ribbon: among_models(soft(&TRANSLUCENT_RIBBON_VERT, &TRANSLUCENT_RIBBON_FRAG, &[])),
            particle: among_models(soft(&TRANSLUCENT_PARTICLE_VERT, &TRANSLUCENT_PARTICLE_FRAG, PARTICLES)),
            line: among_models(soft(&TRANSLUCENT_LINE_VERT, &TRANSLUCENT_LINE_FRAG, LINES)),
            glare: Variants::new(
                device,
                soft(&TRANSLUCENT_GLARE_VERT, &TRANSLUCENT_GLARE_FRAG, GLARES),
                FEATURE_SECTORS,
            ),
        }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let Frame { scene, targets, buffers, .. } = *frame;
        self.prepare(frame)?;
        let (layers, glares) = (&scene.effects.layers, scene.lamps.glares.len() as u32);
        if scene.sea.is_none() && scene.lines.is_empty() && layers.is_empty() && glares == 0 {
            return Ok(());
        }

        let mut pass = encoder.pass("translucent");
        if let Some(mesh) = &scene.sea {
            self.sea.draw(&mut pass, frame, mesh)?;
        }
        // The copy of the depth does not hold the sea yet, so no wave cuts through a wake.
        if !scene.effects.wakes.is_empty() {
            self.draw_layers(&mut blend_over(&mut pass, frame), frame, &scene.effects.wakes, &self.wake);
        }
        if !scene.lines.is_empty() {
            let mut draw = pass.render(targets.scene(), &frame.lighting());
            draw.pipeline(self.line.get(scene.features));
            draw.vertices(0, &buffers.lines, 0);
            draw.draw(0..4, 0..scene.lines.len() as u32);
        }
        if glares > 0 || layers.iter().any(|layer| !matches!(layer, Layer::Models(_))) {
            pass.resolve(&targets.depth, &targets.depth_copy);
        }
        if !layers.is_empty() {
            self.draw_layers(&mut pass.render(targets.scene(), &frame.lighting()), frame, layers, &self.ribbon);
        }
        if glares > 0 {
            let mut draw = blend_over(&mut pass, frame);
            draw.pipeline(self.glare.get(scene.features));
            draw.vertices(0, &buffers.glares, 0);
            draw.draw(0..4, 0..glares);
        }
        Ok(())
    }

    /// Makes the pipelines of whatever the world holds, in view or not.
    fn prepare(&mut self, frame @ Frame { scene, .. }: &Frame) -> Result {
        let (has_particles, has_trails) = (scene.effects.has_particles, scene.effects.has_trails);
        for (variants, is_needed) in [
            (&mut self.particle, has_particles),
            (&mut self.ribbon, has_trails),
            (&mut self.wake, has_trails && scene.sea.is_some()),
            (&mut self.line, scene.has_lines),
            (&mut self.glare, scene.lamps.has_glare()),
        ] {
            if is_needed {
                variants.prepare(scene.features)?;
            }
        }
        self.models.prepare(frame, []).map(drop)
    }

    fn draw_layers(&self, draw: &mut RenderPass, frame: &Frame, layers: &[Layer], ribbon: &Variants) {
        let Frame { scene, buffers, resident, .. } = *frame;
        for layer in layers {
            match layer {
                Layer::Models(draws) => {
                    self.models.draw(draw, frame, &scene.blended[draws.clone()], None);
                    draw.cull(Cull::default());
                }
                Layer::Ribbons(ribbons) => {
                    draw.pipeline(ribbon.get(scene.features));
                    draw.bind(&[
                        Binding::Storage(SLOT_PASS_BUFFER, &buffers.ribbons),
                        Binding::Texture(SLOT_COLOR, resident.texture(ribbons.texture), Sampler::REPEAT),
                    ]);
                    draw.constants(&ribbons.constants);
                    draw.draw(2 * ribbons.pairs.start..2 * ribbons.pairs.end, 0..1);
                }
                Layer::Particles(instances, texture) => {
                    draw.pipeline(self.particle.get(scene.features));
                    draw.vertices(0, &buffers.particles, 0);
                    draw.bind(&[Binding::Texture(SLOT_COLOR, resident.texture(*texture), Sampler::REPEAT)]);
                    draw.draw(0..4, instances.clone());
                }
            }
        }
    }
}

fn blend_over<'a>(pass: &'a mut Pass, frame: &Frame) -> RenderPass<'a> {
    let attachments = Attachments { color: Some(&frame.targets.color), ..Attachments::default() };
    pass.render(attachments, &frame.lighting())
}
