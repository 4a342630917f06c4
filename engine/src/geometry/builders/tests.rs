use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use crate::geometry::{JointWeights, Mesh, Transform, steps};

/// Positive only if the triangles face outward.
fn volume(mesh: &Mesh) -> f32 {
    let tetrahedron = |[a, b, c]: [Vec3; 3]| a.dot(b.cross(c)) / 6.0;
    mesh.triangles().map(|corners| tetrahedron(corners.map(|corner| mesh.positions[corner]))).sum()
}

fn drum(sides: u32) -> Mesh {
    Mesh::lathe(&[(0.0, 2.0), (1.0, 2.0), (1.0, 0.0), (0.0, 0.0)], sides)
}

#[test]
fn closed_shapes_face_outward_and_have_their_volume() {
    let cuboid = Mesh::cuboid(vec3(1.0, 2.0, 3.0));
    let mirror = Transform { scale: vec3(-1.0, 1.0, 1.0), ..Transform::default() };
    let arc: Vec<_> = steps(200).map(|t| (Vec3::X * 3.0).rotate_y(t * TAU)).collect();
    let square = |half: f32, y| {
        [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(x, z)| vec3(x * half, y, z * half))
    };
    let frustum = [Mesh::loft(&[square(1.0, 3.0), square(2.0, 0.0)]), Mesh::polygon(&square(1.0, 3.0)[..4])];
    let shapes = [
        (cuboid.clone().transformed(mirror), 6.0),
        (cuboid.clone().moved(Vec3::X).mirrored(), 12.0),
        (cuboid.clone().flipped(), -6.0),
        (cuboid.warped(|point| point * 2.0), 48.0),
        (Mesh::ellipsoid(vec3(1.0, 2.0, 0.5), 96), 4.0 / 3.0 * PI),
        (Mesh::tube(&[(Vec3::ZERO, 0.0), (Vec3::X, 1.0), (Vec3::X * 2.0, 0.0)], 96), 2.0 / 3.0 * PI),
        (drum(96), TAU),
        (Mesh::sweep(&arc, 96, |uv| Vec2::from_angle(uv.x * TAU) * vec2(0.5, 1.0)), 3.0 * TAU * 0.5 * PI),
        (frustum.into_iter().collect(), 28.0),
        // The core, six slabs, twelve prisms and eight corners.
        (Mesh::bevelled_box(Vec3::splat(3.0), 1.0), 1.0 + 6.0 + 12.0 / 2.0 + 8.0 / 6.0),
    ];
    for (mesh, expected) in shapes {
        mesh.check().unwrap();
        assert!((volume(&mesh) / expected - 1.0).abs() < 0.005, "{} is not {expected}", volume(&mesh));
    }
}

#[test]
fn a_sphere_is_smooth_across_its_seam() {
    let sphere = Mesh::ellipsoid(Vec3::ONE, 32);
    assert!(sphere.positions.iter().zip(&sphere.normals).all(|(position, normal)| position.dot(*normal) > 0.995));
}

#[test]
fn a_level_sweep_keeps_its_outline_upright() {
    let rail = Mesh::sweep(&[Vec3::ZERO, Vec3::X * 5.0], 4, |uv| Vec2::from_angle(uv.x * TAU) * vec2(0.1, 2.0));
    assert!(rail.bounds().max.abs_diff_eq(vec3(5.0, 2.0, 0.1), 1e-5));
}

#[test]
fn creases_part_a_drums_lids_from_its_round_side() {
    let drum = drum(24).creased(40.0);
    drum.check().unwrap();
    assert_eq!(drum.triangles().count(), 24 * 4);
    for (position, normal) in drum.positions.iter().zip(&drum.normals) {
        assert!(normal.y.abs() > 0.999 || normal.dot(position.with_y(0.0)) > 0.99, "{normal} at {position}");
    }
}

#[test]
fn subdivision_rounds_an_octahedron_by_loops_weights_and_keeps_it_shut() {
    let rounded = Mesh::ellipsoid(Vec3::ONE, 4).subdivided();
    assert_eq!(rounded.triangles().count(), 32);
    // Corners keep 5/8 of their reach, and each edge's middle gets 3/8 of both its ends.
    for corner in rounded.triangles().flatten() {
        let reach = rounded.positions[corner].length();
        assert!([0.625, 0.375 * 2.0_f32.sqrt()].iter().any(|expected| (reach - expected).abs() < 1e-5), "{reach}");
    }
    // Only a closed surface has the same volume wherever it is.
    assert!((volume(&rounded.clone().moved(vec3(3.0, 2.0, 1.0))) - volume(&rounded)).abs() < 1e-4);
}

#[test]
fn subdivision_blends_joint_weights() {
    let mut strip = Mesh::plane(Vec2::ONE);
    let bound =
        |point: &Vec3| JointWeights { joints: [u16::from(point.x > 0.0), 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] };
    strip.joints = strip.positions.iter().map(bound).collect();
    let fine = strip.subdivided();
    fine.check().unwrap();
    for (uv, JointWeights { joints, weights }) in fine.uvs.iter().zip(&fine.joints) {
        assert_eq!(joints.iter().zip(weights).map(|(&joint, weight)| f32::from(joint) * weight).sum::<f32>(), uv.x);
    }
}
