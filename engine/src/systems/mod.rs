//! The engine's own systems, one topic a file, each with its components beside it.

mod animation;
mod animator;
mod baked;
mod camera;
mod emitter;
mod held;
mod lines;
mod model;
mod name;
mod particles;
mod playing;
mod rays;
mod sea;
mod sectors;
mod shadow_discs;
mod skin;
mod spawn;
mod sprite_sheet;
#[cfg(test)]
mod tests;
mod trails;
mod transform;

pub use animator::{Animator, ClipKey};
pub use baked::{BakedLight, Flicker, LightLayer, Lightmap};
pub use camera::{ActiveCamera, find_camera};
pub(crate) use emitter::WrongField;
pub use emitter::{Burst, Emitter, EmitterProgress, Shape, Style};
pub use held::HeldBy;
pub use lines::Lines;
pub use model::{CastsNoShadow, Coarse, Model, MorphWeights};
pub use name::{Name, find, named};
pub use particles::{Look, Motion, Particle};
pub use playing::Playing;
pub use rays::{Hit, Surfaces};
pub use sea::{KeepsSeaOut, Sea};
pub(crate) use shadow_discs::for_each_disc;
pub use shadow_discs::{NoShadowDisc, ShadowDisc, Tree};
pub use skin::{ShadowGradient, Skin, SkinOf, Skins};
pub(crate) use spawn::{Blueprint, spawn_blueprint};
pub use spawn::{Spawned, spawn_document};
pub use sprite_sheet::SpriteSheet;
pub use trails::{PointOrigin, Strip, Trail, TrailPoints};
pub use transform::{Parent, Placement};

use crate::assets::Assets;
use crate::ecs::{Simulation, Stage, Story};
use crate::lighting::{Adaptation, Ambient, Exposure, RimLight, Sky};

/// Adds the engine's resources and its systems, which run after the program's own, in this order.
pub(crate) fn add_built_in(simulation: &mut Simulation) {
    let schedule = &mut simulation.schedule;
    schedule.add(Stage::Start, "check lamps", sectors::check);
    schedule.add(Stage::Start, "animation", animation::move_nodes);
    schedule.add(Stage::Start, "flicker", baked::flicker);
    schedule.add(Stage::Start, "joints", held::find_joints);
    schedule.add(Stage::Start, "transforms", transform::place);
    schedule.add(Stage::Start, "shadow discs", shadow_discs::give);
    schedule.add(Stage::Simulate, "animation", animation::step);
    schedule.add(Stage::Simulate, "flicker", baked::flicker);
    schedule.add(Stage::Simulate, "joints", held::find_joints);
    schedule.add(Stage::Simulate, "transforms", transform::place);
    schedule.add(Stage::Simulate, "shadow discs", shadow_discs::give);
    schedule.add(Stage::Simulate, "particles", particles::step);
    schedule.add(Stage::Simulate, "trails", trails::step);
    schedule.add(Stage::Present, "poses", skin::pose);
    schedule.add(Stage::Present, "morphs", animation::morph);
    schedule.add(Stage::Present, "props", held::carry);
    schedule.add(Stage::Present, "ribbons", trails::build_ribbons);
    schedule.add(Stage::Present, "sectors", sectors::aim);
    schedule.seal();
    // This one runs before the program's own, which must not see what a frame did.
    schedule.add(Stage::Simulate, "props", held::put_back);

    let resources = &mut simulation.resources;
    resources.insert(ActiveCamera::default());
    resources.insert(Adaptation::default());
    resources.insert(Ambient::default());
    resources.insert(Assets::default());
    resources.insert(BakedLight::default());
    resources.insert(Exposure::default());
    resources.insert(RimLight::default());
    resources.insert(Sky::default());
    resources.insert(Story::default());
    resources.insert(particles::Scratch::default());
    resources.insert(rays::Cache::default());
    resources.insert(transform::Ancestors::default());
    resources.insert(transform::Hierarchy::default());
}
