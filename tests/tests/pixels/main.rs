//! Rendered pixels against closed forms.

mod frame;
mod lights;
mod materials;
mod rim;
mod shadows;
