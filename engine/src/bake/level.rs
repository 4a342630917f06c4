//! The job's triangles in one space, whose origin is moved into their midst to keep floats precise.

use std::borrow::Cow;

use glam::{Affine3A, DVec3, Mat3A, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::atlas::Atlas;
use super::limits::MAX_COORDINATE;
use super::raster::{self, blend};
use super::result::with_midpoints;
use super::{Instance, Job, Patch, Role};
use crate::assets::Texture;
use crate::geometry::{Bounds, Mesh};

/// Rays start this share of the largest coordinate off a surface: 16 steps of a float.
const LIFT: f32 = 16.0 * f32::EPSILON;

/// One triangle.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub corners: [Vec3; 3],
    /// Out of its front.
    pub normal: Vec3,
    /// How far off it a point must be to be surely on one side, in metres.
    pub lift: f32,
    /// Where its corners are on the sheet, in texels, if it is lit.
    pub places: Option<[Vec2; 3]>,
    /// The side of its texels, in metres.
    pub texel: f32,
    pub part: u32,
    /// In its part's mesh.
    pub vertices: [u32; 3],
}

impl Face {
    pub fn area(&self) -> f32 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).length() / 2.0
    }
}

/// An instance that takes part.
pub(super) struct Part<'a> {
    pub instance: &'a Instance,
    pub mesh: Cow<'a, Mesh>,
    pub casts: bool,
    normal_matrix: Mat3A,
}

pub(super) struct Level<'a> {
    pub parts: Vec<Part<'a>>,
    pub faces: Vec<Face>,
    pub textures: &'a [Texture],
    /// Where the level's origin is in the world.
    pub origin: Vec3,
    /// Around the lit faces.
    pub bounds: Bounds,
    /// The first row of each page on the sheet, which holds them one under another.
    pub page_rows: Vec<u32>,
    pub sheet_size: UVec2,
    pub skipped_triangles: u64,
}

impl<'a> Level<'a> {
    pub fn new(job: &'a Job, atlas: &Atlas, props_cast: bool) -> Self {
        let (mut page_rows, mut sheet_size) = (Vec::new(), UVec2::ZERO);
        for page in &atlas.pages {
            page_rows.push(sheet_size.y);
            sheet_size = UVec2::new(sheet_size.x.max(page.x), sheet_size.y + page.y);
        }
        let patches_of = |instance: usize| {
            let patches = &atlas.patches[atlas.patches.partition_point(|patch| patch.instance < instance)..];
            &patches[..patches.partition_point(|patch| patch.instance == instance)]
        };
        let playing = job.instances.iter().enumerate().filter(|(_, it)| props_cast || it.role != Role::Prop);
        let (parts, patches): (Vec<_>, Vec<_>) =
            playing.map(|(index, it)| (Part::new(job, it, patches_of(index)), patches_of(index))).unzip();

        let boxes = parts.par_iter().zip(&patches).flat_map_iter(|(part, patches)| {
            let corner = |&vertex: &u32| part.instance.pose.transform_point3(part.mesh.positions[vertex as usize]);
            patches.iter().map(move |patch| Bounds::of(patch.vertices.iter().map(corner)))
        });
        let world = Some(boxes.reduce(Bounds::default, Bounds::union)).filter(|bounds| !bounds.is_empty());
        let world = world.unwrap_or(Bounds::around(Vec3::ZERO, Vec3::ZERO));
        let (origin, reach) = (world.centre(), world.size() / 2.0);
        // Far from the world's origin, surfaces that should meet are a rounding apart.
        let least_lift = (LIFT * reach.max_element()).max(f32::EPSILON * origin.abs().max_element());

        let faces_of = |(index, (part, patches)): (usize, (&Part, &&[Patch]))| {
            let face = |vertices, places| part.face(index as u32, vertices, places, origin, least_lift);
            let mut faces = Vec::new();
            if !part.instance.role.is_lit() {
                faces.extend(sound_triangles(&part.mesh, &part.instance.pose).map(|vertices| face(vertices, None)));
            }
            for patch in *patches {
                let (size, corner) = (atlas.pages[patch.page].as_vec2(), Vec2::Y * page_rows[patch.page] as f32);
                faces.par_extend(patch.indices.as_chunks().0.par_iter().map(|corners: &[u32; 3]| {
                    let places = corners.map(|it| patch.uvs[it as usize] * size + corner);
                    face(corners.map(|it| patch.vertices[it as usize]), Some(places))
                }));
            }
            faces
        };
        let faces = parts.par_iter().zip(&patches).enumerate().flat_map_iter(faces_of).collect();
        let skipped = |part: &Part| {
            let mesh = &job.meshes[part.instance.mesh];
            (mesh.triangles().count() - sound_triangles(mesh, &part.instance.pose).count()) as u64
        };
        let (skipped_triangles, bounds) = (parts.par_iter().map(skipped).sum(), Bounds::around(Vec3::ZERO, reach));
        Self { parts, faces, textures: &job.textures, origin, bounds, page_rows, sheet_size, skipped_triangles }
    }

