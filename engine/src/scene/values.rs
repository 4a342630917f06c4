//! The kinds of value that keys take.

use clap::ValueEnum;
use glam::{Vec2, Vec3};
use toml::Value;

use super::fields::Parsed;
use crate::settings::{self, Kind};

/// No length, angle or light is larger, so that sums and squares of them stay finite.
const LARGEST: f32 = 1e9;

/// One of a file's scenes or clips.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Choice {
    Named(String),
    /// From 0.
    Numbered(usize),
}

pub(super) fn number(value: &Value) -> Parsed<f32> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64)).map(|number| number as f32);
    number.filter(|number| number.abs() <= LARGEST).ok_or_else(|| "a number from -1e9 to 1e9".into())
}

pub(super) fn within(min: f32, max: f32) -> impl Fn(&Value) -> Parsed<f32> {
    move |value| number_if(value, |number| (min..=max).contains(&number), &format!("a number from {min} to {max}"))
}

pub(super) fn not_negative(value: &Value) -> Parsed<f32> {
    number_if(value, |number| number >= 0.0, "a number from 0 to 1e9")
}

pub(super) fn positive(value: &Value) -> Parsed<f32> {
    number_if(value, |number| number > 0.0, "a number above 0, up to 1e9")
}

pub(super) fn whole(value: &Value) -> Parsed<i32> {
    number_if(value, |number| number.fract() == 0.0, "a whole number").map(|number| number as i32)
}

/// Blender writes a boolean property as 0 or 1, so this takes whatever the console does.
pub(super) fn flag(value: &Value) -> Parsed<bool> {
    let text = number(value).map_or_else(|_| value.to_string(), |number| number.to_string());
    Kind::Flag.parse(&text).map(|flag| flag == settings::Value::Flag(true)).ok_or_else(|| Kind::Flag.to_string())
}

pub(super) fn text(value: &Value) -> Parsed<String> {
    value.as_str().filter(|text| !text.is_empty()).map(String::from).ok_or_else(|| "some text in quotes".into())
}

pub(super) fn choice(value: &Value) -> Parsed<Choice> {
    let numbered = whole(value).ok().and_then(|index| index.try_into().ok()).map(Choice::Numbered);
    numbered.or(text(value).ok().map(Choice::Named)).ok_or_else(|| "a name in quotes, or a number from 0".into())
}

pub(super) fn vector(value: &Value) -> Parsed<Vec3> {
    numbers(value).map(Vec3::from).ok_or_else(|| "three numbers, such as [0, 1.5, -2]".into())
}

pub(super) fn scale(value: &Value) -> Parsed<Vec3> {
    let scale = number(value).map(Vec3::splat).or_else(|_| vector(value)).ok();
    scale.filter(|scale| scale.abs().min_element() > 0.0).ok_or_else(|| "one number or three, none of them 0".into())
}

pub(super) fn color(value: &Value) -> Parsed<Vec3> {
    channels(1.0)(value)
}

/// Red, green and blue, each up to `max`.
pub(super) fn channels(max: f32) -> impl Fn(&Value) -> Parsed<Vec3> {
    move |value| {
        let color = vector(value).ok().filter(|color| color.min_element() >= 0.0 && color.max_element() <= max);
        color.ok_or_else(|| format!("linear red, green and blue from 0 to {max}, such as [1, 0.5, 0]"))
    }
}

/// A share of white, from 0 to 1 or else from 0 to 255: three channels, or one for a grey.
pub(super) fn levels(value: &Value) -> Parsed<Vec3> {
    let with_alpha = || numbers::<4>(value).map(|color| Vec3::from_slice(&color));
    let color = number(value).map(Vec3::splat).or_else(|_| vector(value)).ok().or_else(with_alpha);
    let color = color.filter(|color| color.min_element() >= 0.0 && color.max_element() <= 255.0);
    let color = color.ok_or("red, green and blue from 0 to 1 or from 0 to 255, such as [255, 160, 60]")?;
    Ok(if color.max_element() > 1.0 { color / 255.0 } else { color })
}

/// What one of a few words stands for. Case does not matter, nor whether `-`, `_` or a space joins its parts.
pub(super) fn word<T: Clone>(value: &Value, words: &[(impl AsRef<str>, T)]) -> Parsed<T> {
    let typed = value.as_str().unwrap_or_default().trim().replace(['_', ' '], "-");
    let found = words.iter().find(|(word, _)| word.as_ref().eq_ignore_ascii_case(&typed));
    let quoted = words.iter().map(|(word, _)| format!("{:?}", word.as_ref()));
    found.map(|(_, meaning)| meaning.clone()).ok_or_else(|| format!("one of {}", Vec::from_iter(quoted).join(", ")))
}

/// One of the words that the command line takes for the same thing.
pub(super) fn named<T: ValueEnum>(value: &Value) -> Parsed<T> {
    let with_name = |it: &T| Some((it.to_possible_value()?.get_name().to_owned(), it.clone()));
    word(value, &Vec::from_iter(T::value_variants().iter().filter_map(with_name)))
}

pub(super) fn bearings(value: &Value) -> Parsed<[f32; 2]> {
    let pair = numbers(value).filter(|[from, to]| from != to);
    pair.ok_or_else(|| "two different bearings in degrees, such as [247.5, 112.5]".into())
}

/// X and Z of the unit vector toward a bearing.
pub(super) fn heading(degrees: f32) -> Vec2 {
    let (east, ahead) = degrees.to_radians().sin_cos();
    Vec2::new(east, -ahead)
}

pub(super) fn polygon(value: &Value) -> Parsed<Vec<Vec2>> {
    let corner = |corner| numbers(corner).map(Vec2::from);
    let corners: Option<Vec<_>> = value.as_array().and_then(|corners| corners.iter().map(corner).collect());
    let corners = corners.filter(|corners| corners.len() >= 3).ok_or("three or more corners, each [x, z]")?;
    let turns = |pair: &[Vec2]| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0]) != 0.0;
    if corners.windows(2).any(turns) { Ok(corners) } else { Err("corners that enclose an area".into()) }
}

fn number_if(value: &Value, is_right: impl Fn(f32) -> bool, wanted: &str) -> Parsed<f32> {
    number(value).ok().filter(|&number| is_right(number)).ok_or_else(|| wanted.into())
}

pub(super) fn numbers<const N: usize>(value: &Value) -> Option<[f32; N]> {
    value.as_array()?.iter().map(|item| number(item).ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}
