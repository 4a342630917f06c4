//! Numbers that Rust and GLSL share. Every shader sees each `u32` here as a macro of the same name.

use std::ops::Range;

/// The slots that take uniform blocks.
pub const UNIFORM_SLOTS: Range<u32> = 0..2;
/// The slots that take storage buffers.
pub const STORAGE_SLOTS: Range<u32> = 2..10;
/// The slots that take textures.
pub const TEXTURE_SLOTS: Range<u32> = 10..26;

macro_rules! shared {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: u32 = $value;)*
        /// Each constant with its name.
        pub const ALL: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
    };
}

shared! {
    /// The camera, the sky and the sea.
    SLOT_FRAME = 0;
    /// The sky's diffuse light.
    SLOT_AMBIENT = 1;
    /// Every lamp in view.
    SLOT_LIGHTS = 2;
    /// Which lamps reach each cluster.
    SLOT_CLUSTERS = 3;
    /// The first of the storage slots that a pass uses as it likes.
    SLOT_PASS_BUFFER = 4;
    /// The sky's light from each direction.
    SLOT_SKY = 10;
    /// The share of ambient light that reaches each pixel.
    SLOT_OCCLUSION = 11;
    /// A copy of the depth buffer.
    SLOT_SCENE_DEPTH = 12;
    /// A copy of the colour buffer.
    SLOT_SCENE_COLOR = 13;
    /// Tiling noise: wavelet slopes in red and green, foam in blue and cloud in alpha.
    SLOT_NOISE = 14;
    /// A model's lightmap.
    SLOT_LIGHTMAP = 15;
    /// A material's or an effect's colour.
    SLOT_COLOR = 16;
    /// A material's normals.
    SLOT_NORMAL = 17;

    /// A feature bit: the sky gives light.
    FEATURE_SKY = 1 << 0;
    /// A feature bit: the material is terrain.
    FEATURE_TERRAIN = 1 << 1;
    /// A feature bit: the material has a colour texture.
    FEATURE_COLOR_TEXTURE = 1 << 2;
    /// A feature bit: the material has a normal texture.
    FEATURE_NORMAL_TEXTURE = 1 << 3;

    /// Light clusters across the picture.
    CLUSTERS_X = 24;
    /// Light clusters down the picture.
    CLUSTERS_Y = 14;
    /// Light clusters in depth.
    CLUSTERS_Z = 24;
    /// Wave trains in the sea's swell.
    SWELL_COUNT = 6;
    /// The most directional lights.
    MAX_DIRECTIONAL_LIGHTS = 4;
    /// Texels along each side of the noise texture.
    NOISE_SIDE = 256;
    /// Invocations in a compute workgroup.
    GROUP_SIZE = 64;
}
