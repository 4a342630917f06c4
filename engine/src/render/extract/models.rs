//! Models, sorted into batches that share their draws.
//!
//! The list is sorted only when models come or go, and only matrices that changed are uploaded. So what
//! stands still costs one comparison a frame, and needs no marker that could go stale.

use std::ops::Range;

use glam::Affine3A;
use hecs::{Entity, Ref, With, World};
use slotmap::DefaultKey;

use super::batch::{Batch, Key};
use super::draws::{Draw, Judge};
use crate::assets::Assets;
use crate::geometry::Bounds;
use crate::render::resident::Resident;
use crate::render::shared::{ActiveMorph, Rows, UvMap, rows};
use crate::systems::{CastsNoShadow, Coarse, Lightmap, Model, MorphWeights, Placement, Skin, SkinOf, SpriteSheet};

/// Changed matrices this close together are uploaded as one copy.
const UPLOAD_GAP: usize = 16;

type Query<'a> = (
    &'a Model,
    &'a Placement,
    (Option<&'a Lightmap>, Option<&'a CastsNoShadow>, Option<&'a SpriteSheet>, Option<&'a Coarse>),
    (Option<With<Entity, &'a Skin>>, Option<&'a SkinOf>, Option<&'a MorphWeights>),
);

/// One model in this frame.
struct Found<'a> {
    key: Key,
    matrix: Affine3A,
    skin: Option<Ref<'a, Skin>>,
    morph_weights: &'a [f32],
    sheet: Option<&'a SpriteSheet>,
}

impl<'a> Found<'a> {
    fn new(item: <Query<'a> as hecs::Query>::Item<'a>, world: &'a World, blend: f32) -> Self {
        let (&model, placement, (lightmap, no_shadow, sheet, coarse), (skin, skin_of, weights)) = item;
        let skin = skin.or(skin_of.map(|of| of.0)).and_then(|entity| world.get::<&Skin>(entity).ok());
        let matrix = placement.shown(blend);
        let key = Key {
            model,
            coarse: coarse.copied().filter(|coarse| coarse.error >= 0.0),
            lightmap: lightmap.map(|lightmap| lightmap.0),
            sheet: sheet.and_then(|sheet| Some((*sheet.frames.first()?, sheet.fps.max(0.0)))),
            is_mirrored: matrix.matrix3.determinant() < 0.0,
            casts_shadow: no_shadow.is_none(),
            joints: skin.as_ref().map_or(0, |skin| skin.matrices().len()),
            has_morph_weights: weights.is_some(),
        };
        Self { key, matrix, skin, morph_weights: weights.map_or(&[], |weights| &weights.0), sheet }
    }
}

/// One model as it was last seen.
struct Seen {
    key: Key,
    matrix: Affine3A,
    /// Its batch and its instance. `None` if its mesh or material is gone.
    place: Option<(usize, usize)>,
}

#[derive(Default)]
pub(in crate::render) struct Models {
    pub batches: Vec<Batch>,
    /// Batch by batch, and within one so that neighbours in the world are neighbours here.
    pub instances: Vec<Rows>,
    /// The instances that changed since the last frame.
    pub changed: Vec<Range<usize>>,
    /// Empty unless they changed since the last frame.
    pub new_uv_maps: Vec<UvMap>,
    pub joints: Vec<Rows>,
    pub morphs: Vec<ActiveMorph>,
    /// Of all skinned and morphed models, at their finest.
    pub deformed_vertex_count: usize,
    /// In the world, one for each instance.
    pub(super) bounds: Vec<Bounds>,
    pub(super) judge: Judge,
    is_changed: Vec<bool>,
    /// In the query's order.
    seen: Vec<Seen>,
    /// Places in `seen`, each after what it is sorted by. Kept only for the memory.
    order: Vec<(Rank, usize)>,
    revisions: [u64; 3],
}

/// What brings the models of a batch together, and last what orders them within it.
type Rank = (Option<DefaultKey>, [DefaultKey; 2], [bool; 2], usize, u32);

