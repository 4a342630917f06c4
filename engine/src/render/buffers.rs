//! The GPU's copy of the extracted scene.

use std::rc::Rc;

use super::extract::Scene;
use super::shared::ShapeVertex;
use crate::Result;
use crate::gpu::{Buffer, Device, Pass};

/// There is room for this many posed vertices before they are in view. Few of a larger crowd are ever seen at their finest.
const POSED_AHEAD: usize = 1 << 20;

/// Device-local, and grown as needed.
pub(super) struct Buffers {
    pub uniforms: Buffer,
    pub lamps: Buffer,
    pub clusters: Buffer,
    pub glares: Buffer,
    pub beams: Buffer,
    pub lines: Buffer,
    pub instances: Buffer,
    pub joints: Buffer,
    pub morphs: Buffer,
    pub skin_jobs: Buffer,
    pub uv_maps: Buffer,
    pub layer_weights: Buffer,
    pub probes: Buffer,
    pub regions: Buffer,
    pub region_corners: Buffer,
    pub discs: Buffer,
    pub particles: Buffer,
    pub ribbons: Buffer,
    /// Written by the `skin` pass.
    pub posed: Buffer,
    /// Written by the `exposure` pass.
    pub adapted_exposure: Buffer,
}

impl Buffers {
    pub(super) fn new(device: &Rc<Device>) -> Result<Self> {
        let buffer = |name| Buffer::new(device, name, 0);
        Ok(Self {
            uniforms: buffer("frame uniforms")?,
            lamps: buffer("lamps")?,
            clusters: buffer("clusters")?,
            glares: buffer("glares")?,
            beams: buffer("beams")?,
            lines: buffer("lines")?,
            instances: buffer("instances")?,
            joints: buffer("joints")?,
            morphs: buffer("morph weights")?,
            skin_jobs: buffer("skin jobs")?,
            uv_maps: buffer("UV maps")?,
            layer_weights: buffer("layer weights")?,
            probes: buffer("probes")?,
            regions: buffer("light regions")?,
            region_corners: buffer("region corners")?,
            discs: buffer("shadow discs")?,
            particles: buffer("particles")?,
            ribbons: buffer("ribbons")?,
            posed: buffer("posed vertices")?,
            adapted_exposure: buffer("adapted exposure")?,
        })
    }

    pub(super) fn upload(&mut self, upload: &mut Pass, scene: &Scene) -> Result {
        let Scene { models, lamps, regions, effects, .. } = scene;
        upload.upload(&mut self.uniforms, &[scene.uniforms])?;
        upload.upload(&mut self.lamps, &lamps.lamps)?;
        upload.upload(&mut self.clusters, &lamps.clusters.data)?;
        upload.upload(&mut self.glares, &lamps.glares)?;
        upload.upload(&mut self.beams, &lamps.beams.boxes)?;
        upload.upload(&mut self.lines, &scene.lines)?;
        upload.upload(&mut self.joints, &models.joints)?;
        upload.upload(&mut self.morphs, &models.morphs)?;
        upload.upload(&mut self.skin_jobs, &scene.deformed.jobs)?;
        upload.upload(&mut self.uv_maps, &models.new_uv_maps)?;
        upload.upload(&mut self.layer_weights, &scene.baked.weights)?;
        self.probes.reserve(size_of_val(&scene.baked.probes[..]))?;
        let probed = scene.baked.probed.iter().map(|part| (part.start, &scene.baked.probes[part.clone()]));
        upload.upload_parts(&self.probes, probed)?;
        upload.upload(&mut self.regions, &regions.regions)?;
        upload.upload(&mut self.region_corners, &regions.corners)?;
        upload.upload(&mut self.discs, &scene.discs)?;
        upload.upload(&mut self.particles, &effects.particles)?;
        upload.upload(&mut self.ribbons, &effects.pairs)?;
        let posed = models.deformed_vertex_count.min(POSED_AHEAD).max(scene.deformed.vertex_count());
        self.posed.reserve(posed * size_of::<ShapeVertex>())?;
        // This grows only when the models were sorted again, and then every instance has changed.
        self.instances.reserve(size_of_val(&models.instances[..]))?;
        upload.upload_parts(
            &self.instances,
            models.changed.iter().map(|part| (part.start, &models.instances[part.clone()])),
        )
    }
}
