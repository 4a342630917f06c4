//! Interpolation, time, fades and the choice of clips.

use moonwake::assets::Interpolation::{Cubic, Step};

use super::*;

/// One node that rests at (0, 0, 8), with these clips of one channel each.
fn playing(clips: impl IntoIterator<Item = (&'static str, Channel)>) -> Run {
    let mut draft = Draft::default();
    draft.node("box", None, Transform::at(Vec3::Z * 8.0));
    draft.mesh(0, None, &[(Vec3::ZERO, 0)]);
    draft.document.nodes[0].morph_weights = vec![0.5, 0.0];
    clips.into_iter().for_each(|(name, channel)| draft.clip(name, [channel]));
    draft.start()
}

fn at(run: &mut Run, step: u64) -> Transform {
    run.show(step).of_node(0)
}

fn east_north_and_spin() -> Run {
    let (east, north) = (slide(0, Vec3::ZERO, Vec3::X * 6.0), slide(0, Vec3::Y * 4.0, Vec3::Y * 4.0));
    playing([("east", east), ("north", north), ("spin", turn(0, 120.0))])
}

#[test]
fn step_keys_hold_until_the_next_and_the_first_holds_before_its_time() {
    let values = [[2.0; 3], [3.0; 3], [4.0; 3]];
    let mut run = playing([("", channel(0, Property::Scale, Step, &[0.25, 0.5, 1.0], values.as_flattened()))]);
    assert_eq!([0, 29, 30, 59].map(|step| at(&mut run, step).scale.x), [2.0, 2.0, 3.0, 3.0]);
}

#[test]
fn linear_rotation_keeps_an_even_pace_and_takes_the_short_way() {
    // Blending the components would give 27.8° a quarter of the way.
    assert_near(at(&mut playing([("", turn(0, 120.0))]), 15).rotation * Vec3::X, heading(30.0));
    assert_near(at(&mut playing([("", turn(0, 280.0))]), 15).rotation * Vec3::X, heading(-20.0));
    assert_near(at(&mut playing([("", turn(0, 6.0))]), 15).rotation * Vec3::X, heading(1.5));
}

#[test]
fn cubic_tangents_are_scaled_by_the_time_between_keys() {
    let values = [99.0, 1.0, 4.0, -2.0, 3.0, 99.0].map(|x| [x, 0.0, 0.0]);
    let mut run = playing([("", channel(0, Property::Translation, Cubic, &[0.0, 2.0], values.as_flattened()))]);
    assert_near(at(&mut run, 0).translation, Vec3::X);
    // 27/32 × 1 + 9/64 × 2 × 4 + 5/32 × 3 - 3/64 × 2 × -2
    assert_near(at(&mut run, 30).translation, Vec3::X * 2.625);
}

#[test]
fn a_cubic_rotation_is_normalised() {
    let values = [[0.0; 4], Quat::IDENTITY.to_array(), [0.0; 4], [0.0; 4], about_z(120.0).to_array(), [0.0; 4]];
    let mut run = playing([("", channel(0, Property::Rotation, Cubic, &[0.0, 1.0], values.as_flattened()))]);
    assert_near(at(&mut run, 30).rotation * Vec3::X, heading(60.0));
}

#[test]
fn morph_weights_are_sampled_at_the_moment_shown() {
    let cubic = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
    let plain = [0.0, 1.0, 1.0, 0.0];
    // An eighth of a second lies half way through step 8.
    for (interpolation, values, share) in [(Step, &plain[..], 0.0), (Linear, &plain, 0.25), (Cubic, &cubic, 0.15625)] {
        let mut run = playing([("", channel(0, Property::MorphWeights, interpolation, &[0.0, 0.5], values))]);
        let MorphWeights(weights) = run.show_between(8, 0.5).of_node(0);
        assert_near(vec3(weights[0], weights[1], 0.0), vec3(share, 1.0 - share, 0.0));
    }
}

#[test]
fn morph_weights_fade_to_rest_and_are_then_the_programs() {
    let smile = channel(0, Property::MorphWeights, Step, &[0.0], &[1.0, 1.0]);
    let mut run = playing([("smile", smile), ("spin", turn(0, 90.0))]);
    run.animator().cross_fade("spin", 1.0).unwrap();
    let MorphWeights(weights) = run.show(30).of_node(0);
    assert_near(vec3(weights[0], weights[1], 0.0), vec3(0.75, 0.5, 0.0));
    assert_eq!(run.show(70).of_node::<MorphWeights>(0).0, [0.5, 0.0]);

    run.simulation.world.insert_one(run.spawned.models[0][0], MorphWeights(vec![0.0, 0.25])).unwrap();
    assert_eq!(run.show(72).of_node::<MorphWeights>(0).0, [0.0, 0.25]);
}

#[test]
fn a_clip_loops_at_its_speed_in_either_direction() {
    for (speed, x) in [(1.0, 1.5), (2.0, 3.0), (-1.0, 4.5), (0.0, 0.0)] {
        let mut run = east_north_and_spin();
        run.animator().play("east").unwrap().at_speed(speed);
        assert_near(at(&mut run, 75).translation, Vec3::X * x);
    }
}

#[test]
fn a_clip_that_plays_once_holds_its_end() {
    let mut run = east_north_and_spin();
    run.animator().play("east").unwrap().once().at_time(0.5);
    assert!(!run.show(29).animator().playing().any(Playing::has_finished));
    assert_near(at(&mut run, 100).translation, Vec3::X * 6.0);
    assert!(run.animator().playing().any(Playing::has_finished));
}

#[test]
fn a_fade_is_even_and_may_be_asked_for_in_every_step() {
    let mut run = east_north_and_spin();
    for step in 1..=15 {
        run.animator().cross_fade("north", 1.0).unwrap();
        run.show(step);
    }
    assert_near(at(&mut run, 15).translation, vec3(1.5 * 0.75, 4.0 * 0.25, 0.0));
    assert_near(at(&mut run, 60).translation, Vec3::Y * 4.0);
    assert_eq!(Vec::from_iter(run.animator().playing().map(|clip| (clip.clip(), clip.weight()))), [(1, 1.0)]);
}

#[test]
fn a_fade_that_is_interrupted_goes_on_from_where_it_was() {
    let mut run = east_north_and_spin();
    run.animator().cross_fade("north", 1.0).unwrap();
    run.show(30).animator().cross_fade("spin", 0.5).unwrap();
    // A quarter each of the first two. The third has no translation, so rest makes up the other half.
    let transform = at(&mut run, 45);
    assert_near(transform.translation, vec3(4.5 * 0.25, 4.0 * 0.25, 8.0 * 0.5));
    assert_near(transform.rotation * Vec3::X, heading(15.0));
}

#[test]
fn what_a_stopped_clip_moved_goes_back_to_rest() {
    let mut run = east_north_and_spin();
    run.show(30).animator().play(2).unwrap();
    assert_near(at(&mut run, 31).translation, Vec3::Z * 8.0);
    run.animator().play_also("north").unwrap();
    assert_near(at(&mut run, 45).translation, Vec3::Y * 4.0);
    assert_near(at(&mut run, 45).rotation * Vec3::X, heading(30.0));
    run.animator().stop();
    assert_eq!(at(&mut run, 46), Transform::at(Vec3::Z * 8.0));
}

#[test]
fn a_file_plays_its_first_clip_and_those_that_move_only_other_nodes() {
    let mut draft = Draft::default();
    let [a, b, c] = ["a", "b", "c"].map(|name| draft.node(name, None, Transform::default()));
    for nodes in [&[a][..], &[a, c], &[b], &[b], &[c]] {
        draft.clip("", Vec::from_iter(nodes.iter().map(|&node| turn(node, 90.0))));
    }
    assert_eq!(Vec::from_iter(draft.start().animator().playing().map(Playing::clip)), [0, 2, 4]);
}

#[test]
fn a_wrong_clip_is_named_and_changes_nothing() {
    let mut run = east_north_and_spin();
    let misspelt = run.animator().play("nrth").unwrap_err().to_string();
    assert_eq!(misspelt, "there is no clip named \"nrth\"; did you mean \"north\"?");
    assert_eq!(
        run.animator().cross_fade(3, 1.0).unwrap_err().to_string(),
        "there is no clip 3; the file has 3, from 0"
    );
    assert_near(at(&mut run, 30).translation, Vec3::X * 3.0);
}
