//! The walk along a ribbon: its order, its constants, and what it carries.

use glam::Vec3;

use super::{MAX_SMOOTHING, Ribbon, RibbonFrame, RibbonPoint, SmoothingMode};

/// Wake u drops multiples of this, which keeps a thirty-thousandth of a repeat however far the emitter has gone.
const U_PERIOD: f64 = 256.0;

/// What every block of one ribbon shares.
pub(super) struct Job<'a> {
    pub ribbon: Ribbon,
    pub points: &'a [RibbonPoint],
    /// The index of the walk's first point, and 1 or a wrapped -1.
    start: usize,
    stride: usize,
    /// How many points are built at a time. The next as many are fetched into the cache meanwhile.
    pub round: usize,
    pub eye: Vec3,
    pub neighbours: usize,
    /// In radians.
    pub sharp_turn: f32,
    pub sharp_cosine: f32,
    pub dropped_repeats: f64,
}

impl<'a> Job<'a> {
    pub fn new(ribbon: Ribbon, points: &'a [RibbonPoint], frame: &RibbonFrame, round: usize) -> Self {
        let (mode, sharp_turn) = (ribbon.smoothing_mode, frame.sharp_turn.to_radians());
        let (start, stride) =
            if mode == SmoothingMode::Narrow { (0, 1) } else { (points.len().wrapping_sub(1), usize::MAX) };
        Self {
            start,
            stride,
            round,
            ribbon,
            points,
            eye: frame.eye,
            neighbours: if mode == SmoothingMode::Off { 0 } else { frame.smoothing.min(MAX_SMOOTHING) as usize },
            sharp_turn,
            sharp_cosine: if mode == SmoothingMode::Narrow { sharp_turn.cos() } else { -1.0 },
            dropped_repeats: points.first().map_or(0.0, |oldest| (repeats(oldest) / U_PERIOD) as i64 as f64 * U_PERIOD),
        }
    }

    /// Where in `points` this place in the walk is. It may be out of range.
    #[inline(always)]
    pub fn index(&self, place: usize) -> usize {
        self.start.wrapping_add(place.wrapping_mul(self.stride))
    }
}

/// How many repeats of the texture the emitter had passed at a point's birth.
#[inline(always)]
pub(super) fn repeats(point: &RibbonPoint) -> f64 {
    if point.tiling.x > 0.0 { point.birth_distance / f64::from(point.tiling.x) } else { 0.0 }
}

/// What the walk carries from point to point.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub length: f64,
    pub limit: f32,
    /// The last cross direction, before `side` turned it over.
    pub across: Vec3,
    pub side: f32,
    pub is_cut: bool,
}

impl Walk {
    pub const START: Self = Self { length: 0.0, limit: f32::INFINITY, across: Vec3::ZERO, side: 1.0, is_cut: false };
}
