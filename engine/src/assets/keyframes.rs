//! Reads a channel's value at any moment, and blends the values of several.

use glam::{Quat, Vec3, Vec4};

use super::{Channel, Interpolation, Property};
use crate::geometry::Transform;

/// Where a moment falls among a channel's keys. Each number is that of a group of values.
enum Span {
    On(usize),
    /// Two values, and the share of the second.
    Straight(usize, usize, f32),
    /// The first key's value, and the shares of it and of the three groups that follow it: its
    /// out-tangent, the next key's in-tangent and the next key's value.
    Curved(usize, [f32; 4]),
}

impl Channel {
    /// The translation or the scale at `time`, in seconds. The first and last keys hold for ever.
    pub(crate) fn vector(&self, time: f32) -> Vec3 {
        self.span(time).sum(|group| Vec3::from_slice(&self.values[group * 3..]))
    }

    /// The rotation at `time`.
    pub(crate) fn rotation(&self, time: f32) -> Quat {
        let key = |group: usize| Quat::from_slice(&self.values[group * 4..]);
        match self.span(time) {
            Span::Straight(from, to, share) => turn(key(from), key(to), share),
            span => unit(span.sum(key)),
        }
    }

    /// The weight of each morph target at `time`.
    pub(crate) fn morph_weights(&self, time: f32) -> impl Iterator<Item = f32> {
        let groups = self.times.len() * if self.interpolation == Interpolation::Cubic { 3 } else { 1 };
        let (span, targets) = (self.span(time), self.values.len() / groups);
        (0..targets).map(move |target| span.sum(|group| self.values[group * targets + target]))
    }

    #[inline]
    fn span(&self, time: f32) -> Span {
        let value = |key: usize| if self.interpolation == Interpolation::Cubic { key * 3 + 1 } else { key };
        let next = self.times.partition_point(|&key| key <= time);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return Span::On(value(next.saturating_sub(1)));
        }
        let seconds = self.times[next] - self.times[next - 1];
        let share = (time - self.times[next - 1]) / seconds;
        if self.interpolation == Interpolation::Linear {
            return Span::Straight(next - 1, next, share);
        }
        // Hermite's basis. Tangents are in units a second.
        let (eased, bulge) = (share * share * (3.0 - 2.0 * share), seconds * share * (1.0 - share));
        Span::Curved(value(next - 1), [1.0 - eased, bulge * (1.0 - share), -bulge * share, eased])
    }
}

impl Span {
    #[inline]
    fn sum<T: std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>>(&self, group: impl Fn(usize) -> T) -> T {
        match *self {
            Self::On(value) => group(value),
            Self::Straight(from, to, share) => group(from) * (1.0 - share) + group(to) * share,
            Self::Curved(first, [a, b, c, d]) => {
                group(first) * a + group(first + 1) * b + group(first + 2) * c + group(first + 3) * d
            }
        }
    }
}

/// Part of the short way between two rotations, at an even pace.
#[inline]
fn turn(from: Quat, to: Quat, share: f32) -> Quat {
    // Neighbouring keys are mostly within 7°, where a straight line is right to 0.00001 radians.
    unit(if from.dot(to) > 0.998 { from + (to - from) * share } else { from.slerp(to, share) })
}

/// Curves leave the unit sphere, and keys that were stored as integers lie only near it.
#[inline]
fn unit(rotation: Quat) -> Quat {
    Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W))
}

/// The weighted mean of the channels that move one node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mix {
    translation: Mean<Vec3>,
    rotation: Mean<Quat>,
    scale: Mean<Vec3>,
}

impl Mix {
    /// Adds a channel's value at `time`.
    #[inline]
    pub fn add(&mut self, channel: &Channel, time: f32, weight: f32) {
        match channel.property {
            Property::Translation => self.translation.add(channel.vector(time), weight, Vec3::lerp),
            Property::Rotation => self.rotation.add(channel.rotation(time), weight, turn),
            Property::Scale => self.scale.add(channel.vector(time), weight, Vec3::lerp),
            Property::MorphWeights => {}
        }
    }

    /// The mean. Where a property's weights sum to less than 1, `base` makes up the rest.
    #[inline]
    pub fn over(&self, base: &Transform) -> Transform {
        Transform {
            translation: self.translation.over(base.translation, Vec3::lerp),
            rotation: self.rotation.over(base.rotation, turn),
            scale: self.scale.over(base.scale, Vec3::lerp),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean<T> {
    value: T,
    weight: f32,
}

impl<T: Copy> Mean<T> {
    fn add(&mut self, value: T, weight: f32, between: impl Fn(T, T, f32) -> T) {
        self.value =
            if self.weight > 0.0 { between(self.value, value, weight / (self.weight + weight)) } else { value };
        self.weight += weight;
    }

    fn over(&self, base: T, between: impl Fn(T, T, f32) -> T) -> T {
        match self.weight {
            ..=0.0 => base,
            // A fade's weights sum to 1, but for rounding.
            0.9999.. => self.value,
            weight => between(base, self.value, weight),
        }
    }
}
