//! The images that a frame is drawn in.

use std::rc::Rc;

use glam::UVec2;

use super::reduced_targets::ReducedTargets;
use crate::Result;
use crate::gpu::{Attachments, Device, Format, Image, ImageDesc};
use crate::lighting::CubeLayout;

/// Pre-exposed light.
pub(super) const HDR: Format = Format::R16G16B16A16_SFLOAT;

/// The share of ambient light that discs leave, and in alpha what screen-space occlusion leaves.
pub(super) const OCCLUSION: Format = Format::R8G8B8A8_UNORM;

/// A cascade is as deep as it is wide, so a step of depth is far finer than a texel.
pub(super) const CASCADES: Format = Format::D16_UNORM;

/// All but the shadow map and the sky's are at the render size.
pub(super) struct Targets {
    pub color: Image,
    pub depth: Image,
    /// Single-sampled, for passes that read the picture so far.
    pub color_copy: Image,
    pub depth_copy: Image,
    pub occlusion: Image,
    /// These three are kept from frame to frame, and drawn when what they show changes.
    pub shadow: Image,
    pub sky_map: Image,
    pub sky_cube: Image,
    pub reduced: ReducedTargets,
}

impl Targets {
    pub(super) fn new(device: &Rc<Device>, size: UVec2, samples: u32) -> Result<Self> {
        let target = |name, format, samples| Image::new(device, name, ImageDesc::target(size, format, samples));
        Ok(Self {
            color: target("colour", HDR, samples)?,
            depth: target("depth", Format::D32_SFLOAT, samples)?,
            color_copy: target("colour copy", HDR, 1)?,
            depth_copy: target("depth copy", Format::D32_SFLOAT, 1)?,
            occlusion: target("occlusion", OCCLUSION, 1)?,
            shadow: shadow_map(device, UVec2::ONE)?,
            sky_map: sky_map(device)?,
            sky_cube: Image::new(device, "sky cube", ImageDesc::target(CubeLayout::SKY.size(), HDR, 1))?,
            reduced: ReducedTargets::new(device)?,
        })
    }

    pub(super) fn fit_shadow(&mut self, device: &Rc<Device>, size: UVec2) -> Result {
        if self.shadow.desc().size != size {
            self.shadow = shadow_map(device, size)?;
        }
        Ok(())
    }

    /// Starts a frame: whichever pass first draws to a target clears it.
    pub(super) fn discard(&self) {
        [&self.color, &self.depth, &self.color_copy, &self.depth_copy, &self.occlusion]
            .into_iter()
            .for_each(Image::discard);
    }

    /// Colour and depth.
    pub(super) fn scene(&self) -> Attachments<'_> {
        Attachments { color: Some(&self.color), depth: Some(&self.depth), ..Attachments::default() }
    }

    /// The single-sampled picture, once the `post` pass has run.
    pub(super) fn finished(&self) -> &Image {
        if self.color.desc().samples == 1 { &self.color } else { &self.color_copy }
    }
}

pub(super) fn sky_map(device: &Rc<Device>) -> Result<Image> {
    Image::new(device, "sky map", ImageDesc::target(UVec2::splat(128), HDR, 1))
}

fn shadow_map(device: &Rc<Device>, size: UVec2) -> Result<Image> {
    Image::new(device, "shadow map", ImageDesc::target(size, CASCADES, 1))
}
