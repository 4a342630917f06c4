//! `moonwake fit`, and `moonwake compare` for pictures and bakes.

use image::{Rgb, Rgb32FImage, RgbImage};
use moonwake::prelude::*;
use serde_json::json;

use crate::baking::{FLOOR, LAMP};
use crate::{Studio, models};

#[test]
fn fit_finds_the_curve_and_the_brightness_that_painted_the_vertices() {
    let studio = Studio::new();
    let points = Vec::from_iter((0..60).map(|step| vec3(step as f32 / 10.0, 0.0, (step % 3) as f32)));
    let mut file = models::floor();
    let view = json!({"buffer": 0, "byteLength": 1440});
    let accessor =
        |offset| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 60, "type": "VEC3"});
    (file["buffers"], file["bufferViews"]) = (json!([{"uri": "painted.bin", "byteLength": 1440}]), json!([view]));
    file["accessors"] = json!([accessor(0), accessor(720)]);
    file["meshes"] = json!([{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}}]}]);
    studio.write("painted.gltf", file.to_string());
    studio.write_scene("[[model]]\nfile = 'painted.gltf'\n[[light]]\nposition = [0, 1, 0]\nintensity = 1\nrange = 5");

    for (name, gain, curve) in
        [("linear", 1.0, (|x| 1.0 - x) as fn(f32) -> f32), ("quartic", 0.5, |x| (1.0 - x * x).powi(2))]
    {
        let colors = points.iter().map(|point| Vec3::splat(gain * curve((point.distance(Vec3::Y) / 5.0).min(1.0))));
        let floats = points.iter().copied().chain(colors).flat_map(|vector| vector.to_array());
        studio.write("painted.bin", Vec::from_iter(floats.flat_map(f32::to_le_bytes)));
        let table = studio.run("fit scene.toml");
        let rows = Vec::from_iter(table.lines().skip(3).take(6).map(|row| Vec::from_iter(row.split_whitespace())));
        assert_eq!([rows[0][0], rows[0][2], rows[0][3]], [name, "0.00", &format!("{gain:.3}")], "{table}");
        assert!(rows[1][2].parse::<f32>().unwrap() > 1.0 && (rows[0][1] == "0.00") == (gain == 1.0), "{table}");
    }
    assert!(studio.fail("fit props/floor.gltf").1.contains("vertex colours"));
}

#[test]
fn two_pictures_go_side_by_side_with_their_difference() {
    let studio = Studio::new();
    let mut picture = RgbImage::from_pixel(4, 2, Rgb([100; 3]));
    picture.save(studio.path("a.png")).unwrap();
    picture[(3, 1)] = Rgb([100, 124, 100]);
    picture.save(studio.path("b.png")).unwrap();
    let said = studio.run("compare a.png b.png");
    assert!(said.contains("1.0000 levels of 255, which is 1.00%") && said.contains("24.0000 at 3, 1"), "{said}");
    let sheet = image::open(studio.path("comparison.png")).unwrap().into_rgb8();
    assert_eq!([3, 11, 19].map(|x| sheet[(x, 1)].0), [[100; 3], [100, 124, 100], [0, 96, 0]]);

    Rgb32FImage::from_pixel(4, 2, Rgb([7.0; 3])).save(studio.path("a.exr")).unwrap();
    Rgb32FImage::from_pixel(4, 2, Rgb([f32::NAN; 3])).save(studio.path("nan.exr")).unwrap();
    assert!(studio.run("compare a.exr a.exr").contains("identical"));
    for (arguments, cause) in [
        ("a.png a.exr", "but a.exr is 4x2 in linear light"),
        ("a.exr nan.exr", "nan.exr: its pixel at 0, 0"),
        ("a.png props/floor.gltf", "floor.gltf: it is not a whole PNG"),
        ("a.png b.png -o b.png", "is an input"),
    ] {
        let error = studio.fail(&format!("compare {arguments}")).1;
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn two_bakes_are_drawn_side_by_side_and_view_bake_draws_the_same_through_the_cache() {
    let studio = Studio::new();
    let roof = "scale = 0.1\nposition = [0, 0.7, 0]\nshadow_only = true\n";
    let camera = "[[camera]]\nposition = [0, 2, 0]\nlook_at = [0, 0, 0]\n[bake]\nbounces = 0\nao = 0";
    studio.write_scene(&format!("{FLOOR}{FLOOR}{roof}{LAMP}{camera}"));
    studio.run("bake scene.toml -o a.pack");
    studio.run("bake scene.toml -o b.pack --shadow-strength 0 --density 5");
    studio.run("compare a.pack b.pack --size 32x32 --set bloom=false -o sheet.png");
    let sheet = image::open(studio.path("sheet.png")).unwrap().into_rgb8();
    let [shadowed, lit, difference] = [16, 52, 88].map(|x| sheet[(x, 16)][1]);
    assert!(shadowed < 50 && lit > 200 && difference == 255, "{shadowed} {lit} {difference}");

    studio.run("view scene.toml --bake --headless --validate --size 32x32 --set bloom=false --screenshot view.png");
    let view = image::open(studio.path("view.png")).unwrap().into_rgb8();
    assert!(view.enumerate_pixels().all(|(x, y, pixel)| *pixel == sheet[(x, y)]));
    assert!(studio.path("cache/bakes").read_dir().unwrap().next().is_some());
    assert_eq!(studio.fail("view scene.toml --density 3").0, 2);
}
