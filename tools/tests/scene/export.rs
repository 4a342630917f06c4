//! `moonwake bake --export`.

use std::fs;

use moonwake::assets::{Texels, load_gltf};
use moonwake::prelude::*;

use crate::{Studio, models};

const QUICK: &str = "--bounces 0 --ao 0 --probe-spacing 0 --page-size 64";

#[test]
fn an_export_keeps_textures_and_lights_and_its_uvs_find_the_right_lux() {
    let studio = Studio::new();
    image::RgbImage::from_pixel(2, 1, [200, 100, 50].into()).save(studio.path("props/a.png")).unwrap();
    studio.write("props/tiles.gltf", models::textured("a.png").to_string());
    let lamp = vec3(5.5, 1.5, 0.4);
    let light = format!("[[light]]\ntype = 'spot'\nposition = {lamp}\nlook_at = [5.5, 0, 0.4]\nintensity = 10");
    let model = "[[model]]\nfile = 'props/tiles.gltf'\nposition = [5, 0, 0]\nscale = [-1, 1, 1]";
    studio.write_scene(&format!("{model}\n{light}\ninner_cone = 70\nouter_cone = 80\n[[camera]]\nname = 'eye'"));
    studio.run(&format!("bake scene.toml -o out/a.pack --export out --one-page {QUICK}"));

    let mut assets = Assets::default();
    let document = load_gltf(&studio.path("out/scene.glb"), &mut assets).unwrap();
    let [floor, light, camera] = &document.nodes[..] else { panic!("{} nodes", document.nodes.len()) };
    assert_eq!((light.light.unwrap().intensity, light.transform.translation), (10.0, lamp));
    assert!(camera.name == "eye" && floor.extras["lightmap"] == 0);
    let (mesh, material) = floor.primitives[0];
    let texture = assets.materials.get(material).unwrap().color_texture.unwrap().texture;
    assert_eq!(assets.textures.get(texture).unwrap().texels, Texels::Color(vec![[200, 100, 50, 255]; 2]));

    let page = image::open(studio.path("out/lightmap-0.exr")).unwrap().into_rgb32f();
    let mesh = assets.meshes.get(mesh).unwrap();
    for corners in mesh.triangles() {
        let [a, b, c] = corners.map(|corner| mesh.positions[corner]);
        let texel = corners.map(|corner| mesh.second_uvs[corner]).iter().sum::<Vec2>() / 3.0 * 64.0;
        let expected = 10.0 * lamp.y / lamp.distance((a + b + c) / 3.0).powi(3);
        let found = page[(texel.x as u32, texel.y as u32)][0];
        assert!((found / expected - 1.0).abs() < 0.04 && (b - a).cross(c - a).y > 0.0, "{found} for {expected}");
    }
    assert_eq!(image::open(studio.path("out/ao-0.exr")).unwrap().width(), 64);
    assert!(fs::read(studio.path("out/lightmap-0.ktx2")).unwrap().starts_with(b"\xABKTX 20"));

    studio.run(&format!("bake out/scene.glb --export again --keep-uvs {QUICK}"));
    let again = image::open(studio.path("again/lightmap-0.exr")).unwrap().into_rgb32f();
    assert!(again.iter().zip(page.iter()).all(|(a, b)| (a - b).abs() < 0.02));
    assert!(studio.fail("bake out/scene.glb --export out").1.contains("is an input"));
}

#[test]
fn a_classic_export_is_in_shares_of_white() {
    let studio = Studio::new();
    let fill = "[[light]]\nposition = [0, 1, 0]\ninner_color = [255, 102, 0]\nouter_color = [255, 102, 0]\nradius = 9";
    studio.write_scene(&format!("{}{fill}\nbrightness = 2", crate::baking::FLOOR));
    studio.run(&format!("bake scene.toml --export out --one-page {QUICK}"));
    let color = Vec3::from(image::open(studio.path("out/lightmap-0.exr")).unwrap().into_rgb32f()[(32, 32)].0);
    assert!(color.abs_diff_eq(vec3(1.0, 0.8, 15.0 / 255.0), 0.002), "{color}");
}
