//! Emitters and ribbons, with no GPU.

mod emitters;
mod properties;
mod ribbons;
mod trails;

use moonwake::ecs::Simulation;
use moonwake::prelude::*;

const SMOOTHINGS: [SmoothingMode; 3] = [SmoothingMode::Off, SmoothingMode::Smooth, SmoothingMode::Narrow];

/// Seen from far along +Z, and with no moving average, so that positions stay as they are given.
const FRAME: RibbonFrame = RibbonFrame { eye: vec3(0.0, 0.0, 1e6), smoothing: 0, sharp_turn: 30.0 };

fn build(ribbon: Ribbon, points: &[RibbonPoint], frame: RibbonFrame) -> Vec<VertexPair> {
    let mut pairs = Vec::new();
    ribbon.build(points, &frame, &mut pairs);
    pairs
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    moonwake::rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// A scene at step 0 with one entity named "pen", which follows `path` through time.
fn pen(path: fn(f32) -> Vec3, emitter: Emitter, trail: Option<Trail>) -> Simulation {
    let mut app = App::new("test");
    app.add_system(Stage::Start, "spawn", move |world, _| {
        let entity = world.spawn((Name::new("pen"), Transform::at(path(0.0)), emitter.clone()));
        trail.clone().into_iter().for_each(|trail| world.insert_one(entity, trail).unwrap());
    });
    app.add_system(Stage::Simulate, "move", move |world, context| {
        for transform in world.query_mut::<&mut Transform>() {
            transform.translation = path(context.time as f32);
        }
    });
    app.simulation.start().unwrap();
    app.simulation
}

fn still(_: f32) -> Vec3 {
    Vec3::ZERO
}

/// One metre in each step.
fn fast(seconds: f32) -> Vec3 {
    Vec3::X * 60.0 * seconds
}

#[track_caller]
fn assert_close(found: impl IntoIterator<Item = f32>, expected: &[f32]) {
    let found = Vec::from_iter(found);
    let is_close = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(is_close, "found {found:?}, expected {expected:?}");
}
