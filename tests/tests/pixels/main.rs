//! Rendered pixels against closed forms.

mod baked;
mod beams;
mod detail;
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
mod sea;
mod sectors;
mod shadows;
mod sky;
mod sparkle;
