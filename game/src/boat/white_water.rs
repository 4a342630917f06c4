//! How each kind of white water moves and fades.

use moonwake::prelude::*;

/// The albedo of thrown water as it leaves the hull, and as it falls back clear. White would glare under the sidelights.
const THROWN: [Vec3; 2] = [Vec3::splat(1.9), vec3(0.12, 0.36, 0.5)];

/// White water that goes from one albedo to another, and through these opacities at even steps of its life.
/// Heaped or flying water catches a low light that a flat sheet would miss, which an albedo over 1 stands in for.
fn fading<const N: usize>([first, last]: [Vec3; 2], opacities: [f32; N]) -> Animated<Vec4> {
    let keys = steps(N as u32 - 1)
        .zip(opacities)
        .map(|(life, opacity)| (life, first.lerp(last, life.powf(0.3)).extend(opacity)));
    Animated::keyed(keys.collect::<Vec<_>>())
}

/// Foam on the water, which runs to starboard at this speed. It spreads from one half-width to another, quickly at first.
pub fn lying(texture: Handle<Texture>, speed: f32, lifetime: f32, [first, last]: [f32; 2]) -> Emitter {
    let style = Style {
        size: Animated::keyed([0.0, 0.15, 0.4, 0.7, 1.0].map(|life: f32| (life, first.lerp(last, life.powf(0.75))))),
        color: fading([0.8, 1.35].map(Vec3::splat), [1.0, 0.9, 0.55, 0.0]),
        texture: Some(texture),
        softness: Some(0.1),
        ..Style::default()
    };
    Emitter {
        rate_per_metre: 2.0.into(),
        lifetime: lifetime.into(),
        velocity: (Vec3::X * speed).into(),
        drag: 0.25,
        style: style.into(),
        ..Emitter::default()
    }
}

/// The bow throws higher as it meets each wave.
fn surging(velocity: Vec3) -> Animated<Vec3> {
    Animated::keyed([(0.0, 0.95), (0.35, 1.15), (1.0, 0.95)].map(|(life, share)| (life, velocity * share)))
}

pub fn bow_wave(velocity: Vec3, texture: Handle<Texture>) -> Emitter {
    let style = Style {
        size: Animated::keyed([(0.0, 0.14), (0.25, 0.27), (1.0, 0.34)]),
        color: fading(THROWN, [1.0, 1.0, 0.8, 0.0]),
        texture: Some(texture),
        softness: Some(0.04),
        ..Style::default()
    };
    Emitter {
        duration: 1.3,
        rate: 30.0.into(),
        lifetime: 0.55.into(),
        velocity: surging(velocity),
        inherit_velocity: 0.3,
        gravity: Vec3::NEG_Y * 5.5,
        drag: 1.2,
        style: style.into(),
        ..Emitter::default()
    }
}

/// Froth and drops, thrown from a box with these sides. They grow to this radius.
pub fn splashes(texture: Handle<Texture>, velocity: Vec3, sides: Vec3, radius: f32) -> Emitter {
    let style = Style {
        size: Animated::keyed([(0.0, 0.5 * radius), (0.5, radius), (1.0, radius)]).varied(0.5, 1.2),
        color: fading(THROWN, [1.0, 1.0, 0.8, 0.0]),
        texture: Some(texture),
        softness: Some(0.05),
        spin: 40.0,
        ..Style::default()
    };
    Emitter {
        duration: 1.3,
        rate: 45.0.into(),
        shape: Shape::Box(sides),
        lifetime: Animated::from(0.8).varied(0.7, 1.0),
        velocity: surging(velocity),
        spread: 0.8.into(),
        inherit_velocity: 0.5,
        gravity: Vec3::NEG_Y * 4.5,
        drag: 1.0,
        style: style.into(),
        ..Emitter::default()
    }
}

/// Small heaps of froth, which go along with the foam and give it a height when it is seen from low down.
pub fn crests(texture: Handle<Texture>, speed: f32) -> Emitter {
    let style = Style {
        size: Animated::keyed([(0.0, 0.02), (0.25, 0.15), (0.6, 0.14), (1.0, 0.04)]).varied(0.4, 1.2),
        color: fading([0.8, 1.1].map(Vec3::splat), [1.0, 1.0, 0.9, 0.0]),
        texture: Some(texture),
        softness: Some(0.05),
        spin: 10.0,
        ..Style::default()
    };
    Emitter {
        rate: 32.0.into(),
        shape: Shape::Disc(if speed == 0.0 { 0.9 } else { 0.25 }),
        lifetime: Animated::from(3.2).varied(0.4, 1.0),
        velocity: (Vec3::X * speed).into(),
        drag: 0.25,
        style: style.into(),
        ..Emitter::default()
    }
}
