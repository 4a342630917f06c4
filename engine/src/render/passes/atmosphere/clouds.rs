//! Marches the clouds into maps of the whole sky, which no cut or turn of the camera makes stale.

use std::rc::Rc;

use glam::{DVec2, UVec2, Vec3, Vec4};
use moonwake_shaders::constants::{CLOUD_NOISE_SIDE, SLOT_COLOR, WEATHER_PERIOD};
use moonwake_shaders::{ATMOSPHERE_CLOUDS_FRAG, ATMOSPHERE_NOISE_FRAG, FULLSCREEN_VERT};

use super::keys::{Keys, SLICES, Weather};
use crate::Result;
use crate::ecs::STEPS_PER_SECOND;
use crate::gpu::{Attachments, Binding, Device, Format, GraphicsDesc, Image, ImageDesc, Pass, Pipeline, Sampler};
use crate::lighting::Luminary;
use crate::render::passes::{Frame, redraw};
use crate::render::shared::CloudConstants;

const SHARES: Format = Format::R8G8B8A8_UNORM;

/// A map's side for each unit of `clouds.detail`. A slice is then a whole number of 4x4 blocks high.
const SIDE_UNIT: u32 = 4 * SLICES;

pub(super) struct Clouds {
    /// `None` under a clear sky.
    layer: Option<Layer>,
    device: Rc<Device>,
}

struct Layer {
    draw_noise: Pipeline,
    march: Pipeline,
    noise: Image,
    maps: [Image; 3],
    keys: Keys,
}

impl Clouds {
    pub(super) fn new(device: &Rc<Device>) -> Self {
        Self { layer: None, device: device.clone() }
    }

    /// Plans this frame's work, and says whether the clouds change.
    pub(super) fn follow(&mut self, Frame { scene, resident, .. }: &Frame) -> Result<bool> {
        let (sky, side) = (&scene.overhead.sky, UVec2::splat(scene.overhead.cloud_detail * SIDE_UNIT));
        if !(sky.cloud_cover > 0.0 && sky.glows() && resident.environment().is_none()) {
            return Ok(self.layer.take().is_some());
        }
        // One that has a disc may brighten at any moment.
        let toward = |light: &Luminary| if light.illuminance + light.disc > 0.0 { light.direction() } else { -Vec3::Y };
        let now = Weather {
            drift: sky.wind.as_dvec2() * scene.film.seconds / 1000.0,
            cover: sky.cloud_cover.min(1.0),
            to_sun: toward(&sky.sun),
            to_moon: toward(&sky.moon),
        };
        if let Some(layer) = self.layer.as_mut().filter(|layer| layer.maps[0].desc().size == side) {
            let steps = scene.film.elapsed.map(|seconds| (seconds * STEPS_PER_SECOND as f32).round() as u32);
            return Ok(layer.keys.advance(now, steps));
        }
        let image = |name, size| Image::new(&self.device, name, ImageDesc::target(size, SHARES, 1));
        let whole = |fragment| Pipeline::graphics(&self.device, &GraphicsDesc::new(&FULLSCREEN_VERT, fragment, SHARES));
        self.layer = Some(Layer {
            draw_noise: whole(&ATMOSPHERE_NOISE_FRAG)?,
            march: whole(&ATMOSPHERE_CLOUDS_FRAG)?,
            noise: image("cloud noise", UVec2::splat(CLOUD_NOISE_SIDE))?,
            maps: [image("clouds", side)?, image("clouds", side)?, image("clouds", side)?],
            keys: Keys::new(now),
        });
        Ok(true)
    }

    pub(super) fn march(&self, pass: &mut Pass) {
        let Some(Layer { draw_noise, march, noise, maps, keys }) =
            self.layer.as_ref().filter(|layer| !layer.keys.due.is_empty())
        else {
            return;
        };
        if noise.is_blank() {
            redraw(pass, noise, draw_noise, &[]).draw(0..3, 0..1);
        }
        let (map, Weather { drift, cover, to_sun, to_moon }) = (&maps[keys.next.map], keys.next.weather);
        let mut draw = pass.render(
            Attachments { color: Some(map), ..Attachments::default() },
            &[Binding::Texture(SLOT_COLOR, noise, Sampler::REPEAT)],
        );
        let side = map.desc().size.x;
        draw.scissor(UVec2::new(0, keys.due.start * side / SLICES), UVec2::new(side, keys.due.end * side / SLICES));
        draw.pipeline(march);
        let drift = drift.rem_euclid(DVec2::splat(WEATHER_PERIOD.into())).as_vec2();
        draw.constants(&CloudConstants { to_sun, cover, to_moon, texel_size: 1.0 / side as f32, drift });
        draw.draw(0..3, 0..1);
    }

    /// The two maps that are shown. A white one holds no clouds.
    pub(super) fn bindings<'a>(&'a self, white: &'a Image) -> [Binding<'a>; 2] {
        [0, 1].map(|index| {
            let map = self.layer.as_ref().map_or(white, |layer| &layer.maps[layer.keys.shown[index].map]);
            Binding::Texture(SLOT_COLOR + 1 + index as u32, map, Sampler::Clamp)
        })
    }

    /// How far the clouds have drifted since each shown map, in kilometres, and the fade between the two.
    pub(super) fn shifts_and_fade(&self) -> (Vec4, f32) {
        let Some(Layer { keys, .. }) = &self.layer else { return Default::default() };
        let [earlier, later] = keys.shown.map(|key| (keys.now.drift - key.weather.drift).as_vec2());
        ((earlier, later).into(), keys.fade())
    }
}
