//! Emitters, as scene files and glTF extras describe them.

use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec3;
use toml::Value;

use super::fields::{Fields, Parsed};
use super::values::{flag, number, text, vector, whole, word};
use crate::geometry::{Animated, Channels, Facing, Ribbon, SmoothingMode, TrailMode};
use crate::systems::{Burst, Emitter, Shape, Style, Trail, WrongField};

/// An `emitter` table.
#[derive(Clone, Debug)]
pub(super) struct Effect {
    pub emitter: Emitter,
    pub trail: Option<Trail>,
    /// From the folder of the file that names it.
    pub texture: Option<PathBuf>,
}

impl Effect {
    pub(super) fn read(fields: &mut Fields) -> Self {
        let mut emitter = Emitter { style: Arc::new(read_style(fields)), ..Emitter::default() };
        fields.set("enabled", &mut emitter.enabled, flag);
        fields.set("duration", &mut emitter.duration, number);
        fields.set("looping", &mut emitter.looping, flag);
        animated(fields, "rate", &mut emitter.rate);
        animated(fields, "rate_per_metre", &mut emitter.rate_per_metre);
        fields.set("bursts", &mut emitter.bursts, bursts);
        fields.set("shape", &mut emitter.shape, shape);
        animated(fields, "lifetime", &mut emitter.lifetime);
        animated(fields, "velocity", &mut emitter.velocity);
        animated(fields, "spread", &mut emitter.spread);
        fields.set("inherit_velocity", &mut emitter.inherit_velocity, number);
        fields.set("gravity", &mut emitter.gravity, vector);
        fields.set("drag", &mut emitter.drag, number);
        fields.set("wind", &mut emitter.wind, vector);
        emitter.seed = fields.get("seed", whole).unwrap_or(0) as u64;
        report(fields, emitter.check());
        Self { emitter, trail: fields.table("trail", read_trail), texture: fields.get("texture", text).map(Into::into) }
    }
}

fn report(fields: &mut Fields, checked: Result<(), WrongField>) {
    if let Err(wrong) = checked {
        fields.refuse(wrong.field, wrong.to_string());
    }
}

fn read_style(fields: &mut Fields) -> Style {
    let mut style = Style { softness: fields.get("softness", number), ..Style::default() };
    animated(fields, "size", &mut style.size);
    animated(fields, "color", &mut style.color);
    fields.set("glow", &mut style.glow, number);
    fields.set("additive", &mut style.additive, flag);
    fields.set("stretch", &mut style.stretch, number);
    fields.set("spin", &mut style.spin, number);
    style
}

fn read_trail(fields: &mut Fields) -> Trail {
    let facing = |value: &Value| {
        word(value, &[("camera", Facing::Camera), ("arbitrary", Facing::Arbitrary), ("surface", Facing::Surface)])
    };
    let mode = |value: &Value| match number(value) {
        Ok(0.0) => Ok(TrailMode::Sliding),
        Ok(_) => Ok(TrailMode::Wake),
        Err(_) => word(value, &[("sliding", TrailMode::Sliding), ("wake", TrailMode::Wake)])
            .map_err(|words| words + ", or a number"),
    };
    let smoothing_mode = |value: &Value| match whole(value) {
        Ok(0) => Ok(SmoothingMode::Off),
        Ok(1) => Ok(SmoothingMode::Smooth),
        Ok(2) => Ok(SmoothingMode::Narrow),
        _ => Err("0, 1 or 2".into()),
    };
    let mut trail = Trail {
        ribbon: Ribbon {
            facing: fields.get("facing", facing).unwrap_or_default(),
            mode: fields.get("mode", mode).unwrap_or_default(),
            smoothing_mode: fields.get("smoothing_mode", smoothing_mode).unwrap_or_default(),
            cutoff: fields.get("cutoff", number).unwrap_or(0.0),
        },
        max_added_per_frame: fields.get("max_added_per_frame", whole).unwrap_or(0),
        attached: fields.get("attached", flag).unwrap_or(false),
        ..Trail::default()
    };
    animated(fields, "birth_tiling_size", &mut trail.birth_tiling_size);
    report(fields, trail.check());
    trail
}

/// A plain value, or a table with a `constant_value` and `dynamics`.
fn animated<T: Channels>(fields: &mut Fields, key: &'static str, target: &mut Animated<T>) {
    if fields.get(key, |value| Ok(value.is_table())) != Some(true) {
        return fields.set(key, &mut target.constant, channels);
    }
    fields.table(key, |fields| {
        fields.set("constant_value", &mut target.constant, channels);
        fields.table("dynamics", |fields| {
            let times: Vec<f32> = fields.get("times", list).unwrap_or_default();
            let values: Vec<T> = fields.get("values", list).unwrap_or_default();
            if times.len() != values.len() {
                fields.refuse("values", format!("{key} has {} times and {} values", times.len(), values.len()));
            }
            target.keys = times.into_iter().zip(values).collect();
            let pair = |value: &Value| list(value)?.try_into().map_err(|_| "the least and the greatest factor".into());
            target.random = fields.get("random", pair);
            if !target.is_in_order() {
                fields.refuse("times", format!("{key} takes keyframes whose times are in order, from 0 to 1"));
            }
        })
    });
}

fn channels<T: Channels>(value: &Value) -> Parsed<T> {
    if T::COUNT == 1 {
        return number(value).map(|number| T::from_channels(|_| number));
    }
    let numbers = list::<f32>(value).ok().filter(|numbers| numbers.len() == T::COUNT);
    numbers.map(|numbers| T::from_channels(|index| numbers[index])).ok_or(format!("a list of {} numbers", T::COUNT))
}

fn list<T: Channels>(value: &Value) -> Parsed<Vec<T>> {
    let items = value.as_array().ok_or("a list")?;
    items.iter().map(|item| channels(item).map_err(|each| format!("a list, each item {each}"))).collect()
}

fn bursts(value: &Value) -> Parsed<Vec<Burst>> {
    let burst = |pair: &Value| match pair.as_array()?.as_slice() {
        [time, count] => Some(Burst { time: number(time).ok()?, count: whole(count).ok()?.try_into().ok()? }),
        _ => None,
    };
    let bursts = value.as_array().and_then(|pairs| pairs.iter().map(burst).collect());
    bursts.ok_or_else(|| "pairs of seconds and a count, such as [[0, 50], [0.5, 20]]".into())
}

fn shape(value: &Value) -> Parsed<Shape> {
    let only = value.as_table().filter(|table| table.len() == 1).and_then(|table| table.iter().next());
    let shape = match only.map(|(kind, size)| (kind.as_str(), size)) {
        Some(("sphere", radius)) => number(radius).ok().map(Shape::Sphere),
        Some(("disc", radius)) => number(radius).ok().map(Shape::Disc),
        Some(("box", sides)) => channels::<Vec3>(sides).ok().map(Shape::Box),
        _ => word(value, &[("point", Shape::Point)]).ok(),
    };
    shape.ok_or_else(|| "\"point\", { sphere = RADIUS }, { disc = RADIUS } or { box = [X, Y, Z] }".into())
}
