//! What entities share: meshes, textures, materials and skeletons. Knows neither the ECS nor Vulkan.

mod document;
mod gltf;
mod input_file;
mod keyframes;
mod material;
mod output_file;
mod skeleton;
mod store;
mod texture;

pub use document::*;
pub use gltf::load_gltf;
pub(crate) use input_file::read_text;
pub(crate) use keyframes::Mix;
pub use material::{AlphaMode, Material, Sampling, TextureUse, Wrap};
pub use output_file::OutputFile;
pub use skeleton::{Joint, Skeleton};
pub use store::{Assets, Handle, Store};
pub use texture::{Texels, Texture};
