//! Baked light on surfaces.

use glam::{UVec2, Vec3};
use half::f16;

use super::texel::{pack, unpack};

/// The side of a layer's tiles, in texels.
pub(crate) const LAYER_TILE: u32 = moonwake_shaders::constants::LIGHTMAP_TILE;

/// One page of a bake. Models read it at their meshes' `second_uvs`.
#[derive(Clone, Debug, PartialEq)]
pub struct LightmapPage {
    /// In texels.
    pub size: UVec2,
    /// Row by row from v = 0: the irradiance from lights that never change, in lux, and in alpha the share
    /// of the live sky's light that arrives.
    pub still: Vec<[f16; 4]>,
    /// What animated lights add. One that reaches no texel of this page need not be listed.
    pub layers: Vec<LightmapLayer>,
    /// The sum of all that is clamped to this many lux.
    pub ceiling: f32,
}

/// An animated light's part of a page, at a weight of 1. Only the tiles that it reaches are kept.
#[derive(Clone, Debug, PartialEq)]
pub struct LightmapLayer {
    /// Which of the bake's layers this is.
    pub index: u32,
    /// The first texel of each tile. A tile is 16 texels a side, and may overhang the page.
    pub corners: Vec<UVec2>,
    /// Tile by tile and row by row: irradiance in lux, with an alpha of 0.
    pub texels: Vec<[f16; 4]>,
}

impl LightmapPage {
    /// A page of one irradiance, open to the sky.
    pub fn even(size: UVec2, lux: Vec3) -> Self {
        let still = vec![pack(lux, 1.0); size.element_product() as usize];
        Self { size, still, layers: Vec::new(), ceiling: f32::MAX }
    }

    /// Every texel's irradiance in lux, with each layer at the weight that `weight` gives for its index.
    pub fn irradiance(&self, weight: impl Fn(u32) -> f32) -> Vec<Vec3> {
        let mut sum: Vec<Vec3> = self.still.iter().map(unpack).collect();
        for layer in &self.layers {
            let places = layer.corners.iter().flat_map(|&corner| tile_places(corner, self.size));
            for (place, texel) in places.zip(&layer.texels).filter_map(|(place, texel)| Some((place?, texel))) {
                sum[place] += unpack(texel) * weight(layer.index);
            }
        }
        sum.iter_mut().for_each(|lux| *lux = lux.min(Vec3::splat(self.ceiling)));
        sum
    }

    /// Says what is wrong, if the parts do not fit together.
    pub(crate) fn check(&self) -> Result<(), String> {
        let UVec2 { x, y } = self.size;
        if self.still.is_empty() || self.still.len() as u64 != u64::from(x) * u64::from(y) {
            return Err(format!("a lightmap page of {x}x{y} has {} texels", self.still.len()));
        }
        let fits = |layer: &&LightmapLayer| {
            layer.texels.len() == layer.corners.len() * LAYER_TILE.pow(2) as usize
                && layer.corners.iter().all(|&at| at.cmplt(self.size).all() && at % LAYER_TILE == UVec2::ZERO)
        };
        match self.layers.iter().find(|layer| !fits(layer)) {
            Some(layer) => Err(format!("the tiles of layer {} do not fit their lightmap page", layer.index)),
            None => Ok(()),
        }
    }
}

impl LightmapLayer {
    /// Keeps the tiles of a whole page of irradiances in which some texel has more than `faintest` lux.
    pub fn new(index: u32, size: UVec2, lux: &[Vec3], faintest: f32) -> Self {
        let starts = |length: u32| (0..length).step_by(LAYER_TILE as usize);
        let corners: Vec<UVec2> = starts(size.y)
            .flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y)))
            .filter(|&corner| tile_places(corner, size).flatten().any(|place| lux[place].max_element() > faintest))
            .collect();
        let places = corners.iter().flat_map(|&corner| tile_places(corner, size));
        let texels = places.map(|place| pack(place.map_or(Vec3::ZERO, |place| lux[place]), 0.0)).collect();
        Self { index, corners, texels }
    }
}

/// Where in a page of `size` each texel of a tile is, unless it overhangs.
pub(crate) fn tile_places(corner: UVec2, size: UVec2) -> impl Iterator<Item = Option<usize>> {
    (0..LAYER_TILE * LAYER_TILE).map(move |index| {
        let texel = corner + UVec2::new(index % LAYER_TILE, index / LAYER_TILE);
        texel.cmplt(size).all().then(|| texel.y as usize * size.x as usize + texel.x as usize)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_keeps_only_its_lit_tiles_and_adds_by_its_weight() {
        let (size, last) = (UVec2::new(40, 20), 799);
        let mut lux = vec![Vec3::ZERO; 800];
        lux[last] = Vec3::new(4.0, 2.0, 40.0);
        let layers = vec![LightmapLayer::new(3, size, &lux, 0.0)];
        let page = LightmapPage { layers, ceiling: 8.0, ..LightmapPage::even(size, Vec3::ONE) };
        assert_eq!((page.check(), &page.layers[0].corners[..]), (Ok(()), &[UVec2::new(32, 16)][..]));
        let sum = page.irradiance(|index| index as f32 / 6.0);
        assert_eq!((sum[last - 1], sum[last]), (Vec3::ONE, Vec3::new(3.0, 2.0, 8.0)));
    }
}
