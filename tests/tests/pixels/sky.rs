//! The air, the clouds, the moon and the stars.

use moonwake::app::{Offscreen, Options};
use moonwake::prelude::*;
use moonwake_tests::*;

const NIGHT: Sky = Sky {
    sun: Luminary { illuminance: 0.0, disc: 0.0, ..Luminary::SUN },
    moon: Luminary::MOON,
    stars: 2.0,
    ..Sky::DAY
};

fn gazing(sky: Sky, fov: f32, toward: Vec3) -> Offscreen {
    let mut app = scene(Camera::with_fov(fov), Transform::default().looking_at(toward), |_, _| {});
    app.insert_resource(sky).insert_resource(Exposure::suiting(8.0));
    open(app, &[])
}

fn place_camera(offscreen: &mut Offscreen, place: Transform) {
    for (transform, _) in offscreen.simulation().world.query_mut::<(&mut Transform, &Camera)>() {
        *transform = place;
    }
}

fn under(offscreen: &mut Offscreen, sky: Sky) -> Picture {
    offscreen.simulation().resources.insert(sky);
    Picture::draw(offscreen)
}

fn total(picture: &Picture) -> f32 {
    picture.scene.iter().sum()
}

/// The summed difference of two pictures, over the first's total.
fn difference(one: &Picture, other: &Picture) -> f32 {
    one.scene.iter().zip(other.scene.iter()).map(|(one, other)| (one - other).abs()).sum::<f32>() / total(one)
}

#[test]
fn the_moon_is_2_2_degrees_wide_on_its_lights_direction_with_its_seas_in_place() {
    let toward = Luminary::MOON.direction();
    let mut offscreen = gazing(Sky { moon: Luminary::MOON, ..Sky::default() }, 3.0, toward);
    let picture = Picture::draw(&mut offscreen);
    offscreen.finish().unwrap();
    let disc: Vec<_> = picture.scene.enumerate_pixels().filter(|(.., pixel)| pixel[1] > 0.2).collect();
    let radius = (disc.len() as f32 / std::f32::consts::PI).sqrt();
    let centre = disc.iter().map(|&(x, y, _)| vec2(x as f32, y as f32) + 0.5).sum::<Vec2>() / disc.len() as f32;
    assert!((2.0 * radius * 3.0 / 192.0 - 2.2).abs() < 0.03 && centre.distance(Vec2::splat(96.0)) < 0.3);

    let at = |(latitude, longitude): (f32, f32)| {
        let (north, east) = (latitude.to_radians(), longitude.to_radians());
        let pixel = (centre + vec2(north.cos() * east.sin(), -north.sin()) * radius).as_uvec2();
        picture.scene.get_pixel(pixel.x, pixel.y)[1]
    };
    let (uplands, tycho) = (at((-25.0, 12.0)), at((-43.3, -11.2)));
    // Imbrium, Serenitatis, Tranquillitatis, Crisium and Procellarum.
    let seas = [(32.8, -15.6), (28.0, 17.5), (8.5, 31.4), (17.0, 59.1), (18.4, -57.4)].map(at);
    assert!(seas.iter().all(|&sea| sea < 0.65 * uplands) && tycho > 1.2 * uplands, "{seas:?}, {uplands}, {tycho}");
}

