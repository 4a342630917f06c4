//! Numbers that Rust and GLSL share. Every shader sees each `u32` here as a macro of the same name.

use std::ops::Range;

/// The slots that take uniform blocks.
pub const UNIFORM_SLOTS: Range<u32> = 0..1;
/// The slots that take storage buffers.
pub const STORAGE_SLOTS: Range<u32> = 2..13;
/// The slots that take textures.
pub const TEXTURE_SLOTS: Range<u32> = 13..29;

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
    /// Every lamp in view.
    SLOT_LIGHTS = 2;
    /// Which lamps reach each cluster.
    SLOT_CLUSTERS = 3;
    /// The light regions.
    SLOT_REGIONS = 4;
    /// The corners of their polygons.
    SLOT_REGION_CORNERS = 5;
    /// Where materials read their textures.
    SLOT_UV_MAPS = 6;
    /// The models that the `skin` pass poses. It needs more slots than a pass has, and reads no UV maps.
    SLOT_SKIN_JOBS = 6;
    /// The first of the storage slots that a pass uses as it likes.
    SLOT_PASS_BUFFER = 7;
    /// The probe of each model, in the last of those slots.
    SLOT_PROBES = 12;
    /// The sky's light from each direction.
    SLOT_SKY = 13;
    /// The shadow cascades.
    SLOT_SHADOW = 14;
    /// The share of ambient light that reaches each pixel.
    SLOT_OCCLUSION = 15;
    /// A copy of the depth buffer.
    SLOT_SCENE_DEPTH = 16;
    /// A copy of the colour buffer.
    SLOT_SCENE_COLOR = 17;
    /// The shadow map of the lamp that has one.
    SLOT_LAMP_SHADOW = 18;
    /// A model's lightmap.
    SLOT_LIGHTMAP = 19;
    /// An effect's colour, or the first of a material's five textures.
    SLOT_COLOR = 20;
    /// The environment cube.
    SLOT_ENVIRONMENT = 28;

    /// A feature bit: the material has its first texture. The next four bits are for the others.
    FEATURE_TEXTURES = 1 << 0;
    /// A feature bit: some texture is not read at the mesh's plain first coordinates.
    FEATURE_UV_MAPS = 1 << 5;
    /// A feature bit: the mesh has tangents.
    FEATURE_TANGENTS = 1 << 6;
    /// A feature bit: the material has an alpha that matters.
    FEATURE_ALPHA = 1 << 7;
    /// A feature bit: the material is unlit.
    FEATURE_UNLIT = 1 << 8;
    /// A feature bit: the material is terrain.
    FEATURE_TERRAIN = 1 << 9;
    /// A feature bit: the model is a character.
    FEATURE_CHARACTER = 1 << 10;
    /// A feature bit: the mesh is made of lines.
    FEATURE_LINES = 1 << 11;
    /// A feature bit: the mesh is made of points.
    FEATURE_POINTS = 1 << 12;
    /// A feature bit: the sky or an environment map gives light.
    FEATURE_SKY = 1 << 13;
    /// A feature bit: the first directional light casts shadows.
    FEATURE_SHADOWS = 1 << 14;
    /// A feature bit: their edges are filtered over three texels, not two.
    FEATURE_WIDE_SHADOW_FILTER = 1 << 15;
    /// A feature bit: characters take the rim light.
    FEATURE_RIM = 1 << 16;
    /// A feature bit: the material lets light through.
    FEATURE_TRANSLUCENT = 1 << 17;
    /// A feature bit: the mesh has vertex colours.
    FEATURE_COLORS = 1 << 18;
    /// A feature bit: the world has lamps, lit or not.
    FEATURE_LAMPS = 1 << 19;
    /// A feature bit: some lamp casts shadows, or will when it comes on.
    FEATURE_LAMP_SHADOW = 1 << 20;
    /// A feature bit: some lamp has a sector.
    FEATURE_SECTORS = 1 << 21;
    /// A feature bit of the sea and of beams, which have no material: they take more samples.
    FEATURE_FINE = FEATURE_TANGENTS;
    /// A feature bit: models without a lightmap take baked light from probes.
    FEATURE_PROBES = 1 << 22;
    /// A feature bit: some lamp fades along a stylised curve.
    FEATURE_CURVES = 1 << 23;
    /// A feature bit: shadow discs are on.
    FEATURE_DISCS = 1 << 24;
    /// A feature bit: screen-space occlusion is on.
    FEATURE_SSAO = 1 << 25;
    /// A feature bit: reflections mix two levels of the environment cube.
    FEATURE_BLENDS_LEVELS = 1 << 26;
    /// A feature bit: lightmaps are filtered over four texels each way, not two.
    FEATURE_SMOOTH_LIGHTMAPS = 1 << 27;
    /// A feature bit: there is ambient light, from the sky or of one colour.
    FEATURE_AMBIENT = 1 << 28;
    /// The feature bits that hold one of the `PAINT_` values, or 0 for lit surfaces.
    FEATURE_PAINT = 7 << 29;
    /// Surfaces show their occlusion.
    PAINT_OCCLUSION = 1 << 29;
    /// Surfaces show their normals.
    PAINT_NORMALS = 2 << 29;
    /// Surfaces show their lightmaps' texels.
    PAINT_TEXELS = 3 << 29;
    /// Surfaces show how many lamps their cluster has.
    PAINT_CLUSTERS = 4 << 29;
    /// Surfaces show the light regions.
    PAINT_REGIONS = 5 << 29;
    /// Surfaces take ambient light alone.
    PAINT_AMBIENT = 6 << 29;

    /// Levels of the environment cube, at equal steps of roughness from 0 to 1.
    ENVIRONMENT_LEVELS = 6;
    /// Light clusters across the picture.
    CLUSTERS_X = 24;
    /// Light clusters down the picture.
    CLUSTERS_Y = 14;
    /// Light clusters in depth.
    CLUSTERS_Z = 48;
    /// Wave trains in the sea's swell.
    SWELL_COUNT = 6;
    /// Cells across each wedge of the sea's mesh.
    SEA_WEDGE_COLUMNS = 4;
    /// The distance past which its rings race to the horizon, in metres.
    SEA_RING_SCALE = 300;
    /// The farthest that chop spreads light sideways in the sea, in centimetres.
    SEA_SCATTER_CM = 50;
    /// Wavelengths across the texture of wavelets.
    WAVELETS_ACROSS = 16;
    /// The steepest slope that it holds, in standard deviations.
    WAVELET_RANGE = 4;
    /// The most shadow cascades.
    MAX_CASCADES = 4;
    /// The most directional lights.
    MAX_DIRECTIONAL_LIGHTS = 4;
    /// Texels along each side of a lightmap layer's tiles.
    LIGHTMAP_TILE = 16;
    /// Texels along each side of the noise that clouds are made of.
    CLOUD_NOISE_SIDE = 512;
    /// The kilometres after which the clouds repeat.
    WEATHER_PERIOD = 64;
    /// Invocations in a compute workgroup.
    GROUP_SIZE = 64;
}
