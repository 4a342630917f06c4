//! What a scene says about the sea and about lines.

use glam::Vec3;
use toml::Value;

use super::fields::{Fields, Parsed};
use super::values::{channels, color, heading, not_negative, number, positive, vector, within};
use crate::geometry::Waves;
use crate::systems::{Lines, Sea};

pub(super) fn read_sea(fields: &mut Fields) -> Sea {
    let direction = heading(fields.get("wave_bearing", number).unwrap_or(0.0));
    let length = fields.get("wave_length", within(0.1, 1000.0)).unwrap_or(15.0);
    let height = fields.get("wave_height", within(0.0, 30.0)).unwrap_or(0.17);
    let mut sea = Sea { waves: Waves::new(direction, length, height), chop: 0.12, ..Sea::default() };
    fields.set("chop", &mut sea.chop, within(0.0, 1.0));
    fields.set("color", &mut sea.color, color);
    fields.set("absorption", &mut sea.absorption, channels(100.0));
    sea
}

pub(super) fn read_line(fields: &mut Fields) -> Lines {
    let mut line = Lines::new(0.02, Vec3::ONE);
    line.add_path(fields.require("points", path).unwrap_or_default());
    fields.set("width", &mut line.width, positive);
    fields.set("color", &mut line.color, color);
    fields.set("glow", &mut line.glow, not_negative);
    fields.set("least_opacity", &mut line.least_opacity, within(0.0, 1.0));
    line
}

fn path(value: &Value) -> Parsed<Vec<Vec3>> {
    let points: Option<Vec<_>> =
        value.as_array().and_then(|list| list.iter().map(|point| vector(point).ok()).collect());
    points.filter(|points| points.len() > 1).ok_or_else(|| "two or more points, each [x, y, z]".into())
}
