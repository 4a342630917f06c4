//! The ECS, with no GPU: order, input, events, threads and seeking.

use moonwake::ecs::{SLICE_LENGTH, Simulation};
use moonwake::prelude::*;

/// Everything that the simulation moves, in the world's own order. Floats print exactly.
fn state(simulation: &Simulation) -> String {
    type Moving<'a> = (
        Entity,
        Option<&'a Transform>,
        Option<&'a Placement>,
        Option<&'a Particle>,
        Option<&'a Light>,
        Option<&'a Trail>,
    );
    let describe = |(entity, transform, placement, particle, light, trail): Moving| {
        format!("{:?}\n", (entity, transform, placement, particle, light, trail.map(|trail| &trail.points)))
    };
    let entities: String = simulation.world.query::<Moving>().iter().map(describe).collect();
    format!("{entities}{:?}{:?}", simulation.resources.get::<Sky>(), simulation.resources.get::<Story>())
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    moonwake::rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn the_beach_is_the_same_after_playing_seeking_and_rewinding() {
    const STEP: u64 = 35 * 60;
    let mut beach = night_beach::app().simulation;
    for step in 0..STEP {
        beach.step().unwrap();
        beach.present(step as f32 % 3.0 / 2.0, View::default()).unwrap();
    }
    let played = state(&beach);
    assert!(played.contains("Particle {") && played.contains("intensity: 30.0"));

    beach.seek(STEP + 500).unwrap();
    assert_ne!(state(&beach), played);
    beach.seek(STEP).unwrap();
    assert_eq!(state(&beach), played);

    let sought = on_threads(3, || {
        let mut beach = night_beach::app().simulation;
        beach.seek(STEP).unwrap();
        state(&beach)
    });
    assert_eq!(sought, played);
}

#[test]
fn the_parallel_helper_spawns_and_despawns_as_a_plain_loop_would() {
    let run = |is_parallel: bool| {
        let mut app = App::new("test");
        app.add_system(Stage::Start, "spawn", |world, _| {
            world.extend((0..3 * SLICE_LENGTH + 5).map(|number| (number,)))
        });
        app.add_system(Stage::Simulate, "churn", move |world, context| {
            let churn = |(entity, number): (Entity, &mut u32), commands: &mut moonwake::hecs::CommandBuffer| {
                *number = number.wrapping_mul(31).wrapping_add(7);
                match *number % 13 {
                    0 => commands.despawn(entity),
                    1 => commands.spawn((*number / 2,)),
                    _ => {}
                }
            };
            match is_parallel {
                true => context.par_for_each::<(Entity, &mut u32)>(world, churn),
                false => {
                    world.query_mut::<(Entity, &mut u32)>().into_iter().for_each(|item| churn(item, context.commands))
                }
            }
        });
        app.simulation.seek(5).unwrap();
        app.simulation
            .world
            .query_mut::<(Entity, &u32)>()
            .into_iter()
            .map(|(entity, &number)| (entity, number))
            .collect::<Vec<_>>()
    };
    let plain = run(false);
    assert!([1, 4].into_iter().all(|threads| on_threads(threads, || run(true)) == plain));
}

#[test]
fn each_press_reaches_one_step_its_event_the_next_and_a_replay_has_both() {
    #[derive(Clone, Default, Debug, PartialEq)]
    struct Log(Vec<(u64, &'static str)>);
    struct Jumped;

    let mut app = App::new("test");
    app.insert_resource(Log::default()).add_system(Stage::Simulate, "jump", |_, context| {
        let (step, mut log) = ((context.time * 60.0).round() as u64, context.resource_mut::<Log>());
        log.0.extend(context.events::<Jumped>().map(|_| (step, "event")));
        if context.input.pressed(Key::Space) {
            log.0.push((step, "press"));
            context.send(Jumped);
        }
    });
    let mut simulation = app.simulation;
    simulation.seek(2).unwrap();
    // Two quick presses within one frame, the second still held.
    simulation.keyboard.press(Key::Space);
    simulation.keyboard.release(Key::Space);
    simulation.keyboard.press(Key::Space);
    (0..4).for_each(|_| simulation.step().unwrap());
    let expected = Log(vec![(3, "press"), (4, "event"), (4, "press"), (5, "event")]);
    assert_eq!(*simulation.resources.get::<Log>(), expected);

    simulation.seek(1).unwrap();
    assert_eq!(*simulation.resources.get::<Log>(), Log::default());
    simulation.seek(20).unwrap();
    assert_eq!(*simulation.resources.get::<Log>(), expected);
}

#[test]
fn a_child_follows_its_parents_between_steps_and_goes_with_them() {
    let mut app = App::new("test");
    app.add_system(Stage::Simulate, "drive", |world, _| {
        world
            .query_mut::<(&mut Transform, &Name)>()
            .into_iter()
            .for_each(|(transform, _)| transform.translation.x += 4.0);
    });
    let mut simulation = app.simulation;
    simulation.start().unwrap();
    let turned = Transform::default().rotated(Quat::from_rotation_y(90_f32.to_radians())).scaled(2.0);
    let car = simulation.world.spawn((Name::new("car"), turned));
    let arm = simulation.world.spawn((Parent(car), Transform::at(Vec3::X)));
    let hand = simulation.world.spawn((Parent(arm), Transform::at(Vec3::Y)));
    simulation.seek(2).unwrap();
    let shown = simulation.world.get::<&Placement>(hand).unwrap().shown(0.25).translation;
    moonwake_tests::assert_near(shown.into(), [5.0, 2.0, -2.0], 1e-5);

    simulation.world.despawn(car).unwrap();
    simulation.step().unwrap();
    assert!(simulation.world.is_empty());
}

#[test]
fn an_emitter_keeps_its_rate_and_its_particles_fall_and_die() {
    let mut simulation = App::new("test").simulation;
    simulation.start().unwrap();
    simulation.world.spawn((
        Transform::default(),
        Emitter { rate: 90.0.into(), velocity: Vec3::X.into(), gravity: Vec3::NEG_Y * 10.0, ..Emitter::default() },
    ));
    simulation.seek(200).unwrap();
    let particles: Vec<Particle> = simulation.world.query_mut::<&Particle>().into_iter().copied().collect();
    assert!(particles.len().abs_diff(90) <= 1);
    for Particle { position, age, .. } in particles {
        moonwake_tests::assert_near(position, [age, -5.0 * age * age, 0.0], 1e-4);
    }
}

#[test]
fn a_system_that_panics_or_misses_a_resource_is_named() {
    let mut app = App::new("test");
    app.add_system(Stage::Simulate, "blow", |_, context| assert!(*context.resource::<f32>() > 0.0));
    let error = app.simulation.step().unwrap_err().to_string();
    assert_eq!(error, "the system \"blow\" panicked: there is no resource of type f32; add one with insert_resource");
}
