//! When and where particles are born, and what becomes of them.

use moonwake::ecs::Simulation;
use moonwake::prelude::*;
use moonwake::settings::PARTICLE_BUDGET;
use moonwake_tests::assert_near;

use crate::{assert_close, fast, on_threads, pen, still};

/// Oldest first.
fn particles(mut simulation: Simulation, step: u64) -> Vec<Particle> {
    simulation.seek(step).unwrap();
    let mut particles: Vec<Particle> = simulation.world.query_mut::<&Particle>().into_iter().copied().collect();
    particles.sort_by(|a, b| b.age.total_cmp(&a.age));
    particles
}

fn burst(count: u32) -> Emitter {
    Emitter { bursts: vec![Burst { time: 0.0, count }], looping: false, lifetime: 100.0.into(), ..Emitter::default() }
}

#[test]
fn a_fast_emitter_spaces_its_births_evenly_by_time_and_by_distance() {
    let by_time = Emitter { rate: 150.0.into(), ..Emitter::default() };
    for emitter in [by_time, Emitter { rate_per_metre: 2.5.into(), ..Emitter::default() }] {
        let born = particles(pen(fast, emitter, None), 3);
        assert_close(born.iter().map(|particle| particle.position.x), &[0.4, 0.8, 1.2, 1.6, 2.0, 2.4, 2.8]);
        assert_close(born.iter().map(|particle| particle.age * 60.0), &[2.6, 2.2, 1.8, 1.4, 1.0, 0.6, 0.2]);
    }
}

#[test]
fn bursts_fire_once_in_each_life() {
    let bursts = vec![Burst { time: 0.0, count: 2 }, Burst { time: 0.305, count: 1 }];
    let ages = |looping| {
        let emitter = Emitter { bursts: bursts.clone(), duration: 0.5, looping, ..burst(0) };
        particles(pen(still, emitter, None), 54).into_iter().map(|particle| particle.age)
    };
    assert_close(ages(true), &[0.9, 0.9, 0.595, 0.4, 0.4, 0.095]);
    assert_close(ages(false), &[0.9, 0.9, 0.595]);
}

#[test]
fn keyframes_run_over_the_emitter_s_life_and_each_channel_has_its_own_factor() {
    let rate = Animated::keyed([(0.0, 0.0), (1.0, 200.25)]);
    let velocity = Animated::from(Vec3::ONE).varied(vec3(1.0, 1.0, 3.0), vec3(2.0, 2.0, 3.0));
    let born = particles(pen(still, Emitter { rate, velocity, duration: 2.0, ..burst(0) }, None), 180);
    assert_eq!((born.len(), born.iter().filter(|particle| particle.age > 2.0).count()), (200, 50));
    assert!(
        born.iter().map(|particle| particle.velocity).all(|v| v.xy().min_element() >= 1.0 && v.x < 2.0 && v.z == 3.0)
    );
    assert!(born.iter().any(|particle| particle.velocity.x - particle.velocity.y > 0.5));
}

#[test]
fn size_and_colour_run_over_a_particle_s_life() {
    let size = Animated::keyed([(0.2, 1.0), (0.6, 3.0), (1.0, 0.0)]);
    let color = Animated::keyed([(0.0, Vec4::ONE), (1.0, Vec4::ZERO)]);
    let look = Look { scale: 2.0, ..Look::new(Style { size, color, ..Style::default() }) };
    assert_close([0.0, 0.4, 0.8, 1.0].map(|life| look.at(life).0), &[2.0, 4.0, 3.0, 0.0]);
    assert_eq!(look.at(0.25).1, Vec4::splat(0.75));
}

