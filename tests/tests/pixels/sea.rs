//! The sea: its waves, what it mirrors and what shows through it.

use moonwake::prelude::*;
use moonwake_tests::*;

fn glowing_box(context: &Context, centre: Vec3, size: Vec3, color: Vec3) -> (Transform, Model) {
    (Transform::at(centre), model(context, Mesh::cuboid(size), Material::glowing(color)))
}

fn black_sea() -> Sea {
    Sea { color: Vec3::ZERO, ..Sea::default() }
}

#[test]
fn the_drawn_waves_are_those_of_the_cpu() {
    let waves = Waves::new(vec2(1.0, 0.3), 15.0, 0.8);
    // A glowing wall, whose waterline shows the waves' height.
    let eye = Transform::at(vec3(100.0, 3.0, 6.0)).looking_at(Vec3::X * 100.0);
    let app = scene(Camera::with_fov(60.0), eye, move |world, context| {
        world.spawn((Sea { waves, absorption: Vec3::splat(100.0), ..black_sea() },));
        world.spawn(glowing_box(context, vec3(100.0, 0.0, -0.5), vec3(30.0, 6.0, 1.0), Vec3::ONE));
    });
    let mut offscreen = open(app, &[]);
    offscreen.simulation().seek(500).unwrap();
    let (picture, seconds) = (Picture::draw(&mut offscreen), offscreen.simulation().seconds());
    offscreen.finish().unwrap();
    for x in (-6..=6).map(|step| 100.0 + step as f32 * 0.5) {
        let waterline = vec3(x, waves.height(vec2(x, 0.0), seconds), 0.0);
        let [above, below] = [0.06, -0.08].map(|up| picture.at(waterline + Vec3::Y * up).x);
        assert!(above > 0.99 && below < 0.5, "{above} and {below} at {waterline}");
    }
}

#[test]
fn still_water_mirrors_a_thin_post_without_gaps_and_by_fresnel() {
    let eye = vec3(0.0, 2.0, 20.0);
    let app = scene(Camera::with_fov(30.0), Transform::at(eye).looking_at(Vec3::ZERO), |world, context| {
        world.spawn((black_sea(),));
        world.spawn(glowing_box(context, vec3(1.0, 1.75, 0.0), vec3(0.4, 3.5, 0.1), Vec3::X));
    });
    let picture = render(app, &[]);
    for height in (5..30).map(|step| step as f32 * 0.1) {
        let image = vec3(1.0, -height, 0.0);
        let fresnel = 0.02 + 0.98 * (1.0 - (eye - image).normalize().y).powi(5);
        let found = picture.at(image).x;
        assert!((0.7 * fresnel..fresnel).contains(&found), "{found} against {fresnel} at {height} m");
        assert_eq!(picture.at(image - Vec3::X * 0.6), Vec3::ZERO);
    }
    assert_eq!(picture.at(vec3(1.0, -4.2, 0.0)), Vec3::ZERO);
}

#[test]
fn the_bed_fades_with_depth_and_a_hull_keeps_the_sea_out() {
    let app = from_above(10.0, |world, context| {
        world.spawn((black_sea(),));
        for (x, depth) in [(-3.0, 0.5), (0.0, 2.0), (3.0, 0.5)] {
            world.spawn(glowing_box(context, vec3(x, -depth - 0.05, 0.0), vec3(2.0, 0.1, 2.0), Vec3::ONE));
        }
        world.spawn((Transform::at(Vec3::X * 3.0), KeepsSeaOut(Bounds::around(Vec3::ZERO, Vec3::splat(0.5)))));
    });
    let picture = render(app, &[]);
    for (x, depth) in [(-3.0, 0.5), (0.0, 2.0)] {
        // Down and up again, less what the surface mirrors.
        let through = (-2.0 * depth * Sea::default().absorption).exp() * 0.98;
        assert_near(picture.at(vec3(x, -depth, 0.0)), through, 0.015);
    }
    assert_near(picture.at(Vec3::X * 3.0), Vec3::ONE, 0.001);
}

#[test]
fn foam_lies_along_the_shore_and_not_far_out() {
    let app = from_above(12.0, |world, context| {
        world.spawn((Sea { chop: 0.1, ..black_sea() },));
        let slope = Transform::default().rotated(Quat::from_rotation_z(0.1));
        world.spawn((slope, floor(context, 40.0, Material::matte(Vec3::ZERO)).1));
        world.spawn(sun(vec3(0.0, 1.0, 3.0), 10.0));
    });
    let picture = render(app, &[]);
    let mean = |x: f32| (-50..50).map(|z| picture.at(vec3(x, 0.0, z as f32 * 0.1)).x).sum::<f32>() / 100.0;
    let [edge, wash, open_water] = [-0.25, -1.5, -10.0].map(mean);
    assert!(edge > 0.4 && edge > 1.5 * wash && wash > 0.03 && open_water < 0.01, "{edge}, {wash}, {open_water}");
}

