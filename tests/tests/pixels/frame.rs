//! Culling, instancing, sampling, scaling, the output, and assets that come and go.

use std::sync::Arc;

use moonwake::prelude::*;
use moonwake_tests::*;

fn glowing_tile(context: &Context, color: Vec3) -> Model {
    floor(context, 0.5, Material::glowing(color)).1
}

#[test]
fn like_models_share_a_draw_and_those_out_of_view_are_culled() {
    let app = from_above(5.0, |world, context| {
        let tile = glowing_tile(context, Vec3::ONE);
        world.extend((-500..500).map(|x| (Transform::at(Vec3::X * x as f32), tile)));
    });
    let mut offscreen = open(app, &[]);
    // The first frame also clears the sky's map.
    offscreen.draw().unwrap();
    let picture = Picture::draw(&mut offscreen);
    offscreen.finish().unwrap();
    assert_eq!([-4.0, 0.5, 4.0].map(|x| picture.at(Vec3::X * x).x), [1.0, 0.0, 1.0]);
    // Eleven tiles of two triangles, too small for the depth pass, and the post pass's one triangle.
    assert_eq!((picture.frame.counters.draws, picture.frame.counters.triangles), (2, 11 * 2 + 1));
}

#[test]
fn still_models_are_uploaded_once_and_a_moved_or_despawned_one_shows_at_once() {
    let app = from_above(5.0, |world, context| {
        let tile = glowing_tile(context, Vec3::ONE);
        world.extend((0..20_000).map(|x| (Transform::at(Vec3::X * (9 + x) as f32), tile)));
        world.spawn((Name::new("mover"), Transform::default(), tile));
    });
    let mut offscreen = open(app, &[]);
    let uploaded = |picture: &Picture| picture.frame.counters.uploaded_bytes;
    let (first, still) = (Picture::draw(&mut offscreen), Picture::draw(&mut offscreen));
    assert!(uploaded(&first) > uploaded(&still) + 20_000 * 48);

    let mover = find(&offscreen.simulation().world, "mover").unwrap();
    offscreen.simulation().world.get::<&mut Transform>(mover).unwrap().translation.z = 2.0;
    let moved = Picture::draw(&mut offscreen);
    assert_eq!(
        (moved.at(Vec3::ZERO).x, moved.at(Vec3::Z * 2.0).x, uploaded(&moved)),
        (0.0, 1.0, uploaded(&still) + 48)
    );

    offscreen.simulation().world.despawn(mover).unwrap();
    assert_eq!(Picture::draw(&mut offscreen).at(Vec3::Z * 2.0).x, 0.0);
    offscreen.finish().unwrap();
}

#[test]
fn meshes_and_textures_are_freed_while_frames_are_in_flight_and_return_on_a_rewind() {
    #[derive(Clone, Default)]
    struct Shown(Option<(Entity, Model, Handle<Texture>)>);

    /// Frees the last step's floor, and makes a new one whose brightness is the time.
    fn renew(world: &mut World, context: &mut Context) {
        let (mut assets, brightness) = (context.resource_mut::<Assets>(), context.time as f32);
        if let Some((entity, model, texture)) = context.resource::<Shown>().0 {
            world.despawn(entity).unwrap();
            assets.meshes.remove(model.mesh);
            assets.materials.remove(model.material);
            assets.textures.remove(texture);
        }
        let texture = assets.textures.add(Texture::data(128, |_| Vec4::splat(brightness)));
        drop(assets);
        let floor =
            floor(context, 4.0, Material { unlit: true, color_texture: Some(texture.into()), ..Material::default() });
        context.resource_mut::<Shown>().0 = Some((world.spawn(floor), floor.1, texture));
    }

    let mut app = from_above(1.0, |_, _| {});
    app.insert_resource(Shown::default()).add_system(Stage::Simulate, "renew", renew);
    let mut offscreen = open(app, &[]);
    (0..36).for_each(|_| offscreen.draw().unwrap());
    let memory: Vec<_> =
        offscreen.history().unwrap().frames().iter().map(|frame| frame.counters.gpu_memory_bytes).collect();
    assert!(memory[8..].iter().all(|&bytes| bytes == memory[8]), "{memory:?}");
    assert_near(Picture::draw(&mut offscreen).at(Vec3::ZERO), Vec3::splat(0.6), 0.003);
    offscreen.simulation().seek(11).unwrap();
    assert_near(Picture::draw(&mut offscreen).at(Vec3::ZERO), Vec3::splat(0.2), 0.003);
    offscreen.finish().unwrap();
}

#[test]
fn four_samples_or_the_filter_smooth_an_edge_and_the_render_size_is_its_own() {
    let diamond = |settings: &[&str]| {
        let turned = Transform::default().rotated(Quat::from_rotation_y(0.3));
        render(
            from_above(1.0, move |world, context| {
                world.extend([(turned, floor(context, 1.0, Material::glowing(Vec3::splat(0.5))).1)])
            }),
            settings,
        )
    };
    let partly_covered =
        |picture: Picture| picture.screen.pixels().filter(|pixel| (20..170).contains(&pixel[0])).count();
    assert_eq!(partly_covered(diamond(&["antialiasing=off"])), 0);
    assert!(
        partly_covered(diamond(&["antialiasing=msaa"])) > 200 && partly_covered(diamond(&["antialiasing=fxaa"])) > 100
    );

    let half = diamond(&["render.scale=0.5"]);
    assert_eq!((half.scene.dimensions(), half.screen.dimensions()), ((96, 96), (192, 192)));
    assert!(half.screen.get_pixel(96, 96)[0].abs_diff(188) <= 1);
}

