//! The weights of a bake's layers, and the probe of each model in view that has no lightmap.

use std::ops::Range;

use bytemuck::Zeroable;
use hecs::World;

use super::draws::Draw;
use super::models::Models;
use crate::geometry::smoothstep;
use crate::lighting::{Light, ProbeGrid};
use crate::render::shared::ModelProbe;
use crate::systems::LightLayer;

/// Layers from this index on stay dark.
const MAX_LAYERS: u32 = 1 << 16;

/// One probe cannot light a model whose bounds' diagonal is this many metres, so it takes baked lamps live.
const TOO_LARGE: Range<f32> = 8.0..12.0;

/// Over this many of the grid's steps beyond it, the live lamps take over.
const HANDOVER_STEPS: f32 = 2.0;

#[derive(Default)]
pub(in crate::render) struct Baked {
    /// 1 for the still light, then each layer's weight, and last 0 for any other layer.
    pub weights: Vec<f32>,
    /// Changes with the weights, and is never 0.
    pub revision: u64,
    /// One for each instance, of which those in `probed` are this frame's.
    pub probes: Vec<ModelProbe>,
    pub probed: Vec<Range<usize>>,
    pub holds_suns: bool,
    last_weights: Vec<f32>,
}

impl Baked {
    pub(super) fn weigh_layers(&mut self, world: &World) {
        std::mem::swap(&mut self.weights, &mut self.last_weights);
        self.weights.clear();
        self.weights.extend([1.0, 0.0]);
        for (light, layer) in &mut world.query::<(&Light, &LightLayer)>() {
            let (place, weight) = (layer.index as usize + 1, light.intensity / layer.baked_intensity);
            if layer.index < MAX_LAYERS && weight.is_finite() {
                self.weights.resize(self.weights.len().max(place + 2), 0.0);
                self.weights[place] = weight.max(0.0);
            }
        }
        self.revision += u64::from(self.weights != self.last_weights);
    }

    pub(super) fn probe<'a>(
        &mut self,
        grid: Option<&ProbeGrid>,
        models: &Models,
        draws: impl Iterator<Item = &'a Draw>,
        exposure: f32,
    ) {
        self.probed.clear();
        let Some(grid) = grid else { return self.probes.clear() };
        self.probes.resize(models.instances.len(), ModelProbe::zeroed());
        for draw in draws.filter(|draw| !models.batches[draw.batch].is_lightmapped()) {
            let instances = draw.instances.start as usize..draw.instances.end as usize;
            for (probe, bounds) in self.probes[instances.clone()].iter_mut().zip(&models.bounds[instances.clone()]) {
                let share = smoothstep(TOO_LARGE.end, TOO_LARGE.start, bounds.size().length())
                    * smoothstep(HANDOVER_STEPS * grid.spacing, 0.0, grid.distance_to(bounds.centre()));
                *probe = ModelProbe::zeroed();
                if share > 0.0 {
                    let light = grid.sample(bounds.centre(), &self.weights[1..]);
                    *probe = light.0.map(|factor| (factor * share * exposure).extend(share));
                }
            }
            self.probed.push(instances);
        }
    }
}
