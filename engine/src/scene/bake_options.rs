//! What a `[bake]` table and the command line say about a bake.

use std::f32::consts::PI;

use clap::ValueEnum;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::fields::Fields;
use super::values::{flag, levels, named, not_negative, number, whole};
use crate::Result;
use crate::bake::{BakeSettings, Layout};
use crate::lighting::{Exposure, Falloff};

/// A set of values for every option of a bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    /// Even pools of colour and pale shadows, clamped at white
    Classic,
    /// Irradiance in lux, with full shadows, emissive surfaces and bounces
    Physical,
}

/// Changes to a preset. What these leave unsaid comes from the scene file's `[bake]` table, and then from the preset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[command(allow_negative_numbers = true, next_help_heading = "Baking", about = None, long_about = None)]
pub struct BakeOptions {
    /// What the other options start from [default: physical, or classic if a lamp has an inner or outer colour]
    #[arg(long)]
    pub preset: Option<Preset>,
    /// How fine the lightmaps are [default: 8, or what suits a very small or very large scene]
    #[arg(long, value_name = "TEXELS_PER_METRE", conflicts_with_all = ["one_page", "keep_uvs"])]
    pub density: Option<f32>,
    /// Use the highest density that fits on one page
    #[arg(long, conflicts_with = "keep_uvs")]
    pub one_page: bool,
    /// Use the file's own TEXCOORD_1, on one page
    #[arg(long)]
    pub keep_uvs: bool,
    /// Texels along a page's side, a multiple of 4 [default: 1024]
    #[arg(long, value_name = "N")]
    pub page_size: Option<u32>,
    /// A texel at a shadow's edge casts N x N rays toward each light [default: 3]
    #[arg(long, value_name = "N")]
    pub shadow_samples: Option<u32>,
    /// The share of a light that a shadow removes [default: 1, or 0.6 under classic]
    #[arg(long, value_name = "SHARE")]
    pub shadow_strength: Option<f32>,
    /// How often light bounces [default: 2, or 0 under classic]
    #[arg(long, value_name = "N")]
    pub bounces: Option<u32>,
    /// Multiplies the rays for bounces, emission and occlusion [default: 1]
    #[arg(long, value_name = "N")]
    pub gather_quality: Option<u32>,
    /// Every lamp's curve [default: its own, or linear under classic]
    #[arg(long, value_name = "CURVE")]
    pub falloff: Option<Falloff>,
    /// Lamps fade out over this fraction past their range [default: 0]
    #[arg(long, value_name = "FRACTION")]
    pub bleed: Option<f32>,
    /// Under classic, the share of the way to white over which light rolls off [default: 0, a hard clamp]
    #[arg(long, value_name = "SHARE")]
    pub highlights: Option<f32>,
    /// How far occlusion looks; 0 bakes none [default: 2]
    #[arg(long, value_name = "METRES")]
    pub ao: Option<f32>,
    /// Between the probes that light characters and props; 0 bakes none [default: 2, or more in a very large scene]
    #[arg(long, value_name = "METRES")]
    pub probe_spacing: Option<f32>,
    /// Bake the light of the scene file's ambient colour or panorama, which is otherwise live
    #[arg(long)]
    pub sky: bool,
    /// No texel is darker than this share of white.
    #[arg(skip)]
    pub floor: Option<[f32; 3]>,
}

impl BakeOptions {
    pub(super) fn read(fields: &mut Fields) -> Self {
        let count = |value: &_| not_negative(value).and(whole(value)).map(|count| count as u32);
        let mut options = Self::default();
        // Checked key by key, so that a value out of range gets its own line.
        macro_rules! read {
            ($($key:ident: $parse:expr),*) => {$(
                options.$key = fields.get(stringify!($key), $parse);
                options.check().unwrap_or_else(|error| fields.refuse(stringify!($key), error.to_string()));
            )*};
        }
        read!(preset: named, falloff: named, density: number, page_size: count, shadow_samples: count);
        read!(shadow_strength: number, bounces: count, gather_quality: count, bleed: number, highlights: number);
        read!(ao: number, probe_spacing: number, floor: |value| levels(value).map(Vec3::into));
        [options.one_page, options.keep_uvs, options.sky] =
            ["one_page", "keep_uvs", "sky"].map(|key| fields.get(key, flag) == Some(true));
        if u8::from(options.density.is_some()) + u8::from(options.one_page) + u8::from(options.keep_uvs) > 1 {
            let key = if options.keep_uvs { "keep_uvs" } else { "one_page" };
            fields.refuse(key, "density, one_page and keep_uvs each say where the texels lie; keep one");
        }
        options
    }

    /// Names the first option that is out of range.
    pub fn check(&self) -> Result {
        self.settings(Exposure::default()).check()
    }

    /// These, and `others` for whatever these leave unsaid.
    pub(super) fn or(self, others: Self) -> Self {
        let layout = if self.density.is_some() || self.one_page || self.keep_uvs { self } else { others };
        Self {
            preset: self.preset.or(others.preset),
            page_size: self.page_size.or(others.page_size),
            shadow_samples: self.shadow_samples.or(others.shadow_samples),
            shadow_strength: self.shadow_strength.or(others.shadow_strength),
            bounces: self.bounces.or(others.bounces),
            gather_quality: self.gather_quality.or(others.gather_quality),
            falloff: self.falloff.or(others.falloff),
            bleed: self.bleed.or(others.bleed),
            highlights: self.highlights.or(others.highlights),
            ao: self.ao.or(others.ao),
            probe_spacing: self.probe_spacing.or(others.probe_spacing),
            sky: self.sky || others.sky,
            floor: self.floor.or(others.floor),
            ..layout
        }
    }

    pub(super) fn settings(&self, exposure: Exposure) -> BakeSettings {
        let preset = match self.preset {
            Some(Preset::Classic) => BakeSettings::classic(exposure),
            _ => BakeSettings::physical(),
        };
        BakeSettings {
            layout: match self.density {
                _ if self.keep_uvs => Layout::KeepUvs,
                _ if self.one_page => Layout::OnePage,
                density => density.map_or(preset.layout, Layout::Density),
            },
            page_size: self.page_size.unwrap_or(preset.page_size),
            shadow_samples: self.shadow_samples.unwrap_or(preset.shadow_samples),
            shadow_strength: self.shadow_strength.unwrap_or(preset.shadow_strength),
            bounces: self.bounces.unwrap_or(preset.bounces),
            gather_quality: self.gather_quality.unwrap_or(preset.gather_quality),
            falloff: self.falloff.or(preset.falloff),
            bleed: self.bleed.unwrap_or(preset.bleed),
            highlights: self.highlights.unwrap_or(preset.highlights),
            ao_distance: self.ao.unwrap_or(preset.ao_distance),
            probe_spacing: self.probe_spacing.unwrap_or(preset.probe_spacing),
            floor: self.floor.map_or(preset.floor, |floor| Vec3::from(floor) * white_lux(exposure)),
            ..preset
        }
    }
}

/// The illuminance under which a white surface is white.
pub(super) fn white_lux(exposure: Exposure) -> f32 {
    exposure.white() * PI
}
