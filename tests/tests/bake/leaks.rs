//! Leaks, halos and seams.

use moonwake::bake::{BakedSky, Instance, Role};

use super::*;

/// With bounces and occlusion.
fn full(density: f32) -> BakeSettings {
    BakeSettings { bounces: 2, ao_distance: 1.0, ..plain(density) }
}

#[test]
fn a_sealed_box_is_black_inside() {
    let turned = Quat::from_rotation_y(0.7) * Quat::from_rotation_x(0.3);
    for (rotation, place) in [(Quat::IDENTITY, Vec3::ZERO), (turned, Vec3::ZERO), (turned, Vec3::splat(1e4))] {
        let mut job = job([inverted(Mesh::cuboid(vec3(3.0, 2.0, 2.1)))], [lamp(place + Vec3::Y * 3.0, 1e4)]);
        job.instances[0].pose = Affine3A::from_rotation_translation(rotation, place);
        // This one's disc would reach through the wall.
        job.lamps.push_mut(lamp(place + rotation * Vec3::X * 1.55, 1e3)).light.radius = 0.3;
        job.suns.extend([Vec3::NEG_Y, vec3(1.0, -1.0, 1.0)].map(|direction| sun(direction, 1e4)));
        job.sky = Some(BakedSky::uniform(Vec3::splat(1e4)));
        let baked = Baked::new(&job, BakeSettings { probe_spacing: 1.0, ..full(5.0) });
        assert!(baked.all_over(0).iter().all(|&lux| lux == 0.0), "{rotation} at {place}");
    }
}

#[test]
fn a_room_that_stands_on_a_larger_floor_is_black_inside() {
    let walls = inverted(Mesh::cuboid(vec3(2.03, 3.0, 1.77)))
        .transformed(Transform::default().rotated(Quat::from_rotation_y(0.4)));
    let mut job = job([floor(5.0), walls], []);
    job.suns.push(sun(vec3(0.2, -1.0, 0.1), 1000.0));
    let baked = Baked::new(&job, full(6.0));
    for step in 0..=20 {
        let along = step as f32 / 10.0 - 1.0;
        for point in [vec3(1.01, 0.0, 0.88 * along), vec3(1.01 * along, 0.0, -0.88)] {
            assert_eq!(baked.at(point.rotate_y(0.4)).x, 0.0, "{point}");
        }
    }
}

#[test]
fn no_ray_slips_through_the_edges_or_vertices_of_a_grid() {
    for offset in [Vec3::ZERO, vec3(0.1, 0.0, 1.0 / 3.0), Vec3::splat(777.7)] {
        // Texels lie on quarters of a metre, as do the roof's vertices.
        let mut job = job([floor(4.0).moved(offset)], [lamp(offset + Vec3::Y * 2.0, 1.0)]);
        job.suns.extend([Vec3::NEG_Y, vec3(1.0, -1.0, 0.0), vec3(1.0, -1.0, 1.0)].map(|direction| sun(direction, 1.0)));
        let roof = Mesh::sheet(32, 32, |uv| vec3(uv.x * 8.0 - 4.0, 1.0, uv.y * 8.0 - 4.0) + offset);
        job.add(roof).role = Role::Caster;
        let baked = Baked::new(&job, BakeSettings { shadow_samples: 1, ..plain(4.0) });
        assert!(baked.texels[0].iter().all(|texel| texel.x == 0.0), "{offset}");
    }
}

#[test]
fn a_crate_on_or_in_the_floor_has_no_dark_halo() {
    for (height, two_sided) in [(0.5, false), (0.2, false), (0.5, true)] {
        let mut job = job([floor(4.0)], []);
        job.suns.push(sun(Vec3::NEG_Y, 1.0));
        let place = Transform::at(Vec3::Y * height).rotated(Quat::from_rotation_y(0.5));
        job.add(Mesh::cuboid(Vec3::ONE).transformed(place)).surface.two_sided = two_sided;
        let baked = Baked::new(&job, plain(4.0));
        for step in 0..40 {
            let edge = vec3(0.505, 0.0, (step % 10) as f32 / 10.0 - 0.5);
            let lux = baked.at(edge.rotate_y(0.5 + (step / 10) as f32 * std::f32::consts::FRAC_PI_2)).x;
            assert!(lux > 0.9, "{lux} at step {step}, with the crate at {height}");
        }
    }
}

#[test]
fn a_floor_of_tiles_has_the_light_of_one_piece_and_no_seams() {
    let room = |tiles: usize| {
        let wall = Mesh::cuboid(vec3(0.5, 4.0, 8.0)).moved(vec3(3.6, 2.0, 0.0));
        let mut job = job([wall], [lamp(vec3(1.3, 2.0, 0.4), 10.0)]);
        job.meshes.push(floor(6.3 / tiles as f32));
        let place = |tile: usize| {
            vec3((tile % tiles) as f32, 0.0, (tile / tiles) as f32) - vec3(0.5, 0.0, 0.5) * (tiles - 1) as f32
        };
        job.instances
            .extend((0..tiles * tiles).map(|tile| Instance::new(1, Affine3A::from_translation(place(tile) * 2.1))));
        Baked::new(&job, full(6.0))
    };
    let (whole, tiled) = (room(1), room(3));
    for along in (0..30).map(|step| step as f32 * 0.2 - 2.9) {
        for point in [vec3(1.05, 0.0, along), vec3(along, 0.0, -1.05)] {
            let sides = tiled.all_at(point);
            assert!(sides.len() >= 2);
            sides.iter().for_each(|side| assert_near(side.x, sides[0].x, 0.01));
            assert_near(sides[0].x, whole.at(point).x, 0.03);
        }
    }
}

#[test]
fn a_wall_on_a_seam_keeps_the_two_sides_apart() {
    let wall = floor(9.0).transformed(Transform::default().rotated(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)));
    let mut job = job([-1.0, 1.0].map(|x| floor(2.0).moved(Vec3::X * x)), [lamp(vec3(-1.0, 1.0, 0.0), 100.0)]);
    job.add(wall).role = Role::ShadowOnly;
    let baked = Baked::new(&job, plain(4.0));
    assert!(baked.all_over(1).iter().all(|&lux| lux == 0.0) && baked.all_over(0).iter().all(|&lux| lux > 10.0));
}

#[test]
fn a_sphere_shows_neither_its_charts_nor_its_facets() {
    let mut job = job([Mesh::ellipsoid(Vec3::ONE, 24)], []);
    job.suns.push(sun(vec3(0.6, -0.8, 0.0), 1.0));
    job.sky = Some(BakedSky::uniform(Vec3::splat(0.1)));
    let baked = Baked::new(&job, full(12.0));
    for &vertex in &job.meshes[0].positions {
        let (sides, expected) = (baked.all_at(vertex), vertex.dot(vec3(-0.6, 0.8, 0.0)).max(0.0) + 0.314);
        assert!(sides.iter().all(|it| (it.x - sides[0].x).abs() < 0.02), "{sides:?} at {vertex}");
        assert!((sides[0].x - expected).abs() < 0.04, "{} at {vertex}, not {expected}", sides[0].x);
    }
}
