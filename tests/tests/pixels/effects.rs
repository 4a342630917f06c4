//! Particles and ribbons.

use moonwake::assets::AlphaMode;
use moonwake::prelude::*;
use moonwake_tests::*;

fn glowing(size: f32, color: Vec4) -> Style {
    Style { size: size.into(), color: color.into(), glow: 1.0, softness: Some(0.0), ..Style::default() }
}

fn particle(position: Vec3, style: Style) -> (Particle, Look) {
    (Particle { position, lifetime: 1.0, ..Particle::default() }, Look::new(style))
}

/// A straight ribbon, on which u runs from 0 at `to` to 1 at `from`. Its emitter is far out of view.
fn ribbon(from: Vec3, to: Vec3, style: Style) -> (Transform, Emitter, Trail) {
    let (mut trail, tiling) = (Trail::default(), Vec2::X * from.distance(to));
    for (particle, look) in [from, to].map(|position| particle(position, style.clone())) {
        trail.points.particles.push(particle);
        trail.points.looks.push(look);
        trail.points.motions.push(Motion::default());
        trail.points.origins.push(PointOrigin { distance: 0.0, tiling, axis: Vec3::X });
    }
    (Transform::at(Vec3::X * 1e3), Emitter { style: style.into(), ..Emitter::default() }, trail)
}

fn across(y: f32, z: f32, style: Style) -> (Transform, Emitter, Trail) {
    ribbon(vec3(-3.0, y, z), vec3(3.0, y, z), style)
}

#[test]
fn particles_ribbons_and_glass_blend_from_back_to_front_in_any_order() {
    for heights in [[0.0, 0.5, 1.0], [1.0, 0.0, 0.5], [0.5, 1.0, 0.0], [1.0, 0.5, 0.0]] {
        let app = from_above(4.0, move |world, context| {
            world.spawn(particle(Vec3::Y * heights[0], glowing(2.0, Vec3::X.extend(0.5))));
            world.spawn(across(heights[1], 0.0, glowing(0.5, Vec3::Y.extend(0.5))));
            let glass = Material {
                color: Vec3::Z,
                unlit: true,
                alpha: 0.5,
                alpha_mode: AlphaMode::Blend,
                ..Material::default()
            };
            world.spawn((Transform::at(Vec3::Y * heights[2]), floor(context, 2.0, glass).1));
        });
        // Each layer in front halves it.
        assert_near(render(app, &[]).at(Vec3::ZERO), heights.map(|height| 0.125 * 4_f32.powf(height)), 0.01);
    }
}

#[test]
fn additive_light_hides_nothing_and_a_soft_particle_fades_into_the_floor() {
    let app = from_above(4.0, |world, context| {
        world.spawn(floor(context, 20.0, Material { color: Vec3::ZERO, ..Material::glowing(Vec3::Z) }));
        let red = glowing(1.0, Vec3::X.extend(1.0));
        world.spawn(particle(vec3(-2.0, 0.1, 0.0), Style { additive: true, glow: 3.0, ..red.clone() }));
        world.spawn(particle(vec3(2.0, 0.1, 0.0), Style { softness: Some(0.4), ..red }));
    });
    let picture = render(app, &[]);
    assert_near(picture.at(vec3(-2.0, 0.1, 0.0)), [3.0, 0.0, 1.0], 0.03);
    assert_near(picture.at(vec3(2.0, 0.1, 0.0)), [0.25, 0.0, 0.75], 0.01);
}

#[test]
fn textures_lie_upright_on_a_particle_and_along_a_ribbon() {
    let app = from_above(4.0, |world, context| {
        let texture =
            Some(context.resource_mut::<Assets>().textures.add(Texture::color(64, |uv| uv.extend(0.0).extend(1.0))));
        world.spawn(particle(Vec3::NEG_Z * 2.0, Style { texture, ..glowing(1.0, Vec4::ONE) }));
        world.spawn(across(0.0, 2.0, Style { texture, ..glowing(1.0, Vec4::ONE) }));
    });
    let picture = render(app, &[]);
    assert_near(picture.at(vec3(0.5, 0.0, -2.5)), [0.75, 0.25, 0.0], 0.02);
    assert_near(picture.at(vec3(1.5, 0.0, 2.0)), [0.25, 0.5, 0.0], 0.02);
}

#[test]
fn a_ribbon_thinner_than_a_pixel_gives_the_same_light_wherever_it_falls() {
    let app = from_above(4.0, |world, _| {
        // A pixel is 1/24 m, so this is a quarter of one wide, and it slants across five rows.
        world.spawn(ribbon(vec3(-3.0, 0.0, -0.1), vec3(3.0, 0.0, 0.1), glowing(1.0 / 192.0, Vec4::ONE)));
    });
    let picture = render(app, &[]);
    for x in 40..150 {
        let light: f32 = (80..112).map(|y| picture.scene.get_pixel(x, y).0[0]).sum();
        assert!((light - 0.25).abs() < 0.01, "{light} in column {x}");
    }
}

#[test]
fn ribbons_that_look_alike_share_a_draw_with_nothing_between_them() {
    let draw = |count: usize| {
        let app = from_above(4.0, move |world, _| {
            world.extend((0..count).map(|index| across(0.0, index as f32 - 2.0, glowing(0.1, Vec4::ONE))));
        });
        render(app, &[])
    };
    let (one, five) = (draw(1), draw(5));
    assert_eq!((one.frame.counters.draws, 10), (five.frame.counters.draws, five.frame.counters.ribbon_points));
    for (x, z) in (-5..=5).flat_map(|x| (-4..=4).map(move |z| (x, z))) {
        assert_near(five.at(vec3(x as f32, 0.0, z as f32) / 2.0), Vec3::splat(f32::from(z % 2 == 0)), 0.01);
    }
}
