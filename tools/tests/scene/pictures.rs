//! What `moonwake view` draws.

use image::RgbImage;
use serde_json::json;

use crate::{Studio, VERSION_1, models};

const SIDE: u32 = 64;
const MIDDLE: u32 = SIDE / 2;

fn view(studio: &Studio, arguments: &str) -> RgbImage {
    studio.run(&format!("view {arguments} --headless --validate --size {SIDE}x{SIDE} --screenshot picture.png"));
    image::open(studio.path("picture.png")).unwrap().into_rgb8()
}

fn largest_difference(a: &RgbImage, b: &RgbImage) -> u8 {
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn a_lamp_is_well_exposed_whatever_its_strength_and_the_size_of_the_floor() {
    let studio = Studio::new();
    for (reach, height, candela) in [(4.0, 2.0, 3.0), (4.0, 2.0, 54_351.0), (1000.0, 2.0, 3.0), (0.1, 0.05, 1.0)] {
        studio.write("props/lamp.gltf", models::lamp(reach, height, candela, json!({})).to_string());
        let picture = view(&studio, "props/lamp.gltf");
        let (under, corner) = (picture[(MIDDLE, MIDDLE)][1], picture[(0, 0)][1]);
        assert!((215..250).contains(&under) && (80..170).contains(&corner), "{under}, {corner} for {reach} m");
    }
}

#[test]
fn a_sector_in_extras_has_bearing_0_along_the_lamps_y_and_nothing_else_shines() {
    let studio = Studio::new();
    studio.write("props/lamp.gltf", models::lamp(4.0, 2.0, 30.0, json!({"sector": [0, 90]})).to_string());
    let picture = view(&studio, "props/lamp.gltf --camera lens --set bloom=false");
    let quarters = [(48, 16), (48, 48), (16, 48), (16, 16)].map(|pixel| picture[pixel][1]);
    assert!(quarters[0] > 100 && quarters[1..] == [0, 0, 0], "{quarters:?}");
    assert_eq!(view(&studio, "props/lamp.gltf --camera overview")[(0, 0)].0, [0, 0, 0]);
}

#[test]
fn a_model_with_no_lights_or_camera_looks_the_same_in_millimetres_and_kilometres() {
    let studio = Studio::new();
    let picture = |scale: f32, options: &str| {
        let floor = format!("{{file = 'props/floor.gltf', scale = {scale}}}");
        let roof =
            format!("{{file = 'props/floor.gltf', scale = {}, position = [0, {}, 0]}}", scale / 2.0, scale / 4.0);
        studio.write_scene(&format!("model = [{floor}, {roof}]"));
        view(&studio, &format!("scene.toml{options}"))
    };
    let usual = picture(1.0, "");
    assert!(usual[(0, 0)][2] > 80, "the sky is lit");
    assert!(largest_difference(&usual, &picture(1.0, " --set shadows=off")) > 30, "the roof casts a shadow");
    for scale in [0.002, 2000.0] {
        let differences = usual.iter().zip(picture(scale, "").into_raw()).filter(|(a, b)| a.abs_diff(*b) > 20).count();
        assert!(differences < usual.len() / 100, "{differences} at a scale of {scale}");
    }
}

#[test]
fn the_command_line_wins_over_a_version_1_file() {
    let studio = Studio::new();
    studio.write("scene.toml", VERSION_1);
    studio
        .run("view scene.toml --headless --validate --size 64x64 --frames 2 --set rim.contrast=0.1 --profile run.json");
    let profile: serde_json::Value = serde_json::from_slice(&std::fs::read(studio.path("run.json")).unwrap()).unwrap();
    assert_eq!([&profile["settings"]["rim.contrast"], &profile["settings"]["rim.enabled"]], ["0.1", "true"]);
    assert!(profile["passes"]["rim"].is_object());
    assert!(largest_difference(&view(&studio, "scene.toml"), &view(&studio, "scene.toml --camera deck")) == 0);
    assert!(largest_difference(&view(&studio, "scene.toml"), &view(&studio, "scene.toml --camera plan")) > 30);
}