impl Models {
    pub(super) fn extract(&mut self, world: &World, assets: &Assets, resident: &Resident, blend: f32, seconds: f64) {
        self.new_uv_maps.clear();
        let revisions = [assets.meshes.revision(), assets.materials.revision(), assets.textures.revision()];
        if std::mem::replace(&mut self.revisions, revisions) != revisions
            || !self.update(world, resident, blend, seconds)
        {
            self.sort(world, assets, resident, blend);
            self.update(world, resident, blend, seconds);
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

    /// Whether a draw looks as it did in the last frame.
    pub(in crate::render) fn is_unchanged(&self, draw: &Draw) -> bool {
        let Range { start, end } = draw.instances;
        let next_change = self.changed.get(self.changed.partition_point(|changed| changed.end <= start as usize));
        next_change.is_none_or(|changed| changed.start >= end as usize) && self.batches[draw.batch].key.sheet.is_none()
    }

    /// Takes the matrices and poses that changed. Returns false, half done, if the models are not those
    /// that were sorted.
    fn update(&mut self, world: &World, resident: &Resident, blend: f32, seconds: f64) -> bool {
        self.joints.clear();
        self.morphs.clear();
        let mut sorted = self.seen.iter_mut();
        for item in &mut world.query::<Query>() {
            let Found { key, matrix, skin, morph_weights, sheet } = Found::new(item, world, blend);
            let skin = skin.as_deref();
            let Some(seen) = sorted.next().filter(|seen| seen.key == key) else { return false };
            if let (Some(frame), Some((batch, _))) = (sheet.and_then(|sheet| sheet.frame_at(seconds)), seen.place) {
                self.batches[batch].show_frame(frame);
            }
            let may_have_changed = seen.matrix != matrix || key.joints > 0 || key.has_morph_weights;
            let Some((batch, instance)) = seen.place.filter(|_| may_have_changed) else { continue };
            let Some(mesh) = resident.meshes.get(key.model.mesh) else { continue };

            let (mut bounds, Batch { deform, constants, .. }) = (mesh.bounds, &mut self.batches[batch]);
            if let Some(job) = deform {
                (job.first_joint, job.first_morph) = (self.joints.len() as u32, self.morphs.len() as u32);
                let weights = (0..mesh.morph_count() as u32).zip(morph_weights).filter(|&(_, &weight)| weight != 0.0);
                self.morphs.extend(weights.map(|(target, &weight)| ActiveMorph { target, weight }));
                let joints = skin.filter(|_| job.is_skinned != 0).map_or(&[][..], Skin::matrices);
                self.joints.extend(joints.iter().map(rows));
                bounds = mesh.posed_bounds(&self.morphs[job.first_morph as usize..], joints);
                self.morphs.push(ActiveMorph::default());
                if let Some(&Skin { height, shadow_gradient: gradient, .. }) = skin {
                    job.height_plane = height;
                    (constants.shadow_factor, constants.gradient_start, constants.gradient_end) =
                        (gradient.shadow_factor, gradient.start, gradient.end);
                }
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
        for item in &mut world.query::<Query>() {
            let Found { key, matrix, .. } = Found::new(item, world, blend);
            self.seen.push(Seen { key, matrix, place: None });
        }
        let extent = Bounds::of(self.seen.iter().map(|seen| seen.matrix.translation.into()));
        let rank = |Seen { key, matrix, .. }: &Seen| {
            let (page, Model { material, mesh }) = (key.lightmap.map(|page| page.key), key.model);
            let place = extent.morton_code(matrix.translation.into());
            (page, [material.key, mesh.key], [key.is_mirrored, key.casts_shadow], key.joints, place)
        };
        self.order.clear();
        self.order.extend(self.seen.iter().map(rank).zip(0..));
        self.order.sort_unstable();

        self.batches.clear();
        self.deformed_vertex_count = 0;
        let mut count = 0;
        for &(_, index) in &self.order {
            let seen = &mut self.seen[index];
            let Model { mesh, material } = seen.key.model;
            let (Some(mesh), Some(material)) = (resident.meshes.get(mesh), assets.materials.get(material)) else {
                continue;
            };
            if self.batches.last().is_none_or(|last| last.key != seen.key || last.deform.is_some()) {
                let mut batch = Batch::new(seen.key, mesh, material, assets, count, &mut self.new_uv_maps);
                batch.constants.occlusion_scale = resident.occlusion_scale(material);
                if batch.deform.is_some() {
                    self.deformed_vertex_count += mesh.vertex_count as usize;
                } else if let Some(Coarse { mesh: handle, error }) = seen.key.coarse
                    && let Some(coarse) = resident.meshes.get(handle).filter(|coarse| coarse.topology == mesh.topology)
                {
                    batch.levels.add_coarse(handle, coarse, material, error / mesh.bounds.size().length());
                }
                self.batches.push(batch);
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
