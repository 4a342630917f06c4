//! `[ambient]`, trees and discs in scenes, and `moonwake bake-ao`.

use std::fs;

use moonwake::assets::{Texels, load_gltf};
use moonwake::prelude::*;
use serde_json::json;

use crate::{Studio, models};

/// Every pixel is (1, 0.5, 0.25).
fn hdr(width: usize, height: usize, pixels: usize) -> Vec<u8> {
    let header = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n");
    [header.into_bytes(), [128, 64, 32, 129].repeat(pixels)].concat()
}

#[test]
fn a_panorama_is_the_light_and_the_background() {
    let studio = Studio::new();
    studio.write("props/sky.hdr", hdr(4, 2, 8));
    studio.write_scene("[[model]]\nfile = 'props/floor.gltf'\n[ambient]\nfile = 'props/sky.hdr'\nintensity = 4");
    studio.run("view scene.toml --headless --validate --size 64x64 --set ssao=false --screenshot out.exr");
    let picture = image::open(studio.path("out.exr")).unwrap().into_rgb32f();
    for (pixel, share) in [(0, 1.0), (32, 0.5)] {
        let found = Vec3::from(picture.get_pixel(pixel, pixel).0);
        assert!(found.abs_diff_eq(vec3(4.0, 2.0, 1.0) * share, 0.02), "{found}");
    }
}

#[test]
fn a_damaged_or_huge_panorama_is_refused() {
    let studio = Studio::new();
    studio.write_scene("[ambient]\nfile = 'sky.hdr'");
    let cases = [
        (hdr(4, 2, 5), "damaged"),
        (b"hello".into(), "damaged"),
        (hdr(9000, 2, 0), "8192 by 4096"),
        (hdr(0, 0, 0), "0 by 0"),
    ];
    for (bytes, cause) in cases {
        studio.write("sky.hdr", bytes);
        let (status, error) = studio.fail("inspect scene.toml");
        assert!(status == 1 && ["scene.toml", "sky.hdr", cause].iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn trees_and_animated_nodes_have_discs_from_the_start_unless_they_opt_out() {
    let studio = Studio::new();
    let upright = [0.5_f32.sqrt(), 0.0, 0.0, 0.5_f32.sqrt()];
    let mut file = models::with_nodes(json!([
        {"name": "oak", "children": [1], "extras": {"tree": true}},
        {"mesh": 0, "rotation": upright},
        {"name": "cart", "mesh": 0, "rotation": upright},
        {"name": "ghost", "mesh": 0, "rotation": upright, "extras": {"shadow_disc": false}},
        {"name": "wall", "mesh": 0, "rotation": upright},
    ]));
    let channels = [2, 3].map(|node| json!({"sampler": 0, "target": {"node": node, "path": "translation"}}));
    file["animations"] = json!([{"samplers": [{"input": 3, "output": 4}], "channels": channels}]);
    studio.write("props/park.gltf", file.to_string());
    let (_, mut simulation) = studio.open("props/park.gltf");
    let discs = simulation.world.query_mut::<(Entity, &ShadowDisc)>().into_iter();
    let mut found: Vec<_> =
        discs.map(|(owner, disc)| (owner, (disc.radius * 100.0).round(), disc.strength.y)).collect();
    found.sort_by(|a, b| a.2.total_cmp(&b.2));
    let named = |name| find(&simulation.world, name).unwrap();
    assert_eq!(found, [(named("oak"), 120.0, 0.15), (named("cart"), 120.0, 0.3)]);
}

/// A floor with UVs, under a roof with none.
fn porch(studio: &Studio) {
    let mut file = models::with_nodes(json!([
        {"name": "floor", "mesh": 2},
        {"name": "roof", "mesh": 0, "translation": [0, 1, 0]},
    ]));
    let uvs = [0_f32, 0., 0., 1., 1., 1., 0., 0., 1., 1., 1., 0.];
    studio.write("props/uvs.bin", uvs.map(f32::to_le_bytes).concat());
    let additions = [
        ("buffers", json!({"uri": "uvs.bin", "byteLength": 48})),
        ("bufferViews", json!({"buffer": 1, "byteLength": 48})),
        ("accessors", json!({"bufferView": 1, "componentType": 5126, "count": 6, "type": "VEC2"})),
        ("meshes", json!({"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 6}, "material": 0}]})),
    ];
    additions.into_iter().for_each(|(list, item)| file[list].as_array_mut().unwrap().push(item));
    studio.write("props/porch.gltf", file.to_string());
}

#[test]
fn bake_ao_writes_a_picture_and_a_copy_that_uses_it_unscaled() {
    let studio = Studio::new();
    porch(&studio);
    studio.run("bake-ao props/porch.gltf -o ao.png --node floor --size 15 --rays 4096 --copy copy.glb");
    studio.run("bake-ao copy.glb -o ao.png --node floor --size 15 --rays 4096 --copy copy.gltf");
    let middle = image::open(studio.path("ao.png")).unwrap().into_luma8().get_pixel(7, 7)[0];
    // A square of 2 m hides 0.554 of the sky from 1 m under its middle.
    assert!(middle.abs_diff(114) <= 1, "{middle}");
    for copy in ["copy.glb", "copy.gltf"] {
        let mut assets = Assets::default();
        let document = load_gltf(&studio.path(copy), &mut assets).unwrap();
        let [floor, roof] = [0, 1].map(|node| assets.materials.get(document.nodes[node].primitives[0].1).unwrap());
        let texels = &assets.textures.get(floor.occlusion_texture.unwrap().texture).unwrap().texels;
        assert!(matches!(texels, Texels::Occlusion(texels) if texels[7 * 15 + 7][0] == middle));
        assert_eq!((roof.occlusion_texture, floor.metallic, document.files.len()), (None, 0.0, 1));
    }
}

#[test]
fn bake_ao_refuses_what_it_cannot_do_and_writes_nothing() {
    let studio = Studio::new();
    porch(&studio);
    let before = fs::read(studio.path("props/porch.gltf")).unwrap();
    let cases = [
        ("-o ao.png", 1, "\"roof\" has no UVs"),
        ("-o ao.png --node floor --second-uvs", 1, "TEXCOORD_1"),
        ("-o ao.png --node door", 2, "no node named"),
        ("-o ao.png --distance 0", 2, "above 0"),
        ("-o ao.gif", 2, ".png"),
        ("-o ao.png --node floor --copy props/../props/porch.gltf", 2, "is an input"),
    ];
    for (options, expected, cause) in cases {
        let (status, error) = studio.fail(&format!("bake-ao props/porch.gltf {options}"));
        assert!(status == expected && error.contains(cause), "{options}: {error}");
    }
    assert!(!studio.path("ao.png").exists() && fs::read(studio.path("props/porch.gltf")).unwrap() == before);
}

#[test]
fn bake_ao_counts_the_triangles_of_every_instance_before_it_copies_them() {
    let studio = Studio::new();
    let zeros = |count: u32| json!({"componentType": 5126, "count": count, "type": "VEC3"});
    let crowd = json!({
        "asset": {"version": "2.0"},
        "accessors": [zeros(3000), zeros(20_000)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}],
    });
    studio.write("crowd.gltf", crowd.to_string());
    let (status, error) = studio.fail("bake-ao crowd.gltf -o ao.png");
    assert!(status == 1 && error.contains("20000000 triangles, and the limit is 16777216"), "{error}");
}
