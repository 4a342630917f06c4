//! The shadows of the sun.

use std::f32::consts::PI;
use std::sync::Arc;

use moonwake::assets::AlphaMode;
use moonwake::prelude::*;
use moonwake_tests::*;

/// From 45° up in the -X, so a shadow falls as far along +X as its caster is high.
const SUNWARD: Vec3 = vec3(-1.0, 1.0, 0.0);

fn sunny_floor(world: &mut World, context: &Context, sunward: Vec3) {
    world.spawn(floor(context, 400.0, Material::default()));
    world.spawn(sun(sunward, PI / sunward.normalize().y));
}

#[test]
fn solid_cut_out_and_unseen_casters_throw_shadows_of_the_right_shape() {
    let scene = || {
        from_above(6.0, |world, context| {
            sunny_floor(world, context, SUNWARD);
            let half_cut =
                context.resource_mut::<Assets>().textures.add(Texture::data(16, |uv| Vec4::splat(uv.x.round())));
            let leaf = Material {
                alpha_mode: AlphaMode::Mask(0.5),
                color_texture: Some(half_cut.into()),
                ..Material::default()
            };
            let board = floor(context, 2.0, Material::default()).1;
            world.spawn((Transform::at(vec3(-30.0, 30.0, -3.0)), board));
            world.spawn((Transform::at(vec3(-8.0, 8.0, 0.0)), floor(context, 2.0, leaf).1));
            world.spawn((Transform::at(vec3(-8.0, 8.0, 3.0)), board, CastsNoShadow));
        })
    };
    for quality in ["quality=low", "quality=high"] {
        let picture = render(scene(), &[quality, "shadows.distance=20"]);
        for (x, z, light) in [
            (-1.2, -3.0, 1.0),
            (-0.8, -3.0, 0.0),
            (0.8, -3.0, 0.0),
            (1.2, -3.0, 1.0),
            (-0.5, 0.0, 1.0),
            (0.5, 0.0, 0.0),
            (0.0, 3.0, 1.0),
        ] {
            assert_near(picture.at(vec3(x, 0.0, z)), [light; 3], 0.03);
        }
    }
    let off = render(scene(), &["shadows=off"]);
    assert!(!off.has_pass("shadow") && off.at(Vec3::Z * -3.0).x > 0.99);
}

#[test]
fn open_ground_and_a_ball_have_no_acne_in_any_cascade_under_any_sun() {
    for (elevation, quality) in
        [(4.0, "quality=low"), (4.0, "quality=high"), (35.0, "quality=medium"), (90.0, "quality=low")]
    {
        let picture = |shadows| {
            let app = scene(
                Camera::with_fov(60.0),
                Transform::at(vec3(0.0, 3.0, 9.0)).looking_at(Vec3::ZERO),
                move |world, context| {
                    sunny_floor(world, context, Vec3::Z.rotate_x(-f32::to_radians(elevation)).rotate_y(0.3));
                    // Half sunk, so that its own shadow is hidden behind it or, at the side, long and thin.
                    world.spawn((
                        Transform::at(Vec3::Y * -9.9),
                        model(context, Mesh::ellipsoid(Vec3::splat(10.0), 128), Material::default()),
                    ));
                },
            );
            render(app, &[quality, shadows])
        };
        let (with, without) = (picture("shadows=on"), picture("shadows=off"));
        let darkened =
            with.scene.pixels().zip(without.scene.pixels()).filter(|(with, without)| with[0] < 0.99 * without[0]);
        // Only a sun lower than the dome's slope gives it a true shadow, which is small.
        assert!(darkened.count() <= if elevation < 8.0 { 150 } else { 0 }, "at {elevation} degrees and {quality}");
    }
}

#[test]
fn a_shadow_has_a_soft_edge_that_stays_put_while_the_camera_moves() {
    let edge_seen_from = |shift: f32| {
        let place = Transform::at(vec3(shift, 1.0, shift)).looking_at(vec3(shift, 0.0, shift));
        let app = scene(Camera::with_fov(90.0), place, |world, context| {
            sunny_floor(world, context, SUNWARD);
            world.spawn((Transform::at(vec3(-7.0, 5.0, 0.0)), floor(context, 4.0, Material::default()).1));
        });
        let picture = render(app, &["shadows.size=1024"]);
        (-40..40).map(|pixel| picture.at(vec3((pixel as f32 + 0.5) / 96.0, 0.0, 0.005)).x).collect::<Vec<_>>()
    };
    let first = edge_seen_from(0.0);
    assert!(first.iter().filter(|light| (0.1..0.9).contains(*light)).count() > 8);
    // Whole pixels, so that the same points are compared, but not whole texels of the shadow map.
    for pixels in [3.0, 7.0, 20.0] {
        assert!(edge_seen_from(pixels / 96.0).iter().zip(&first).all(|(moved, still)| (moved - still).abs() < 0.02));
    }
}

