//! Adaptation and its lock, bloom, the tone curve and dither.

use moonwake::app::Offscreen;
use moonwake::prelude::*;
use moonwake_tests::*;

/// The code that the screen gives a share of white under the tone curve's shoulder.
fn code_of(share: f32) -> f32 {
    255.0 * moonwake_tests::srgb(share)
}

fn mean_code(picture: &Picture) -> f32 {
    picture.screen.iter().map(|&code| f32::from(code)).sum::<f32>() / picture.screen.len() as f32
}

/// One pixel is a metre of the floor.
fn flat(spawn: impl Fn(&mut World, &mut Context) + 'static) -> App {
    let lens = Camera { orthographic_height: Some(192.0), ..Camera::default() };
    scene(lens, Transform::at(Vec3::Y * 10.0).looking_at(Vec3::ZERO), spawn)
}

/// Gives the scene's one model another glow.
fn set_glow(offscreen: &mut Offscreen, glow: Vec3) {
    let simulation = offscreen.simulation();
    let material = simulation.resources.get_mut::<Assets>().materials.add(Material::glowing(glow));
    simulation.world.query_mut::<&mut Model>().into_iter().for_each(|model| model.material = material);
}

#[test]
fn the_camera_starts_adapted_follows_the_mean_between_its_limits_and_leaves_the_scene_in_candela() {
    let mut app = flat(|world, context| world.extend([floor(context, 200.0, Material::glowing(Vec3::splat(0.36)))]));
    app.insert_resource(Adaptation { opens: 1.0, closes: 2.0 });
    let mut offscreen = open(app, &[]);
    let first = Picture::draw(&mut offscreen);
    assert!(first.has_pass("exposure") && (mean_code(&first) - code_of(0.18)).abs() < 0.5);
    assert_near(first.at(Vec3::ZERO), [0.36; 3], 0.001);

    // From one stop closed to one stop open, of which 1 / e is left after 0.6 s.
    set_glow(&mut offscreen, Vec3::splat(0.09));
    (1..36).for_each(|_| offscreen.draw().unwrap());
    let expected = code_of(0.09 * (1.0 - 2.0 / std::f32::consts::E).exp2());
    assert!((mean_code(&Picture::draw(&mut offscreen)) - expected).abs() < 0.5);

    // A seek settles it, as far as the limits let it go.
    for (step, glow, shown) in [(100, 0.02, 0.04), (200, 1.6, 0.4)] {
        offscreen.simulation().seek(step).unwrap();
        set_glow(&mut offscreen, Vec3::splat(glow));
        assert!((mean_code(&Picture::draw(&mut offscreen)) - code_of(shown)).abs() < 0.5, "{glow} cd/m²");
    }

    offscreen.simulation().settings.set("exposure.ev100", "3", moonwake::settings::Source::CommandLine).unwrap();
    let fixed = Picture::draw(&mut offscreen);
    assert!(!fixed.has_pass("exposure") && (mean_code(&fixed) - code_of(1.6 / 9.6)).abs() < 0.5);
    offscreen.finish().unwrap();
}

#[test]
fn after_the_lock_doubling_a_lamp_doubles_its_pixels_and_the_exposure_stays() {
    const BY_DAY: Adaptation = Adaptation { opens: 3.0, closes: 1.0 };
    assert_eq!([0.0, 4.0].map(|seconds| BY_DAY.locking(seconds)), [BY_DAY, Adaptation { opens: 1.5, closes: 0.5 }]);
    let mut app = from_above(4.0, |world, context| {
        world.spawn(floor(context, 9.0, Material::matte(Vec3::splat(0.5))));
        world.spawn((Transform::at(Vec3::Y * 2.0), Light::point(Vec3::ONE, 4.0, 50.0)));
    });
    app.insert_resource(BY_DAY.locking(8.0));
    let mut offscreen = open(app, &[]);
    let single = Picture::draw(&mut offscreen);
    offscreen.simulation().world.query_mut::<&mut Light>().into_iter().for_each(|light| light.intensity *= 2.0);
    let double = Picture::draw(&mut offscreen);
    offscreen.finish().unwrap();

    assert!(single.scene.iter().zip(double.scene.iter()).all(|(one, two)| (two / one - 2.0).abs() < 0.005));
    for picture in [single, double] {
        let (light, code) = (picture.scene.get_pixel(96, 96)[0], picture.screen.get_pixel(96, 96)[0]);
        assert!(!picture.has_pass("exposure") && (f32::from(code) - code_of(light)).abs() < 1.3);
    }
}

