//! The baker, with no GPU. What its light looks like is tested with the rendered pixels.

use moonwake::bake::{BakeSettings, bake};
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
