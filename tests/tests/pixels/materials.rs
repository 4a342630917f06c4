//! Textures, alpha, sides, lines, morphs and lenses.

use std::f32::consts::PI;

use moonwake::assets::{AlphaMode, Sampling, TextureUse, Wrap};
use moonwake::glam::Affine2;
use moonwake::prelude::*;
use moonwake_tests::*;

const UNLIT: Material = Material { unlit: true, ..Material::matte(Vec3::ONE) };

fn texture(context: &Context, paint: impl Fn(Vec2) -> Vec4 + Sync) -> TextureUse {
    context.resource_mut::<Assets>().textures.add(Texture::data(64, paint)).into()
}

#[test]
fn a_texture_is_read_through_its_set_its_transform_and_its_wrap() {
    for (wrap, u) in [(Wrap::Repeat, 0.25), (Wrap::Mirror, 0.75), (Wrap::Clamp, 1.0)] {
        let app = from_above(1.0, move |world, context| {
            let (sampling, transform) = (
                Sampling { wrap: [wrap; 2], ..Sampling::default() },
                Affine2::from_cols_array(&[2.0, 0.0, 1.0, 0.5, 0.25, 0.0]),
            );
            let used = TextureUse {
                sampling,
                second_uvs: true,
                transform,
                ..texture(context, |uv| vec4(uv.x, uv.y, 0.0, 1.0))
            };
            let mesh = Mesh { second_uvs: vec![vec2(0.2, 0.6); 4], ..Mesh::plane(Vec2::ONE) };
            world.spawn((Transform::default(), model(context, mesh, Material { color_texture: Some(used), ..UNLIT })));
        });
        // (0.2, 0.6) goes to (2 × 0.2 + 0.6 + 0.25, 0.5 × 0.6).
        assert_near(render(app, &[]).at(Vec3::ZERO), [u, 0.3, 0.0], 0.012);
    }
}

#[test]
fn the_metal_occlusion_and_emissive_textures_each_do_their_part() {
    let middle = |change: fn(&mut Material, TextureUse), sunlight: f32, sky: f32| {
        let app = from_above(1.0, move |world, context| {
            let mut material = Material::default();
            change(&mut material, texture(context, |_| vec4(0.2, 1.0, 0.4, 1.0)));
            context.resource_mut::<Sky>().airglow = Vec3::splat(sky);
            world.spawn(floor(context, 4.0, material));
            world.spawn(sun(Vec3::Y, sunlight));
        });
        render(app, &[]).at(Vec3::ZERO)
    };
    assert_near(
        middle(
            |material, used| (material.emissive, material.emissive_texture) = (Vec3::splat(2.0), Some(used)),
            0.0,
            0.0,
        ),
        [0.4, 2.0, 0.8],
        0.005,
    );
    // Head on, a fully rough white metal gives a quarter of what a white diffuser does.
    let part_metal = 0.6 + (0.4 + 0.6 * 0.04) / 4.0;
    assert_near(
        middle(|material, used| (material.metallic, material.metal_roughness_texture) = (1.0, Some(used)), PI, 0.0),
        [part_metal; 3],
        0.005,
    );
    // With no texture the occlusion is one half.
    assert_near(
        middle(|material, used| material.occlusion_texture = Some(used), 0.0, 1.0) / middle(|_, _| {}, 0.0, 1.0),
        [0.4; 3],
        0.005,
    );
}

#[test]
fn a_normal_texture_tilts_alike_with_and_without_tangents_and_in_a_mirror() {
    for (has_tangents, mirror) in [(false, 1.0), (true, 1.0), (false, -1.0), (true, -1.0)] {
        let app = from_above(2.0, move |world, context| {
            // Right is +X and up the picture is -Z, so this is the normal (0.48, 0.8, -0.36).
            let tilted = texture(context, |_| vec4(0.74, 0.68, 0.9, 1.0));
            let tangents = vec![vec4(1.0, 0.0, 0.0, 1.0); if has_tangents { 4 } else { 0 }];
            let model = model(
                context,
                Mesh { tangents, ..Mesh::plane(Vec2::ONE) },
                Material { normal_texture: Some(tilted), ..Material::default() },
            );
            world.spawn((Transform { scale: vec3(mirror, 1.0, 1.0), ..Transform::default() }, model));
            for (direction, color) in [(vec3(0.6 * mirror, 0.8, 0.0), Vec3::X), (vec3(0.0, 0.8, 0.6), Vec3::Z)] {
                world.spawn((sun(direction, 0.0).0, DirectionalLight { color, illuminance: PI }));
            }
        });
        assert_near(render(app, &[]).at(Vec3::ZERO), [0.928, 0.0, 0.424], 0.02);
    }
}

