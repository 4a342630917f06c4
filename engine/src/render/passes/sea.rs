//! Draws the sea, for the `translucent` pass.

use std::rc::Rc;

use moonwake_shaders::constants::*;
use moonwake_shaders::{TRANSLUCENT_SEA_FRAG, TRANSLUCENT_SEA_VERT};

use super::sea_maps;
use super::variants::Variants;
use super::{Frame, made};
use crate::Result;
use crate::assets::Sampling;
use crate::gpu::{Binding, Buffer, DepthTest, Device, GraphicsDesc, Image, Pass, Sampler};
use crate::render::extract::SeaMesh;
use crate::render::resident::upload_texture;
use crate::render::targets::HDR;

/// What is made when a scene first has a sea.
struct Parts {
    wavelets: Image,
    foam: Image,
    /// One wedge of the finest mesh, from the horizon inward. Coarser ones use its start.
    wedge: Buffer,
}

pub(super) struct Sea {
    pipelines: Variants,
    parts: Option<Parts>,
    device: Rc<Device>,
}

impl Sea {
    pub(super) fn new(device: &Rc<Device>, samples: u32, lit_features: u32) -> Self {
        let plain = GraphicsDesc::new(&TRANSLUCENT_SEA_VERT, &TRANSLUCENT_SEA_FRAG, HDR);
        let desc = GraphicsDesc { depth: DepthTest::Write, samples, ..plain };
        Self {
            pipelines: Variants::new(device, desc, lit_features | FEATURE_FINE),
            parts: None,
            device: device.clone(),
        }
    }

    pub(super) fn draw(&mut self, pass: &mut Pass, frame: &Frame, mesh: &SeaMesh) -> Result {
        let Frame { scene, targets, .. } = *frame;
        let features = scene.features | scene.fine_feature;
        self.pipelines.prepare(features)?;
        let Parts { wavelets, foam, wedge } = made(&mut self.parts, || {
            Ok(Parts {
                wavelets: upload_texture(&self.device, pass, &sea_maps::wavelets())?,
                foam: upload_texture(&self.device, pass, &sea_maps::foam())?,
                wedge: pass.buffer("sea wedge", &wedge_indices(SeaMesh::most_rings()))?,
            })
        })?;

        let own = [
            Binding::Texture(
                SLOT_COLOR,
                wavelets,
                Sampler::Material(Sampling { without_mipmaps: true, ..Sampling::default() }),
            ),
            Binding::Texture(SLOT_COLOR + 1, foam, Sampler::REPEAT),
            Binding::Texture(SLOT_COLOR + 2, &targets.reduced.mirror, Sampler::Clamp),
            Binding::Texture(SLOT_COLOR + 3, &targets.reduced.streaks, Sampler::Clamp),
            Binding::Vertices(wedge),
        ];
        pass.also_read(&own);
        let mut draw = pass.render(targets.scene(), &frame.lighting());
        draw.pipeline(self.pipelines.get(features));
        draw.indices(wedge);
        draw.draw_indexed(0..mesh.rings * SEA_WEDGE_COLUMNS * 6, mesh.wedges.clone());
        Ok(())
    }
}

fn wedge_indices(rings: u32) -> Vec<u32> {
    const ROW: u32 = SEA_WEDGE_COLUMNS + 1;
    let corners = (0..rings).flat_map(|ring| (0..SEA_WEDGE_COLUMNS).map(move |column| ring * ROW + column));
    corners.flat_map(|corner| [0, 1, ROW, ROW, 1, ROW + 1].map(|offset| corner + offset)).collect()
}
