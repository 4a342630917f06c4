//! Values that follow keyframes, times a random factor.

use std::ops::{Add, Mul, Sub};

use glam::{Vec3, Vec4};

use super::Random;

/// One, three or four numbers.
pub trait Channels:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Mul<f32, Output = Self>
{
    /// How many.
    const COUNT: usize;
    /// From each channel's number, in order.
    fn from_channels(channel: impl FnMut(usize) -> f32) -> Self;
    /// Whether each is from `min` to `max`, which NaN is not.
    fn is_within(self, min: f32, max: f32) -> bool;
}

impl Channels for f32 {
    const COUNT: usize = 1;

    fn from_channels(mut channel: impl FnMut(usize) -> f32) -> Self {
        channel(0)
    }

    fn is_within(self, min: f32, max: f32) -> bool {
        (min..=max).contains(&self)
    }
}

macro_rules! vector_channels {
    ($($vector:ty: $count:literal),*) => {$(
        impl Channels for $vector {
            const COUNT: usize = $count;

            fn from_channels(channel: impl FnMut(usize) -> f32) -> Self {
                Self::from_array(std::array::from_fn(channel))
            }

            fn is_within(self, min: f32, max: f32) -> bool {
                (self.cmpge(Self::splat(min)) & self.cmple(Self::splat(max))).all()
            }
        }
    )*};
}

vector_channels!(Vec3: 3, Vec4: 4);

/// A constant or keyframes, times an optional random factor for each channel. `value.into()` gives a constant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animated<T> {
    /// The value while there are no keys.
    pub constant: T,
    /// Shares of a life, from 0 to 1 and in order, each with its value. Straight lines join them.
    pub keys: Vec<(f32, T)>,
    /// Each channel's factor is evenly spread between these two.
    pub random: Option<[T; 2]>,
}

impl<T> From<T> for Animated<T> {
    fn from(constant: T) -> Self {
        Self { constant, keys: Vec::new(), random: None }
    }
}

impl<T: Channels> Animated<T> {
    /// Through these keys, and level before the first and after the last.
    pub fn keyed(keys: impl Into<Vec<(f32, T)>>) -> Self {
        Self { keys: keys.into(), ..T::from_channels(|_| 0.0).into() }
    }

    /// Times a random factor from `low` to `high`.
    pub fn varied(self, low: T, high: T) -> Self {
        Self { random: Some([low, high]), ..self }
    }

    /// The value at a share of the life, without the random factor.
    pub fn at(&self, life: f32) -> T {
        let next = self.keys.partition_point(|key| key.0 <= life);
        match (self.keys[..next].last(), self.keys.get(next)) {
            (Some(&(start, from)), Some(&(end, to))) => from + (to - from) * ((life - start) / (end - start)),
            (Some(key), None) | (None, Some(key)) => key.1,
            (None, None) => self.constant,
        }
    }

    /// Draws a random factor, which is 1 if the value has none.
    pub fn factor(&self, random: &mut Random) -> T {
        match self.random {
            Some([low, high]) => low + (high - low) * T::from_channels(|_| random.unit()),
            None => T::from_channels(|_| 1.0),
        }
    }

    /// The value at a share of the life, times a fresh random factor.
    pub fn sample(&self, life: f32, random: &mut Random) -> T {
        self.at(life) * self.factor(random)
    }

    /// Whether the constant, the keys' values and the factors are all from `min` to `max`.
    pub(crate) fn is_within(&self, min: f32, max: f32) -> bool {
        let others = self.random.into_iter().flatten().chain([self.constant]);
        self.keys.iter().map(|key| key.1).chain(others).all(|value| value.is_within(min, max))
    }

    /// Whether the keys' times run from 0 to 1 and never go back. Two at one time make a jump.
    pub(crate) fn is_in_order(&self) -> bool {
        self.keys.iter().all(|key| key.0.is_within(0.0, 1.0)) && self.keys.is_sorted_by_key(|key| key.0)
    }
}
