//! Bounces, emission, the sky, occlusion and layers.

use std::f32::consts::PI;

use moonwake::bake::{BakedSky, Role, Surface};

use super::*;

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
fn a_closed_furnace_sums_its_bounces() {
    for (bounces, expected) in [(0, 1.0), (1, 1.5), (2, 1.75), (5, 1.96875)] {
        let mut job = Job::default();
        job.add(inverted(Mesh::cuboid(vec3(2.0, 1.0, 3.0)))).surface =
            Surface { emission: Vec3::ONE / PI, ..Surface::matte(Vec3::splat(0.5)) };
        let baked = Baked::new(&job, BakeSettings { bounces, ..plain(4.0) });
        baked.all_over(0).into_iter().for_each(|lux| assert_near(lux, expected, 0.005));

        // Walls with no lightmap bounce the same.
        job.instances[0].role = Role::Caster;
        job.add(floor(0.5)).role = Role::Shadowless;
        assert_near(Baked::new(&job, BakeSettings { bounces, ..plain(4.0) }).ground(0.0), expected, 0.005);
    }
}

#[test]
fn a_sphere_spreads_a_lamp_evenly_however_near_its_wall_and_in_its_own_colour() {
    // Each point of a sphere lights all others alike, so the bounces of 1 cd in a radius of 1 m are even.
    for (offset, role) in [(0.0, Role::Lit), (0.85, Role::Lit), (0.0, Role::Caster)] {
        let mut job = job([inverted(Mesh::ellipsoid(Vec3::ONE, 32))], [lamp(Vec3::NEG_Y * offset, 1.0)]);
        job.instances[0].surface.color = vec3(0.5, 0.25, 0.0);
        job.instances[0].role = role;
        job.add(floor(0.6).moved(Vec3::Y * 0.1)).role = Role::Shadowless;
        let baked = Baked::new(&job, BakeSettings { bounces: 2, ..plain(12.0) });
        let lux = baked.at(Vec3::Y * 0.1);
        if offset == 0.0 {
            assert_near(lux.x, 0.75, 0.01);
            assert_near(lux.y, 0.3125, 0.01);
            assert_eq!(lux.z, 0.0);
        }
        if role == Role::Lit {
            let direct = Baked::new(&job, plain(12.0)).all_over(0);
            let bounced: Vec<f32> = baked.all_over(0).iter().zip(direct).map(|(all, direct)| all - direct).collect();
            assert_near(mean(&bounced), 0.75, 0.02);
            assert!(mean(&bounced.iter().map(|lux| (lux / 0.75 - 1.0).abs()).collect::<Vec<_>>()) < 0.04);
        }
    }
}

#[test]
fn a_small_emitter_lights_as_a_lamp_does_but_not_in_the_classic_preset() {
    let mut job = job([floor(4.0)], []);
    job.add(inverted(floor(0.02)).moved(Vec3::Y)).surface.emission = Vec3::splat(2500.0);
    let baked = Baked::new(&job, plain(12.0));
    [0.0, 0.5, 1.5].into_iter().for_each(|x| assert_near(baked.ground(x), (1.0 + x * x).powi(-2), 0.025));
    assert_eq!(Baked::new(&job, BakeSettings { emission: false, ..plain(2.0) }).ground(0.0), 0.0);
}

#[test]
fn a_baked_sky_lights_by_the_cosine_and_shuts_the_live_one_out() {
    let mut job = job([Mesh::cuboid(Vec3::ONE)], []);
    job.sky = Some(BakedSky { size: [2, 2].into(), radiance: vec![Vec3::ZERO, Vec3::ONE, Vec3::ZERO, Vec3::ZERO] });
    let baked = Baked::new(&job, BakeSettings { ao_distance: 2.0, ..plain(8.0) });
    for (side, share) in [(Vec3::Y, 0.5), (Vec3::X, 0.5), (Vec3::Z, 0.25), (Vec3::NEG_X, 0.0), (Vec3::NEG_Y, 0.0)] {
        assert_near(baked.at(side / 2.0).x, PI * share, 0.035);
        assert_eq!(baked.at(side / 2.0).w, 0.0);
    }
}

