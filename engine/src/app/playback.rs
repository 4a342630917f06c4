//! The viewer's control of time: it ties the fixed step to the wall clock, and pauses, seeks and scrubs.

use std::time::{Duration, Instant};

use super::outline::{LONGEST_CHAPTER, Outline};
use crate::Result;
use crate::ecs::{Input, Key, STEP_SECONDS, STEPS_PER_SECOND, Simulation, Story};

/// A slower frame than this many steps slows the scene down, so that catching up cannot feed on itself.
const MAX_STEPS_PER_FRAME: f64 = 4.0;

/// A seek replays for this long in each frame, so that the window goes on answering.
const SLICE: Duration = Duration::from_millis(50);

/// How far a press of a bracket key seeks: 5 s.
const JUMP_STEPS: i64 = 5 * STEPS_PER_SECOND as i64;

/// Held for this many seconds, it scrubs on at this many times the scene's speed.
const SCRUB_DELAY: f64 = 0.3;
const SCRUB_SPEED: f64 = 12.0;

const DIGITS: [Key; 9] = {
    use Key::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// Where a seek leads.
#[derive(Clone, Copy)]
enum Goal {
    Step(u64),
    /// The start of the chapter with this index, and the step at which waiting for it ends.
    Chapter(usize, u64),
}

#[derive(Default)]
pub(super) struct Playback {
    pub is_paused: bool,
    /// Whether the timeline is being dragged, which stops the clock meanwhile.
    pub is_dragged: bool,
    /// Whether a story that is over begins again.
    pub loops: bool,
    pub outline: Outline,
    /// When the viewer last sought or paused.
    pub touched: Option<Instant>,
    /// Single steps that have been asked for.
    steps: u32,
    goal: Option<Goal>,
    /// Whether the goal may lie behind, even if the scene stands in its chapter.
    is_goal_new: bool,
    /// For how many seconds a bracket key has been down.
    held_for: f64,
    /// How far the moment shown lies before the last step, in steps from 0 up to 1.
    lag: f64,
}

impl Playback {
    /// Pauses, and runs one step in the next frame.
    pub(super) fn step_once(&mut self) {
        (self.is_paused, self.steps) = (true, self.steps + 1);
    }

    pub(super) fn seek(&mut self, step: u64) {
        self.aim(Goal::Step(step));
    }

    /// The step that the scene is at, or is on its way to.
    pub(super) fn position(&self, step: u64) -> u64 {
        match self.goal {
            Some(Goal::Step(goal)) => goal,
            Some(Goal::Chapter(index, _)) => self.outline.starts.get(index).copied().unwrap_or(step),
            None => step,
        }
    }

    pub(super) fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    pub(super) fn press(&mut self, key: Key, simulation: &Simulation) {
        let (step, story) = (simulation.step_count(), simulation.resources.get::<Story>());
        let chapter = if let Some(Goal::Chapter(index, _)) = self.goal { index } else { story.ended() };
        let wanted = match key {
            Key::PageUp => Some(chapter.saturating_sub(1)),
            Key::PageDown => Some(chapter + 1),
            _ => DIGITS.iter().position(|&digit| digit == key),
        };
        if let Some(index) = wanted.filter(|&index| index < story.chapters().len()) {
            self.aim(Goal::Chapter(index, step + LONGEST_CHAPTER));
        }
        match key {
            Key::Space | Key::KeyP => (self.is_paused, self.touched) = (!self.is_paused, Some(Instant::now())),
            Key::Period => self.step_once(),
            Key::Comma => {
                self.is_paused = true;
                self.shift(step, -1);
            }
            Key::BracketLeft => self.shift(step, -JUMP_STEPS),
            Key::BracketRight => self.shift(step, JUMP_STEPS),
            Key::Home => self.seek(0),
            _ => {}
        }
    }

    /// Runs the steps that `elapsed` seconds call for, and gives the blend between the last two.
    /// `None` while a seek is on its way, when the world is not fit to be shown.
    pub(super) fn advance(&mut self, simulation: &mut Simulation, elapsed: f64) -> Result<Option<f32>> {
        self.scrub(&simulation.keyboard, simulation.step_count(), elapsed);
        match self.goal {
            Some(goal) => self.replay(simulation, goal)?,
            None if self.is_dragged || self.held_for > 0.0 => {}
            None => self.play(simulation, elapsed)?,
        }
        if !self.is_dragged {
            self.outline.correct(simulation);
        }
        Ok(self.goal.is_none().then_some(1.0 - self.lag as f32))
    }

    fn aim(&mut self, goal: Goal) {
        (self.goal, self.is_goal_new, self.touched) = (Some(goal), true, Some(Instant::now()));
    }

    fn shift(&mut self, step: u64, by: i64) {
        let last = self.outline.end().filter(|_| self.loops).unwrap_or(u64::MAX);
        self.seek(self.position(step).saturating_add_signed(by).min(last));
    }

    fn scrub(&mut self, keys: &Input, step: u64, elapsed: f64) {
        let (direction, elapsed) =
            (f64::from(keys.axis(Key::BracketLeft, Key::BracketRight)), elapsed.min(SCRUB_DELAY));
        self.held_for = if direction == 0.0 { 0.0 } else { self.held_for + elapsed };
        if self.held_for > SCRUB_DELAY {
            self.shift(step, (direction * SCRUB_SPEED * elapsed / STEP_SECONDS) as i64);
        }
    }

    fn replay(&mut self, simulation: &mut Simulation, goal: Goal) -> Result {
        let has_arrived = |now: &Simulation| match goal {
            Goal::Step(step) => now.step_count() >= step,
            Goal::Chapter(index, last) => now.resources.get::<Story>().ended() >= index || now.step_count() >= last,
        };
        let is_there = matches!(goal, Goal::Step(step) if step == simulation.step_count());
        if std::mem::take(&mut self.is_goal_new) && has_arrived(simulation) && !is_there {
            simulation.start()?;
        }
        let deadline = Instant::now() + SLICE;
        simulation.run_until(|now| has_arrived(now) || Instant::now() > deadline)?;
        if has_arrived(simulation) {
            (self.goal, self.lag, self.touched) = (None, 0.0, Some(Instant::now()));
        }
        Ok(())
    }

    fn play(&mut self, simulation: &mut Simulation, elapsed: f64) -> Result {
        let steps = f64::from(std::mem::take(&mut self.steps));
        self.lag -= if self.is_paused { steps } else { (elapsed / STEP_SECONDS).min(MAX_STEPS_PER_FRAME) };
        while self.lag < 0.0 {
            if self.loops && simulation.resources.get::<Story>().is_over() {
                simulation.start()?;
            }
            simulation.step()?;
            self.lag += 1.0;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::outline::tests::short_story;

    /// The step after a frame, and after any seek that it began.
    fn frame(playback: &mut Playback, simulation: &mut Simulation, seconds: f64) -> u64 {
        let mut seconds = Some(seconds);
        while playback.advance(simulation, seconds.take().unwrap_or(0.0)).unwrap().is_none() {}
        simulation.step_count()
    }

    #[test]
    fn the_moment_shown_follows_the_wall_clock_but_a_stall_runs_only_four_steps() {
        let (mut simulation, mut playback) = (short_story(), Playback::default());
        let mut frame = |steps: f64| {
            let blend = playback.advance(&mut simulation, steps * STEP_SECONDS).unwrap().unwrap();
            (simulation.step_count(), (blend * 100.0).round())
        };
        assert_eq!([0.25, 0.5, 2.0, 100.0].map(&mut frame), [(1, 25.0), (1, 75.0), (3, 75.0), (7, 75.0)]);
    }

    #[test]
    fn keys_go_to_chapters_and_steps_in_both_directions() {
        use Key::*;
        let (mut simulation, mut playback) = (short_story(), Playback::default());
        let keys = [Digit3, Comma, Period, Period, Digit3, PageUp, PageDown, Digit4, BracketRight, BracketLeft, Home];
        let steps = keys.map(|key| {
            playback.press(key, &simulation);
            frame(&mut playback, &mut simulation, 0.0)
        });
        assert_eq!(steps, [20, 19, 20, 21, 20, 10, 20, 20, 320, 20, 0]);
    }

    #[test]
    fn a_held_bracket_scrubs_after_a_moment() {
        let (mut simulation, mut playback) = (short_story(), Playback::default());
        simulation.seek(500).unwrap();
        simulation.keyboard.press(Key::BracketLeft);
        assert_eq!([0.25; 4].map(|seconds| frame(&mut playback, &mut simulation, seconds)), [500, 320, 140, 0]);
    }

    #[test]
    fn a_story_that_is_over_begins_again() {
        let (mut simulation, mut playback) = (short_story(), Playback { loops: true, ..Playback::default() });
        simulation.seek(28).unwrap();
        assert_eq!([STEP_SECONDS; 4].map(|seconds| frame(&mut playback, &mut simulation, seconds)), [29, 30, 1, 2]);
        assert_eq!(simulation.resources.get::<Story>().chapter(), Some("one"));
    }
}
