//! The rim light against its formula, and light regions.

use std::sync::Arc;

use moonwake::assets::AlphaMode;
use moonwake::prelude::*;
use moonwake_tests::*;

const TOLERANCE: f32 = 0.02;

/// The character is a board, 2 m wide and tall, that stands on the origin and faces the camera.
const HEAD: Vec3 = vec3(0.0, 1.8, 0.0);

#[derive(Clone)]
struct Setup {
    /// The board's normals, from its left edge to its right.
    normal: fn(f32) -> Vec3,
    material: Material,
    rim: RimLight,
    pose: Transform,
    /// A sun from overhead, which a roof hides, in this colour.
    hidden_sun: Option<Vec3>,
    is_skinned: bool,
}

impl Default for Setup {
    fn default() -> Self {
        let (material, rim) = (Material::default(), RimLight::default());
        Self { normal: |_| Vec3::Y, material, rim, pose: Transform::default(), hidden_sun: None, is_skinned: true }
    }
}

fn board(normal: fn(f32) -> Vec3) -> Mesh {
    let mut mesh = Mesh::sheet(64, 2, |uv| vec3(uv.x * 2.0 - 1.0, 2.0 - uv.y * 2.0, 0.0));
    mesh.normals = mesh.uvs.iter().map(|uv| normal(uv.x)).collect();
    mesh.joints = vec![JointWeights { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] }; mesh.uvs.len()];
    mesh
}

fn one_joint() -> Skin {
    Skin::new(Arc::new(Skeleton::new(vec![Joint { parent: None, rest: Transform::default() }])), 2.0)
}

fn facing_the_board(spawn: impl Fn(&mut World, &mut Context) + 'static) -> App {
    scene(Camera::with_fov(30.0), Transform::at(vec3(0.0, 1.0, 4.0)), spawn)
}

impl Setup {
    fn render(self, settings: &[&str]) -> Picture {
        let app = facing_the_board(move |world, context| {
            *context.resource_mut() = self.rim.clone();
            let character = world.spawn((Transform::default(), model(context, board(self.normal), self.material)));
            let mut skin = one_joint();
            skin.pose[0] = self.pose;
            if self.is_skinned {
                world.insert_one(character, skin).unwrap();
            }
            if let Some(color) = self.hidden_sun {
                world.spawn((sun(Vec3::Y, 0.0).0, DirectionalLight { color, illuminance: 1.0 }));
                world.spawn((Transform::at(Vec3::Y * 9.0), floor(context, 9.0, Material::default()).1));
            }
        });
        render(app, &[&["rim.enabled=true"], settings].concat())
    }
}

fn strip(from: f32, to: f32, color: Vec3) -> LightRegion {
    LightRegion::new(vec![vec2(from, -9.0), vec2(to, -9.0), vec2(to, 9.0), vec2(from, 9.0)], color)
}

#[test]
fn the_rim_comes_from_its_rotation() {
    let rows = [
        ("90,0,0", [0.0, 1.0, 0.0]),
        ("0,0,0", [0.0, 0.0, -1.0]),
        ("45,0,0", [0.0, 0.71, -0.71]),
        ("0,90,0", [-1.0, 0.0, 0.0]),
        ("30,45,60", [-0.739, -0.280, -0.612]),
    ];
    // Each sixth of the board faces along another axis, and so shows one part of the direction.
    const AXES: [Vec3; 6] = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
    for (rotation, direction) in rows {
        let setup = Setup { normal: |u| AXES[(u * 5.999) as usize], ..Setup::default() };
        let picture = setup.render(&[&format!("rim.rotation={rotation}"), "rim.contrast=0"]);
        let part = |sixth: usize| picture.at(HEAD.with_x((sixth as f32 + 0.5) / 3.0 - 1.0)).x;
        assert_near(vec3(part(0) - part(3), part(1) - part(4), part(2) - part(5)), direction, TOLERANCE);
    }
}

