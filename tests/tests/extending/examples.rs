//! The night beach's three examples, with no GPU.

use moonwake::prelude::*;

#[allow(dead_code)]
#[path = "../../../game/examples/fireflies.rs"]
mod fireflies;
#[allow(dead_code)]
#[path = "../../../game/examples/firework.rs"]
mod firework;
#[allow(dead_code)]
#[path = "../../../game/examples/lighthouse.rs"]
mod lighthouse;

#[test]
fn the_examples_run_together_on_the_beach() {
    let mut app = night_beach::app();
    for add in [fireflies::add, lighthouse::add, firework::add] {
        add(&mut app);
    }
    let simulation = &mut app.simulation;
    simulation.keyboard.press(Key::Enter);
    simulation.step().unwrap();
    let sparks = |world: &World| world.query::<(&firework::Spark, &Trail)>().iter().len();
    assert_eq!(sparks(&simulation.world), 1);

    simulation.seek(180).unwrap();
    assert_eq!(sparks(&simulation.world), 91);
    let (_, optic) = simulation.world.query_mut::<(&lighthouse::Optic, &Transform)>().into_iter().next().unwrap();
    assert!(optic.forward().abs_diff_eq(Vec3::NEG_X, 1e-4), "a quarter of a turn in 3 s");

    simulation.seek(420).unwrap();
    assert_eq!(sparks(&simulation.world), 0);
    let mut flock = simulation.world.query::<&Transform>().with::<&fireflies::Firefly>();
    let height = |firefly: &Transform| firefly.translation.y - night_beach::ground_height(firefly.translation.xz());
    assert_eq!(flock.iter().filter(|firefly| (0.0..2.0).contains(&height(firefly))).count(), 60);
}
