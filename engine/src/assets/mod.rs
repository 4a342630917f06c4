//! What entities share: meshes, textures, materials and skeletons. Knows neither the ECS nor Vulkan.

mod document;
mod gltf;
mod hdr;
mod input_file;
mod keyframes;
mod material;
mod output_file;
mod own_bake;
mod skeleton;
mod store;
mod texture;

pub use document::*;
pub use gltf::{OcclusionCopy, load_gltf, load_texture};
pub use hdr::load_hdr;
pub(crate) use input_file::read_text;
pub(crate) use keyframes::Mix;
pub use material::{AlphaMode, Material, Sampling, TextureUse, Wrap};
pub use output_file::OutputFile;
pub use own_bake::occlusion_png;
pub use skeleton::{Joint, Skeleton};
pub use store::{Assets, Handle, Store};
pub use texture::{Texels, Texture};
