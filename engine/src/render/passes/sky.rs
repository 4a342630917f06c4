//! Fills what no model covers with the sky: air and clouds, and through them the sun, the moon and the stars.

use std::rc::Rc;

use glam::UVec2;
use moonwake_shaders::constants::{FEATURE_SKY, SLOT_COLOR};
use moonwake_shaders::*;

use super::atmosphere::Atmosphere;
use super::{Frame, made};
use crate::Result;
use crate::gpu::{
    Binding, Blend, Buffer, DepthTest, Device, Encoder, Format, GraphicsDesc, Image, Pass, Pipeline, Sampler, Topology,
    VertexStream,
};
use crate::lighting::{STAR_COUNT, moon_face, stars};
use crate::render::resident::upload_texture;
use crate::render::shared::FrameUniforms;
use crate::render::targets::HDR;

const STARS: VertexStream = VertexStream { per_instance: true, attributes: &[Format::R32G32B32A32_SFLOAT; 2] };

pub(in crate::render) struct Sky {
    heavens: Option<Heavens>,
    samples: u32,
    device: Rc<Device>,
}

/// What is made when a scene first has a sky.
struct Heavens {
    air: Pipeline,
    map: Pipeline,
    discs: Pipeline,
    stars: Pipeline,
    streak: Pipeline,
    moon: Image,
    star_field: Buffer,
}

impl Heavens {
    fn new(device: &Rc<Device>, upload: &mut Pass, samples: u32) -> Result<Self> {
        let behind = |vertex, fragment| GraphicsDesc {
            depth: DepthTest::Read,
            samples,
            ..GraphicsDesc::new(vertex, fragment, HDR)
        };
        let quads = |vertex, fragment, streams| {
            let (topology, blend) = (Topology::TRIANGLE_STRIP, Blend::Over);
            Pipeline::graphics(device, &GraphicsDesc { streams, topology, blend, ..behind(vertex, fragment) })
        };
        Ok(Self {
            air: Pipeline::graphics(device, &behind(&SKY_VERT, &SKY_FRAG))?,
            map: Pipeline::graphics(device, &behind(&FULLSCREEN_VERT, &SKY_MAP_FRAG))?,
            discs: quads(&SKY_DISC_VERT, &SKY_DISC_FRAG, &[])?,
            stars: quads(&SKY_STARS_VERT, &SKY_STARS_FRAG, &[STARS])?,
            streak: quads(&SKY_STREAK_VERT, &SKY_STREAK_FRAG, &[])?,
            moon: upload_texture(device, upload, &moon_face())?,
            star_field: upload.buffer("stars", &stars())?,
        })
    }
}

impl Sky {
    pub fn new(device: &Rc<Device>, samples: u32) -> Self {
        Self { heavens: None, samples, device: device.clone() }
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame, atmosphere: &Atmosphere) -> Result {
        let (sky, glows) = (&frame.scene.overhead.sky, frame.scene.has(FEATURE_SKY));
        if !(glows || sky.sun.disc > 0.0 || sky.moon.disc > 0.0 || sky.stars > 0.0) {
            return Ok(());
        }
        let mut pass = encoder.pass("sky");
        let Heavens { air, map, discs, stars, streak, moon, star_field } =
            made(&mut self.heavens, || Heavens::new(&self.device, &mut pass, self.samples))?;
        let [uniforms, clear_sky, earlier_clouds, later_clouds] = atmosphere.bindings(frame);
        let bindings = [
            uniforms,
            clear_sky,
            earlier_clouds,
            later_clouds,
            frame.environment(),
            Binding::Texture(SLOT_COLOR, moon, Sampler::REPEAT),
            Binding::Vertices(star_field),
        ];
        let mut draw = pass.render(frame.targets.scene(), &bindings);
        if frame.scene.sea.is_some() {
            draw.scissor(UVec2::ZERO, UVec2::new(u32::MAX, rows_above_the_sea(&frame.scene.uniforms)));
        }
        draw.constants(&atmosphere.constants(frame));
        let has_map = frame.resident.environment().is_some();
        if glows {
            draw.pipeline(if has_map { map } else { air });
            draw.draw(0..3, 0..1);
        }
        if !has_map {
            draw.pipeline(discs);
            draw.draw(0..4, 0..2);
            // These draw a little even by day, since a software driver compiles a shader when it is first used.
            draw.pipeline(streak);
            draw.draw(0..4, 0..1);
            draw.pipeline(stars);
            draw.vertices(0, star_field, 0);
            draw.draw(0..4, 0..if sky.stars > 0.0 { STAR_COUNT as u32 } else { 1 });
        }
        Ok(())
    }
}

/// How many rows, from the top, can show sky. The sea hides the rest, unless the eye may be under it.
fn rows_above_the_sea(&FrameUniforms { eye, right, up, forward, half_extent, pixel_size, .. }: &FrameUniforms) -> u32 {
    if eye.y < 1.0 || up.y <= 0.0 {
        return u32::MAX;
    }
    // The sea's mesh ends some tens of kilometres out, a little under the true horizon.
    let dip = 0.01 + eye.y / 20_000.0;
    let below_centre = (forward.y + dip + right.y.abs() * half_extent.x) / (up.y * half_extent.y);
    ((below_centre * 0.5 + 0.5) / pixel_size.y).ceil() as u32
}
