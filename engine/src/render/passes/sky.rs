//! Fills what no model covers with the sky, and its stars.

use std::rc::Rc;

use moonwake_shaders::constants::SLOT_COLOR;
use moonwake_shaders::{FULLSCREEN_VERT, SKY_FRAG, SKY_STARS_FRAG, SKY_STARS_VERT};

use super::Frame;
use crate::Result;
use crate::gpu::{Binding, Blend, DepthTest, Device, Encoder, Format, GraphicsDesc, Pipeline, Sampler, VertexStream};
use crate::render::targets::HDR;

const STARS: VertexStream = VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 2] };

pub(in crate::render) struct Sky {
    air: Pipeline,
    stars: Pipeline,
}

impl Sky {
    pub fn new(device: &Rc<Device>, samples: u32) -> Result<Self> {
        let behind = |vertex, fragment| GraphicsDesc {
            depth: DepthTest::Read,
            samples,
            ..GraphicsDesc::new(vertex, fragment, HDR)
        };
        let stars = GraphicsDesc {
            streams: &[STARS],
            strip: true,
            blend: Blend::Over,
            ..behind(&SKY_STARS_VERT, &SKY_STARS_FRAG)
        };
        Ok(Self {
            air: Pipeline::graphics(device, &behind(&FULLSCREEN_VERT, &SKY_FRAG))?,
            stars: Pipeline::graphics(device, &stars)?,
        })
    }

    pub fn record(&self, encoder: &mut Encoder, frame: &Frame) {
        let (uniforms, built_in) = (&frame.scene.uniforms, frame.built_in);
        let has_air = frame.scene.has_sky || uniforms.sun.disc_radius > 0.0 || uniforms.moon.disc_radius > 0.0;
        let has_stars = uniforms.star_radiance > 0.0;
        if !(has_air || has_stars) {
            return;
        }
        let bindings = [
            frame.uniforms(),
            frame.sky_map(),
            frame.noise(),
            Binding::Texture(SLOT_COLOR, &built_in.moon, Sampler::Repeat),
        ];
        let mut pass = encoder.pass("sky");
        let mut draw = pass.render(frame.targets.scene(), &bindings);
        if has_air {
            draw.pipeline(&self.air);
            draw.draw(0..3, 0..1);
        }
        if has_stars {
            draw.pipeline(&self.stars);
            draw.vertices(0, &built_in.stars, 0);
            draw.draw(0..4, 0..built_in.star_count);
        }
    }
}
