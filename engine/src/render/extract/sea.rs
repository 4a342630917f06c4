//! The sea's uniforms, and the part of its mesh that is in view.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use hecs::World;
use moonwake_shaders::constants::{SEA_RING_SCALE, SEA_WEDGE_COLUMNS};

use crate::ecs::Simulation;
use crate::geometry::View;
use crate::render::shared::{FrameUniforms, rows};
use crate::settings::SEA_DETAIL;
use crate::systems::{KeepsSeaOut, Placement, Sea};

/// Wedges in a full turn of the mesh, at each level of detail.
const WEDGES: [u32; 3] = [24, 36, 48];

/// How far above the highest swell the sand is wet, in metres.
const SWASH: f32 = 0.1;

/// A sea's mesh is rings of square cells around the eye, cut into wedges.
pub(in crate::render) struct SeaMesh {
    pub rings: u32,
    /// Those in view, from +X toward +Z. They may run on past a full turn.
    pub wedges: Range<u32>,
    /// The share of the picture's height that is all above the horizon.
    pub top: f32,
}

impl SeaMesh {
    pub fn most_rings() -> u32 {
        rings(WEDGES[WEDGES.len() - 1])
    }
}

/// Fills in the uniforms for the world's sea, if it has one.
pub(super) fn extract(
    uniforms: &mut FrameUniforms,
    simulation: &Simulation,
    view: &View,
    blend: f32,
) -> Option<SeaMesh> {
    let (world, detail) = (&simulation.world, simulation.settings.get(&SEA_DETAIL));
    uniforms.wet_height = -1e5;
    let sea = world.query::<&Sea>().iter().next().copied()?;
    let (wedges, amplitudes) = (WEDGES[detail as usize - 1], sea.waves.0.map(|swell| swell.amplitude));
    *uniforms = FrameUniforms {
        swell: sea.waves.at(simulation.shown_seconds(blend)),
        sea_color: sea.color,
        sea_chop: sea.chop,
        sea_absorption: sea.absorption,
        wet_height: 0.7 * amplitudes.iter().sum::<f32>() + SWASH,
        sea_wind: sea.waves.0[0].wave_vector.normalize_or(Vec2::X),
        sea_ring_step: ring_step(wedges),
        sea_crest_scale: amplitudes.iter().map(|amplitude| amplitude * amplitude).sum::<f32>().max(1e-6).sqrt().recip(),
        dry_box_from_world: rows(&dry_box(world, view.position(), blend)),
        ..*uniforms
    };

    // Rays through the picture's top corners climb by `rise` more than those through its bottom ones.
    let (right, up) = (uniforms.right * uniforms.half_extent.x, uniforms.up * uniforms.half_extent.y);
    let (highest, rise) = (uniforms.forward.y + up.y - right.y.abs(), 2.0 * up.y);
    let top = if rise > 0.0 { (highest / rise).clamp(0.0, 1.0) } else { 0.0 };
    let corners = [right + up, right - up, up - right, -right - up].map(|corner| (uniforms.forward + corner).xz());
    Some(SeaMesh { rings: rings(wedges), wedges: wedges_between(corners, uniforms.forward.xz(), wedges), top })
}

/// The logarithm of the ratio between neighbouring rings near the eye, which is also a cell's angle.
fn ring_step(wedges: u32) -> f32 {
    TAU / (wedges * SEA_WEDGE_COLUMNS) as f32
}

/// How many rings it takes from the horizon to within a metre of the eye.
fn rings(wedges: u32) -> u32 {
    ((SEA_RING_SCALE as f32 + 1.0).ln() / ring_step(wedges)) as u32 + 2
}

/// The wedges that level directions around `middle` span; all of them if those lie on every side.
fn wedges_between(directions: [Vec2; 4], middle: Vec2, count: u32) -> Range<u32> {
    if directions.iter().any(|direction| direction.dot(middle) <= 0.0) {
        return 0..count;
    }
    let angles = directions.map(|direction| middle.angle_to(direction));
    let wedge_at = |angle: f32| ((middle.to_angle() + angle + TAU) / TAU * count as f32) as u32;
    let (first, last) =
        (wedge_at(angles.into_iter().fold(PI, f32::min)), wedge_at(angles.into_iter().fold(-PI, f32::max)));
    first % count..first % count + last - first + 1
}

/// Takes the nearest box that keeps the sea out to a cube from -1 to 1, or else everything to outside that cube.
fn dry_box(world: &World, eye: Vec3, blend: f32) -> Affine3A {
    let mut query = world.query::<(&KeepsSeaOut, &Placement)>();
    let boxes = query.iter().map(|(KeepsSeaOut(bounds), placement)| {
        placement.shown(blend) * Affine3A::from_translation(bounds.centre()) * Affine3A::from_scale(bounds.size() / 2.0)
    });
    let distance = |dry: &Affine3A| eye.distance(dry.translation.into());
    let nearest = boxes.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|dry| dry.inverse());
    nearest.filter(Affine3A::is_finite).unwrap_or(Affine3A { translation: Vec3::splat(2.0).into(), ..Affine3A::ZERO })
}
