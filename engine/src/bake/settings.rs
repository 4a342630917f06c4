//! How to bake. The two presets are values of the same options.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec3;

use super::limits::MAX_PAGE_SIDE;
use crate::lighting::{Exposure, Falloff};
use crate::{Error, Result};

/// How surfaces get their places on the pages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// This many texels for each metre, on as many pages as that takes.
    Density(f32),
    /// The highest density that fits on one page.
    OnePage,
    /// Each mesh's own `second_uvs`, on one page.
    KeepUvs,
}

/// Every option of a bake. The default is [`BakeSettings::physical`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakeSettings {
    /// Where the texels lie.
    pub layout: Layout,
    /// Texels along each side of a page: a multiple of 4, from 16 to 8192. Under [`Layout::Density`], a page that is
    /// not full is smaller.
    pub page_size: u32,
    /// From 1 to 16. A texel at a shadow's edge casts the square of this many rays toward the light.
    pub shadow_samples: u32,
    /// Whether texels far from any shadow's edge cast as many. It is slow, and shows what the shortcut costs.
    pub all_shadow_rays: bool,
    /// The share of a light that a shadow removes, from 0 to 1. A face turned away counts as shadowed.
    pub shadow_strength: f32,
    /// No lamp's disc has a smaller radius, in metres.
    pub least_lamp_radius: f32,
    /// Whether [`Role::Prop`](super::Role::Prop) blocks and bounces light.
    pub props_cast: bool,
    /// Replaces every lamp's own curve.
    pub falloff: Option<Falloff>,
    /// Each lamp fades out over this fraction past its range, from 0 to 4.
    pub bleed: f32,
    /// Whether a texel's light is the mean of its four corners, which rounds glows off.
    pub corner_average: bool,
    /// No texel is darker, in lux.
    pub floor: Vec3,
    /// No texel is brighter, in lux. Infinity clamps nothing.
    pub white: f32,
    /// The share of the way up to `white` over which light rolls off toward it, from 0, a hard clamp, to 1.
    pub highlights: f32,
    /// Whether emissive surfaces light others.
    pub emission: bool,
    /// How often light bounces, up to 16.
    pub bounces: u32,
    /// Multiplies the rays that gather bounces, sky, emission and occlusion, from 1 to 64.
    pub gather_quality: u32,
    /// What is farther away hides nothing in the occlusion, in metres. 0 bakes none.
    pub ao_distance: f32,
    /// Between probes, in metres. 0 bakes none.
    pub probe_spacing: f32,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self::physical()
    }
}

impl BakeSettings {
    /// Irradiance in lux, with full shadows, emissive surfaces and two bounces.
    pub const fn physical() -> Self {
        Self {
            layout: Layout::Density(8.0),
            page_size: 1024,
            shadow_samples: 3,
            all_shadow_rays: false,
            shadow_strength: 1.0,
            least_lamp_radius: 0.0,
            props_cast: true,
            falloff: None,
            bleed: 0.0,
            corner_average: false,
            floor: Vec3::ZERO,
            white: f32::INFINITY,
            highlights: 0.0,
            emission: true,
            bounces: 2,
            gather_quality: 1,
            ao_distance: 2.0,
            probe_spacing: 2.0,
        }
    }

    /// Even pools of colour and pale shadows, clamped where a white surface is white at this exposure.
    pub fn classic(exposure: Exposure) -> Self {
        let white = exposure.white() * std::f32::consts::PI;
        Self {
            shadow_strength: 0.6,
            least_lamp_radius: 0.1,
            props_cast: false,
            falloff: Some(Falloff::Linear),
            corner_average: true,
            floor: Vec3::splat(white * 15.0 / 255.0),
            white,
            emission: false,
            bounces: 0,
            ..Self::physical()
        }
    }

    /// Names the first option that is out of range. [`bake`](super::bake) calls it too.
    pub fn check(&self) -> Result {
        if let Layout::Density(density) = self.layout {
            within("the density", density, 0.001..=1000.0)?;
        }
        within("the page size", self.page_size, 16..=MAX_PAGE_SIDE)?;
        if !self.page_size.is_multiple_of(4) {
            return Err(Error::Usage(format!("the page size must be a multiple of 4, not {}", self.page_size)));
        }
        within("the shadow samples", self.shadow_samples, 1..=16)?;
        within("the shadow strength", self.shadow_strength, 0.0..=1.0)?;
        within("the least lamp radius", self.least_lamp_radius, 0.0..=100.0)?;
        within("the bleed", self.bleed, 0.0..=4.0)?;
        within("white", self.white, 1e-6..=f32::INFINITY)?;
        self.floor
            .to_array()
            .into_iter()
            .try_for_each(|floor| within("the floor", floor, 0.0..=self.white.min(1e9)))?;
        within("the highlights", self.highlights, 0.0..=1.0)?;
        within("the bounces", self.bounces, 0..=16)?;
        within("the gather quality", self.gather_quality, 1..=64)?;
        within("the occlusion's distance", self.ao_distance, 0.0..=f32::INFINITY)?;
        if self.probe_spacing == 0.0 { Ok(()) } else { within("the probe spacing", self.probe_spacing, 0.01..=1000.0) }
    }
}

fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::Usage(format!("{name} must be from {} to {}, not {value}", range.start(), range.end())))
}
