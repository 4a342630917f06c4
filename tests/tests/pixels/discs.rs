//! Who gets a shadow disc without asking. Its profile on a slope is tested with the lights.

use std::sync::Arc;

use moonwake::hecs::DynamicBundle;
use moonwake::prelude::*;
use moonwake_tests::*;

struct Rolls;

fn roll(world: &mut World, context: &mut Context) {
    for transform in world.query_mut::<&mut Transform>().with::<&Rolls>() {
        transform.rotation *= Quat::from_rotation_y(context.dt);
    }
}

/// A pole 2 m tall in two parts, `lift` above open ground, and the occlusion after two steps.
fn pole<B: DynamicBundle>(lift: f32, components: impl Fn() -> B + 'static) -> (moonwake::app::Offscreen, Picture) {
    let mut app = from_above(4.0, move |world, context| {
        world.spawn(floor(context, 20.0, Material { terrain: true, ..Material::default() }));
        let owner = world.spawn((Name::new("owner"), Transform::at(Vec3::Y * lift)));
        world.insert(owner, components()).unwrap();
        let part = model(context, Mesh::cuboid(vec3(0.02, 1.0, 0.02)), Material::default());
        world.extend([0.5, 1.5].map(|height| (Parent(owner), Transform::at(Vec3::Y * height), part)));
    });
    app.add_system(Stage::Simulate, "roll", roll);
    let mut offscreen = open(app, &["debug.view=occlusion"]);
    (0..2).for_each(|_| offscreen.draw().unwrap());
    let picture = Picture::draw(&mut offscreen);
    (offscreen, picture)
}

/// Half way out of a disc for something 2 m tall.
fn blocked(picture: &Picture) -> Vec3 {
    1.0 - picture.at(Vec3::X * 0.6)
}

#[test]
fn a_moving_model_gets_one_disc_which_goes_with_it() {
    let (mut offscreen, picture) = pole(0.0, || (Rolls,));
    assert_near(blocked(&picture), [0.225; 3], 0.008);
    assert_near(picture.at(Vec3::X * 0.08), [0.7; 3], 0.008);
    let world = &mut offscreen.simulation().world;
    world.despawn(find(world, "owner").unwrap()).unwrap();
    assert!(!Picture::draw(&mut offscreen).has_pass("ao"));
    offscreen.finish().unwrap();
}

#[test]
fn a_still_model_or_one_that_opts_out_gets_none() {
    assert!(!pole(0.0, || ()).1.has_pass("ao"));
    assert!(!pole(0.0, || (Rolls, NoShadowDisc)).1.has_pass("ao"));
}

#[test]
fn a_disc_fades_as_its_owner_leaves_the_ground() {
    assert_near(blocked(&pole(1.5, || (Rolls,)).1), [0.225 / 2.0; 3], 0.008);
    assert_near(blocked(&pole(2.5, || (Rolls,)).1), Vec3::ZERO, 0.001);
}

#[test]
fn the_shade_of_a_tree_is_greener() {
    assert_near(blocked(&pole(0.0, || (Tree,)).1), [0.225, 0.1125, 0.225], 0.008);
}

#[test]
fn a_character_has_one_disc_for_its_height_moving_or_not() {
    let skin = || Skin::new(Arc::new(Skeleton::new(vec![Joint { parent: None, rest: Transform::default() }])), 2.0);
    assert_near(blocked(&pole(0.0, move || (skin(),)).1), [0.225; 3], 0.008);
    assert_near(blocked(&pole(0.0, move || (skin(), Rolls)).1), [0.225; 3], 0.008);
    assert!(!pole(0.0, move || (skin(), NoShadowDisc)).1.has_pass("ao"));
}
