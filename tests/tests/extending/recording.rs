//! Recording a program's scene, which is a square that crosses the picture at a known speed.

use std::fs;
use std::path::Path;
use std::process::Command;

use moonwake::app::Options;
use moonwake::glam::UVec2;
use moonwake::prelude::*;
use moonwake_tests::{floor, from_above};

/// The square's left edge starts at the picture's, and moves by 600 pixels a second.
fn record(path: &Path, fps: f64, frames: u64) -> moonwake::Result {
    let mut app = from_above(32.5, |world, context| {
        let (_, square) = floor(context, 100.0, Material { color: Vec3::X, unlit: true, ..Material::default() });
        world.spawn((Transform::at(Vec3::X * 17.5), square));
    });
    app.add_system(Stage::Simulate, "slide", |world, context| {
        for (transform, _) in world.query_mut::<(&mut Transform, &Model)>() {
            transform.translation.x += 600.0 * context.dt;
        }
    });
    let (record, size) = (Some(path.into()), Some(UVec2::splat(65)));
    let (set, quality) = (vec!["bloom=off".into()], Some("low".into()));
    app.run_with(Options { record, size, set, quality, fps: Some(fps), frames: Some(frames), ..Options::default() })
}

#[test]
fn frames_fall_between_steps_and_never_mix_with_an_earlier_films() {
    let folder = tempfile::tempdir().unwrap();
    let frames = folder.path().join("frames");
    record(&frames, 40.0, 4).unwrap();
    let edge = |number| {
        let picture = image::open(frames.join(format!("frame-00000{number}.png"))).unwrap().into_rgb8();
        (0..65).position(|x| picture.get_pixel(x, 32)[0] > 100)
    };
    assert_eq!([0, 1, 2, 3].map(edge), [0, 15, 30, 45].map(Some));
    assert!(record(&frames, 60.0, 9).unwrap_err().to_string().contains("holds frames already"));
    assert_eq!((edge(1), fs::read_dir(&frames).unwrap().count()), (Some(15), 4));
}

#[test]
#[cfg(unix)]
fn a_video_has_every_frame_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("-y pipe:1 %d.mp4");
    record(&path, 25.0, 3).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let mut decode = Command::new("ffmpeg");
    decode.args("-v error -i pipe:0 -f rawvideo -pix_fmt rgb24 pipe:1".split(' '));
    let pixels = decode.stdin(fs::File::open(&path).unwrap()).output().unwrap().stdout;
    assert_eq!(pixels.len(), 3 * 66 * 66 * 3);
    let is_red = |frame: usize, x: usize| pixels[((frame * 66 + 32) * 66 + x) * 3] > 100;
    assert_eq!([is_red(0, 12), is_red(1, 12), is_red(1, 36), is_red(2, 36)], [true, false, true, false]);
}
