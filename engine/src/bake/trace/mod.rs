//! Rays against the faces that block light, from either side. They go in packets, which are fastest when their rays
//! run close together.

mod packet;
mod tree;

use fearless_simd::dispatch;
use glam::Vec3;

pub(super) use self::packet::Packet;
use self::tree::Tree;
use super::level::Level;

/// Rays in a packet.
pub(super) const LANES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub origin: Vec3,
    /// Distances are in units of its length.
    pub direction: Vec3,
    pub reach: f32,
}

impl Ray {
    #[inline]
    pub fn endless(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction, reach: f32::INFINITY }
    }

    /// It stops just short, as `end` may lie on a surface.
    #[inline]
    pub fn between(origin: Vec3, end: Vec3) -> Self {
        Self { origin, direction: end - origin, reach: 0.9999 }
    }

    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub face: u32,
    /// The barycentric weights.
    pub at: Vec3,
    pub distance: f32,
    pub is_back: bool,
}

pub(super) struct Tracer<'a> {
    pub level: &'a Level<'a>,
    tree: Tree,
    /// The widest vectors that this processor has.
    simd: fearless_simd::Level,
}

impl<'a> Tracer<'a> {
    pub fn new(level: &'a Level<'a>) -> Self {
        Self { level, tree: Tree::new(level), simd: fearless_simd::Level::new() }
    }

    /// Finds which rays are blocked.
    pub fn find_any(&self, packet: &mut Packet) {
        dispatch!(self.simd, simd => packet.traverse::<_, false>(simd, &self.tree, self.level));
    }

    /// Finds what each ray hits first.
    pub fn find_nearest(&self, packet: &mut Packet) {
        dispatch!(self.simd, simd => packet.traverse::<_, true>(simd, &self.tree, self.level));
    }

    /// Tells `answer` for each ray, with its tag and in order, whether nothing blocks it.
    pub fn each_clear<T: Copy>(&self, rays: impl Iterator<Item = (T, Ray)>, mut answer: impl FnMut(T, bool)) {
        in_packets(rays, |packet| self.find_any(packet), |tag, packet, lane| answer(tag, !packet.is_blocked(lane)));
    }

    /// Tells `answer` for each ray, with its tag and in order, what it hits first.
    pub fn each_hit<T: Copy>(&self, rays: impl Iterator<Item = (T, Ray)>, mut answer: impl FnMut(T, Option<Hit>)) {
        in_packets(rays, |packet| self.find_nearest(packet), |tag, packet, lane| answer(tag, packet.hit(lane)));
    }
}

fn in_packets<T: Copy>(
    rays: impl Iterator<Item = (T, Ray)>,
    trace: impl Fn(&mut Packet),
    mut answer: impl FnMut(T, &Packet, usize),
) {
    let (mut packet, mut tags, mut count) = (Packet::default(), [None; LANES], 0);
    let mut flush = |packet: &mut Packet, tags: &[Option<T>]| {
        trace(packet);
        tags.iter().flatten().enumerate().for_each(|(lane, &tag)| answer(tag, packet, lane));
        packet.clear();
    };
    rays.for_each(|(tag, ray)| {
        packet.set(count, ray);
        (tags[count], count) = (Some(tag), (count + 1) % LANES);
        if count == 0 {
            flush(&mut packet, &tags);
        }
    });
    if count > 0 {
        flush(&mut packet, &tags[..count]);
    }
}
