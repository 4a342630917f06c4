//! Occlusion textures, screen-space occlusion, terrain and the debug views.

use std::f32::consts::PI;

use moonwake::assets::Texels;
use moonwake::bake::{BakeSettings, Job, Layout, bake};
use moonwake::prelude::*;
use moonwake_tests::*;

const TERRAIN: Material = Material { terrain: true, ..Material::matte(Vec3::ONE) };

/// `values` from left to right.
fn halves(values: [f32; 2]) -> Texture {
    Texture::data(64, |uv| Vec4::splat(values[usize::from(uv.x > 0.5)]))
}

/// Both halves of a floor under a red ambient light of 1 and a green sun, in order of brightness.
fn lit(material: Material, occlusion: Option<Texture>, settings: &[&str]) -> [Vec3; 2] {
    let app = from_above(1.0, move |world, context| {
        context.resource_mut::<Ambient>().color = Vec3::X;
        let occlusion_texture =
            occlusion.clone().map(|texture| context.resource_mut::<Assets>().textures.add(texture).into());
        world.spawn(floor(context, 2.0, Material { occlusion_texture, ..material }));
        world.spawn((sun(Vec3::Y, 0.0).0, DirectionalLight { color: Vec3::Y, illuminance: PI }));
    });
    let picture = render(app, settings);
    let mut sides = [-0.5, 0.5].map(|x| picture.at(vec3(x, 0.0, 0.5)));
    sides.sort_by(|a, b| a.x.total_cmp(&b.x));
    sides
}

#[test]
fn occlusion_dims_ambient_light_only_and_is_scaled_to_reach_one() {
    let Texture { size, texels: Texels::Data(texels) } = halves([0.2, 0.63]) else { unreachable!() };
    let cases = [
        (Some(halves([0.5, 0.5])), [0.5, 0.5]),
        (None, [0.5, 0.5]),
        (Some(halves([0.315, 0.63])), [0.5, 1.0]),
        (Some(halves([0.1, 0.2])), [0.2, 0.4]),
        (Some(Texture { size, texels: Texels::Occlusion(texels) }), [0.2, 0.63]),
    ];
    for (texture, expected) in cases {
        for (found, share) in lit(Material::default(), texture, &[]).into_iter().zip(expected) {
            assert_near(found, [share, 1.01, 0.0], 0.006);
        }
    }
}

#[test]
fn terrain_is_open_only_while_discs_are_on() {
    for (discs, share) in [("shadows.discs=true", 1.0), ("shadows.discs=false", 0.5)] {
        assert_near(lit(TERRAIN, None, &[discs, "debug.view=occlusion"])[0], [share; 3], 0.001);
    }
}

#[test]
fn white_terrain_gains_contrast_and_red_is_unchanged_and_neither_is_metal() {
    let tile_and_joint = |tint: Vec3, material: Material| {
        let app = from_above(1.0, move |world, context| {
            let tiles = Texture::color(256, |uv| {
                (tint * if ((uv.x * 16.0 + 0.1).fract()) < 0.2 { 0.8 } else { 1.0 }).extend(1.0)
            });
            let color_texture = Some(context.resource_mut::<Assets>().textures.add(tiles).into());
            world.spawn(floor(context, 4.0, Material { color_texture, ..material }));
            world.spawn(sun(Vec3::Y, PI));
        });
        let picture = render(app, &[]);
        // Less the highlight.
        [0.125, 0.0].map(|x| picture.at(Vec3::X * x).x - 0.01)
    };
    let metal_terrain = Material { metallic: 1.0, ..TERRAIN };
    // A quarter of the texels are joints, so the blurred texture is 0.95.
    let corrected = |value: f32| value.lerp(0.75 * value * value, 0.95_f32.powi(4));
    let cases = [
        (Vec3::ONE, Material::default(), [1.0, 0.8]),
        (Vec3::ONE, metal_terrain, [corrected(1.0), corrected(0.8)]),
        (Vec3::X, metal_terrain, [1.0, 0.8]),
    ];
    for (tint, material, expected) in cases {
        let found = tile_and_joint(tint, material);
        assert!(Vec2::from(found).abs_diff_eq(expected.into(), 0.012), "{found:?} is not {expected:?}");
    }
}

