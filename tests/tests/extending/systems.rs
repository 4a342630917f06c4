//! Ordering, replacing and removing systems, and what a mistake gets.

use std::panic::{AssertUnwindSafe, catch_unwind};

use moonwake::prelude::*;

fn nothing(_: &mut World, _: &mut Context) {}

#[test]
fn a_system_runs_where_it_is_put_and_sees_what_the_engines_did() {
    #[derive(Clone, Default)]
    struct Seen(Vec<(&'static str, f32)>);
    let look = |name| {
        move |world: &mut World, context: &mut Context| {
            let x = world.query_mut::<&Placement>().into_iter().next().unwrap().position().x;
            context.resource_mut::<Seen>().0.push((name, x));
        }
    };
    let mut app = App::new("test");
    app.insert_resource(Seen::default())
        .add_system(Stage::Start, "spawn", |world, _| _ = world.spawn((Transform::default(),)))
        .add_system(Stage::Simulate, "push", |world, _| {
            world.query_mut::<&mut Transform>().into_iter().for_each(|transform| transform.translation.x += 1.0);
        });
    app.add_system(Stage::Simulate, "late", look("late")).after("transforms");
    app.add_system(Stage::Simulate, "plain", look("plain"));
    app.add_system(Stage::Simulate, "first", nothing).before("plain");
    app.replace_system(Stage::Simulate, "first", look("first"));
    app.simulation.step().unwrap();
    assert_eq!(app.simulation.resources.get::<Seen>().0, [("first", 0.0), ("plain", 0.0), ("late", 1.0)]);

    app.remove_system(Stage::Simulate, "transforms").simulation.step().unwrap();
    assert_eq!(app.simulation.resources.get::<Seen>().0[5], ("late", 1.0));
}

#[test]
fn a_wrong_name_says_what_to_do() {
    let complaint = |mistake: fn(&mut App) -> &mut App| {
        let panic = catch_unwind(AssertUnwindSafe(|| _ = mistake(&mut App::new("test")))).unwrap_err();
        *panic.downcast::<String>().unwrap()
    };
    let misspelt = complaint(|app| app.add_system(Stage::Simulate, "mine", nothing).after("transfroms"));
    assert_eq!(misspelt, "there is no Simulate system named \"transfroms\"; did you mean \"transforms\"?");
    assert!(complaint(|app| app.remove_system(Stage::Simulate, "poses")).ends_with("runs in Present, not in Simulate"));
    assert!(complaint(|app| app.add_system(Stage::Simulate, "trails", nothing)).ends_with("call replace_system"));
}

#[test]
fn a_failure_names_its_system_and_its_cause() {
    let failure = |system: fn(&mut World, &mut Context) -> moonwake::Result| {
        let mut app = App::new("test");
        app.add_system(Stage::Start, "spawn", |world, _| _ = world.spawn((Name::new("boat"), Transform::default())));
        app.add_system(Stage::Simulate, "mine", system).simulation.step().unwrap_err().to_string()
    };
    assert_eq!(
        failure(|world, _| named(world, "baot").map(drop)),
        "the system \"mine\" failed: there is no entity named \"baot\"; did you mean \"boat\"?"
    );
    assert!(failure(|world, _| Ok(world.get::<&Light>(named(world, "boat")?).map(drop)?)).contains("Light"));

    let missing = failure(|_, context| {
        *context.resource_mut::<u8>() += 1;
        Ok(())
    });
    assert!(missing.starts_with("the system \"mine\" panicked: there is no resource of type u8; add one with"));

    let not_a_number = failure(|world, _| {
        world.get::<&mut Transform>(named(world, "boat")?)?.translation = Vec3::NAN;
        Ok(())
    });
    assert!(not_a_number.contains("the transform of \"boat\" is not finite"), "{not_a_number}");
}
