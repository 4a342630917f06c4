//! Turns sheets of light into pages: the floor, the highlights, and the tiles of the layers.

use glam::{UVec2, Vec3, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;
use rayon::prelude::*;

use super::BakeSettings;
use super::level::Level;
use crate::lighting::{LightmapLayer, LightmapPage};

/// A layer's tile is left out if it stays under this share of the layer's mean.
const FAINTEST: f32 = 1e-3;

pub(super) struct Pages<'a> {
    level: &'a Level<'a>,
    settings: &'a BakeSettings,
    /// The still light and the layers so far, on the sheet.
    sum: Vec<Vec4>,
    pub pages: Vec<LightmapPage>,
}

impl<'a> Pages<'a> {
    /// From the light that never changes, with the share of the live sky in w.
    pub fn new(level: &'a Level<'a>, sizes: &[UVec2], settings: &'a BakeSettings, still: Vec<Vec4>) -> Self {
        let mut pages = Self { level, settings, sum: still, pages: Vec::new() };
        let most = Vec3::splat(settings.white.min(f16::MAX.into()));
        for (page, &size) in sizes.iter().enumerate() {
            let mut still = vec![[f16::ZERO; 4]; size.element_product() as usize];
            still.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, halves)| {
                let row = &pages.sum[pages.row(page, y)..][..halves.len()];
                let shown = |texel: &Vec4| pages.shaped(texel.truncate()).min(most).extend(texel.w.min(1.0));
                let row: Vec<Vec4> = row.iter().map(shown).collect();
                halves.as_flattened_mut().convert_from_f32_slice(bytemuck::cast_slice(&row));
            });
            pages.pages.push(LightmapPage { size, still, layers: Vec::new(), ceiling: settings.white.min(f32::MAX) });
        }
        pages
    }

    /// Each layer holds what it adds to those before it, so at full weights they sum to one bake of all the lights.
    pub fn add_layer(&mut self, index: u32, light: &[Vec4]) {
        let lit = light.iter().map(|texel| f64::from(texel.truncate().max_element())).filter(|&lux| lux > 0.0);
        let (total, count) = lit.fold((0.0, 0.0), |(total, count), lux| (total + lux, count + 1.0));
        let faintest = FAINTEST * (total / f64::max(count, 1.0)) as f32;
        for page in 0..self.pages.len() {
            let size = self.pages[page].size;
            let indices =
                (0..size.y as usize).into_par_iter().flat_map_iter(|y| (self.row(page, y)..).take(size.x as usize));
            let added = |index: usize| {
                let before = self.sum[index].truncate();
                self.shaped(before + light[index].truncate()) - self.shaped(before)
            };
            let layer = LightmapLayer::new(index, size, &indices.map(added).collect::<Vec<_>>(), faintest);
            self.pages[page].layers.extend((!layer.corners.is_empty()).then_some(layer));
        }
        self.sum.iter_mut().zip(light).for_each(|(sum, light)| *sum += light);
    }

    /// Where a row of a page starts on the sheet.
    fn row(&self, page: usize, y: usize) -> usize {
        (self.level.page_rows[page] as usize + y) * self.level.sheet_size.x as usize
    }

    /// Rolled off toward white, and raised to the floor. The hard clamp is the page's ceiling.
    fn shaped(&self, lux: Vec3) -> Vec3 {
        let BakeSettings { white, highlights, floor, .. } = *self.settings;
        let room = white * highlights;
        let rolled =
            |lux: f32| if lux > white - room { white - room * ((white - room - lux) / room).exp() } else { lux };
        if room > 0.0 && room.is_finite() { lux.map(rolled) } else { lux }.max(floor)
    }
}
