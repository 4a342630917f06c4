//! Memory in a long run.

use moonwake::app::{Moment, Options};
use moonwake::prelude::*;
use moonwake_tests::{endurance, floor};

#[test]
fn host_and_gpu_memory_stay_flat_while_things_come_and_go() {
    let mut app = App::new("test");
    app.insert_resource(Story::new(&["loop"])).add_system(Stage::Simulate, "story", |_, context| {
        if context.time > 3.9 {
            context.resource_mut::<Story>().advance();
        }
    });
    let mut offscreen = endurance::open(app);
    let (settled, mut later) = (endurance::run(&mut offscreen, 16, 60), 0);
    let host = allocation_counter::measure(|| later = endurance::run(&mut offscreen, 32, 60));
    // Each of these 1,920 steps makes about 10 kB of assets. The history of frames is still filling.
    assert!(host.bytes_total > 15_000_000 && host.bytes_current < 100_000, "{host:?}");
    assert_eq!(later, settled);
}

#[test]
fn a_steady_step_allocates_nothing() {
    let mut app = App::new("test");
    app.add_system(Stage::Start, "spawn", |world, context| {
        let (place, ground) = floor(context, 9.0, Material { terrain: true, ..Material::default() });
        let root = world.spawn((place, ground));
        let emitter = Emitter { rate: 120.0.into(), lifetime: 0.5.into(), ..Emitter::default() };
        world.spawn((Parent(root), Transform::at(Vec3::X), emitter.clone()));
        world.spawn((
            Parent(root),
            Transform::at(Vec3::Z),
            emitter,
            Trail::default(),
            Light::point(Vec3::ONE, 1.0, 2.0),
        ));
    });
    app.add_system(Stage::Simulate, "turn", |world, context| {
        let height = context.surfaces(world).ground_height(Vec2::ZERO).unwrap();
        context.debug.panel("Ground").row("height", height);
        let rotation = Quat::from_rotation_y(context.time as f32);
        context.par_for_each::<&mut Transform>(world, |transform, _| transform.rotation = rotation);
    });
    app.simulation.seek(200).unwrap();
    assert_eq!(allocation_counter::measure(|| app.simulation.seek(300).unwrap()).count_total, 0);
}

#[test]
fn a_steady_frame_of_the_night_beach_allocates_nothing() {
    let options =
        Options { size: Some([96, 54].into()), at: Some(Moment::Chapter("beach-run".into())), ..Options::default() };
    let mut offscreen = night_beach::app().offscreen(options).unwrap();
    let mut count =
        |frames| allocation_counter::measure(|| (0..frames).for_each(|_| offscreen.draw().unwrap())).count_total;
    count(60);
    let counts = [(); 60].map(|()| count(1));
    assert_eq!(counts, [0; 60]);
}
