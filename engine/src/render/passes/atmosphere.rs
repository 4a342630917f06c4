//! Draws the sky's light into a small map, and gathers that into ambient light.

use std::rc::Rc;

use moonwake_shaders::constants::{FEATURE_SKY, SLOT_PASS_BUFFER};
use moonwake_shaders::{ATMOSPHERE_COMP, ATMOSPHERE_FRAG, FULLSCREEN_VERT};

use super::Frame;
use crate::Result;
use crate::gpu::{Attachments, Binding, Device, Encoder, GraphicsDesc, Pipeline};
use crate::render::shared::AtmosphereConstants;
use crate::render::targets::HDR;

pub(in crate::render) struct Atmosphere {
    scatter: Pipeline,
    gather: Pipeline,
    /// Whether the map is known to hold a black sky.
    is_black: bool,
}

impl Atmosphere {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self {
            scatter: Pipeline::graphics(device, &GraphicsDesc::new(&FULLSCREEN_VERT, &ATMOSPHERE_FRAG, HDR))?,
            gather: Pipeline::compute(device, &ATMOSPHERE_COMP)?,
            is_black: false,
        })
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) {
        let was_black = std::mem::replace(&mut self.is_black, !frame.scene.has(FEATURE_SKY));
        if was_black && self.is_black {
            return;
        }
        let (mut pass, map) = (encoder.pass("atmosphere"), &frame.built_in.sky_map);
        map.discard();
        let mut draw = pass.render(Attachments { color: Some(map), ..Attachments::default() }, &[frame.uniforms()]);
        draw.pipeline(&self.scatter);
        draw.constants(&AtmosphereConstants { texel_size: 1.0 / map.desc().size.x as f32 });
        draw.draw(0..3, 0..1);
        drop(draw);

        let bindings = [frame.uniforms(), frame.sky_map(), Binding::Output(SLOT_PASS_BUFFER, &frame.buffers.ambient)];
        pass.compute(&self.gather, &bindings, [([], (), 1)]);
    }
}
