//! The pages as one sheet of texels, each of which stands for a point on a face.

use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::level::{Face, Level};
use super::raster::{self, blend};

/// Bilinear filtering reads the texels within 1 of a triangle, so those are baked. The gutter beyond copies them.
const REACH: f32 = 0.98;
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
        Self { size, links: vec![0; texels.len()], texels }
    }

    pub fn width(&self) -> usize {
        self.size.x as usize
    }

    /// The texel with this index, if a face covers it.
    pub fn get(&self, index: usize) -> Option<&Texel> {
        self.texels.get(index).filter(|texel| texel.face != NO_FACE)
    }

    /// The index of the texel at a place, if a face covers it.
    pub fn covered(&self, place: IVec2) -> Option<usize> {
        let index = place.as_uvec2().cmplt(self.size).all().then(|| (place.y * self.size.x as i32 + place.x) as usize);
        index.filter(|&index| self.get(index).is_some())
    }

    pub fn place(&self, index: usize) -> IVec2 {
        IVec2::new((index as u32 % self.size.x) as i32, (index as u32 / self.size.x) as i32)
    }

    /// The index of the texel that holds a point of the sheet.
    pub fn index_at(&self, point: Vec2) -> usize {
        let UVec2 { x, y } = point.as_uvec2().min(self.size - 1);
        (y * self.size.x + x) as usize
    }

    /// For each texel of the gutters: its index, and that of the nearest covered texel within two.
    pub fn gutters(&self) -> Vec<[u32; 2]> {
        let mut steps: Vec<IVec2> = (0..25).map(|index| IVec2::new(index % 5, index / 5) - 2).collect();
        steps.sort_by_key(|step| step.length_squared());
        let is_covered: Vec<bool> = self.texels.par_iter().map(|texel| texel.face != NO_FACE).collect();
        let source = |index: usize| {
            let place = self.place(index);
            let around = steps.iter().map(|step| (place + step).as_uvec2()).filter(|it| it.cmplt(self.size).all());
            let source = around.map(|it| it.y * self.size.x + it.x).find(|&it| is_covered[it as usize])?;
            Some([index as u32, source])
        };
        (0..self.texels.len()).into_par_iter().filter(|&index| !is_covered[index]).filter_map(source).collect()
    }
}

/// Fills the rows from `top` on from the faces that touch them.
fn locate(level: &Level, faces: &[u32], top: u32, texels: &mut [Texel]) {
    let width = level.sheet_size.x;
    let rows = top..top + texels.len() as u32 / width;
    let mut gaps = vec![f32::INFINITY; texels.len()];
    for &index in faces {
        let face = &level.faces[index as usize];
        let Some(places @ [a, b, c]) = face.places else { continue };
        let thickness = 2.0 * raster::area(places) / a.distance(b).max(b.distance(c)).max(c.distance(a));
        let (handicap, mut surface) = ((SLIVER - thickness).max(0.0), None);
        raster::scan(places, REACH, width, rows.clone(), |x, y| {
            let slot = ((y - top) * width + x) as usize;
            if handicap < gaps[slot] {
                let (at, gap) = raster::nearest_point(places, UVec2::new(x, y).as_vec2() + 0.5);
                if gap + handicap < gaps[slot] {
                    let (normals, least) = *surface.get_or_insert_with(|| (level.normals(face), least_weights(face)));
                    let at = at.max(least);
                    (gaps[slot], texels[slot]) = (gap + handicap, texel(face, index, normals, at / at.element_sum()));
                }
            }
        });
    }
}

/// The barycentric weights under which a point is too near an edge.
fn least_weights(face: &Face) -> Vec3 {
    let [a, b, c] = face.corners;
    let inset = (INSET * face.texel).max(4.0 * face.lift);
    (Vec3::new(b.distance(c), c.distance(a), a.distance(b)) * inset / (2.0 * face.area())).min(Vec3::splat(0.25))
}

fn texel(face: &Face, index: u32, normals: [Vec3; 3], at: Vec3) -> Texel {
    let point = blend(face.corners, at);
    let below = |corner: usize| (face.corners[corner] - point).dot(normals[corner]).max(0.0);
    Texel {
        position: point + face.normal * face.lift,
        normal: blend(normals, at).normalize_or(face.normal),
        face_normal: face.normal,
        size: face.texel,
        bulge: at.dot(Vec3::new(below(0), below(1), below(2))).min(face.texel),
        face: index,
    }
}
