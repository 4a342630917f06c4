//! Turns scene light into the output picture.
//!
//! A smaller picture is finished at its own size and then enlarged. The other way round costs more, and makes
//! squares and crosses of small lamps.

use std::rc::Rc;

use moonwake_shaders::constants::{SLOT_COLOR, SLOT_SCENE_COLOR};
use moonwake_shaders::{FULLSCREEN_VERT, POST_ENLARGE_FRAG, POST_FRAG, POST_VERT};

use super::bloom::Bloom;
use super::variants::Variants;
use super::{Frame, cover, made};
use crate::Result;
use crate::gpu::{Binding, Device, Encoder, GraphicsDesc, Image, ImageDesc, Pass, Pipeline, Sampler};
use crate::render::frame::Config;
use crate::render::shared::PostConstants;

/// The steps that `post.frag` can leave out.
const SMOOTHS_EDGES: u32 = 1;
const BLOOMS: u32 = 2;
const RAMPS: u32 = 4;

pub(in crate::render) struct Post {
    variants: Variants,
    bloom: Option<Bloom>,
    enlarge: Option<Pipeline>,
    /// The finished picture, while that is smaller than the output.
    small: Option<Image>,
    smooths_edges: bool,
    device: Rc<Device>,
}

impl Post {
    pub fn new(device: &Rc<Device>, Config { smooths_edges, output, .. }: Config) -> Self {
        let desc = GraphicsDesc::new(&POST_VERT, &POST_FRAG, output);
        let variants = Variants::new(device, desc, SMOOTHS_EDGES | BLOOMS | RAMPS);
        Self { variants, bloom: None, enlarge: None, small: None, smooths_edges, device: device.clone() }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame, output: &Image) -> Result {
        let mut pass = encoder.pass("post");
        let (size, &ImageDesc { size: output_size, format, .. }) = (frame.targets.color.desc().size, output.desc());
        if size.cmpge(output_size).all() {
            self.small = None;
            return self.develop(&mut pass, frame, output);
        }
        let small = match self.small.take().filter(|small| small.desc().size == size) {
            Some(small) => small,
            None => Image::new(&self.device, "small picture", ImageDesc::target(size, format, 1))?,
        };
        self.develop(&mut pass, frame, &small)?;
        let desc = GraphicsDesc::new(&FULLSCREEN_VERT, &POST_ENLARGE_FRAG, format);
        let enlarge = made(&mut self.enlarge, || Pipeline::graphics(&self.device, &desc))?;
        let picture = Binding::Texture(SLOT_SCENE_COLOR, self.small.insert(small), Sampler::Clamp);
        let constants = PostConstants { uv_per_pixel: output_size.as_vec2().recip(), ..PostConstants::default() };
        cover(&mut pass, output, enlarge, &[picture], &constants);
        Ok(())
    }

    /// Bloom, tone mapping, edge smoothing and dither, into an image that is no larger than the scene.
    fn develop(&mut self, pass: &mut Pass, frame: &Frame, output: &Image) -> Result {
        let film = &frame.scene.film;
        if !film.adapts() {
            finish_scene(pass, frame);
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
            true => made(&mut self.bloom, || Bloom::new(&self.device))?.record(pass, frame, &mut constants)?,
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
        cover(pass, output, self.variants.get(steps), &bindings, &constants);
        Ok(())
    }
}

/// Leaves the single-sampled picture in `Targets::finished`.
pub(super) fn finish_scene(pass: &mut Pass, Frame { targets, .. }: &Frame) {
    if targets.color.desc().samples > 1 || targets.color.is_blank() {
        pass.resolve(&targets.color, &targets.color_copy);
    }
}
