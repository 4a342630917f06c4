//! Turns scene light into the output picture, at the output size.

use std::rc::Rc;

use moonwake_shaders::constants::{SLOT_COLOR, SLOT_SCENE_COLOR};
use moonwake_shaders::{POST_FRAG, POST_VERT};

use super::bloom::Bloom;
use super::variants::Variants;
use super::{Frame, made};
use crate::Result;
use crate::gpu::{Attachments, Binding, Device, Encoder, GraphicsDesc, Image, Pass, Sampler};
use crate::render::frame::Config;
use crate::render::shared::PostConstants;

/// The steps that `post.frag` can leave out.
const SMOOTHS_EDGES: u32 = 1;
const BLOOMS: u32 = 2;
const RAMPS: u32 = 4;

pub(in crate::render) struct Post {
    variants: Variants,
    bloom: Option<Bloom>,
    smooths_edges: bool,
    device: Rc<Device>,
}

impl Post {
    pub fn new(device: &Rc<Device>, Config { smooths_edges, output, .. }: Config) -> Self {
        let desc = GraphicsDesc::new(&POST_VERT, &POST_FRAG, output);
        let variants = Variants::new(device, desc, SMOOTHS_EDGES | BLOOMS | RAMPS);
        Self { variants, bloom: None, smooths_edges, device: device.clone() }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame, output: &Image) -> Result {
        let (mut pass, film) = (encoder.pass("post"), &frame.scene.film);
        if !film.adapts() {
            finish_scene(&mut pass, frame);
        }
        let (scene, size) = (frame.targets.finished(), output.desc().size);
        let mut constants = PostConstants {
            uv_per_pixel: size.as_vec2().recip(),
            texel_size: scene.desc().size.as_vec2().recip(),
            limits: film.limits,
            inverse_gamma: film.brightness.recip(),
            ..PostConstants::default()
        };
        let glow = match film.blooms {
            true => made(&mut self.bloom, || Bloom::new(&self.device))?.record(&mut pass, frame, &mut constants)?,
            false => &frame.resident.white,
        };

        let steps = (SMOOTHS_EDGES * u32::from(self.smooths_edges))
            | (BLOOMS * u32::from(film.blooms))
            | (RAMPS * u32::from(film.brightness != 1.0));
        self.variants.prepare(steps)?;
        let sampler = if self.smooths_edges || scene.desc().size != size { Sampler::Clamp } else { Sampler::Nearest };
        let bindings = [
            frame.adapted_exposure(),
            Binding::Texture(SLOT_SCENE_COLOR, scene, sampler),
            Binding::Texture(SLOT_COLOR, glow, Sampler::Clamp),
        ];
        output.discard();
        let mut draw = pass.render(Attachments { color: Some(output), ..Attachments::default() }, &bindings);
        draw.pipeline(self.variants.get(steps));
        draw.constants(&constants);
        draw.draw(0..3, 0..1);
        Ok(())
    }
}

/// Leaves the single-sampled picture in `Targets::finished`.
pub(super) fn finish_scene(pass: &mut Pass, Frame { targets, .. }: &Frame) {
    if targets.color.desc().samples > 1 || targets.color.is_blank() {
        pass.resolve(&targets.color, &targets.color_copy);
    }
}
