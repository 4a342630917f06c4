//! What files put into the world, and what `inspect` says of them.

use std::process::Stdio;

use moonwake::ecs::Simulation;
use moonwake::hecs::Component;
use moonwake::prelude::*;
use moonwake::settings::*;
use serde_json::json;

use crate::{Studio, VERSION_1, models};

fn named<T: Component + Clone>(simulation: &Simulation, name: &str) -> Option<T> {
    simulation.world.get::<&T>(find(&simulation.world, name).unwrap()).ok().map(|found| (*found).clone())
}

fn only<T: Component + Clone>(simulation: &Simulation) -> T {
    let found: Vec<T> = simulation.world.query::<&T>().iter().cloned().collect();
    assert_eq!(found.len(), 1);
    found[0].clone()
}

fn is_terrain(simulation: &Simulation, name: &str) -> bool {
    let material = named::<Model>(simulation, name).unwrap().material;
    simulation.resources.get::<Assets>().materials.get(material).unwrap().terrain
}

#[test]
fn a_version_1_file_places_its_models_lights_and_cameras() {
    let studio = Studio::new();
    studio.write("scene.toml", VERSION_1);
    let (live, simulation) = studio.open("scene.toml");
    let place = |name| named::<Placement>(&simulation, name).unwrap().now;
    assert!(place("floor").transform_point3(Vec3::X).abs_diff_eq(vec3(0.0, 0.5, -2.0), 1e-5));
    assert!(is_terrain(&simulation, "floor") && named::<CastsNoShadow>(&simulation, "floor").is_some());

    let playing: Vec<_> = only::<Animator>(&simulation).playing().map(|it| (it.clip(), it.speed, it.looping)).collect();
    assert_eq!(playing, [(1, 0.5, false)]);
    let skin = only::<Skin>(&simulation);
    assert!(skin.height.abs_diff_eq(Vec4::Y / 4.0, 1e-6));
    assert_eq!(skin.shadow_gradient, ShadowGradient { shadow_factor: 0.5, start: 0.2, end: 0.4 });

    let masthead = Light { radius: 0.05, glare: 0.2, ..Light::point(vec3(1.0, 0.8, 0.6), 30.0, 20.0) };
    assert_eq!(named(&simulation, "masthead"), Some(masthead));
    assert!(only::<Sector>(&simulation).mask.centre.abs_diff_eq(Vec3::NEG_Z, 1e-5));
    assert_eq!(named::<Light>(&simulation, "torch").unwrap().cone, Some(Cone::spot(10.0, 25.0)));
    assert!(place("torch").z_axis.abs_diff_eq(Vec3::ONE.normalize().into(), 1e-5));
    assert!(place("fill").z_axis.abs_diff_eq(Vec3::Y.into(), 1e-5));
    assert_eq!(only::<DirectionalLight>(&simulation).illuminance, 0.5);

    assert_eq!(Vec::from_iter(live.scene().camera_names()), ["deck", "plan", "overview"]);
    assert_eq!(named(&simulation, "deck"), Some(Camera { near: 0.2, ..Camera::with_fov(50.0) }));
}

#[test]
fn a_version_1_file_sets_the_rim_and_the_environment() {
    let studio = Studio::new();
    studio.write("scene.toml", VERSION_1);
    let (_, simulation) = studio.open("scene.toml");
    let Simulation { settings, resources, .. } = &simulation;
    assert!(settings.get(&RIM_ENABLED) && settings.get(&RIM_ROTATION) == vec3(30.0, 45.0, 60.0));
    let numbers = [RIM_CONTRAST, RIM_SUN_LIGHT_BLEND, RIM_SUN_SHADOW_BLEND, SHADOW_DISTANCE];
    assert_eq!(numbers.map(|setting| settings.get(&setting)), [0.9, 0.25, 0.75, 40.0]);

    let region = LightRegion {
        polygon: vec![vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(4.0, 4.0), vec2(0.0, 4.0)],
        rim_color: Vec3::X,
        character_sun_color: Some(vec3(1.0, 0.5, 0.0)),
        priority: 2,
        strength: 0.8,
        fade_radius: 1.5,
        falloff: 2.0,
    };
    let rim =
        RimLight { color: vec3(0.2, 0.3, 0.5), character_sun_color: Some(vec3(1.0, 1.0, 0.9)), regions: vec![region] };
    assert_eq!(*resources.get::<RimLight>(), rim);

    let sky = *resources.get::<Sky>();
    assert_eq!([sky.sun.bearing, sky.sun.illuminance, sky.moon.illuminance, sky.air], [90.0, 3.0, 0.4, 0.8]);
    assert_eq!((resources.get::<Exposure>().ev100, only::<Sea>(&simulation).chop), (1.5, 0.1));
}

