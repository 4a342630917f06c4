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
    let triangles = || {
        patches.iter().flat_map(|patch| {
            let place = |vertex: u32| patch.uvs[vertex as usize] * side as f32;
            patch.indices.as_chunks().0.iter().map(move |corners| (patch.instance as u32, corners.map(place)))
        })
    };
    if let Some([first, second]) = raster::first_overlap(side, triangles()) {
        let other = if first == second { "itself".into() } else { job.describe(first as usize) };
        let name = job.describe(second as usize);
        return Err(refusal(format!("{name} overlaps {other} in TEXCOORD_1; let the baker lay it out")));
    }
    let texels: f64 = triangles().map(|(_, triangle)| f64::from(raster::area(triangle))).sum();
    let density = (texels / shapes.iter().map(Shape::area).sum::<f64>()).sqrt() as f32;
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
