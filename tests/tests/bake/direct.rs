//! Lamps, suns and their shadows.

use std::f32::consts::PI;

use moonwake::assets::Texels;
use moonwake::bake::{Role, SurfaceTexture};

use super::*;

/// White is 1 lux.
fn classic(density: f32) -> BakeSettings {
    let preset = BakeSettings::classic(Exposure { ev100: (1.0 / (1.2 * PI)).log2() });
    BakeSettings { layout: Layout::Density(density), ao_distance: 0.0, probe_spacing: 0.0, ..preset }
}

/// Just over the ground, with a radius of 2 m.
fn pool(lux: f32, outer: f32) -> Lamp {
    let light = Light { outer_color: Vec3::splat(outer), ..Light::point(Vec3::ONE, lux, 2.0) };
    Lamp::new(Transform::at(Vec3::Y * 0.3), light)
}

/// Where on the ground a pool's light has gone this share of its radius.
fn at_share(baked: &Baked, x: f32) -> f32 {
    baked.ground(((2.0 * x).powi(2) - 0.09).sqrt())
}

#[test]
fn a_lamp_and_a_sun_over_a_floor_follow_the_cosine_law() {
    let mut job = job([floor(8.0)], [lamp(Vec3::Y * 2.0, 10.0)]);
    job.suns.push(sun(vec3(3.0, -4.0, 0.0), 0.5));
    let baked = Baked::new(&job, plain(8.0));
    for x in [0.0, 0.3, 1.0, 2.5, 4.0] {
        assert_near(baked.ground(x), 20.0 / f32::hypot(x, 2.0).powi(3) + 0.4, 0.01);
    }
}

#[test]
fn a_hundred_lamps_with_ranges_add_up() {
    let place = |index: i32| vec3((index % 10) as f32 - 4.5, 1.0, (index / 10) as f32 - 4.5);
    let light = Light::point(Vec3::ONE, 1.0, 2.5);
    let baked =
        Baked::new(&job([floor(10.0)], (0..100).map(|it| Lamp::new(Transform::at(place(it)), light))), plain(8.0));
    for point in [Vec3::ZERO, vec3(-4.0, 0.0, -3.0), vec3(3.5, 0.0, 4.0)] {
        let lux = (0..100).map(|it| light.illuminance(point - place(it)).x / point.distance(place(it)));
        assert_near(baked.at(point).x, lux.sum(), 0.005);
    }
}

#[test]
fn each_curve_runs_from_the_inner_colour_to_the_outer() {
    let at_two_fifths = [
        (Falloff::Linear, 0.6),
        (Falloff::Gaussian, 0.481),
        (Falloff::Quartic, 0.7056),
        (Falloff::Quadratic, 0.36),
        (Falloff::Smoothstep, 0.648),
    ];
    for (curve, share) in at_two_fifths {
        let baked =
            Baked::new(&job([floor(5.0)], [pool(1.0, 0.2)]), BakeSettings { falloff: Some(curve), ..classic(12.0) });
        assert_near(at_share(&baked, 0.4), 0.2 + 0.8 * share, 0.01);
        assert_near(at_share(&baked, 1.1), 15.0 / 255.0, 0.001);
    }
}

#[test]
fn bleed_fades_a_lamp_out_past_its_radius() {
    let settings = BakeSettings { bleed: 0.5, floor: Vec3::ZERO, ..classic(8.0) };
    let [even, fading] = [1.0, 0.0].map(|outer| Baked::new(&job([floor(7.0)], [pool(0.8, outer)]), settings));
    assert_near(at_share(&even, 0.9), 0.8, 0.01);
    assert_near(at_share(&even, 1.25), 0.4, 0.01);
    assert_near(at_share(&fading, 1.2), 0.16, 0.01);
    assert_eq!([at_share(&even, 1.65), at_share(&fading, 1.65)], [0.0; 2]);
}

#[test]
fn the_sum_is_clamped_or_rolled_off_and_corners_round_a_glow() {
    let bright = job([floor(4.0)], [pool(2.0, 0.0)]);
    let [hard, soft] = [0.0, 0.5].map(|highlights| Baked::new(&bright, BakeSettings { highlights, ..classic(8.0) }));
    assert_near(at_share(&hard, 0.25), 1.0, 0.001);
    assert_near(at_share(&soft, 0.25), 1.0 - 0.5 * (-2.0_f32).exp(), 0.01);
    assert_near(at_share(&soft, 0.8), 0.4, 0.01);

    // The texel under the lamp is a metre wide.
    let coarse = Baked::new(&job([floor(4.0)], [pool(1.0, 0.0)]), classic(1.0));
    assert_near(coarse.ground(0.0), 1.0 - vec3(0.5, 0.3, 0.5).length() / 2.0, 0.01);
}

