//! Baked light in the world: lightmaps on models, probes, and the lamps that drive animated layers.

use std::sync::Arc;

use glam::Vec2;
use hecs::World;

use crate::assets::Handle;
use crate::ecs::Context;
use crate::geometry::fractal_noise;
use crate::lighting::{Light, LightmapPage, ProbeGrid};

/// Gives an opaque [`Model`](super::Model) its baked light, read at the mesh's `second_uvs`. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lightmap(pub Handle<LightmapPage>);

/// What a bake holds besides its pages. A resource.
#[derive(Clone, Debug, Default)]
pub struct BakedLight {
    /// Gives the baked lamps' light to models that have no lightmap. Without it, and beyond it, they take
    /// those lamps live and unshadowed.
    pub probes: Option<Arc<ProbeGrid>>,
    /// Whether the pages hold the directional lights, which lightmapped surfaces then do not take live.
    pub holds_suns: bool,
}

/// Makes one of the bake's layers follow its entity's [`Light`]. A component. A layer that no light drives is dark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightLayer {
    /// The layer's number in the bake.
    pub index: u32,
    /// The light's intensity in the bake, at which the layer's weight is 1.
    pub baked_intensity: f32,
}

/// Varies the intensity of its entity's [`Light`], as a flame does. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flicker {
    /// The mean intensity.
    pub intensity: f32,
    /// How far it strays at most, as a share of that.
    pub amount: f32,
    /// The slowest waverings in a second.
    pub rate: f32,
    /// Lights with one seed flicker together.
    pub seed: u64,
}

impl Flicker {
    /// A torch's flicker around a mean intensity.
    pub const fn torch(intensity: f32, seed: u64) -> Self {
        Self { intensity, amount: 0.35, rate: 4.0, seed }
    }

    /// The intensity at a time in seconds.
    fn intensity_at(&self, seconds: f64) -> f32 {
        const PERIOD: i32 = 1024;
        let along = (seconds * f64::from(self.rate)).rem_euclid(PERIOD.into()) as f32;
        let waver = fractal_noise(Vec2::new(along, 0.37), PERIOD, 3, self.seed & 0xfff) * 1.5;
        self.intensity * (1.0 + self.amount * waver.clamp(-1.0, 1.0)).max(0.0)
    }
}

pub(super) fn flicker(world: &mut World, context: &mut Context) {
    for (light, flicker) in world.query_mut::<(&mut Light, &Flicker)>() {
        light.intensity = flicker.intensity_at(context.time);
    }
}
