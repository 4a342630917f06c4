//! When a story's chapters begin. Events move a story on, so a copy of the scene runs ahead to find out.

use std::time::{Duration, Instant};

use crate::ecs::{STEPS_PER_SECOND, Simulation, Story};

/// How long the end of a chapter is waited for: ten minutes.
pub(super) const LONGEST_CHAPTER: u64 = 600 * STEPS_PER_SECOND as u64;

#[derive(Default)]
pub(super) struct Outline {
    pub chapters: &'static [&'static str],
    /// The first step of each chapter that has been found, and then the step at which the story is over.
    pub starts: Vec<u64>,
    /// The copy, until it has found all that it can.
    scout: Option<Simulation>,
}

impl Outline {
    /// Nothing is known of it yet.
    pub(super) fn of(simulation: &Simulation) -> Self {
        let chapters = simulation.resources.get::<Story>().chapters();
        Self { chapters, starts: Vec::new(), scout: (!chapters.is_empty()).then(|| simulation.copy()) }
    }

    pub(super) fn is_exploring(&self) -> bool {
        self.scout.is_some()
    }

    /// The step at which the story is over, if that is known.
    pub(super) fn end(&self) -> Option<u64> {
        self.starts.get(self.chapters.len()).copied()
    }

    /// Runs ahead for about this long.
    pub(super) fn explore(&mut self, budget: Duration) {
        let Self { scout: Some(scout), starts, chapters } = self else { return };
        let (deadline, mut is_finished) = (Instant::now() + budget, false);
        let started = if starts.is_empty() { scout.start() } else { Ok(()) };
        let explored = started.and_then(|()| {
            scout.run_until(|now| {
                let (step, ended) = (now.step_count(), now.resources.get::<Story>().ended());
                starts.resize(starts.len().max(ended + 1), step);
                is_finished = starts.len() > chapters.len() || step - starts[starts.len() - 1] > LONGEST_CHAPTER;
                is_finished || Instant::now() > deadline
            })
        });
        // A system that fails is reported when the scene itself gets there.
        if is_finished || explored.is_err() {
            self.scout = None;
        }
    }

    /// Moves the chapters to agree with the scene, in which the viewer may have changed the course of events.
    pub(super) fn correct(&mut self, simulation: &Simulation) {
        let (step, present) = (simulation.step_count(), simulation.resources.get::<Story>().ended());
        let Some((begun, coming)) = self.starts.split_at_mut_checked(present + 1).filter(|_| self.scout.is_none())
        else {
            return;
        };
        let early = begun[present].saturating_sub(step);
        let late = coming.first().map_or(0, |&next| (step + 1).saturating_sub(next));
        begun.iter_mut().for_each(|start| *start = step.min(*start));
        coming.iter_mut().for_each(|start| *start = (*start + late - early).max(step + 1));
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::ecs::{Key, Stage};

    /// Three chapters that end at steps 10, 20 and 30, or at a press of N.
    pub(in crate::app) fn short_story() -> Simulation {
        let mut simulation = Simulation::default();
        simulation.resources.insert(Story::new(&["one", "two", "three"]));
        simulation.schedule.add(Stage::Simulate, "story", |_, context| {
            let mut story = context.resource_mut::<Story>();
            if (context.time * 60.0).round() as usize >= 10 * (story.ended() + 1) || context.input.pressed(Key::KeyN) {
                story.advance();
            }
        });
        simulation.start().unwrap();
        simulation
    }

    #[test]
    fn the_chapters_are_found_without_moving_the_scene_and_follow_what_the_viewer_does() {
        let mut simulation = short_story();
        let mut outline = Outline::of(&simulation);
        while outline.is_exploring() {
            outline.explore(Duration::from_millis(1));
        }
        assert_eq!((&outline.starts[..], outline.end(), simulation.step_count()), (&[0, 10, 20, 30][..], Some(30), 0));

        simulation.seek(3).unwrap();
        simulation.keyboard.press(Key::KeyN);
        simulation.step().unwrap();
        outline.correct(&simulation);
        assert_eq!(outline.starts, [0, 4, 14, 24]);
        simulation.seek(19).unwrap();
        outline.correct(&simulation);
        assert_eq!(outline.starts, [0, 4, 20, 30]);
    }
}
