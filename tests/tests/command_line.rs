//! The demo, as people call it.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// Runs the demo in a new folder, with no display.
fn demo(arguments: &str, variables: &[(&str, &str)]) -> (Output, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_beach-under-test"));
    command.args(arguments.split_whitespace()).current_dir(&folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    (command.envs(variables.iter().copied()).output().unwrap(), folder)
}

fn succeeds(arguments: &str) -> TempDir {
    let (output, folder) = demo(arguments, &[]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    folder
}

fn json(folder: &TempDir, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.path().join(name)).unwrap()).unwrap()
}

#[test]
fn from_above_the_water_is_red_to_port_and_green_to_starboard() {
    let folder =
        succeeds("--headless --size 320x180 --at dark --camera boat-top --frames 3 --validate --screenshot top.exr");
    let picture = image::open(folder.path().join("top.exr")).unwrap().into_rgb32f();
    // About 2.2 m to each side and 3 m forward, ahead of the bow wave's foam.
    let ([port_red, port_green, _], [starboard_red, starboard_green, _]) =
        (picture.get_pixel(125, 35).0, picture.get_pixel(195, 35).0);
    assert!(port_red > 0.01 && port_red > 3.0 * port_green);
    assert!(starboard_green > port_red && starboard_green > 10.0 * starboard_red);
}

#[test]
fn a_profile_and_a_trace_hold_every_frame_system_and_pass() {
    let folder = succeeds(
        "--headless --size 160x90 --quality high --at 69.95 --until 70.1 --camera bay --validate --threads 2 --profile p.json --trace t.json",
    );
    let profile = json(&folder, "p.json");
    assert_eq!(
        (&profile["version"], &profile["frames"], &profile["size"]),
        (&1.into(), &10.into(), &serde_json::json!([160, 90]))
    );
    assert_eq!(profile["settings"]["antialiasing"], "msaa");
    let chapters: Vec<_> = profile["chapters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|chapter| (chapter["name"].as_str(), chapter["frames"].as_u64()))
        .collect();
    assert_eq!(chapters, [(Some("dusk"), Some(3)), (Some("dark"), Some(7))]);

    let trace = json(&folder, "t.json");
    let spans =
        |name: &str| trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["name"] == name).count();
    for (group, name) in [
        ("passes", "ao"),
        ("passes", "lightmapped"),
        ("passes", "rim"),
        ("passes", "translucent"),
        ("systems", "sectors"),
        ("engine", "extract"),
    ] {
        assert!(
            ["mean", "p50", "p95", "p99", "max"].iter().all(|stat| profile[group][name][stat].is_number()),
            "{name}"
        );
        assert_eq!((profile["samples"][group][name].as_array().unwrap().len(), spans(name)), (10, 10), "{name}");
    }
    let passes: f64 = profile["passes"].as_object().unwrap().values().map(|pass| pass["mean"].as_f64().unwrap()).sum();
    assert!((passes / profile["gpu_ms"]["mean"].as_f64().unwrap() - 1.0).abs() < 0.01);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_saves_a_picture_and_says_where() {
    let (output, folder) = demo("--size 160x90", &[]);
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("night-beach.png"));
    let picture = image::open(folder.path().join("night-beach.png")).unwrap().into_rgb8();
    let sky = picture.get_pixel(150, 5);
    assert!(
        picture.dimensions() == (160, 90) && sky[2] > sky[0] && (20..110).contains(&sky[2]),
        "a moonlit sky, not {sky:?}"
    );
}

#[test]
fn a_mistake_gets_one_sentence_the_right_status_and_no_files() {
    let no_driver = [("VK_ICD_FILENAMES", "none.json"), ("VK_DRIVER_FILES", "none.json")];
    let cases: [(&str, &[_], i32, &str); _] = [
        ("--camera baot", &[], 2, "no camera named \"baot\"; did you mean \"boat\"?"),
        ("--at midnight", &[], 2, "choose one of: day, sunset, dusk, dark, moonrise"),
        ("--at -3", &[], 2, "a time must be from 0"),
        ("--at dark --until day", &[], 2, "--until comes before --at"),
        ("--size 0x360", &[], 2, "at least 1 pixel"),
        ("--size 1000000x360", &[], 2, "past the limit of"),
        ("--set brightness=9", &[], 2, "brightness takes a number from 0.5 to 3"),
        ("--device abacus", &[], 2, "no usable device is named \"abacus\""),
        ("--screenshot a.bmp", &[], 2, ".png or .exr"),
        ("--trace p.json", &[], 2, "would both write"),
        ("--screenshot missing/a.png", &[], 1, "cannot write missing/a.png: its folder does not exist"),
        ("--trace .", &[], 1, "cannot write .: it is not a regular file"),
        ("--record a.mp4", &[("PATH", "none")], 1, "a video needs ffmpeg"),
        ("--record a.bmp", &[], 2, "--record writes .mp4"),
        ("--record missing/frames", &[], 1, "its folder does not exist"),
        ("--record frames --device abacus", &[], 2, "no usable device"),
        ("", &no_driver, 1, "no Vulkan driver was found"),
        ("--validate", &[("VK_LAYER_PATH", "none")], 1, "validation layer"),
    ];
    for (arguments, variables, status, cause) in cases {
        let (output, folder) = demo(&format!("--headless --profile p.json {arguments}"), variables);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.lines().any(|line| line.starts_with("error: ") && line.contains(cause)), "{arguments}: {error}");
        assert_eq!((output.status.code(), fs::read_dir(&folder).unwrap().count()), (Some(status), 0), "{arguments}");
    }
}
