//! A [`Bake`] as the parts of a pack: `layout`, `page 0` and so on, and `probes` if it has any.

use half::f16;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::container::{Checked, damaged};
use super::fields::{Reader, Writer};
use crate::bake::limits::MAX_PAGE_SIDE;
use crate::bake::{Bake, Patch};
use crate::geometry::Mesh;
use crate::lighting::{LightmapLayer, LightmapPage, Probe, ProbeGrid};

const MAX_PATCHES: u64 = 1 << 21;
const MAX_LAYERS: u64 = 1 << 10;

pub(super) fn write(bake: &Bake) -> Vec<(String, Vec<u8>)> {
    let part = |name: String, write: &dyn Fn(&mut Writer) -> &mut Writer| {
        (name, std::mem::take(&mut write(&mut Writer::default()).0))
    };
    let mut parts = vec![part("layout".into(), &|out| {
        out.value(bake.density).value(bake.skipped_triangles).value(bake.pages.len() as u32);
        out.each(&bake.patches, |out, Patch { instance, page, midpoints, vertices, uvs, indices }| {
            out.value([*instance as u32, *page as u32]).list(midpoints).list(vertices).list(uvs).list(indices)
        })
    })];
    parts.par_extend(bake.pages.par_iter().enumerate().map(|(index, page)| {
        part(format!("page {index}"), &|out| {
            out.value(page.size).value(page.ceiling).list(&page.still);
            out.each(&page.layers, |out, layer| out.value(layer.index).list(&layer.corners).list(&layer.texels))
        })
    }));
    parts.extend(bake.probes.iter().map(|grid| {
        part("probes".into(), &|out| {
            out.value(grid.origin).value(grid.spacing).value(grid.counts).list(&grid.still);
            out.each(&grid.layers, |out, probes| out.list(probes))
        })
    }));
    parts
}

/// Takes the bake's parts from among `parts`.
pub(super) fn read(parts: &mut IndexMap<String, Vec<u8>>) -> Checked<Bake> {
    let mut take = |name: &str| parts.shift_remove(name).ok_or_else(|| damaged(format!("it has no part \"{name}\"")));
    let layout = take("layout")?;
    let mut layout = Reader(&layout);
    let (density, skipped_triangles, pages): (_, _, u32) = (layout.value()?, layout.value()?, layout.value()?);
    let patches = layout.each(MAX_PATCHES, |part| read_patch(part, pages))?;
    let pages = (0..pages).map(|index| take(&format!("page {index}"))).collect::<Checked<Vec<_>>>()?;
    let pages = pages.into_par_iter().map(|part| read_page(&mut Reader(&part))).collect::<Checked<_>>()?;
    let probes = take("probes").ok().map(|part| read_probes(&mut Reader(&part))).transpose()?;
    Ok(Bake { patches, pages, probes, density, skipped_triangles })
}

fn read_patch(part: &mut Reader, pages: u32) -> Checked<Patch> {
    let [instance, page] = part.value::<[u32; 2]>()?.map(|number| number as usize);
    let patch = Patch {
        instance,
        page,
        midpoints: part.list()?,
        vertices: part.list()?,
        uvs: part.list()?,
        indices: part.list()?,
    };
    let is_whole = page < pages as usize
        && patch.uvs.len() == patch.vertices.len()
        && patch.uvs.iter().all(|uv| uv.is_finite())
        && patch.indices.len().is_multiple_of(3)
        && patch.indices.iter().all(|&index| (index as usize) < patch.vertices.len());
    if is_whole { Ok(patch) } else { Err(damaged(format!("a patch of surface {instance} does not hold together"))) }
}

/// Whether a patch that was read can be followed on this mesh.
pub(crate) fn fits(patch: &Patch, mesh: &Mesh) -> bool {
    let known = mesh.positions.len();
    patch.midpoints.iter().enumerate().all(|(added, pair)| pair.iter().all(|&end| (end as usize) < known + added))
        && patch.vertices.iter().all(|&vertex| (vertex as usize) < known + patch.midpoints.len())
}

fn read_page(part: &mut Reader) -> Checked<LightmapPage> {
    let (size, ceiling, still) = (part.value()?, part.value()?, part.list()?);
    let layer =
        |part: &mut Reader| Ok(LightmapLayer { index: part.value()?, corners: part.list()?, texels: part.list()? });
    let page = LightmapPage { size, ceiling, still, layers: part.each(MAX_LAYERS, layer)? };
    page.check().map_err(damaged)?;
    let is_light = |texels: &[[f16; 4]]| texels.as_flattened().iter().all(|value| value.is_finite());
    let is_sound = |layer: &LightmapLayer| u64::from(layer.index) < MAX_LAYERS && is_light(&layer.texels);
    if size.max_element() <= MAX_PAGE_SIDE && ceiling > 0.0 && is_light(&page.still) && page.layers.iter().all(is_sound)
    {
        return Ok(page);
    }
    Err(damaged("a lightmap page has a value out of range"))
}

fn read_probes(part: &mut Reader) -> Checked<ProbeGrid> {
    let (origin, spacing, counts, still) = (part.value()?, part.value()?, part.value()?, part.list()?);
    let grid = ProbeGrid { origin, spacing, counts, still, layers: part.each(MAX_LAYERS, Reader::list)? };
    let count = counts.as_dvec3().element_product();
    let fills = |probes: &Vec<Probe>| {
        probes.len() as f64 == count && probes.iter().flat_map(|probe| probe.0).all(|factor| factor.is_finite())
    };
    let is_placed = origin.is_finite() && spacing > 0.0 && spacing.is_finite() && count > 0.0;
    if is_placed && fills(&grid.still) && grid.layers.iter().all(fills) {
        return Ok(grid);
    }
    Err(damaged("its probes do not fill their grid"))
}
