//! Materials, each added to the assets when a primitive first uses it.

use std::collections::HashMap;

use glam::{Affine2, Vec2, Vec3, Vec4};

use super::fault::{Checked, Place, fault};
use super::images::{Images, Usage};
use super::schema::{self, TextureInfo, Whole, real, vector};
use super::source::Source;
use crate::assets::{AlphaMode, Assets, Handle, Material, Sampling, TextureUse, Wrap};

// OpenGL's codes.
pub const NEAREST: usize = 9728;
pub const LINEAR: usize = 9729;
pub const REPEAT: usize = 10497;
pub const CLAMP_TO_EDGE: usize = 33071;
pub const MIRRORED_REPEAT: usize = 33648;

pub struct Materials<'a> {
    source: &'a Source<'a>,
    /// By the index in the file, `None` for the default material, and by whether it is an unlit copy.
    added: HashMap<(Option<usize>, bool), Handle<Material>>,
    /// What the added materials need.
    pub images: Images,
}

impl<'a> Materials<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, added: HashMap::new(), images: Images::default() }
    }

    /// The `TEXCOORD` sets that a mesh keeps for this material. Sets 0 and 1 stay in place if a texture uses
    /// them, and higher ones take what places are left.
    pub fn uv_sets(&self, material: Option<usize>) -> [usize; 2] {
        let mut sets = [0, 1];
        let Some(material) = material.map(|index| &self.source.root.materials[index]) else { return sets };
        let pbr = material.pbr();
        let textures = [
            &pbr.base_color_texture,
            &material.normal_texture,
            &pbr.metallic_roughness_texture,
            &material.emissive_texture,
            &material.occlusion_texture,
        ];
        let used = textures.map(|texture| texture.as_ref().map(uv_set));
        for set in used.into_iter().flatten() {
            if !sets.contains(&set)
                && let Some(free) = sets.iter_mut().find(|held| !used.contains(&Some(**held)))
            {
                *free = set;
            }
        }
        sets
    }

    pub fn add(&mut self, index: Option<usize>, unlit: bool, assets: &mut Assets) -> Checked<Handle<Material>> {
        if let Some(&handle) = self.added.get(&(index, unlit)) {
            return Ok(handle);
        }
        let mut material = match index {
            Some(index) => self.read(index, assets).behind("materials", index).within("material")?,
            None => plain(&schema::Material::default()),
        };
        material.unlit |= unlit;
        Ok(*self.added.entry((index, unlit)).or_insert(assets.materials.add(material)))
    }

    fn read(&mut self, index: usize, assets: &mut Assets) -> Checked<Material> {
        let (source, uv_sets) = (self.source, self.uv_sets(Some(index)));
        let json = &source.root.materials[index];
        let mut texture = |name: &str, info: &Option<TextureInfo>, usage| match info {
            Some(info) if uv_sets.contains(&uv_set(info)) => {
                let second_uvs = uv_set(info) == uv_sets[1];
                let plain = read_texture(source, info, usage, &mut self.images, assets).within(name)?;
                Ok(plain.map(|plain| TextureUse { second_uvs, transform: uv_transform(info), ..plain }))
            }
            Some(_) => {
                source.ignore(format!("materials[{index}].{name}, which needs a third set of texture coordinates"));
                Ok(None)
            }
            None => Ok(None),
        };
        let pbr = json.pbr();
        Ok(Material {
            color_texture: texture("pbrMetallicRoughness.baseColorTexture", &pbr.base_color_texture, Usage::Color)?,
            metal_roughness_texture: texture(
                "pbrMetallicRoughness.metallicRoughnessTexture",
                &pbr.metallic_roughness_texture,
                Usage::Data,
            )?,
            normal_texture: texture("normalTexture", &json.normal_texture, Usage::Data)?,
            occlusion_texture: texture("occlusionTexture", &json.occlusion_texture, Usage::Data)?,
            emissive_texture: texture("emissiveTexture", &json.emissive_texture, Usage::Color)?,
            ..plain(json)
        })
    }
}

/// The material without its textures.
fn plain(json: &schema::Material) -> Material {
    let pbr = json.pbr();
    let color = vector(pbr.base_color_factor, Vec4::ONE).max(Vec4::ZERO);
    let emissive = vector(json.emissive_factor, Vec3::ZERO) * real(json.extensions.emission.emissive_strength, 1.0);
    Material {
        alpha: color.w.min(1.0),
        alpha_mode: match json.alpha_mode {
            schema::AlphaMode::Opaque => AlphaMode::Opaque,
            schema::AlphaMode::Mask => AlphaMode::Mask(real(json.alpha_cutoff, 0.5)),
            schema::AlphaMode::Blend => AlphaMode::Blend,
        },
        roughness: real(pbr.roughness_factor, 1.0).clamp(0.0, 1.0),
        metallic: real(pbr.metallic_factor, 1.0).clamp(0.0, 1.0),
        emissive: emissive.clamp(Vec3::ZERO, Vec3::MAX),
        normal_scale: real(json.normal_texture.as_ref().and_then(|info| info.scale), 1.0),
        two_sided: json.double_sided,
        unlit: json.extensions.unlit.is_some(),
        ..Material::matte(color.truncate())
    }
}

fn uv_set(info: &TextureInfo) -> usize {
    info.extensions.transform.tex_coord.unwrap_or(info.tex_coord).0
}

fn uv_transform(info: &TextureInfo) -> Affine2 {
    let schema::TextureTransform { offset, rotation, scale, .. } = info.extensions.transform;
    // The rotation is counter-clockwise as the picture is seen, where v runs down.
    Affine2::from_scale_angle_translation(vector(scale, Vec2::ONE), -real(rotation, 0.0), vector(offset, Vec2::ZERO))
}

fn read_texture(
    source: &Source,
    info: &TextureInfo,
    usage: Usage,
    images: &mut Images,
    assets: &mut Assets,
) -> Checked<Option<TextureUse>> {
    let root = source.root;
    let (index, texture) = info.index.find("textures", &root.textures)?;
    let Some(image) = texture.extensions.webp.source.or(texture.source) else {
        source.ignore(format!("textures[{index}], which has no PNG, JPEG or WebP image"));
        return Ok(None);
    };
    let (image, _) = image.find("images", &root.images).behind("textures", index)?;
    let sampling = texture.sampler.map(|sampler| {
        let (index, sampler) = sampler.find("samplers", &root.samplers)?;
        read_sampler(sampler).behind("samplers", index)
    });
    let sampling = sampling.transpose().behind("textures", index)?.unwrap_or_default();
    Ok(Some(TextureUse { sampling, ..images.reserve(image, usage, assets).into() }))
}

fn read_sampler(sampler: &schema::Sampler) -> Checked<Sampling> {
    let wrap = |code| match code {
        None | Some(Whole(REPEAT)) => Ok(Wrap::Repeat),
        Some(Whole(CLAMP_TO_EDGE)) => Ok(Wrap::Clamp),
        Some(Whole(MIRRORED_REPEAT)) => Ok(Wrap::Mirror),
        Some(Whole(code)) => Err(fault(format!("{code} is not a wrapping mode"))),
    };
    Ok(Sampling {
        wrap: [wrap(sampler.wrap_s).within("wrapS")?, wrap(sampler.wrap_t).within("wrapT")?],
        pixelated: matches!(sampler.mag_filter, Some(Whole(NEAREST))),
        without_mipmaps: matches!(sampler.min_filter, Some(Whole(NEAREST | LINEAR))),
    })
}
