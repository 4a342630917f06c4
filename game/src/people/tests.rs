//! The people alone, with no scenery and no GPU.

use moonwake::ecs::Simulation;
use moonwake::prelude::*;

use super::rig::*;
use super::*;
use crate::scenery::layout::{TORCHES, fire_seats, floor_height, hearth};

fn beach() -> Simulation {
    let mut app = App::new("people");
    add(&mut app);
    app.simulation.start().unwrap();
    app.simulation
}

#[test]
fn a_foot_on_the_floor_stays_where_it_is_and_one_always_is() {
    let (mut beach, mut touched, mut touches) = (beach(), std::collections::HashMap::new(), 0);
    // Long enough for every walker to turn, halt and set off again.
    for step in 0..45 * 60 {
        let blend = step as f32 % 3.0 / 2.0;
        beach.step().unwrap();
        beach.present(blend, View::default()).unwrap();
        for (name, person, placement, skin) in beach.world.query_mut::<(&Name, &Person, &Placement, &Skin)>() {
            if matches!(person.activity, Activity::Sit(_, Sitting::Dangling | Sitting::AtCounter(..))) {
                continue;
            }
            let mut lowest = f32::MAX;
            for (side, (joint, spot)) in
                SIDES.iter().flat_map(|side| [(side.ankle, HEEL), (side.toes, BALL)].map(|on| (side, on)))
            {
                let point =
                    (placement.shown(blend) * skin.matrices()[joint]).transform_point3(spot + side.mirror(HIP_SOCKET));
                let (key, height) = ((person.clock.to_bits(), joint), point.y - floor_height(point.xz()));
                lowest = lowest.min(height);
                if height < 0.002 {
                    let slide = touched.entry(key).or_insert(point).distance(point);
                    assert!(slide < 0.01, "{name:?} slides {slide} m at step {step}");
                } else {
                    touches += usize::from(touched.remove(&key).is_some());
                }
            }
            assert!(lowest.abs() < 0.005, "{name:?} is {lowest} m off the floor at step {step}");
        }
    }
    assert!(touches > 300, "only {touches} heels and toes were lifted");
}

#[test]
fn people_keep_clear_of_each_other_and_walkers_of_things() {
    let cast = cast::cast();
    let things: Vec<_> =
        fire_seats().map(|seat| (seat.top.xz(), 1.2)).into_iter().chain(TORCHES.map(|at| (at, 0.45))).collect();
    for tenth in 0..6000 {
        let places: Vec<_> = cast.iter().map(|role| role.2.place(f64::from(tenth) / 10.0).translation).collect();
        for (index, (name, _, activity)) in cast.iter().enumerate() {
            let here = places[index];
            assert!(places[..index].iter().all(|other| other.distance(here) > 0.7), "{name} meets someone");
            assert!(here.y > 0.05 && here.distance(hearth()) > 1.4, "{name} is in the sea or the fire");
            let is_clear = things.iter().all(|(thing, radius)| thing.distance(here.xz()) > *radius);
            assert!(is_clear || !matches!(activity, Activity::Walk(_)), "{name} walks into something");
        }
    }
}

#[test]
fn the_rim_is_warm_by_the_fire_cool_at_the_water_and_absent_under_the_roof_or_with_no_light() {
    let mut beach = beach();
    let rims = |beach: &mut Simulation| {
        beach.step().unwrap();
        beach.present(1.0, View::default()).unwrap();
        let rim = beach.resources.get::<RimLight>();
        ["storyteller in yellow", "boy on the pier's edge", "bartender"].map(|name| {
            let point = beach.world.get::<&Transform>(find(&beach.world, name).unwrap()).unwrap().translation.xz();
            let is_around = |region: &&LightRegion| {
                let sides = region.polygon.iter().zip(region.polygon.iter().cycle().skip(1));
                sides.map(|(from, to)| (from - point).angle_to(to - point)).sum::<f32>().abs() > 6.0
            };
            rim.regions.iter().filter(is_around).max_by_key(|region| region.priority).unwrap().rim_color
        })
    };

    assert_eq!(rims(&mut beach), [Vec3::ZERO; 3]);
    assert_eq!(beach.resources.get::<RimLight>().color, Vec3::ZERO);

    beach.world.spawn((Transform::at(hearth()), Light::point(Vec3::X, 5.0, 6.0)));
    let [fire, water, roof] = rims(&mut beach);
    assert!(fire.x > 3.0 * fire.z && [water, roof] == [Vec3::ZERO; 2]);

    beach.resources.get_mut::<Sky>().moon = Luminary { color: Vec3::ONE, illuminance: 1.0, ..Luminary::default() };
    let [fire, water, roof] = rims(&mut beach);
    assert!(fire.x > 3.0 * fire.z && water.z > 2.0 * water.x && roof == Vec3::ZERO);
}

#[test]
fn every_figure_is_sound_and_light() {
    for look in cast::cast().into_iter().map(|role| role.1).chain([cast::HELMSMAN, cast::PILOT]) {
        let mesh = look.mesh();
        mesh.check().unwrap();

        assert!(mesh.triangles().count() < 3100);
        assert!(
            mesh.positions.iter().all(|point| point.is_finite())
                && mesh.normals.iter().all(|normal| normal.is_normalized())
        );
        assert!(mesh.joints.iter().all(|bound| (bound.weights.iter().sum::<f32>() - 1.0).abs() < 1e-4));
    }
}

#[test]
fn the_sparkler_stays_in_reach_and_to_one_side_of_the_face() {
    let build = Build::CHILD;
    for step in 0..15 * 60 {
        let seconds = f64::from(step) / 60.0;
        let grip = sparkler::grip(seconds);
        let pose = motion::Actor { build, seconds, from_world: None }.drawing(grip);
        let (tip, face) = (grip.matrix().transform_point3(sparkler::TIP), pose.on_chest(SPINE[HEAD]));
        assert!(tip.x - face.x > 0.35, "the tip is at {tip} and the face at {face}");
        let reach = pose.hands[RIGHT].wrist.distance(pose.on_chest(build.shoulder()));
        assert!(reach < UPPER_ARM + FOREARM, "the wrist is {reach} m from the shoulder");
    }
}
