//! The occlusion of one model.

use moonwake::bake::{OcclusionSettings, bake_occlusion};
use moonwake::prelude::*;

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
