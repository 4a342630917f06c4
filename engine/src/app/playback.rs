//! Ties the fixed step to the wall clock.

use crate::Result;
use crate::ecs::{STEP_SECONDS, STEPS_PER_SECOND, Simulation};

/// A slower frame than this many steps slows the scene down, so that catching up cannot feed on itself.
const MAX_STEPS_PER_FRAME: f64 = 4.0;

/// The viewer's control of time.
#[derive(Default)]
pub(super) struct Playback {
    pub is_paused: bool,
    /// Single steps that have been asked for.
    steps: u32,
    /// A jump that has been asked for, in seconds.
    jump: i64,
    /// How far the moment shown lies before the last step, in steps from 0 up to 1.
    lag: f64,
}

impl Playback {
    /// Pauses, and runs one step in the next frame.
    pub(super) fn step_once(&mut self) {
        (self.is_paused, self.steps) = (true, self.steps + 1);
    }

    /// Seeks by this many seconds in the next frame.
    pub(super) fn jump(&mut self, seconds: i64) {
        self.jump += seconds;
    }

    /// Runs the steps that `elapsed` seconds call for, and gives the blend between the last two.
    pub(super) fn advance(&mut self, simulation: &mut Simulation, elapsed: f64) -> Result<f32> {
        if self.jump != 0 {
            let steps = std::mem::take(&mut self.jump) * i64::from(STEPS_PER_SECOND);
            simulation.seek(simulation.step_count().saturating_add_signed(steps))?;
        }
        let due = if self.is_paused {
            f64::from(std::mem::take(&mut self.steps))
        } else {
            (elapsed / STEP_SECONDS).min(MAX_STEPS_PER_FRAME)
        };
        self.lag -= due;
        while self.lag < 0.0 {
            simulation.step()?;
            self.lag += 1.0;
        }
        Ok(1.0 - self.lag as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moment_shown_follows_the_wall_clock_but_a_stall_runs_only_four_steps() {
        let (mut simulation, mut playback) = (Simulation::default(), Playback::default());
        let mut frame = |steps: f64| {
            let blend = playback.advance(&mut simulation, steps * STEP_SECONDS).unwrap();
            (simulation.step_count(), (blend * 100.0).round())
        };
        assert_eq!([0.25, 0.5, 2.0, 100.0].map(&mut frame), [(1, 25.0), (1, 75.0), (3, 75.0), (7, 75.0)]);
    }
}
