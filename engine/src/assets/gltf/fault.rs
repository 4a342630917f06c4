//! What is wrong with a file, and where.

use std::fmt::{self, Display};

pub type Checked<T = ()> = Result<T, Fault>;

/// A cause, and a place such as `meshes[2].primitives[0].indices` that grows as the fault is passed up.
#[derive(Debug)]
pub struct Fault {
    place: String,
    cause: String,
}

pub fn fault(cause: impl ToString) -> Fault {
    Fault { place: String::new(), cause: cause.to_string() }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.place.as_str() {
            "" => write!(formatter, "{}", self.cause),
            place => write!(formatter, "{place}: {}", self.cause),
        }
    }
}

/// Adds to a fault's place.
pub trait Place: Sized {
    /// It happened inside this property.
    fn within(self, property: impl Display) -> Self;

    /// It happened in an entry of a top-level list, which the place being read refers to.
    fn behind(self, list: &str, index: usize) -> Self;
}

impl<T> Place for Checked<T> {
    fn within(self, property: impl Display) -> Self {
        self.map_err(|Fault { place, cause }| Fault {
            place: if place.is_empty() { property.to_string() } else { format!("{property}.{place}") },
            cause,
        })
    }

    fn behind(self, list: &str, index: usize) -> Self {
        self.within(format_args!("{list}[{index}]")).map_err(fault)
    }
}

/// Reads every entry of a list, and names the one that is at fault.
pub fn each<'a, T, U>(name: &str, list: &'a [T], mut read: impl FnMut(usize, &'a T) -> Checked<U>) -> Checked<Vec<U>> {
    let mut values = Vec::with_capacity(list.len());
    for (index, entry) in list.iter().enumerate() {
        values.push(read(index, entry).within(format_args!("{name}[{index}]"))?);
    }
    Ok(values)
}

/// Returns a fault with this cause unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::assets::gltf::fault::fault(format!($($cause)+)));
        }
    };
}

pub(super) use require;
