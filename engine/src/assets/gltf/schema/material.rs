//! Materials, textures and images.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Index, Real, Whole, real};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pbr_metallic_roughness: Option<MetallicRoughness>,
    pub normal_texture: Option<TextureInfo>,
    pub occlusion_texture: Option<TextureInfo>,
    pub emissive_texture: Option<TextureInfo>,
    pub emissive_factor: Option<[Real; 3]>,
    pub alpha_mode: AlphaMode,
    pub alpha_cutoff: Option<Real>,
    pub double_sided: bool,
    pub extensions: MaterialExtensions,
}

impl Material {
    /// Older files from asset stores may give only specular and glossiness, and would show as white metal.
    /// A non-metal of their diffuse colour stands in.
    pub fn pbr(&self) -> MetallicRoughness {
        let stand_in = self.extensions.specular_glossiness.as_ref().map(|old| MetallicRoughness {
            base_color_factor: old.diffuse_factor,
            base_color_texture: old.diffuse_texture,
            metallic_factor: Some(Real(0.0)),
            // A factor that scales a texture says little alone.
            roughness_factor: old
                .specular_glossiness_texture
                .is_none()
                .then(|| Real(1.0 - real(old.glossiness_factor, 1.0))),
            metallic_roughness_texture: None,
        });
        self.pbr_metallic_roughness.or(stand_in).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MetallicRoughness {
    pub base_color_factor: Option<[Real; 4]>,
    pub base_color_texture: Option<TextureInfo>,
    pub metallic_factor: Option<Real>,
    pub roughness_factor: Option<Real>,
    pub metallic_roughness_texture: Option<TextureInfo>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum AlphaMode {
    #[default]
    Opaque,
    Mask,
    Blend,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MaterialExtensions {
    #[serde(rename = "KHR_materials_unlit")]
    pub unlit: Option<IgnoredAny>,
    #[serde(rename = "KHR_materials_emissive_strength")]
    pub emission: EmissiveStrength,
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    specular_glossiness: Option<SpecularGlossiness>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SpecularGlossiness {
    diffuse_factor: Option<[Real; 4]>,
    diffuse_texture: Option<TextureInfo>,
    glossiness_factor: Option<Real>,
    specular_glossiness_texture: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EmissiveStrength {
    pub emissive_strength: Option<Real>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextureInfo {
    pub index: Index,
    #[serde(default)]
    pub tex_coord: Whole,
    /// Of a normal texture.
    pub scale: Option<Real>,
    #[serde(default)]
    pub extensions: TextureInfoExtensions,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct TextureInfoExtensions {
    #[serde(rename = "KHR_texture_transform")]
    pub transform: TextureTransform,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextureTransform {
    pub offset: Option<[Real; 2]>,
    pub rotation: Option<Real>,
    pub scale: Option<[Real; 2]>,
    pub tex_coord: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Texture {
    pub sampler: Option<Index>,
    pub source: Option<Index>,
    pub extensions: TextureExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TextureExtensions {
    #[serde(rename = "EXT_texture_webp")]
    pub webp: WebpSource,
}

#[derive(Default, Deserialize)]
pub struct WebpSource {
    pub source: Option<Index>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sampler {
    pub mag_filter: Option<Whole>,
    pub min_filter: Option<Whole>,
    pub wrap_s: Option<Whole>,
    pub wrap_t: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    pub uri: Option<String>,
    pub buffer_view: Option<Index>,
}
