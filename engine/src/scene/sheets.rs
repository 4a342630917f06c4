//! Cuts the textures of a scene's sprite-sheet surfaces into frames.

use glam::UVec2;
use toml::Value;

use super::Scene;
use super::fields::{Fields, Parsed};
use super::surfaces::Placed;
use super::values::{number, numbers};
use crate::assets::{Assets, Handle, Texture};
use crate::systems::SpriteSheet;
use crate::{Error, Result};

const MAX_FRAMES: f32 = 1024.0;

/// Of all of a scene's frames together: 1 GB.
const MAX_TEXELS: u64 = 1 << 28;

const USUAL_FPS: f32 = 15.0;

/// How a texture is cut and played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cut {
    /// Columns and rows.
    pub cells: UVec2,
    /// How many of the cells hold a frame.
    pub frames: usize,
    pub fps: f32,
}

impl Cut {
    pub(super) fn parse(value: &Value) -> Parsed<Self> {
        let keyed = |fields: &mut Fields| ["columns", "rows", "fps", "frames"].map(|key| fields.get(key, number));
        let listed = || numbers::<3>(value).map(|[columns, rows, fps]| [Some(columns), Some(rows), Some(fps), None]);
        let given = value.as_table().and_then(|table| Fields::read(table, keyed).ok()).or_else(listed);
        let cut = given.and_then(|[columns, rows, fps, frames]| {
            let (columns, rows, fps) = (columns.unwrap_or(1.0), rows.unwrap_or(1.0), fps.unwrap_or(USUAL_FPS));
            let frames = frames.unwrap_or(columns * rows);
            let are_counts = [columns, rows, frames].iter().all(|count| *count >= 1.0 && count.fract() == 0.0);
            (are_counts && frames <= columns * rows && columns * rows <= MAX_FRAMES && fps >= 0.0).then(|| Self {
                cells: UVec2::new(columns as u32, rows as u32),
                frames: frames as usize,
                fps,
            })
        });
        cut.ok_or_else(|| {
            format!("[columns, rows, fps], or a table of those and frames, with up to {MAX_FRAMES} cells")
        })
    }
}

impl Scene {
    pub(super) fn cut_sheets(&mut self, assets: &mut Assets) -> Result {
        let (mut sheets, mut texels) = (Vec::<(_, SpriteSheet)>::new(), 0);
        for surface in self.surfaces() {
            let Some(wanted @ (texture, cut)) = self.wanted_sheet(&surface, assets) else { continue };
            if sheets.iter().any(|(known, _)| *known == wanted) {
                continue;
            }
            let whole = assets.textures.slots()[texture.key].clone();
            let blame = |cause: String| Error::Failed(format!("{}: {cause}", self.surface_label(&surface)));
            texels += whole.size.as_u64vec2().element_product().max(MAX_TEXELS / 1024);
            if texels > MAX_TEXELS {
                return Err(blame(format!(
                    "the sprite sheets pass the limit of 1024 sheets or {} MB",
                    MAX_TEXELS >> 18
                )));
            }
            let sheet =
                SpriteSheet::cut(assets, &whole, cut.cells, cut.fps).map_err(|error| blame(error.to_string()))?;
            let (used, blank) = sheet.frames.split_at(cut.frames);
            blank.iter().for_each(|&frame| assets.textures.remove(frame));
            sheets.push((wanted, SpriteSheet { frames: used.into(), ..sheet.clone() }));
        }
        self.sheets = sheets;
        Ok(())
    }

    pub(super) fn sheet_of(&self, surface: &Placed, assets: &Assets) -> Option<SpriteSheet> {
        let wanted = self.wanted_sheet(surface, assets)?;
        self.sheets.iter().find(|(known, _)| *known == wanted).map(|(_, sheet)| sheet.clone())
    }

    fn wanted_sheet(&self, surface: &Placed, assets: &Assets) -> Option<(Handle<Texture>, Cut)> {
        let cut = self.models[surface.model].traits(surface.node).sprite_sheet?;
        Some((assets.materials.get(surface.material)?.color_texture?.texture, cut))
    }
}