#[test]
fn the_moon_and_the_stars_show_no_parallax_and_stars_twinkle_and_shoot() {
    let (sky, toward) = (Sky { air: 0.0, airglow: Vec3::ZERO, ..NIGHT }, Luminary::MOON.direction());
    let mut offscreen = gazing(Sky { shooting_stars: 0.0, ..sky }, 50.0, toward);
    let mut from = |eye: Vec3, step| {
        offscreen.simulation().seek(step).unwrap();
        place_camera(&mut offscreen, Transform::at(eye).rotated(Transform::default().looking_at(toward).rotation));
        Picture::draw(&mut offscreen)
    };
    from(Vec3::ZERO, 0);
    let (here, later, far) = (from(Vec3::ZERO, 10), from(Vec3::ZERO, 30), from(vec3(800.0, 0.0, 600.0), 10));
    assert!(here.scene.pixels().filter(|pixel| pixel[1] > 0.0).count() > 400);
    assert!(difference(&here, &far) < 1e-3);
    let changes =
        || here.scene.iter().zip(later.scene.iter()).filter(|(was, _)| **was > 1e-3).map(|(was, is)| is / was);
    assert!(changes().any(|change| change > 1.3) && changes().any(|change| change < 0.75));

    let at_its_best = |step| Some((step, sky.shooting_star(step as f64 / 60.0).filter(|star| star.brightness == 1.0)?));
    let (step, star) = (100..1000_u64).find_map(at_its_best).unwrap();
    offscreen.simulation().seek(step - 1).unwrap();
    place_camera(&mut offscreen, Transform::default().looking_at(star.head));
    let picture = under(&mut offscreen, sky);
    let around = |share: f32| {
        let pixel = picture.view.project(star.tail.lerp(star.head, share)).unwrap().round().as_uvec2();
        (0..4).map(|index| picture.scene.get_pixel(pixel.x - index % 2, pixel.y - index / 2)[1]).sum::<f32>()
    };
    assert!(around(1.0) > 3.0 * around(0.6) && around(0.6) > 0.05 && around(-0.2) == 0.0);
    offscreen.finish().unwrap();
}

#[test]
fn clouds_hide_the_moon_and_take_its_light_and_the_sunsets() {
    let toward = Luminary::MOON.direction();
    let mut offscreen = gazing(NIGHT, 40.0, toward);
    let clear = under(&mut offscreen, Sky { cloud_cover: 0.0, ..NIGHT });
    let surround = clear.at(toward + Vec3::X * 0.3);
    assert!(surround.z > 3.0 * surround.x && surround.z > 5.0 * NIGHT.airglow.z, "a deep blue, not {surround}");

    let overcast = Sky { cloud_cover: 1.0, ..NIGHT };
    let hidden = under(&mut offscreen, overcast);
    assert!(hidden.at(toward).y < 0.2 * clear.at(toward).y);
    let unlit = under(&mut offscreen, Sky { moon: Luminary { illuminance: 0.0, ..NIGHT.moon }, ..overcast });
    assert!(total(&hidden) > 5.0 * total(&unlit));
    assert!(unlit.scene.iter().all(|&light| light < 0.035), "no star shows through");

    // High up the clear air is blue, and only clouds are red.
    let evening = Sky { sun: Luminary { bearing: -12.0, elevation: 0.0, ..Luminary::SUN }, ..Sky::DAY };
    let mut reddish = |cloud_cover| {
        let picture = under(&mut offscreen, Sky { cloud_cover, ..evening });
        picture.scene.pixels().take(96 * 192).filter(|pixel| pixel[0] > 1.3 * pixel[2]).count()
    };
    assert!(reddish(0.0) == 0 && reddish(0.6) > 2000);
    offscreen.finish().unwrap();
}

#[test]
fn the_sea_and_the_ambient_light_get_the_clouds() {
    let mut app =
        scene(Camera::with_fov(30.0), Transform::at(Vec3::Y * 5.0).looking_at(Vec3::Z * -12.0), |world, context| {
            world.spawn((Sea { color: Vec3::ZERO, ..Sea::default() },));
            let block = model(context, Mesh::cuboid(Vec3::ONE), Material::matte(Vec3::ONE));
            world.spawn((Transform::at(vec3(0.0, 1.0, -12.0)), block));
        });
    app.insert_resource(Exposure::suiting(8.0));
    let mut offscreen = open(app, &["debug.view=ambient"]);
    let [clear, cloudy] = [0.0, 0.7].map(|cloud_cover| under(&mut offscreen, Sky { cloud_cover, ..Sky::DAY }));
    offscreen.finish().unwrap();
    for point in [vec3(0.0, 1.5, -12.0), vec3(2.0, 0.0, -10.0)] {
        let warmth = |picture: &Picture| picture.at(point).x / picture.at(point).z;
        assert!(warmth(&cloudy) > 1.2 * warmth(&clear), "{} and {} at {point}", warmth(&clear), warmth(&cloudy));
    }
}

