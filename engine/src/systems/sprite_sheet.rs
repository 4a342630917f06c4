//! Surfaces whose colour texture plays as a film.

use std::sync::Arc;

use glam::UVec2;

use crate::assets::{Assets, Handle, Texels, Texture};
use crate::{Error, Result};

/// Shows one frame after another in place of a [`Model`](super::Model)'s colour texture, and of its emissive
/// texture if that is the same one. A component. Each frame is a texture of its own, so it can tile.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteSheet {
    /// In playing order.
    pub frames: Arc<[Handle<Texture>]>,
    /// Frames a second.
    pub fps: f32,
}

impl SpriteSheet {
    /// Cuts a sheet into `cells` columns and rows of frames, which play row by row from the top left.
    pub fn cut(assets: &mut Assets, sheet: &Texture, cells: UVec2, fps: f32) -> Result<Self> {
        if cells.min_element() == 0 || cells.cmpgt(sheet.size).any() {
            let (UVec2 { x, y }, UVec2 { x: columns, y: rows }) = (sheet.size, cells);
            return Err(Error::Failed(format!("a sprite sheet of {x}x{y} texels cannot hold {columns}x{rows} frames")));
        }
        let (size, all) = (sheet.size / cells, sheet.bytes().as_chunks::<4>().0);
        let frame = |index: u32| {
            let corner = (UVec2::new(index % cells.x, index / cells.x) * sheet.size / cells).as_usizevec2();
            let rows = all.chunks_exact(sheet.size.x as usize).skip(corner.y).take(size.y as usize);
            let texels = rows.flat_map(|row| &row[corner.x..][..size.x as usize]).copied().collect();
            assets.textures.add(Texture { size, texels: Texels::Color(texels) })
        };
        Ok(Self { frames: (0..cells.element_product()).map(frame).collect(), fps })
    }

    /// The frame that shows at a time in seconds.
    pub fn frame_at(&self, seconds: f64) -> Option<Handle<Texture>> {
        let played = (seconds * f64::from(self.fps)) as usize;
        played.checked_rem(self.frames.len()).map(|index| self.frames[index])
    }
}
