//! Finds the exposure that suits a scene's own lights, by measuring them on its surfaces.
//!
//! Each lumen that lands has one vote, so a vast dark plain does not open the exposure until the lit part
//! burns out, and it does not matter whether lamps have three candela or thirty thousand.

use std::collections::HashMap;
use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};
use hecs::{Entity, World};
use rayon::prelude::*;

use super::Scene;
use crate::assets::Assets;
use crate::geometry::Mesh;
use crate::lighting::{DirectionalLight, Exposure, Light, Luminary, Sector, SectorMask};
use crate::systems::{Model, Placement, Skin, SkinOf};

/// About how many triangles are measured in all.
const TRIANGLES: usize = 8192;

/// The share of the light that lands on surfaces dimmer than the one that the exposure is set for.
const DIMMER_SHARE: f32 = 0.8;

/// A surface this near a lamp is its shade or its bulb, and may burn out: in metres, but at most
/// this share of the scene's diagonal.
const FITTING: (f32, f32) = (0.5, 0.05);

/// Only the light of this many of the strongest lamps votes, though the rest add to what it finds.
const VOTERS: usize = 24;

/// A triangle is halved at most this often, which takes a kilometre down to a few centimetres.
const MAX_SPLITS: u32 = 30;

struct Lamp {
    light: Light,
    position: Vec3,
    local_from_world: Quat,
    sector: SectorMask,
}

struct Lights {
    /// The strongest first.
    lamps: Vec<Lamp>,
    /// Toward each directional light, with its lux.
    suns: Vec<(Vec3, Vec3)>,
    /// In metres.
    fitting: f32,
}

/// A triangle in the world, whose front winds counter-clockwise.
#[derive(Clone, Copy)]
struct Patch {
    corners: [Vec3; 3],
    /// How many times its own area it stands for.
    weight: f32,
    two_sided: bool,
}

/// `world` holds the scene as it starts.
pub(super) fn exposure(scene: &Scene, world: &World, assets: &Assets) -> Exposure {
    // The sun and the moon look as they do on the beach, where night is dark.
    let (sun, moon) = (scene.sky.sun.illuminance, scene.sky.moon.illuminance);
    let overhead = sun.max(moon / Luminary::MOON.illuminance * Luminary::SUN.illuminance);
    let ambient = &scene.environment.ambient;
    let all_around =
        ambient.map.as_ref().map_or(PI * ambient.color.max_element(), |map| map.illuminance * ambient.intensity);
    let metered = if scene.has_lights() { meter(scene, world, assets) } else { 0.0 };
    let lux =
        Some(overhead.max(all_around).max(metered)).filter(|lux| lux.is_normal()).unwrap_or(Luminary::SUN.illuminance);
    Exposure { ev100: Exposure::suiting(lux).ev100.clamp(-20.0, 30.0) }
}

/// The illuminance of the scene's well-lit surfaces, in lux.
fn meter(scene: &Scene, world: &World, assets: &Assets) -> f32 {
    let lights = Lights::of(world, FITTING.0.min(FITTING.1 * scene.bounds.size().length()));
    let read = |patch| {
        let mut readings = Vec::new();
        lights.read(patch, MAX_SPLITS, &mut readings);
        readings
    };
    let mut readings: Vec<(f32, f32)> = patches(world, assets).into_par_iter().flat_map_iter(read).collect();
    readings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut rest = f64::from(DIMMER_SHARE) * readings.iter().map(|reading| f64::from(reading.1)).sum::<f64>();
    let found = readings.iter().find(|(_, lumens)| {
        rest -= f64::from(*lumens);
        rest <= 0.0
    });
    // With no lit surface, as over an empty sea, it is the strongest light's from two metres.
    let lamps = lights.lamps.iter().map(|lamp| lamp.light.intensity / 4.0);
    let strongest = lamps.chain(lights.suns.iter().map(|sun| sun.1.max_element())).fold(0.0, f32::max);
    found.map_or(strongest, |reading| reading.0)
}

impl Lights {
    fn of(world: &World, fitting: f32) -> Self {
        let lamp = |(light, placement, sector): (&Light, &Placement, Option<&Sector>)| Lamp {
            light: *light,
            position: placement.position(),
            local_from_world: placement.now.to_scale_rotation_translation().1.inverse(),
            sector: sector.map_or(SectorMask::ALL_ROUND, |sector| sector.mask),
        };
        let sun = |(light, placement): (&DirectionalLight, &Placement)| {
            (placement.now.z_axis.normalize_or_zero().into(), light.color * light.illuminance)
        };
        let mut lamps: Vec<_> = world.query::<(&Light, &Placement, Option<&Sector>)>().iter().map(lamp).collect();
        lamps.sort_by(|a, b| b.light.intensity.total_cmp(&a.light.intensity));
        Self { lamps, suns: world.query::<(&DirectionalLight, &Placement)>().iter().map(sun).collect(), fitting }
    }

