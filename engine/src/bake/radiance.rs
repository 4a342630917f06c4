//! The light that comes back along a ray: from the sky, from emission, and from what has been baked so far.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::glows::Glows;
use super::level::Face;
use super::raster::blend;
use super::sampling::Hemisphere;
use super::sources::Source;
use super::trace::{Hit, LANES, Packet, Ray};
use super::{BakedSky, Site};
use crate::geometry::Random;

/// The lights of one layer, or those that never change.
#[derive(Clone, Copy)]
pub(super) struct Lights<'a> {
    pub sources: &'a [Source],
    pub sky: Option<&'a BakedSky>,
    /// Whether emissive surfaces count.
    pub emission: bool,
}

impl Lights<'_> {
    /// Whether some light is found only by gathering.
    pub fn are_spread(&self) -> bool {
        self.emission || self.sky.is_some()
    }
}

/// How bright each surface is, in cd/m².
pub(super) struct Shine<'a> {
    pub site: &'a Site<'a>,
    pub lights: Lights<'a>,
    /// What each texel sends back. Empty before the first bounce.
    pub texels: Vec<Vec3>,
    /// How often what arrives may have bounced.
    pub bounces: u32,
}

impl Shine<'_> {
    /// What a point gives off by itself, and what its texel sends back.
    #[inline]
    pub fn of(&self, face: &Face, at: Vec3, is_back: bool) -> Vec3 {
        let texel = face.places.filter(|_| !is_back).map(|places| self.site.sheet.index_at(blend(places, at)));
        self.emitted(face, at, is_back) + texel.and_then(|index| self.texels.get(index)).unwrap_or(&Vec3::ZERO)
    }

    #[inline]
    fn emitted(&self, face: &Face, at: Vec3, is_back: bool) -> Vec3 {
        let level = self.site.tracer.level;
        if self.lights.emission && level.emits(face, is_back) { level.emission(face, at) } else { Vec3::ZERO }
    }

    /// What arrives along each of the first `count` rays of a traced packet, but for the part that `glows` brings.
    pub fn arrivals(&self, packet: &Packet, count: usize, glows: &Glows, random: &mut Random) -> [Vec3; LANES] {
        let (level, mut arrivals, mut paths) = (self.site.tracer.level, [Vec3::ZERO; LANES], Paths::default());
        for (lane, arrival) in arrivals.iter_mut().enumerate().take(count) {
            let Some(hit) = packet.hit(lane) else {
                *arrival = self.sky(packet.ray(lane).direction);
                continue;
            };
            let face = &level.faces[hit.face as usize];
            *arrival = glows.remainder(self.of(face, hit.at, hit.is_back), face, hit.distance);
            if self.bounces > 0 && (hit.is_back || face.places.is_none()) {
                paths[lane] = self.stop(hit, Vec3::ONE);
            }
        }
        for bounces_left in (0..self.bounces).rev() {
            if paths.iter().all(Option::is_none) {
                break;
            }
            self.light_paths(&paths, &mut arrivals, random);
            if bounces_left > 0 || self.lights.are_spread() {
                paths = self.extend_paths(&paths, &mut arrivals, bounces_left > 0, glows, random);
            }
        }
        arrivals
    }

    fn sky(&self, direction: Vec3) -> Vec3 {
        match self.lights.sky {
            None => Vec3::ZERO,
            Some(BakedSky { radiance, .. }) if radiance.len() == 1 => radiance[0],
            Some(BakedSky { size, radiance }) => {
                let uv =
                    Vec2::new(direction.x.atan2(-direction.z) / TAU + 0.5, direction.y.clamp(-1.0, 1.0).acos() / PI);
                let pixel = (uv * size.as_vec2()).as_uvec2().min(size - 1);
                radiance[pixel.y as usize * size.x as usize + pixel.x as usize]
            }
        }
    }
}

