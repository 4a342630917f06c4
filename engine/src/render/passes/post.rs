//! Turns scene light into the output picture, at the output size.

use std::rc::Rc;

use moonwake_shaders::constants::SLOT_SCENE_COLOR;
use moonwake_shaders::{FULLSCREEN_VERT, POST_FRAG};

use super::Frame;
use crate::Result;
use crate::gpu::{Attachments, Binding, Device, Encoder, GraphicsDesc, Image, Pipeline, Sampler};
use crate::render::frame::Config;
use crate::render::shared::PostConstants;

pub(in crate::render) struct Post {
    pipeline: Pipeline,
    smooths_edges: bool,
}

impl Post {
    pub fn new(device: &Rc<Device>, Config { smooths_edges, output, .. }: Config) -> Result<Self> {
        let desc = GraphicsDesc {
            constants: &[smooths_edges.into()],
            ..GraphicsDesc::new(&FULLSCREEN_VERT, &POST_FRAG, output)
        };
        Ok(Self { pipeline: Pipeline::graphics(device, &desc)?, smooths_edges })
    }

    pub fn record(&self, encoder: &mut Encoder, frame: &Frame, output: &Image) {
        let (mut pass, targets) = (encoder.pass("post"), frame.targets);
        if targets.color.desc().samples > 1 || targets.color.is_blank() {
            pass.resolve(&targets.color, &targets.color_copy);
        }
        let (scene, size) = (targets.finished(), output.desc().size);
        let sampler = if self.smooths_edges || scene.desc().size != size { Sampler::Clamp } else { Sampler::Nearest };
        output.discard();
        let mut draw = pass.render(
            Attachments { color: Some(output), ..Attachments::default() },
            &[Binding::Texture(SLOT_SCENE_COLOR, scene, sampler)],
        );
        draw.pipeline(&self.pipeline);
        draw.constants(&PostConstants {
            output_pixel_size: size.as_vec2().recip(),
            scene_pixel_size: scene.desc().size.as_vec2().recip(),
            inverse_gamma: frame.scene.brightness.recip(),
        });
        draw.draw(0..3, 0..1);
    }
}
