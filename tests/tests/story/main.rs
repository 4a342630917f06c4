//! The night beach's story, with no GPU.

mod director;
mod film;
mod helm;

use moonwake::ecs::Simulation;
use moonwake::hecs::Component;
use moonwake::prelude::*;

/// The beach at its first step.
fn beach() -> Simulation {
    let mut beach = night_beach::app().simulation;
    beach.start().unwrap();
    beach
}

/// The component of the entity with this name.
fn part<T: Component + Clone>(beach: &Simulation, name: &str) -> T {
    let entity = find(&beach.world, name).unwrap_or_else(|| panic!("nothing is called {name}"));
    (*beach.world.get::<&T>(entity).unwrap()).clone()
}

fn chapter(beach: &Simulation) -> &'static str {
    beach.resources.get::<Story>().chapter().unwrap()
}

fn water_height(beach: &Simulation, point: Vec2) -> f32 {
    part::<Sea>(beach, "sea").waves.height(point, beach.seconds())
}

/// Plays the story to its end, and calls `watch` whenever a chapter begins and after every `stride` steps.
fn play(beach: &mut Simulation, stride: u64, mut watch: impl FnMut(&Simulation)) {
    let mut last = "";
    let is_over = |beach: &Simulation| {
        assert!(beach.seconds() < 400.0, "the story is stuck in {last}");
        if std::mem::replace(&mut last, chapter(beach)) != last || beach.step_count().is_multiple_of(stride) {
            watch(beach);
        }
        beach.resources.get::<Story>().is_over()
    };
    beach.run_until(is_over).unwrap();
}
