//! Sums the animated layers into their pages, and shades the models that have a lightmap.

use std::rc::Rc;

use glam::Vec2;
use moonwake_shaders::constants::{SLOT_COLOR, SLOT_PASS_BUFFER};
use moonwake_shaders::{LIGHTMAPPED_FRAG, LIGHTMAPPED_LAYERS_FRAG, LIGHTMAPPED_LAYERS_VERT};

use super::Frame;
use super::models::ModelDrawer;
use crate::Result;
use crate::gpu::{Attachments, Binding, Blend, Device, Encoder, Format, GraphicsDesc, Pass, Pipeline};
use crate::gpu::{Sampler, Topology, VertexStream};
use crate::render::extract::Batch;
use crate::render::gpu_lightmap::GpuLightmap;
use crate::render::shared::LayerConstants;
use crate::render::targets::HDR;

pub(in crate::render) struct Lightmapped {
    models: ModelDrawer,
    still_tiles: Pipeline,
    layer_tiles: Pipeline,
}

impl Lightmapped {
    pub fn new(device: &Rc<Device>, samples: u32) -> Result<Self> {
        let tiles = GraphicsDesc {
            streams: &[VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT] }],
            topology: Topology::TRIANGLE_STRIP,
            ..GraphicsDesc::new(&LIGHTMAPPED_LAYERS_VERT, &LIGHTMAPPED_LAYERS_FRAG, HDR)
        };
        Ok(Self {
            models: ModelDrawer::opaque(device, &LIGHTMAPPED_FRAG, Blend::Replace, samples, Batch::is_lightmapped),
            still_tiles: Pipeline::graphics(device, &tiles)?,
            layer_tiles: Pipeline::graphics(device, &GraphicsDesc { blend: Blend::Over, ..tiles })?,
        })
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let Frame { scene, resident, targets, .. } = frame;
        if self.models.prepare(frame, &scene.opaque)? {
            let mut pass = encoder.pass("lightmapped");
            let pages = scene.opaque.iter().filter_map(|draw| scene.models.batches[draw.batch].key.lightmap);
            pages.filter_map(|page| resident.lightmaps.get(page)).for_each(|page| self.sum(&mut pass, frame, page));
            self.models.draw(&mut pass.render(targets.scene(), &frame.lighting()), frame, &scene.opaque, None);
        }
        Ok(())
    }

    /// Draws the tiles that layers reach, unless the page has the present weights. So a surface reads one
    /// texture, however many torches light it.
    fn sum(&self, pass: &mut Pass, frame: &Frame, page: &GpuLightmap) {
        let baked = &frame.scene.baked;
        let Some(layers) =
            page.layers.as_ref().filter(|layers| layers.summed.replace(baked.revision) != baked.revision)
        else {
            return;
        };
        let bindings = [
            Binding::Texture(SLOT_COLOR, &layers.atlas, Sampler::Nearest),
            Binding::Storage(SLOT_PASS_BUFFER, &frame.buffers.layer_weights),
        ];
        let mut tiles = pass.render(Attachments { color: Some(&page.image), ..Attachments::default() }, &bindings);
        tiles.vertices(0, &layers.tiles, 0);
        tiles.constants(&LayerConstants {
            clip_per_texel: Vec2::splat(2.0) / page.image.desc().size.as_vec2(),
            tiles_across: layers.atlas.desc().size.x / crate::lighting::LAYER_TILE,
            last_weight: baked.weights.len() as u32 - 1,
        });
        tiles.pipeline(&self.still_tiles);
        tiles.draw(0..4, 0..layers.still_count);
        tiles.pipeline(&self.layer_tiles);
        tiles.draw(0..4, layers.still_count..layers.count);
        drop(tiles);
        pass.share(&page.image);
    }
}