    /// Adds the lux and the lumens on each part of a patch, which is split until the light on it is about even.
    fn read(&self, mut patch: Patch, splits: u32, readings: &mut Vec<(f32, f32)>) {
        let side = |corner: usize| patch.corners[corner].distance(patch.corners[(corner + 1) % 3]);
        let longest = (0..3).max_by(|&a, &b| side(a).total_cmp(&side(b))).unwrap_or(0);
        patch.corners.rotate_left(longest);
        let [a, b, c] = patch.corners;
        let centre = (a + b + c) / 3.0;
        let voters = &self.lamps[..self.lamps.len().min(VOTERS)];
        let nearest = voters.iter().map(|lamp| lamp.position.distance(centre)).fold(f32::INFINITY, f32::min);
        if splits > 0 && a.distance(b) > 0.7 * nearest.max(self.fitting) {
            for corners in [[a, a.midpoint(b), c], [a.midpoint(b), b, c]] {
                self.read(Patch { corners, ..patch }, splits - 1, readings);
            }
        } else if nearest > self.fitting {
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            for normal in [normal].into_iter().chain(patch.two_sided.then_some(-normal)) {
                let lumens = self.lux(voters, centre, normal) * twice_area / 2.0 * patch.weight;
                readings.extend(lumens.is_normal().then(|| (self.lux(&self.lamps, centre, normal), lumens)));
            }
        }
    }

    /// In the strongest channel, which is the one that would burn out.
    fn lux(&self, lamps: &[Lamp], point: Vec3, normal: Vec3) -> f32 {
        let from_lamp = |lamp: &Lamp| {
            let offset = point - lamp.position;
            let share = f32::from(lamp.sector.touches(offset, 0.0)) * normal.dot(-offset.normalize_or_zero()).max(0.0);
            lamp.light.illuminance(lamp.local_from_world * offset) * share
        };
        let suns = self.suns.iter().map(|&(toward, lux)| lux * normal.dot(toward).max(0.0));
        let reaches = |lamp: &&Lamp| lamp.position.distance_squared(point) < lamp.light.range.powi(2);
        lamps.iter().filter(reaches).map(from_lamp).chain(suns).sum::<Vec3>().max_element()
    }
}

/// Triangles that stand for every lit surface.
fn patches(world: &World, assets: &Assets) -> Vec<Patch> {
    let mut models = world.query::<(Entity, &Model, &Placement, Option<&SkinOf>)>();
    let each = (TRIANGLES / models.iter().len().max(1)).max(2);
    let (mut samples, mut patches) = (HashMap::new(), Vec::new());
    for (entity, model, placement, skin_of) in &mut models {
        let material = assets.materials.get(model.material).filter(|material| !material.unlit);
        let (Some(mesh), Some(material)) = (assets.meshes.get(model.mesh), material) else { continue };
        let skin = world.get::<&Skin>(skin_of.map_or(entity, |skin| skin.0)).ok();
        let placed = |vertex: usize| {
            let bent = skin.as_ref().zip(mesh.joints.get(vertex)).map(|(skin, bound)| {
                let joint = |joint: u16| skin.matrices().get(usize::from(joint)).unwrap_or(&Affine3A::IDENTITY);
                let pulls = bound.joints.into_iter().zip(bound.weights);
                pulls.map(|(index, weight)| joint(index).transform_point3(mesh.positions[vertex]) * weight).sum()
            });
            placement.now.transform_point3(bent.unwrap_or(mesh.positions[vertex]))
        };
        let is_mirrored = placement.now.matrix3.determinant() < 0.0;
        for &([a, b, c], weight) in &*samples.entry(model.mesh.key).or_insert_with(|| sample(mesh, each)) {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] }.map(placed);
            patches.push(Patch { corners, weight, two_sided: material.two_sided });
        }
    }
    patches
}

/// At most about `count` triangles, at even steps of area, each with how many times its area it stands for.
fn sample(mesh: &Mesh, count: usize) -> Vec<([usize; 3], f32)> {
    let area = |triangle: [usize; 3]| {
        let [a, b, c] = triangle.map(|vertex| mesh.positions[vertex]);
        f64::from((b - a).cross(c - a).length())
    };
    let step = mesh.triangles().map(area).sum::<f64>() / count as f64;
    let mut passed = step / 2.0;
    let choose = |triangle| {
        let area = area(triangle);
        let steps = ((passed + area) / step).floor();
        passed += area - steps * step;
        (steps >= 1.0).then(|| (triangle, (steps * step / area) as f32))
    };
    mesh.triangles().filter_map(choose).collect()
}
