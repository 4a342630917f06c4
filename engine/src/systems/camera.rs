//! Which camera the picture is seen through.

use hecs::{Entity, World};

use super::Name;
use crate::geometry::Camera;

/// The entity whose [`Camera`] is shown, unless the viewer has chosen another.
/// A resource; a director cuts by changing it. With `None`, the first camera that was added is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActiveCamera(pub Option<Entity>);

/// The camera with this name, which it may share with the thing that it shows.
pub fn find_camera(world: &World, name: &str) -> Option<Entity> {
    let mut cameras = world.query::<(Entity, &Name)>().with::<&Camera>();
    cameras.iter().find(|(_, found)| found.0 == name).map(|(camera, _)| camera)
}