#[test]
fn contrast_sets_where_the_rim_starts_and_is_full() {
    for (contrast, start, full) in [(0.0, 0.0, 1.0), (0.5, 0.25, 0.75), (0.9, 0.45, 0.55), (1.0, 0.5, 0.50001)] {
        let setup = Setup { normal: |u| vec3(0.0, u, (1.0 - u * u).sqrt()), ..Setup::default() };
        let picture = setup.render(&[&format!("rim.contrast={contrast}")]);
        for column in (12..170).step_by(3) {
            let n_dot_direction = ((column as f32 + 0.5) / 96.0 - 1.0) * picture.view.half_extent().x * 2.0 + 0.5;
            let expected = ((n_dot_direction - start) / (full - start)).clamp(0.0, 1.0);
            assert_near(picture.scene.get_pixel(column, 24).0.into(), [expected; 3], TOLERANCE);
        }
    }
}

#[test]
fn the_rim_takes_the_brightened_albedo_and_is_measured_in_whites() {
    let head = |material, settings| {
        Setup { material, rim: RimLight { color: vec3(1.0, 1.0, 0.5), ..RimLight::default() }, ..Setup::default() }
            .render(settings)
            .at(HEAD)
    };
    let brown = Material::matte(vec3(0.2, 0.1, 0.1));
    assert_near(head(brown, &[]), [1.0, 0.5, 0.25], TOLERANCE);
    assert_near(head(brown, &["exposure.ev100=1"]), vec3(1.0, 0.5, 0.25) * 2.4, TOLERANCE);
    assert_near(head(Material::matte(Vec3::X * 0.005), &[]), [0.25, 0.0, 0.0], TOLERANCE);
    assert_near(
        head(Material { alpha: 0.5, alpha_mode: AlphaMode::Blend, ..brown }, &[]),
        [0.5, 0.25, 0.125],
        TOLERANCE,
    );
}

#[test]
fn the_upper_body_is_that_of_the_bind_pose_when_crouching_or_modelled_z_up() {
    let standing = Setup::default().render(&[]);
    let crouching =
        Setup { pose: Transform { scale: vec3(1.0, 0.5, 1.0), ..Transform::default() }, ..Setup::default() }
            .render(&[]);
    let z_up = facing_the_board(|world, context| {
        let turn = Transform::default().rotated(Quat::from_rotation_x(-90_f32.to_radians()));
        let lying = board(|_| Vec3::Y).transformed(Transform::default().rotated(turn.rotation.inverse()));
        let (root, mut skin) = (world.spawn((turn,)), one_joint());
        skin.height = Vec4::Z / 2.0;
        world.spawn((Parent(root), Transform::default(), model(context, lying, Material::default()), skin));
    });
    for (picture, tall) in [(standing, 2.0), (crouching, 1.0), (render(z_up, &["rim.enabled=true"]), 2.0)] {
        for row in 8..184 {
            let height = (1.0 - ((row as f32 + 0.5) / 96.0 - 1.0) * picture.view.half_extent().y * 4.0) / tall;
            let expected = if height < 1.0 { smoothstep(0.4, 0.6, height) } else { 0.0 };
            assert_near(picture.scene.get_pixel(96, row).0.into(), [expected; 3], TOLERANCE);
        }
    }
}

#[test]
fn shadow_takes_the_rim_by_its_weight_but_spares_the_head() {
    for weight in [0.0, 0.4, 1.0] {
        let setup = Setup { hidden_sun: Some(Vec3::ONE), ..Setup::default() };
        let picture = setup.render(&[&format!("rim.sun_shadow_blend_weight={weight}")]);
        // Under the gradient the shadow is whole; over it 0.3 of it is left.
        assert_near(picture.at(Vec3::Y * 1.25), [1.0 - weight; 3], TOLERANCE);
        assert_near(picture.at(HEAD), [1.0 - weight * 0.3; 3], TOLERANCE);
    }
}

