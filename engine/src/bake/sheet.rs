//! The pages as one sheet of texels, each of which stands for a point on a face.

use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::level::{Face, Level};
use super::raster::{self, blend};

/// Texels this near a triangle are baked. The gutter beyond, which filtering reads little of, copies them.
const REACH: f32 = 0.8;
/// Points keep this many texels inside their face, so that none lies in the wall that meets it.
const INSET: f32 = 0.01;
/// A face under this many texels thick yields its texels to a neighbour: a bevel should not light the wall beside it.
const SLIVER: f32 = 0.5;
/// Rows that are located together.
const BAND: u32 = 16;
const NO_FACE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Texel {
    /// Just off the face, where rays start.
    pub position: Vec3,
    /// The smooth normal, which shades.
    pub normal: Vec3,
    /// The face's own.
    pub face_normal: Vec3,
    /// Its side, in metres.
    pub size: f32,
    /// How far above the face the smooth surface lies, in metres.
    pub bulge: f32,
    pub face: u32,
}

pub(super) struct Sheet {
    pub size: UVec2,
    /// Row by row.
    pub texels: Vec<Texel>,
    /// For each texel, the bits of `links`.
    pub links: Vec<u8>,
    /// The covered texels, as `groups` sorts them.
    pub order: Vec<u32>,
}

impl Sheet {
    /// Finds each texel's point. One just outside a face takes the nearest point inside.
    pub fn new(level: &Level) -> Self {
        let size = level.sheet_size;
        let mut bands = vec![Vec::new(); size.y.div_ceil(BAND) as usize];
        for (index, face) in level.faces.iter().enumerate() {
            let Some([a, b, c]) = face.places else { continue };
            let [first, last] =
                [a.y.min(b.y).min(c.y) - REACH, a.y.max(b.y).max(c.y) + REACH].map(|y| y as usize / BAND as usize);
            bands.iter_mut().take(last.saturating_add(1)).skip(first).for_each(|band| band.push(index as u32));
        }
        let zero = Vec3::ZERO;
        let empty = Texel { position: zero, normal: zero, face_normal: zero, size: 0.0, bulge: 0.0, face: NO_FACE };
        let mut texels: Vec<_> = rayon::iter::repeat_n(empty, size.element_product() as usize).collect();
        let chunks = texels.par_chunks_mut((BAND * size.x).max(1) as usize).zip(bands).enumerate();
        chunks.for_each(|(band, (texels, faces))| locate(level, &faces, band as u32 * BAND, texels));
        Self { size, links: vec![0; texels.len()], order: Vec::new(), texels }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.size.x as usize
    }

    /// The texel with this index, if a face covers it.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&Texel> {
        self.texels.get(index).filter(|texel| texel.face != NO_FACE)
    }

    /// The index of the texel at a place, if a face covers it.
    #[inline]
    pub fn covered(&self, place: IVec2) -> Option<usize> {
        let index = place.as_uvec2().cmplt(self.size).all().then(|| (place.y * self.size.x as i32 + place.x) as usize);
        index.filter(|&index| self.get(index).is_some())
    }

    #[inline]
    pub fn place(&self, index: usize) -> IVec2 {
        IVec2::new((index as u32 % self.size.x) as i32, (index as u32 / self.size.x) as i32)
    }

    /// The index of the texel that holds a point of the sheet.
    #[inline]
    pub fn index_at(&self, point: Vec2) -> usize {
        let UVec2 { x, y } = point.as_uvec2().min(self.size - 1);
        (y * self.size.x + x) as usize
    }

    /// For each texel of the gutters: its index, and that of the nearest covered texel within two.
    pub fn gutters(&self) -> Vec<[u32; 2]> {
        let mut steps: Vec<IVec2> = (0..25).map(|index| IVec2::new(index % 5, index / 5) - 2).collect();
        steps.sort_by_key(|step| step.length_squared());
        let is_covered: Vec<bool> = self.texels.par_iter().map(|texel| texel.face != NO_FACE).collect();
        let of_row = |y: u32| {
            let (is_covered, steps, size) = (&is_covered, &steps[1..], self.size);
            (0..size.x).filter(move |x| !is_covered[(y * size.x + x) as usize]).filter_map(move |x| {
                let around = steps.iter().map(|&step| UVec2::new(x, y).wrapping_add_signed(step));
                let mut indices = around.filter(|it| it.x < size.x && it.y < size.y).map(|it| it.y * size.x + it.x);
                Some([y * size.x + x, indices.find(|&it| is_covered[it as usize])?])
            })
        };
        (0..self.size.y).into_par_iter().flat_map_iter(of_row).collect()
    }
}

/// Fills the rows from `top` on from the faces that touch them.
fn locate(level: &Level, faces: &[u32], top: u32, texels: &mut [Texel]) {
    let width = level.sheet_size.x;
    let rows = top..top + texels.len() as u32 / width;
    // For each texel: the nearest face so far, as its number in `faces`, and the weights of the point on it.
    let mut nearest = vec![(f32::INFINITY, 0, Vec3::ZERO); texels.len()];
    for (number, &index) in (0_u32..).zip(faces) {
        let Some(places @ [a, b, c]) = level.faces[index as usize].places else { continue };
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a)).sqrt();
        let handicap = (SLIVER - 2.0 * raster::area(places) / longest).max(0.0);
        raster::scan(places, REACH, width, rows.clone(), |x, y| {
            let best = &mut nearest[((y - top) * width + x) as usize];
            if handicap < best.0 {
                let (at, gap) = raster::nearest_point(places, UVec2::new(x, y).as_vec2() + 0.5);
                if gap + handicap < best.0 {
                    *best = (gap + handicap, number, at);
                }
            }
        });
    }
    let mut surfaces = vec![None; faces.len()];
    for (slot, (_, number, at)) in texels.iter_mut().zip(nearest).filter(|(_, nearest)| nearest.0.is_finite()) {
        let index = faces[number as usize];
        let face = &level.faces[index as usize];
        let (normals, least) =
            surfaces[number as usize].get_or_insert_with(|| (level.normals(face), least_weights(face)));
        *slot = texel(face, index, *normals, at.max(*least) / at.max(*least).element_sum());
    }
}

/// The barycentric weights under which a point is too near an edge.
fn least_weights(face: &Face) -> Vec3 {
    let [a, b, c] = face.corners;
    let inset = (INSET * face.texel).max(4.0 * face.lift);
    (Vec3::new(b.distance(c), c.distance(a), a.distance(b)) * inset / (2.0 * face.area())).min(Vec3::splat(0.25))
}

#[inline]
fn texel(face: &Face, index: u32, normals: [Vec3; 3], at: Vec3) -> Texel {
    let point = blend(face.corners, at);
    let below = |corner: usize| (face.corners[corner] - point).dot(normals[corner]).max(0.0);
    let is_flat = normals[0] == normals[1] && normals[1] == normals[2];
    Texel {
        position: point + face.normal * face.lift,
        normal: if is_flat { normals[0] } else { blend(normals, at).normalize_or(face.normal) },
        face_normal: face.normal,
        size: face.texel,
        bulge: if is_flat { 0.0 } else { at.dot(Vec3::new(below(0), below(1), below(2))).min(face.texel) },
        face: index,
    }
}
