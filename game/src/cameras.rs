//! The named cameras, and a director that cuts between them.

use moonwake::prelude::*;

use crate::Boat;
use crate::fire::hearth;

/// When each shot starts, in seconds, and its camera.
const SHOTS: [(f64, &str); 11] = [
    (0.0, "bay"),
    (10.0, "boat"),
    (22.0, "pier"),
    (50.0, "fire"),
    (58.0, "boat"),
    (70.0, "boat-top"),
    (78.0, "pier"),
    (88.0, "bay"),
    (112.0, "boat"),
    (124.0, "boat-top"),
    (130.0, "bay"),
];

/// Keeps a camera's place beside the boat, following its heading but not its pitch and roll.
struct Escort(Transform);

pub fn add(app: &mut App) {
    let aimed = |from, to| Transform::at(from).looking_at(to);
    app.add_camera("bay", Camera::with_fov(42.0), aimed(vec3(-3.0, 3.4, 58.0), vec3(-1.0, 10.5, 0.0)))
        .add_camera("boat", Camera::with_fov(44.0), aimed(vec3(7.0, 2.6, 7.2), vec3(0.0, 2.0, -1.2)))
        .add_camera("boat-top", Camera::with_fov(45.0), aimed(vec3(0.0, 17.0, 0.0), Vec3::ZERO))
        .add_camera("pier", Camera::with_fov(46.0), aimed(vec3(10.5, 2.3, -10.5), vec3(5.0, 4.2, 20.0)))
        .add_camera(
            "fire",
            Camera::with_fov(40.0),
            aimed(hearth() + vec3(0.9, 1.0, 4.2), hearth() + vec3(0.5, 1.05, 0.0)),
        )
        .add_system(Stage::Start, "escorts", |world, context| {
            for camera in ["boat", "boat-top"].into_iter().filter_map(|name| find_camera(world, name)) {
                if let Ok(place) = world.get::<&Transform>(camera) {
                    context.commands.insert_one(camera, Escort(*place));
                }
            }
        });
}

/// Moves the cameras that follow the boat, and picks the shot.
pub fn direct(world: &mut World, context: &mut Context) {
    if let Some(&boat) = world.query_mut::<&Boat>().into_iter().next() {
        let heading = Quat::from_rotation_y(boat.heading);
        for (transform, Escort(offset)) in world.query_mut::<(&mut Transform, &Escort)>() {
            transform.translation = vec3(boat.position.x, 0.0, boat.position.y) + heading * offset.translation;
            transform.rotation = heading * offset.rotation;
        }
    }

    let shot = SHOTS.iter().rfind(|(start, _)| context.time >= *start);
    context.resource_mut::<ActiveCamera>().0 = shot.and_then(|(_, camera)| find_camera(world, camera));
}
