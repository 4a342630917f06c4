//! Wrong files and wrong options.

use std::fs;

use serde_json::json;

use crate::{Studio, models};

#[test]
fn a_mistake_in_a_scene_file_gets_its_line_and_its_cause() {
    let studio = Studio::new();
    // The mistake is on the last line of each.
    for (body, cause) in [
        ("[[light]]\nintensty = 3", "did you mean \"intensity\"?"),
        ("[[model]]\nfiel = 'props/floor.gltf'", "did you mean \"file\"?"),
        ("[[lights]]", "did you mean \"light\"?"),
        ("[rim]\nSunLightBlendWieght = 1", "did you mean \"SunLightBlendWeight\"?"),
        ("[rim]\ncontrast = 1\nContrast = 0", "another name for contrast"),
        ("[rim]\ncontrast = 1.5", "from 0 to 1, not 1.5"),
        ("[[light]]\nintensity = 1\n[[light]]\nintensity = -3", "from 0 to 1e9, not -3"),
        ("[light]\nintensity = nan", "not NaN"),
        ("[[light]]\nintensity = 1\n[[light]]", "\"intensity\" is missing"),
        ("[[light]]\nintensity = 1\nposition = [0, inf, 0]", "three numbers"),
        ("[[light]]\nintensity = 1\ncolor = [255, 128, 0]", "from 0 to 1"),
        ("[[light]]\nintensity = 1\nsector = [90]", "two different bearings"),
        ("[[light]]\nintensity = 1\ntype = 'area'", "\"spot\""),
        ("[[light]]\nintensity = 1\nouter_cone = 20", "\"point\" has no outer_cone"),
        ("[[light]]\ntype = 'spot'\nintensity = 1\nouter_cone = 20\ninner_cone = 30", "wider than outer_cone"),
        ("[[region]]\npolygon = [[0, 0], [1, 1]]", "three or more corners"),
        ("[[region]]\npolygon = [[0, 0], [1, 1], [2, 2]]", "enclose an area"),
        ("[[camera]]\nlook_at = [0, 0, 0]", "no direction"),
        ("[[camera]]\nfov = 180", "fov takes"),
        ("[[model]]\nfile = 'props/floor.gltf'\nscale = [1, 0, 1]", "none of them 0"),
        ("[[model]]\nfile = 'props/floor.gltf'\nscene = 1", "there is no scene 1"),
        ("[[model]]\nfile = 'props/dancer.gltf'\nclip = 'Rise'", "did you mean \"rise\"?"),
        ("[[model]]\nfile = 'props/dancer.gltf'\ngradient_start = 0.9", "below gradient_end"),
        ("[[model]]\nfile = 'gone.glb'", "gone.glb: there is no such file"),
        ("[[model]]\nfile = 'props/Floor.GLTF'", "no such file; did you mean \"floor.gltf\"?"),
        ("model = 'props/floor.gltf'", "[[model]]"),
        ("[bake]\npreset = 'clasic'", "one of \"classic\", \"physical\""),
        ("[bake]\ndensity = 4\none_page = true", "keep one"),
        ("[bake]\nbounces = 1\npage_size = 1001", "multiple of 4"),
        ("[[light]]\ninner_color = [300, 0, 0]", "from 0 to 255"),
        ("[[light]]\nintensity = 1\nflicker = 'often'", "an amount from 0 to 1"),
        ("[[light]]\nintensity = 1\ntype = 'directional'\nflicker = true", "has no flicker"),
        ("[[model]]\nfile = 'props/floor.gltf'\nsprite_sheet = [4, 0, 10]", "[columns, rows, fps]"),
        ("[sun]\nbearing =\u{a0}2", "U+00A0"),
        ("[bake]\npreset = “classic”", "U+201C"),
        ("sun = 8", "[sun]"),
        ("[sun]\nbearing = = 2", ""),
    ] {
        studio.write_scene(body);
        let (status, error) = studio.fail("inspect scene.toml");
        let start = format!("error: cannot read scene.toml: line {}: ", body.lines().count() + 1);
        assert!(status == 1 && error.starts_with(&start) && error.contains(cause), "{body}\n{error}");
        assert_eq!(error.lines().count(), 1, "{error}");
    }
}

#[test]
fn a_word_may_have_capitals() {
    let studio = Studio::new();
    let [plain, typed] = [["spot", "regulation", "wake", "surface"], ["Spot ", "REGULATION", "Wake", "Surface"]].map(
        |[kind, profile, mode, facing]| {
            let light = format!("type = '{kind}', intensity = 1, sector = [0, 90], sector_profile = '{profile}'");
            studio.write_scene(&format!("light = {{{light}}}\n[emitter.trail]\nmode = '{mode}'\nfacing = '{facing}'"));
            studio.run("inspect scene.toml")
        },
    );
    assert_eq!(typed, plain);
}

#[test]
fn a_newer_or_missing_version_is_named() {
    let studio = Studio::new();
    for (text, cause) in [("version = 2\n[weather]", "it is version 2"), ("[sun]", "version = 1"), ("", "version = 1")]
    {
        studio.write("scene.toml", text);
        let (status, error) = studio.fail("view scene.toml --headless");
        assert!(status == 1 && error.contains(cause), "{error}");
    }
}

#[test]
fn a_wrong_sector_in_extras_names_the_file_and_the_node() {
    let studio = Studio::new();
    studio.write("props/lamp.gltf", models::lamp(1.0, 1.0, 1.0, json!({"sector": [90]})).to_string());
    let (status, error) = studio.fail("inspect props/lamp.gltf");
    assert!(status == 1 && error.contains("lamp.gltf: the extras of node 1 \"lamp\": sector takes two"), "{error}");
}

#[test]
fn options_and_outputs_are_checked_before_the_scene_is_read() {
    let studio = Studio::new();
    for (options, expected, cause) in [
        ("--set brigthness=2", 2, "\"brightness\""),
        ("--screenshot picture.jpg", 2, ".png"),
        ("--screenshot nowhere/picture.png", 1, "nowhere"),
        ("--frames 1", 1, "gone.glb"),
    ] {
        let (status, error) = studio.fail(&format!("view gone.glb --headless {options}"));
        assert!(status == expected && error.contains(cause), "{options}: {error}");
    }
    assert_eq!([studio.fail("view").0, studio.fail("inspect").0], [2, 2]);
}

#[test]
fn a_wrong_camera_gets_the_files_own() {
    let studio = Studio::new();
    studio.write("props/lamp.gltf", models::lamp(1.0, 1.0, 1.0, json!({})).to_string());
    studio.write_scene("model = [{file = 'props/lamp.gltf'}, {file = 'props/lamp.gltf'}]");
    let (status, error) = studio.fail("view scene.toml --headless --camera deck");
    assert!(status == 2 && error.contains("above, above-2, overview"), "{error}");
}

#[test]
fn an_output_never_replaces_an_input() {
    let studio = Studio::new();
    studio.write_scene("[[model]]\nfile = 'props/floor.gltf'");
    for input in ["scene.toml", "props/floor.gltf", "props/../props/shapes.bin"] {
        let before = fs::read(studio.path(input)).unwrap();
        assert_eq!(studio.fail(&format!("view scene.toml --headless --frames 1 --profile {input}")).0, 2);
        assert_eq!(fs::read(studio.path(input)).unwrap(), before);
    }
}
