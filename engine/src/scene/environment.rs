//! What a scene file says about everything around its objects: the sky, the sea, the rim and the exposure.

use std::path::PathBuf;

use glam::Vec3;
use toml::Value;

use super::fields::{Fields, Parsed};
use super::sea::{read_line, read_sea};
use super::values::{
    channels, color, flag, heading, not_negative, number, polygon, positive, text, vector, whole, within,
};
use crate::lighting::{Adaptation, Ambient, Exposure, LightRegion, Luminary, RimLight, Sky};
use crate::settings::{self, SettingType};
use crate::systems::{Lines, Sea};

/// The brightest rim, in whites.
const BRIGHTEST_RIM: f32 = 16.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Environment {
    pub sun: Option<Luminary>,
    pub moon: Option<Luminary>,
    /// Its own sun and moon mean nothing.
    pub sky: Option<Sky>,
    /// Its map is loaded afterwards, from `map_file`.
    pub ambient: Ambient,
    /// From the scene file's folder.
    pub map_file: Option<PathBuf>,
    pub exposure: Option<Exposure>,
    pub adaptation: Adaptation,
    pub sea: Option<Sea>,
    pub lines: Vec<Lines>,
    pub rim: RimLight,
    /// The settings that the file gives values.
    pub settings: Vec<(&'static str, settings::Value)>,
}

impl Environment {
    pub(super) fn read(fields: &mut Fields) -> Self {
        let mut settings = fields.table("rim", read_rim).unwrap_or_default();
        let distance = fields.table("shadows", |fields| setting(fields, "shadows.distance", within(0.01, 1e5)));
        settings.extend(distance.flatten());
        let (color, character_sun_color) = fields.table("default_region", read_colors).unwrap_or((Vec3::ONE, None));
        let (exposure, adaptation) = fields.table("exposure", read_exposure).unwrap_or_default();
        let (ambient, map_file) = fields.table("ambient", read_ambient).unwrap_or_default();
        Self {
            ambient,
            map_file,
            sun: fields.table("sun", |fields| read_luminary(fields, Luminary::SUN)),
            moon: fields.table("moon", |fields| read_luminary(fields, Luminary::MOON)),
            sky: fields.table("sky", read_sky),
            exposure,
            adaptation,
            sea: fields.table("sea", read_sea),
            lines: fields.tables("line", read_line),
            rim: RimLight { color, character_sun_color, regions: fields.tables("region", read_region) },
            settings,
        }
    }

    /// The sky of a scene that has lights of its own, or of one that has none.
    pub(super) fn sky(&self, has_lights: bool) -> Sky {
        let has_luminary = self.sun.is_some() || self.moon.is_some();
        let has_ambient = self.map_file.is_some() || self.ambient.color != Vec3::ZERO;
        let has_lights = has_lights || has_ambient;
        let air =
            self.sky.unwrap_or(if has_ambient || (has_lights && !has_luminary) { Sky::default() } else { Sky::DAY });
        let usual_sun = if has_lights || has_luminary { Luminary::default() } else { Luminary::SUN };
        Sky { sun: self.sun.unwrap_or(usual_sun), moon: self.moon.unwrap_or_default(), ..air }
    }
}

/// Reads the setting `table.key` from its table.
fn setting<T: SettingType>(
    fields: &mut Fields,
    name: &'static str,
    parse: impl FnOnce(&Value) -> Parsed<T>,
) -> Option<(&'static str, settings::Value)> {
    Some((name, fields.get(name.split_once('.')?.1, parse)?.into_value()))
}

fn read_rim(fields: &mut Fields) -> Vec<(&'static str, settings::Value)> {
    let settings = [
        setting(fields, "rim.enabled", flag),
        setting(fields, "rim.rotation", vector),
        setting(fields, "rim.contrast", within(0.0, 1.0)),
        setting(fields, "rim.sun_light_blend_weight", within(0.0, 1.0)),
        setting(fields, "rim.sun_shadow_blend_weight", within(0.0, 1.0)),
    ];
    settings.into_iter().flatten().collect()
}

fn read_colors(fields: &mut Fields) -> (Vec3, Option<Vec3>) {
    let rim = fields.get("rim_light_color", channels(BRIGHTEST_RIM)).unwrap_or(Vec3::ONE);
    (rim, fields.get("character_sun_light_color", channels(BRIGHTEST_RIM)))
}

fn read_region(fields: &mut Fields) -> LightRegion {
    let (rim_color, character_sun_color) = read_colors(fields);
    let corners = fields.require("polygon", polygon).unwrap_or_default();
    let mut region = LightRegion { character_sun_color, ..LightRegion::new(corners, rim_color) };
    fields.set("priority", &mut region.priority, whole);
    fields.set("strength", &mut region.strength, not_negative);
    fields.set("fade_radius", &mut region.fade_radius, not_negative);
    fields.set("falloff_power", &mut region.falloff, positive);
    region
}

fn read_exposure(fields: &mut Fields) -> (Option<Exposure>, Adaptation) {
    let mut stops = |key| fields.get(key, within(0.0, Adaptation::MOST_STOPS)).unwrap_or(0.0);
    let adaptation = Adaptation { opens: stops("opens"), closes: stops("closes") };
    (fields.get("ev100", within(-20.0, 30.0)).map(|ev100| Exposure { ev100 }), adaptation)
}

fn read_luminary(fields: &mut Fields, mut luminary: Luminary) -> Luminary {
    fields.set("bearing", &mut luminary.bearing, number);
    fields.set("elevation", &mut luminary.elevation, within(-90.0, 90.0));
    fields.set("color", &mut luminary.color, color);
    fields.set("illuminance", &mut luminary.illuminance, not_negative);
    fields.set("disc", &mut luminary.disc, within(0.0, 30.0));
    luminary
}

fn read_sky(fields: &mut Fields) -> Sky {
    let mut sky = Sky::DAY;
    fields.set("air", &mut sky.air, within(0.0, 10.0));
    fields.set("airglow", &mut sky.airglow, channels(1e5));
    fields.set("stars", &mut sky.stars, not_negative);
    fields.set("cloud_cover", &mut sky.cloud_cover, within(0.0, 1.0));
    fields.set("shooting_stars", &mut sky.shooting_stars, within(0.0, 60.0));
    let direction = heading(fields.get("wind_bearing", number).unwrap_or(90.0));
    sky.wind = direction * fields.get("wind", within(0.0, 100.0)).unwrap_or(0.0);
    fields.set("haze", &mut sky.haze, within(0.0, 1.0));
    fields.set("ground_color", &mut sky.ground_color, color);
    sky
}

fn read_ambient(fields: &mut Fields) -> (Ambient, Option<PathBuf>) {
    let (mut ambient, file) = (Ambient::default(), fields.get("file", text));
    fields.set("intensity", &mut ambient.intensity, not_negative);
    fields.set("bearing", &mut ambient.bearing, number);
    fields.set("color", &mut ambient.color, channels(1e5));
    if fields.has("color") && file.is_some() {
        fields.refuse("color", "color and file both say where ambient light comes from; keep one");
    }
    (ambient, file.map(PathBuf::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_gives_the_wind_shooting_stars_and_adaptation_within_their_limits() {
        let read = |text: &str| Fields::read(&text.parse().unwrap(), Environment::read).ok();
        let found = read("sky = { wind = 5, wind_bearing = 180, shooting_stars = 3 }\nexposure.opens = 2").unwrap();
        let sky = found.sky(false);
        assert!(sky.wind.abs_diff_eq(glam::vec2(0.0, 5.0), 1e-5) && sky.shooting_stars == 3.0);
        assert_eq!((found.exposure, found.adaptation), (None, Adaptation { opens: 2.0, closes: 0.0 }));
        for wrong in ["sky.wind = -1", "sky.shooting_stars = 61", "exposure.closes = 9", "exposure.opens = nan"] {
            assert!(read(wrong).is_none(), "{wrong}");
        }
    }
}
