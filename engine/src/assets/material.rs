//! What a surface is made of.

use glam::Vec3;

use super::{Handle, Texture};

/// A metallic-roughness material, as in glTF.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear colour, multiplied by the texture and the vertex colours.
    pub color: Vec3,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// 1 for bare metal, otherwise 0.
    pub metallic: f32,
    /// The surface's own light, in cd/m². It lights nothing else.
    pub emissive: Vec3,
    /// Multiplies the colour.
    pub color_texture: Option<Handle<Texture>>,
    /// Tilts the normals.
    pub normal_texture: Option<Handle<Texture>>,
    /// Whether back faces are drawn.
    pub two_sided: bool,
    /// Ground: it is open to the whole sky, and dark and glossy where the sea wets it.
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
            roughness: 1.0,
            metallic: 0.0,
            emissive: Vec3::ZERO,
            color_texture: None,
            normal_texture: None,
            two_sided: false,
            terrain: false,
        }
    }

    /// A black surface that glows with this many cd/m².
    pub const fn glowing(emissive: Vec3) -> Self {
        Self { emissive, ..Self::matte(Vec3::ZERO) }
    }
}
