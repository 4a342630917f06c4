//! Trails in a running world.

use moonwake::ecs::Simulation;
use moonwake::prelude::*;
use moonwake::settings::TRAIL_SMOOTHING;

use crate::{assert_close, fast, on_threads, pen};

fn trail(simulation: &Simulation) -> Trail {
    simulation.world.query::<&Trail>().iter().next().unwrap().clone()
}

fn shown(simulation: &mut Simulation, blend: f32) -> Vec<VertexPair> {
    simulation.present(blend, View::default()).unwrap();
    trail(simulation).strip.pairs
}

fn circle(seconds: f32) -> Vec3 {
    vec3(3.0, 1.0, 0.0).rotate_y(seconds * 4.0)
}

fn emitter(rate: f32) -> Emitter {
    Emitter { rate: rate.into(), ..Emitter::default() }
}

#[test]
fn the_cap_thins_a_step_s_births_and_owes_none_of_them() {
    let born = |max_added_per_frame| {
        let mut simulation = pen(fast, emitter(360.0), Some(Trail { max_added_per_frame, ..Trail::default() }));
        simulation.seek(2).unwrap();
        trail(&simulation).points.origins.into_iter().map(|origin| origin.distance as f32)
    };
    assert_close(born(2), &[0.5, 1.0, 1.5, 2.0]);
    assert_eq!([0, -3, 100].map(|cap| born(cap).len()), [12; 3]);
}

#[test]
fn a_point_keeps_the_tiling_of_its_birth() {
    let keys = Animated::keyed([(0.0, Vec3::ZERO), (1.0, Vec3::splat(60.0))]);
    let birth_tiling_size = keys.varied(Vec3::ONE, vec3(1.0, 2.0, 1.0));
    let mut simulation = pen(fast, emitter(60.0), Some(Trail { birth_tiling_size, ..Trail::default() }));
    simulation.seek(4).unwrap();
    let early = trail(&simulation).points.origins;
    assert_close(early.iter().map(|origin| origin.tiling.x), &[1.0, 2.0, 3.0, 4.0]);
    assert!(early.iter().all(|origin| origin.tiling.y > origin.tiling.x && origin.tiling.y < 2.0 * origin.tiling.x));
    simulation.seek(30).unwrap();
    assert_eq!(trail(&simulation).points.origins[..4], early);
}

#[test]
fn between_steps_an_attached_head_is_on_the_emitter_and_no_point_is_ahead_of_it() {
    let ribbon = Ribbon { mode: TrailMode::Wake, smoothing_mode: SmoothingMode::Smooth, ..Ribbon::default() };
    let attached = Trail { ribbon, attached: true, birth_tiling_size: Vec3::X.into(), ..Trail::default() };
    let mut simulation = pen(fast, emitter(120.0), Some(attached));
    simulation.seek(2).unwrap();
    assert_close(shown(&mut simulation, 0.25).iter().map(|pair| pair.u), &[1.25, 1.0, 0.5]);
    assert_close(shown(&mut simulation, 0.25).iter().map(|pair| pair.centre.x), &[1.25, 2.75 / 3.0, 0.5]);
    simulation.settings.prefer(&TRAIL_SMOOTHING, 0);
    assert_close(shown(&mut simulation, 0.25).iter().map(|pair| pair.centre.x), &[1.25, 1.0, 0.5]);
}

#[test]
fn every_frame_rate_shows_the_same_ribbon_which_empties_once_the_emitter_stops() {
    let ribbons = [30_u64, 60, 144, 240].map(|rate| {
        let emitter = Emitter { duration: 2.0, looping: false, ..emitter(45.0) };
        let mut simulation = pen(circle, emitter, Some(Trail { attached: true, ..Trail::default() }));
        let mut frame = |number: u64| {
            let step = (number * 60).div_ceil(rate);
            simulation.seek(step).unwrap();
            shown(&mut simulation, 1.0 - (step * rate - number * 60) as f32 / rate as f32)
        };
        let mut frames: Vec<_> = (1..=rate * 7 / 2).map(&mut frame).collect();
        assert!(frames.last().unwrap().is_empty());
        frames.swap_remove(rate as usize * 3 / 2 - 1)
    });
    assert!(ribbons[0].len() > 40 && ribbons.iter().all(|ribbon| *ribbon == ribbons[0]));
}

#[test]
fn a_standing_emitter_under_a_paused_clock_stays_where_it_is() {
    let mut simulation = pen(|_| Vec3::splat(5.0), emitter(100.0), Some(Trail::default()));
    assert!(shown(&mut simulation, 1.0).is_empty());
    simulation.seek(30).unwrap();
    let pairs = shown(&mut simulation, 0.5);
    assert!(pairs.len() > 40 && pairs.iter().all(|pair| (pair.centre, pair.reach) == (Vec3::splat(5.0), Vec3::ZERO)));
    assert_eq!(shown(&mut simulation, 0.5), pairs);
}

#[test]
fn particles_and_ribbons_add_no_allocation_to_a_steady_frame() {
    // On one thread, which is the one that is counted.
    let allocations = |trail, removed: &[(Stage, &str)]| {
        on_threads(1, || {
            let mut simulation = pen(circle, emitter(6000.0), trail);
            removed.iter().for_each(|&(stage, name)| simulation.schedule.remove(stage, name));
            let mut frames = |count| {
                for _ in 0..count {
                    simulation.step().unwrap();
                    simulation.present(0.5, View::default()).unwrap();
                }
            };
            frames(200);
            allocation_counter::measure(|| frames(60)).count_total
        })
    };
    let others =
        allocations(None, &[(Stage::Simulate, "particles"), (Stage::Simulate, "trails"), (Stage::Present, "ribbons")]);
    assert!([None, Some(Trail::default())].into_iter().all(|trail| allocations(trail, &[]) <= others));
}
