//! The far sea and sand stay steady, and the moon's path does not depend on the resolution.

use std::f32::consts::TAU;

use image::Rgb32FImage;
use moonwake::app::Offscreen;
use moonwake::prelude::*;
use moonwake_tests::*;

/// With this lens, a pixel spans what it does in the demo at 640x360.
const FOV: f32 = 12.0;
const SIDE: u32 = 96;

/// The rows that show what is more than 60 m away, but for the horizon.
const FAR_ROWS: std::ops::Range<u32> = 20..46;

fn eye(panned_pixels: f32) -> Transform {
    let turn = Quat::from_rotation_y(panned_pixels * FOV.to_radians() / SIDE as f32);
    Transform::at(Vec3::Y * 4.0).rotated(turn * Quat::from_rotation_x(-4_f32.to_radians()))
}

fn sea(chop: f32) -> Sea {
    Sea { waves: Waves::new(vec2(0.3, 1.0), 15.0, chop), chop, ..Sea::default() }
}

fn moonlit(elevation: f32, spawn: impl Fn(&mut World, &mut Context) + 'static) -> App {
    scene(Camera::with_fov(FOV), eye(0.0), move |world, context| {
        world.spawn(sun(Vec3::NEG_Z.rotate_x(elevation.to_radians()), 0.3));
        spawn(world, context);
    })
}

fn searchlit(chop: f32) -> App {
    scene(Camera::with_fov(FOV), eye(0.0), move |world, _| {
        let light = Light { cone: Some(Cone::spot(3.0, 6.0)), ..Light::point(Vec3::ONE, 2000.0, 500.0) };
        world.spawn((Transform::at(vec3(0.0, 4.0, -200.0)).looking_at(Vec3::Z * -90.0), light));
        world.spawn((sea(chop),));
    })
}

/// The same moment each time, at `SIDE` pixels.
fn take(offscreen: &mut Offscreen, panned_pixels: f32) -> Rgb32FImage {
    if offscreen.simulation().step_count() == 0 {
        offscreen.draw().unwrap();
    }
    offscreen.simulation().seek(0).unwrap();
    move_camera(&mut offscreen.simulation().world, eye(panned_pixels));
    offscreen.draw().unwrap();
    let fine = offscreen.scene_picture().unwrap();
    let factor = fine.width() / SIDE;
    Rgb32FImage::from_fn(SIDE, SIDE, |x, y| {
        let block = (0..factor * factor).map(|at| fine[(x * factor + at % factor, y * factor + at / factor)][1]);
        [block.sum::<f32>() / (factor * factor) as f32; 3].into()
    })
}

/// How far the far pixels stray from a steady change under a pan of 0.9 pixels, over their light.
fn flicker(offscreen: &mut Offscreen) -> f32 {
    let [before, midway, after] = [0.0, 0.45, 0.9].map(|pan| take(offscreen, pan));
    let far = || FAR_ROWS.flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    let light: f32 = far().map(|pixel| before[pixel][1]).sum();
    assert!(light > 1.0, "the far pixels are lit");
    far().map(|pixel| (before[pixel][1].midpoint(after[pixel][1]) - midway[pixel][1]).abs()).sum::<f32>() / light
}

#[test]
fn the_distance_fade_takes_three_quarters_of_the_flicker_from_sea_and_sand() {
    let sand = moonlit(12.0, |world, context| {
        let ripples = Texture::normals(64, |uv| 0.02 * ((2.0 * uv.x + 0.3 * noise(uv * 2.0, 2, 1)) * TAU).sin());
        let normal_texture = Some(context.resource_mut::<Assets>().textures.add(ripples).into());
        let mut ground = Mesh::plane(Vec2::splat(4000.0));
        ground.uvs = ground.positions.iter().map(|position| position.xz() / 30.0).collect();
        let material = Material { terrain: true, roughness: 0.6, normal_texture, ..Material::default() };
        world.spawn((Transform::default(), model(context, ground, material)));
    });
    let water = moonlit(8.0, |world, _| world.extend([(sea(0.12),)]));
    for (name, app) in [("moonlit sea", water), ("searchlit sea", searchlit(0.12)), ("sand", sand)] {
        let mut offscreen = open_at(app, SIDE, &["shadows=off"]);
        let faded = flicker(&mut offscreen);
        offscreen.simulation().settings.prefer(&moonwake::settings::DISTANCE_FADE, false);
        let unfaded = flicker(&mut offscreen);
        println!("{name}: {faded} against {unfaded}");
        assert!(faded < 0.25 * unfaded, "the {name} flickers by {faded}, and by {unfaded} with no fade");
        offscreen.finish().unwrap();
    }
}

#[test]
fn a_path_of_light_has_the_width_the_brightness_and_the_steadiness_of_a_supersampled_one() {
    let moon = |elevation, chop| move || moonlit(elevation, move |world, _| world.extend([(sea(chop),)]));
    let cases: [(&str, &dyn Fn() -> App); 3] =
        [("moon", &moon(10.0, 0.12)), ("low moon", &moon(3.0, 0.02)), ("searchlight", &|| searchlit(0.02))];
    for (name, app) in cases {
        let [plain, fine] = [SIDE, 4 * SIDE].map(|side| {
            let mut offscreen = open_at(app(), side, &[]);
            let (picture, flicker) = (take(&mut offscreen, 0.0), flicker(&mut offscreen));
            offscreen.finish().unwrap();
            let moment = |power| {
                picture.enumerate_pixels().map(|(x, _, pixel)| pixel[1] * (x as f32 - 47.5).powi(power)).sum::<f32>()
            };
            vec3(moment(0), (moment(2) / moment(0)).sqrt(), flicker)
        });
        let ratio = plain / fine;
        println!("{name}: {plain} against {fine}");
        assert!(ratio.xy().abs_diff_eq(Vec2::ONE, 0.15) && ratio.z < 1.5, "the {name} has {plain} against {fine}");
    }
}
