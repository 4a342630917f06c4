//! Bounces, sky, emission and occlusion, from a few rays for each texel. The texels of a group fill a packet.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};

use super::aim::{Aim, Receiver};
use super::denoise::{Value, denoise};
use super::glows::Glows;
use super::radiance::Shine;
use super::sampling::{Directions, Hemisphere, lane_at};
use super::sheet::Texel;
use super::trace::{LANES, Packet, Ray};
use super::{Site, Stage};
use crate::Result;
use crate::geometry::Random;

/// A job with fewer texels than this takes no time anyway, and gets up to four times the rays.
const SMALL_JOB: f32 = 50_000.0;
/// The blurs past the first, each as the largest change that is taken for noise, in units of the raw noise. Occlusion
/// has steeper slopes for its noise, so it allows less.
const LIGHT_ALLOWANCES: [f32; 3] = [1.2, 0.35, 0.12];
const OCCLUSION_ALLOWANCES: [f32; 3] = [0.35, 0.1, 0.0];

/// The texels of a group, each with its place in its tile.
type Group<'a> = [(usize, &'a Texel)];

/// One round of gathering.
pub(super) struct Gather<'a> {
    site: &'a Site<'a>,
    directions: Directions,
    random: Random,
    stage: Stage<'a>,
}

impl<'a> Gather<'a> {
    /// Each texel will cast about `side` × `side` random rays, times the quality.
    pub fn new(site: &'a Site<'a>, side: f32, seed: u64, stage: Stage<'a>) -> Self {
        let bonus = (SMALL_JOB / site.sheet.order.len() as f32).clamp(1.0, 4.0);
        let (side, random) =
            ((side * (bonus * site.settings.gather_quality as f32).sqrt()).round() as u32, Random::new(seed));
        Self { site, directions: Directions::new(side, random.clone()), random, stage }
    }

    /// The share of each texel's rays that go far.
    pub fn occlusion(&self) -> Result<Vec<f32>> {
        let sums = self.each_group(|group, random| {
            let mut sums = [0.0; LANES];
            self.each_packet(group, self.site.settings.ao_distance, random, |packet, _| {
                self.site.tracer.find_any(packet);
                (0..LANES).for_each(|slot| sums[slot] += f32::from(!packet.is_blocked(slot)));
            });
            sums.map(|sum| sum / self.directions.cells as f32)
        })?;
        Ok(denoise(self.site.sheet, sums, &OCCLUSION_ALLOWANCES[..2]))
    }

    /// Each texel's irradiance in lux, and its occlusion in w. `presence` is the share of the light to keep at a point.
    pub fn light(&self, shine: &Shine, glows: &Glows, presence: impl Fn(Vec3) -> f32 + Sync) -> Result<Vec<Vec4>> {
        let sums = self.each_group(|group, random| {
            let mut sums = [Vec4::ZERO; LANES];
            if group.iter().all(|(_, texel)| presence(texel.position) == 0.0) {
                return sums;
            }
            self.each_packet(group, f32::INFINITY, random, |packet, random| {
                self.site.tracer.find_nearest(packet);
                let arrivals = shine.arrivals(packet, group.len(), glows, random);
                for (slot, (sum, arrival)) in sums.iter_mut().zip(arrivals).enumerate() {
                    let is_open = packet.hit(slot).is_none_or(|hit| hit.distance >= self.site.settings.ao_distance);
                    *sum += (arrival * PI).extend(f32::from(is_open)) / self.directions.cells as f32;
                }
            });
            self.add_glows(group, glows, &mut sums, random);
            sums.iter_mut().zip(group).for_each(|(sum, it)| *sum *= Vec3::splat(presence(it.1.position)).extend(1.0));
            sums
        })?;
        let allowances = [0, 1, 2].map(|blur| Vec3::splat(LIGHT_ALLOWANCES[blur]).extend(OCCLUSION_ALLOWANCES[blur]));
        Ok(denoise(self.site.sheet, sums, &allowances))
    }

    /// A sheet of the values that `gather` gives for each group.
    fn each_group<T: Value>(&self, gather: impl Fn(&Group, &mut Random) -> [T; LANES] + Sync) -> Result<Vec<T>> {
        let sheet = self.site.sheet;
        sheet.map_grouped(self.stage, |indices, values| {
            let member = |&index: &u32| (lane_at(sheet.place(index as usize)), &sheet.texels[index as usize]);
            let members: Vec<_> = indices.iter().map(member).collect();
            let mut random = self.random.branch(indices[0].into());
            for (values, group) in values.chunks_mut(LANES).zip(members.chunks(LANES)) {
                values.copy_from_slice(&gather(group, &mut random)[..group.len()]);
            }
        })
    }

    fn each_packet(
        &self,
        group: &Group,
        reach: f32,
        random: &mut Random,
        mut trace: impl FnMut(&mut Packet, &mut Random),
    ) {
        let (mut hemispheres, mut packet) = ([Hemisphere::default(); LANES], Packet::default());
        hemispheres.iter_mut().zip(group).for_each(|(hemisphere, (_, texel))| *hemisphere = Hemisphere::new(texel));
        for directions in self.directions.choose(random) {
            for (slot, (&(lane, _), hemisphere)) in group.iter().zip(&hemispheres).enumerate() {
                packet.set(slot, Ray { reach, ..hemisphere.ray(directions[lane]) });
            }
            trace(&mut packet, random);
        }
    }

    /// A group may hold texels of several surfaces, and each of those aims for itself.
    fn add_glows(&self, group: &Group, glows: &Glows, sums: &mut [Vec4; LANES], random: &mut Random) {
        let (mut aim, mut is_done) = (Aim::new(glows), [glows.root.is_none(); LANES]);
        while let Some(first) = (0..group.len()).find(|&slot| !is_done[slot]) {
            let (mut receivers, mut count) = ([Receiver::default(); LANES], 0);
            for (slot, &(lane, texel @ &Texel { position, normal, .. })) in group.iter().enumerate() {
                if slot == first || !is_done[slot] && group[first].1.lies_with(texel) {
                    (receivers[count], is_done[slot]) = (Receiver { slot, lane, position, normal }, true);
                    count += 1;
                }
            }
            let add = |slot: usize, direction: Vec3, lux: Vec3| {
                sums[slot] += (lux * direction.dot(group[slot].1.normal)).extend(0.0)
            };
            aim.cast(self.site.tracer, &receivers[..count], self.directions.cells as u32, random, add);
        }
    }
}