#[test]
fn drifting_clouds_under_a_setting_sun_are_the_same_played_or_sought() {
    let mut app = scene(Camera::with_fov(50.0), Transform::default().looking_at(vec3(0.5, 0.4, 1.0)), |_, _| {});
    app.insert_resource(Exposure::suiting(8.0));
    for stage in [Stage::Start, Stage::Simulate] {
        app.add_system(stage, "sunset", |_, context| {
            let sun = Luminary { elevation: 8.0 - 0.58 * context.time as f32, ..Luminary::SUN };
            *context.resource_mut::<Sky>() = Sky { sun, wind: vec2(11.0, 4.0), ..Sky::DAY };
        });
    }
    let mut offscreen = open(app, &[]);
    let start = Picture::draw(&mut offscreen);
    // Half way through a fade between two maps that were marched slice by slice.
    (1..320).for_each(|_| offscreen.draw().unwrap());
    let played = Picture::draw(&mut offscreen);
    offscreen.simulation().seek(400).unwrap();
    offscreen.draw().unwrap();
    offscreen.simulation().seek(319).unwrap();
    let sought = Picture::draw(&mut offscreen);
    offscreen.finish().unwrap();
    let (moved, error) = (difference(&played, &start), difference(&played, &sought));
    assert!(moved > 0.05 && error < 0.02, "{moved}, {error}");
}

#[test]
fn haze_trades_a_walls_light_for_the_skys_with_distance() {
    let mut app = scene(Camera::with_fov(20.0), Transform::default(), |world, context| {
        let wall = model(context, Mesh::cuboid(vec3(40.0, 40.0, 0.1)), Material::glowing(Vec3::X));
        world.extend([vec3(-21.0, 0.0, -100.0), vec3(21.0, 0.0, -400.0)].map(|place| (Transform::at(place), wall)));
    });
    app.insert_resource(Sky { airglow: Vec3::Z * 0.1, haze: 0.002, ..Sky::default() });
    let picture = render(app, &[]);
    for point in [vec3(-3.0, -1.0, -100.0), vec3(5.0, -4.0, -400.0)] {
        let left = (-0.002 * point.length()).exp();
        // Airglow is 2.6 times as bright at the horizon.
        let found = picture.at(point);
        assert_near(found, vec3(left, 0.0, found.z), 0.005);
        assert!((0.0..0.02).contains(&(found.z - 0.25 * (1.0 - left))), "{found}");
    }
}

#[test]
fn from_the_bay_the_picture_darkens_from_day_to_dusk_to_moonlight_to_dark_where_airglow_shows() {
    let options = Options { size: Some([160, 90].into()), camera: Some("bay".into()), ..Options::default() };
    let mut offscreen = night_beach::app().offscreen(Options { quality: Some("low".into()), ..options }).unwrap();
    let [day, dusk, dark, moonlight] = [0.0, 30.25, 70.0, 113.0].map(|seconds| {
        offscreen.simulation().seek((seconds * 60.0) as u64).unwrap();
        Picture::draw(&mut offscreen).screen
    });
    offscreen.finish().unwrap();
    let means = [&day, &dusk, &moonlight, &dark].map(|shown| shown.iter().map(|&code| f32::from(code)).sum::<f32>());
    assert!(means.is_sorted_by(|before, after| before > after) && means[2] < 0.6 * means[0], "{means:?}");

    let mut high_sky: Vec<_> = dark.pixels().take(160 * 30).map(|pixel| pixel[1]).collect();
    high_sky.sort_unstable();
    let (darker, brighter) = (high_sky[high_sky.len() / 5], high_sky[high_sky.len() * 4 / 5]);
    assert!(darker >= 6 && brighter <= 20, "codes {darker} to {brighter}");
}
