//! Skins: their joints, their poses and their height.

use super::*;

pub const ELBOW: usize = 3;
pub const HAND: usize = 4;
pub const SLEEVE: usize = 5;

/// An arm along X from (0, 5, 0), with joints at 0, 2 and 3 m. Its elbow bends by 120° a second.
pub fn arm() -> Draft {
    let mut draft = Draft::default();
    let armature = draft.node("armature", None, Transform::at(Vec3::Y * 5.0));
    let shoulder = draft.node("shoulder", Some(armature), Transform::default());
    let spacer = draft.node("no joint", Some(shoulder), Transform::at(Vec3::X));
    draft.node("elbow", Some(spacer), Transform::at(Vec3::X));
    draft.node("hand", Some(ELBOW), Transform::at(Vec3::X));
    draft.node("sleeve", None, Transform::at(Vec3::splat(100.0)).scaled(7.0));
    let skin = draft.skin(&[(HAND, Vec3::X * 3.0), (shoulder, Vec3::ZERO), (ELBOW, Vec3::X * 2.0)]);
    draft.mesh(SLEEVE, skin, &[(Vec3::NEG_Y, 1), (Vec3::X * 4.0, 0)]);
    draft.clip("bend", [turn(ELBOW, 120.0)]);
    draft
}

pub const ELBOW_AT: Vec3 = vec3(2.0, 5.0, 0.0);

#[test]
fn a_skinned_mesh_follows_its_joints_at_the_moment_shown_and_not_its_node() {
    let mut run = arm().start();
    assert_near(run.spawned.bounds.min, vec3(0.0, 4.0, 0.0));
    assert_near(run.spawned.bounds.max, vec3(4.0, 5.0, 0.0));
    assert_near(run.show_between(30, 0.5).vertex(SLEEVE, Vec3::X * 4.0, 0), ELBOW_AT + heading(59.0) * 2.0);
    assert_near(run.vertex(SLEEVE, Vec3::NEG_Y, 1), Vec3::Y * 4.0);
    assert_eq!(run.spawned.nodes[1..=HAND], [None; 4]);
}

#[test]
fn the_nodes_above_and_between_joints_move_them() {
    let mut draft = arm();
    draft.clip("lift", [slide(0, Vec3::ZERO, Vec3::Z * 2.0), turn(2, 120.0)]);
    draft.place = Transform::default().scaled(2.0);
    let expected = Vec3::Z + Vec3::X + heading(60.0) + heading(120.0) * 2.0;
    assert_near(draft.start().show(30).vertex(SLEEVE, Vec3::X * 4.0, 0), expected * 2.0);
}

#[test]
fn skins_that_share_joints_share_a_pose_over_which_clips_play() {
    let mut draft = arm();
    let (glove, skin) = (draft.node("glove", None, Transform::default()), draft.skin(&[(HAND, Vec3::ZERO)]));
    draft.mesh(glove, skin, &[(Vec3::X, 0)]);
    let mut run = draft.start();
    let Skins(skins) = run.get(run.spawned.root);
    let skin = run.simulation.world.query_one_mut::<&mut Skin>(skins[0]).unwrap();
    let hand = skin.skeleton().joint("hand").unwrap();
    skin.pose[hand].rotation = about_z(30.0);

    let fingertip = ELBOW_AT + heading(60.0) + Vec3::Y;
    assert_near(run.show(30).vertex(glove, Vec3::X, 0), fingertip);
    assert_near(run.vertex(SLEEVE, Vec3::X * 4.0, 0), fingertip);
}

