//! The grid of probes that lights characters and props.

use std::f32::consts::{PI, TAU};

use glam::{IVec3, UVec3, Vec2, Vec3};
use rayon::prelude::*;

use super::aim::{Aim, Receiver};
use super::glows::Glows;
use super::level::Level;
use super::limits::{MAX_PROBES, refusal};
use super::radiance::Shine;
use super::sampling::GOLDEN_ANGLE;
use super::trace::{LANES, Packet, Ray, Tracer};
use super::{Site, Stage};
use crate::Result;
use crate::geometry::Random;
use crate::lighting::{Probe, ProbeGrid, luminance};

/// The grid goes this many metres above the highest lit surface, for those who stand on it.
const HEADROOM: f32 = 2.0;
/// A probe is inside something if more of its rays than this meet backs.
const BURIED: f32 = 0.3;
/// What the back of a two-sided surface counts for in that.
const TWO_SIDED_BACK: f32 = 0.4;

/// Where the probes are.
pub(super) struct Lattice {
    /// In the level's space.
    origin: Vec3,
    spacing: f32,
    counts: UVec3,
}

impl Lattice {
    pub fn new(level: &Level, spacing: f32, grids: usize) -> Result<Self> {
        let size = level.bounds.size() + Vec3::Y * HEADROOM;
        let counts = (size / spacing).ceil() + Vec3::new(1.0, 0.0, 1.0);
        let total = counts.as_dvec3().element_product() * grids as f64;
        if total > MAX_PROBES as f64 {
            let need = format!("a spacing of {spacing} m needs {total:.0} probes");
            return Err(refusal(format!(
                "{need}, and the limit is {MAX_PROBES}; raise the probe spacing, or make it 0"
            )));
        }
        // The odd shares keep probes off round coordinates, where walls and floors tend to be.
        let centred = -(counts - 1.0) * spacing / 2.0 + spacing * 0.013;
        let origin = centred.with_y(level.bounds.min.y + 0.263 * spacing.min(HEADROOM));
        Ok(Self { origin, spacing, counts: counts.as_uvec3() })
    }

    pub fn len(&self) -> usize {
        self.counts.element_product() as usize
    }

    fn cell(&self, index: usize) -> UVec3 {
        let (index, UVec3 { x, y, .. }) = (index as u32, self.counts);
        UVec3::new(index % x, index / x % y, index / x / y)
    }

    fn position(&self, index: usize) -> Vec3 {
        self.origin + self.cell(index).as_vec3() * self.spacing
    }

    fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let (cell, counts) = (self.cell(index).as_ivec3(), self.counts);
        let cells = IVec3::AXES.into_iter().flat_map(move |axis| [cell - axis, cell + axis]).map(|it| it.as_uvec3());
        cells
            .filter(move |it| it.cmplt(counts).all())
            .map(move |it| ((it.z * counts.y + it.y) * counts.x + it.x) as usize)
    }

    /// Which probes are inside something.
    pub fn buried(&self, tracer: &Tracer) -> Vec<bool> {
        let directions = sphere(2);
        let is_buried = |index| {
            let rays = directions.as_flattened().iter().map(|&it| ((), Ray::endless(self.position(index), it)));
            let mut backs = 0.0;
            tracer.each_hit(rays, |(), hit| {
                if let Some(hit) = hit.filter(|hit| hit.is_back) {
                    let surface = &tracer.level.part(&tracer.level.faces[hit.face as usize]).instance.surface;
                    backs += if surface.two_sided { TWO_SIDED_BACK } else { 1.0 };
                }
            });
            backs > BURIED * directions.as_flattened().len() as f32
        };
        (0..self.len()).into_par_iter().map(is_buried).collect()
    }

    /// The light of one layer at each probe that is not buried. Suns are left out, as models take them live.
    pub fn light(
        &self,
        (shine, glows): (&Shine, &Glows),
        buried: &[bool],
        presence: &(dyn Fn(Vec3) -> f32 + Sync),
        stage: Stage,
    ) -> Result<Vec<Probe>> {
        let Site { tracer, settings, .. } = *shine.site;
        let directions = sphere(8 * settings.gather_quality);
        let (gathers, rays) = (shine.bounces > 0 || shine.lights.are_spread(), directions.as_flattened().len());
        let light_at = |index: usize| {
            let (position, mut probe, mut random) = (self.position(index), Probe::default(), Random::new(index as u64));
            let presence = if buried[index] { return Ok(probe) } else { presence(position) };
            if gathers && presence > 0.0 {
                let mut packet = Packet::default();
                for directions in &directions {
                    (0..LANES).for_each(|lane| packet.set(lane, Ray::endless(position, directions[lane])));
                    tracer.find_nearest(&mut packet);
                    for (&direction, radiance) in
                        directions.iter().zip(shine.arrivals(&packet, LANES, glows, &mut random))
                    {
                        probe.add_light(direction, radiance * (presence * 4.0 * PI / rays as f32));
                    }
                }
                let receivers: [_; LANES] =
                    std::array::from_fn(|lane| Receiver { slot: lane, lane, position, normal: Vec3::ZERO });
                Aim::new(glows).cast(tracer, &receivers, (rays / LANES) as u32, &mut random, |_, direction, lux| {
                    probe.add_light(direction, lux * (presence / LANES as f32));
                });
            }
            let lamps = shine.lights.sources.iter().filter(|it| it.lamp().is_some() && it.reaches(position, 0.0));
            tracer.each_clear(lamps.map(|lamp| (lamp, lamp.ray(position, Vec2::ZERO))), |lamp, is_clear| {
                // A probe stands for its whole cell, so it keeps its distance.
                let (direction, distance) =
                    (lamp.toward(position).normalize_or(Vec3::Y), lamp.toward(position).length());
                let lux = lamp.illuminance(position - direction * (self.spacing / 2.0 - distance).max(0.0));
                let is_lit = is_clear || !lamp.casts_shadows;
                probe.add_light(direction, lux * if is_lit { 1.0 } else { 1.0 - settings.shadow_strength });
            });
            stage.progress.check().map(|()| probe)
        };
        let probes = (0..self.len()).into_par_iter().map(light_at).collect();
        stage.advance(1.0).and(probes)
    }

    /// Fills the buried probes from the outside in. Bright neighbours count for more, so that the dark side of a wall
    /// does not dim whoever walks along its lit side. `grids` are the still one and then the layers.
    pub fn grid(&self, level: &Level, mut grids: Vec<Vec<Probe>>, mut buried: Vec<bool>, floor: Vec3) -> ProbeGrid {
        let is_shore = |index: usize, buried: &[bool]| buried[index] && self.neighbours(index).any(|it| !buried[it]);
        let mut shore: Vec<usize> = (0..self.len()).filter(|&index| is_shore(index, &buried)).collect();
        while !shore.is_empty() {
            for &index in &shore {
                let brightness = |it: usize| grids.iter().map(|grid| luminance(grid[it].0[0])).sum::<f32>() + 1e-12;
                let open = self.neighbours(index).filter(|&it| !buried[it]);
                let weights: Vec<(usize, f32)> = open.map(|it| (it, brightness(it))).collect();
                let total: f32 = weights.iter().map(|it| it.1).sum();
                for grid in &mut grids {
                    for &(neighbour, weight) in &weights {
                        let neighbour = grid[neighbour];
                        grid[index].add(&neighbour, weight / total);
                    }
                }
            }
            shore.iter().for_each(|&index| buried[index] = false);
            shore = shore.iter().flat_map(|&index| self.neighbours(index)).filter(|&it| buried[it]).collect();
            shore.sort_unstable();
            shore.dedup();
        }
        let mut still = grids.remove(0);
        still.iter_mut().for_each(|probe| probe.0[0] += floor);
        ProbeGrid {
            origin: level.origin + self.origin,
            spacing: self.spacing,
            counts: self.counts,
            still,
            layers: grids,
        }
    }
}

/// Directions that are spread evenly over the sphere, in packets that each go through one part of it.
fn sphere(packets: u32) -> Vec<[Vec3; LANES]> {
    let count = packets as usize * LANES;
    let mut spots: Vec<Vec2> = (0..count)
        .map(|it| Vec2::new(it as f32 * GOLDEN_ANGLE % TAU, (2 * it + 1) as f32 / count as f32 - 1.0))
        .collect();
    for band in spots.chunks_mut(LANES * (2 * packets).isqrt() as usize) {
        band.sort_by(|a, b| a.x.total_cmp(&b.x));
    }
    let direction = |spot: Vec2| (Vec2::from_angle(spot.x) * (1.0 - spot.y * spot.y).sqrt()).extend(spot.y);
    spots.as_chunks().0.iter().map(|spots: &[Vec2; LANES]| spots.map(direction)).collect()
}
