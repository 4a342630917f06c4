//! What shows that the drone is afloat: the rings that spread from it, and its lights in the water.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use super::{Drone, model};
use crate::{the, waves};

const RINGS: u32 = 6;
const ARCS: u32 = 64;

/// How long a ring lasts, in seconds, and its first and last radius, in metres.
const LIFETIME: f64 = 3.6;
const RADII: [f32; 2] = [0.42, 1.5];

/// A ring, with the share of a life by which it is ahead.
struct Ripple(f64);

/// The segments of its lights, in its own space. The sea mirrors only solid things, so these are laid on it.
struct Reflection(Vec<[Vec3; 2]>);

pub fn spawn(world: &mut World) {
    let lights = model::light_rings();
    world.spawn((
        Lines { glow: 5.0, width: 0.007, segments: Vec::with_capacity(lights.segments.len()), ..lights },
        Reflection(lights.segments),
    ));
    for ring in 0..RINGS {
        let look = Lines { least_opacity: 0.0, glow: 0.3, ..Lines::new(0.0, vec3(0.2, 0.32, 0.38)) };
        let look = Lines { segments: Vec::with_capacity(ARCS as usize), ..look };
        world.spawn((Ripple(f64::from(ring) / f64::from(RINGS)), look));
    }
}

/// Lays each ring on the waves. It thins and breaks up as it widens.
pub fn spread(world: &mut World, context: &mut Context) {
    let (waves, drone) = (waves(world), the::<Drone>(world).filter(|drone| drone.is_down));
    for (Ripple(lead), lines) in world.query_mut::<(&Ripple, &mut Lines)>() {
        lines.segments.clear();
        let Some(drone) = drone else { continue };
        let life = (context.time / LIFETIME + lead).fract() as f32;
        let unevenness = |turn: f32| noise(vec2(turn * 9.0, 20.0 * *lead as f32 + 1.5 * life), 9, 5);
        let point = |turn: f32| {
            let radius = RADII[0].lerp(RADII[1], life) + 0.018 * unevenness(turn);
            let point = drone.position.xz() + Vec2::from_angle(turn * TAU) * radius;
            point.extend(waves.height(point, context.time) + 0.02).xzy()
        };
        lines.width = 0.011 * smoothstep(0.0, 0.1, life) * (1.0 - life);
        let arcs = steps(ARCS).zip(steps(ARCS).skip(1)).filter(|&(from, _)| unevenness(from) < 0.5 - 0.55 * life);
        lines.segments.extend(arcs.map(|(from, to)| [point(from), point(to)]));
    }
}

/// Draws each light where the eye would see it in the water, as a level dash that the ripples shake.
pub fn mirror(world: &mut World, context: &mut Context) {
    let (waves, eye, aside) = (waves(world), context.view.position(), context.view.pose.x_axis.xz());
    let afloat = world.query_mut::<(&Drone, &Placement)>().into_iter().find(|(drone, _)| drone.is_down);
    let pose = afloat.map(|(_, placement)| placement.shown(context.blend));
    for (Reflection(lights), lines) in world.query_mut::<(&Reflection, &mut Lines)>() {
        lines.segments.clear();
        let Some(pose) = pose else { continue };
        lines.segments.extend(lights.iter().map(|&[light, _]| {
            let light = pose.transform_point3(light);
            let level = waves.height(light.xz(), context.time);
            let (low, high) = ((light.y - level).max(0.0), (eye.y - level).max(0.01));
            let point = light.xz().lerp(eye.xz(), low / (low + high));
            let shake = noise(point * 9.0 + (context.time % 64.0) as f32, 64, 6);
            [-1.0, 1.0].map(|end| {
                let point = point + aside * (0.05 * shake + end * (0.03 + 0.04 * shake).max(0.0));
                point.extend(waves.height(point, context.time) + 0.02).xzy()
            })
        }));
    }
}
