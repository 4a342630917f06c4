//! Bakes the lights of one layer, or those that never change: direct light, and then one round for each bounce.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};
use rayon::prelude::*;

use super::direct::direct;
use super::gather::Gather;
use super::glows::Glows;
use super::probes::Lattice;
use super::radiance::{Lights, Shine};
use super::raster;
use super::{Site, Stage};
use crate::Result;
use crate::geometry::smoothstep;
use crate::lighting::Probe;

/// The sides of the grids of rays for each texel: for the last round, which is seen; for the rounds that only feed
/// it; and for occlusion alone.
const LAST_SIDE: f32 = 4.0;
const FEEDING_SIDE: f32 = 2.0;
const OCCLUSION_SIDE: f32 = 3.0;
/// An animated lamp's bounces fade out between these multiples of its reach, which keeps its layer small.
const BOUNCE_REACH: [f32; 2] = [1.5, 2.5];

/// One layer's work.
pub(super) struct Layer<'a> {
    pub site: &'a Site<'a>,
    pub lights: Lights<'a>,
    /// Whether these are the lights that never change, which bring the occlusion too.
    pub is_still: bool,
    /// With which of them are buried.
    pub probes: Option<(&'a Lattice, &'a [bool])>,
}

impl Layer<'_> {
    /// For each round of gathering light, how often that light may have bounced.
    fn rounds(&self) -> std::ops::RangeInclusive<u32> {
        let has_light = self.lights.are_spread() || !self.lights.sources.is_empty();
        u32::from(!self.lights.are_spread())..=if has_light { self.site.settings.bounces } else { 0 }
    }

    /// Rough costs, in short rays for each texel: of direct light, a feeding round, the last round, and the probes.
    fn costs(&self) -> [f64; 4] {
        let (quality, is_dark) = (f64::from(self.site.settings.gather_quality), self.rounds().is_empty());
        let last = if is_dark { 10.0 * f64::from(self.has_occlusion()) } else { 50.0 } * quality;
        let probes = self.probes.map_or(0, |it| it.0.len()) as f64 / self.site.sheet.texels.len().max(1) as f64;
        let direct = (self.lights.sources.len() as f64).min(40.0);
        [direct, 20.0 * quality, last, probes * if is_dark { direct } else { 600.0 * quality }]
    }

    pub fn cost(&self) -> f64 {
        let [direct, feeding, last, probes] = self.costs();
        direct + feeding * self.rounds().count().saturating_sub(1) as f64 + last + probes
    }

    fn has_occlusion(&self) -> bool {
        self.is_still && self.site.settings.ao_distance > 0.0 && self.lights.sky.is_none()
    }

    /// Each texel's irradiance in lux with its occlusion in w, and the probes. `unit` is the stage of a cost of 1.
    pub fn bake(&self, unit: Stage) -> Result<(Vec<Vec4>, Vec<Probe>)> {
        let ([direct_stage, feeding, last, probe_stage], site) = (self.costs().map(|cost| unit.times(cost)), self.site);
        let direct = direct(site, self.lights.sources, direct_stage)?;
        let presence = |point| self.presence(point);
        let mut shine = Shine { site, lights: self.lights, texels: Vec::new(), bounces: 0 };
        let (mut gathered, mut glows) = (Vec::new(), Glows::default());
        let total =
            |gathered: &[Vec4], index: usize| direct[index].extend(0.0) + gathered.get(index).unwrap_or(&Vec4::W);
        let indices = || (0..direct.len()).into_par_iter();
        for bounces in self.rounds() {
            if bounces > 0 {
                shine.texels = indices().map(|it| albedo(site, it) * total(&gathered, it).truncate() / PI).collect();
            }
            shine.bounces = bounces;
            glows = Glows::new(&shine);
            let (side, stage) =
                if bounces == site.settings.bounces { (LAST_SIDE, last) } else { (FEEDING_SIDE, feeding) };
            gathered = Gather::new(site, side, bounces.into(), stage).light(&shine, &glows, presence)?;
        }
        let gathered = if self.rounds().is_empty() && self.has_occlusion() {
            let open = Gather::new(site, OCCLUSION_SIDE, 0, last).occlusion()?;
            indices().map(|index| direct[index].extend(open[index])).collect()
        } else {
            indices().map(|index| total(&gathered, index)).collect()
        };
        let probes =
            self.probes.map(|(lattice, buried)| lattice.light((&shine, &glows), buried, &presence, probe_stage));
        Ok((gathered, probes.transpose()?.unwrap_or_default()))
    }

    /// The share of the bounced light that is kept at a point.
    fn presence(&self, point: Vec3) -> f32 {
        if self.is_still {
            return 1.0;
        }
        let lamps = self.lights.sources.iter().filter_map(|source| source.lamp());
        let nearest = lamps.map(|lamp| lamp.position.distance(point) / lamp.reach).fold(f32::MAX, f32::min);
        smoothstep(BOUNCE_REACH[1], BOUNCE_REACH[0], nearest)
    }
}

/// The mean of a few points across the texel, since a texture is often much finer.
fn albedo(Site { sheet, tracer, .. }: &Site, index: usize) -> Vec3 {
    let Some(face) = sheet.get(index).map(|texel| &tracer.level.faces[texel.face as usize]) else { return Vec3::ZERO };
    let part = tracer.level.part(face);
    if part.instance.surface.color_texture.is_none() && part.mesh.colors.is_empty() {
        return tracer.level.albedo(face, Vec3::X);
    }
    let (corner, places) = (sheet.place(index).as_vec2(), face.places.unwrap_or_default());
    let at = |offset: [f32; 2]| raster::nearest_point(places, corner + glam::Vec2::from(offset)).0;
    let points = [[0.13, 0.37], [0.61, 0.11], [0.89, 0.63], [0.39, 0.87]];
    points.into_iter().map(|offset| tracer.level.albedo(face, at(offset))).sum::<Vec3>() / 4.0
}