#[test]
fn cones_and_sectors_turn_with_their_lamp_and_model_only_lights_are_left_out() {
    let (mut spot, mut sector, mut model_only) = (lamp(Vec3::Y, 1.0), lamp(Vec3::Y, 1.0), lamp(Vec3::Y, 9.0));
    spot.light.cone = Some(Cone::spot(20.0, 50.0));
    spot.transform = spot.transform.looking_at(Vec3::ZERO);
    model_only.light.model_only = true;
    let baked = Baked::new(&job([floor(4.0)], [spot, model_only]), plain(16.0));
    for x in [0.1, 0.7, 1.5] {
        let expected = spot.light.illuminance(vec3(x, 0.0, -1.0)).x / x.hypot(1.0);
        assert_near(baked.ground(x), expected, 0.01);
    }

    sector.sector = Some(Sector::new(350.0, 80.0));
    sector.transform.rotation = Quat::from_rotation_y(-PI / 2.0);
    let baked = Baked::new(&job([floor(4.0)], [sector]), plain(16.0));
    let toward = |bearing: f32| baked.at(Vec3::X.rotate_y(-bearing.to_radians()) * 1.5).x;
    [355.0, 75.0].into_iter().for_each(|bearing| assert_near(toward(bearing), 3.25_f32.powf(-1.5), 0.01));
    assert_eq!([toward(345.0), toward(85.0), toward(200.0)], [0.0; 3]);
}

#[test]
fn a_penumbra_is_as_wide_as_the_disc_makes_it() {
    // Halfway up, an edge at x = 0 maps the disc onto the ground at its own size.
    let mut soft = lamp(Vec3::Y * 8.0, 64.0);
    soft.light.radius = 0.5;
    let mut job = job([Mesh::plane(vec2(2.0, 0.5))], [soft]);
    job.add(floor(8.0).moved(vec3(-4.0, 4.0, 0.0))).role = Role::ShadowOnly;
    let baked = Baked::new(&job, plain(32.0));
    for x in [-0.4, -0.25, 0.0, 0.25, 0.4] {
        let along: f32 = x / 0.5;
        let seen = 0.5 + (along.asin() + along * (1.0 - along * along).sqrt()) / PI;
        assert!((baked.ground(x) - seen).abs() < 0.04, "{} at {x}, not {seen}", baked.ground(x));
    }
    assert_eq!(baked.ground(-0.6), 0.0);
    assert_near(baked.ground(0.6), 0.9916, 0.002);
}

#[test]
fn roles_say_what_casts_and_a_classic_shadow_takes_a_part() {
    let under = |role, settings| {
        let fill = Light { falloff: Falloff::Linear, outer_color: Vec3::ONE, ..Light::point(Vec3::ONE, 0.5, 9.0) };
        let mut job = job([floor(2.0)], [Lamp::new(Transform::at(Vec3::Y * 3.0), fill)]);
        job.add(inverted(floor(1.0)).moved(Vec3::Y)).role = role;
        let baked = Baked::new(&job, settings);
        (baked.ground(0.0) / 0.5, baked.all_at(Vec3::Y).first().map(|away| away.x / 0.5))
    };
    let cases = [
        (Role::Lit, 0.4, 0.0, true),
        (Role::Caster, 0.4, 0.0, false),
        (Role::ShadowOnly, 0.4, 0.0, false),
        (Role::Prop, 1.0, 0.0, false),
        (Role::Moving, 1.0, 1.0, true),
        (Role::Shadowless, 1.0, 1.0, true),
    ];
    for (role, in_classic, in_physical, is_lit) in cases {
        let (ground, away) = under(role, classic(4.0));
        assert_near(ground, in_classic, 0.002);
        assert_near(under(role, plain(4.0)).0, in_physical, 0.002);
        assert_eq!(away.map(|share| (share * 100.0).round()), is_lit.then_some(40.0), "{role:?}");
    }
}

#[test]
fn light_passes_through_the_holes_of_a_cut_out() {
    let mut job = job([floor(2.0)], []);
    job.suns.push(sun(Vec3::NEG_Y, 1.0));
    job.textures.push(Texture { size: [2, 1].into(), texels: Texels::Color(vec![[255; 4], [255, 255, 255, 0]]) });
    let mut leaf = floor(2.0).moved(Vec3::Y);
    leaf.uvs = leaf.positions.iter().map(|position| position.xz() / 2.0 + 0.5).collect();
    let surface = &mut job.add(leaf).surface;
    (surface.cut_out, surface.color_texture) = (Some(0.5), Some(SurfaceTexture::default()));
    let baked = Baked::new(&job, plain(4.0));
    assert_eq!([baked.ground(-0.5), baked.ground(0.5)], [0.0, 1.0]);
}

#[test]
fn rays_only_at_edges_come_within_a_hundredth_of_all_nine() {
    let mut random = Random::new(3);
    let mut place = |height| vec3(random.range(-4.0..4.0), height, random.range(-4.0..4.0));
    let posts: Vec<Mesh> =
        (0..30).map(|it| Mesh::cuboid(vec3(0.05 + 0.02 * it as f32, 2.0, 0.2)).moved(place(1.0))).collect();
    let mut job = job(posts.into_iter().chain([floor(10.0)]), [3.0, 2.5, 1.5].map(|height| lamp(place(height), 9.0)));
    job.lamps[0].light.radius = 0.3;
    let [few, all] =
        [false, true].map(|all_shadow_rays| Baked::new(&job, BakeSettings { all_shadow_rays, ..plain(8.0) }));
    let difference: f32 = few.texels[0].iter().zip(&all.texels[0]).map(|(few, all)| (few.x - all.x).abs()).sum();
    assert!(difference < 0.01 * all.texels[0].iter().map(|it| it.x).sum::<f32>());
}