#[test]
fn aliases_and_the_habits_of_windows_read_as_the_clean_file_does() {
    let studio = Studio::new();
    std::fs::rename(studio.path("props/floor.gltf"), studio.path("props/usé.gltf")).unwrap();
    let clean = VERSION_1.replace("floor.gltf", "usé.gltf");
    let inspect = |bytes: &[u8]| {
        studio.write("scene.toml", bytes);
        studio.run("inspect scene.toml")
    };
    let expected = inspect(clean.as_bytes());
    let aliased = [
        ("enabled", "Enabled"),
        ("contrast", "Contrast"),
        ("sun_light_blend_weight", "SunLightBlendWeight"),
        ("sun_shadow_blend_weight", "SunShadowBlendWeight"),
        ("rim_light_color", "RimLightColor"),
        ("character_sun_light_color", "CharacterSunLightColor"),
    ];
    for variant in [
        aliased.into_iter().fold(clean.clone(), |text, (key, alias)| text.replace(key, alias)),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace("props/", r"props\"),
        clean.replace("props/", r"props\\"),
        clean.replace("\"props/usé.gltf\"", r"'props\usé.gltf'"),
        clean.replace("props/usé", r"props\us\u00e9"),
        clean.replace("= 1\n", "= 1.0\n").replace("= 2\n", "= 2.0\n").replace("= true", "= 1"),
    ] {
        assert_eq!(inspect(variant.as_bytes()), expected, "{variant}");
    }
    assert_eq!(
        inspect(&Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes))),
        expected
    );
}

#[test]
fn a_file_that_is_placed_twice_is_loaded_once() {
    let studio = Studio::new();
    studio.write_scene("model = [{file = 'props/floor.gltf'}, {file = 'props/../props/floor.gltf'}]");
    let models: Vec<Model> = studio.open("scene.toml").1.world.query::<&Model>().iter().copied().collect();
    assert!(models.len() == 2 && models[0] == models[1]);
}

#[test]
fn the_overview_leaves_room_for_where_a_clip_takes_a_model() {
    let studio = Studio::new();
    let mut file = models::dancer();
    file["nodes"] = json!([{}, {"mesh": 0}]);
    studio.write("props/lift.gltf", file.to_string());
    assert!(studio.open("props/lift.gltf").0.scene().bounds().max.y > 0.9);
}

#[test]
fn extras_reach_the_nodes_below_and_foreign_ones_are_listed() {
    let studio = Studio::new();
    let file = models::with_nodes(json!([
        {"children": [1, 2], "extras": {"casts_shadows": 0, "terrain": 1.0, "tree": true, "prop": true}},
        {"name": "heir", "mesh": 0},
        {"name": "rebel", "mesh": 0, "extras": {"casts_shadows": true, "terrain": false}},
        {"name": "stranger", "mesh": 0, "extras": {"terrain": "grass", "radius": -1, "owner": null}},
    ]));
    studio.write("props/level.gltf", file.to_string());
    let (_, simulation) = studio.open("props/level.gltf");
    let treatment = |name| (named::<CastsNoShadow>(&simulation, name).is_some(), is_terrain(&simulation, name));
    assert_eq!(["heir", "rebel", "stranger"].map(treatment), [(true, true), (false, false), (false, false)]);

    let summary = studio.run("inspect props/level.gltf");
    let (parts, ignored) = summary.split_once("Ignored").unwrap();
    assert!(parts.contains("\"heir\": 2 triangles, terrain, casts no shadow, part of a tree"), "{summary}");
    assert!(["prop", "\"grass\"", "radius"].iter().all(|word| ignored.contains(word)), "{summary}");
}

#[test]
fn a_light_with_no_range_ends_where_the_exposure_hides_it() {
    let studio = Studio::new();
    studio.write("props/lamp.gltf", models::lamp(5.0, 2.0, 100.0, json!({"radius": 0.25})).to_string());
    let (_, mut simulation) = studio.open("props/lamp.gltf");
    assert_eq!(simulation.resources.get::<Sky>().sun.illuminance, 0.0);
    assert_eq!(only::<Light>(&simulation).radius, 0.25);
    for ev100 in [-4.0, 9.0] {
        simulation.settings.set("exposure.ev100", &ev100.to_string(), Source::CommandLine).unwrap();
        simulation.present(1.0, View::default()).unwrap();
        let white_wall = 100.0 / only::<Light>(&simulation).range.powi(2) / std::f32::consts::PI;
        let code = white_wall / Exposure { ev100 }.white() * 12.92 * 255.0;
        assert!((0.5..1.01).contains(&code), "{code}");
    }
}

#[test]
fn a_bulb_around_a_lamp_does_not_darken_the_room() {
    let studio = Studio::new();
    let mut file = models::lamp(5.0, 2.0, 100.0, json!({}));
    let exposure = |file: &serde_json::Value| {
        studio.write("props/lamp.gltf", file.to_string());
        studio.open("props/lamp.gltf").1.resources.get::<Exposure>().ev100
    };
    let bare = exposure(&file);
    file["nodes"][2] = json!({"mesh": 0, "translation": [0, 1.98, 0], "scale": [0.1, 1, 0.1]});
    assert!((exposure(&file) - bare).abs() < 0.2);
}

#[test]
fn names_cannot_steer_the_terminal() {
    let studio = Studio::new();
    let name = "a\u{1b}[2J\u{9b}\r\nb";
    let mut file = models::lamp(1.0, 1.0, 1.0, json!({name: 1}));
    (0..3).for_each(|node| file["nodes"][node]["name"] = name.into());
    studio.write("props/lamp.gltf", file.to_string());
    let summary = studio.run("inspect props/lamp.gltf");
    assert!(summary.contains(r"a\u{1b}[2J\u{9b}\r\nb"), "{summary}");

    studio.write_scene(r#""\u001b[2J" = 1"#);
    let errors = [studio.fail("inspect scene.toml").1, studio.fail("view props/lamp.gltf --headless --camera x").1];
    assert!(!(summary + &errors.concat()).contains(|letter: char| letter.is_control() && letter != '\n'));
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let studio = Studio::new();
    let output = studio.command("inspect props/floor.gltf").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
