//! The light for characters and props.

use std::f32::consts::PI;

use moonwake::bake::BakedSky;

use super::*;

fn grid(job: &Job, probe_spacing: f32, bounces: u32) -> ProbeGrid {
    Baked::new(job, BakeSettings { probe_spacing, bounces, ..plain(2.0) }).bake.probes.unwrap()
}

#[test]
fn probes_hold_lamps_the_sky_and_a_suns_bounce_but_not_the_sun() {
    let (mut job, point) = (job([floor(40.0)], [lamp(vec3(8.0, 1.0, 0.0), 64.0)]), Vec3::Y);
    let lit = grid(&job, 1.0, 0).sample(point, &[]);
    assert_near(lit.irradiance(Vec3::X).x, 1.06, 0.02);
    assert!(lit.irradiance(Vec3::NEG_X).x < 0.1);

    (job.lamps, job.suns) = (Vec::new(), vec![sun(Vec3::NEG_Y, 10.0)]);
    let sunny = grid(&job, 2.0, 1).sample(point, &[]);
    assert_near(sunny.irradiance(Vec3::NEG_Y).x, 6.0, 0.03);
    assert!(sunny.irradiance(Vec3::Y).x < 0.2);

    job.sky = Some(BakedSky::uniform(Vec3::ONE));
    assert_near(grid(&job, 2.0, 0).sample(point, &[]).irradiance(Vec3::Y).x, PI, 0.03);
}

#[test]
fn a_walk_along_a_thick_wall_and_out_of_the_grid_neither_darkens_nor_jumps() {
    // The wall's back is in the dark, and it crosses the grid at a slant.
    let along = Vec3::Z.rotate_y(0.2);
    let turned = Transform::at(Vec3::Y).rotated(Quat::from_rotation_y(0.2));
    let job =
        job([floor(12.0), Mesh::cuboid(vec3(1.6, 8.0, 11.0)).transformed(turned)], [lamp(vec3(100.0, 2.0, 0.0), 1e4)]);
    let grid = grid(&job, 1.0, 0);
    for step in -45..150 {
        let point = along * (step as f32 / 10.0) + Vec3::X.rotate_y(0.2) * 0.9 + Vec3::Y;
        assert_near(grid.sample(point, &[]).irradiance(Vec3::X).x, 1.09, 0.08);
    }
}
