//! Which camera the picture is seen through.

use hecs::Entity;

/// The entity whose [`Camera`](crate::geometry::Camera) is shown, unless the viewer has chosen another.
/// A resource; a director cuts by changing it. With `None`, the first camera that was added is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActiveCamera(pub Option<Entity>);
