//! Rays that are aimed at the glows, most of them at those that are near and bright.

use std::f32::consts::PI;

use glam::Vec3;

use super::glows::{Cluster, Glows};
use super::sampling::dither;
use super::trace::{LANES, Ray, Tracer};
use crate::geometry::{Bounds, Random};
use crate::lighting::luminance;

/// An aimed ray brings at most about one part in this many of what a random ray can.
const CARE: f32 = 4.0;
/// Emitters are direct light, so their noise shows more.
const EMITTER_CARE: f32 = 16.0;

/// A point that takes light. A zero normal takes it from all sides.
#[derive(Clone, Copy, Default)]
pub(super) struct Receiver {
    /// What its light is reported under.
    pub slot: usize,
    /// Its place in its tile.
    pub lane: usize,
    pub position: Vec3,
    pub normal: Vec3,
}

/// Chooses among the glows for receivers that lie together.
pub(super) struct Aim<'a> {
    glows: &'a Glows,
    /// The clusters that may be seen, each with the lux that it and those before it may bring.
    clusters: Vec<(&'a Cluster, f32)>,
}

impl<'a> Aim<'a> {
    pub fn new(glows: &'a Glows) -> Self {
        Self { glows, clusters: Vec::new() }
    }

    /// Calls `add` with a receiver's slot, a direction, and the lux from there on a surface that faces it. The
    /// number of rays is in proportion to `random_rays`.
    pub fn cast(
        &mut self,
        tracer: &Tracer,
        receivers: &[Receiver],
        random_rays: u32,
        random: &mut Random,
        mut add: impl FnMut(usize, Vec3, Vec3),
    ) {
        let Some(root) = &self.glows.root else { return };
        let bounds = |part: fn(&Receiver) -> Vec3| Bounds::of(receivers.iter().map(part));
        self.clusters.clear();
        self.survey(
            root,
            &[bounds(|it| it.position), bounds(|it| it.normal)].map(|it| (it.centre(), it.size().length() / 2.0)),
        );
        let Some(&(_, total)) = self.clusters.last() else { return };
        let care = if self.glows.has_emitters { EMITTER_CARE } else { CARE };
        let lux_for_each_ray = PI * self.glows.threshold / random_rays as f32 / care;
        let rounds =
            ((total / lux_for_each_ray).ceil() as u32).clamp(1, (care * random_rays as f32 / 8.0).ceil() as u32);

        let Glows { pieces, sums, .. } = self.glows;
        let aimed = |(round, receiver): (u32, &Receiver)| {
            let part = ((dither(receiver.lane) ^ (7 * round % LANES as u32)) as f32 + random.unit()) / LANES as f32;
            let luck = (round as f32 + part) / rounds as f32 * total;
            let chosen = self.clusters.partition_point(|it| it.1 <= luck).min(self.clusters.len() - 1);
            let ((cluster, to), from) =
                (self.clusters[chosen], chosen.checked_sub(1).map_or(0.0, |it| self.clusters[it].1));
            let (before, power) = (sums[cluster.pieces.start], self.power(cluster));
            let within = before + f64::from((luck - from) / (to - from) * power);
            let passed = sums[cluster.pieces.start + 1..cluster.pieces.end].partition_point(|&sum| sum <= within);
            let piece = &pieces[cluster.pieces.start + passed];

            let chance = (to - from) / total * luminance(piece.intensity) / power;
            let (lux, direction) = piece.light(receiver.position);
            let is_seen = lux != Vec3::ZERO && direction.dot(receiver.normal) >= 0.0 && chance > 0.0;
            let ray = Ray::between(receiver.position, piece.position);
            is_seen.then(|| ((receiver.slot, direction, lux / (chance * rounds as f32)), ray))
        };
        let rays = (0..rounds).flat_map(|round| receivers.iter().map(move |it| (round, it))).filter_map(aimed);
        tracer.each_clear(rays, |(slot, direction, lux), is_clear| {
            if is_clear {
                add(slot, direction, lux);
            }
        });
    }

    fn power(&self, cluster: &Cluster) -> f32 {
        (self.glows.sums[cluster.pieces.end] - self.glows.sums[cluster.pieces.start]) as f32
    }

    /// Lists a cluster or, if it looks large, its halves. `spheres` lie around the receivers and their normals.
    fn survey(&mut self, cluster: &'a Cluster, spheres @ &[(centre, radius), (normal, spread)]: &[(Vec3, f32); 2]) {
        let (offset, slack) = (cluster.centre - centre, cluster.radius + radius);
        let distance = offset.length().max(1e-9);
        let most_cosine =
            |normal: Vec3, spread: f32| (normal.dot(offset) + slack) / distance + spread * (1.0 + slack / distance);
        let arriving = if normal == Vec3::ZERO { 1.0 } else { most_cosine(normal, spread).min(1.0) };
        let leaving = most_cosine(-cluster.normal, cluster.spread).min(1.0);
        if arriving <= 0.0 || leaving <= 0.0 {
            return;
        }
        match &cluster.halves {
            Some(halves) if cluster.radius > (0.35 * distance).max(0.5 * radius) => {
                halves.iter().for_each(|half| self.survey(half, spheres));
            }
            _ => {
                let lux = self.power(cluster) * arriving * leaving / (distance * distance).max(slack * slack / 4.0);
                let before = self.clusters.last().map_or(0.0, |last| last.1);
                self.clusters.extend((before + lux > before).then_some((cluster, before + lux)));
            }
        }
    }
}
