//! A point in a scene's time, as `--at` and `--until` name it.

use std::str::FromStr;

use super::options::MAX_SECONDS;
use crate::ecs::{STEPS_PER_SECOND, Simulation, Story};
use crate::error::unknown;
use crate::{Error, Result};

/// A point in a scene's time.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// This long after the start.
    Seconds(f64),
    /// The first step of the chapter with this name.
    Chapter(String),
}

impl Moment {
    pub(super) fn is_reached(&self, simulation: &Simulation) -> bool {
        match self {
            Self::Seconds(seconds) => simulation.step_count() as f64 >= (seconds * f64::from(STEPS_PER_SECOND)).round(),
            Self::Chapter(name) => simulation.resources.get::<Story>().has_reached(name),
        }
    }

    /// Roughly how much of the way there the scene has come, from 0 to 1.
    pub(super) fn share_reached(&self, simulation: &Simulation) -> f64 {
        let story = simulation.resources.get::<Story>();
        match self.rank(&story) {
            Ok((false, seconds)) => simulation.seconds() / seconds,
            Ok((true, index)) => story.ended() as f64 / index,
            Err(_) => 0.0,
        }
    }

    /// Whether it is a chapter, and a number that orders it among moments of its kind.
    pub(super) fn rank(&self, story: &Story) -> Result<(bool, f64)> {
        match self {
            Self::Seconds(seconds) => Ok((false, *seconds)),
            Self::Chapter(name) => match story.chapters().iter().position(|chapter| chapter == name) {
                Some(index) => Ok((true, index as f64)),
                None if name.starts_with(|first: char| first.is_ascii_digit()) => {
                    Err(Error::Usage(format!("\"{name}\" is not a time; write seconds as 90.5 or 1:30.5")))
                }
                None => Err(Error::Usage(unknown("chapter", name, story.chapters().iter().copied()))),
            },
        }
    }
}

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let text = text.trim();
        let number = |text: &str| text.trim().parse::<f64>().ok();
        let seconds = match text.split_once(':') {
            Some((minutes, seconds)) => minutes.parse::<u32>().ok().zip(number(seconds).filter(|part| *part >= 0.0)),
            None => number(text.strip_suffix('s').unwrap_or(text)).map(|seconds| (0, seconds)),
        };
        match seconds.map(|(minutes, seconds)| 60.0 * f64::from(minutes) + seconds) {
            Some(seconds) if (0.0..=MAX_SECONDS).contains(&seconds) => Ok(Self::Seconds(seconds)),
            Some(_) => Err(format!("a time must be from 0 to {MAX_SECONDS} seconds")),
            None => Ok(Self::Chapter(text.into())),
        }
    }
}
