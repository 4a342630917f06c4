//! The skinned and morphed models in any view, as work for the `skin` pass.

use std::ops::Range;

use moonwake_shaders::constants::GROUP_SIZE;

use super::draws::Draw;
use super::models::Models;
use crate::assets::Handle;
use crate::geometry::Mesh;
use crate::gpu::MAX_GROUPS;
use crate::render::shared::{SkinConstants, SkinJob};

/// A dispatch's first vertex is a multiple of this, so that its stretch of the buffer can be bound alone.
/// With at most [`MAX_GROUPS`], that stretch is within the 128 MiB that every device can bind.
const ALIGNMENT: usize = 8;

/// Models with one mesh and level of detail, which are posed together.
pub(in crate::render) struct Dispatch {
    pub mesh: Handle<Mesh>,
    pub constants: SkinConstants,
    pub groups: u32,
    /// Its stretch of the posed vertices.
    pub vertices: Range<usize>,
}

#[derive(Default)]
pub(in crate::render) struct Deformed {
    pub jobs: Vec<SkinJob>,
    pub dispatches: Vec<Dispatch>,
    /// Each batch with the vertices of its level.
    batches: Vec<(usize, u32)>,
}

impl Deformed {
    /// Where the last job's vertices end.
    pub(in crate::render) fn vertex_count(&self) -> usize {
        self.dispatches.last().map_or(0, |last| last.vertices.end)
    }

    /// Also tells each of those batches where its vertices will be.
    pub(super) fn extract<'a>(&mut self, models: &mut Models, draws: impl Iterator<Item = &'a Draw>) {
        let draws = draws.filter(|draw| models.batches[draw.batch].deform.is_some());
        self.batches.clear();
        self.batches
            .extend(draws.map(|draw| (draw.batch, models.batches[draw.batch].levels.get(draw.level).0.vertex_count)));
        // The finest level that any view takes holds the vertices of the others.
        self.batches.sort_unstable_by_key(|&(batch, count)| (batch, u32::MAX - count));
        self.batches.dedup_by_key(|&mut (batch, _)| batch);
        self.batches.sort_unstable_by_key(|&(batch, count)| (models.batches[batch].key.model.mesh.key, count, batch));

        self.jobs.clear();
        self.dispatches.clear();
        for &(batch, vertex_count) in &self.batches {
            let (batch, groups) = (&mut models.batches[batch], vertex_count.div_ceil(GROUP_SIZE));
            let mesh = batch.key.model.mesh;
            match self.dispatches.last_mut() {
                Some(last)
                    if (last.mesh, last.constants.vertex_count) == (mesh, vertex_count)
                        && last.groups + groups <= MAX_GROUPS =>
                {
                    last.groups += groups;
                    last.vertices.end += vertex_count as usize;
                }
                _ => {
                    let constants = SkinConstants { first_job: self.jobs.len() as u32, vertex_count };
                    let first = self.vertex_count().next_multiple_of(ALIGNMENT);
                    let vertices = first..first + vertex_count as usize;
                    self.dispatches.push(Dispatch { mesh, constants, groups, vertices });
                }
            }
            batch.first_posed = self.vertex_count() - vertex_count as usize;
            self.jobs.extend(batch.deform);
        }
    }
}
