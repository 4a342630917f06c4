//! Refuses a job that is broken or too large, before anything large is made.

use glam::Vec3;

use super::{BakedSky, Instance, Job, Lamp, Sun};
use crate::{Error, Result};

/// The most triangles in a bake, in all instances together.
pub const MAX_TRIANGLES: usize = 1 << 24;
/// On all pages together: one page of the largest size.
pub(super) const MAX_TEXELS: u64 = 1 << 26;
pub(super) const MAX_PAGES: usize = 1024;
/// Each layer has a grid of its own, and they count together.
pub(super) const MAX_PROBES: u64 = 1 << 21;
const MAX_LAYERS: u32 = 64;
/// In texels.
pub(super) const MAX_PAGE_SIDE: u32 = 8192;
/// In a bake, and so in a scene.
pub(crate) const MAX_LIGHTS: usize = 1 << 16;
/// No vertex or lamp lies farther from the origin, in metres.
pub(super) const MAX_COORDINATE: f32 = 1e7;
/// No light or colour is stronger, which keeps sums and their squares finite.
const MAX_STRENGTH: f32 = 1e9;

pub(super) fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::Failed(cause.to_string())
}

impl Job {
    /// How errors name an instance.
    pub(super) fn describe(&self, instance: usize) -> String {
        match self.instances[instance].name.as_str() {
            "" => format!("instance {instance}"),
            name => name.into(),
        }
    }

    pub(super) fn check(&self) -> Result {
        let faults: Vec<_> = self.meshes.iter().map(|mesh| mesh.check().err()).collect();
        for (index, instance) in self.instances.iter().enumerate() {
            let fault = match faults.get(instance.mesh) {
                None => Some(format!("there is no mesh {}", instance.mesh)),
                Some(Some(fault)) => Some(format!("its mesh is broken: {fault}")),
                Some(None) => self.instance_fault(instance).map(String::from),
            };
            fault.map_or(Ok(()), |fault| Err(refusal(format!("{}: {fault}", self.describe(index)))))?;
        }
        let triangles: usize = self.instances.iter().map(|it| self.meshes[it.mesh].indices.len() / 3).sum();
        let lights = self.lamps.len() + self.suns.len();
        for (count, limit, things) in [(triangles, MAX_TRIANGLES, "triangles"), (lights, MAX_LIGHTS, "lights")] {
            if count > limit {
                return Err(refusal(format!("there are {count} {things}, and the limit is {limit}")));
            }
        }
        let lamps = self.lamps.iter().enumerate().filter_map(|(index, it)| Some(("lamp", index, lamp_fault(it)?)));
        let suns = self.suns.iter().enumerate().filter_map(|(index, it)| Some(("sun", index, sun_fault(it)?)));
        if let Some((kind, index, fault)) = lamps.chain(suns).next() {
            return Err(refusal(format!("{kind} {index}: {fault}")));
        }
        if self.lamps.iter().any(|lamp| lamp.layer >= Some(MAX_LAYERS)) {
            return Err(refusal(format!("there are more layers than the limit of {MAX_LAYERS}")));
        }
        let is_sound = |BakedSky { size, radiance }: &BakedSky| {
            let is_whole = !radiance.is_empty() && radiance.len() as u64 == size.as_u64vec2().element_product();
            is_whole && radiance.iter().copied().all(is_light)
        };
        if !self.sky.as_ref().is_none_or(is_sound) {
            return Err(refusal("the sky needs a radiance from 0 to 1e9 for each of its pixels"));
        }
        Ok(())
    }

    fn instance_fault(&self, Instance { pose, surface, detail, .. }: &Instance) -> Option<&'static str> {
        let is_whole = |texture: usize| {
            self.textures.get(texture).is_some_and(|texture| {
                let texels = texture.size.as_u64vec2().element_product();
                texels > 0 && texels == texture.bytes().len() as u64 / 4
            })
        };
        let mut textures = surface.color_texture.iter().chain(&surface.emission_texture);
        first_broken([
            (pose.is_finite(), "its pose is not finite"),
            ((0.001..=1000.0).contains(detail), "its detail must be from 0.001 to 1000"),
            (is_light(surface.color) && is_light(surface.emission), "its colour and emission must be from 0 to 1e9"),
            (textures.all(|used| is_whole(used.texture)), "a texture is missing, or does not match its size"),
        ])
    }
}

fn lamp_fault(Lamp { transform, light, sector, .. }: &Lamp) -> Option<&'static str> {
    let is_near = transform.translation.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
    let has_angles = light.cone.is_none_or(|cone| cone.axis.is_finite() && (cone.inner + cone.outer).is_finite())
        && sector.is_none_or(|sector| (sector.from + sector.to).is_finite());
    first_broken([
        (is_near, "it must lie within 10,000 km of the origin"),
        (transform.rotation.normalize().is_finite(), "its rotation is not finite"),
        (
            is_light(light.color * light.intensity) && is_light(light.outer_color * light.intensity),
            "its colours times its intensity must be from 0 to 1e9",
        ),
        (light.range >= 0.0 && (0.0..MAX_COORDINATE).contains(&light.radius), "its range or radius is out of range"),
        (has_angles, "its cone or sector is not finite"),
    ])
}

fn sun_fault(sun: &Sun) -> Option<&'static str> {
    first_broken([
        (sun.direction.try_normalize().is_some(), "it has no direction"),
        (is_light(sun.light.color * sun.light.illuminance), "its colour times its illuminance must be from 0 to 1e9"),
        ((0.0..=45.0).contains(&sun.radius), "its radius must be from 0 to 45 degrees"),
    ])
}

fn is_light(color: Vec3) -> bool {
    (color.cmpge(Vec3::ZERO) & color.cmple(Vec3::splat(MAX_STRENGTH))).all()
}

fn first_broken<const COUNT: usize>(rules: [(bool, &'static str); COUNT]) -> Option<&'static str> {
    rules.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}
