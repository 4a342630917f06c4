//! What joints hold, and replays.

use moonwake::assets::DocumentLight;

use super::characters::{ELBOW, ELBOW_AT, HAND, arm};
use super::*;

fn shown(run: &Run, entity: Entity, blend: f32) -> Vec3 {
    run.get::<Placement>(entity).shown(blend).translation.into()
}

#[test]
fn nodes_on_and_under_a_joint_follow_the_arc_between_steps() {
    let mut draft = arm();
    draft.mesh(HAND, None, &[(Vec3::ZERO, 0)]);
    let torch = draft.node("torch", Some(HAND), Transform::at(Vec3::X));
    let flame = draft.node("flame", Some(torch), Transform::default());
    let light = DocumentLight { is_directional: false, color: Vec3::ONE, intensity: 1.0, range: None, cone: None };
    draft.document.nodes[flame].light = Some(light);
    draft.clip("rise", [slide(flame, Vec3::ZERO, Vec3::X * 60.0)]);
    let mut run = draft.start();
    // So fast that the chord of a step lies far from its arc.
    run.animator().playing_mut().next().unwrap().speed = 30.0;
    let [hand, torch, flame] = [HAND, torch, flame].map(|node| run.spawned.nodes[node].unwrap());
    for blend in [0.25, 0.5, 1.0] {
        run.show_between(1, blend);
        for (entity, reach) in [(hand, 1.0), (torch, 2.0), (flame, 2.0 + blend)] {
            assert_near(shown(&run, entity, blend), ELBOW_AT + heading(60.0 * blend) * reach);
        }
    }
}

#[test]
fn any_entity_is_held_by_name_and_goes_with_its_character() {
    let mut run = arm().start();
    let (world, root) = (&mut run.simulation.world, run.spawned.root);
    let error = HeldBy::joint(world, root, "hnd").unwrap_err();
    assert_eq!(error.to_string(), "there is no joint named \"hnd\"; did you mean \"hand\"?");
    let sword = world.spawn((HeldBy::joint(world, root, "hand").unwrap(), Transform::at(Vec3::Z)));
    run.simulation.seek(45).unwrap();
    assert_near(run.get::<Placement>(sword).position(), ELBOW_AT + Vec3::Y + Vec3::Z);

    run.simulation.world.despawn(root).unwrap();
    assert!(run.show(46).simulation.world.is_empty());
}

/// Every place that a `Simulate` system has seen a prop in.
#[derive(Clone, Default, PartialEq, Debug)]
struct Seen(Vec<Placement>);

/// The arm holds a cup, changes clip in step 20, and has its hand moved by a `Present` system.
fn watched_cup() -> (Run, Entity) {
    let mut draft = arm();
    let cup = draft.node("cup", Some(HAND), Transform::at(Vec3::X));
    draft.clip("drop", [turn(ELBOW, -90.0)]);
    let run = draft.start_with(|app| {
        app.insert_resource(Seen::default());
        app.add_system(Stage::Simulate, "watch", |world: &mut World, context: &mut Context| {
            let seen = &mut context.resource_mut::<Seen>().0;
            seen.push(*world.get::<&Placement>(find(world, "cup").unwrap()).unwrap());
            for animator in world.query_mut::<&mut Animator>().into_iter().filter(|_| seen.len() == 20) {
                animator.cross_fade("drop", 0.5).unwrap();
            }
        });
        app.add_system(Stage::Present, "reach", |world: &mut World, _: &mut Context| {
            for skin in world.query_mut::<&mut Skin>() {
                let hand = skin.skeleton().joint("hand").unwrap();
                skin.pose[hand].translation.z = 3.0;
            }
        });
    });
    let cup = run.spawned.nodes[cup].unwrap();
    (run, cup)
}

#[test]
fn a_prop_follows_a_pose_that_the_program_sets() {
    let (mut run, cup) = watched_cup();
    assert_near(shown(run.show(15), cup, 1.0), ELBOW_AT + heading(30.0) * 2.0 + Vec3::Z * 3.0);
}

#[test]
fn playing_seeking_and_rewinding_reach_the_same_world() {
    let state = |run: &Run, cup| {
        let matrices = run.skin(characters::SLEEVE).matrices().to_vec();
        (run.simulation.resources.get::<Seen>().clone(), run.get::<Placement>(cup), matrices)
    };
    let (mut played, cup) = watched_cup();
    for step in 0..=40 {
        played.show_between(step, 0.3).show_between(step, 0.8);
    }
    let expected = state(&played, cup);
    assert_eq!(state(watched_cup().0.show_between(40, 0.8), cup), expected);
    assert_eq!(state(played.show(90).show_between(40, 0.8), cup), expected);
}