#[test]
fn the_sun_colour_tints_the_rim_by_its_weight_but_not_in_a_black_region() {
    let own_sun = LightRegion { character_sun_color: Some(Vec3::Y), ..strip(0.3, 9.0, Vec3::X) };
    let rim =
        RimLight { color: Vec3::X, character_sun_color: None, regions: vec![strip(-9.0, -0.3, Vec3::ZERO), own_sun] };
    for weight in [0.0, 0.25, 1.0] {
        let setup = Setup { rim: rim.clone(), hidden_sun: Some(Vec3::Z), ..Setup::default() };
        let picture = setup.render(&[&format!("rim.sun_light_blend_weight={weight}"), "rim.sun_shadow_blend_weight=0"]);
        assert_eq!(picture.at(HEAD.with_x(-0.6)), Vec3::ZERO);
        assert_near(picture.at(HEAD), [1.0 - weight, 0.0, weight], TOLERANCE);
        assert_near(picture.at(HEAD.with_x(0.6)), [1.0 - weight, weight, 0.0], TOLERANCE);
    }
}

#[test]
fn a_region_s_sun_lights_characters_and_nothing_else() {
    let lit = |is_skinned: bool| {
        let app = facing_the_board(move |world, context| {
            context
                .resource_mut::<RimLight>()
                .regions
                .push(LightRegion { character_sun_color: Some(Vec3::X), ..strip(0.0, 9.0, Vec3::ONE) });
            let board = world.spawn((Transform::default(), model(context, board(|_| Vec3::Z), Material::default())));
            is_skinned.then(|| world.insert_one(board, one_joint()));
            world.spawn(sun(Vec3::Z, std::f32::consts::PI));
        });
        let picture = render(app, &[]);
        [-0.5, 0.5].map(|x| picture.at(HEAD.with_x(x)).round())
    };
    assert_eq!([lit(true), lit(false)], [[Vec3::ONE, Vec3::X], [Vec3::ONE; 2]]);
}

#[test]
fn regions_fade_add_up_and_overrule_without_a_jump() {
    let row = |regions: Vec<LightRegion>| {
        Setup { rim: RimLight { color: Vec3::Z, character_sun_color: None, regions }, ..Setup::default() }.render(&[])
    };
    let at = |picture: &Picture, x: f32| picture.at(HEAD.with_x(x));

    let faded = row(vec![LightRegion { fade_radius: 1.0, falloff: 2.0, strength: 0.8, ..strip(-0.5, 9.0, Vec3::X) }]);
    for (x, weight) in [(-0.7, 0.0), (0.0, 0.2), (0.7, 0.8)] {
        assert_near(at(&faded, x), [weight, 0.0, 1.0 - weight], TOLERANCE);
    }
    let equals = row(vec![strip(-9.0, 0.3, Vec3::X), LightRegion { strength: 0.5, ..strip(-0.3, 9.0, Vec3::Y) }]);
    for (x, color) in [(-0.6, [1.0, 0.0, 0.0]), (0.0, [2.0 / 3.0, 1.0 / 3.0, 0.0]), (0.6, [0.0, 0.5, 0.5])] {
        assert_near(at(&equals, x), color, TOLERANCE);
    }

    let ranked = row(vec![
        strip(-9.0, 9.0, Vec3::X),
        LightRegion { priority: 1, fade_radius: 1.2, ..strip(-0.6, 9.0, Vec3::Y) },
    ]);
    assert_near(at(&ranked, 0.0), [2.0 / 3.0, 1.0 / 3.0, 0.0], TOLERANCE);
    assert_near(at(&ranked, 0.7), Vec3::Y, TOLERANCE);
    for centimetres in -90..90 {
        assert_near(at(&ranked, centimetres as f32 / 100.0), at(&ranked, (centimetres + 1) as f32 / 100.0), 0.03);
    }
}

#[test]
fn scenery_gets_no_rim_but_shows_regions_in_the_debug_view_and_off_means_no_pass() {
    let scenery = Setup {
        is_skinned: false,
        rim: RimLight { regions: vec![strip(0.0, 9.0, Vec3::X)], ..RimLight::default() },
        ..Setup::default()
    };
    for picture in [scenery.clone().render(&[]), Setup::default().render(&["rim.enabled=false"])] {
        assert!(!picture.has_pass("rim") && picture.at(HEAD) == Vec3::ZERO);
    }
    assert!(Setup::default().render(&[]).has_pass("rim"));
    let debug = scenery.render(&["debug.view=regions"]);
    assert_eq!([-0.5, 0.5].map(|x| debug.at(HEAD.with_x(x))), [Vec3::splat(0.5), Vec3::X * 0.5]);
}
