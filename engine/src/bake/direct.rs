//! Light that reaches a texel straight from a lamp or a sun, block by block.

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::sampling::tile_step;
use super::shadows::Shadows;
use super::sheet::Texel;
use super::sources::{Kind, Source};
use super::trace::LANES;
use super::{Site, Stage};
use crate::Result;
use crate::geometry::Bounds;

/// Texels along a block's side: a row is the bits of one number.
pub(super) const BLOCK: usize = 64;
/// Blocks overlap, since a texel's shadow depends on texels this far away.
const APRON: usize = 2;
const KEPT: usize = BLOCK - 2 * APRON;
/// This many texels at a time are tested against a lamp's reach.
pub(super) const RUN: usize = 64;
/// Within this many texels of a lamp, light changes too fast for one sample.
const CLOSE: f32 = 4.0;

/// A texel of a block.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub texel: Texel,
    pub x: usize,
    pub y: usize,
    /// Its place on the sheet.
    pub place: IVec2,
    /// The ways to the linked neighbours before and after it along x and y, or zero.
    pub steps: [[Vec3; 2]; 2],
    /// A bit for each source that its first ray reached.
    pub sightings: u64,
}

impl Spot {
    /// The point on the surface that is `offset` texels from the centre, as far as the surface goes.
    #[inline]
    pub fn point(&self, offset: Vec2) -> Vec3 {
        let along = |axis: usize| self.steps[axis][usize::from(offset[axis] > 0.0)] * offset[axis].abs();
        self.texel.position + along(0) + along(1)
    }

    /// How many texels lie between it and the block's edge.
    pub fn depth(&self) -> usize {
        self.x.min(self.y).min(BLOCK - 1 - self.x.max(self.y))
    }
}

/// Each texel's irradiance in lux.
pub(super) fn direct(site: &Site, sources: &[Source], stage: Stage) -> Result<Vec<Vec3>> {
    let (sheet, width) = (site.sheet, site.sheet.width().max(1));
    let (mut lux, shadows) = (bytemuck::zeroed_vec(sheet.texels.len()), Shadows::new(site.settings));
    let (columns, rows) = (width.div_ceil(KEPT), (sheet.size.y as usize).div_ceil(KEPT));
    for some in sources.chunks(u64::BITS as usize) {
        // Half for the first rays, and half for the rest.
        let half = stage.times(some.len() as f64 / sources.len() as f64 / 2.0);
        let sightings = shadows.scout(site, some, half)?;
        lux.par_chunks_mut(KEPT * width).enumerate().try_for_each(|(row, lux): (_, &mut [Vec3])| -> Result {
            let light_block = |column: usize| {
                let corner = IVec2::new((column * KEPT) as i32, (row * KEPT) as i32) - APRON as i32;
                half.advance(1.0 / (columns * rows) as f64).map(|()| block(site, some, &shadows, &sightings, corner))
            };
            let blocks: Vec<_> = (0..columns).into_par_iter().map(light_block).collect::<Result<_>>()?;
            for (y, lux) in lux.chunks_mut(width).enumerate() {
                let row = blocks.iter().flat_map(|block| &block[(y + APRON) * BLOCK + APRON..][..KEPT]);
                lux.iter_mut().zip(row).for_each(|(sum, lux)| *sum += lux);
            }
            Ok(())
        })?;
    }
    Ok(lux)
}

fn block(site: &Site, sources: &[Source], shadows: &Shadows, sightings: &[u64], corner: IVec2) -> Vec<Vec3> {
    let (sheet, strength) = (site.sheet, site.settings.shadow_strength);
    // Tile by tile, which keeps a packet's rays together.
    let spot = |number: usize| {
        let tile = (number / LANES) as i32;
        let within = IVec2::new(tile % (BLOCK as i32 / 4), tile / (BLOCK as i32 / 4)) * 4 + tile_step(number % LANES);
        let index = sheet.covered(corner + within)?;
        let texel = sheet.texels[index];
        let step = |other: Option<usize>| other.map_or(Vec3::ZERO, |other| texel.step_to(&sheet.texels[other]));
        let steps = sheet.linked(index).map(|ends| ends.map(step));
        Some(Spot {
            texel,
            x: within.x as usize,
            y: within.y as usize,
            place: corner + within,
            steps,
            sightings: sightings[index],
        })
    };
    let spots: Vec<Spot> = (0..BLOCK * BLOCK).filter_map(spot).collect();
    let seen_by_any = spots.iter().fold(0, |any, spot| any | spot.sightings);
    let runs: Vec<_> = spots.chunks(RUN).map(|spots| (sphere(spots.iter().map(|spot| &spot.texel)), spots)).collect();

    let (mut lux, mut shares) = (vec![Vec3::ZERO; BLOCK * BLOCK], vec![0.0; BLOCK * BLOCK]);
    let (mut facing, mut away) = (Vec::new(), Vec::new());
    for (bit, source) in sources.iter().enumerate() {
        if strength == 1.0 && source.casts_shadows && !site.settings.all_shadow_rays && seen_by_any >> bit & 1 == 0 {
            continue;
        }
        let near = runs.iter().filter(|((centre, radius), _)| source.reaches(*centre, *radius));
        for spot in near.flat_map(|run| run.1) {
            if source.faces(&spot.texel) {
                facing.push(spot);
            } else if strength < 1.0 && source.reaches(spot.texel.position, spot.texel.size) {
                away.push(spot);
            }
        }
        if source.casts_shadows {
            shadows.refine(site.tracer, source, bit, &facing, &mut shares);
        } else {
            facing.iter().for_each(|spot| shares[spot.y * BLOCK + spot.x] = 1.0);
        }
        let seen = facing.drain(..).map(|spot| (spot, shares[spot.y * BLOCK + spot.x]));
        for (spot, seen) in seen.chain(away.drain(..).map(|spot| (spot, 0.0))) {
            let share = 1.0 - strength + strength * seen;
            if share > 0.0 && spot.depth() >= APRON {
                lux[spot.y * BLOCK + spot.x] += unshadowed(source, spot, site.settings.corner_average) * share;
            }
        }
    }
    lux
}

/// The centre and radius of a sphere around texels.
pub(super) fn sphere<'a>(texels: impl Iterator<Item = &'a Texel>) -> (Vec3, f32) {
    let boxes = texels.map(|texel| Bounds::around(texel.position, Vec3::splat(texel.size)));
    let bounds = boxes.fold(Bounds::EMPTY, Bounds::union);
    (bounds.centre(), bounds.size().length() / 2.0)
}

/// The mean over the texel: of its centre, of its corners, or of a grid where the light changes fast.
#[inline]
fn unshadowed(source: &Source, spot: &Spot, corner_average: bool) -> Vec3 {
    let Texel { position, normal, size, .. } = spot.texel;
    let mean = |offsets: &[f32]| {
        let points = offsets.iter().flat_map(|&y| offsets.iter().map(move |&x| spot.point(Vec2::new(x, y))));
        points.map(|point| source.irradiance(point, normal)).sum::<Vec3>() / offsets.len().pow(2) as f32
    };
    match &source.kind {
        Kind::Lamp(_) if corner_average => mean(&[-0.5, 0.5]),
        Kind::Lamp(lamp)
            if lamp.sector.is_some() || lamp.position.distance_squared(position) < (CLOSE * size).powi(2) =>
        {
            mean(&[-0.375, -0.125, 0.125, 0.375])
        }
        _ => source.irradiance(position, normal),
    }
}
