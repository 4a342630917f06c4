//! The GPU's copies of the assets, which follow the stores as assets come and go.

use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec4};
use slotmap::{DefaultKey, SecondaryMap};

use super::gpu_mesh::GpuMesh;
use crate::assets::{Assets, Handle, Store, Texels, Texture};
use crate::geometry::Mesh;
use crate::gpu::{Device, Format, Image, ImageDesc, Pass};
use crate::{Error, Result};

/// Uploads a texture, with its mip levels.
pub(super) fn upload_texture(device: &Rc<Device>, upload: &mut Pass, texture: &Texture) -> Result<Image> {
    let (format, count) = match &texture.texels {
        Texels::Color(texels) => (Format::R8G8B8A8_SRGB, texels.len()),
        Texels::Data(texels) => (Format::R8G8B8A8_UNORM, texels.len()),
        Texels::Light(texels) => (Format::R16G16B16A16_SFLOAT, texels.len()),
    };
    let UVec2 { x, y } = texture.size;
    if count as u64 != u64::from(x) * u64::from(y) {
        return Err(Error::Failed(format!("a texture of {x}x{y} has {count} texels")));
    }
    let mipmapped = !matches!(texture.texels, Texels::Light(_));
    let image = Image::new(device, "texture", ImageDesc::texture(texture.size, format, mipmapped))?;
    upload.upload_image(&image, texture.bytes())?;
    Ok(image)
}

/// A `G` on the GPU for each `T` in a store.
pub(super) struct Mirror<T, G> {
    copies: SecondaryMap<DefaultKey, (Arc<T>, G)>,
    revision: u64,
}

impl<T, G> Mirror<T, G> {
    fn new() -> Self {
        Self { copies: SecondaryMap::new(), revision: 0 }
    }

    pub(super) fn get(&self, handle: Handle<T>) -> Option<&G> {
        self.copies.get(handle.key).map(|(_, copy)| copy)
    }

    fn follow(&mut self, store: &Store<T>, mut upload: impl FnMut(&T) -> Result<G>) -> Result {
        if std::mem::replace(&mut self.revision, store.revision()) == store.revision() {
            return Ok(());
        }
        let slots = store.slots();
        // A rewind takes generations back, which a secondary map cannot follow in place.
        let mut old = std::mem::take(&mut self.copies);
        for (key, asset) in slots {
            let kept = old.remove(key).filter(|(source, _)| Arc::ptr_eq(source, asset));
            self.copies.insert(key, kept.map_or_else(|| upload(asset).map(|copy| (asset.clone(), copy)), Ok)?);
        }
        Ok(())
    }
}

/// Every mesh and texture on the GPU.
pub(super) struct Resident {
    pub meshes: Mirror<Mesh, GpuMesh>,
    textures: Mirror<Texture, Image>,
    pub white: Image,
    device: Rc<Device>,
}

impl Resident {
    pub(super) fn new(device: &Rc<Device>, upload: &mut Pass) -> Result<Self> {
        let white = upload_texture(device, upload, &Texture::data(1, |_| Vec4::ONE))?;
        Ok(Self { meshes: Mirror::new(), textures: Mirror::new(), white, device: device.clone() })
    }

    /// Uploads what is new, and frees what has gone.
    pub(super) fn follow(&mut self, upload: &mut Pass, assets: &Assets) -> Result {
        self.meshes.follow(&assets.meshes, |mesh| GpuMesh::new(upload, mesh))?;
        self.textures.follow(&assets.textures, |texture| upload_texture(&self.device, upload, texture))
    }

    /// White where there is no such texture.
    pub(super) fn texture(&self, handle: Option<Handle<Texture>>) -> &Image {
        handle.and_then(|handle| self.textures.get(handle)).unwrap_or(&self.white)
    }
}
