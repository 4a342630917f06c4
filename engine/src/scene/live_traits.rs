//! What a scene says about the parts of a lamp that no bake holds: soft edges, a beam, live shadows and a strobe.

use hecs::EntityBuilder;
use toml::Value;

use super::fields::{Fields, Parsed};
use super::values::{flag, not_negative, numbers, within, word};
use crate::lighting::{Beam, LampShadow, Sector, SectorProfile, Strobe};

/// The haze in a beam that names none: a damp night.
const USUAL_HAZE: f32 = 0.005;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LiveTraits {
    profile: Option<SectorProfile>,
    /// Its length.
    beam: Option<f32>,
    haze: Option<f32>,
    shadows: Option<bool>,
    strobe: Option<Option<Strobe>>,
}

impl LiveTraits {
    pub(super) fn read(fields: &mut Fields) -> Self {
        Self {
            profile: fields.get("sector_profile", profile),
            beam: fields.get("beam", not_negative),
            haze: fields.get("haze", within(0.0, 1.0)),
            shadows: fields.get("live_shadows", flag),
            strobe: fields.get("strobe", strobe),
        }
    }

    /// These, and `others` for whatever these leave unsaid.
    pub(super) fn or(self, others: Self) -> Self {
        Self {
            profile: self.profile.or(others.profile),
            beam: self.beam.or(others.beam),
            haze: self.haze.or(others.haze),
            shadows: self.shadows.or(others.shadows),
            strobe: self.strobe.or(others.strobe),
        }
    }

    /// A bake cannot hold a lamp that blinks.
    pub(super) fn blinks(&self) -> bool {
        self.strobe.flatten().is_some()
    }

    pub(super) fn sector(&self, [from, to]: [f32; 2]) -> Sector {
        Sector { profile: self.profile.unwrap_or_default(), ..Sector::new(from, to) }
    }

    pub(super) fn add_to(&self, parts: &mut EntityBuilder) {
        if let Some(length) = self.beam {
            parts.add(Beam { length, haze: self.haze.unwrap_or(USUAL_HAZE) });
        }
        if self.shadows == Some(true) {
            parts.add(LampShadow::default());
        }
        if let Some(strobe) = self.strobe.flatten() {
            parts.add(strobe);
        }
    }
}

fn profile(value: &Value) -> Parsed<SectorProfile> {
    word(value, &[("sharp", SectorProfile::Sharp), ("regulation", SectorProfile::Regulation)])
}

fn strobe(value: &Value) -> Parsed<Option<Strobe>> {
    let timed = numbers(value).filter(|&[period, flashes, flash, gap]| {
        period > 0.0 && flashes >= 1.0 && flashes.fract() == 0.0 && flash > 0.0 && gap >= 0.0
    });
    let timed = timed.map(|[period, flashes, flash, gap]| Some(Strobe { period, flashes: flashes as u32, flash, gap }));
    let found = flag(value).ok().map(|blinks| blinks.then(Strobe::default)).or(timed);
    found.ok_or_else(|| "true, or [period, flashes, flash, gap] with the times in seconds".into())
}
