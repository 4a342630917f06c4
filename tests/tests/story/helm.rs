//! The viewer at the helm.

use moonwake::ecs::Simulation;
use moonwake::prelude::*;
use night_beach::*;

use crate::{beach, part, play};

/// Holds these keys for so many seconds, and gives the boat as it is then.
fn hold(beach: &mut Simulation, keys: &[Key], seconds: u32) -> Boat {
    keys.iter().for_each(|&key| beach.keyboard.press(key));
    for _ in 0..seconds * 60 {
        beach.step().unwrap();
        assert!(ground_height(part::<Boat>(beach, "tow boat").position) < -0.4, "aground at {} s", beach.seconds());
    }
    beach.keyboard.release_all();
    part(beach, "tow boat")
}

#[test]
fn the_viewer_drives_stops_and_rams_the_beach_and_the_story_still_ends() {
    let mut beach = beach();
    let pilot = |beach: &Simulation| part::<Parasail>(beach, "parasail").position;
    let taken = hold(&mut beach, &[Key::KeyH], 1);
    let turning = hold(&mut beach, &[Key::ArrowRight], 2);
    assert!(!taken.autopilot && turning.heading < taken.heading - 0.5);
    assert!(
        (part::<Transform>(&beach, "tow boat").rotation * Vec3::Y).dot(turning.ahead().perp().extend(0.0).xzy()) > 0.05
    );

    // With no airspeed there is no lift, and the line goes slack.
    hold(&mut beach, &[Key::ArrowDown], 2);
    let stopped = hold(&mut beach, &[], 8);
    assert!(stopped.speed < 0.1 && pilot(&beach).y < 1.0, "{stopped:?} {}", pilot(&beach));
    hold(&mut beach, &[Key::ArrowUp], 14);
    assert!(pilot(&beach).y > 13.0, "at full speed he is only {} m up", pilot(&beach).y);

    // Round to face the beach, and on into it.
    beach.keyboard.press(Key::ArrowRight);
    while part::<Boat>(&beach, "tow boat").ahead().y > -0.9 {
        beach.step().unwrap();
    }
    beach.keyboard.release_all();
    let driven = hold(&mut beach, &[], 25);
    let step = beach.step_count();
    beach.seek(0).and_then(|()| beach.seek(step)).unwrap();
    assert_eq!(part::<Boat>(&beach, "tow boat"), driven);

    assert!(hold(&mut beach, &[Key::KeyH], 1).autopilot);
    hold(&mut beach, &[], 1);
    play(&mut beach, 60, |_| {});
    assert!(part::<Parasail>(&beach, "parasail").landed_for.is_some());
}
