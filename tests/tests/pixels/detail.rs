//! What is left out of a mesh: parts that are out of view, detail that is too small to see, and cut-outs.

use moonwake::assets::AlphaMode;
use moonwake::prelude::*;
use moonwake_tests::*;

fn tile(side: f32, place: Vec3, color: Vec3) -> Mesh {
    Mesh::plane(Vec2::splat(side)).moved(place).colored(color)
}

/// 4,096 tiles of a metre, in no order.
fn scattered_tiles(height: f32, color: Vec3) -> Mesh {
    let cell = |index: u32| vec3((index % 64) as f32 - 31.5, height, (index / 64) as f32 - 31.5);
    (0..4096).map(|index| tile(1.0, cell(index * 2731 % 4096), color)).collect()
}

#[test]
fn a_scattered_mesh_that_is_mostly_out_of_view_fills_the_picture_with_few_triangles() {
    let app = from_above(3.0, |world, context| {
        let place = Transform::at(Vec3::X * 9.0).rotated(Quat::from_rotation_y(0.7)).scaled(1.5);
        world.spawn((
            place,
            model(context, scattered_tiles(0.0, Vec3::ONE), Material { unlit: true, ..Material::default() }),
        ));
    });
    let picture = render(app, &[]);
    assert!(picture.scene.iter().all(|&light| light > 0.99));
    // The depth pass draws them too.
    assert!(picture.frame.counters.triangles < 2 * 8192 / 4, "{}", picture.frame.counters.triangles);
}

#[test]
fn a_scattered_mesh_that_is_see_through_keeps_its_order() {
    let app = from_above(30.0, |world, context| {
        let layers = Mesh::from_iter([scattered_tiles(1.0, Vec3::X), scattered_tiles(0.0, Vec3::Y)]);
        let glass = Material { unlit: true, alpha: 0.5, alpha_mode: AlphaMode::Blend, ..Material::default() };
        world.spawn((Transform::default(), model(context, layers, glass)));
    });
    assert!(render(app, &[]).scene.pixels().all(|pixel| pixel.0 == [0.25, 0.5, 0.0]));
}

#[test]
fn a_coarse_mesh_takes_over_where_its_error_is_under_a_pixel() {
    let app = from_above(1.0, |world, context| {
        let fine = model(context, tile(100.0, Vec3::ZERO, Vec3::X), Material { unlit: true, ..Material::default() });
        let mesh = context.resource_mut::<Assets>().meshes.add(tile(100.0, Vec3::ZERO, Vec3::Y));
        world.spawn((Transform::default().scaled(2.0), fine, Coarse { mesh, error: 0.05 }));
    });
    let mut offscreen = open(app, &[]);
    // Scaled, the error is 10 cm, which a pixel spans from 9.6 m.
    for (height, color) in [(9.0, Vec3::X), (10.0, Vec3::Y), (9.0, Vec3::X)] {
        move_camera(&mut offscreen.simulation().world, Transform::at(Vec3::Y * height).looking_at(Vec3::ZERO));
        assert_eq!(Picture::draw(&mut offscreen).at(Vec3::ZERO), color, "from {height} m");
    }
    offscreen.finish().unwrap();
}

#[test]
fn four_samples_smooth_the_edge_of_a_cut_out() {
    let partly_covered = |method| {
        let app = from_above(1.0, |world, context| {
            let round = Texture::data(64, |uv| Vec3::ONE.extend((1.0 - 1.5 * uv.distance(Vec2::splat(0.5))).max(0.0)));
            let color_texture = Some(context.resource_mut::<Assets>().textures.add(round).into());
            let leaf = Material { unlit: true, alpha_mode: AlphaMode::Mask(0.5), color_texture, ..Material::default() };
            world.spawn(floor(context, 2.0, leaf));
        });
        let picture = render(app, &[method]);
        // A disc of 64 pixels' radius.
        let area: f32 = picture.scene.pixels().map(|pixel| pixel[0]).sum();
        assert!((area / (std::f32::consts::PI * 64.0 * 64.0) - 1.0).abs() < 0.02, "{area}");
        picture.scene.pixels().filter(|pixel| (0.1..0.9).contains(&pixel[0])).count()
    };
    assert_eq!(partly_covered("antialiasing=off"), 0);
    assert!(partly_covered("antialiasing=msaa") > 200);
}
