//! Transforms with parents.

use super::*;

/// A line of entities, each a metre along X from the last. Children are spawned first, and so are met first.
fn chain(length: usize) -> (Simulation, Vec<Entity>) {
    let mut simulation = App::new("chain").simulation;
    simulation.start().unwrap();
    let mut chain: Vec<_> = (0..length).map(|_| simulation.world.spawn((Transform::at(Vec3::X),))).collect();
    chain.windows(2).for_each(|pair| simulation.world.insert_one(pair[0], Parent(pair[1])).unwrap());
    chain.reverse();
    (simulation, chain)
}

/// Runs a step, and gives where the entity was and is.
fn step(simulation: &mut Simulation, entity: Entity) -> [f32; 2] {
    simulation.step().unwrap();
    let placement = simulation.world.get::<&Placement>(entity).unwrap();
    [placement.before.translation.x, placement.now.translation.x]
}

#[test]
fn what_has_stood_still_follows_every_kind_of_change_and_settles_again() {
    let (mut simulation, chain) = chain(3);
    let (top, middle, leaf) = (chain[0], chain[1], chain[2]);
    (0..4).for_each(|_| assert_eq!(step(&mut simulation, leaf), [3.0, 3.0]));
    let mut after = |change: &dyn Fn(&mut World)| {
        change(&mut simulation.world);
        let moved = step(&mut simulation, leaf);
        (0..3).for_each(|_| assert_eq!(step(&mut simulation, leaf), [moved[1]; 2]));
        moved
    };
    assert_eq!(after(&|world| world.get::<&mut Transform>(top).unwrap().translation.x = 10.0), [3.0, 12.0]);
    assert_eq!(after(&|world| _ = world.remove_one::<Transform>(middle).unwrap()), [12.0, 11.0]);
    assert_eq!(after(&|world| _ = world.remove_one::<Parent>(middle).unwrap()), [11.0, 1.0]);
    assert_eq!(after(&|world| world.insert_one(leaf, Parent(top)).unwrap()), [1.0, 11.0]);
    let jump = |world: &mut World| _ = world.exchange_one::<Placement, _>(leaf, Transform::default()).unwrap();
    assert_eq!(after(&jump), [10.0, 10.0]);
}

#[test]
fn descendants_go_with_their_parent_even_if_its_id_is_used_again() {
    let (mut simulation, chain) = chain(4);
    simulation.seek(3).unwrap();
    simulation.world.despawn(chain[1]).unwrap();
    let newcomer = simulation.world.spawn((Transform::at(Vec3::X * 7.0),));
    assert_eq!(newcomer.id(), chain[1].id());
    assert_eq!(step(&mut simulation, newcomer), [7.0, 7.0]);
    assert_eq!(simulation.world.len(), 2);
}

#[test]
fn a_loop_of_parents_and_too_deep_a_chain_are_errors() {
    let (mut deepest, entities) = chain(1025);
    assert_eq!(step(&mut deepest, entities[1024]), [1025.0; 2]);
    deepest.world.spawn((Transform::default(), Parent(entities[1024])));

    let (mut looped, entities) = chain(3);
    looped.world.insert_one(entities[0], Parent(entities[2])).unwrap();
    for mut simulation in [deepest, chain(1026).0, looped] {
        assert!(simulation.step().unwrap_err().to_string().ends_with("form a loop, or nest over 1024 deep"));
    }
}
