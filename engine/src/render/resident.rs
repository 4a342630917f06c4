//! The GPU's copies of the assets, which follow the stores as assets come and go.

use std::rc::Rc;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, UVec2, Vec2, Vec4};
use half::f16;
use slotmap::{DefaultKey, SecondaryMap};

use super::shared::{ShapeVertex, SkinVertex};
use crate::assets::{Assets, Handle, Store, Texels, Texture};
use crate::geometry::{Bounds, Mesh};
use crate::gpu::{Buffer, Device, Format, Image, ImageDesc, Pass};
use crate::{Error, Result};

/// The part of a vertex that skinning leaves alone.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SurfaceVertex {
    uvs: [Vec2; 2],
    color: [f16; 4],
}

/// A mesh on the GPU.
pub(super) struct GpuMesh {
    pub shape: Buffer,
    pub surface: Buffer,
    pub indices: Buffer,
    pub skin: Option<Buffer>,
    pub vertex_count: u32,
    pub index_count: u32,
    pub bounds: Bounds,
    /// Around the vertices that each joint moves, at rest.
    joint_bounds: Vec<Bounds>,
}

impl GpuMesh {
    pub(super) fn new(upload: &mut Pass, mesh: &Mesh) -> Result<Self> {
        mesh.check().map_err(|cause| Error::Failed(format!("a mesh cannot be drawn: {cause}")))?;
        let shape = mesh.positions.iter().zip(&mesh.normals).map(|(position, normal)| ShapeVertex {
            x: position.x,
            y: position.y,
            z: position.z,
            height: 0.0,
            normal: (normal.extend(0.0) * 32767.0).round().as_i16vec4().into(),
        });
        let surface = (0..mesh.positions.len()).map(|vertex| SurfaceVertex {
            uvs: [&mesh.uvs, &mesh.second_uvs].map(|uvs| uvs.get(vertex).copied().unwrap_or_default()),
            color: mesh.colors.get(vertex).unwrap_or(&Vec4::ONE).to_array().map(f16::from_f32),
        });
        let skin = mesh.joints.iter().map(|vertex| SkinVertex {
            joints: vertex.joints,
            weights: vertex.weights.map(|weight| (weight * 65535.0).round() as u16),
        });

        let joint_count =
            mesh.joints.iter().flat_map(|vertex| vertex.joints).max().map_or(0, |last| usize::from(last) + 1);
        let mut joint_bounds = vec![Bounds::EMPTY; joint_count];
        for (vertex, &position) in mesh.joints.iter().zip(&mesh.positions) {
            for (joint, _) in vertex.joints.into_iter().zip(vertex.weights).filter(|&(_, weight)| weight > 0.0) {
                joint_bounds[usize::from(joint)] = joint_bounds[usize::from(joint)].union(Bounds::of([position]));
            }
        }

        Ok(Self {
            shape: upload.buffer("mesh shape", &shape.collect::<Vec<_>>())?,
            surface: upload.buffer("mesh surface", &surface.collect::<Vec<_>>())?,
            indices: upload.buffer("mesh indices", &mesh.indices)?,
            skin: (joint_count > 0).then(|| upload.buffer("mesh skin", &skin.collect::<Vec<_>>())).transpose()?,
            vertex_count: mesh.positions.len() as u32,
            index_count: mesh.indices.len() as u32,
            bounds: mesh.bounds(),
            joint_bounds,
        })
    }

    /// Whether the mesh has weights, and `joints` matrices are enough for them.
    pub(super) fn can_bend_with(&self, joints: usize) -> bool {
        (1..=joints).contains(&self.joint_bounds.len())
    }

    /// Each vertex is a blend of where its joints take it, so it stays inside their boxes' union.
    pub(super) fn posed_bounds(&self, joints: &[Affine3A]) -> Bounds {
        self.joint_bounds
            .iter()
            .zip(joints)
            .fold(Bounds::EMPTY, |all, (bounds, joint)| all.union(bounds.transformed(joint)))
    }
}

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

    pub(super) fn has_texture(&self, handle: Handle<Texture>) -> bool {
        self.textures.get(handle).is_some()
    }

    /// White where there is no such texture.
    pub(super) fn texture(&self, handle: Option<Handle<Texture>>) -> &Image {
        handle.and_then(|handle| self.textures.get(handle)).unwrap_or(&self.white)
    }
}
