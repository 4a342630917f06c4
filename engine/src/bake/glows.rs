//! The bright parts of surfaces: emitters, and the hot spots beside lamps. Random rays find them too seldom, so
//! whatever passes a threshold is taken from those rays, and gets rays that are aimed at it.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec3;
use rayon::prelude::*;

use super::level::Face;
use super::radiance::Shine;
use super::raster::blend;
use crate::geometry::Bounds;
use crate::lighting::luminance;

/// In units of the level's mean radiance.
const THRESHOLD: f32 = 8.0;
/// A face with no lightmap is cut into at most the square of this many pieces.
const MAX_CUTS: f32 = 64.0;
/// A cluster is not split below this many pieces.
const LEAF_PIECES: usize = 8;

/// A part of a face, about a texel large.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub position: Vec3,
    pub normal: Vec3,
    /// What its radiance has over the threshold, times its area, in candela.
    pub intensity: Vec3,
    pub area: f32,
}

/// Pieces that lie together.
pub(super) struct Cluster {
    pub centre: Vec3,
    pub radius: f32,
    /// No normal is farther from this one than `spread`.
    pub normal: Vec3,
    pub spread: f32,
    pub pieces: Range<usize>,
    pub halves: Option<Box<[Cluster; 2]>>,
}

#[derive(Default)]
pub(super) struct Glows {
    /// In cd/m².
    pub threshold: f32,
    pub has_emitters: bool,
    /// The usual side of a texel, in metres.
    grain: f32,
    pub pieces: Vec<Piece>,
    /// The luminance of the intensities before each piece, and then of all.
    pub sums: Vec<f64>,
    pub root: Option<Cluster>,
}

impl Glows {
    pub fn new(shine: &Shine) -> Self {
        let (level, grain) = (shine.site.tracer.level, shine.site.grain);
        let shining = || {
            let sides = level.faces.par_iter().flat_map_iter(|face| [(face, false), (face, true)]);
            sides.filter(|&(face, is_back)| {
                let sends_back = !is_back && face.places.is_some();
                level.part(face).casts && (sends_back || shine.lights.emission && level.emits(face, is_back))
            })
        };
        let survey = |(face, is_back)| {
            let (cuts, area) = cuts(face, grain);
            let luminances = centres(cuts).map(|at| luminance(shine.of(face, at, is_back)));
            let (sum, most) = luminances.fold((0.0, 0.0), |(sum, most), it| (sum + it, it.max(most)));
            (face, is_back, sum * area, most)
        };
        // Summed in order, which no number of threads changes.
        let sides: Vec<(&Face, bool, f32, f32)> = shining().map(survey).collect();
        let total = |part: fn(&(&Face, bool, f32, f32)) -> f32| sides.iter().map(part).map(f64::from).sum::<f64>();
        let threshold = (THRESHOLD * (total(|side| side.2) / total(|side| side.0.area())) as f32).max(1e-20);

        let pieces_of = |&(face, is_back, ..): &(_, bool, _, _)| {
            let (face, (cuts, area)): (&Face, _) = (face, cuts(face, grain));
            let normal = if is_back { -face.normal } else { face.normal };
            centres(cuts).filter_map(move |at| {
                let intensity = excess(shine.of(face, at, is_back), threshold) * area;
                let position = blend(face.corners, at) + normal * face.lift;
                (luminance(intensity) > 0.0 && level.is_solid(face, at)).then_some(Piece {
                    position,
                    normal,
                    intensity,
                    area,
                })
            })
        };
        let mut pieces: Vec<_> = sides.par_iter().filter(|side| side.3 > threshold).flat_map_iter(pieces_of).collect();
        let root = (!pieces.is_empty()).then(|| Cluster::new(&mut pieces, 0));
        let has_emitters =
            shine.lights.emission && sides.iter().any(|side| side.3 > threshold && level.emits(side.0, side.1));
        let mut sums = vec![0.0];
        pieces.iter().for_each(|piece| sums.push(sums[sums.len() - 1] + f64::from(luminance(piece.intensity))));
        Self { threshold, has_emitters, grain, pieces, sums, root }
    }

