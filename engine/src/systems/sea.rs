//! The sea.

use glam::Vec3;

use crate::geometry::{Bounds, Waves};

/// Water out to the horizon, at rest at a height of 0. A component; a world has one at most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sea {
    /// The swell, whose height anything that floats can ask for.
    pub waves: Waves,
    /// The typical slope of the wavelets on top of it.
    pub chop: f32,
    /// The share of light that deep water scatters back up, in linear colour.
    pub color: Vec3,
    /// The share of light that each metre of water takes.
    pub absorption: Vec3,
}

impl Default for Sea {
    /// Still, blue-green water.
    fn default() -> Self {
        Self {
            waves: Waves::default(),
            chop: 0.0,
            color: Vec3::new(0.012, 0.096, 0.125),
            absorption: Vec3::new(0.75, 0.3, 0.26),
        }
    }
}

/// A box in its entity's own space inside which the sea is not drawn, such as a boat's cockpit. A component.
/// The one nearest to the camera counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeepsSeaOut(pub Bounds);