#[test]
fn a_lamp_of_one_pixel_blooms_in_its_own_colour_and_as_much_wherever_it_falls() {
    const RED: Vec3 = vec3(200.0, 4.0, 2.0);
    let mut offscreen =
        open(flat(|world, context| world.extend([floor(context, 1.0, Material::glowing(RED))])), &["bloom=true"]);
    let glows = [0, 1, 2, 3, 4].map(|shift| {
        for (place, _) in offscreen.simulation().world.query_mut::<(&mut Transform, &Model)>() {
            place.translation = vec3(0.5 + shift as f32, 0.0, 0.5);
        }
        let picture = Picture::draw(&mut offscreen);
        assert_eq!(picture.scene.pixels().filter(|pixel| pixel[0] > 0.0).count(), 1, "the scene has no bloom");
        let [red, green, _] = picture.screen.get_pixel(96 + shift, 100).0;
        assert!(red > 50 && green < red / 6, "{red}, {green} beside the lamp");
        let linear = |code: u8| ((f32::from(code) / 255.0 + 0.055) / 1.055).powf(2.4);
        picture.screen.pixels().filter(|pixel| pixel[0] > 10).map(|pixel| linear(pixel[0])).sum::<f32>()
    });
    assert!(glows.iter().all(|glow| (glow / glows[0] - 1.0).abs() < 0.03), "{glows:?}");

    set_glow(&mut offscreen, Vec3::splat(0.6));
    assert_eq!(Picture::draw(&mut offscreen).screen.pixels().filter(|pixel| pixel[0] > 0).count(), 1);
    offscreen.finish().unwrap();
}

#[test]
fn red_and_green_lamps_keep_their_colour_ten_times_over_white() {
    let mut offscreen =
        open(flat(|world, context| world.extend([floor(context, 200.0, Material::glowing(Vec3::ONE))])), &[]);
    for (color, strongest) in [(vec3(1.0, 0.02, 0.01), 0), (vec3(0.02, 1.0, 0.1), 1)] {
        set_glow(&mut offscreen, color * 10.0);
        let mut codes = Picture::draw(&mut offscreen).screen.get_pixel(96, 96).0;
        assert!(std::mem::take(&mut codes[strongest]) > 245 && codes.iter().all(|&code| code < 175), "{codes:?}");
    }
    offscreen.finish().unwrap();
}

#[test]
fn a_night_sky_of_a_few_codes_has_no_bands() {
    let app = scene(Camera::with_fov(60.0), Transform::default().looking_at(vec3(0.0, 0.6, -1.0)), |_, context| {
        context.resource_mut::<Sky>().airglow = vec3(0.0006, 0.001, 0.0016);
    });
    let picture = render(app, &[]);
    // A band would be half a code from the light that it stands for, over some patch.
    let mut span = (f32::MAX, 0.0_f32);
    for (channel, row) in (0..3).flat_map(|channel| (0..48).map(move |row| (channel, row * 4))) {
        let patch = || (0..64).map(|index| (88 + index % 16, row + index / 16));
        let shown = patch().map(|(x, y)| f32::from(picture.screen.get_pixel(x, y)[channel])).sum::<f32>() / 64.0;
        let exact = patch().map(|(x, y)| code_of(picture.scene.get_pixel(x, y)[channel])).sum::<f32>() / 64.0;
        assert!((shown - exact).abs() < 0.2, "{shown} for {exact}");
        span = (span.0.min(exact), span.1.max(exact));
    }
    assert!(span.0 < 2.5 && span.1 > 12.0, "{span:?}");
}
