//! A program's own passes, with GLSL from its own build script.

use std::f32::consts::PI;

use moonwake::CustomPass;
use moonwake::prelude::*;
use moonwake_tests::{assert_near, floor, from_above, render};

moonwake::include_shaders!();

#[test]
fn own_passes_are_lit_by_the_engine_hidden_by_depth_and_see_the_picture() {
    const COLOR: Vec3 = vec3(0.8, 0.4, 0.1);
    let mut app = from_above(4.0, |world, context| {
        let (_, lid) = floor(context, 1.0, Material { color: Vec3::Y, unlit: true, ..Material::default() });
        world.spawn((Transform::at(vec3(2.0, 0.1, 0.0)), lid));
        world.spawn((Transform::at(Vec3::Y * 2.0), Light::point(Vec3::ONE, 4.0 * PI, 1000.0)));
    });
    let petals = |name| CustomPass::solid(name, &shaders::PETALS_VERT, &shaders::PETALS_FRAG);
    app.add_pass(CustomPass::fullscreen("swap", &shaders::SWAP_FRAG), |_, _, draws| draws.draw(3, 0..1))
        .add_pass(petals("idle").after("sky"), |_, _, _| {})
        .add_pass(petals("petals"), |_, _, draws| {
            draws.push(vec4(0.0, 0.0, 0.0, 1.0));
            draws.push(vec4(2.0, 0.0, 0.0, 1.0));
            draws.constants(COLOR);
            draws.draw(3, 0..2);
        });
    let picture = render(app, &["antialiasing=msaa"]);

    // 4π cd from 2 m is π lux, under which a white surface has 1 cd/m².
    assert_near(picture.at(Vec3::ZERO), COLOR.zyx(), 0.01);
    assert_near(picture.at(vec3(2.0, 0.1, 0.0)), Vec3::Y, 0.01);
    assert_near(picture.at(vec3(-2.0, 0.0, 0.0)), Vec3::ZERO, 0.0);
    assert_eq!(["petals", "swap", "idle"].map(|name| picture.has_pass(name)), [true, true, false]);
}

#[test]
fn the_guide_shows_the_shaders_that_are_compiled() {
    let guide = include_str!("../../../docs/extending.md");
    for source in [include_str!("../../shaders/petals.vert"), include_str!("../../shaders/petals.frag")] {
        assert!(guide.contains(source), "the guide lacks:\n{source}");
    }
}
