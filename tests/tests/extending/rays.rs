//! Rays and heights, against worked numbers.

use std::sync::Arc;

use moonwake::prelude::*;
use moonwake_tests::{assert_near, model};

/// Ground that rises by 1 in 4 along X, a stretched box over it and a sea, as a system sees them after one second.
fn surfaces() -> (World, Arc<Surfaces>) {
    let mut app = App::new("test");
    app.add_system(Stage::Start, "spawn", |world, context| {
        let slope = Mesh::sheet(16, 16, |uv| vec3(uv.x * 16.0, uv.x * 4.0, uv.y * 16.0));
        let ground = model(context, slope, Material { terrain: true, ..Material::default() });
        world.spawn((Transform::at(Vec3::Y), ground));
        assert_eq!(context.surfaces(world).ground_height(vec2(8.0, 8.0)).map(f32::round), Some(3.0));

        let parent =
            world.spawn((Transform::at(vec3(4.0, 10.0, 4.0)).rotated(Quat::from_rotation_y(45_f32.to_radians())),));
        let stretched = Transform { scale: vec3(1.0, 3.0, 1.0), ..Transform::default() };
        let cube = model(context, Mesh::cuboid(Vec3::splat(2.0)), Material::default());
        world.spawn((Name::new("box"), Parent(parent), stretched, cube));
        world.spawn((Transform::default().scaled(0.0), cube));
        world.spawn((Sea { waves: Waves::new(Vec2::X, 10.0, 1.0), ..Sea::default() },));
    });
    app.add_system(Stage::Simulate, "look", |world, context| context.insert_resource(context.surfaces(world)));
    app.simulation.seek(60).unwrap();
    let surfaces = app.simulation.resources.get::<Arc<Surfaces>>().clone();
    (app.simulation.world, surfaces)
}

#[test]
fn a_ray_meets_the_nearest_model_in_metres_whatever_its_scale() {
    let (world, surfaces) = surfaces();
    let (cube, above) = (named(&world, "box").unwrap(), vec3(4.0, 20.0, 4.0));
    let top = surfaces.cast(above, Vec3::NEG_Y * 9.0).unwrap();
    assert_eq!((top.entity, (top.distance * 1000.0).round()), (cube, 7000.0));

    let side = surfaces.cast(vec3(0.0, 10.0, 4.5), Vec3::X).unwrap();
    assert_near(side.position, [4.5 - 2_f32.sqrt(), 10.0, 4.5], 1e-4);
    assert_near(side.normal, vec3(-1.0, 0.0, 1.0).normalize(), 1e-4);

    let ground = surfaces.cast_where(above, Vec3::NEG_Y, |entity| entity != cube).unwrap();
    assert_near(ground.position, [4.0, 2.0, 4.0], 1e-4);
    assert_near(ground.normal, vec3(-1.0, 4.0, 0.0).normalize(), 1e-4);
    for (origin, direction) in [(above, Vec3::Y), (above, Vec3::ZERO), (above, Vec3::NAN), (Vec3::NAN, Vec3::X)] {
        assert_eq!(surfaces.cast(origin, direction), None);
    }
}

#[test]
fn the_ground_has_a_height_on_every_edge_and_vertex_and_the_waves_move() {
    let (_, surfaces) = surfaces();
    for point in (0..33 * 33).map(|index| vec2((index % 33) as f32, (index / 33) as f32) / 2.0) {
        let height = surfaces.ground_height(point).unwrap_or_else(|| panic!("a ray slipped through at {point}"));
        assert!((height - (1.0 + point.x / 4.0)).abs() < 1e-4);
    }
    assert_eq!(surfaces.ground_height(vec2(-1.0, 3.0)), None);
    let expected = Waves::new(Vec2::X, 10.0, 1.0).height(Vec2::ONE, 1.0);
    assert!((surfaces.wave_height(Vec2::ONE).unwrap() - expected).abs() < 1e-5 && expected.abs() > 0.01);
}