#[test]
fn a_pose_that_carries_a_skin_far_from_rest_is_drawn_with_its_shadow() {
    let app = from_above(4.0, |world, context| {
        sunny_floor(world, context, SUNWARD);
        let mut mesh = Mesh::plane(Vec2::ONE);
        mesh.joints = vec![JointWeights { joints: [299, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] }; 4];
        let joints =
            (0..300_usize).map(|joint| Joint { parent: joint.checked_sub(1), rest: Transform::default() }).collect();
        let mut skin = Skin::new(Arc::new(Skeleton::new(joints)), 1.0);
        skin.pose[7].translation = vec3(-1.0, 2.0, -60.0);
        world.spawn((Transform::at(Vec3::Z * 60.0), model(context, mesh, Material::matte(Vec3::X)), skin));
    });
    let picture = render(app, &["shadows.distance=10"]);
    assert_near(picture.at(vec3(-1.0, 2.0, 0.0)), [1.0, 0.0, 0.0], 0.03);
    assert_eq!(picture.at(Vec3::X), Vec3::ZERO);
}

#[test]
fn a_still_cascade_is_kept_and_any_change_in_it_shows_at_once() {
    let app = from_above(6.0, |world, context| {
        sunny_floor(world, context, SUNWARD);
        world.spawn((
            Name::new("board"),
            Transform::at(vec3(-8.0, 8.0, 0.0)),
            floor(context, 2.0, Material::default()).1,
        ));
    });
    let mut offscreen = open(app, &["shadows.distance=20", "shadows.cascades=4"]);
    let board = find(&offscreen.simulation().world, "board").unwrap();
    let mut after = |change: &dyn Fn(&mut World)| {
        change(&mut offscreen.simulation().world);
        let picture = Picture::draw(&mut offscreen);
        (picture.has_pass("shadow"), [-3.0, 0.0, 3.0].map(|z| picture.at(Vec3::Z * z).x.round()))
    };
    let look_down =
        |x, y| move |world: &mut World| move_camera(world, Transform::at(vec3(x, y, 0.0)).looking_at(Vec3::X * x));
    let turn_sun = |world: &mut World| {
        let suns = world.query_mut::<&mut Transform>().with::<&DirectionalLight>();
        suns.into_iter().for_each(|place| *place = sun(vec3(-8.0, 8.0, 6.0), 1.0).0);
    };
    assert_eq!(after(&|_| {}), (true, [1.0, 0.0, 1.0]));
    assert_eq!(after(&|_| {}), (false, [1.0, 0.0, 1.0]));
    assert_eq!(after(&look_down(0.001, 6.0)), (false, [1.0, 0.0, 1.0]));
    // Only the near cascades have to follow this far.
    assert_eq!(after(&look_down(0.2, 6.0)), (true, [1.0, 0.0, 1.0]));
    assert_eq!(after(&look_down(1.0, 12.0)), (true, [1.0, 0.0, 1.0]));
    assert_eq!(
        after(&|world| world.get::<&mut Transform>(board).unwrap().translation.z = 3.0),
        (true, [1.0, 1.0, 0.0])
    );
    assert_eq!(after(&turn_sun), (true, [0.0, 1.0, 1.0]));
    assert_eq!(after(&|world| world.despawn(board).unwrap()), (true, [1.0; 3]));
    offscreen.finish().unwrap();
}

#[test]
fn a_shadow_casting_lamp_that_is_off_darkens_no_other() {
    let app = from_above(4.0, |world, context| {
        world.spawn(floor(context, 9.0, Material::default()));
        world.spawn((Transform::at(Vec3::Y * 2.0), Light::point(Vec3::ONE, 9.0, 20.0), Sector::new(0.0, 360.0)));
        let off = Light { cone: Some(Cone::spot(20.0, 30.0)), ..Light::point(Vec3::ONE, 0.0, 20.0) };
        world.spawn((Transform::at(Vec3::X * 3.0), off, LampShadow::default()));
    });
    let mut offscreen = open(app, &[]);
    offscreen.draw().unwrap();
    let picture = Picture::draw(&mut offscreen);
    offscreen.finish().unwrap();
    let [ahead, astern, abeam] = [Vec3::NEG_Z, Vec3::Z, Vec3::X].map(|way| picture.at(way * 2.02));
    assert_near(ahead, abeam, 0.01);
    assert_near(astern, abeam, 0.01);
    assert!(abeam.x > 0.2);
}
