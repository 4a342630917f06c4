//! The GPU's copies of the assets, which follow the stores as assets come and go.

use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec4};
use rayon::prelude::*;
use slotmap::{DefaultKey, SecondaryMap};

use super::gpu_lightmap::GpuLightmap;
use super::gpu_mesh::GpuMesh;
use super::targets::HDR;
use crate::assets::{Assets, Handle, Material, Store, Texels, Texture};
use crate::geometry::Mesh;
use crate::gpu::{Device, Format, Image, ImageDesc, Pass};
use crate::lighting::{CubeLayout, EnvironmentMap, LightmapPage};
use crate::{Error, Result};

/// Uploads a texture, with its mip levels.
pub(super) fn upload_texture(device: &Rc<Device>, upload: &mut Pass, texture: &Texture) -> Result<Image> {
    let (format, count) = match &texture.texels {
        Texels::Color(texels) => (Format::R8G8B8A8_SRGB, texels.len()),
        Texels::Data(texels) | Texels::Occlusion(texels) => (Format::R8G8B8A8_UNORM, texels.len()),
    };
    let UVec2 { x, y } = texture.size;
    if count as u64 != u64::from(x) * u64::from(y) {
        return Err(Error::Failed(format!("a texture of {x}x{y} has {count} texels")));
    }
    let image = Image::new(device, "texture", ImageDesc::texture(texture.size, format, true))?;
    upload.upload_image(&image, texture.bytes())?;
    Ok(image)
}

/// A `G` on the GPU for each `T` in a store.
pub(super) struct Mirror<T, G> {
    copies: SecondaryMap<DefaultKey, (Arc<T>, G)>,
    revision: u64,
}

impl<T: Send + Sync, G> Mirror<T, G> {
    fn new() -> Self {
        Self { copies: SecondaryMap::new(), revision: 0 }
    }

    pub(super) fn get(&self, handle: Handle<T>) -> Option<&G> {
        self.copies.get(handle.key).map(|(_, copy)| copy)
    }

    /// New assets go through `prepare` on all cores, and then one by one through `upload`.
    fn follow<P: Send>(
        &mut self,
        store: &Store<T>,
        prepare: impl Fn(&T) -> P + Sync,
        mut upload: impl FnMut(&T, P) -> Result<G>,
    ) -> Result {
        if std::mem::replace(&mut self.revision, store.revision()) == store.revision() {
            return Ok(());
        }
        let slots = store.slots();
        // A rewind takes generations back, which a secondary map cannot follow in place.
        let (mut old, mut new) = (std::mem::take(&mut self.copies), Vec::new());
        for (key, asset) in slots {
            match old.remove(key).filter(|(source, _)| Arc::ptr_eq(source, asset)) {
                Some(kept) => drop(self.copies.insert(key, kept)),
                None => new.push((key, asset)),
            }
        }
        let prepared: Vec<P> = new.par_iter().map(|(_, asset)| prepare(asset)).collect();
        for ((key, asset), prepared) in new.into_iter().zip(prepared) {
            self.copies.insert(key, (asset.clone(), upload(asset, prepared)?));
        }
        Ok(())
    }
}

/// Every mesh, texture and lightmap on the GPU.
pub(super) struct Resident {
    pub meshes: Mirror<Mesh, GpuMesh>,
    pub lightmaps: Mirror<LightmapPage, GpuLightmap>,
    /// Each with its [`Texture::occlusion_scale`].
    textures: Mirror<Texture, (Image, f32)>,
    environment: Option<(Arc<EnvironmentMap>, Image)>,
    pub white: Image,
    device: Rc<Device>,
}

impl Resident {
    pub(super) fn new(device: &Rc<Device>, upload: &mut Pass) -> Result<Self> {
        let white = upload_texture(device, upload, &Texture::data(1, |_| Vec4::ONE))?;
        Ok(Self {
            meshes: Mirror::new(),
            lightmaps: Mirror::new(),
            textures: Mirror::new(),
            environment: None,
            white,
            device: device.clone(),
        })
    }

    /// Uploads what is new, and frees what has gone.
    pub(super) fn follow(&mut self, upload: &mut Pass, assets: &Assets) -> Result {
        self.meshes.follow(&assets.meshes, GpuMesh::prepare, |mesh, details| GpuMesh::new(upload, mesh, details?))?;
        self.lightmaps.follow(&assets.lightmaps, LightmapPage::check, |page, checked| {
            checked.map_err(Error::Failed)?;
            GpuLightmap::new(&self.device, upload, page)
        })?;
        self.textures.follow(&assets.textures, Texture::occlusion_scale, |texture, scale| {
            Ok((upload_texture(&self.device, upload, texture)?, scale))
        })
    }

    pub(super) fn follow_environment(&mut self, upload: &mut Pass, map: Option<&Arc<EnvironmentMap>>) -> Result {
        self.environment.take_if(|(old, _)| map.is_none_or(|map| !Arc::ptr_eq(old, map)));
        if let (Some(map), None) = (map, &self.environment) {
            let image =
                Image::new(&self.device, "environment map", ImageDesc::texture(CubeLayout::MAP.size(), HDR, false))?;
            upload.upload_image(&image, bytemuck::cast_slice(&map.texels))?;
            self.environment = Some((map.clone(), image));
        }
        Ok(())
    }

    /// The cube of the environment map, if there is one.
    pub(super) fn environment(&self) -> Option<&Image> {
        self.environment.as_ref().map(|(_, image)| image)
    }

    pub(super) fn occlusion_scale(&self, material: &Material) -> f32 {
        material.occlusion_texture.and_then(|used| self.textures.get(used.texture)).map_or(1.0, |&(_, scale)| scale)
    }

    /// White where there is no such texture.
    pub(super) fn texture(&self, handle: Option<Handle<Texture>>) -> &Image {
        handle.and_then(|handle| self.textures.get(handle)).map_or(&self.white, |(image, _)| image)
    }
}
