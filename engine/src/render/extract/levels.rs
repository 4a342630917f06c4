//! The levels of detail that a batch is drawn with.

use std::rc::Rc;

use glam::Vec3;

use crate::assets::{AlphaMode, Handle, Material};
use crate::geometry::{Level, Mesh};
use crate::render::gpu_mesh::GpuMesh;

/// From the finest on: those of a model's mesh, and then those of its coarse one, if it has that.
pub(in crate::render) struct Levels {
    own: OfMesh,
    /// With how far that mesh strays, as a share of the model's size.
    coarse: Option<(OfMesh, f32)>,
}

/// The first `count` of a mesh's levels.
struct OfMesh {
    mesh: Handle<Mesh>,
    all: Rc<[Level]>,
    count: usize,
}

impl OfMesh {
    fn new(handle: Handle<Mesh>, mesh: &GpuMesh, material: &Material) -> Self {
        let all = mesh.in_order.as_ref().filter(|_| material.alpha_mode == AlphaMode::Blend).unwrap_or(&mesh.levels);
        // What glows shows however thin it is, and thin parts are the first to be simplified away.
        let glows = material.unlit || material.emissive != Vec3::ZERO;
        Self { mesh: handle, all: all.clone(), count: if glows { 1 } else { all.len() } }
    }

    /// How many of them stray less than this share of the model's size. The first always counts.
    fn within(&self, error: f32) -> usize {
        1 + self.all[1..self.count].iter().take_while(|level| level.error < error).count()
    }
}

impl Levels {
    pub(super) fn new(handle: Handle<Mesh>, mesh: &GpuMesh, material: &Material) -> Self {
        Self { own: OfMesh::new(handle, mesh, material), coarse: None }
    }

    /// Puts a coarse mesh's levels in place of those that stray as far as it does.
    pub(super) fn add_coarse(&mut self, handle: Handle<Mesh>, mesh: &GpuMesh, material: &Material, error: f32) {
        self.own.count = self.own.within(error);
        self.coarse = Some((OfMesh::new(handle, mesh, material), error));
    }

    /// The coarsest that strays less than this share of the model's size.
    pub(super) fn choose(&self, allowed: f32) -> usize {
        match &self.coarse {
            Some((coarse, error)) if *error < allowed => {
                self.own.count + coarse.within((allowed * allowed - error * error).sqrt()) - 1
            }
            _ => self.own.within(allowed) - 1,
        }
    }

    /// A level, and the mesh that it belongs to.
    pub(in crate::render) fn get(&self, level: usize) -> (&Level, Handle<Mesh>) {
        match (&self.coarse, level.checked_sub(self.own.count)) {
            (Some((coarse, _)), Some(level)) => (&coarse.all[level], coarse.mesh),
            _ => (&self.own.all[level], self.own.mesh),
        }
    }
}
