//! How much of a source each texel of a block sees. Every texel casts one ray, and only those whose neighbours
//! disagree cast the rest.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, Vec3};

use super::direct::{BLOCK, RUN, Spot, sphere};
use super::sampling::sunflower;
use super::sheet::Texel;
use super::sources::Source;
use super::trace::{Ray, Tracer};
use super::{BakeSettings, Site, Stage};
use crate::Result;
use crate::geometry::smoothstep;

/// Light that meets a face at a smaller cosine is seen from the smooth surface, so that facets cast no steps.
const GRAZING: f32 = 0.1;
/// Which of nine sets of spots each texel of 3 × 3 aims at. Every row and column has a fair share.
const PATTERN: [[usize; 3]; 3] = [[1, 6, 5], [8, 4, 0], [3, 2, 7]];

/// A bit for each texel of a block.
type Mask = [u64; BLOCK];

pub(super) struct Shadows {
    /// For each set: where in the texel each ray starts, and the spot of the source's disc that it aims at.
    rays: [Vec<(Vec2, Vec2)>; 9],
    /// For each set, the first ray's spot. All but one are on the rim, to find the faint edges of a penumbra.
    scouts: [Vec2; 9],
    casts_all: bool,
}

impl Shadows {
    pub fn new(settings: &BakeSettings) -> Self {
        let (side, count) = (settings.shadow_samples, settings.shadow_samples.pow(2));
        let spots: Vec<Vec2> = sunflower(9 * count, 0.0).collect();
        let ray = |set: usize, ray: u32| {
            // The grid leans, so that no two rays share a row or a column and a straight edge gets every shade.
            let (column, row) = (ray % side, ray / side);
            let start =
                (UVec2::new(column * side + row, row * side + side - 1 - column).as_vec2() + 0.5) / count as f32 - 0.5;
            (start, spots[9 * ray as usize + set])
        };
        let scout = |set: usize| {
            if set == 8 || side == 1 { Vec2::ZERO } else { Vec2::from_angle((set * 3) as f32 * TAU / 8.0) }
        };
        let rays = std::array::from_fn(|set| (0..count).map(|index| ray(set, index)).collect());
        Self { rays, scouts: std::array::from_fn(scout), casts_all: settings.all_shadow_rays }
    }

    /// For each texel of the sheet, a bit for each of up to 64 sources that its first ray reaches.
    pub fn scout(&self, &Site { sheet, tracer, .. }: &Site, sources: &[Source], stage: Stage) -> Result<Vec<u64>> {
        sheet.map_grouped(stage, |indices, sightings: &mut [u64]| {
            let scout = |(slot, &index): (usize, &u32)| {
                (slot, &sheet.texels[index as usize], self.scouts[set(sheet.place(index as usize))])
            };
            let scouts: Vec<_> = indices.iter().enumerate().map(scout).collect();
            let runs: Vec<_> = scouts.chunks(RUN).map(|run| (sphere(run.iter().map(|scout| scout.1)), run)).collect();
            for (bit, source) in sources.iter().enumerate().filter(|(_, source)| source.casts_shadows) {
                let near = runs.iter().filter(|((centre, radius), _)| source.reaches(*centre, *radius));
                let facing = near.flat_map(|run| run.1).filter(|scout| source.faces(scout.1));
                let rays = facing.map(|&(slot, texel, aim)| (slot, ray(source, texel, texel.position, aim)));
                tracer.each_clear(rays, |slot, is_clear| sightings[slot] |= u64::from(is_clear) << bit);
            }
        })
    }

    /// Writes the share that each of `spots` sees to its place in `shares`. `bit` is the source's in their sightings.
    pub fn refine(&self, tracer: &Tracer, source: &Source, bit: usize, spots: &[&Spot], shares: &mut [f32]) {
        let (mut lit, mut dark): (Mask, Mask) = ([0; BLOCK], [0; BLOCK]);
        for spot in spots {
            let is_lit = spot.sightings >> bit & 1;
            shares[spot.y * BLOCK + spot.x] = is_lit as u8 as f32;
            lit[spot.y] |= is_lit << spot.x;
            dark[spot.y] |= (is_lit ^ 1) << spot.x;
        }
        let count = self.rays[0].len();
        if count == 1 {
            return;
        }

        let (near_lit, near_dark) = (grown(&lit), grown(&dark));
        let is_edge = |spot: &&Spot| self.casts_all || (near_lit[spot.y] & near_dark[spot.y]) >> spot.x & 1 == 1;
        let edges: Vec<&Spot> = spots
            .iter()
            .copied()
            .filter(is_edge)
            .filter(|spot| spot.depth() > usize::from(source.radius == 0.0))
            .collect();
        edges.iter().for_each(|spot| shares[spot.y * BLOCK + spot.x] = 0.0);
        let rays = edges.iter().flat_map(|&spot| {
            let rays = self.rays[set(spot.place)].iter();
            rays.map(move |&(start, aim)| (spot.y * BLOCK + spot.x, ray(source, &spot.texel, spot.point(start), aim)))
        });
        tracer.each_clear(rays, |slot, is_clear| shares[slot] += f32::from(is_clear));
        edges.iter().for_each(|spot| shares[spot.y * BLOCK + spot.x] /= count as f32);

        if source.radius > 0.0 {
            let is_known = |x: usize, y: usize| (lit[y] | dark[y]) >> x & 1 == 1;
            let softened: Vec<f32> = edges.iter().map(|spot| softened(spot, shares, is_known)).collect();
            edges.iter().zip(softened).for_each(|(spot, share)| shares[spot.y * BLOCK + spot.x] = share);
        }
    }
}

/// Which set of spots the texel at a place of the sheet aims at.
fn set(place: IVec2) -> usize {
    PATTERN[place.y as usize % 3][place.x as usize % 3]
}

#[inline]
fn ray(source: &Source, texel: &Texel, mut origin: Vec3, aim: Vec2) -> Ray {
    if texel.bulge > 1e-3 * texel.size {
        let cosine = source.toward(origin).normalize_or_zero().dot(texel.face_normal);
        origin += texel.face_normal * (texel.bulge * (1.0 - cosine / GRAZING).clamp(0.0, 1.0));
    }
    source.ray(origin, aim)
}

/// With each bit's eight neighbours.
fn grown(mask: &Mask) -> Mask {
    std::array::from_fn(|y| {
        let rows = mask[y.saturating_sub(1)] | mask[y] | mask[(y + 1).min(BLOCK - 1)];
        rows << 1 | rows | rows >> 1
    })
}

/// In a wide penumbra, the mean of 3 × 3 texels, which have aimed at nine times as many spots. A sharp edge stays.
fn softened(spot: &Spot, shares: &[f32], is_known: impl Fn(usize, usize) -> bool) -> f32 {
    let span = |axis: usize, middle: usize| {
        let [before, after] = spot.steps[axis].map(|step| usize::from(step != Vec3::ZERO));
        middle - before..=middle + after
    };
    let places = span(1, spot.y).flat_map(|y| span(0, spot.x).map(move |x| (x, y)));
    let (mut sum, mut count, mut least, mut most) = (0.0, 0.0, 1.0_f32, 0.0_f32);
    for share in places.filter(|&(x, y)| is_known(x, y)).map(|(x, y)| shares[y * BLOCK + x]) {
        (sum, count, least, most) = (sum + share, count + 1.0, least.min(share), most.max(share));
    }
    let own = shares[spot.y * BLOCK + spot.x];
    own + (sum / count - own) * smoothstep(1.1, 0.6, most - least)
}
