//! Ambient light and reflections, from the sky, a panorama or one colour.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use moonwake::prelude::*;
use moonwake_tests::*;

/// A unit sphere with nothing hidden, seen from +Z.
fn sphere(ambient: Ambient, roughness: f32, metallic: f32) -> App {
    let lens = Camera { orthographic_height: Some(2.4), ..Camera::default() };
    scene(lens, Transform::at(Vec3::Z * 5.0), move |world, context| {
        *context.resource_mut::<Ambient>() = ambient.clone();
        let open = context.resource_mut::<Assets>().textures.add(Texture::data(1, |_| Vec4::ONE));
        let material = Material { roughness, metallic, occlusion_texture: Some(open.into()), ..Material::default() };
        world.spawn((Transform::default(), model(context, Mesh::ellipsoid(Vec3::ONE, 96), material)));
    })
}

fn panorama(radiance: impl Fn([u32; 2]) -> f32 + Sync) -> Ambient {
    let map = EnvironmentMap::new([512, 256].into(), |pixel| Vec3::splat(radiance(pixel.into())));
    Ambient { map: Some(Arc::new(map)), ..Ambient::default() }
}

#[test]
fn white_spheres_vanish_under_a_uniform_sky() {
    let ambient = Ambient { intensity: 2.0, ..panorama(|_| 0.4) };
    for (roughness, metallic) in [(0.0, 0.0), (0.33, 0.0), (1.0, 0.0), (0.0, 1.0), (0.5, 0.5), (0.9, 1.0)] {
        let picture = render(sphere(ambient.clone(), roughness, metallic), &["reflections.blend=true"]);
        picture.scene.pixels().for_each(|pixel| assert_near(pixel.0.into(), [0.8; 3], 0.008));
    }
}

#[test]
fn a_one_pixel_sun_lights_by_the_cosine_and_blurs_with_roughness() {
    // On the horizon at +X, and then turned to +Z, with π lux. Its radiance is far beyond half floats.
    let radiance = PI / (TAU / 512.0 * PI / 256.0);
    let sun = panorama(|pixel| if pixel == [384, 128] { radiance * 1e6 } else { 0.0 });
    let ambient = Ambient { intensity: 1e-6, bearing: 90.0, ..sun };
    let toward = |angle: f32| vec3(0.6 * angle.sin(), 0.8 * angle.sin(), angle.cos());

    let matte = render(sphere(ambient.clone(), 1.0, 0.0), &[]);
    for angle in (0..12).map(|step| step as f32 * 0.1) {
        let expected = 0.96 * angle.cos() + 0.04 * (2.0 * angle).cos().max(0.0);
        assert_near(matte.at(toward(angle)), [expected; 3], 0.025);
    }

    let mut last_peak = f32::MAX;
    for roughness in [0.2, 0.3, 0.4, 0.6, 0.8] {
        let metal = render(sphere(ambient.clone(), roughness, 1.0), &["reflections.blend=true"]);
        let outward: Vec<f32> = (0..20).map(|step| metal.at(toward(0.02 + step as f32 * 0.03)).x).collect();
        assert!(outward.is_sorted_by(|inner, outer| inner > outer), "speckles at {roughness}: {outward:?}");
        assert!(outward[0] < std::mem::replace(&mut last_peak, outward[0]));
    }
}

#[test]
fn with_no_cube_the_ambient_colour_is_bluer_from_above() {
    let picture = render(sphere(Ambient { color: Vec3::splat(0.5), ..Ambient::default() }, 1.0, 0.0), &[]);
    for height in [-0.7_f32, 0.0, 0.7] {
        let expected = 0.5 * (1.0 + 0.4 * height * vec3(0.0, 0.5, 1.0));
        assert_near(picture.at(vec3(0.0, height, (1.0 - height * height).sqrt())), expected, 0.005);
    }
}

#[test]
fn the_cube_follows_the_sky_in_the_same_frame_and_rests_with_it() {
    let app = from_above(4.0, |world, context| {
        context.resource_mut::<Ambient>().color = Vec3::splat(9.0);
        world.spawn(floor(context, 9.0, Material { terrain: true, ..Material::matte(Vec3::splat(0.25)) }));
    });
    let mut offscreen = open(app, &[]);
    for glow in [vec3(1.0, 0.5, 0.0), vec3(0.0, 0.1, 0.2)] {
        offscreen.simulation().resources.insert(Sky { airglow: glow, ..Sky::default() });
        let (changed, still) = (Picture::draw(&mut offscreen), Picture::draw(&mut offscreen));
        assert!(changed.has_pass("atmosphere") && !still.has_pass("atmosphere") && changed.scene == still.scene);
        // Airglow is 1 + 1.6 (1 - y)⁵, whose mean by the cosine is 1 + 1.6 / 21. The hand-set colour adds nothing.
        let expected = glow * (1.0 + 1.6 / 21.0) * (0.96 * 0.25 + 0.04);
        assert_near(changed.at(Vec3::ZERO), expected, 0.02 * expected.max_element());
    }
    offscreen.finish().unwrap();
}

#[test]
fn the_ground_sends_the_sun_back_up() {
    let app = scene(Camera::default(), Transform::at(Vec3::NEG_Y * 5.0).looking_at(Vec3::ZERO), |world, context| {
        let sun = Luminary { elevation: 30.0, color: Vec3::ONE, illuminance: 2.0 * PI, ..Luminary::default() };
        context.insert_resource(Sky {
            sun,
            airglow: Vec3::splat(1e-5),
            ground_color: vec3(0.8, 0.4, 0.2),
            ..Sky::default()
        });
        world.spawn((Transform::default(), model(context, Mesh::cuboid(Vec3::ONE), Material::default())));
    });
    assert_near(render(app, &[]).at(Vec3::NEG_Y * 0.5), [0.4, 0.2, 0.1], 0.012);
}