#[test]
fn shapes_are_filled_evenly() {
    let check = |shape, size: fn(Vec3) -> f32, inner_share: f32| {
        let born = particles(pen(still, Emitter { shape, ..burst(4000) }, None), 1);
        assert!(born.iter().all(|particle| size(particle.position) <= 1.0001));
        let inner = born.iter().filter(|particle| size(particle.position) < 0.5).count();
        assert!((inner as f32 / 4000.0 - inner_share).abs() < 0.02, "{inner} in the middle of {shape:?}");
    };
    check(Shape::Sphere(2.0), |point| point.length() / 2.0, 0.125);
    check(Shape::Disc(2.0), |point| point.length() / 2.0 + point.y.abs() * 1e6, 0.25);
    check(Shape::Box(vec3(2.0, 4.0, 6.0)), |point| (point / vec3(1.0, 2.0, 3.0)).abs().max_element(), 0.125);
}

#[test]
fn a_particle_inherits_velocity_and_drag_hands_it_to_the_wind() {
    let inheriting = Emitter { inherit_velocity: 0.25, ..burst(1) };
    assert_near(particles(pen(fast, inheriting, None), 60)[0].position, [15.0, 0.0, 0.0], 1e-3);
    let blown = Emitter { drag: 2.0, wind: Vec3::Z * 3.0, gravity: Vec3::NEG_Y * 10.0, ..burst(1) };
    assert_near(particles(pen(still, blown, None), 600)[0].velocity, [0.0, -5.0, 3.0], 1e-3);
}

#[test]
fn a_seed_fixes_the_result_on_any_number_of_threads() {
    let run = |seed| {
        let lifetime = Animated::from(0.4).varied(0.0, 1.0);
        let emitter = Emitter { rate: 6e4.into(), spread: 1.0.into(), lifetime, seed, ..Emitter::default() };
        particles(pen(fast, emitter, None), 40)
    };
    let alone = on_threads(1, || run(1));
    assert!(alone.len() > 10_000 && alone.iter().all(|particle| !particle.is_dead()));
    assert!(alone == on_threads(4, || run(1)) && alone != run(2));
}

#[test]
fn a_new_particle_never_takes_over_a_user_s_component() {
    let mut simulation = pen(still, Emitter { rate: 600.0.into(), lifetime: 0.1.into(), ..Emitter::default() }, None);
    simulation.seek(10).unwrap();
    let marked = simulation.world.query_mut::<Entity>().with::<&Particle>().into_iter().next().unwrap();
    simulation.world.insert_one(marked, "mine").unwrap();
    simulation.seek(20).unwrap();
    assert!(!simulation.world.contains(marked));
}

#[test]
fn a_rate_of_a_billion_meets_the_budget() {
    for trail in [None, Some(Trail::default())] {
        let mut simulation = pen(fast, Emitter { rate: 1e9.into(), ..burst(u32::MAX) }, trail);
        simulation.settings.prefer(&PARTICLE_BUDGET, 5000);
        simulation.seek(5).unwrap();
        let points: usize = simulation.world.query::<&Trail>().iter().map(|trail| trail.points.looks.len()).sum();
        assert_eq!(points + particles(simulation, 5).len(), 5000);
    }
}

#[test]
fn a_wrong_field_ends_the_run_with_its_name() {
    let error = |emitter, trail| pen(still, emitter, trail).step().unwrap_err().to_string();
    assert_eq!(
        error(Emitter { lifetime: (-1.0).into(), ..burst(1) }, None),
        "the system \"particles\" failed: in the emitter of \"pen\", lifetime takes numbers from 0 to 1e9"
    );
    assert!(error(Emitter { gravity: Vec3::NAN, ..burst(1) }, None).contains("gravity takes"));
    let rate = Animated::keyed([(0.5, 1.0), (0.2, 1.0)]);
    assert!(error(Emitter { rate, ..burst(1) }, None).contains("rate takes keyframes whose times are in order"));
    let trail = Trail { birth_tiling_size: Vec3::NAN.into(), ..Trail::default() };
    assert!(error(burst(1), Some(trail)).contains("birth_tiling_size takes"));
}
