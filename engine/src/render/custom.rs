//! A program's own passes: what they are, and what they draw in this frame.

use std::ops::Range;

use bytemuck::Pod;
use moonwake_shaders::{FULLSCREEN_VERT, Shader};

use crate::assets::{Handle, Texture};
use crate::error::unknown;

/// The engine's passes that one can follow. `frame.rs` has a line for each.
const PLACES: [&str; 4] = ["dynamic", "sky", "translucent", "beams"];

/// All of the push constants.
type Constants = [u32; 32];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Solid,
    Blended,
    Fullscreen,
}

/// Describes a pass for [`App::add_pass`](crate::App::add_pass). Its shaders can include the engine's GLSL and call
/// `light_surface`. They write light that is pre-exposed: multiply a luminance by `frame.exposure`.
#[derive(Clone, Copy)]
pub struct CustomPass {
    pub(crate) name: &'static str,
    pub(super) kind: Kind,
    pub(super) after: &'static str,
    pub(super) vertex: &'static Shader,
    pub(super) fragment: &'static Shader,
}

impl CustomPass {
    /// Opaque triangles, which write depth. It follows `dynamic`, so the sea mirrors it.
    pub fn solid(name: &'static str, vertex: &'static Shader, fragment: &'static Shader) -> Self {
        Self { name, kind: Kind::Solid, after: "dynamic", vertex, fragment }
    }

    /// Triangles with premultiplied alpha, which nearer things hide. It follows `translucent`, and can read `scene_depth`.
    pub fn blended(name: &'static str, vertex: &'static Shader, fragment: &'static Shader) -> Self {
        Self { name, kind: Kind::Blended, after: "translucent", vertex, fragment }
    }

    /// Blends over the whole picture for each draw of 3 vertices. It can read `scene_depth` and `scene_color`.
    pub fn fullscreen(name: &'static str, fragment: &'static Shader) -> Self {
        Self { kind: Kind::Fullscreen, ..Self::blended(name, &FULLSCREEN_VERT, fragment) }
    }

    /// Puts it after another of the engine's passes. Those that follow the same one run in the order of adding.
    ///
    /// # Panics
    /// If no pass can follow that one. The message says which it can.
    #[track_caller]
    pub fn after(self, pass: &'static str) -> Self {
        assert!(PLACES.contains(&pass), "{}", unknown("pass to follow", pass, PLACES));
        Self { after: pass, ..self }
    }
}

#[derive(Clone, Default)]
pub(super) struct Draw {
    pub vertices: u32,
    pub instances: Range<u32>,
    pub constants: Constants,
    pub texture: Option<Handle<Texture>>,
}

/// Takes what a [`CustomPass`] draws in one frame. A pass with no draws costs nothing.
#[derive(Clone, Default)]
pub struct Draws {
    pub(super) data: Vec<u8>,
    pub(super) list: Vec<Draw>,
    /// What the next draw starts from.
    next: Draw,
}

impl Draws {
    /// Appends to the storage buffer at `SLOT_PASS_BUFFER`. Vectors of four numbers lie as GLSL expects.
    pub fn push<T: Pod>(&mut self, item: T) {
        self.data.extend_from_slice(bytemuck::bytes_of(&item));
    }

    /// Sets the push constants of the draws that follow: at most 128 bytes.
    pub fn constants<T: Pod>(&mut self, constants: T) {
        const { assert!(size_of::<T>() <= size_of::<Constants>(), "push constants are at most 128 bytes") };
        bytemuck::bytes_of_mut(&mut self.next.constants)[..size_of::<T>()]
            .copy_from_slice(bytemuck::bytes_of(&constants));
    }

    /// Sets the texture at `SLOT_COLOR` for the draws that follow. With none it is white.
    pub fn texture(&mut self, texture: Handle<Texture>) {
        self.next.texture = Some(texture);
    }

    /// Draws instances of this many vertices, three to a triangle, which the shader places by `gl_VertexIndex`
    /// and `gl_InstanceIndex`.
    pub fn draw(&mut self, vertices: u32, instances: Range<u32>) {
        if vertices > 0 && !instances.is_empty() {
            self.list.push(Draw { vertices, instances, ..self.next });
        }
    }

    pub(crate) fn clear(&mut self) {
        self.data.clear();
        self.list.clear();
        self.next = Draw::default();
    }
}

/// Every pass of the program's own, with this frame's draws. A resource.
#[derive(Clone, Default)]
pub(crate) struct CustomPasses(pub Vec<(CustomPass, Draws)>);