/// Where a ray has met a surface with no lightmap to read, and goes on as a path.
#[derive(Clone, Copy)]
struct Stop {
    position: Vec3,
    normal: Vec3,
    /// The share of the light here that reaches the path's start.
    share: Vec3,
    /// From the last stop, in metres.
    distance: f32,
}

type Paths = [Option<Stop>; LANES];

impl Shine<'_> {
    fn stop(&self, hit: Hit, share: Vec3) -> Option<Stop> {
        let (level, side) = (self.site.tracer.level, if hit.is_back { -1.0 } else { 1.0 });
        let face = &level.faces[hit.face as usize];
        let (normal, share) = (face.normal * side, share * level.albedo(face, hit.at));
        // Off the edge, which may lie in another face.
        let position = blend(face.corners, hit.at.lerp(Vec3::splat(1.0 / 3.0), 1e-3)) + normal * face.lift;
        (share != Vec3::ZERO).then_some(Stop { position, normal, share, distance: hit.distance })
    }

    /// Lights each stop by one source, which is chosen by its importance.
    fn light_paths(&self, paths: &Paths, arrivals: &mut [Vec3; LANES], random: &mut Random) {
        let (mut packet, mut lights) = (Packet::default(), [Vec3::ZERO; LANES]);
        for (lane, &Stop { position, normal, share, distance }) in stops(paths) {
            let (mut total, mut chosen, mut luck) = (0.0, None, random.unit());
            for source in self.lights.sources {
                let importance = source.importance(position, normal);
                if importance > 0.0 {
                    total += importance;
                    let chance = importance / total;
                    (chosen, luck) = if luck <= chance {
                        (Some((source, importance)), luck / chance)
                    } else {
                        (chosen, (luck - chance) / (1.0 - chance))
                    };
                }
            }
            let Some((source, importance)) = chosen else { continue };
            // The hot spot right beside a lamp is hit too seldom from afar, and would leave blotches.
            let calm = source.lamp().map_or(1.0, |lamp| {
                (100.0 * lamp.position.distance_squared(position) / (distance * distance)).min(1.0)
            });
            lights[lane] = share * source.irradiance(position, normal) * (calm * total / importance / PI);
            if source.casts_shadows {
                packet.set(lane, source.ray(position, Vec2::ZERO));
            }
        }
        self.site.tracer.find_any(&mut packet);
        let in_shadow = 1.0 - self.site.settings.shadow_strength;
        (0..LANES)
            .for_each(|lane| arrivals[lane] += lights[lane] * if packet.is_blocked(lane) { in_shadow } else { 1.0 });
    }

    /// Sends a ray on from each stop, adds what it finds, and gives the next stops.
    fn extend_paths(
        &self,
        paths: &Paths,
        arrivals: &mut [Vec3; LANES],
        may_bounce: bool,
        glows: &Glows,
        random: &mut Random,
    ) -> Paths {
        let onward = |(lane, stop): (usize, &Stop)| -> ((usize, Vec3, Vec3), Ray) {
            let spot = Vec2::from_angle(random.unit() * TAU) * random.unit().sqrt();
            let ray = Hemisphere::at(stop.position, stop.normal, stop.normal).ray(Hemisphere::raise(spot));
            ((lane, stop.share, ray.direction), ray)
        };
        let mut next = Paths::default();
        self.site.tracer.each_hit(stops(paths).map(onward), |(lane, share, direction), hit| {
            let Some(hit) = hit else { return arrivals[lane] += share * self.sky(direction) };
            let face = &self.site.tracer.level.faces[hit.face as usize];
            let radiance = if may_bounce { Self::of } else { Self::emitted }(self, face, hit.at, hit.is_back);
            arrivals[lane] += share * glows.calmed(radiance);
            if hit.is_back || face.places.is_none() {
                next[lane] = self.stop(hit, share);
            }
        });
        next
    }
}

fn stops(paths: &Paths) -> impl Iterator<Item = (usize, &Stop)> {
    paths.iter().enumerate().filter_map(|(lane, stop)| Some((lane, stop.as_ref()?)))
}
