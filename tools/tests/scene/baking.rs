//! What scene files and extras mean to a bake, and what a baked scene spawns.

use std::f32::consts::PI;

use moonwake::bake::{Layout, Role};
use moonwake::prelude::*;
use moonwake::scene::{BakeOptions, BakePlan, Preset, Scene};
use serde_json::json;

use crate::{Studio, models};

pub const FLOOR: &str = "[[model]]\nfile = 'props/floor.gltf'\n";
pub const LAMP: &str = "[[light]]\nposition = [0, 1, 0]\nintensity = 10\n";

fn plan(studio: &Studio, name: &str, options: BakeOptions) -> BakePlan {
    let mut assets = Assets::default();
    Scene::load(&studio.path(name), &mut assets).unwrap().plan(&assets, &options).unwrap()
}

#[test]
fn extras_give_each_surface_its_role_and_an_animated_node_is_a_door() {
    let studio = Studio::new();
    let mut file = models::with_nodes(json!([
        {"name": "ground", "mesh": 0, "extras": {"lightmap_detail": 2}},
        {"name": "hinge", "children": [2]},
        {"name": "door", "mesh": 0, "translation": [0, 3, 0]},
        {"name": "lift", "mesh": 0, "extras": {"moving": 1}},
        {"name": "crate", "mesh": 0, "extras": {"prop": true}},
        {"name": "ball", "mesh": 0, "extras": {"prop": true, "moving": true}},
        {"name": "trunk", "mesh": 0, "extras": {"shadow_only": true}},
        {"name": "net", "mesh": 0, "extras": {"casts_shadows": false}},
    ]));
    file["animations"] = models::dancer()["animations"].take();
    studio.write("props/level.gltf", file.to_string());

    let instances = plan(&studio, "props/level.gltf", BakeOptions::default()).job.instances;
    let roles = Vec::from_iter(instances.iter().map(|it| (&*it.name, it.role)));
    use Role::*;
    let expected = [
        ("ground", Lit),
        ("door", Moving),
        ("lift", Moving),
        ("crate", Prop),
        ("trunk", ShadowOnly),
        ("net", Shadowless),
    ];
    assert_eq!(roles, expected);
    assert_eq!((instances[0].detail, instances[1].pose.translation.y), (2.0, 3.0));

    let summary = studio.run("inspect props/level.gltf");
    assert!(summary.contains("\"door\": 2 triangles, scenery; in a bake, a lightmap that moves with it"), "{summary}");
    let (_, simulation) = studio.open("props/level.gltf");
    let is_drawn = |name| simulation.world.get::<&Model>(find(&simulation.world, name).unwrap()).is_ok();
    assert!(is_drawn("crate") && !is_drawn("trunk"));
}

#[test]
fn moving_and_model_only_lights_stay_out_and_flames_get_layers() {
    let studio = Studio::new();
    let lamps =
        ["", "moving = true", "model_only = true", "flicker = true", "flicker = [0.1, 9]\ncasts_shadows = false"];
    let suns = "[[light]]\ntype = 'directional'\nintensity = 3\nlook_at = [0, -1, 0]\n[moon]\n";
    studio.write_scene(&format!("{FLOOR}{}{suns}", lamps.map(|keys| format!("{LAMP}{keys}\n")).concat()));
    let job = plan(&studio, "scene.toml", BakeOptions::default()).job;
    let lamps = Vec::from_iter(job.lamps.iter().map(|lamp| (lamp.layer, lamp.casts_shadows, lamp.light.intensity)));
    assert_eq!(lamps, [(None, true, 10.0), (Some(0), true, 10.0), (Some(1), false, 10.0)]);
    assert!(job.lamps[0].light.range.is_infinite(), "a bake cuts no light off");
    assert!(job.suns.len() == 2 && job.suns[0].direction.abs_diff_eq(Vec3::NEG_Y, 1e-6));
}

#[test]
fn a_lamp_with_its_own_colours_fades_over_its_radius_in_shares_of_white() {
    let studio = Studio::new();
    let lamp = "[[light]]\ninner_color = [255, 51, 0]\nouter_color = [0, 0, 0.5]\nradius = 6\nbrightness = 0.5\n";
    studio.write_scene(&format!("{FLOOR}{lamp}[exposure]\nev100 = 1\n[bake]\nfloor = 51\ndensity = 3\nbounces = 1"));
    let white = 2.4 * PI;
    let BakePlan { job, settings, .. } = plan(&studio, "scene.toml", BakeOptions::default());
    assert_eq!((settings.white, settings.floor.x, settings.layout), (white, 0.2 * white, Layout::Density(3.0)));
    let halfway = job.lamps[0].light.illuminance(Vec3::X * 3.0) / white;
    assert!(halfway.abs_diff_eq(vec3(0.25, 0.05, 0.125), 1e-6), "{halfway}");

    let options = BakeOptions { preset: Some(Preset::Physical), one_page: true, ..Default::default() };
    let settings = plan(&studio, "scene.toml", options).settings;
    assert_eq!((settings.white, settings.layout, settings.bounces), (f32::INFINITY, Layout::OnePage, 1));
}

#[test]
fn a_surface_larger_than_a_page_is_drawn_whole_and_moves_as_one() {
    let studio = Studio::new();
    studio.write_scene(&format!("{FLOOR}scale = 4\nposition = [0, 0, 5]\n{LAMP}"));
    studio.run("bake scene.toml -o a.pack --density 4 --page-size 24 --bounces 0 --ao 0");
    let (_, simulation) = studio.open("a.pack");
    let assets = simulation.resources.get::<Assets>();
    let mut patches = simulation.world.query::<(&Model, &Placement)>().with::<&Lightmap>();
    let areas = Vec::from_iter(patches.iter().map(|(model, placement)| {
        let mesh = assets.meshes.get(model.mesh).unwrap();
        let corners =
            mesh.triangles().map(|it| it.map(|corner| placement.now.transform_point3(mesh.positions[corner])));
        assert_eq!(placement.position().z, 5.0);
        corners.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum::<f32>()
    }));
    assert!(areas.len() > 1 && (areas.iter().sum::<f32>() - 64.0).abs() < 1e-3, "{areas:?}");
}

#[test]
fn a_sprite_sheet_is_cut_into_its_frames() {
    let studio = Studio::new();
    image::RgbImage::from_fn(4, 4, |x, y| [(x / 2 + y / 2 * 2) as u8; 3].into())
        .save(studio.path("props/a.png"))
        .unwrap();
    let mut file = models::textured("a.png");
    file["nodes"][0]["extras"] = json!({"sprite_sheet": {"columns": 2, "rows": 2, "frames": 3, "fps": 10}});
    studio.write("props/pool.gltf", file.to_string());
    let (_, simulation) = studio.open("props/pool.gltf");
    let sheet = simulation.world.get::<&SpriteSheet>(find(&simulation.world, "floor").unwrap()).unwrap();
    let assets = simulation.resources.get::<Assets>();
    let shown = |seconds| assets.textures.get(sheet.frame_at(seconds).unwrap()).unwrap().texels.clone();
    let frame = |value| moonwake::assets::Texels::Color(vec![[value, value, value, 255]; 4]);
    assert_eq!([shown(0.15), shown(0.25), shown(0.35)], [frame(1), frame(2), frame(0)]);
}
