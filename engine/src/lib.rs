//! A small, fast engine for lit outdoor nights: a hecs world, data-oriented systems and a Vulkan renderer.
//!
//! A program is an [`App`] with a list of plain functions:
//!
//! ```no_run
//! use moonwake::prelude::*;
//!
//! /// Pushes particles along with the wind.
//! fn blow(world: &mut World, context: &mut Context) {
//!     for particle in world.query_mut::<&mut Particle>() {
//!         particle.velocity += Vec3::X * 3.0 * context.dt;
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     let mut app = App::new("windy");
//!     app.add_system(Stage::Simulate, "blow", blow);
//!     app.run()
//! }
//! ```
//!
//! Units are metres, seconds, lux and candela. Y is up, -Z is forward, and colours are linear.
//!
//! What these pages leave out serves the `moonwake` command and the tests, and may change in any release.

pub mod app;
pub mod assets;
pub mod bake;
pub mod ecs;
mod error;
#[cfg(test)]
mod fuzz;
pub mod geometry;
mod gpu;
pub mod lighting;
pub mod profile;
pub mod progress;
mod render;
pub mod scene;
pub mod settings;
pub mod systems;
mod tracy;

pub use app::App;
pub use error::{Error, Result};
pub use moonwake_shaders::Shader;
pub use render::custom::{CustomPass, Draws};
pub use {bytemuck, glam, hecs, rayon};

/// Declares the module `shaders`, with a [`Shader`] for each file that the crate's build script compiled
/// through `moonwake_shaders::compiler::build`.
#[macro_export]
macro_rules! include_shaders {
    () => {
        #[allow(dead_code)]
        mod shaders {
            use $crate::Shader;
            include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
        }
    };
}

/// What most programs need.
pub mod prelude {
    pub use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3, vec4};
    pub use hecs::{Entity, World};

    pub use crate::App;
    pub use crate::assets::{Assets, Handle, Joint, Material, Skeleton, Texture};
    pub use crate::ecs::{Context, Key, Stage, Story};
    pub use crate::geometry::*;
    pub use crate::lighting::*;
    pub use crate::settings::Setting;
    pub use crate::systems::*;
}
