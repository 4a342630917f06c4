//! What the passes of the sky need besides the uniforms.

use crate::ecs::Simulation;
use crate::lighting::{ShootingStar, Sky};
use crate::settings::CLOUD_DETAIL;

/// The clouds and the stars.
#[derive(Default)]
pub(in crate::render) struct Overhead {
    pub sky: Sky,
    pub cloud_detail: u32,
    pub streak: Option<ShootingStar>,
}

impl Overhead {
    pub(super) fn extract(simulation: &Simulation, seconds: f64) -> Self {
        let sky = *simulation.resources.get::<Sky>();
        Self { sky, cloud_detail: simulation.settings.get(&CLOUD_DETAIL), streak: sky.shooting_star(seconds) }
    }
}
