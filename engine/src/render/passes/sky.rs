//! Fills what no model covers with the sky, and its stars.

use std::rc::Rc;

use glam::UVec2;
use moonwake_shaders::constants::{FEATURE_SKY, SLOT_COLOR};
use moonwake_shaders::{FULLSCREEN_VERT, SKY_FRAG, SKY_MAP_FRAG, SKY_STARS_FRAG, SKY_STARS_VERT};

use super::Frame;
use crate::Result;
use crate::gpu::{
    Binding, Blend, DepthTest, Device, Encoder, Format, GraphicsDesc, Pipeline, Sampler, Topology, VertexStream,
};
use crate::render::shared::FrameUniforms;
use crate::render::targets::HDR;

const STARS: VertexStream = VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 2] };

pub(in crate::render) struct Sky {
    air: Pipeline,
    map: Pipeline,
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
            topology: Topology::TRIANGLE_STRIP,
            blend: Blend::Over,
            ..behind(&SKY_STARS_VERT, &SKY_STARS_FRAG)
        };
        Ok(Self {
            air: Pipeline::graphics(device, &behind(&FULLSCREEN_VERT, &SKY_FRAG))?,
            map: Pipeline::graphics(device, &behind(&FULLSCREEN_VERT, &SKY_MAP_FRAG))?,
            stars: Pipeline::graphics(device, &stars)?,
        })
    }

    pub fn record(&self, encoder: &mut Encoder, frame: &Frame) {
        let (uniforms, built_in) = (&frame.scene.uniforms, frame.built_in);
        let has_air = frame.scene.has(FEATURE_SKY) || uniforms.sun.disc_radius > 0.0 || uniforms.moon.disc_radius > 0.0;
        let has_map = frame.resident.environment().is_some();
        let has_stars = uniforms.star_radiance > 0.0 && !has_map;
        if !(has_air || has_stars) {
            return;
        }
        let bindings = [
            frame.uniforms(),
            frame.sky_map(),
            frame.environment(),
            frame.noise(),
            Binding::Texture(SLOT_COLOR, &built_in.moon, Sampler::REPEAT),
        ];
        let mut pass = encoder.pass("sky");
        let mut draw = pass.render(frame.targets.scene(), &bindings);
        if frame.scene.has_sea {
            draw.scissor(UVec2::ZERO, UVec2::new(u32::MAX, rows_above_the_sea(uniforms)));
        }
        if has_air {
            draw.pipeline(if has_map { &self.map } else { &self.air });
            draw.draw(0..3, 0..1);
        }
        if has_stars {
            draw.pipeline(&self.stars);
            draw.vertices(0, &built_in.stars, 0);
            draw.draw(0..4, 0..built_in.star_count);
        }
    }
}

/// How many rows, from the top, can show sky. The sea hides the rest, unless the eye may be under it.
fn rows_above_the_sea(&FrameUniforms { eye, right, up, forward, half_extent, pixel_size, .. }: &FrameUniforms) -> u32 {
    if eye.y < 1.0 || up.y <= 0.0 {
        return u32::MAX;
    }
    // The sea's mesh ends some tens of kilometres out, a little under the true horizon.
    let dip = 0.01 + eye.y / 20_000.0;
    let below_centre = (forward.y + dip + right.y.abs() * half_extent.x) / (up.y * half_extent.y);
    ((below_centre * 0.5 + 0.5) / pixel_size.y).ceil() as u32
}