#[test]
fn each_of_a_crowd_with_hundreds_of_joints_keeps_its_own_time_and_all_share_a_skeleton() {
    let mut draft = Draft::default();
    let link = |index: usize| (draft.node("", index.checked_sub(1), Transform::at(Vec3::X / 64.0)), Vec3::ZERO);
    let joints: Vec<_> = (0..641).map(link).collect();
    let (rope, skin) = (draft.node("rope", None, Transform::default()), draft.skin(&joints));
    draft.mesh(rope, skin, &[(Vec3::ZERO, 640)]);
    draft.clip("swing", [turn(0, 120.0)]);
    let ((document, assets), mut simulation) = (draft.finish(), App::new("crowd").simulation);
    simulation.start().unwrap();
    let copies = [(); 20].map(|()| spawn_document(&mut simulation.world, &document, &assets, 0, Transform::default()));
    assert_eq!(simulation.world.len(), 20 * 3);

    let mut run = Run { simulation, spawned: copies[0].clone() };
    let first = run.skin(rope);
    for (copy, speed) in copies.iter().zip(0..) {
        run.spawned = copy.clone();
        run.animator().play("swing").unwrap().at_speed(speed as f32);
    }
    for (copy, speed) in copies.into_iter().zip(0..) {
        run.show(1).spawned = copy;
        assert_near(run.vertex(rope, Vec3::ZERO, 640) / 10.0, Vec3::X / 640.0 + heading(2.0 * speed as f32));
        assert!(std::ptr::eq(run.skin(rope).skeleton(), first.skeleton()));
    }
}

/// A figure in centimetres and Z-up, from 20 to 200, in three meshes. The hat is bound in a space of its own.
fn z_up_figure(root: Transform, hips: Quat) -> (Draft, [usize; 3]) {
    let mut draft = Draft::default();
    let root = draft.node("root", None, root.scaled(0.01));
    let hips = draft.node("hips", Some(root), Transform::at(Vec3::Z * 100.0).rotated(hips));
    let neck = draft.node(
        "neck",
        Some(hips),
        Transform::at(Vec3::Z * 50.0).rotated(draft.document.nodes[hips].transform.rotation),
    );
    let hat_skin = draft.skin(&[(neck, Vec3::ZERO)]);
    let skin = draft.skin(&[(hips, Vec3::Z * 100.0), (neck, Vec3::Z * 150.0)]);
    let [legs, body, hat] = ["legs", "body", "hat"].map(|name| draft.node(name, Some(root), Transform::default()));
    draft.mesh(legs, skin, &[(vec3(0.0, -300.0, 20.0), 0), (Vec3::Z * 100.0, 0)]);
    draft.mesh(body, skin, &[(Vec3::Z * 100.0, 0), (vec3(400.0, 0.0, 150.0), 1)]);
    draft.mesh(hat, hat_skin, &[(Vec3::ZERO, 0), (Vec3::Z * 50.0, 0)]);
    (draft, [legs, body, hat])
}

#[test]
fn height_runs_from_sole_to_crown_over_all_meshes_along_the_worlds_up() {
    let (upright, unturned) =
        (Transform::default().rotated(Quat::from_rotation_x(-90_f32.to_radians())), Transform::default());
    let leaning = Transform::at(Vec3::Y * 9.0).rotated(about_z(20.0));
    let crouch = Quat::from_rotation_x(0.5);
    // Turned in the file, turned by its place, placed leaning, and saved in a crouch.
    for (root, place, hips) in [
        (upright, unturned, Quat::IDENTITY),
        (unturned, upright, Quat::IDENTITY),
        (upright, leaning, Quat::IDENTITY),
        (upright, unturned, crouch),
    ] {
        let (draft, [legs, body, hat]) = z_up_figure(root, hips);
        let run = Draft { place, ..draft }.start();
        let height = |node, z| run.skin(node).height.dot(vec4(30.0, 40.0, z, 1.0));
        assert_near(vec3(height(legs, 20.0), height(body, 110.0), height(hat, 50.0)), vec3(0.0, 0.5, 1.0));
    }
}

#[test]
fn two_characters_in_one_file_each_have_their_own_height() {
    let mut draft = Draft::default();
    let stage = draft.node("stage", None, Transform::default());
    let bodies = [(0.0, 2.0), (10.0, 1.0)].map(|(floor, tall)| {
        let hips = draft.node("hips", Some(stage), Transform::at(Vec3::Y * floor));
        let (body, skin) = (draft.node("body", None, Transform::default()), draft.skin(&[(hips, Vec3::ZERO)]));
        draft.mesh(body, skin, &[(Vec3::ZERO, 0), (Vec3::Y * tall, 0)]);
        body
    });
    let run = draft.start();
    assert_eq!(bodies.map(|body| run.skin(body).height), [Vec4::Y / 2.0, Vec4::Y]);
}
