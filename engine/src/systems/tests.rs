//! How the built-in systems work together.

use std::sync::Arc;

use super::transform::Hierarchy;
use crate::ecs::Simulation;
use crate::prelude::*;

/// A running world with one box, which moves in every step.
fn moving_box() -> (Simulation, Entity) {
    let mut simulation = App::new("systems").simulation;
    simulation.schedule.add(Stage::Simulate, "slide", |world: &mut World, _: &mut Context| {
        world.query_mut::<&mut Transform>().with::<&Model>().into_iter().for_each(|place| place.translation.x += 0.1);
    });
    simulation.start().unwrap();
    let model = {
        let mut assets = simulation.resources.get_mut::<Assets>();
        Model { mesh: assets.meshes.add(Mesh::cuboid(Vec3::ONE)), material: assets.materials.add(Material::default()) }
    };
    let entity = simulation.world.spawn((model, Transform::default()));
    (simulation, entity)
}

#[test]
fn movers_do_not_pile_up_while_shadow_discs_are_switched_off() {
    let (mut simulation, mover) = moving_box();
    simulation.schedule.remove(Stage::Simulate, "shadow discs");
    simulation.seek(10).unwrap();
    assert_eq!(simulation.resources.get::<Hierarchy>().set_moving, [mover]);
}

#[test]
fn a_moving_model_gets_a_disc_unless_a_character_holds_it() {
    for is_held in [false, true] {
        let (mut simulation, prop) = moving_box();
        let skeleton = Arc::new(Skeleton::new(vec![Joint { parent: None, rest: Transform::default() }]));
        let character = simulation.world.spawn((Transform::default(), Skin::new(skeleton, 1.0)));
        if is_held {
            simulation.world.insert_one(prop, HeldBy::new(character, 0)).unwrap();
        }
        simulation.seek(3).unwrap();
        assert_eq!(simulation.world.satisfies::<&ShadowDisc>(prop), !is_held);
    }
}
