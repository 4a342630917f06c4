//! Lamps, sectors, lightmaps and shadow discs.

use std::f32::consts::PI;

use moonwake::bake::{BakeSettings, Job, Lamp, Layout, bake};
use moonwake::prelude::*;
use moonwake_tests::*;

/// What a rough white surface gives for each lux, seen and lit from about straight above: its diffuse
/// light, and the 1% of it that a rough dielectric's highlight adds.
const WHITE_PER_LUX: f32 = 1.01 / PI;

fn toward(bearing: f32) -> Vec3 {
    Vec3::NEG_Z.rotate_y(-bearing.to_radians())
}

#[test]
fn a_lamp_over_a_floor_follows_the_inverse_square_and_its_twin_on_the_cpu() {
    let lamp = Light { cone: Some(Cone::spot(30.0, 60.0)), ..Light::point(vec3(1.0, 0.5, 0.25), 12.0, 6.0) };
    let place = Transform::at(Vec3::Y * 2.0).looking_at(Vec3::ZERO);
    let picture = render(
        from_above(4.0, move |world, context| {
            world.spawn(floor(context, 9.0, Material::default()));
            world.spawn((place, lamp));
        }),
        &[],
    );

    assert_near(
        picture.at(Vec3::ZERO),
        lamp.color * 12.0 / 4.0 * (1.0 - 1.0 / 81.0_f32).powi(2) * WHITE_PER_LUX,
        0.005,
    );
    for x in [0.98, 1.98, 2.98, 3.9] {
        let offset = Vec3::X * x - place.translation;
        let lux = lamp.illuminance(place.rotation.inverse() * offset) * 2.0 / offset.length();
        assert_near(picture.at(Vec3::X * x), lux * WHITE_PER_LUX, 0.006);
    }
}

#[test]
fn with_every_source_off_the_picture_is_black() {
    let unlit = from_above(4.0, |world, context| {
        world.spawn(floor(context, 4.0, Material::default()));
        world.spawn((Sea::default(),));
    });
    for picture in [render(unlit, &["brightness=3"]), render(App::new("empty"), &["antialiasing=msaa"])] {
        assert!(picture.scene.iter().all(|&value| value == 0.0) && picture.screen.iter().all(|&code| code == 0));
    }
}

#[test]
fn a_sector_ends_at_the_same_bearing_on_a_quay_on_water_on_glass_and_on_a_ribbon() {
    const HEADING: f32 = 25.0;
    // Rings around the lamp, each of another surface. The water lies between and beyond them.
    let ring = |inner: f32, outer: f32, y: f32| {
        Mesh::sheet(48, 1, |uv| toward(-360.0 * uv.x) * inner.lerp(outer, uv.y) + Vec3::Y * y)
    };
    for (from, to) in [(0.0, 112.5), (350.0, 10.0), (247.5, 112.5)] {
        let mut app = from_above(10.0, move |world, context| {
            let glass = Material { alpha: 0.5, alpha_mode: moonwake::assets::AlphaMode::Blend, ..Material::default() };
            world.spawn((Transform::default(), model(context, ring(3.5, 5.0, 0.3), Material::default())));
            world.spawn((Transform::default(), model(context, ring(6.5, 7.5, 0.1), glass)));
            world.spawn((Sea::default(),));
            let boat = world.spawn((Transform::default().rotated(Quat::from_rotation_y(-HEADING.to_radians())),));
            world.spawn((
                Parent(boat),
                Transform::at(Vec3::Y * 3.0),
                Light::point(Vec3::ONE, 100.0, 40.0),
                Sector::new(from, to),
            ));
            let style = Style { size: 0.5.into(), softness: Some(0.1), ..Style::default() }.into();
            world.spawn((
                Transform::at(toward(0.0) * 8.5),
                Emitter { rate: 60.0.into(), lifetime: 9.0.into(), style, ..Emitter::default() },
                Trail { ribbon: Ribbon { facing: Facing::Surface, ..Ribbon::default() }, ..Trail::default() },
            ));
        });
        app.add_system(Stage::Simulate, "circle", |world, context| {
            for (transform, _) in world.query_mut::<(&mut Transform, &Trail)>() {
                transform.translation = toward(context.time as f32 * 365.0) * 8.5;
            }
        });
        let mut offscreen = open(app, &[]);
        offscreen.simulation().seek(61).unwrap();
        let picture = Picture::draw(&mut offscreen);
        offscreen.finish().unwrap();

        assert!(
            picture.at(toward(from + HEADING + 8.0) * 8.5).x > 5.0 * picture.at(toward(from + HEADING + 8.0) * 9.5).x,
            "the ribbon shows"
        );
        for (surface, radius, y) in [("quay", 4.6, 0.3), ("water", 5.9, 0.0), ("glass", 7.0, 0.1), ("ribbon", 8.5, 0.0)]
        {
            let light_at = |bearing: f32| picture.at(toward(bearing + HEADING) * radius + Vec3::Y * y).y;
            for (edge, inward) in [(from, 1.0), (to, -1.0)] {
                // The light's integral across the edge says where the edge is, to well under a pixel.
                let lit_degrees = (-40..40).map(|step| light_at(edge + (step as f32 + 0.5) * 0.1) * 0.1).sum::<f32>()
                    / light_at(edge + inward * 4.0);
                assert!(
                    (lit_degrees - 4.0).abs() < 0.5,
                    "on {surface} the edge at {edge} is {} degrees out",
                    lit_degrees - 4.0
                );
                assert_eq!(light_at(edge - inward * 4.0), 0.0);
            }
        }
    }
}

