//! The engine's own systems, one topic a file, each with its components beside it.

mod camera;
mod model;
mod name;
mod particles;
mod sea;
mod sectors;
mod shadow_discs;
mod skin;
mod trails;
mod transform;

pub use camera::{ActiveCamera, find_camera};
pub use model::{CastsNoShadow, Lightmap, Model, MorphWeights};
pub use name::{Name, find};
pub use particles::{Emitter, Look, Motion, Particle};
pub use sea::Sea;
pub use shadow_discs::ShadowDisc;
pub use skin::{ShadowGradient, Skin, SkinOf};
pub use trails::{Trail, TrailPoints};
pub use transform::{Parent, Placement};

use crate::assets::Assets;
use crate::ecs::{Simulation, Stage, Story};
use crate::lighting::{Exposure, RimLight, Sky};

/// Adds the engine's resources and its systems, which run after the program's own, in this order.
pub(crate) fn add_built_in(simulation: &mut Simulation) {
    let schedule = &mut simulation.schedule;
    schedule.add(Stage::Start, "transforms", transform::place);
    schedule.add(Stage::Simulate, "transforms", transform::place);
    schedule.add(Stage::Simulate, "particles", particles::step);
    schedule.add(Stage::Simulate, "trails", trails::step);
    schedule.add(Stage::Present, "poses", skin::pose);
    schedule.add(Stage::Present, "ribbons", trails::build_ribbons);
    schedule.add(Stage::Present, "sectors", sectors::aim);
    schedule.seal();

    let resources = &mut simulation.resources;
    resources.insert(ActiveCamera::default());
    resources.insert(Assets::default());
    resources.insert(Exposure::default());
    resources.insert(RimLight::default());
    resources.insert(Sky::default());
    resources.insert(Story::default());
    resources.insert(particles::Scratch::default());
}
