//! A boat's lanterns, on every kind of surface and from afar.

use moonwake::prelude::*;
use moonwake_tests::*;

const PORT: (f32, f32) = (247.5, 360.0);
const STARBOARD: (f32, f32) = (0.0, 112.5);

fn toward(bearing: f32) -> Vec3 {
    Vec3::NEG_Z.rotate_y(-bearing.to_radians())
}

fn change_sector(world: &mut World, sector: Sector) {
    world.query_mut::<&mut Sector>().into_iter().for_each(|old| *old = sector);
}

#[test]
fn each_lanterns_edges_lie_within_a_degree_on_water_on_sand_and_in_haze_with_the_boat_turned_and_heeled() {
    let pose = Transform::at(Vec3::Y * 2.0).rotated(Quat::from_rotation_y(0.6) * Quat::from_rotation_z(0.25));
    let light = Light::point(Vec3::ONE, 30.0, 40.0);
    // Seen down the lamp's own axis, each edge is a straight line from the middle of the picture, in the air too.
    let eye = Transform::at(pose.translation + pose.rotation * Vec3::Y * 24.0).looking_at(pose.translation);
    let mut offscreen = open(scene(Camera::with_fov(30.0), eye, move |world, _| world.extend([(pose, light)])), &[]);
    let sand = {
        let mut assets = offscreen.simulation().resources.get_mut::<Assets>();
        let material = assets.materials.add(Material { terrain: true, ..Material::default() });
        Model { mesh: assets.meshes.add(Mesh::plane(Vec2::splat(60.0))), material }
    };

    for surface in ["water", "sand", "haze"] {
        let world = &mut offscreen.simulation().world;
        let lamp = world.query_mut::<(Entity, &Light)>().into_iter().next().unwrap().0;
        world.insert_one(lamp, Sector::new(0.0, 360.0)).unwrap();
        let added = match surface {
            "water" => Some(world.spawn((Sea::default(),))),
            "sand" => Some(world.spawn((Transform::default(), sand))),
            _ => {
                world.insert_one(lamp, Beam { length: 10.0, haze: 0.5 }).unwrap();
                None
            }
        };
        Picture::draw(&mut offscreen);
        let all_round = Picture::draw(&mut offscreen);
        for (from, to) in [PORT, STARBOARD, (247.5, 112.5), (112.5, 247.5), (350.0, 10.0)] {
            change_sector(&mut offscreen.simulation().world, Sector::new(from, to));
            let picture = Picture::draw(&mut offscreen);
            let share = |bearing: f32| {
                let points = [4.6, 5.0, 5.4, 5.8].map(|out| pose.translation + pose.rotation * toward(bearing) * out);
                points.map(|point| picture.at(point).y / all_round.at(point).y).iter().sum::<f32>() / 4.0
            };
            for (edge, inward) in [(from, 1.0), (to, -1.0)] {
                let lit: f32 = (-40..40).map(|step| share(edge + (step as f32 + 0.5) * 0.2) * 0.2).sum();
                assert!((lit - 8.0).abs() < 1.0, "on {surface} the edge at {edge} is {} degrees out", lit - 8.0);
                assert!(share(edge - inward * 8.0) == 0.0 && share(edge + inward * 8.0) > 0.9);
            }
        }
        added.into_iter().for_each(|entity| offscreen.simulation().world.despawn(entity).unwrap());
    }
    offscreen.finish().unwrap();
}

#[test]
fn the_regulations_profile_fades_and_cuts_off_where_annex_one_says() {
    let app = from_above(10.0, |world, context| {
        world.spawn(floor(context, 30.0, Material::default()));
        world.spawn((Transform::at(Vec3::Y * 3.0), Light::point(Vec3::ONE, 100.0, 1e3), Sector::new(0.0, 360.0)));
    });
    let mut offscreen = open_at(app, 384, &[]);
    let all_round = Picture::draw(&mut offscreen);
    for (from, to) in [PORT, STARBOARD, (247.5, 112.5), (112.5, 247.5)] {
        change_sector(&mut offscreen.simulation().world, Sector::regulation(from, to));
        let picture = Picture::draw(&mut offscreen);
        for (edge, outward) in [(from, -1.0), (to, 1.0)] {
            let point = |past: f32| toward(edge + outward * past) * 9.8;
            let share = |past| picture.at(point(past)).y / all_round.at(point(past)).y;
            let shares = if edge % 360.0 == 0.0 { [1.0, 0.0, 3.0] } else { [-5.0, 0.0, 5.0] }.map(share);
            assert!(shares[0] > 0.99 && shares[1] >= 0.5 && shares[2] == 0.0, "{shares:?} at {edge}");
        }
    }
    offscreen.finish().unwrap();
}

