//! The whole film, in several winds.

use moonwake::ecs::Simulation;
use moonwake::prelude::*;
use night_beach::*;

use crate::{beach, chapter, part, play, water_height};

/// Whether a level ray from `point` at this bearing passes within a metre of the wreck's timbers above water.
fn is_walled(beach: &Simulation, point: Vec2, bearing: f32) -> bool {
    let (assets, ray) = (beach.resources.get::<Assets>(), Vec2::from_angle(bearing.to_radians()));
    let wreck = assets.meshes.get(part::<Model>(beach, "wreck").mesh).unwrap();
    let offsets =
        wreck.positions.iter().filter(|vertex| (0.0..2.5).contains(&vertex.y)).map(|vertex| vertex.xz() - point);
    offsets.into_iter().any(|offset| offset.dot(ray) > 0.8 && offset.perp_dot(ray).abs() < 1.0)
}

#[test]
fn the_story_runs_to_its_end_in_any_wind() {
    let mut beach = beach();
    for (seed, speed, bearing) in [(0, 1.2, 0.0), (1, 0.0, 0.0), (2, 2.0, -40.0), (3, 2.0, 40.0)] {
        beach.seed = seed;
        beach.settings.prefer(&WIND_SPEED, speed);
        beach.settings.prefer(&WIND_BEARING, bearing);
        beach.start().unwrap();
        let mut starts = Vec::new();
        play(&mut beach, 10, |beach| {
            let when = || format!("at {} s with seed {seed}", beach.seconds());
            if starts.last().is_none_or(|&(last, _)| last != chapter(beach)) {
                starts.push((chapter(beach), beach.step_count()));
            }
            let (boat, hull) = (part::<Boat>(beach, "tow boat"), part::<Transform>(beach, "tow boat"));
            assert!(ground_height(boat.position) < -0.8, "aground {}", when());
            assert!((hull.translation.y - water_height(beach, boat.position)).abs() < 0.35, "not afloat {}", when());

            let pilot = part::<Parasail>(beach, "parasail").position;
            assert!(pilot.y > water_height(beach, pilot.xz()) + 1.0, "the pilot is in the sea {}", when());
            let canopy = part::<Parasail>(beach, "parasail");
            let clearance = canopy.middle().y - ground_height(canopy.middle().xz());
            assert!(canopy.landed_for.is_some() || clearance > 3.0, "the canopy scrapes the land {}", when());
            if !beach.resources.get::<Story>().has_reached("beach-run") {
                assert!((pilot.y - 14.0).abs() < 2.5, "the pilot is {} m up {}", pilot.y, when());
            }
            let mut lamps = beach.world.query::<(&Name, &Placement)>();
            for (_, lantern) in lamps.iter().filter(|(name, _)| name.0 == "beach lantern") {
                let to_feet = pilot - Vec3::Y - lantern.position();
                assert!(to_feet.y > 0.8 || to_feet.xz().length() > 0.7, "he hits a lantern at {pilot} {}", when());
            }
            let mut people = beach.world.query::<&Placement>().with::<&Person>();
            assert!(people.iter().all(|person| person.position().y > -0.3), "someone is in the sea {}", when());
        });

        assert!(starts.iter().map(|start| &start.0).eq(CHAPTERS));
        assert_eq!(starts[..5], [("day", 0), ("sunset", 600), ("dusk", 1815), ("dark", 4200), ("moonrise", 5280)]);
        assert!(starts[5].1 >= 113 * 60 && (160.0..220.0).contains(&beach.seconds()), "{starts:?}");

        let pilot = part::<Parasail>(&beach, "parasail");
        assert!(pilot.landed_for.is_some() && ground_height(pilot.position.xz()) > 0.1, "{pilot:?}");
        let drone = part::<Drone>(&beach, "drone").position;
        assert!((drone.y - water_height(&beach, drone.xz())).abs() < 0.3);
        assert!((0..8).all(|eighth| is_walled(&beach, drone.xz(), 45.0 * eighth as f32)), "the drone is at {drone}");
        assert!(part::<Searchlight>(&beach, "searchlight").target.distance(drone) < 1.5);
        let boat = part::<Boat>(&beach, "tow boat");
        assert!(boat.speed.abs() < 0.1 && (8.0..16.0).contains(&boat.position.distance(drone.xz())), "{boat:?}");
    }

    // Floats print exactly.
    let state = |beach: &Simulation| format!("{:?}", Vec::from_iter(&mut beach.world.query::<(Entity, &Placement)>()));
    let (played, end) = (state(&beach), beach.step_count());
    beach.seek(0).and_then(|()| beach.seek(end)).unwrap();
    assert!(state(&beach) == played, "the ending differs after a rewind");
}