#[test]
fn an_enlarged_picture_is_the_small_one_stretched() {
    // Bright specks, which edge smoothing at the output's size would cut into crosses.
    let specks = |world: &mut World, context: &mut Context| {
        let (_, speck) = floor(context, 0.06, Material::glowing(Vec3::splat(20.0)));
        world.extend(steps(8).map(|t| (Transform::at(vec3(0.8 * t - 0.4, 0.0, 0.37 * t)), speck)));
    };
    let [large, small] = [(192, "render.scale=0.25"), (48, "render.scale=1")].map(|(side, scale)| {
        Picture::draw(&mut open_at(from_above(1.0, specks), side, &["antialiasing=fxaa", scale])).screen
    });
    let stretched = image::imageops::resize(&small, 192, 192, image::imageops::FilterType::Triangle);
    assert!(small.pixels().filter(|pixel| pixel[0] > 100).count() >= 4);
    assert!(large.iter().zip(stretched.iter()).all(|(found, expected)| found.abs_diff(*expected) <= 2));
}

#[test]
fn the_screen_follows_exposure_and_brightness_keeps_hues_and_dithers() {
    let shown = |color: Vec3, settings: &[&str]| {
        let picture = render(
            from_above(1.0, move |world, context| world.extend([floor(context, 4.0, Material::glowing(color))])),
            settings,
        );
        assert_near(picture.at(Vec3::ZERO), color, color.max_element() / 1000.0);
        let sum: Vec3 = picture.screen.pixels().map(|pixel| Vec3::from(pixel.0.map(f32::from))).sum();
        sum / picture.screen.pixels().len() as f32
    };
    // In sRGB's linear toe, where only dither can give a mean between two codes.
    assert_near(shown(Vec3::splat(4.3 / 255.0 / 12.92), &[]), Vec3::splat(4.3), 0.05);
    // 2.4 cd/m² is a quarter of white at EV 3, and sRGB encodes a quarter as 0.5371.
    assert_near(shown(Vec3::splat(2.4), &["exposure.ev100=3"]), Vec3::splat(0.5371 * 255.0), 0.3);
    assert_near(shown(Vec3::splat(0.25), &["brightness=2"]), Vec3::splat(0.5371_f32.sqrt() * 255.0), 0.3);
    let red = shown(vec3(3.0, 0.06, 0.03), &[]);
    assert!(red.x > 240.0 && red.y < red.x / 2.0, "{red}");
}

#[test]
fn particles_are_drawn_where_they_are_and_behind_what_is_in_front() {
    let app = from_above(4.0, |world, context| {
        world.spawn(sun(Vec3::Y, 5.0));
        world.spawn((Transform::at(vec3(0.5, 3.0, 0.0)), glowing_tile(context, Vec3::ZERO), CastsNoShadow));
        for (position, color) in
            [(vec3(-1.0, 2.0, 0.0), Vec3::X), (vec3(-2.0, 0.0, 0.0), Vec3::Y), (vec3(2.0, 0.0, 0.0), Vec3::Y)]
        {
            let look = Look::new(Style { size: 0.5.into(), color: color.extend(1.0).into(), ..Style::default() });
            world.spawn((Particle { position, velocity: Vec3::ZERO, age: 0.0, lifetime: 1.0 }, look));
        }
    });
    let picture = render(app, &[]);
    // Mist takes 0.6 of the light from any side.
    assert_near(picture.at(Vec3::X * -2.0), Vec3::X * 5.0 * 0.6 / std::f32::consts::PI, 0.02);
    assert!(picture.at(Vec3::X * 2.0).y < 0.03);
}

#[test]
fn a_crowd_may_pose_more_vertices_than_a_shader_can_bind_at_once() {
    let app = from_above(4.0, |world, context| {
        // 66 of these are 132 MiB when posed.
        let mut mesh = Mesh::plane(Vec2::splat(0.5));
        mesh.positions.resize(65_537, Vec3::ZERO);
        mesh.normals.resize(65_537, Vec3::Y);
        mesh.uvs.clear();
        mesh.joints = vec![JointWeights { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] }; 65_537];
        let tile = model(context, mesh, Material::glowing(Vec3::ONE));
        let skeleton = Arc::new(Skeleton::new(vec![Joint { parent: None, rest: Transform::default() }]));
        for index in 0..66 {
            let mut skin = Skin::new(skeleton.clone(), 1.0);
            skin.pose[0].translation = place_in_crowd(index);
            world.spawn((Transform::default(), tile, skin));
        }
    });
    let picture = render(app, &[]);
    assert!((0..70).all(|index| picture.at(place_in_crowd(index)).x == f32::from(index < 66)));
}

fn place_in_crowd(index: u8) -> Vec3 {
    vec3(f32::from(index % 10) * 0.7 - 3.0, 0.0, f32::from(index / 10) - 3.0)
}
