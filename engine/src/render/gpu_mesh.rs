//! A mesh on the GPU.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3, Vec4};
use half::f16;

use super::shared::{ActiveMorph, ShapeVertex, SkinVertex};
use crate::geometry::{Bounds, Details, Level, Mesh, MorphTarget, Topology};
use crate::gpu::{Buffer, Pass};
use crate::{Error, Result};

/// The part of a vertex that skinning leaves alone.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SurfaceVertex {
    uvs: [Vec2; 2],
    color: [f16; 4],
}

pub(super) struct GpuMesh {
    pub shape: Buffer,
    pub surface: Buffer,
    pub indices: Buffer,
    pub skin: Option<Buffer>,
    pub morph_offsets: Option<Buffer>,
    pub vertex_count: u32,
    /// The first is the whole mesh.
    pub levels: Rc<[Level]>,
    /// See [`Details::in_order`].
    pub in_order: Option<Rc<[Level]>>,
    pub topology: Topology,
    pub has_tangents: bool,
    pub has_colors: bool,
    pub bounds: Bounds,
    /// Around the vertices that each joint moves, at rest.
    joint_bounds: Vec<Bounds>,
    /// How far each morph target moves any vertex along each axis.
    morph_reaches: Vec<Vec3>,
}

impl GpuMesh {
    /// The part of an upload that needs no GPU, and so can run on any thread.
    pub(super) fn prepare(mesh: &Mesh) -> Result<Details> {
        mesh.check().map_err(|cause| Error::Failed(format!("a mesh cannot be drawn: {cause}")))?;
        Ok(Details::of(mesh))
    }

    pub(super) fn new(upload: &mut Pass, mesh: &Mesh, details: Details) -> Result<Self> {
        let rearranged = details.rearranged.as_ref();
        let count = rearranged.map_or(mesh.positions.len(), |new| new.order.len());
        let at = |place: usize| rearranged.map_or(place, |new| new.order[place] as usize);
        let pack = |direction: Vec4| (direction * 32767.0).round().as_i16vec4().into();
        let shape = |vertex: usize| {
            let Vec3 { x, y, z } = mesh.positions[vertex];
            ShapeVertex {
                x,
                y,
                z,
                height: 0.0,
                normal: pack(mesh.normals[vertex].extend(0.0)),
                tangent: pack(or_zero(&mesh.tangents, vertex)),
            }
        };
        let surface = |vertex: usize| SurfaceVertex {
            uvs: [or_zero(&mesh.uvs, vertex), or_zero(&mesh.second_uvs, vertex)],
            color: mesh.colors.get(vertex).unwrap_or(&Vec4::ONE).to_array().map(f16::from_f32),
        };
        let skin = |vertex: usize| SkinVertex {
            joints: mesh.joints[vertex].joints,
            weights: mesh.joints[vertex].weights.map(|weight| (weight * 65535.0).round() as u16),
        };
        let offsets = |index: usize| {
            let MorphTarget { positions, normals } = &mesh.morph_targets[index / count];
            [or_zero(positions, index % count), or_zero(normals, index % count)]
        };
        let reach =
            |target: &MorphTarget| target.positions.iter().fold(Vec3::ZERO, |reach, offset| reach.max(offset.abs()));
        let morphs = mesh.morph_targets.len() * count;

        Ok(Self {
            shape: upload.buffer_of("mesh shape", count, |place| shape(at(place)))?,
            surface: upload.buffer_of("mesh surface", count, |place| surface(at(place)))?,
            indices: upload.buffer("mesh indices", rearranged.map_or(&mesh.indices, |new| &new.indices))?,
            skin: (!mesh.joints.is_empty())
                .then(|| upload.buffer_of("mesh skin", count, |place| skin(at(place))))
                .transpose()?,
            morph_offsets: (morphs > 0).then(|| upload.buffer_of("mesh morphs", morphs, offsets)).transpose()?,
            vertex_count: count as u32,
            levels: details.levels.into(),
            in_order: details.in_order.map(|level| [level].into()),
            topology: mesh.topology,
            has_tangents: !mesh.tangents.is_empty(),
            has_colors: !mesh.colors.is_empty(),
            bounds: mesh.bounds(),
            joint_bounds: joint_bounds(mesh),
            morph_reaches: mesh.morph_targets.iter().map(reach).collect(),
        })
    }

    /// Whether the mesh has weights, and `joints` matrices are enough for them.
    pub(super) fn can_bend_with(&self, joints: usize) -> bool {
        (1..=joints).contains(&self.joint_bounds.len())
    }

    pub(super) fn morph_count(&self) -> usize {
        self.morph_reaches.len()
    }

    /// Each vertex is a blend of where its joints take it, so it stays inside their boxes' union.
    pub(super) fn posed_bounds(&self, morphs: &[ActiveMorph], joints: &[Affine3A]) -> Bounds {
        let reach: Vec3 =
            morphs.iter().map(|morph| self.morph_reaches[morph.target as usize] * morph.weight.abs()).sum();
        let morphed = |bounds: &Bounds| Bounds { min: bounds.min - reach, max: bounds.max + reach };
        let bent = self.joint_bounds.iter().zip(joints).map(|(bounds, joint)| morphed(bounds).transformed(joint));
        bent.reduce(Bounds::union).unwrap_or(morphed(&self.bounds))
    }
}

fn or_zero<T: Copy + Default>(values: &[T], vertex: usize) -> T {
    values.get(vertex).copied().unwrap_or_default()
}

fn joint_bounds(mesh: &Mesh) -> Vec<Bounds> {
    let count = mesh.joints.iter().flat_map(|vertex| vertex.joints).max().map_or(0, |last| usize::from(last) + 1);
    let mut bounds = vec![Bounds::EMPTY; count];
    for (vertex, &position) in mesh.joints.iter().zip(&mesh.positions) {
        for (joint, _) in vertex.joints.into_iter().zip(vertex.weights).filter(|&(_, weight)| weight > 0.0) {
            bounds[usize::from(joint)] = bounds[usize::from(joint)].union(Bounds::of([position]));
        }
    }
    bounds
}
