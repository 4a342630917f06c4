//! The frame: every pass, in order.

use std::rc::Rc;

use super::passes::*;
use crate::Result;
use crate::gpu::{Device, Encoder, Format, Image};

/// What pipelines must be made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Config {
    /// Samples a pixel.
    pub samples: u32,
    pub smooths_edges: bool,
    pub output: Format,
}

pub(super) struct Passes {
    skin: skin::Skin,
    shadow: shadow::Shadow,
    atmosphere: atmosphere::Atmosphere,
    depth: depth::Depth,
    ao: ao::Ao,
    lightmapped: lightmapped::Lightmapped,
    dynamic: dynamic::Dynamic,
    rim: rim::Rim,
    sky: sky::Sky,
    copy: copy::SceneCopy,
    translucent: translucent::Translucent,
    beams: beams::Beams,
    exposure: exposure::Exposure,
    pub custom: custom::Custom,
    pub post: post::Post,
    pub overlay: overlay::Overlay,
}

impl Passes {
    /// Draws one frame into `output`. A pass with nothing to do records nothing.
    pub(super) fn record(
        &mut self,
        encoder: &mut Encoder,
        frame: &Frame,
        hud: Option<&overlay::Painting>,
        output: &Image,
    ) -> Result {
        frame.targets.discard();
        self.skin.record(encoder, frame)?;
        self.shadow.record(encoder, frame)?;
        self.atmosphere.record(encoder, frame)?;
        self.depth.record(encoder, frame)?;
        self.ao.record(encoder, frame)?;
        self.lightmapped.record(encoder, frame)?;
        self.dynamic.record(encoder, frame)?;
        self.custom.record_after("dynamic", encoder, frame)?;
        self.rim.record(encoder, frame)?;
        self.sky.record(encoder, frame, &self.atmosphere)?;
        self.custom.record_after("sky", encoder, frame)?;
        self.copy.record(encoder, frame)?;
        self.translucent.record(encoder, frame)?;
        self.custom.record_after("translucent", encoder, frame)?;
        self.beams.record(encoder, frame)?;
        self.custom.record_after("beams", encoder, frame)?;
        self.exposure.record(encoder, frame);
        self.post.record(encoder, frame, output)?;
        self.overlay.record(encoder, hud, output)
    }

    pub(super) fn new(device: &Rc<Device>, config: Config) -> Result<Self> {
        let samples = config.samples;
        Ok(Self {
            skin: skin::Skin::new(device),
            shadow: shadow::Shadow::new(device),
            atmosphere: atmosphere::Atmosphere::new(device)?,
            depth: depth::Depth::new(device, samples),
            ao: ao::Ao::new(device),
            lightmapped: lightmapped::Lightmapped::new(device, samples)?,
            dynamic: dynamic::Dynamic::new(device, samples),
            rim: rim::Rim::new(device, samples),
            sky: sky::Sky::new(device, samples),
            copy: copy::SceneCopy::new(device),
            translucent: translucent::Translucent::new(device, samples),
            beams: beams::Beams::new(device, samples),
            exposure: exposure::Exposure::new(device)?,
            custom: custom::Custom::new(device, samples),
            post: post::Post::new(device, config),
            overlay: overlay::Overlay::new(device, config.output)?,
        })
    }
}
