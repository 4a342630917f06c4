//! Where one smooth surface goes on in another chart or instance, makes both sides show the same light.

use glam::{Vec2, Vec3, Vec4};
use rayon::prelude::*;

use super::level::{Face, Level};
use super::links::CRAMPED;
use super::raster::blend;
use super::sheet::Sheet;
use super::trace::{Ray, Tracer};
use crate::geometry::Random;

/// Between stitches, in texels.
const SPACING: f32 = 0.8;
/// How far past an edge the other side is looked for, in texels.
const OVERSTEP: f32 = 0.04;
/// The least cosine between normals on the two sides.
const SMOOTH: f32 = 0.97;
const ROUNDS: usize = 4;

/// The texels that bilinear filtering reads at a point, and their weights.
type Footprint = [(u32, f32); 4];

/// What is left to do on a sheet of baked texels.
pub(super) struct Seams {
    /// Pairs of points on the sheet that are one point in the world.
    stitches: Vec<[Footprint; 2]>,
    gutters: Vec<[u32; 2]>,
}

impl Seams {
    pub fn new(sheet: &Sheet, tracer: &Tracer) -> Self {
        let rims = rims(tracer.level);
        let stitches = rims.par_chunks(64).flat_map_iter(|rims| stitches(sheet, tracer, rims)).collect();
        Self { stitches, gutters: sheet.gutters() }
    }

    /// Stitches the seams and fills the gutters.
    pub fn close(&self, values: &mut [Vec4]) {
        self.fill_gutters(values);
        for stitch in std::iter::repeat_n(&self.stitches, ROUNDS).flatten() {
            let [ours, theirs] =
                stitch.map(|side| side.iter().map(|&(it, weight)| values[it as usize] * weight).sum::<Vec4>());
            // Most of the least change that closes the gap.
            let pull =
                (theirs - ours) / stitch.as_flattened().iter().map(|(_, weight)| 1.25 * weight * weight).sum::<f32>();
            for (side, pull) in stitch.iter().zip([pull, -pull]) {
                for &(index, weight) in side {
                    values[index as usize] = (values[index as usize] + pull * weight).max(Vec4::ZERO);
                }
            }
        }
        self.fill_gutters(values);
    }

    fn fill_gutters(&self, values: &mut [Vec4]) {
        self.gutters.iter().for_each(|&[gutter, source]| values[gutter as usize] = values[source as usize]);
    }
}

/// The edges that no other face shares on the sheet, each as three times its face plus its first corner.
fn rims(level: &Level) -> Vec<u32> {
    let edges_of = |(index, face): (usize, &Face)| {
        let key = |place: Vec2| Random::new(bytemuck::cast(place)).bits();
        let edges = |keys: [u64; 3]| [0, 1, 2].map(|it| (keys[it] ^ keys[(it + 1) % 3], (3 * index + it) as u32));
        face.places.map(|places| edges(places.map(key))).into_iter().flatten()
    };
    let mut edges: Vec<(u64, u32)> = level.faces.par_iter().enumerate().flat_map_iter(edges_of).collect();
    edges.par_sort_unstable();
    let mut rims: Vec<u32> = edges.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() == 1).map(|it| it[0].1).collect();
    rims.par_sort_unstable();
    rims
}

/// Looks down just past each rim, which finds the other side even where the two share no vertex.
fn stitches(sheet: &Sheet, tracer: &Tracer, rims: &[u32]) -> Vec<[Footprint; 2]> {
    let level = tracer.level;
    let looks = |&rim: &u32| {
        let (face, from, to) = (&level.faces[rim as usize / 3], rim as usize % 3, (rim as usize + 1) % 3);
        let places = face.places.unwrap_or_default();
        let across = (face.corners[to] - face.corners[from]).cross(face.normal).normalize_or_zero();
        let outward = across * across.dot(face.corners[from] - face.corners[3 - from - to]).signum();
        let step = (OVERSTEP * face.texel).max(8.0 * face.lift);
        let count = (places[from].distance(places[to]) / SPACING + Random::new(rim.into()).unit()) as u32;
        (0..count).map(move |number| {
            let at = Vec3::AXES[from].lerp(Vec3::AXES[to], (number as f32 + 0.5) / count as f32);
            let origin = blend(face.corners, at) + (outward + face.normal) * step;
            ((face, at), Ray { origin, direction: -face.normal * step, reach: 2.0 })
        })
    };
    let mut found = Vec::new();
    tracer.each_hit(rims.iter().flat_map(looks), |(face, at), hit| {
        let Some(hit) = hit.filter(|hit| !hit.is_back) else { return };
        let other = &level.faces[hit.face as usize];
        if let (Some(ours), Some(theirs)) = (face.places, other.places)
            && level.part(face).casts
            && level.normal(face, at).dot(level.normal(other, hit.at)) > SMOOTH
        {
            found.push([blend(ours, at), blend(theirs, hit.at)]);
        }
    });

    // A wall may stand on the seam, or near it.
    let check = |&[ours, theirs]: &[Vec2; 2]| {
        let stitch = [footprint(sheet, ours), footprint(sheet, theirs)];
        let is_open = stitch.as_flattened().iter().all(|&(index, _)| sheet.links[index as usize] & CRAMPED == 0);
        let ray = sheet.get(sheet.index_at(ours))?.ray_to(sheet.get(sheet.index_at(theirs))?);
        (is_open && ours.distance(theirs) > 0.5).then_some((stitch, ray))
    };
    let mut stitches = Vec::new();
    tracer.each_clear(found.iter().filter_map(check), |stitch, is_clear| stitches.extend(is_clear.then_some(stitch)));
    stitches
}

fn footprint(sheet: &Sheet, point: Vec2) -> Footprint {
    let (first, within) = ((point - 0.5).floor() + 0.5, (point - 0.5).fract_gl());
    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
        .map(|step| (sheet.index_at(first + step) as u32, (1.0 - step - within).abs().element_product()))
}
