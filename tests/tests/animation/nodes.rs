//! What each kind of node becomes.

use moonwake::assets::DocumentLight;

use super::*;

#[test]
fn each_primitive_is_drawn_at_each_instance_and_the_bounds_hold_them() {
    let mut draft = Draft { place: Transform::at(Vec3::Z).scaled(2.0), ..Draft::default() };
    let posts = draft.node("posts", None, Transform::at(Vec3::Y));
    draft.mesh(posts, None, &[(Vec3::ZERO, 0)]);
    draft.mesh(posts, None, &[(Vec3::Y, 0)]);
    draft.document.nodes[posts].instances = vec![Transform::at(Vec3::X), Transform::at(Vec3::X * 5.0).scaled(3.0)];
    let run = draft.start();
    let places = run.spawned.models[posts].iter().map(|&model| run.get::<Placement>(model).position());
    assert_eq!(Vec::from_iter(places), [2.0, 2.0, 10.0, 10.0].map(|x| vec3(x, 2.0, 1.0)));
    assert_eq!(run.spawned.bounds, Bounds { min: vec3(2.0, 2.0, 1.0), max: vec3(10.0, 8.0, 1.0) });
}

#[test]
fn cameras_and_lights_become_components() {
    let mut draft = Draft::default();
    let [lens, sun, spot] = ["", "sun", "spot"].map(|name| draft.node(name, None, Transform::default()));
    let (color, cone, nodes) = (Vec3::X, Some(Cone::spot(10.0, 20.0)), &mut draft.document.nodes);
    nodes[lens].camera = Some(("wide".into(), Camera::with_fov(90.0)));
    nodes[sun].light = Some(DocumentLight { is_directional: true, color, intensity: 8.0, range: None, cone: None });
    nodes[spot].light = Some(DocumentLight { is_directional: false, color, intensity: 3.0, range: None, cone });
    let run = draft.start();
    assert_eq!(find_camera(&run.simulation.world, "wide"), run.spawned.nodes[lens]);
    assert_eq!(run.of_node::<DirectionalLight>(sun), DirectionalLight { color, illuminance: 8.0 });
    assert_eq!(run.of_node::<Light>(spot), Light { cone, ..Light::point(color, 3.0, f32::INFINITY) });
}

#[test]
fn only_the_chosen_scene_is_spawned_but_its_joints_may_lie_outside_it() {
    let mut draft = characters::arm();
    draft.document.scenes.push(DocumentScene { name: String::new(), roots: vec![characters::SLEEVE] });
    let mut run = draft.start();
    assert_eq!(run.spawned.nodes.iter().flatten().count(), 1);
    let fingertip = run.show(45).vertex(characters::SLEEVE, Vec3::X * 4.0, 0);
    assert_near(fingertip, characters::ELBOW_AT + Vec3::Y * 2.0);
}
