//! The tow line: a spring that only pulls, and that sags as far as its tension lets it.

use moonwake::prelude::*;

use super::Parasail;
use crate::boat::TOW_POINT;
use crate::scenery::floor_height;
use crate::{Boat, pose_of, the, waves};

/// Unstretched, in metres.
pub const LINE_LENGTH: f32 = 25.0;

/// The pilot's acceleration for each metre of stretch, and for each metre a second of stretching.
const STIFFNESS: f32 = 25.0;
const DAMPING: f32 = 6.0;

/// The line's whole weight, as the acceleration that it would give the pilot.
const WEIGHT: f32 = 3.0;

const COLOR: Vec3 = vec3(0.85, 0.66, 0.4);

/// The share of that colour that it keeps after dark, and the cd/m² that it glows with.
const NIGHT_PALENESS: f32 = 0.1;
const GLOW: f32 = 0.3;

const SEGMENTS: u32 = 24;

/// The line from the boat to the pilot's chest. A component, on the entity named `tow line`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TowLine {
    /// How much is paid out, in metres.
    pub length: f32,
    /// The acceleration that it gives the pilot, in metres a second squared.
    pub pull: Vec3,
    /// How far its middle hangs below the straight line, in metres.
    pub sag: f32,
    /// At the boat and at the pilot, after the last step and the one before.
    ends: [[Vec3; 2]; 2],
}

pub fn spawn(world: &mut World) {
    let look = Lines { least_opacity: 0.9, ..Lines::new(0.02, COLOR) };
    world.spawn((Name::new("tow line"), TowLine { length: LINE_LENGTH, sag: 0.6, ..TowLine::default() }, look));
}

/// Finds the line's pull and sag from where its ends are.
pub fn tow(world: &mut World, context: &mut Context) {
    let (Some(hull), Some(parasail)) = (pose_of::<Boat>(world), the::<Parasail>(world)) else { return };
    let ends = [hull.matrix().transform_point3(TOW_POINT), parasail.position];
    for line in world.query_mut::<&mut TowLine>() {
        line.ends = [ends, if context.time == 0.0 { ends } else { line.ends[0] }];
        let [span, span_before] = line.ends.map(|[boat, pilot]| boat.distance(pilot));
        // Once the pilot is down the winch runs free.
        if parasail.landed_for.is_some() {
            line.length = line.length.max(span + 0.3);
        }
        let (stretch, stretching) = (span - line.length, (span - span_before) / context.dt);
        let tension = if stretch > 0.0 { (STIFFNESS * stretch + DAMPING * stretching).max(0.0) } else { 0.0 };
        line.pull = (ends[0] - ends[1]).normalize_or_zero() * tension;

        // Both are a parabola's: the first under that tension, the second with that much line to spare.
        let sag = (WEIGHT * span / (8.0 * tension.max(4.0))).max((0.375 * span * (-stretch).max(0.0)).sqrt());
        line.sag = line.sag.lerp(sag, if sag < line.sag { 8.0 } else { 2.0 } * context.dt);
    }
}

/// Lays the line out for the moment shown. Where it would sink, it lies on the water or the sand.
pub fn hang(world: &mut World, context: &mut Context) {
    let (waves, sun) = (waves(world), context.resource::<Sky>().sun);
    for (line, lines) in world.query_mut::<(&TowLine, &mut Lines)>() {
        let [boat, pilot] = [0, 1].map(|end| line.ends[1][end].lerp(line.ends[0][end], context.blend));
        // Lines are lit alike from every side, but against the sun a rope shows the side that is in shade.
        let toward_sun = (boat.midpoint(pilot) - context.view.position()).normalize_or_zero().dot(sun.direction());
        lines.color = COLOR * (1.0 - 0.85 * smoothstep(0.45, 0.75, toward_sun) * sun.illuminance.min(1.0));
        // The stern light is an arm's length from it, and would burn a pale rope white.
        let paleness = NIGHT_PALENESS.lerp(1.0, (sun.illuminance / Luminary::SUN.illuminance).min(1.0));
        (lines.color, lines.glow) = (lines.color * paleness, GLOW / paleness);
        lines.segments.clear();
        lines.add_path(steps(SEGMENTS).map(|t| {
            let point = boat.lerp(pilot, t) - Vec3::Y * 4.0 * line.sag * t * (1.0 - t);
            point.with_y(point.y.max(floor_height(point.xz()).max(waves.height(point.xz(), context.time)) + 0.04))
        }));
    }
}
