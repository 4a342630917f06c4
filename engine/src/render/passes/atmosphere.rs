//! Draws the sky's light into a small map, and blurs that into the environment cube.
//!
//! Both are small enough to draw whole in every frame in which the sky has changed. So the cube never lags or
//! steps, and a frame does not depend on those before it.

use std::rc::Rc;

use moonwake_shaders::constants::{ENVIRONMENT_LEVELS, FEATURE_SKY};
use moonwake_shaders::{
    ATMOSPHERE_CUBE_FRAG, ATMOSPHERE_CUBE_VERT, ATMOSPHERE_FRAG, ATMOSPHERE_MAP_FRAG, FULLSCREEN_VERT,
};

use super::Frame;
use crate::Result;
use crate::gpu::{Attachments, Device, Encoder, GraphicsDesc, Pipeline, Topology};
use crate::render::shared::{AtmosphereConstants, FrameUniforms};
use crate::render::targets::HDR;

pub(in crate::render) struct Atmosphere {
    scatter: Pipeline,
    from_map: Pipeline,
    blur: Pipeline,
    /// What the air's map and cube were last drawn from.
    drawn: Option<FrameUniforms>,
}

impl Atmosphere {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let whole = |fragment| Pipeline::graphics(device, &GraphicsDesc::new(&FULLSCREEN_VERT, fragment, HDR));
        let levels = GraphicsDesc::new(&ATMOSPHERE_CUBE_VERT, &ATMOSPHERE_CUBE_FRAG, HDR);
        Ok(Self {
            scatter: whole(&ATMOSPHERE_FRAG)?,
            from_map: whole(&ATMOSPHERE_MAP_FRAG)?,
            blur: Pipeline::graphics(device, &GraphicsDesc { topology: Topology::TRIANGLE_STRIP, ..levels })?,
            drawn: None,
        })
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) {
        let (has_map, glows) = (frame.resident.environment().is_some(), frame.scene.has(FEATURE_SKY));
        let FrameUniforms { directional, sun, moon, airglow, air, ground_color, .. } = frame.scene.uniforms;
        let lit = FrameUniforms { directional, sun, moon, airglow, air, ground_color, ..FrameUniforms::default() };
        let sky = if glows { lit } else { FrameUniforms::default() };
        let last = std::mem::replace(&mut self.drawn, (!has_map).then_some(sky));
        if !has_map && last.is_some_and(|last| bytemuck::bytes_of(&last) == bytemuck::bytes_of(&sky)) {
            return;
        }

        let (mut pass, map, cube) = (encoder.pass("atmosphere"), &frame.built_in.sky_map, &frame.built_in.sky_cube);
        let only = |color| Attachments { color: Some(color), ..Attachments::default() };
        map.discard();
        let mut draw = pass.render(only(map), &[frame.uniforms(), frame.environment()]);
        draw.pipeline(if has_map { &self.from_map } else { &self.scatter });
        draw.constants(&AtmosphereConstants { texel_size: 1.0 / map.desc().size.x as f32 });
        draw.draw(0..3, 0..1);
        drop(draw);

        if glows && !has_map {
            cube.discard();
            let mut draw = pass.render(only(cube), &[frame.uniforms(), frame.sky_map()]);
            draw.pipeline(&self.blur);
            draw.draw(0..4, 0..ENVIRONMENT_LEVELS);
        }
    }
}
