//! The glow around whatever is brighter than white: ever smaller copies of it, summed. It is part of `post`.

use std::iter::successors;
use std::rc::Rc;

use glam::UVec2;
use moonwake_shaders::constants::{SLOT_COLOR, SLOT_SCENE_COLOR};
use moonwake_shaders::{BLOOM_BLUR_FRAG, BLOOM_BRIGHT_FRAG, POST_VERT};

use super::{Frame, cover};
use crate::Result;
use crate::gpu::{Binding, Device, GraphicsDesc, Image, ImageDesc, Pass, Pipeline, Sampler};
use crate::render::shared::PostConstants;
use crate::render::targets::HDR;

/// The sharpest level is this many times smaller than the picture.
const SHRINK: u32 = 4;
/// The widest level is the first with no more rows than this, so the glow spans a like share of any picture.
const FEWEST_ROWS: u32 = 8;
/// The share of the light above white that spreads.
const STRENGTH: f32 = 0.3;
/// How much light each level spreads, against the next sharper one.
const FALLOFF: f32 = 0.85;

pub(super) struct Bloom {
    bright: Pipeline,
    halve: Pipeline,
    gather: Pipeline,
    /// From the sharpest: each level, and its sum with all that are wider.
    levels: Vec<[Image; 2]>,
    device: Rc<Device>,
}

impl Bloom {
    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        let pipeline = |fragment, constants| {
            Pipeline::graphics(device, &GraphicsDesc { constants, ..GraphicsDesc::new(&POST_VERT, fragment, HDR) })
        };
        Ok(Self {
            bright: pipeline(&BLOOM_BRIGHT_FRAG, &[])?,
            halve: pipeline(&BLOOM_BLUR_FRAG, &[0])?,
            gather: pipeline(&BLOOM_BLUR_FRAG, &[1])?,
            levels: Vec::new(),
            device: device.clone(),
        })
    }

    /// Draws the glow, and sets in `constants` how the final picture reads it.
    pub(super) fn record<'a>(
        &'a mut self,
        pass: &mut Pass,
        frame: &Frame<'a>,
        constants: &mut PostConstants,
    ) -> Result<&'a Image> {
        let scene = frame.targets.finished();
        self.fit(scene.desc().size)?;
        let texel = |image: &Image| image.desc().size.as_vec2().recip();
        let mut step = |pipeline, target: &Image, source: &Image, shrink: u32, wider: &Image, bloom_share| {
            let bindings = [
                frame.adapted_exposure(),
                Binding::Texture(SLOT_SCENE_COLOR, source, Sampler::Clamp),
                Binding::Texture(SLOT_COLOR, wider, Sampler::Clamp),
            ];
            let constants = PostConstants {
                uv_per_pixel: texel(source) * shrink as f32,
                texel_size: texel(source),
                bloom_uv_per_pixel: texel(wider) / 2.0,
                bloom_share,
                ..*constants
            };
            cover(pass, target, pipeline, &bindings, &constants);
        };

        let white = &frame.resident.white;
        step(&self.bright, &self.levels[0][0], scene, SHRINK, white, 0.0);
        for pair in self.levels.windows(2) {
            step(&self.halve, &pair[1][0], &pair[0][0], 2, white, 0.0);
        }
        let (mut wider, mut total) = (white, 0.0);
        for [level, sum] in self.levels.iter().rev() {
            step(&self.gather, sum, level, 1, wider, if total > 0.0 { FALLOFF } else { 0.0 });
            (wider, total) = (sum, 1.0 + FALLOFF * total);
        }
        constants.bloom_uv_per_pixel = constants.uv_per_pixel / texel(scene) * texel(wider) / SHRINK as f32;
        constants.bloom_share = STRENGTH / total;
        Ok(wider)
    }

    fn fit(&mut self, picture: UVec2) -> Result {
        let sharpest = picture.map(|side| side.div_ceil(SHRINK));
        if self.levels.first().is_none_or(|[level, _]| level.desc().size != sharpest) {
            let image = |size| Image::new(&self.device, "bloom", ImageDesc::target(size, HDR, 1));
            let halve = |size: &UVec2| (size.y > FEWEST_ROWS).then(|| size.map(|side| side.div_ceil(2)));
            let levels = successors(Some(sharpest), halve).map(|size| Ok([image(size)?, image(size)?]));
            self.levels = levels.collect::<Result<_>>()?;
        }
        Ok(())
    }
}
