use std::f32::consts::FRAC_PI_2;

use glam::{UVec2, Vec2, Vec3, vec2, vec3};
use image::{ImageBuffer, Luma, RgbImage};

use super::*;
use crate::assets::{AlphaMode, Sampling, Texels, Wrap};

fn glowing(encoded: &[u8]) -> Model {
    Model::triangle().texture(encoded).material(json!({"emissiveTexture": {"index": 0}})).clone()
}

#[test]
fn the_default_material_is_rough_white_metal() {
    assert_eq!(*Model::triangle().load().material(), Material { metallic: 1.0, ..Material::matte(Vec3::ONE) });
}

#[test]
fn factors_and_modes_are_read() {
    let mut model = Model::triangle();
    model.material(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0, "roughnessFactor": 0.6},
        "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "MASK",
        "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 8}},
    }));
    let (alpha_mode, emissive, matte) =
        (AlphaMode::Mask(0.5), vec3(8.0, 4.0, 0.0), Material::matte(vec3(0.1, 0.2, 0.3)));
    let expected = Material { alpha: 0.4, alpha_mode, roughness: 0.6, emissive, two_sided: true, unlit: true, ..matte };
    assert_eq!(*model.load().material(), expected);
    assert_eq!(model.set("/materials/0/alphaMode", "BLEND").load().material().alpha_mode, AlphaMode::Blend);
}

#[test]
fn a_diffuse_colour_stands_in_only_where_there_is_no_metallic_roughness() {
    let old = json!({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1], "glossinessFactor": 0.25}});
    let mut model = Model::triangle();
    model.material(json!({"extensions": old}));
    assert_eq!(*model.load().material(), Material { roughness: 0.75, ..Material::matte(Vec3::X) });
    assert_eq!(model.set("/materials/0/pbrMetallicRoughness", json!({})).load().material().color, Vec3::ONE);
}

#[test]
fn an_image_is_added_once_for_each_way_it_is_used_and_never_decoded_if_unused() {
    let mut model = Model::triangle();
    model.texture(&png([55, 2, 3, 4])).texture(b"broken").material(json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2},
        "occlusionTexture": {"index": 0, "strength": 0.2},
        "emissiveTexture": {"index": 0},
    }));
    let loaded = model.load();
    let (color, data) = (Texels::Color(vec![[55, 2, 3, 4]]), Texels::Data(vec![[55, 2, 3, 4]]));
    let texels = loaded.material().textures().map(|slot| loaded.texture(slot).texels.clone());
    assert_eq!(texels, [color.clone(), data.clone(), data.clone(), data, color]);
    assert_eq!((loaded.assets.textures.slots().len(), loaded.material().normal_scale), (2, 2.0));
}

#[test]
fn deep_png_jpeg_and_webp_images_decode() {
    let first_texel = |model: &Model| {
        let loaded = model.load();
        let texture = loaded.texture(loaded.material().emissive_texture);
        assert_eq!((texture.size, texture.bytes().len()), (UVec2::new(3, 2), 24));
        texture.bytes()[..4].to_vec()
    };
    let deep = ImageBuffer::from_pixel(3, 2, Luma([0x8080_u16]));
    assert_eq!(first_texel(&glowing(&encode(deep, ImageFormat::Png))), [128, 128, 128, 255]);
    let grey = RgbImage::from_pixel(3, 2, [64; 3].into());
    assert_eq!(first_texel(&glowing(&encode(grey, ImageFormat::Jpeg))), [64, 64, 64, 255]);

    let mut model = glowing(&png([0; 4]));
    model.texture(&encode(RgbaImage::from_pixel(3, 2, [9, 8, 7, 6].into()), ImageFormat::WebP));
    assert_eq!(first_texel(model.set("/textures/0/extensions/EXT_texture_webp/source", 1)), [9, 8, 7, 6]);
}

#[test]
fn samplers_and_texture_transforms_are_read() {
    let mut model = glowing(&png([0; 4]));
    let sampler = json!({"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648});
    model.set("/samplers", json!([sampler])).set("/textures/0/sampler", 0);
    // The extension's own example, which shows the picture's lower left quarter.
    let transform = json!({"offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.5], "texCoord": 1});
    model.set("/materials/0/emissiveTexture/extensions/KHR_texture_transform", transform);
    let used = model.load().material().emissive_texture.unwrap();
    assert_eq!(used.sampling, Sampling { wrap: [Wrap::Clamp, Wrap::Mirror], pixelated: true, without_mipmaps: true });
    assert!(used.second_uvs);
    assert!(used.transform.transform_point2(Vec2::X).abs_diff_eq(vec2(0.0, 0.5), 1e-6));
    assert!(used.transform.transform_point2(Vec2::Y).abs_diff_eq(vec2(0.5, 1.0), 1e-6));
}

#[test]
fn a_high_texture_coordinate_set_takes_a_free_place_or_is_reported() {
    let mut model = Model::triangle();
    for set in 0..4 {
        model.attribute(&format!("TEXCOORD_{set}"), "VEC2", F32, &[Vec2::splat(set as f32); 3]);
    }
    let at = |set| json!({"index": 0, "texCoord": set});
    model.texture(&png([0; 4]));
    let loaded =
        model.material(json!({"normalTexture": at(3), "emissiveTexture": at(0), "occlusionTexture": at(2)})).load();
    assert_eq!((loaded.mesh().uvs[0].x, loaded.mesh().second_uvs[0].x), (0.0, 3.0));
    let second_uvs = loaded.material().textures().map(|slot| slot.map(|used| used.second_uvs));
    assert_eq!(second_uvs, [None, None, Some(true), None, Some(false)]);
    assert_eq!(
        loaded.document.ignored,
        ["materials[0].occlusionTexture, which needs a third set of texture coordinates"]
    );
}

#[test]
fn bad_images_are_refused() {
    let good = png([0; 4]);
    glowing(b"GIF89a").assert_refused("images[0]: it is not a PNG, JPEG or WebP image");
    glowing(&good[..good.len() - 24]).assert_refused("images[0]: it does not decode");
    let wide = encode(RgbImage::new(16_385, 1), ImageFormat::Png);
    glowing(&wide).assert_refused("images[0]: it is 16385 by 1 texels, and a side must be from 1 to 16384");

    let mut jpeg = encode(RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..][..4].copy_from_slice(&[0x40, 0, 0x40, 0]);
    glowing(&jpeg)
        .assert_refused(&format!("images[0]: it is truncated: {} bytes cannot hold 16384 by 16384", jpeg.len()));

    let noise = RgbImage::from_fn(64, 64, |x, y| [(x * y * 37) as u8; 3].into());
    let jpeg = encode(noise, ImageFormat::Jpeg);
    glowing(&jpeg[..jpeg.len() / 2]).assert_refused("images[0]: it is truncated: the JPEG has no end marker");
}
