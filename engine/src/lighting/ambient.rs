//! Where ambient light and reflections come from.

use std::sync::Arc;

use glam::Vec3;

use super::EnvironmentMap;

/// The light from all around. A resource. By default that is the [`Sky`](super::Sky)'s.
#[derive(Clone, Debug)]
pub struct Ambient {
    /// Takes the sky's place, as light and as the background.
    pub map: Option<Arc<EnvironmentMap>>,
    /// Multiplies the map's light.
    pub intensity: f32,
    /// Where the middle of the map's picture lies, in degrees from -Z, clockwise seen from above.
    pub bearing: f32,
    /// In cd/m², and bluer from above. It is used only with no map and a black sky.
    pub color: Vec3,
}

impl Default for Ambient {
    fn default() -> Self {
        Self { map: None, intensity: 1.0, bearing: 0.0, color: Vec3::ZERO }
    }
}
