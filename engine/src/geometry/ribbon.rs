//! Turns a trail's points into a strip of triangles. The manual's page on trails states the rules.

mod block;
mod lanes;
mod walk;

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use self::block::Block;
use self::lanes::BLOCK_POINTS;
use self::walk::{Job, Walk};

/// A ribbon of at least this many blocks is built that many at a time, on all cores, whose caches hold them.
const ROUND_BLOCKS: usize = 64;

/// The most neighbours on each side that smoothing takes in.
pub(crate) const MAX_SMOOTHING: u32 = 3;

thread_local! {
    /// Kept between builds only for its memory.
    static BLOCKS: Cell<Vec<Block>> = const { Cell::new(Vec::new()) };
}

/// Which way a ribbon's width lies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Facing {
    /// Across both the path and the line of sight.
    #[default]
    Camera,
    /// Along each point's own X axis.
    Arbitrary,
    /// Flat on the sea, riding its waves.
    Surface,
}

/// The distance that u measures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TrailMode {
    /// 0: the length walked, so the pattern shifts as points come and go.
    #[default]
    Sliding,
    /// Any other number: the birth distance, so the pattern lies still in the world.
    Wake,
}

/// How the path is smoothed, and from which end it is walked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SmoothingMode {
    /// 0: not smoothed, and walked from the newest point.
    #[default]
    Off,
    /// 1: smoothed, and walked from the newest point.
    Smooth,
    /// 2: smoothed, narrowed on sharp turns, and walked from the oldest point.
    Narrow,
}

/// One point of a ribbon, which gives two vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RibbonPoint {
    /// In the world.
    pub position: Vec3,
    /// In metres.
    pub half_width: f32,
    /// Linear colour and opacity.
    pub color: Vec4,
    /// How far the emitter had travelled when the point was born, in metres.
    pub birth_distance: f64,
    /// x is the length of one repeat of the texture, and y picks its span across the ribbon.
    pub tiling: Vec2,
    /// The point's own X axis in the world, of unit length. Only [`Facing::Arbitrary`] uses it.
    pub axis: Vec3,
}

/// A point's two vertices as they are uploaded, with what they share stored once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VertexPair {
    /// Midway between them, in the world.
    pub centre: Vec3,
    /// Along the ribbon.
    pub u: f32,
    /// From the centre to the second vertex. The first lies opposite.
    pub reach: Vec3,
    /// v runs from half of this below 0.5 to half of it above.
    pub v_span: f32,
    /// Linear colour and opacity.
    pub color: Vec4,
}

/// What holds for every ribbon in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RibbonFrame {
    /// Where it is seen from.
    pub eye: Vec3,
    /// `trails.smoothing`: the neighbours on each side in the moving average, up to 3.
    pub smoothing: u32,
    /// `trails.sharp_turn`: a joint that turns by more than this is sharp, in degrees.
    pub sharp_turn: f32,
}

/// How a ribbon is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ribbon {
    /// Which way the width lies.
    pub facing: Facing,
    /// The distance that u measures.
    pub mode: TrailMode,
    /// How it is smoothed, and from which end it is walked.
    pub smoothing_mode: SmoothingMode,
    /// The greatest length that is drawn, in metres. 0 or less draws all of it.
    pub cutoff: f32,
}

impl Ribbon {
    /// Replaces `pairs` with one for each of `points` that the walk reaches, in the walk's order.
    /// `points` stand oldest first. A long ribbon is built on all cores, with the same result.
    pub fn build(&self, points: &[RibbonPoint], frame: &RibbonFrame, pairs: &mut Vec<VertexPair>) {
        match points.len() >= ROUND_BLOCKS * BLOCK_POINTS {
            // From outside the pool, this thread would sleep and wake twice in each round.
            true => rayon::scope(|_| self.build_rounds(points, frame, pairs, true)),
            false => self.build_rounds(points, frame, pairs, false),
        }
    }

    fn build_rounds(&self, points: &[RibbonPoint], frame: &RibbonFrame, pairs: &mut Vec<VertexPair>, is_long: bool) {
        let round_blocks = if is_long { ROUND_BLOCKS } else { 1 };
        let job = Job::new(*self, points, frame, round_blocks * BLOCK_POINTS);
        let (mut walk, mut blocks, mut done) = (Walk::START, BLOCKS.take(), 0);
        blocks.resize_with(blocks.len().max(round_blocks), Block::default);
        // Each round fetches the next into the cache, and nothing has fetched the first.
        (0..points.len().min(BLOCK_POINTS)).for_each(|place| prefetch_index(points, job.index(place)));
        while done < points.len() && !walk.is_cut {
            let (round, first) = (&mut blocks[..(points.len() - done).div_ceil(BLOCK_POINTS).min(round_blocks)], done);

            // Only the walk needs the points in order, and it is the least of the three steps.
            let measure = |(index, block): (usize, &mut Block)| block.measure(&job, first + index * BLOCK_POINTS);
            match is_long {
                true => round.par_iter_mut().enumerate().for_each(measure),
                false => measure((0, &mut round[0])),
            }
            done += round.iter_mut().map(|block| block.walk(&job, &mut walk)).sum::<usize>();
            pairs.resize(pairs.len().max(done), VertexPair::zeroed());
            let write = |(pairs, block): (&mut [VertexPair], &Block)| block.write(&job, pairs);
            match is_long {
                true => pairs[first..done].par_chunks_mut(BLOCK_POINTS).zip(&*round).for_each(write),
                false => write((&mut pairs[first..done], &round[0])),
            }
        }
        pairs.truncate(done);
        BLOCKS.set(blocks);
    }
}
