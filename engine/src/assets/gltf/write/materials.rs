//! Writes materials and their textures.

use glam::{Affine2, Vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::GlbWriter;
use crate::assets::gltf::materials::{CLAMP_TO_EDGE, LINEAR, MIRRORED_REPEAT, NEAREST, REPEAT};
use crate::assets::{AlphaMode, Material, TextureUse, Wrap};

const LINEAR_MIPMAP_LINEAR: usize = 9987;

impl GlbWriter<'_> {
    /// The material's index in the file, where it is written once.
    pub(super) fn material(&mut self, material: Material) -> usize {
        if let (index, false) = self.materials.insert_full(format!("{material:?}")) {
            return index;
        }
        let strength = material.emissive.max_element().max(1.0);
        let mut json = json!({
            "pbrMetallicRoughness": {
                "baseColorFactor": material.color.min(Vec3::ONE).extend(material.alpha).to_array(),
                "metallicFactor": material.metallic,
                "roughnessFactor": material.roughness,
            },
            "emissiveFactor": (material.emissive / strength).to_array(),
            "doubleSided": material.two_sided,
        });
        match material.alpha_mode {
            AlphaMode::Opaque => {}
            AlphaMode::Mask(cutoff) => {
                (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), cutoff.max(0.0).into())
            }
            AlphaMode::Blend => json["alphaMode"] = "BLEND".into(),
        }
        if strength > 1.0 {
            self.extend(&mut json, "KHR_materials_emissive_strength", json!({"emissiveStrength": strength}));
        }
        if material.unlit {
            self.extend(&mut json, "KHR_materials_unlit", json!({}));
        }

        let slots =
            ["baseColorTexture", "metallicRoughnessTexture", "normalTexture", "occlusionTexture", "emissiveTexture"];
        for (index, (slot, used)) in slots.into_iter().zip(material.textures()).enumerate() {
            let Some(mut info) = used.and_then(|used| self.texture(used)) else { continue };
            if slot == "normalTexture" {
                info["scale"] = material.normal_scale.into();
            }
            let holder = if index < 2 { &mut json["pbrMetallicRoughness"] } else { &mut json };
            holder[slot] = info;
        }
        self.push("materials", json)
    }

    /// What a material says of one of its textures.
    fn texture(&mut self, TextureUse { texture, sampling, second_uvs, transform }: TextureUse) -> Option<Value> {
        self.assets.textures.get(texture)?;
        let [wrap_s, wrap_t] = sampling.wrap.map(|wrap| match wrap {
            Wrap::Repeat => REPEAT,
            Wrap::Mirror => MIRRORED_REPEAT,
            Wrap::Clamp => CLAMP_TO_EDGE,
        });
        let near = if sampling.pixelated { NEAREST } else { LINEAR };
        let far = if sampling.without_mipmaps { LINEAR } else { LINEAR_MIPMAP_LINEAR };
        let sampler =
            self.push("samplers", json!({"wrapS": wrap_s, "wrapT": wrap_t, "magFilter": near, "minFilter": far}));
        let image = self.images.insert_full(texture.key).0;
        let index = self.push("textures", json!({"source": image, "sampler": sampler}));

        let mut info = json!({"index": index, "texCoord": u8::from(second_uvs)});
        if transform != Affine2::IDENTITY {
            // Unlike `to_scale_angle_translation`, this takes a scale of 0.
            let (across, down) = (transform.x_axis, transform.y_axis);
            let scale = [across.length(), across.normalize_or(glam::Vec2::X).perp_dot(down)];
            let parts =
                json!({"offset": transform.translation.to_array(), "rotation": -across.to_angle(), "scale": scale});
            self.extend(&mut info, "KHR_texture_transform", parts);
        }
        Some(info)
    }

    fn extend(&mut self, json: &mut Value, name: &'static str, extension: Value) {
        self.extensions.insert(name);
        json["extensions"][name] = extension;
    }

    pub(super) fn encode_images(&mut self) -> Result<(), String> {
        let textures = Vec::from_iter(self.images.iter().map(|&key| &self.assets.textures.slots()[key]));
        let files = textures.into_par_iter().map(|texture| {
            let mut png = Vec::new();
            let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Paeth);
            encoder.write_image(texture.bytes(), texture.size.x, texture.size.y, ExtendedColorType::Rgba8).map(|()| png)
        });
        for png in files.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())? {
            let view = self.view(&png, json!({}));
            self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        }
        Ok(())
    }
}
