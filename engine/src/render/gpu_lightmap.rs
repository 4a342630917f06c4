//! A lightmap page on the GPU.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use glam::{UVec2, Vec4};
use half::f16;

use super::targets::HDR;
use crate::Result;
use crate::gpu::{Buffer, Device, Image, ImageDesc, Pass};
use crate::lighting::{LAYER_TILE, LightmapPage, tile_places};

pub(super) struct GpuLightmap {
    /// The still light, plus the layers at their weights.
    pub image: Image,
    pub ceiling: f32,
    pub layers: Option<Layers>,
}

/// The tiles that make the changing parts of a page: first its still light under the layers, then the layers.
pub(super) struct Layers {
    /// Holds the tiles row by row.
    pub atlas: Image,
    /// For each tile, its first texel in the page, and its layer's index plus 1, or 0 for still light.
    pub tiles: Buffer,
    pub still_count: u32,
    pub count: u32,
    /// The revision of the weights that the page was last summed with.
    pub summed: Cell<u64>,
}

impl GpuLightmap {
    /// The page must have passed its check.
    pub(super) fn new(device: &Rc<Device>, upload: &mut Pass, page: &LightmapPage) -> Result<Self> {
        let image = Image::new(device, "lightmap", ImageDesc::target(page.size, HDR, 1))?;
        upload.upload_image(&image, bytemuck::cast_slice(&page.still))?;
        let is_animated = page.layers.iter().any(|layer| !layer.corners.is_empty());
        let layers = is_animated.then(|| Layers::new(device, upload, page)).transpose()?;
        Ok(Self { image, ceiling: page.ceiling, layers })
    }
}

impl Layers {
    fn new(device: &Rc<Device>, upload: &mut Pass, page: &LightmapPage) -> Result<Self> {
        let corners = page.layers.iter().flat_map(|layer| layer.corners.iter().map(move |&at| (at, layer.index + 1)));
        let covered: BTreeSet<[u32; 2]> = corners.clone().map(|(corner, _)| corner.into()).collect();
        let tiles = covered.iter().map(|&corner| (UVec2::from(corner), 0)).chain(corners);
        let tiles: Vec<Vec4> = tiles.map(|(corner, layer)| corner.extend(layer).extend(0).as_vec4()).collect();

        let still = covered.iter().flat_map(|&corner| tile_places(corner.into(), page.size));
        let still = still.map(|place| place.map_or([f16::ZERO; 4], |place| page.still[place]));
        let texels = still.chain(page.layers.iter().flat_map(|layer| layer.texels.iter().copied()));
        let across = (tiles.len() as u32).isqrt() + 1;
        let size = UVec2::splat(across * LAYER_TILE);
        let places = (0..).flat_map(|tile| tile_places(UVec2::new(tile % across, tile / across) * LAYER_TILE, size));
        let mut pixels = vec![[f16::ZERO; 4]; size.as_usizevec2().element_product()];
        texels.zip(places.flatten()).for_each(|(texel, place)| pixels[place] = texel);

        let atlas = Image::new(device, "lightmap layers", ImageDesc::texture(size, HDR, false))?;
        upload.upload_image(&atlas, bytemuck::cast_slice(&pixels))?;
        let (still_count, count) = (covered.len() as u32, tiles.len() as u32);
        Ok(Self { atlas, tiles: upload.buffer("lightmap tiles", &tiles)?, still_count, count, summed: Cell::new(0) })
    }
}