#[test]
fn alpha_is_ignored_cuts_away_or_blends_back_to_front() {
    let app = from_above(4.0, |world, context| {
        world.spawn(floor(context, 9.0, Material { color: Vec3::Z, ..UNLIT }));
        let quads = [
            (vec3(-2.0, 0.1, 0.0), Vec3::X, AlphaMode::Opaque),
            (vec3(0.0, 0.1, -2.0), Vec3::X, AlphaMode::Mask(0.3)),
            (vec3(0.0, 0.1, 2.0), Vec3::X, AlphaMode::Mask(0.2)),
            (vec3(2.0, 0.2, 0.0), Vec3::X, AlphaMode::Blend),
            (vec3(2.0, 0.1, 0.0), Vec3::Y, AlphaMode::Blend),
        ];
        for (place, color, alpha_mode) in quads {
            let color_texture = Some(texture(context, |_| Vec3::ONE.extend(0.5)));
            world.spawn((
                Transform::at(place),
                floor(context, 1.0, Material { color, alpha: 0.5, alpha_mode, color_texture, ..UNLIT }).1,
            ));
        }
    });
    let picture = render(app, &[]);
    assert_eq!(
        [Vec3::X * -2.0, Vec3::Z * -2.0, Vec3::Z * 2.0].map(|point| picture.at(point)),
        [Vec3::X, Vec3::Z, Vec3::X]
    );
    assert_near(picture.at(Vec3::X * 2.0), [0.25, 0.25 * 0.75, 0.75 * 0.75], 0.004);
}

#[test]
fn a_back_face_shows_only_if_two_sided_and_is_then_lit_as_a_front() {
    let app = from_above(4.0, |world, context| {
        world.spawn(sun(Vec3::Y, PI));
        for (x, two_sided) in [(-1.0, false), (1.0, true)] {
            let upside_down = Transform::at(Vec3::X * x).rotated(Quat::from_rotation_x(PI));
            world.spawn((upside_down, floor(context, 1.0, Material { two_sided, ..Material::default() }).1));
        }
    });
    let picture = render(app, &[]);
    assert_eq!(picture.at(-Vec3::X), Vec3::ZERO);
    assert_near(picture.at(Vec3::X), [1.01; 3], 0.005);
}

#[test]
fn lines_and_points_are_one_pixel_wide() {
    for (topology, pixels) in [(Topology::Lines, 96), (Topology::Points, 2)] {
        let app = from_above(1.0, move |world, context| {
            let positions = vec![vec3(-0.497, 0.0, 0.004), vec3(0.503, 0.0, 0.004)];
            let mesh = Mesh { positions, normals: vec![Vec3::Y; 2], indices: vec![0, 1], topology, ..Mesh::default() };
            world.spawn((Transform::default(), model(context, mesh, UNLIT)));
        });
        assert_eq!(render(app, &[]).scene.pixels().filter(|pixel| pixel[0] == 1.0).count(), pixels);
    }
}

#[test]
fn morph_targets_add_up_and_carry_a_mesh_into_view() {
    let app = from_above(4.0, |world, context| {
        let morph_targets = [Vec3::X * -20.0, Vec3::Y * 99.0, Vec3::Z]
            .map(|offset| MorphTarget { positions: vec![offset; 4], normals: Vec::new() })
            .into();
        let model = model(context, Mesh { morph_targets, ..Mesh::plane(Vec2::splat(0.2)) }, UNLIT);
        world.spawn((Transform::at(Vec3::X * 11.0), model, MorphWeights(vec![0.5, 0.0, -2.0])));
    });
    assert_eq!(render(app, &[]).at(vec3(1.0, 0.0, -2.0)), Vec3::ONE);
}

#[test]
fn an_orthographic_camera_shows_near_and_far_at_one_size() {
    let lens = Camera { orthographic_height: Some(4.0), ..Camera::default() };
    let app = scene(lens, Transform::at(Vec3::Y * 5.0).looking_at(Vec3::ZERO), |world, context| {
        for (place, color) in
            [(vec3(-1.0, 4.0, 0.0), Vec3::X), (vec3(1.0, -3.0, 0.0), Vec3::Y), (vec3(0.0, 5.5, 1.0), Vec3::Z)]
        {
            world.spawn((Transform::at(place), floor(context, 1.0, Material { color, ..UNLIT }).1));
        }
    });
    let covered: Vec3 = render(app, &[]).scene.pixels().map(|pixel| Vec3::from(pixel.0)).sum();
    assert_eq!(covered, vec3(48.0 * 48.0, 48.0 * 48.0, 0.0));
}
