//! Models, sorted into batches that share their draws.
//!
//! The list is sorted only when models come or go, and only matrices that changed are uploaded. So what
//! stands still costs one comparison a frame, and needs no marker that could go stale.

use std::ops::Range;

use glam::{Affine3A, Vec3};
use hecs::World;

use crate::assets::{Assets, Handle, Material, Texture};
use crate::geometry::{Bounds, Frustum};
use crate::render::resident::Resident;
use crate::render::shared::{Rows, SkinConstants, rows};
use crate::systems::{Lightmap, Model, Placement, Skin};

/// Changed matrices this close together are uploaded as one copy.
const UPLOAD_GAP: usize = 16;

type Query<'a> = (&'a Model, &'a Placement, Option<&'a Lightmap>, Option<&'a Skin>);

/// What models must share to be drawn together.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    model: Model,
    lightmap: Option<Handle<Texture>>,
    is_mirrored: bool,
    /// The number of joints, for a skinned model.
    joints: Option<usize>,
}

/// One model as it was last seen.
struct Seen {
    key: Key,
    matrix: Affine3A,
    /// Its batch and its instance. `None` if its mesh or material is gone.
    place: Option<(usize, usize)>,
}

/// Instances of one mesh and material.
pub(in crate::render) struct Batch {
    pub model: Model,
    pub material: Material,
    pub lightmap: Option<Handle<Texture>>,
    pub is_mirrored: bool,
    /// A skinned model is alone in its batch.
    pub skin: Option<SkinConstants>,
    instances: Range<usize>,
}

/// Neighbouring instances of one batch.
pub(in crate::render) struct Draw {
    pub batch: usize,
    pub instances: Range<u32>,
}

#[derive(Default)]
pub(in crate::render) struct Models {
    pub batches: Vec<Batch>,
    /// Batch by batch, and within one so that neighbours in the world are neighbours here.
    pub instances: Vec<Rows>,
    /// The instances that changed since the last frame.
    pub changed: Vec<Range<usize>>,
    pub joints: Vec<Rows>,
    pub skinned_vertex_count: u32,
    /// In the world, one for each instance.
    bounds: Vec<Bounds>,
    is_changed: Vec<bool>,
    /// In the query's order.
    seen: Vec<Seen>,
    revisions: [u64; 2],
}

impl Models {
    pub(super) fn extract(&mut self, world: &World, assets: &Assets, resident: &Resident, blend: f32) {
        let revisions = [assets.meshes.revision(), assets.materials.revision()];
        if std::mem::replace(&mut self.revisions, revisions) != revisions || !self.update(world, resident, blend) {
            self.sort(world, assets, resident, blend);
            self.update(world, resident, blend);
        }

        self.changed.clear();
        for (instance, is_changed) in self.is_changed.iter_mut().enumerate() {
            match self.changed.last_mut() {
                _ if !std::mem::take(is_changed) => {}
                Some(last) if instance - last.end < UPLOAD_GAP => last.end = instance + 1,
                _ => self.changed.push(instance..instance + 1),
            }
        }
    }

    /// Replaces `draws` with the runs of instances that a view can see.
    pub(super) fn cull(&self, frustum: &Frustum, draws: &mut Vec<Draw>) {
        draws.clear();
        for (index, batch) in self.batches.iter().enumerate() {
            for instance in batch.instances.clone().filter(|&instance| frustum.touches(&self.bounds[instance])) {
                let instance = instance as u32;
                match draws.last_mut() {
                    Some(last) if (last.batch, last.instances.end) == (index, instance) => last.instances.end += 1,
                    _ => draws.push(Draw { batch: index, instances: instance..instance + 1 }),
                }
            }
        }
    }

