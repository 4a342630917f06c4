//! Beams, a lamp's shadow, strobes and lines.

use std::f32::consts::PI;

use moonwake::prelude::*;
use moonwake_tests::*;

const BEAM: Beam = Beam { length: 40.0, haze: 0.01 };

fn searchlight(half_angle: f32, candela: f32) -> Light {
    Light { cone: Some(Cone::spot(0.7 * half_angle, half_angle)), ..Light::point(Vec3::ONE, candela, 200.0) }
}

/// What the air along a ray scatters from a lamp at the origin that points along -Z, in steps of a centimetre.
fn marched(light: &Light, eye: Vec3, ray: Vec3) -> f32 {
    let scattered = |point: Vec3| {
        let forward = 0.75 / (1.25 + point.normalize().dot(ray)).powf(1.5);
        let along = point.length() / BEAM.length;
        let fade = along.sqrt() * (1.0 - along.powi(8)).max(0.0).powi(2);
        light.illuminance(point).x * fade * BEAM.haze * (1.0 + forward) / (8.0 * PI)
    };
    (0..8000).map(|step| scattered(eye + ray * (step as f32 + 0.5) * 0.01) * 0.01).sum()
}

#[test]
fn a_beam_is_the_integral_of_its_light_and_ends_on_the_sea_and_behind_what_shades_it() {
    let (light, eye) = (searchlight(15.0, 1e5), vec3(20.0, 0.0, -15.0));
    let lamp = (Transform::default(), light, BEAM, LampShadow::default());
    let side_on = Transform::at(eye).looking_at(eye.with_x(0.0));
    for detail in ["sea.detail=1", "sea.detail=3"] {
        let mut offscreen =
            open(scene(Camera::with_fov(60.0), side_on, move |world, _| world.extend([lamp])), &[detail]);
        let open_air = Picture::draw(&mut offscreen);
        for point in [vec3(0.0, 0.0, -10.0), vec3(0.0, 2.5, -18.0), vec3(0.0, -1.0, -25.0)] {
            let expected = marched(&light, eye, (point - eye).normalize());
            assert_near(open_air.at(point), Vec3::splat(expected), 0.07 * expected);
        }
        assert_eq!(open_air.at(vec3(0.0, 5.5, -15.0)), Vec3::ZERO);

        // A black board shades the upper half of the beam from 12 m on.
        let simulation = offscreen.simulation();
        let mut assets = simulation.resources.get_mut::<Assets>();
        let mesh = assets.meshes.add(Mesh::cuboid(vec3(8.0, 4.0, 0.05)));
        let board = Model { mesh, material: assets.materials.add(Material::matte(Vec3::ZERO)) };
        drop(assets);
        simulation.world.spawn((Transform::at(vec3(0.0, 2.0, -12.0)), board));
        let shaded = Picture::draw(&mut offscreen);
        assert_eq!(shaded.at(vec3(0.0, 2.5, -18.0)), Vec3::ZERO);
        for point in [vec3(0.0, 1.0, -7.0), vec3(0.0, -2.5, -18.0)] {
            assert!(shaded.at(point).x > 0.0 && shaded.at(point) == open_air.at(point));
        }
        offscreen.finish().unwrap();
    }

    // Seen from above, a black sea through the beam's axis hides its lower half.
    let above = vec3(0.0, 20.0, -15.0);
    let app = scene(Camera::default(), Transform::at(above).looking_at(above.with_y(0.0)), move |world, _| {
        world.spawn(lamp);
        world.spawn((Sea { color: Vec3::ZERO, ..Sea::default() },));
    });
    let half = marched(&light, above, Vec3::NEG_Y) / 2.0;
    assert_near(render(app, &[]).at(above.with_y(0.0)), Vec3::splat(half), 0.12 * half);
}

#[test]
fn a_lamps_shadow_has_the_size_that_its_distance_gives_and_no_acne() {
    let light = searchlight(40.0, 100.0);
    let place = Transform::at(vec3(-4.0, 4.0, 0.0)).looking_at(Vec3::ZERO);
    let app = from_above(5.0, move |world, context| {
        world.spawn(floor(context, 20.0, Material::default()));
        world.spawn((Transform::at(vec3(-2.0, 2.0, 0.0)), floor(context, 1.0, Material::default()).1));
        world.spawn((place, light, LampShadow::default()));
        world.spawn((Transform::at(Vec3::Y * 4.0), Light::point(Vec3::Z, 10.0, 100.0)));
    });
    let mut offscreen = open(app, &[]);
    let shaded = Picture::draw(&mut offscreen);
    offscreen.simulation().settings.prefer(&moonwake::settings::SHADOWS, false);
    let unshaded = Picture::draw(&mut offscreen);
    offscreen.finish().unwrap();

    for point in (-18..40).flat_map(|x| (-20..20).map(move |z| vec3(x as f32, 0.0, z as f32) * 0.1)) {
        match point.abs().max_element() {
            ..0.85 => assert!(shaded.at(point).x == 0.0 && shaded.at(point).z > 0.1, "at {point}"),
            1.15.. => assert_near(shaded.at(point), unshaded.at(point), 0.003),
            _ => {}
        }
    }
}