#[test]
fn a_lamp_has_a_streak_far_past_its_range_but_only_in_its_sector() {
    let eye = Transform::at(vec3(0.0, 3.0, 50.0)).looking_at(Vec3::ZERO);
    let app = scene(Camera::with_fov(30.0), eye, |world, _| {
        world.spawn((Sea { chop: 0.1, ..black_sea() },));
        for (x, color, from) in [(-4.0, Vec3::X, 90.0), (4.0, Vec3::Y, 270.0)] {
            let light = Light { glare: 0.3, ..Light::point(color, 30.0, 6.0) };
            world.spawn((Transform::at(vec3(x, 2.0, 0.0)), light, Sector::new(from, from + 180.0)));
        }
    });
    let picture = render(app, &[]);
    // The mean from 15 to 30 m in front of the lamps, on the way to a point between them.
    let toward = |x: f32| {
        (60..120).map(|step| picture.at(vec3(x, 0.0, 0.0).lerp(Vec3::Z * 50.0, step as f32 / 200.0))).sum::<Vec3>()
            / 60.0
    };
    assert!(toward(-4.0).x > 0.05 && toward(0.0).x < 0.1 * toward(-4.0).x, "{} and {}", toward(-4.0), toward(0.0));
    assert_eq!(toward(4.0).y, 0.0);
}

#[test]
fn a_small_model_is_mirrored_whether_or_not_a_shadow_disc_is_in_view() {
    let eye = Transform::at(vec3(0.0, 2.0, 20.0)).looking_at(Vec3::ZERO);
    let app = scene(Camera::with_fov(30.0), eye, |world, context| {
        world.spawn((black_sea(),));
        world.spawn(glowing_box(context, Vec3::Y * 0.75, vec3(0.8, 1.5, 0.1), Vec3::X));
        context.resource_mut::<Ambient>().color = Vec3::Z * 0.01;
    });
    let mut offscreen = open(app, &[]);
    let without = Picture::draw(&mut offscreen).at(Vec3::Y * -0.7).x;
    offscreen.simulation().world.spawn((Transform::at(Vec3::X * 3.0), ShadowDisc::under(1.0)));
    let with = Picture::draw(&mut offscreen);
    assert!(with.has_pass("ao") && without > 0.3 && with.at(Vec3::Y * -0.7).x == without);
    offscreen.finish().unwrap();
}

#[test]
fn chop_softens_a_sectors_edge_evenly_and_still_water_does_not() {
    // The share of an all-round lamp's light that one to starboard gives, so many metres to starboard.
    let shares = |chop: f32| {
        let [screened, open] = [true, false].map(|is_screened| {
            let app = from_above(6.0, move |world, _| {
                world.spawn((Sea { chop, color: Vec3::splat(0.5), ..Sea::default() },));
                let lamp = world.spawn((Transform::at(vec3(0.0, 2.0, 4.0)), Light::point(Vec3::ONE, 100.0, 30.0)));
                if is_screened {
                    world.insert_one(lamp, Sector::new(0.0, 120.0)).unwrap();
                }
            });
            render(app, &[])
        });
        let along = |picture: &Picture, x: f32| steps(40).map(|t| picture.at(vec3(x, 0.0, -2.0 * t)).y).sum::<f32>();
        [-0.5, -0.156, 0.156, 0.5].map(|x| along(&screened, x) / along(&open, x))
    };
    assert!(Vec4::from(shares(0.0)).abs_diff_eq(vec4(0.0, 0.0, 1.0, 1.0), 0.01), "{:?}", shares(0.0));
    // A straight ramp, 48 cm and a pixel of 6 wide.
    assert!(Vec4::from(shares(0.12)).abs_diff_eq(vec4(0.0, 0.21, 0.79, 1.0), 0.04), "{:?}", shares(0.12));
}

#[test]
fn a_shadow_takes_two_fifths_of_the_light_from_deep_water() {
    let app = from_above(10.0, |world, context| {
        world.spawn((Sea::default(),));
        world.spawn(sun(vec3(1.0, 1.0, 0.0), 8.0));
        world.spawn(glowing_box(context, vec3(3.0, 3.0, 0.0), vec3(1.5, 0.1, 1.5), Vec3::ZERO));
    });
    let picture = render(app, &[]);
    assert_near(picture.at(Vec3::ZERO) / picture.at(Vec3::Z * 2.0), Vec3::splat(0.6), 0.02);
}
