//! Rendered pixels against closed forms.

mod baked;
mod discs;
mod effects;
mod environment;
mod exposure;
mod frame;
mod lanterns;
mod lights;
mod materials;
mod occlusion;
mod rim;
mod shadows;
mod sky;
