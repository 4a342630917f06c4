//! The baker, with no GPU. What its light looks like is tested with the rendered pixels.

use moonwake::bake::{BakeSettings, OcclusionSettings, bake, bake_occlusion};
use moonwake::prelude::*;

#[test]
fn the_number_of_threads_does_not_change_a_byte() {
    let meshes = [Mesh::plane(Vec2::splat(6.0)), Mesh::ellipsoid(Vec3::splat(0.5), 12).moved(Vec3::Y)];
    let lamp = (Transform::at(vec3(1.0, 3.0, 0.0)), Light { radius: 0.4, ..Light::point(Vec3::ONE, 10.0, 20.0) });
    let [one, many] = [1, 5].map(|threads| {
        let pool = moonwake::rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bake(&meshes, &[lamp], BakeSettings::default())).unwrap()
    });
    assert!(one.lightmap == many.lightmap && one.meshes == many.meshes);
}

#[test]
fn an_impossible_density_or_a_broken_mesh_is_refused() {
    let plane = Mesh::plane(Vec2::ONE);
    for density in [0.0, -1.0, f32::NAN, 1e9] {
        assert!(
            bake(std::slice::from_ref(&plane), &[], BakeSettings { density, ..BakeSettings::default() }).is_err(),
            "{density}"
        );
    }
    let error = bake(&[Mesh { indices: vec![0, 1, 9], ..plane }], &[], BakeSettings::default()).err().unwrap();
    assert!(error.to_string().contains("the index 9"));
}

/// The occlusion on a speck of ground at `x`, whose whole picture is that one point.
fn occlusion_at(x: f32, caster: Mesh, distance: f32) -> f32 {
    let speck = Mesh::plane(Vec2::splat(1e-3)).moved(Vec3::X * x);
    let settings = OcclusionSettings { side: 4, distance, ..OcclusionSettings::default() };
    let picture = bake_occlusion(&[speck], &[Mesh::plane(Vec2::splat(100.0)), caster], settings).unwrap();
    f32::from(picture.get_pixel(1, 2)[0]) / 255.0
}

#[test]
fn occlusion_has_its_closed_forms() {
    let wall = Mesh::cuboid(vec3(1.0, 100.0, 100.0)).moved(Vec3::X * -0.5);
    let disc = |half_angle: f32| Mesh::ellipsoid(vec3(half_angle.tan(), 1e-4, half_angle.tan()), 96).moved(Vec3::Y);
    let mut cases = vec![
        (occlusion_at(0.0, Mesh::plane(Vec2::ONE), f32::INFINITY), 1.0),
        (occlusion_at(0.01, wall, f32::INFINITY), 0.5),
        (occlusion_at(0.0, disc(0.5), 0.9), 1.0),
    ];
    cases.extend([0.3_f32, 0.6, 0.9].map(|angle| (occlusion_at(0.0, disc(angle), f32::INFINITY), angle.cos().powi(2))));
    assert!(cases.iter().all(|(found, expected)| (found / expected - 1.0).abs() < 0.01), "{cases:?}");
}