#[test]
fn ssao_darkens_a_crease_but_no_open_ground_and_nothing_twice() {
    let picture = |baked: f32, ssao: &str| {
        let eye = Transform::at(vec3(0.0, 3.0, 4.0)).looking_at(Vec3::ZERO);
        let app = scene(Camera::with_fov(60.0), eye, move |world, context| {
            let occlusion_texture = Some(context.resource_mut::<Assets>().textures.add(halves([baked; 2])).into());
            let material = Material { occlusion_texture, ..Material::default() };
            world.spawn(floor(context, 30.0, material));
            world.spawn((Transform::at(Vec3::Z * -1.5), model(context, Mesh::cuboid(vec3(30.0, 4.0, 1.0)), material)));
            // It floats far in front of the ground at the origin.
            world.spawn((Transform::at(vec3(0.0, 1.5, 2.0)), model(context, Mesh::cuboid(Vec3::splat(0.2)), material)));
        });
        render(app, &[ssao, "debug.view=occlusion"])
    };
    let (on, off, baked) = (picture(1.0, "ssao=true"), picture(1.0, "ssao=false"), picture(0.4, "ssao=true"));
    let crease: Vec<f32> = (-20..20).map(|step| on.at(vec3(step as f32 * 0.03, 0.0, -0.95)).x).collect();
    assert!(crease.iter().all(|share| (0.5..0.85).contains(share) && (share - crease[0]).abs() < 0.03), "{crease:?}");
    (-30..30).for_each(|step| assert_near(on.at(Vec3::X * step as f32 * 0.03), Vec3::ONE, 0.005));
    assert_near(baked.at(Vec3::Z * -0.95), [0.4; 3], 0.005);
    assert!(!off.has_pass("ao") && off.at(Vec3::Z * -0.95) == Vec3::ONE);
}

#[test]
fn debug_views_show_ambient_light_normals_texels_and_lamps() {
    assert_near(lit(Material::default(), None, &["debug.view=ambient"])[0], [0.5, 0.0, 0.0], 0.002);
    assert_near(lit(Material::default(), None, &["debug.view=normals"])[0], [0.5, 1.0, 0.5], 0.002);

    let mut job = Job::default();
    job.add(Mesh::plane(Vec2::splat(8.0)));
    let settings = BakeSettings { layout: Layout::Density(2.0), ..Default::default() };
    let baked = bake(&job, &settings, &Default::default()).unwrap();
    let [texels, clusters] = ["debug.view=texels", "debug.view=clusters"].map(|view| {
        let (mesh, lightmap) = (baked.patches[0].mesh(&job.meshes[0]), baked.pages[0].clone());
        let app = from_above(4.0, move |world, context| {
            let lightmap = Lightmap(context.resource_mut::<Assets>().lightmaps.add(lightmap.clone()));
            world.spawn((Transform::default(), model(context, mesh.clone(), Material::default()), lightmap));
            world.extend(
                [-2.0, 2.0, 2.0, 2.0, 2.0].map(|x| (Transform::at(Vec3::X * x), Light::point(Vec3::ONE, 1.0, 0.3))),
            );
        });
        render(app, &[view])
    });
    let row: Vec<_> = (0..192).map(|x| texels.scene.get_pixel(x, 90)).collect();
    assert!((16..=17).contains(&row.chunk_by(|a, b| a == b).count()));
    for (x, color) in [(-2.0, Vec3::Z), (0.0, Vec3::ZERO), (2.0, Vec3::Y)] {
        assert_near(clusters.at(Vec3::X * x), color * 0.5 + 0.04, 0.002);
    }
}