#[test]
fn no_lamp_is_dropped_from_a_crowded_cluster_or_from_behind_the_camera() {
    let app = from_above(2.0, |world, context| {
        world.spawn(floor(context, 9.0, Material::default()));
        world.extend((0..300).map(|_| (Transform::at(Vec3::Y * 3.0), Light::point(Vec3::ONE, 0.03, 100.0))));
    });
    assert_near(render(app, &[]).at(Vec3::ZERO), Vec3::splat(WHITE_PER_LUX), 0.003);
}

#[test]
fn glare_shows_only_from_inside_the_sector() {
    let glare_from = |bearing: f32| {
        let lamp = (
            Transform::default(),
            Light { glare: 1.0, ..Light::point(Vec3::X, 30.0, 12.0) },
            Sector::new(247.5, 360.0),
        );
        let eye = Transform::at(toward(bearing) * 30.0).looking_at(Vec3::ZERO);
        render(scene(Camera::default(), eye, move |world, _| world.extend([lamp])), &[]).at(Vec3::ZERO).x
    };
    assert!(glare_from(355.0) > 1.0);
    assert_eq!([glare_from(5.0), glare_from(180.0)], [0.0; 2]);
}

#[test]
fn a_baked_lamp_is_counted_once_and_casts_its_shadow() {
    let lamp = (Transform::at(Vec3::Y * 2.0), Light { baked: true, ..Light::point(Vec3::ONE, 12.0, 100.0) });
    let board = Mesh::plane(Vec2::splat(0.5)).moved(vec3(1.0, 1.0, 0.0));
    let mut job = Job { lamps: vec![Lamp::new(lamp.0, lamp.1)], ..Job::default() };
    job.add(Mesh::plane(Vec2::splat(8.0)));
    job.add(board);
    let settings = BakeSettings { layout: Layout::Density(16.0), bounces: 0, ..Default::default() };
    let baked = bake(&job, &settings, &Default::default()).unwrap();
    let app = from_above(4.0, move |world, context| {
        let lightmap = Lightmap(context.resource_mut::<Assets>().lightmaps.add(baked.pages[0].clone()));
        world.spawn((
            Transform::default(),
            model(context, baked.patches[0].mesh(&job.meshes[0]), Material::default()),
            lightmap,
        ));
        world.spawn(lamp);
    });
    let picture = render(app, &[]);
    assert!(picture.has_pass("lightmapped") && !picture.has_pass("dynamic"));
    assert_near(picture.at(Vec3::ZERO), Vec3::splat(3.0 * WHITE_PER_LUX), 0.01);
    assert_near(
        picture.at(Vec3::X * -1.98),
        Vec3::splat(12.0 * 2.0 / 1.98_f32.hypot(2.0).powi(3) * WHITE_PER_LUX),
        0.01,
    );
    // The board's shadow is twice its size: from 1.5 m to 2.5 m.
    assert!([1.65, 2.35].iter().all(|&x| picture.at(Vec3::X * x) == Vec3::ZERO));
    assert!([1.35, 2.65].iter().all(|&x| picture.at(Vec3::X * x).x > 0.15));
}

#[test]
fn a_shadow_disc_blocks_ambient_light_only_and_follows_a_slope() {
    let slope = Quat::from_rotation_z(0.4);
    let picture = |has_disc: bool, sunlight: f32, method: &str| {
        let app = from_above(3.0, move |world, context| {
            context.resource_mut::<Sky>().airglow = Vec3::ONE;
            world.spawn((Transform::default().rotated(slope), floor(context, 20.0, Material::default()).1));
            world.extend(
                has_disc.then_some((Transform::default(), ShadowDisc { radius: 2.0, ..ShadowDisc::under(1.0) })),
            );
            world.spawn(sun(Vec3::Y, sunlight));
        });
        render(app, &[method])
    };
    for method in ["antialiasing=off", "antialiasing=msaa"] {
        let [open, shaded, sunny_open, sunny_shaded] =
            [(false, 0.0), (true, 0.0), (false, 2.0), (true, 2.0)].map(|(disc, sun)| picture(disc, sun, method));
        assert!(shaded.has_pass("ao") && !open.has_pass("ao"));
        for (x, blocked) in [(0.0, 0.3), (1.0, 0.225), (-1.0, 0.225), (-2.1, 0.0)] {
            let point = vec3(x, x * 0.4_f32.tan(), 0.0);
            assert_near(shaded.at(point) / open.at(point), Vec3::splat(1.0 - blocked), 0.008);
            assert_near(sunny_open.at(point) - sunny_shaded.at(point), open.at(point) - shaded.at(point), 0.003);
        }
    }
}
