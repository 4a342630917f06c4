//! What a surface is made of.

use glam::{Affine2, Vec3};

use super::{Handle, Texture};

/// What a material's alpha does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// Cuts the surface away where the alpha is under this value.
    Mask(f32),
    /// Lets what is behind show through.
    Blend,
}

/// What lies past a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The edge's texels.
    Clamp,
}

/// How a texture is read. The default repeats, and is smooth near and far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Whether magnified texels show as squares.
    pub pixelated: bool,
    /// Whether only the full-size level is read, however far away.
    pub without_mipmaps: bool,
}

/// A texture as one slot of a material uses it. A [`Handle`] converts to the plain use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureUse {
    /// The picture.
    pub texture: Handle<Texture>,
    /// How it is read.
    pub sampling: Sampling,
    /// Whether it is read at the mesh's `second_uvs`.
    pub second_uvs: bool,
    /// Applied to the coordinates.
    pub transform: Affine2,
}

impl From<Handle<Texture>> for TextureUse {
    fn from(texture: Handle<Texture>) -> Self {
        Self { texture, sampling: Sampling::default(), second_uvs: false, transform: Affine2::IDENTITY }
    }
}

/// A metallic-roughness material, as in glTF.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear colour, multiplied by the texture and the vertex colours.
    pub color: Vec3,
    /// Opacity, multiplied likewise.
    pub alpha: f32,
    /// What the opacity does.
    pub alpha_mode: AlphaMode,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// 1 for bare metal, otherwise 0.
    pub metallic: f32,
    /// The surface's own light, in cd/m². It lights other things only in a bake.
    pub emissive: Vec3,
    /// Multiplies the colour and the alpha.
    pub color_texture: Option<TextureUse>,
    /// Green multiplies the roughness, and blue the metallic value.
    pub metal_roughness_texture: Option<TextureUse>,
    /// Tilts the normals.
    pub normal_texture: Option<TextureUse>,
    /// Multiplies that tilt.
    pub normal_scale: f32,
    /// Red is the share of ambient light that arrives. A texture that tops out under 1 is scaled up to reach it.
    pub occlusion_texture: Option<TextureUse>,
    /// Multiplies the emissive light.
    pub emissive_texture: Option<TextureUse>,
    /// For cloth and leaves: from 0, a solid, to 1, which takes light alike from both sides and no sun shadow.
    pub translucency: f32,
    /// Whether back faces are drawn.
    pub two_sided: bool,
    /// Shows the colour as it is, with 1 as the exposure's white.
    pub unlit: bool,
    /// Ground: it keeps its pattern when near white, shines by Fresnel alone, and is dark and glossy where the sea wets it.
    pub terrain: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self::matte(Vec3::ONE)
    }
}

impl Material {
    /// A rough surface of one linear colour.
    pub const fn matte(color: Vec3) -> Self {
        Self {
            color,
            alpha: 1.0,
            alpha_mode: AlphaMode::Opaque,
            roughness: 1.0,
            metallic: 0.0,
            emissive: Vec3::ZERO,
            color_texture: None,
            metal_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            emissive_texture: None,
            translucency: 0.0,
            two_sided: false,
            unlit: false,
            terrain: false,
        }
    }

    /// A black surface that glows with this many cd/m².
    pub const fn glowing(emissive: Vec3) -> Self {
        Self { emissive, ..Self::matte(Vec3::ZERO) }
    }

    /// The colour, metal and roughness, normal, occlusion and emissive textures.
    pub fn textures(&self) -> [Option<TextureUse>; 5] {
        [
            self.color_texture,
            self.metal_roughness_texture,
            self.normal_texture,
            self.occlusion_texture,
            self.emissive_texture,
        ]
    }
}
