//! The sea and the lights of the night, from a scene file.

use std::path::Path;

use moonwake::prelude::*;
use serde_json::json;

use crate::{Studio, models};

#[test]
fn the_example_gives_a_model_a_night_sky_a_sea_and_a_sector_lamp() {
    let (studio, examples) = (Studio::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/examples"));
    for name in ["night.toml", "night-beacon.gltf"] {
        studio.write(name, std::fs::read(examples.join(name)).unwrap());
    }
    let [channel, chart] = ["channel", "chart"].map(|camera| {
        studio.run(&format!("view night.toml --headless --validate --size 96x96 --camera {camera} --screenshot a.png"));
        image::open(studio.path("a.png")).unwrap().into_rgb8()
    });
    let [red, _, blue] = channel[(90, 4)].0;
    assert!(blue > red && (10..130).contains(&blue), "the sky is dark blue");
    let [west, east, north] = [(36, 54), (60, 54), (48, 20)].map(|pixel| chart[pixel].0);
    assert!(west[0] > west[1] && west[0] > north[0] + 30 && east[1] > north[1] + 30, "{west:?}, {east:?}, {north:?}");
    assert!(north[2] > north[0] + 5, "the sea is blue-green");
}

#[test]
fn a_lamps_keys_become_its_components() {
    let studio = Studio::new();
    studio.write_scene(
        "[[light]]\ntype = 'spot'\nintensity = 9\nsector = [0, 90]\nsector_profile = 'regulation'\nbeam = 40\nhaze = 0.01\n\
         live_shadows = true\nstrobe = [4, 3, 0.2, 0.5]\n[[line]]\npoints = [[0, 0, 0], [1, 0, 0], [1, 1, 0]]\nglow = 2",
    );
    let mut world = studio.open("scene.toml").1.world;
    let (sector, beam, _, strobe) =
        world.query_mut::<(&Sector, &Beam, &LampShadow, &Strobe)>().into_iter().next().unwrap();
    assert_eq!((sector.profile, *beam), (SectorProfile::Regulation, Beam { length: 40.0, haze: 0.01 }));
    assert_eq!(*strobe, Strobe { period: 4.0, flashes: 3, flash: 0.2, gap: 0.5 });
    let lines = world.query_mut::<&Lines>().into_iter().next().unwrap();
    assert_eq!((lines.segments.len(), lines.glow), (2, 2.0));
}

#[test]
fn inspect_says_that_a_strobe_is_never_baked() {
    let studio = Studio::new();
    studio.write_scene("[[light]]\nintensity = 1\nstrobe = true");
    assert!(studio.run("inspect scene.toml").contains("a strobe, so never baked"));
}

#[test]
fn a_mistake_in_a_light_names_it() {
    let studio = Studio::new();
    let mistakes = [
        "intensity = -1",
        "intensity = 1\nsector = [nan, 5]",
        "intensity = 1\nsector = [5]",
        "intensity = 1\ninner_cone = 50",
    ];
    for mistake in mistakes {
        studio.write_scene(&format!("[[light]]\nname = 'port'\ntype = 'spot'\n{mistake}"));
        let (_, error) = studio.fail("inspect scene.toml");
        assert!(error.contains("scene.toml") && error.contains("the light \"port\""), "{error}");
    }
    for (key, value, cause) in
        [("intensity", json!(-1), "negative"), ("spot", json!({"innerConeAngle": 1}), "inner cone")]
    {
        let mut model = models::lamp(1.0, 1.0, 1.0, json!({}));
        model["extensions"]["KHR_lights_punctual"]["lights"][0][key] = value;
        studio.write("props/lamp.gltf", model.to_string());
        let (_, error) = studio.fail("inspect props/lamp.gltf");
        assert!(error.contains("on \"lamp\"") && error.contains(cause), "{error}");
    }
}