#[test]
fn a_sweeping_beam_equals_a_still_one_and_coming_on_makes_no_pipeline() {
    let aim = |seconds: f64| Quat::from_rotation_y(90_f32.to_radians() * seconds as f32) * Quat::from_rotation_x(-0.3);
    let stage = |light: Light, rotation: Quat| {
        from_above(12.0, move |world, context| {
            world.spawn(floor(context, 30.0, Material::default()));
            let light = Light { glare: 0.5, ..light };
            world.spawn((Transform::at(Vec3::Y * 2.0).rotated(rotation), light, BEAM, LampShadow::default()));
        })
    };
    let mut app = stage(searchlight(10.0, 0.0), aim(0.0));
    app.add_system(Stage::Simulate, "sweep", move |world, context| {
        for (transform, light) in world.query_mut::<(&mut Transform, &mut Light)>() {
            (transform.rotation, light.intensity) = (aim(context.time), if context.time > 4.99 { 1e3 } else { 0.0 });
        }
    });
    let mut offscreen = open(app, &[]);
    Picture::draw(&mut offscreen);
    offscreen.simulation().seek(297).unwrap();
    let (dark, pipelines) = (Picture::draw(&mut offscreen), offscreen.pipelines_made());
    assert!(!dark.has_pass("beams") && !dark.has_pass("shadow"));
    (0..5).for_each(|_| offscreen.draw().unwrap());
    let swept = Picture::draw(&mut offscreen);
    assert_eq!(offscreen.pipelines_made(), pipelines);
    let seconds = offscreen.simulation().seconds();
    offscreen.finish().unwrap();

    let still = render(stage(searchlight(10.0, 1e3), aim(seconds)), &[]);
    assert!(swept.has_pass("beams") && swept.scene.iter().any(|&value| value > 0.5));
    assert!(swept.scene.iter().zip(still.scene.iter()).all(|(a, b)| (a - b).abs() <= 1e-3 + 0.01 * b));
}

#[test]
fn a_bright_one_degree_beam_is_finite_from_inside_it() {
    let lamp = (Transform::default(), searchlight(0.5, 1e9), BEAM, LampShadow::default());
    let mut offscreen = open(scene(Camera::default(), Transform::default(), move |world, _| world.extend([lamp])), &[]);
    Picture::draw(&mut offscreen);
    for (eye, target) in
        [(-20.0, Vec3::ZERO), (-20.0, vec3(0.0, 0.0, -30.0)), (-20.0, vec3(5.0, 0.0, -20.0)), (-0.01, Vec3::NEG_Z)]
    {
        move_camera(&mut offscreen.simulation().world, Transform::at(Vec3::Z * eye).looking_at(target));
        // Drawing checks every pixel.
        assert!(Picture::draw(&mut offscreen).scene.iter().any(|&value| value > 1.0), "from {eye} toward {target}");
    }
    offscreen.finish().unwrap();
}

#[test]
fn a_strobe_lights_the_floor_only_in_its_flashes() {
    let app = from_above(4.0, |world, context| {
        world.spawn(floor(context, 9.0, Material::default()));
        world.spawn((Transform::at(Vec3::Y), Light::point(Vec3::ONE, 3.0, 9.0), Strobe::default()));
    });
    let mut offscreen = open_at(app, 16, &[]);
    let lit: Vec<_> = (0..16).filter(|_| Picture::draw(&mut offscreen).at(Vec3::ZERO).x > 0.0).collect();
    assert_eq!(lit, [0, 1, 2, 3, 4, 10, 11, 12, 13]);
    offscreen.finish().unwrap();
}

#[test]
fn a_line_is_a_pixel_wide_however_far_and_takes_a_lamps_light() {
    let app = scene(Camera::default(), Transform::default(), |world, _| {
        let mut line = Lines { glow: 0.5, least_opacity: 1.0, ..Lines::new(0.002, Vec3::ONE) };
        line.add_path([vec3(-2.0, -0.3, -3.0), vec3(0.0, 0.0, -20.0), vec3(150.0, 9.0, -300.0)]);
        world.spawn((line,));
        world.spawn((Transform::at(vec3(0.0, 1.0, -20.0)), Light::point(Vec3::Z, 10.0, 9.0)));
    });
    let picture = render(app, &[]);
    for x in (4..92).chain(100..188) {
        let light: f32 = (0..192).map(|y| picture.scene[(x, y)][0]).sum();
        assert!((light - 0.5).abs() < 0.05, "column {x} has {light}");
    }
    assert!((0..192).map(|y| picture.scene[(95, y)][2]).sum::<f32>() > 1.0);
}
