//! The layout that the meshes bring with them.

use glam::{UVec2, Vec2};

use super::Atlas;
use super::shape::Shape;
use crate::Result;
use crate::bake::limits::refusal;
use crate::bake::{Job, Patch, raster};

/// How far past the page's edge rounding may put a coordinate.
const SLACK: f32 = 1e-3;

pub(super) fn keep(job: &Job, shapes: &[Shape], side: u32) -> Result<Atlas> {
    let patches = shapes.iter().map(|shape| patch(job, shape)).collect::<Result<Vec<_>>>()?;
    // Each triangle as its patch and its number there.
    let triangles: Vec<(usize, usize)> = shapes
        .iter()
        .enumerate()
        .flat_map(|(patch, it)| (0..it.triangles.len()).map(move |number| (patch, number)))
        .collect();
    let places = |key: u32| {
        let (patch, number) = triangles[key as usize];
        [0, 1, 2].map(|corner| patches[patch].uvs[patches[patch].indices[3 * number + corner] as usize] * side as f32)
    };
    let keys = 0..triangles.len() as u32;
    let texels: f64 = keys.clone().map(|key| f64::from(raster::area(places(key)))).sum();
    let density = ((texels / shapes.iter().map(Shape::area).sum::<f64>()).sqrt() as f32).max(1e-6);

    // Triangles that share a texel and lie within it in the world too get the same light anyway.
    let clash = |pair: [u32; 2], point: Vec2| {
        let [first, second] = pair.map(|key| {
            let (patch, number) = triangles[key as usize];
            let at = raster::nearest_point(places(key), point).0;
            (patch, raster::blend(shapes[patch].corners(number as u32), at), shapes[patch].facing(number as u32))
        });
        first.0 != second.0 || first.1.distance(second.1) * density > 1.0 || first.2.angle_between(second.2) > 2.5
    };
    if let Some(pair) = first_overlap(side, keys.map(|key| (key, places(key))), clash) {
        let [first, second] = pair.map(|key| shapes[triangles[key as usize].0].instance);
        let other = if first == second { "itself".into() } else { job.describe(first) };
        return Err(refusal(format!(
            "{} overlaps {other} in TEXCOORD_1; let the baker lay it out",
            job.describe(second)
        )));
    }
    Ok(Atlas { patches, pages: vec![UVec2::splat(side)], density })
}

fn patch(job: &Job, shape: &Shape) -> Result<Patch> {
    let refuse = |cause| refusal(format!("{} {cause}; let the baker lay it out", job.describe(shape.instance)));
    let kept = &job.meshes[job.instances[shape.instance].mesh].second_uvs;
    if kept.is_empty() {
        return Err(refuse("has no TEXCOORD_1"));
    }
    let (mut patch, mut copies) = (Patch { instance: shape.instance, ..Patch::default() }, vec![None; kept.len()]);
    shape.triangles.iter().for_each(|&corners| patch.add(corners, &mut copies, |vertex| kept[vertex as usize]));
    if !patch.uvs.iter().all(|uv| (uv - 0.5).abs().cmple(Vec2::splat(0.5 + SLACK)).all()) {
        return Err(refuse("has a TEXCOORD_1 outside 0 to 1"));
    }
    if patch.uvs.iter().all(|&uv| uv == patch.uvs[0]) {
        return Err(refuse("has the same TEXCOORD_1 at every vertex"));
    }
    Ok(patch)
}

/// The keys of the first two triangles that both hold the centre of a texel on a square grid of `side`, and that
/// `clash` there.
fn first_overlap(
    side: u32,
    triangles: impl Iterator<Item = (u32, [Vec2; 3])>,
    clash: impl Fn([u32; 2], Vec2) -> bool,
) -> Option<[u32; 2]> {
    /// Neighbours' edges, and rounding, are no overlap.
    const MARGIN: f32 = 0.02;
    let (mut owners, mut found) = (vec![None; (side * side) as usize], None);
    for (key, triangle) in triangles {
        raster::scan(triangle, -MARGIN, side, 0..side, |x, y| {
            let pair = owners[(y * side + x) as usize].replace(key).map(|earlier| [earlier, key]);
            found = found.or(pair.filter(|&pair| clash(pair, Vec2::new(x as f32, y as f32) + 0.5)));
        });
        if found.is_some() {
            break;
        }
    }
    found
}
