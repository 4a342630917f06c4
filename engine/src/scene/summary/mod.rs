//! A scene in words, for `moonwake inspect`.

mod lights;
mod models;

use glam::Vec3;

use super::effects::EmitterEntry;
use super::{Scene, label, printable};
use crate::assets::Assets;
use crate::lighting::Luminary;

impl Scene {
    /// What is in it, how each part is treated and what is ignored, in lines that are safe to print.
    pub fn summary(&self, assets: &Assets) -> String {
        let mut lines = vec![self.path.display().to_string()];
        if !self.bounds.is_empty() {
            lines.push(format!(
                "  {} m, around {}",
                triple(self.bounds.size(), " x "),
                triple(self.bounds.centre(), ", ")
            ));
        }
        let mut section = |title: &str, rows: Vec<String>| {
            if !rows.is_empty() {
                lines.extend([String::new(), title.into()]);
                lines.extend(rows.iter().map(|row| format!("  {row}")));
            }
        };
        for model in &self.models {
            section(&format!("Model \"{}\", from {}", model.name(), model.file.path.display()), model.rows(assets));
        }
        section("Lights", self.light_rows());
        section("Emitters", self.emitter_rows());
        section("Cameras", self.camera_rows());
        section("Environment", self.environment_rows());
        section("Rim light", self.rim_rows());
        section(if self.baked.is_some() { "Baked" } else { "If it is baked" }, self.bake_rows(assets));
        section("Ignored", self.ignored_rows());
        lines.iter().map(|line| printable(line) + "\n").collect()
    }

    fn emitter_rows(&self) -> Vec<String> {
        let row = |(index, EmitterEntry { name, effect, .. }): (usize, &EmitterEntry)| {
            let (emitter, kind) = (&effect.emitter, if effect.trail.is_some() { "a trail" } else { "particles" });
            let (rate, per_metre, bursts) =
                (emitter.rate.at(0.0), emitter.rate_per_metre.at(0.0), emitter.bursts.len());
            let name = label("emitter", index, name.as_deref().unwrap_or_default());
            format!("{name}: {kind}, {rate} a second and {per_metre} a metre at first, {bursts} bursts")
        };
        self.emitters.iter().enumerate().map(row).collect()
    }

    fn camera_rows(&self) -> Vec<String> {
        let row = |(index, camera): (usize, &super::SceneCamera)| {
            let lens = match camera.lens.orthographic_height {
                Some(height) => format!("orthographic, {} m high", short(height)),
                None => format!("{}° high", short(camera.lens.fov)),
            };
            let default = if index == 0 { " (the default)" } else { "" };
            format!("\"{}\"{default}: {lens}, at {}", camera.name, triple(camera.place.translation, ", "))
        };
        self.cameras.iter().enumerate().map(row).collect()
    }

    fn environment_rows(&self) -> Vec<String> {
        let luminary = |name, Luminary { illuminance, bearing, elevation, .. }| {
            (illuminance > 0.0)
                .then(|| format!("{name}: {illuminance} lux, bearing {bearing}°, elevation {elevation}°"))
        };
        let sky = match (&self.environment.map_file, self.environment.ambient.color) {
            (Some(file), _) => format!("the panorama {}", file.display()),
            _ if self.sky.glows() => "lit air".into(),
            (_, Vec3::ZERO) => "black".into(),
            (_, color) => format!("black, with an ambient colour of {color}"),
        };
        let reason = match self.environment.exposure {
            Some(_) => "as the file says",
            None if self.has_lights() => "metered on the scene's own lights",
            None => "for daylight",
        };
        let rows = [
            luminary("sun", self.sky.sun),
            luminary("moon", self.sky.moon),
            Some(format!("sky: {sky}")),
            self.environment.sea.map(|_| "sea: at a height of 0".into()),
            Some(format!("exposure: EV100 {:.2}, {reason}", self.exposure.ev100)),
        ];
        rows.into_iter().flatten().collect()
    }

    fn rim_rows(&self) -> Vec<String> {
        let rim = &self.environment.rim;
        let colors = |rim: Vec3, sun: Option<Vec3>| {
            let sun = sun.map(|sun| format!(", character sun {}", triple(sun, " ")));
            format!("rim {}{}", triple(rim, " "), sun.unwrap_or_default())
        };
        let settings = self.environment.settings.iter().filter(|(name, _)| name.starts_with("rim."));
        let mut rows: Vec<_> = settings.map(|(name, value)| format!("{name} = {value}")).collect();
        if !rows.is_empty() || *rim != Default::default() {
            rows.push(format!("default region: {}", colors(rim.color, rim.character_sun_color)));
        }
        rows.extend(rim.regions.iter().enumerate().map(|(index, region)| {
            let (corners, colors) = (region.polygon.len(), colors(region.rim_color, region.character_sun_color));
            let crate::lighting::LightRegion { priority, strength, fade_radius, .. } = region;
            format!("region {index}: {corners} corners, {colors}, priority {priority}, strength {strength}, fade {fade_radius} m")
        }));
        rows
    }

    fn ignored_rows(&self) -> Vec<String> {
        let files = self.files.iter();
        files.flat_map(|file| file.ignored.iter().map(|it| format!("{}: {it}", file.path.display()))).collect()
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// To four significant digits.
fn short(number: f32) -> f32 {
    format!("{number:.3e}").parse::<f32>().unwrap_or(number) + 0.0
}

fn triple(vector: Vec3, separator: &str) -> String {
    vector.to_array().map(|part| short(part).to_string()).join(separator)
}