#[test]
fn the_lamps_keep_their_schedule_and_the_line_ends_at_the_pilots_chest() {
    let mut beach = beach();
    let is_on = |beach: &Simulation, name| part::<Light>(beach, name).intensity > 0.0;
    for (step, is_dusk) in [(1814, false), (1815, true)] {
        beach.seek(step).unwrap();
        for lamp in ["port light", "stern light", "port headlight", "strobe", "canopy lamp", "wreck lantern"] {
            assert_eq!(is_on(&beach, lamp), is_dusk, "{lamp}");
        }
        assert_eq!(part::<Lines>(&beach, "drone").glow > 0.0, is_dusk);
    }

    beach.present(1.0, View::default()).unwrap();
    let line = part::<Lines>(&beach, "tow line").segments;
    let chest = part::<Placement>(&beach, "parasail").now.transform_point3(vec3(0.0, 1.3, -0.15));
    let (start, middle, end) = (line[0][0], line[line.len() / 2][0], line[line.len() - 1][1]);
    assert!(end.distance(chest) < 0.01 && start.distance(part::<Placement>(&beach, "tow boat").position()) < 3.0);
    assert!((0.2..1.5).contains(&(start.midpoint(end).y - middle.y)), "a taut line sags a little");

    beach.seek(4199).unwrap();
    assert!(!is_on(&beach, "searchlight"));
    beach.seek(71 * 60).unwrap();
    let first = part::<Searchlight>(&beach, "searchlight").target;
    assert!(is_on(&beach, "searchlight") && first.xz().distance(vec2(-21.0, 28.0)) < 0.1, "it opens on the wreck");
    // Seconds from dark on: until 22 along the beach, 14 on the canopy, and along the beach again.
    for (seconds, is_on_canopy) in [(5, false), (21, false), (25, true), (35, true), (39, false)] {
        beach.seek((70 + seconds) * 60).unwrap();
        let lamp = part::<Placement>(&beach, "searchlight").now;
        let to_canopy = part::<Parasail>(&beach, "parasail").middle() - Vec3::from(lamp.translation);
        assert_eq!(to_canopy.angle_between((-lamp.z_axis).into()) < 0.06, is_on_canopy, "{seconds} s after dark");
        let target = part::<Searchlight>(&beach, "searchlight").target;
        assert!(is_on(&beach, "searchlight") && (is_on_canopy || ground_height(target.xz()) > 0.0));
        let reach = part::<Beam>(&beach, "searchlight").length - target.distance(lamp.translation.into());
        assert!((reach - 20.0).abs() < 0.01);
    }
}

#[test]
fn a_glow_comes_before_the_moon_and_is_gone_once_that_is_up() {
    let mut beach = beach();
    for (seconds, glows, is_moon_down) in [(70, false, true), (88, true, true), (113, false, false)] {
        beach.seek(seconds * 60).unwrap();
        let moon = beach.resources.get::<Sky>().moon;
        let is_halo = |particle: &Particle| particle.position.dot(moon.direction()) > 1000.0;
        let sheen: f32 = beach.world.query::<&DirectionalLight>().iter().map(|light| light.illuminance).sum();
        let found = (beach.world.query::<&Particle>().iter().any(is_halo), sheen > 0.0, moon.elevation < 0.0);
        assert_eq!(found, (glows, glows, is_moon_down), "at {seconds} s");
    }
}
