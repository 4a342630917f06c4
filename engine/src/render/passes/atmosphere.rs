//! Draws the sky's light into a small map, and blurs that into the environment cube.
//!
//! Both are small enough to draw whole in every frame in which the sky has changed, so the cube never lags or steps.

mod clouds;
mod keys;

use std::rc::Rc;

use glam::Vec3;
use moonwake_shaders::constants::{ENVIRONMENT_LEVELS, FEATURE_SKY, SLOT_SKY};
use moonwake_shaders::*;

use self::clouds::Clouds;
use super::{Frame, cover, made, redraw};
use crate::Result;
use crate::gpu::{Attachments, Binding, Device, Encoder, GraphicsDesc, Image, Pass, Pipeline, Sampler, Topology};
use crate::render::shared::{FrameUniforms, SkyConstants};
use crate::render::targets::HDR;

pub(in crate::render) struct Atmosphere {
    /// They scatter light in the air, add the clouds, and blur that.
    from_air: Option<[Pipeline; 3]>,
    from_map: Option<Pipeline>,
    /// The sky map without its clouds.
    clear_sky: Image,
    clouds: Clouds,
    /// What the air's map and cube were last drawn from.
    drawn: Option<FrameUniforms>,
    device: Rc<Device>,
}

impl Atmosphere {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self {
            from_air: None,
            from_map: None,
            clear_sky: crate::render::targets::sky_map(device)?,
            clouds: Clouds::new(device),
            drawn: None,
            device: device.clone(),
        })
    }

    pub fn record(&mut self, encoder: &mut Encoder, frame: &Frame) -> Result {
        let (has_map, glows) = (frame.resident.environment().is_some(), frame.scene.has(FEATURE_SKY));
        let (map, cube) = (&frame.targets.sky_map, &frame.targets.sky_cube);
        let clouds_move = self.clouds.follow(frame)?;
        let FrameUniforms { directional, sun, moon, airglow, air, ground_color, .. } = frame.scene.uniforms;
        let lit = FrameUniforms { directional, sun, moon, airglow, air, ground_color, ..FrameUniforms::default() };
        let sky = if glows { lit } else { FrameUniforms::default() };
        let last = std::mem::replace(&mut self.drawn, (!has_map).then_some(sky));
        let is_same = last.is_some_and(|last| bytemuck::bytes_of(&last) == bytemuck::bytes_of(&sky));
        if is_same && !(has_map || clouds_move || map.is_blank()) {
            return Ok(());
        }

        let (mut pass, constants) = (encoder.pass("atmosphere"), self.constants(frame));
        let fill = |pass: &mut Pass, target, pipeline, bindings: &[Binding]| {
            cover(pass, target, pipeline, bindings, &constants)
        };
        self.prepare(has_map, glows)?;
        match (&self.from_map, &self.from_air) {
            (Some(from_map), _) if has_map => fill(&mut pass, map, from_map, &[frame.uniforms(), frame.environment()]),
            (_, Some([scatter, add_clouds, blur])) if glows => {
                self.clouds.march(&mut pass);
                fill(&mut pass, &self.clear_sky, scatter, &[frame.uniforms()]);
                fill(&mut pass, map, add_clouds, &self.bindings(frame));
                redraw(&mut pass, cube, blur, &[frame.uniforms(), frame.sky_map()]).draw(0..4, 0..ENVIRONMENT_LEVELS);
            }
            _ => {
                for black in [&self.clear_sky, map] {
                    black.discard();
                    pass.render(Attachments { color: Some(black), ..Attachments::default() }, &[]);
                }
            }
        }
        Ok(())
    }

    fn prepare(&mut self, has_map: bool, glows: bool) -> Result {
        let make = |vertex, fragment, topology| {
            Pipeline::graphics(&self.device, &GraphicsDesc { topology, ..GraphicsDesc::new(vertex, fragment, HDR) })
        };
        let whole = |vertex, fragment| make(vertex, fragment, Topology::TRIANGLE_LIST);
        if has_map {
            made(&mut self.from_map, || whole(&FULLSCREEN_VERT, &ATMOSPHERE_MAP_FRAG))?;
        } else if glows {
            made(&mut self.from_air, || {
                let blur = make(&ATMOSPHERE_CUBE_VERT, &ATMOSPHERE_CUBE_FRAG, Topology::TRIANGLE_STRIP)?;
                Ok([whole(&FULLSCREEN_VERT, &ATMOSPHERE_FRAG)?, whole(&SKY_VERT, &ATMOSPHERE_CLOUDY_FRAG)?, blur])
            })?;
        }
        Ok(())
    }

    /// What `clouds.glsl` reads, and the clear sky in the sky map's place.
    pub(super) fn bindings<'a>(&'a self, frame: &'a Frame) -> [Binding<'a>; 4] {
        let [earlier, later] = self.clouds.bindings(&frame.resident.white);
        [frame.uniforms(), Binding::Texture(SLOT_SKY, frame.or_white(&self.clear_sky), Sampler::Clamp), earlier, later]
    }

    pub(super) fn constants(&self, Frame { scene, .. }: &Frame) -> SkyConstants {
        let (cloud_shifts, cloud_fade) = self.clouds.shifts_and_fade();
        let (star_radiance, streak) = (scene.overhead.sky.stars * scene.uniforms.exposure, scene.overhead.streak);
        SkyConstants {
            cloud_shifts,
            cloud_fade,
            streak_head: streak.map_or(Vec3::Y, |streak| streak.head),
            streak_tail: streak.map_or(Vec3::Y, |streak| streak.tail),
            streak_radiance: streak.map_or(0.0, |streak| streak.brightness * star_radiance),
            texel_size: 1.0 / self.clear_sky.desc().size.x as f32,
            star_radiance,
            ..SkyConstants::default()
        }
    }
}
