//! The chapters, and the events that end each of them.

use moonwake::prelude::*;

use crate::boat::is_on_the_outer_leg;
use crate::{Boat, Drone, Parasail, the};

/// The story's chapters, which `--at` and `--until` take.
pub const CHAPTERS: &[&str] = &["day", "sunset", "dusk", "dark", "moonrise", "beach-run", "landing", "wreck"];

/// The chapter whose first frame stands for the film.
pub const POSTER: &str = "beach-run";

/// The hours of the evening, in seconds since the start.
const SUNSET: f64 = 10.0;
pub const DUSK: f64 = SUNSET + 20.25;
pub const DARK: f64 = SUNSET + 60.0;
pub const MOONRISE: f64 = SUNSET + 78.0;
const MOON_IS_UP: f64 = SUNSET + 103.0;

/// How long the film stays with the wreck, in seconds.
const ENDING: f64 = 20.0;

/// When the present chapter began, in seconds. A resource.
#[derive(Clone, Copy, Default)]
pub struct ChapterStart(pub f64);

/// Ends the chapter once what it waits for has happened.
pub fn tell(world: &mut World, context: &mut Context) {
    let (mut story, mut start) = (context.resource_mut::<Story>(), context.resource_mut::<ChapterStart>());
    let (boat, time) = (the::<Boat>(world).filter(|boat| boat.autopilot), context.time);
    let has_ended = match story.chapter() {
        Some("day") => time >= SUNSET,
        Some("sunset") => time >= DUSK,
        Some("dusk") => time >= DARK,
        Some("dark") => time >= MOONRISE,
        Some("moonrise") => time >= MOON_IS_UP && boat.is_some_and(|boat| is_on_the_outer_leg(&boat)),
        Some("beach-run") => the::<Parasail>(world).is_some_and(|parasail| parasail.is_coming_down()),
        Some("landing") => the::<Drone>(world).is_some_and(|drone| drone.is_down),
        _ => time >= start.0 + ENDING && boat.is_some(),
    };
    if has_ended && !story.is_over() {
        story.advance();
        start.0 = if story.is_over() { start.0 } else { time };
    }
}
