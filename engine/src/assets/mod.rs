//! What entities share: meshes, textures, materials and skeletons. Knows neither the ECS nor Vulkan.

mod document;
mod gltf;
mod hdr;
mod input_file;
mod keyframes;
mod light_files;
mod material;
mod origin;
mod output_file;
mod own_bake;
mod skeleton;
mod store;
mod texture;

pub use document::*;
#[doc(hidden)]
pub use gltf::OcclusionCopy;
#[cfg(test)]
pub(crate) use gltf::tests as gltf_tests;
pub(crate) use gltf::{GlbWriter, read_gltf, read_texture};
pub use gltf::{load_gltf, load_texture};
pub use hdr::load_hdr;
pub(crate) use hdr::{read_hdr, read_panorama};
pub(crate) use input_file::{read_bytes, read_text};
pub(crate) use keyframes::Mix;
pub(crate) use light_files::{write_exr, write_ktx2};
pub use material::{AlphaMode, Material, Sampling, TextureUse, Wrap};
pub(crate) use origin::{Bundle, Origin};
#[doc(hidden)]
pub use output_file::OutputFile;
#[doc(hidden)]
pub use own_bake::occlusion_png;
pub use skeleton::{Joint, Skeleton};
pub use store::{Assets, Handle, Store};
pub use texture::{Texels, Texture};
