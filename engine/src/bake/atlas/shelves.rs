//! Fits rectangles onto pages: the highest first, in rows, and lower ones into every gap that is left.

use std::collections::BTreeSet;

use glam::UVec2;

use crate::bake::limits::{MAX_PAGES, MAX_TEXELS};

/// Rectangles, and where those that have been placed lie.
pub(super) struct Shelves {
    /// The height, width and number of each that is still to be placed.
    waiting: BTreeSet<(u32, u32, usize)>,
    /// For each: its page, and its corner there.
    pub places: Vec<(usize, UVec2)>,
    pub pages: Vec<UVec2>,
}

impl Shelves {
    fn new(sizes: impl Iterator<Item = UVec2>) -> Self {
        let waiting: BTreeSet<_> = sizes.enumerate().map(|(index, size)| (size.y, size.x, index)).collect();
        Self { places: vec![(0, UVec2::ZERO); waiting.len()], waiting, pages: Vec::new() }
    }

    /// All on one square page, if they fit.
    pub fn on_one_page(sizes: impl Iterator<Item = UVec2>, side: u32) -> Option<Self> {
        let mut shelves = Self::new(sizes);
        shelves.fill(UVec2::splat(side));
        shelves.pages.push(UVec2::splat(side));
        shelves.waiting.is_empty().then_some(shelves)
    }

    /// On as many pages as it takes, each no larger than it must be. Gives up if one is larger than a page, or if the
    /// pages pass a limit.
    pub fn on_pages(sizes: impl Iterator<Item = UVec2>, side: u32) -> Option<Self> {
        let (mut shelves, mut texels) = (Self::new(sizes), 0);
        while !shelves.waiting.is_empty() {
            let (mut area, mut widest) = (0, 0);
            for &(height, width, _) in &shelves.waiting {
                (area, widest) = (area + u64::from(height) * u64::from(width), widest.max(width));
                if area > u64::from(side * side) {
                    break;
                }
            }
            let width = widest.max((area + area / 4).isqrt() as u32).next_multiple_of(4).min(side);
            let used = shelves.fill(UVec2::new(width, side)).map(|length| length.next_multiple_of(4));
            shelves.pages.push(used);
            // The pages are baked as one sheet, each under the last.
            texels += u64::from(used.y) * u64::from(used.x.max(shelves.pages[0].x));
            if used == UVec2::ZERO || texels > MAX_TEXELS || shelves.pages.len() > MAX_PAGES {
                return None;
            }
        }
        Some(shelves)
    }

    /// Places what fits on the next page, and gives the size of the part that is used.
    fn fill(&mut self, page: UVec2) -> UVec2 {
        let (mut gaps, mut used) = (vec![(UVec2::ZERO, page)], UVec2::ZERO);
        while let Some((corner, room)) = gaps.pop() {
            let Some(found @ (height, width, index)) = self.highest_within(room) else { continue };
            self.waiting.remove(&found);
            self.places[index] = (self.pages.len(), corner);
            used = used.max(corner + UVec2::new(width, height));
            gaps.push((corner + UVec2::Y * height, room - UVec2::Y * height));
            gaps.push((corner + UVec2::X * width, UVec2::new(room.x - width, height)));
        }
        used
    }

    fn highest_within(&self, room: UVec2) -> Option<(u32, u32, usize)> {
        // None is higher than it is wide.
        let mut height = room.min_element();
        loop {
            let found = *self.waiting.range(..=(height, room.x, usize::MAX)).next_back()?;
            if found.1 <= room.x {
                return Some(found);
            }
            height = found.0;
        }
    }
}
