//! The values that settings take, and how they are typed and shown.

use std::fmt;

use glam::Vec3;

/// A setting's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// On or off.
    Flag(bool),
    /// Any kind of number.
    Number(f32),
    /// Left to the engine.
    Auto,
    /// Three numbers.
    Vector(Vec3),
    /// One of a setting's choices.
    Choice(&'static str),
}

/// Which values a setting takes. Ranges include both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Flag,
    Number { min: f32, max: f32 },
    NumberOrAuto { min: f32, max: f32 },
    Whole { min: u32, max: u32 },
    Vector,
    Choice(&'static [&'static str]),
}

impl Kind {
    /// The value that `text` spells, if it is one of this kind's. Case, quotes and brackets do not matter.
    pub fn parse(self, text: &str) -> Option<Value> {
        let text = text.trim().trim_matches(['"', '\'', '(', ')', '[', ']']).trim().to_lowercase();
        let number = |text: &str| text.parse::<f32>().ok().filter(|number| number.is_finite());
        let within = |min, max| number(&text).filter(|number| (min..=max).contains(number));
        match self {
            Self::Flag => match text.as_str() {
                "true" | "on" | "yes" | "1" => Some(Value::Flag(true)),
                "false" | "off" | "no" | "0" => Some(Value::Flag(false)),
                _ => None,
            },
            Self::NumberOrAuto { .. } if text == "auto" => Some(Value::Auto),
            Self::Number { min, max } | Self::NumberOrAuto { min, max } => within(min, max).map(Value::Number),
            Self::Whole { min, max } => {
                within(min as f32, max as f32).filter(|number| number.fract() == 0.0).map(Value::Number)
            }
            Self::Vector => {
                let parts: Option<Vec<f32>> =
                    text.split([',', ' ']).filter(|part| !part.is_empty()).map(number).collect();
                <[f32; 3]>::try_from(parts?).ok().map(|parts| Value::Vector(parts.into()))
            }
            Self::Choice(choices) => {
                choices.iter().find(|choice| choice.to_lowercase() == text).copied().map(Value::Choice)
            }
        }
    }

    /// The values that are words, for completion.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Flag => &["true", "false"],
            Self::NumberOrAuto { .. } => &["auto"],
            Self::Choice(choices) => choices,
            _ => &[],
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag => write!(out, "true or false"),
            Self::Number { min, max } => write!(out, "a number from {min} to {max}"),
            Self::NumberOrAuto { min, max } => write!(out, "a number from {min} to {max}, or auto"),
            Self::Whole { min, max } => write!(out, "a whole number from {min} to {max}"),
            Self::Vector => write!(out, "three numbers, such as 1,2,3"),
            Self::Choice(choices) => write!(out, "one of {}", choices.join(", ")),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(out),
            Self::Number(number) => number.fmt(out),
            Self::Auto => out.write_str("auto"),
            Self::Vector(Vec3 { x, y, z }) => write!(out, "{x},{y},{z}"),
            Self::Choice(choice) => choice.fmt(out),
        }
    }
}

/// A Rust type that a setting can have.
pub trait SettingType: Copy {
    #[doc(hidden)]
    fn into_value(self) -> Value;
    /// `None` for a value of another kind.
    #[doc(hidden)]
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! setting_type {
    ($type:ty, $variant:ident) => {
        impl SettingType for $type {
            fn into_value(self) -> Value {
                Value::$variant(self as _)
            }

            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner as _) } else { None }
            }
        }
    };
}

setting_type!(bool, Flag);
setting_type!(f32, Number);
setting_type!(u32, Number);
setting_type!(Vec3, Vector);
setting_type!(&'static str, Choice);

impl SettingType for Option<f32> {
    fn into_value(self) -> Value {
        self.map_or(Value::Auto, Value::Number)
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(f32::from_value(value))
    }
}