#[test]
fn from_afar_only_the_near_sides_colour_shows_and_dead_ahead_both_do() {
    let app = scene(Camera::with_fov(20.0), Transform::default(), |world, _| {
        for (x, color, (from, to)) in [(-1.15, Vec3::X, PORT), (1.15, Vec3::Y, STARBOARD)] {
            let light = Light { glare: 0.7, ..Light::point(color, 30.0, 12.0) };
            world.spawn((Transform::at(Vec3::X * x), light, Sector::regulation(from, to)));
        }
    });
    let mut offscreen = open(app, &[]);
    Picture::draw(&mut offscreen);
    let views =
        [(5.0, 30.0, [false, true]), (-5.0, 30.0, [true, false]), (180.0, 30.0, [false; 2]), (0.0, 100.0, [true; 2])];
    for (bearing, distance, expected) in views {
        move_camera(
            &mut offscreen.simulation().world,
            Transform::at(toward(bearing) * distance).looking_at(Vec3::ZERO),
        );
        let picture = Picture::draw(&mut offscreen);
        for (channel, shows) in expected.into_iter().enumerate() {
            let brightest = picture.scene.pixels().map(|pixel| pixel[channel]).fold(0.0, f32::max);
            assert!(if shows { brightest > 0.5 } else { brightest == 0.0 }, "{brightest} from {bearing}");
        }
    }
    offscreen.finish().unwrap();
}

#[test]
fn a_lamp_that_cannot_be_is_refused_by_name() {
    let lamp = Light::point(Vec3::ONE, 1.0, 5.0);
    let cases = [
        (Light { intensity: -1.0, ..lamp }, Sector::new(0.0, 90.0), "intensity (-1)"),
        (Light { cone: Some(Cone::spot(40.0, 20.0)), ..lamp }, Sector::new(0.0, 90.0), "inner cone (40°)"),
        (lamp, Sector::new(f32::NAN, 90.0), "sector (NaN° to 90°)"),
        (lamp, Sector::new(90.0, 90.0), "sector (90° to 90°)"),
    ];
    for (light, sector, cause) in cases {
        let mut app = from_above(1.0, move |world, _| world.extend([(Name::new("port"), light, sector)]));
        let error = app.simulation.start().unwrap_err().to_string();
        assert!(error.contains("the light \"port\"") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_whole_circle_is_a_plain_lamp_and_the_point_right_under_a_sector_is_finite() {
    let app = from_above(4.0, |world, context| {
        world.spawn(floor(context, 9.0, Material::default()));
        world.spawn((Name::new("lamp"), Transform::at(Vec3::Y), Light::point(Vec3::ONE, 3.0, 20.0)));
    });
    // An odd side puts a pixel's centre right under the lamp.
    let mut offscreen = open_at(app, 65, &[]);
    let (plain, lamp) = (Picture::draw(&mut offscreen), find(&offscreen.simulation().world, "lamp").unwrap());
    for sector in [Sector::new, Sector::regulation] {
        offscreen.simulation().world.insert_one(lamp, sector(0.0, 360.0)).unwrap();
        let whole = Picture::draw(&mut offscreen);
        assert!(whole.scene.iter().zip(&*plain.scene).all(|(whole, plain)| (whole - plain).abs() <= 0.01 * plain));
        change_sector(&mut offscreen.simulation().world, sector(STARBOARD.0, STARBOARD.1));
        assert!(Picture::draw(&mut offscreen).at(Vec3::ZERO).x <= 1.01 * plain.at(Vec3::ZERO).x);
    }
    offscreen.finish().unwrap();
}
