//! Bounces, sky, emission and occlusion, from a few rays for each texel. The texels of a tile of 4 × 4 fill a packet.

use std::f32::consts::PI;

use glam::{IVec2, Vec3, Vec4};
use rayon::prelude::*;

use super::aim::{Aim, Receiver};
use super::denoise::denoise;
use super::glows::Glows;
use super::radiance::Shine;
use super::sampling::{Directions, Hemisphere, tile_step};
use super::sheet::Texel;
use super::trace::{LANES, Packet, Ray};
use super::{Site, Stage};
use crate::Result;
use crate::geometry::Random;

/// What one round of gathering is for.
pub(super) struct Gather<'a> {
    pub site: &'a Site<'a>,
    /// With none, only occlusion is found.
    pub light: Option<(&'a Shine<'a>, &'a Glows)>,
    /// The share of the light to keep at a point. Where it is 0, no rays are cast.
    pub presence: &'a (dyn Fn(Vec3) -> f32 + Sync),
    /// Each texel casts the square of this many random rays.
    pub side: u32,
    pub random: Random,
}

impl Gather<'_> {
    /// Each texel's irradiance in lux, and in w the share of its rays that go far.
    pub fn run(&self, stage: Stage) -> Result<Vec<Vec4>> {
        let (sheet, width) = (self.site.sheet, self.site.sheet.width());
        let directions = Directions::new(self.side, self.random.clone());
        let mut sums = vec![Vec4::ZERO; sheet.texels.len()];
        sums.par_chunks_mut(4 * width.max(1)).enumerate().try_for_each(|(band, sums)| {
            let (mut texels, mut aim) = (Vec::new(), self.light.map(|(_, glows)| Aim::new(glows)));
            for left in (0..width).step_by(4) {
                let corner = IVec2::new(left as i32, 4 * band as i32);
                let covered = |lane| Some((lane, &sheet.texels[sheet.covered(corner + tile_step(lane))?]));
                texels.clear();
                texels.extend((0..LANES).filter_map(covered).filter(|it| (self.presence)(it.1.position) > 0.0));
                if texels.is_empty() {
                    continue;
                }
                let mut random = self.random.branch((band * width + left) as u64);
                let mut tile = self.at_random(&texels, &directions, &mut random);
                aim.iter_mut().for_each(|aim| self.aimed(&texels, aim, &mut tile, &mut random));
                for &(lane, texel) in &texels {
                    let presence = Vec3::splat((self.presence)(texel.position)).extend(1.0);
                    sums[lane / 4 * width + left + lane % 4] = tile[lane] * presence;
                }
                stage.progress.check()?;
            }
            stage.advance(4.0 / f64::from(sheet.size.y))
        })?;
        Ok(denoise(sheet, sums))
    }

    /// `texels` come with their lanes, as does the result.
    fn at_random(&self, texels: &[(usize, &Texel)], directions: &Directions, random: &mut Random) -> [Vec4; LANES] {
        let (tracer, far) = (self.site.tracer, self.site.settings.ao_distance);
        let mut hemispheres = [Hemisphere::default(); LANES];
        texels.iter().zip(&mut hemispheres).for_each(|((_, texel), it)| *it = Hemisphere::new(texel));
        let (mut sums, mut packet, packets) = ([Vec4::ZERO; LANES], Packet::default(), directions.for_tile(random));
        for directions in packets {
            let reach = if self.light.is_some() { f32::INFINITY } else { far };
            for (slot, &(lane, _)) in texels.iter().enumerate() {
                packet.set(slot, Ray { reach, ..hemispheres[slot].ray(directions[lane]) });
            }
            let Some((shine, glows)) = self.light else {
                tracer.find_any(&mut packet);
                texels.iter().enumerate().for_each(|(slot, it)| sums[it.0].w += f32::from(!packet.is_blocked(slot)));
                continue;
            };
            tracer.find_nearest(&mut packet);
            let arrivals = shine.arrivals(&packet, texels.len(), glows, random);
            for (slot, &(lane, _)) in texels.iter().enumerate() {
                let is_open = packet.hit(slot).is_none_or(|hit| hit.distance >= far);
                sums[lane] += (arrivals[slot] * PI).extend(f32::from(is_open));
            }
        }
        sums.map(|sum| sum / packets.len() as f32)
    }

    /// Adds the glows' light. A tile may hold parts of several charts, and each part aims for itself.
    fn aimed(&self, texels: &[(usize, &Texel)], aim: &mut Aim, sums: &mut [Vec4; LANES], random: &mut Random) {
        let (mut normals, mut is_done) = ([Vec3::ZERO; LANES], [false; LANES]);
        texels.iter().for_each(|&(lane, texel)| normals[lane] = texel.normal);
        while let Some(&(first, leader)) = texels.iter().find(|it| !is_done[it.0]) {
            let (mut group, mut count) = ([Receiver { lane: 0, position: Vec3::ZERO, normal: Vec3::ZERO }; LANES], 0);
            for &(lane, &Texel { position, normal, .. }) in texels {
                let is_near = position.distance_squared(leader.position) < (6.0 * leader.size).powi(2);
                if lane == first || !is_done[lane] && is_near && normal.dot(leader.normal) > 0.5 {
                    (group[count], is_done[lane]) = (Receiver { lane, position, normal }, true);
                    count += 1;
                }
            }
            aim.cast(self.site.tracer, &group[..count], self.side.pow(2), random, |lane, direction, lux| {
                sums[lane] += (lux * direction.dot(normals[lane])).extend(0.0);
            });
        }
    }
}
