//! What shows that the drone is afloat: the froth that clings to it, and the rings that spread from it.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

use super::Drone;
use crate::boat::foam::{BAND, band, lace};
use crate::the;

const RINGS: u32 = 4;
const ARCS: u32 = 32;

/// How long a ring takes to spread, in seconds, and its first and last radius, in metres.
const SPREADING: f64 = 4.4;
const RADII: [f32; 2] = [0.6, 1.6];

/// The radius of the middle of the froth, and its half-width.
const FROTH: [f32; 2] = [0.42, 0.36];

/// A ribbon that lies in a circle round the drone.
enum Ripple {
    Froth,
    /// With the share of its spreading by which it is ahead.
    Ring(f64),
}

/// The textures of the froth and of a ring.
pub fn load(assets: &mut Assets) -> [Handle<Texture>; 2] {
    [froth, ring].map(|paint| assets.textures.add(band(512, paint)))
}

fn froth(along: f32, across: f32) -> Vec4 {
    let clots = 0.72 + 0.5 * noise(vec2(along * 7.0, across), 7, 6);
    let density = clots * smoothstep(1.0, 0.3, across.abs()) * seam(along);
    // White would be pink under the beacon.
    lace(vec2(along * 20.0, across * 2.6), 20, density) * vec4(0.55, 0.9, 1.0, 1.0)
}

/// A pale crest between dark troughs, which comes and goes along its length.
fn ring(along: f32, across: f32) -> Vec4 {
    let wave = (1.5 * PI * (across + 0.45 * noise(vec2(along * 9.0, 0.5), 9, 5))).cos();
    let strength =
        smoothstep(-0.45, 0.5, noise(vec2(along * 8.0, across * 0.9), 8, 7)) * smoothstep(1.0, 0.3, across.abs());
    (vec3(0.45, 0.8, 0.9) * smoothstep(-0.3, 1.0, wave)).extend(strength * wave * wave * seam(along))
}

/// Fades a ribbon out where its ends meet.
fn seam(along: f32) -> f32 {
    smoothstep(0.5, 0.45, (along - 0.5).abs())
}

pub fn spawn(world: &mut World, [froth, ring]: [Handle<Texture>; 2]) {
    let rings = (0..RINGS).map(|index| (Ripple::Ring(f64::from(index) / f64::from(RINGS)), ring));
    for (ripple, texture) in rings.chain([(Ripple::Froth, froth)]) {
        let style = Style { size: 1.0.into(), texture: Some(texture), softness: Some(0.01), ..Style::default() };
        let (look, mut points) = (Look { scale: 0.0, ..Look::new(style.clone()) }, TrailPoints::default());
        for along in steps(ARCS) {
            points.particles.push(Particle {
                position: Vec3::ZERO,
                velocity: Vec3::ZERO,
                age: 0.0,
                lifetime: f32::MAX,
            });
            points.motions.push(Motion { acceleration: Vec3::ZERO, drag: 0.0 });
            points.looks.push(look.clone());
            points.origins.push(PointOrigin { distance: along.into(), tiling: vec2(1.0, -BAND), axis: Vec3::X });
        }
        let ribbon = Ribbon { facing: Facing::Surface, mode: TrailMode::Wake, ..Ribbon::default() };
        let emitter = Emitter { enabled: false, style: style.into(), ..Emitter::default() };
        world.spawn((ripple, Transform::default(), emitter, Trail { ribbon, points, ..Trail::default() }));
    }
}

/// Lays each ribbon round the drone once it is down. A ring broadens and fades as it spreads.
pub fn spread(world: &mut World, context: &mut Context) {
    let Some(drone) = the::<Drone>(world).filter(|drone| drone.is_down) else { return };
    for (ripple, trail) in world.query_mut::<(&Ripple, &mut Trail)>() {
        let ([radius, half_width], opacity, start) = match *ripple {
            Ripple::Froth => (FROTH, 1.0, 0.65),
            Ripple::Ring(lead) => {
                let life = (context.time / SPREADING + lead).fract() as f32;
                let opacity = 0.6 * smoothstep(0.0, 0.15, life) * smoothstep(1.0, 0.3, life);
                ([RADII[0].lerp(RADII[1], life), 0.11 + 0.12 * life], opacity, lead as f32)
            }
        };
        for ((particle, look), along) in trail.points.particles.iter_mut().zip(&mut trail.points.looks).zip(steps(ARCS))
        {
            particle.position = drone.position + Vec3::X.rotate_y((start + along) * TAU) * radius;
            (look.scale, look.tint.w) = (half_width, opacity);
        }
    }
}
