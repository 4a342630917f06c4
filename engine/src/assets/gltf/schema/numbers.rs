//! JSON numbers, checked as they are parsed.

use serde::Deserialize;

use crate::assets::gltf::fault::{Checked, fault};

/// A count, an offset or a code. glTF lets it be written as `3.0` or `3e0`. It is under 2^53, so its
/// product with a stride does not overflow.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(pub usize);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.fract() == 0.0 && (0.0..2f64.powi(53)).contains(&number) {
            Ok(Self(number as usize))
        } else {
            Err(format!("{number:?} is not a whole number from 0 to 2^53"))
        }
    }
}

/// Refers to an entry of a list.
#[derive(Clone, Copy, Deserialize)]
pub struct Index(Whole);

impl Index {
    /// Its number and its entry in the list called `name`.
    pub fn find<'a, T>(self, name: &str, list: &'a [T]) -> Checked<(usize, &'a T)> {
        let Self(Whole(index)) = self;
        let out_of_range = || fault(format!("{name}[{index}] is out of range: the list has {}", list.len()));
        Ok((index, list.get(index).ok_or_else(out_of_range)?))
    }
}

/// A finite number.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Real(pub f32);

impl TryFrom<f64> for Real {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if (number as f32).is_finite() { Ok(Self(number as f32)) } else { Err(format!("{number:e} is too large")) }
    }
}

/// The number, or glTF's default for it.
pub fn real(number: Option<Real>, default: f32) -> f32 {
    number.map_or(default, |number| number.0)
}

/// The numbers as a vector, or glTF's default for them.
pub fn vector<const N: usize, V: From<[f32; N]>>(numbers: Option<[Real; N]>, default: V) -> V {
    numbers.map_or(default, |numbers| numbers.map(|number| number.0).into())
}
