//! Emitters in scene files and in extras.

use moonwake::prelude::*;
use serde_json::json;

use crate::{Studio, models};

#[test]
fn a_trail_reads_the_same_under_its_keys_and_their_aliases() {
    let studio = Studio::new();
    for trail in [
        "mode = 'wake'\nsmoothing_mode = 2\ncutoff = 4\nmax_added_per_frame = 3\n[emitter.trail.birth_tiling_size]\nconstant_value",
        "mMode = -7\nmSmoothingMode = 2\nmCutoff = 4\nmMaxAddedPerFrame = 3\n[emitter.trail.mBirthTilingSize]\nconstantValue",
    ] {
        let dynamics = "dynamics = { times = [0.5], values = [[4, 5, 6]], random = [[1, 1, 1], [2, 1, 1]] }";
        studio.write_scene(&format!("[[emitter]]\nrate = 60\n[emitter.trail]\n{trail} = [1, 2, 3]\n{dynamics}"));
        let (_, mut simulation) = studio.open("scene.toml");
        simulation.seek(5).unwrap();
        let trail = simulation.world.query_mut::<&Trail>().into_iter().next().unwrap();
        let (mode, smoothing_mode) = (TrailMode::Wake, SmoothingMode::Narrow);
        assert_eq!(trail.ribbon, Ribbon { facing: Facing::Camera, mode, smoothing_mode, cutoff: 4.0 });
        let tiling = Animated::keyed([(0.5, vec3(4.0, 5.0, 6.0))]).varied(Vec3::ONE, vec3(2.0, 1.0, 1.0));
        assert_eq!(trail.birth_tiling_size, Animated { constant: vec3(1.0, 2.0, 3.0), ..tiling });
        assert_eq!((trail.max_added_per_frame, trail.points.particles.len()), (3, 5));
    }
}

#[test]
fn a_model_and_a_node_s_extras_carry_emitters_with_textures_from_their_own_folders() {
    let studio = Studio::new();
    image::RgbaImage::new(2, 3).save(studio.path("props/puff.png")).unwrap();
    let mut file = models::floor();
    file["nodes"][0]["translation"] = json!([0, 2, 0]);
    file["nodes"][0]["extras"] =
        json!({"emitter": {"bursts": [[0, 1]], "shape": {"sphere": 0}, "texture": "puff.png"}});
    studio.write("props/chimney.gltf", file.to_string());
    studio.write_scene(
        "[[model]]\nfile = 'props/chimney.gltf'\nposition = [5, 0, 0]\nemitter = { bursts = [[0, 1]], texture = 'props/puff.png' }",
    );
    let (_, mut simulation) = studio.open("scene.toml");
    simulation.step().unwrap();
    let (assets, mut places) = (simulation.resources.get::<Assets>(), Vec::new());
    for (particle, look) in &mut simulation.world.query::<(&Particle, &Look)>() {
        assert_eq!(assets.textures.get(look.style.texture.unwrap()).unwrap().size.to_array(), [2, 3]);
        places.push(particle.position);
    }
    assert_eq!(places, [vec3(5.0, 0.0, 0.0), vec3(5.0, 2.0, 0.0)]);
    let summary = studio.run("inspect scene.toml");
    assert!(summary.contains("\"floor emitter\": particles") && !summary.contains("Ignored"), "{summary}");

    file["nodes"][0]["extras"] = json!({"emitter": {"trail": {"mSmoothingMode": 3}}});
    studio.write("props/chimney.gltf", file.to_string());
    let (_, error) = studio.fail("inspect props/chimney.gltf");
    assert!(error.contains("node 0 \"floor\": mSmoothingMode takes 0, 1 or 2, not 3"), "{error}");
}

#[test]
fn a_mistake_in_an_emitter_gets_its_line_and_its_field() {
    let studio = Studio::new();
    for (body, cause) in [
        ("rate = nan", "rate takes a number from -1e9 to 1e9, not NaN"),
        ("lifetime = -1", "lifetime takes numbers from 0"),
        ("size.dynamics = { times = [0.5, 0.2], values = [1, 2] }", "size takes keyframes whose times are in order"),
        ("size.dynamics = { times = [0.5], values = [1, 2] }", "size has 1 times and 2 values"),
        ("color = [1, 1, 1]", "color takes a list of 4 numbers"),
        ("bursts = [[2, 5]]", "bursts takes times from 0 to below the duration"),
        ("shape = { cone = 1 }", "shape takes"),
        ("[emitter.trail]\nsmoothing_mode = 3", "smoothing_mode takes 0, 1 or 2, not 3"),
        ("[emitter.trail]\nmCutof = 3", "did you mean \"mCutoff\"?"),
    ] {
        studio.write_scene(&format!("[[emitter]]\n{body}"));
        let (_, error) = studio.fail("inspect scene.toml");
        assert!(error.contains(&format!("line {}: ", body.lines().count() + 2)) && error.contains(cause), "{error}");
    }
}