    #[inline]
    pub fn part(&self, face: &Face) -> &Part<'a> {
        &self.parts[face.part as usize]
    }

    /// The smooth normals at a face's corners.
    pub fn normals(&self, face: &Face) -> [Vec3; 3] {
        let part = self.part(face);
        face.vertices.map(|vertex| {
            let normal = (part.normal_matrix * part.mesh.normals[vertex as usize]).normalize_or_zero();
            if normal.dot(face.normal) > 0.1 { normal } else { face.normal }
        })
    }

    /// The smooth normal at a point of a face.
    pub fn normal(&self, face: &Face, at: Vec3) -> Vec3 {
        blend(self.normals(face), at).normalize_or(face.normal)
    }
}

impl<'a> Part<'a> {
    fn new(job: &'a Job, instance: &'a Instance, patches: &[Patch]) -> Self {
        let mesh = match patches.first() {
            Some(patch) if !patch.midpoints.is_empty() => {
                Cow::Owned(with_midpoints(&job.meshes[instance.mesh], &patch.midpoints))
            }
            _ => Cow::Borrowed(&job.meshes[instance.mesh]),
        };
        // Unlike the inverse's transpose, the cofactors exist for a pose that flattens.
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = instance.pose.matrix3;
        let normal_matrix = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * x.dot(y.cross(z)).signum();
        Self { instance, mesh, casts: !matches!(instance.role, Role::Shadowless | Role::Moving), normal_matrix }
    }

    fn face(&self, part: u32, vertices: [u32; 3], places: Option<[Vec2; 3]>, origin: Vec3, least_lift: f32) -> Face {
        let pose = &self.instance.pose;
        let exact @ [a, b, c] = exact_corners(&self.mesh, pose, vertices);
        let facing = (b - a).cross(c - a) * f64::from(pose.matrix3.determinant().signum());
        let corners = exact.map(|corner| (corner - origin.as_dvec3()).as_vec3());
        let lift = corners.iter().fold(least_lift, |lift, corner| lift.max(LIFT * corner.abs().max_element()));
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a)) as f32;
        let texel = places.map_or(0.0, |places @ [p, q, r]| {
            let by_length = longest / p.distance(q).max(q.distance(r)).max(r.distance(p)).max(1e-3);
            // Rounding leaves little of a sliver's area on the sheet.
            (facing.length() as f32 / 2.0 / raster::area(places)).sqrt().max(by_length).min(4.0 * by_length)
        });
        Face { corners, normal: facing.normalize_or(DVec3::Y).as_vec3(), lift, places, texel, part, vertices }
    }
}

/// The triangles that have an area, and corners that are numbers.
pub(super) fn sound_triangles(mesh: &Mesh, pose: &Affine3A) -> impl Iterator<Item = [u32; 3]> {
    mesh.triangles().map(|corners| corners.map(|vertex| vertex as u32)).filter(|&vertices| {
        let corners @ [a, b, c] = exact_corners(mesh, pose, vertices);
        let longest_squared = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        corners.iter().all(|corner| corner.abs().cmple(DVec3::splat(MAX_COORDINATE.into())).all())
            && (b - a).cross(c - a).length() > (2e-7 * longest_squared).max(1e-16)
    })
}

fn exact_corners(mesh: &Mesh, pose: &Affine3A, vertices: [u32; 3]) -> [DVec3; 3] {
    let pose = pose.as_daffine3();
    vertices.map(|vertex| pose.transform_point3(mesh.positions[vertex as usize].as_dvec3()))
}
