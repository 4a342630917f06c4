//! Gives every lit triangle its own place on a page: shapes → regions → charts → shelves → patches.

mod charts;
mod kept;
mod overlap;
mod regions;
mod shape;
mod shelves;
mod slats;

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use self::charts::{Chart, GUTTER};
use self::shape::Shape;
use self::shelves::Shelves;
use super::limits::{MAX_PAGES, MAX_TEXELS, refusal};
use super::{BakeSettings, Job, Layout, Patch};
use crate::Result;

/// Where everything lies.
#[derive(Default)]
pub(super) struct Atlas {
    pub patches: Vec<Patch>,
    /// Their sizes, which are multiples of 4.
    pub pages: Vec<UVec2>,
    /// Texels for each metre.
    pub density: f32,
}

impl Atlas {
    pub fn new(job: &Job, settings: &BakeSettings) -> Result<Self> {
        let lit = (0..job.instances.len()).into_par_iter().filter(|&index| job.instances[index].role.is_lit());
        let shapes: Vec<Shape> = lit.map(|it| Shape::new(job, it)).filter(|it| !it.triangles.is_empty()).collect();
        match settings.layout {
            _ if shapes.is_empty() => Ok(Self { density: 1.0, ..Self::default() }),
            Layout::Density(density) => at_density(shapes, density, settings.page_size),
            Layout::OnePage => on_one_page(&shapes, settings.page_size),
            Layout::KeepUvs => kept::keep(job, &shapes, settings.page_size),
        }
    }

    fn assemble(shapes: &[Shape], charts: &[Vec<Chart>], Shelves { places, pages, .. }: Shelves, density: f32) -> Self {
        let (mut patches, mut places) = (Vec::new(), places.into_iter());
        for (shape, charts) in shapes.iter().zip(charts) {
            let (mut by_page, mut copies) = (BTreeMap::new(), vec![None; shape.points.len()]);
            for (chart, (page, corner)) in charts.iter().zip(&mut places) {
                let patch = by_page.entry(page).or_insert_with(|| Patch {
                    instance: shape.instance,
                    page,
                    midpoints: shape.midpoints.clone(),
                    ..Patch::default()
                });
                let (first, size) = (patch.vertices.len(), pages[page].as_vec2());
                let uv = |vertex: u32| (chart.place(shape.points[vertex as usize], density) + corner.as_vec2()) / size;
                chart.triangles.iter().for_each(|&it| patch.add(shape.triangles[it as usize], &mut copies, uv));
                patch.vertices[first..].iter().for_each(|&vertex| copies[vertex as usize] = None);
            }
            patches.extend(by_page.into_values());
        }
        Self { patches, pages, density }
    }
}

impl Patch {
    /// Adds a triangle of the mesh. `copies` says which of the mesh's vertices it may share, and where they are.
    pub(super) fn add(&mut self, corners: [u32; 3], copies: &mut [Option<u32>], uv: impl Fn(u32) -> Vec2) {
        for vertex in corners {
            self.indices.push(*copies[vertex as usize].get_or_insert_with(|| {
                self.vertices.push(vertex);
                self.uvs.push(uv(vertex));
                self.uvs.len() as u32 - 1
            }));
        }
    }
}

fn at_density(shapes: Vec<Shape>, density: f32, side: u32) -> Result<Atlas> {
    let texels = shapes.iter().map(Shape::area).sum::<f64>() * f64::from(density).powi(2);
    let too_large = || {
        let need = format!("at a density of {density} the surfaces cover {:.1} million texels", texels / 1e6);
        let limit = format!("{} million or {MAX_PAGES} pages of {side}", MAX_TEXELS / 1_000_000);
        refusal(format!("{need}, and with gutters the limit is {limit}; lower the density"))
    };
    if texels > MAX_TEXELS.min(MAX_PAGES as u64 * u64::from(side * side)) as f64 {
        return Err(too_large());
    }
    let longest = (side - GUTTER) as f32 / density;
    let shapes: Vec<_> =
        shapes.into_iter().map(|it| it.divided(longest).ok_or_else(too_large)).collect::<Result<_>>()?;
    let charts = chart(&shapes, density, side);
    let shelves = Shelves::on_pages(rectangles(&charts, density), side).ok_or_else(too_large)?;
    Ok(Atlas::assemble(&shapes, &charts, shelves, density))
}

fn on_one_page(shapes: &[Shape], side: u32) -> Result<Atlas> {
    let area: f64 = shapes.iter().map(Shape::area).sum();
    let mut too_high = (f64::from(side) / area.sqrt()) as f32;
    // Charts are cut for the density that a page usually reaches.
    let charts = chart(shapes, 0.65 * too_high, side);
    let (mut density, mut best) = (0.0, None);
    for _ in 0..24 {
        let tried = too_high.midpoint(density);
        match Shelves::on_one_page(rectangles(&charts, tried), side) {
            Some(shelves) => (density, best) = (tried, Some(shelves)),
            None => too_high = tried,
        }
        if too_high < 1.005 * density {
            break;
        }
    }
    let count = rectangles(&charts, 0.0).count();
    let crowded = || refusal(format!("{count} charts do not fit on one page of {side}; raise the page size"));
    Ok(Atlas::assemble(shapes, &charts, best.ok_or_else(crowded)?, density))
}

/// Each shape's charts.
fn chart(shapes: &[Shape], density: f32, side: u32) -> Vec<Vec<Chart>> {
    let of_shape = |shape| {
        let regions = slats::join(shape, regions::regions(shape, density), density).into_par_iter();
        regions.flat_map_iter(|region| charts::flatten(shape, region, density, side)).collect()
    };
    shapes.par_iter().map(of_shape).collect()
}

fn rectangles(charts: &[Vec<Chart>], density: f32) -> impl Iterator<Item = UVec2> {
    charts.iter().flatten().map(move |chart| chart.rectangle(density))
}