#[test]
fn occlusion_beside_a_wall_has_its_closed_form() {
    let mut job = job([floor(6.0)], []);
    job.add(Mesh::cuboid(vec3(9.0, 20.0, 20.0)).moved(Vec3::X * -4.5)).role = Role::Caster;
    let alone = Baked::new(&job, BakeSettings { ao_distance: 2.0, ..plain(8.0) });
    job.lamps.push(lamp(Vec3::ONE, 1.0));
    let with_bounces = Baked::new(&job, BakeSettings { ao_distance: 2.0, bounces: 1, ..plain(8.0) });
    for x in [0.25, 0.5, 1.0, 1.5, 2.5] {
        // The hidden directions are a segment of the unit disc.
        let chord = f32::min(x / 2.0, 1.0);
        let open = 1.0 - (chord.acos() - chord * (1.0 - chord * chord).sqrt()) / PI;
        [&alone, &with_bounces].into_iter().for_each(|baked| assert_near(baked.at(Vec3::X * x).w, open, 0.025));
    }
}

/// A room with a crate and three lamps.
fn room() -> Job {
    let meshes = [inverted(Mesh::cuboid(vec3(5.0, 2.0, 4.0))).moved(Vec3::Y), Mesh::cuboid(Vec3::splat(0.8))];
    let mut job = job(meshes, [-1.5, 0.3, 1.8].map(|x| lamp(vec3(x, 1.6, x / 2.0), 2.0)));
    job.lamps[1].light = Light { radius: 0.1, color: Vec3::X, ..job.lamps[1].light };
    job
}

#[test]
fn layers_sum_to_the_lights_baked_together_and_a_weight_of_zero_leaves_none() {
    let classic = BakeSettings { falloff: None, highlights: 0.3, ..BakeSettings::classic(Exposure::default()) };
    for (settings, tolerance) in [(BakeSettings { bounces: 2, ..plain(5.0) }, 0.02), (classic, 0.002)] {
        let (mut job, settings) = (room(), BakeSettings { probe_spacing: 1.5, ..settings });
        let together = Baked::new(&job, settings);
        (job.lamps[1].layer, job.lamps[2].layer) = (Some(1), Some(0));
        let apart = Baked::new(&job, settings);
        let error = |a: &Baked, b: &Baked| {
            let (a, b) = (a.all_over(0), b.all_over(0));
            a.iter().zip(&b).map(|(a, b)| (a - b).abs()).sum::<f32>() / b.iter().sum::<f32>()
        };
        assert!(error(&apart, &together) < tolerance, "{}", error(&apart, &together));
        let probe = |it: &Baked| it.bake.probes.as_ref().unwrap().sample(Vec3::ONE, &[1.0; 2]).irradiance(Vec3::Y).x;
        assert_near(probe(&apart), probe(&together), 0.02);

        job.lamps.remove(1);
        assert!(error(&apart.weighted(|layer| f32::from(layer == 0)), &Baked::new(&job, settings)) < 1e-6);
    }
}

#[test]
fn the_number_of_threads_does_not_change_a_byte() {
    let mut job = room();
    job.lamps[0].layer = Some(0);
    job.add(Mesh::ellipsoid(Vec3::splat(0.3), 80).moved(Vec3::ONE)).surface.emission = Vec3::ONE * 9.0;
    job.add(floor(1.0).moved(vec3(-1.0, 0.5, 1.0))).role = Role::Prop;
    let [one, many] = [1, 5].map(|threads| {
        let pool = moonwake::rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bake(&job, &BakeSettings::physical(), &Default::default())).unwrap()
    });
    assert!(one == many);
}