    /// What is left to a random ray that finds this radiance on a face.
    #[inline]
    pub fn remainder(&self, radiance: Vec3, face: &Face, distance: f32) -> Vec3 {
        if luminance(radiance) <= self.threshold {
            return radiance;
        }
        radiance - excess(radiance, self.threshold) * aimed_share(distance * distance, cuts(face, self.grain).1)
    }

    /// For a path that aims no rays: a radiance, less what would be a lone spark.
    pub fn calmed(&self, radiance: Vec3) -> Vec3 {
        radiance - excess(radiance, 4.0 * self.threshold)
    }
}

impl Piece {
    /// The lux on a surface at `point` that faces it, and the direction from there.
    #[inline]
    pub fn light(&self, point: Vec3) -> (Vec3, Vec3) {
        let squared = self.position.distance_squared(point).max(1e-12);
        let direction = (self.position - point) / squared.sqrt();
        let share = (-direction.dot(self.normal)).max(0.0) * aimed_share(squared, self.area) / squared;
        (self.intensity * share, direction)
    }
}

impl Cluster {
    fn new(pieces: &mut [Piece], first: usize) -> Self {
        let bounds = Bounds::of(pieces.iter().map(|piece| piece.position));
        let normals = Bounds::of(pieces.iter().map(|piece| piece.normal));
        let (count, axis) = (pieces.len(), bounds.size().max_position());
        let halves = (count > LEAF_PIECES).then(|| {
            // Cutting space in half parts far groups early. The limits keep the tree shallow.
            let below = pieces.iter().filter(|piece| piece.position[axis] < bounds.centre()[axis]).count();
            let middle = below.clamp(count / 16 + 1, count - count / 16 - 1);
            pieces.select_nth_unstable_by(middle, |a, b| a.position[axis].total_cmp(&b.position[axis]));
            let (low, high) = pieces.split_at_mut(middle);
            Box::new(rayon::join(|| Self::new(low, first), || Self::new(high, first + middle)).into())
        });
        let radius = bounds.size().length() / 2.0 + (pieces[0].area / PI).sqrt();
        let (normal, spread) = (normals.centre(), normals.size().length() / 2.0);
        Self { centre: bounds.centre(), radius, normal, spread, pieces: first..first + count, halves }
    }
}

/// From close up a piece is no point, and random rays find it well enough.
#[inline]
fn aimed_share(distance_squared: f32, area: f32) -> f32 {
    1.0 / (1.0 + (4.0 * area / distance_squared).powi(2))
}

#[inline]
fn excess(radiance: Vec3, threshold: f32) -> Vec3 {
    radiance * (1.0 - threshold / luminance(radiance)).max(0.0)
}

/// Into how many parts each edge of a face is cut, and the area of a piece.
fn cuts(face: &Face, grain: f32) -> (u32, f32) {
    let (area, [a, b, c]) = (face.area(), face.corners);
    let side = if face.places.is_some() { face.texel } else { grain.max(area.sqrt() / MAX_CUTS) };
    let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
    let cuts = (area.sqrt() / side).max((longest / side / 4.0).min(16.0)).ceil().clamp(1.0, 8192.0);
    (cuts as u32, area / (cuts * cuts))
}

/// The barycentric weights of the middle of each piece.
fn centres(cuts: u32) -> impl Iterator<Item = Vec3> {
    (0..cuts).flat_map(move |row| {
        (0..2 * (cuts - row) - 1).map(move |piece| {
            let inset = (1 + piece % 2) as f32 / 3.0;
            let [second, third] = [row, piece / 2].map(|step| (step as f32 + inset) / cuts as f32);
            Vec3::new(1.0 - second - third, second, third)
        })
    })
}
