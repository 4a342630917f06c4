//! The named cameras, and a director who cuts between composed shots.

mod framing;
mod named;
mod shots;

use moonwake::prelude::*;

use self::framing::{Framing, Scene};
use self::named::NAMED;
use self::shots::SHOTS;
use crate::story::ChapterStart;
use crate::{Boat, the};

/// Places a camera for the scene as it stands.
type Shot = fn(&Scene) -> Framing;

/// Keeps its entity's camera on one shot.
struct Operator(Shot);

/// Marks the camera that plays the film, with its present place in the list of shots. It has none at the helm.
struct Director(Option<usize>);

pub fn add(app: &mut App) {
    for (name, _) in NAMED {
        app.add_camera(name, Camera::default(), Transform::default());
    }
    app.add_system(Stage::Start, "cameras", |world, context| {
        for (name, shot) in NAMED {
            find_camera(world, name).into_iter().for_each(|camera| context.commands.insert_one(camera, Operator(shot)));
        }
        let director = world.spawn((Name::new("director"), Director(None), Camera::default(), Transform::default()));
        context.resource_mut::<ActiveCamera>().0 = Some(director);
    });
}

/// Moves every camera, and cuts when the next shot is due.
pub fn direct(world: &mut World, context: &mut Context) {
    let Some(mut scene) = Scene::of(world, &context.resource::<Sky>()) else { return };
    let set = |camera: &mut Camera, transform: &mut Transform, framing: Framing| {
        (camera.fov, *transform) = (framing.fov, framing.place);
    };
    for (Operator(shot), camera, transform) in world.query_mut::<(&Operator, &mut Camera, &mut Transform)>() {
        set(camera, transform, shot(&scene));
    }

    let chapter = context.resource::<Story>().chapter();
    let seconds = (context.time - context.resource::<ChapterStart>().0) as f32;
    let due = SHOTS.iter().rposition(|&(of, start, _)| Some(of) == chapter && seconds >= start);
    let due = due.filter(|_| the::<Boat>(world).is_some_and(|boat| boat.autopilot));
    let (_, start, shot) = due.map_or(("", seconds, named::chase as Shot), |index| SHOTS[index]);
    scene.seconds = seconds - start;
    for (entity, director, camera, transform) in
        world.query_mut::<(Entity, &mut Director, &mut Camera, &mut Transform)>()
    {
        set(camera, transform, shot(&scene));
        if std::mem::replace(&mut director.0, due) != due {
            // With no last place, the camera is not seen on its way to the next.
            context.commands.remove_one::<Placement>(entity);
        }
    }
}