    /// Takes the matrices and poses that changed. Returns false, half done, if the models are not those
    /// that were sorted.
    fn update(&mut self, world: &World, resident: &Resident, blend: f32) -> bool {
        self.joints.clear();
        let mut sorted = self.seen.iter_mut();
        for item @ (model, placement, _, skin) in &mut world.query::<Query>() {
            let matrix = placement.shown(blend);
            let Some(seen) = sorted.next().filter(|seen| seen.key == key_of(item, &matrix)) else { return false };
            let Some((batch, instance)) = seen.place.filter(|_| seen.matrix != matrix || skin.is_some()) else {
                continue;
            };
            let Some(mesh) = resident.meshes.get(model.mesh) else { continue };

            let mut bounds = mesh.bounds;
            if let (Some(skin), Some(job)) = (skin, &mut self.batches[batch].skin) {
                (job.first_joint, job.model_height) = (self.joints.len() as u32, skin.height.y.recip());
                self.joints.extend(skin.matrices().iter().map(rows));
                bounds = mesh.posed_bounds(skin.matrices());
            }
            seen.matrix = matrix;
            self.instances[instance] = rows(&matrix);
            self.bounds[instance] = bounds.transformed(&matrix);
            self.is_changed[instance] = true;
        }
        sorted.next().is_none()
    }

    /// Makes the batches, and leaves every matrix unknown for [`Self::update`] to fill in.
    fn sort(&mut self, world: &World, assets: &Assets, resident: &Resident, blend: f32) {
        self.seen.clear();
        for item @ (_, placement, ..) in &mut world.query::<Query>() {
            let matrix = placement.shown(blend);
            self.seen.push(Seen { key: key_of(item, &matrix), matrix, place: None });
        }
        let extent = Bounds::of(self.seen.iter().map(|seen| seen.matrix.translation.into()));
        let mut order: Vec<usize> = (0..self.seen.len()).collect();
        order.sort_by_cached_key(|&index| {
            let Seen { key, matrix, .. } = &self.seen[index];
            let within = (Vec3::from(matrix.translation) - extent.min) / extent.size().max_element();
            let lightmap = key.lightmap.map(|lightmap| lightmap.key);
            (lightmap, key.model.material.key, key.model.mesh.key, key.is_mirrored, key.joints, morton_code(within))
        });

        self.batches.clear();
        self.skinned_vertex_count = 0;
        let (mut count, mut last_key) = (0, None);
        for index in order {
            let seen = &mut self.seen[index];
            let Key { model, lightmap, is_mirrored, joints } = seen.key;
            let (Some(mesh), Some(&material)) = (resident.meshes.get(model.mesh), assets.materials.get(model.material))
            else {
                continue;
            };
            let skin = joints.filter(|&joints| mesh.can_bend_with(joints)).map(|_| {
                let first_vertex = self.skinned_vertex_count;
                self.skinned_vertex_count += mesh.vertex_count;
                SkinConstants { vertex_count: mesh.vertex_count, first_vertex, ..SkinConstants::default() }
            });
            if last_key.replace(seen.key) != Some(seen.key) || skin.is_some() {
                self.batches.push(Batch { model, material, lightmap, is_mirrored, skin, instances: count..count });
            }
            let batch = self.batches.len() - 1;
            (seen.place, seen.matrix) = (Some((batch, count)), Affine3A::NAN);
            count += 1;
            self.batches[batch].instances.end = count;
        }
        self.instances.resize(count, Rows::default());
        self.bounds.resize(count, Bounds::EMPTY);
        self.is_changed.resize(count, false);
    }
}

fn key_of((model, _, lightmap, skin): Query, matrix: &Affine3A) -> Key {
    Key {
        model: *model,
        lightmap: lightmap.map(|lightmap| lightmap.0),
        is_mirrored: matrix.matrix3.determinant() < 0.0,
        joints: skin.map(|skin| skin.matrices().len()),
    }
}

/// Orders points of the unit cube along a curve that keeps near points near.
fn morton_code(point: Vec3) -> u32 {
    let cell = (point * 1023.0).as_uvec3();
    (0..10_u32).rev().fold(0, |code: u32, bit| code << 3 | ((cell >> bit) & 1_u32).dot([1, 2, 4].into()))
}
