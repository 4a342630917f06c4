//! How each kind of white water moves and fades.

use moonwake::prelude::*;

/// The albedo of thrown water as it leaves the hull, and as it falls back clear. White would glare under the sidelights.
const THROWN: [Vec3; 2] = [vec3(1.3, 1.5, 1.6), vec3(0.12, 0.4, 0.55)];

/// The albedo and the opacity of foam through its life. From dusk on it is dimmest where the lamps are nearest.
pub type Fade = [(f32, Vec4); 5];
pub const WASH: Fade = [
    (0.0, vec4(0.55, 0.62, 0.65, 1.0)),
    (0.08, vec4(0.7, 0.8, 0.85, 1.0)),
    (0.25, vec4(1.6, 1.7, 1.7, 0.95)),
    (0.6, vec4(3.0, 2.7, 2.2, 0.7)),
    (1.0, vec4(3.0, 2.7, 2.2, 0.0)),
];
pub const ARM: Fade = [
    (0.0, vec4(2.2, 2.0, 2.0, 0.6)),
    (0.16, vec4(0.7, 0.7, 1.1, 1.0)),
    (0.23, vec4(1.6, 1.6, 1.5, 1.0)),
    (0.6, vec4(3.6, 3.2, 2.6, 0.85)),
    (1.0, vec4(3.6, 3.2, 2.6, 0.0)),
];
pub const WATERLINE: Fade = [
    (0.0, vec4(4.0, 4.3, 4.3, 0.1)),
    (0.25, vec4(0.7, 1.1, 1.4, 0.9)),
    (0.47, vec4(0.3, 0.5, 1.0, 0.8)),
    (0.6, vec4(5.6, 4.8, 3.6, 1.0)),
    (1.0, vec4(1.6, 1.6, 1.4, 0.0)),
];

/// The same style before the lamps are lit, when all of it can be white.
pub fn by_day(style: &Style) -> Style {
    Style { color: fading([1.7, 1.5].map(Vec3::splat), [1.0, 1.0, 0.7, 0.0]), ..style.clone() }
}

/// White water that goes from one albedo to another, and through these opacities at even steps of its life.
/// Heaped or flying water catches a low light that a flat sheet would miss, which an albedo over 1 stands in for.
fn fading<const N: usize>([first, last]: [Vec3; 2], opacities: [f32; N]) -> Animated<Vec4> {
    let keys = steps(N as u32 - 1)
        .zip(opacities)
        .map(|(life, opacity)| (life, first.lerp(last, life.powf(0.3)).extend(opacity)));
    // It comes in quickly, or a ribbon would start with a cut edge.
    let keys = keys.map(|(life, color)| (life.max(0.04), color));
    Animated::keyed([(0.0, first.extend(0.0))].into_iter().chain(keys).collect::<Vec<_>>())
}

/// Foam on the water, which runs to starboard at this speed. It spreads from one half-width to another, quickly at first.
pub fn lying(texture: Handle<Texture>, fade: Fade, speed: f32, lifetime: f32, [first, last]: [f32; 2]) -> Emitter {
    let style = Style {
        size: Animated::keyed([0.0, 0.15, 0.4, 0.7, 1.0].map(|life: f32| (life, first.lerp(last, life.powf(0.75))))),
        color: Animated::keyed(fade),
        texture: Some(texture),
        softness: Some(0.02),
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
        size: Animated::keyed([(0.0, 0.16), (0.25, 0.36), (1.0, 0.42)]),
        color: fading([vec3(4.0, 4.0, 3.6), vec3(0.02, 0.2, 0.5)], [1.0, 1.0, 0.7, 0.35, 0.0]),
        texture: Some(texture),
        softness: Some(0.04),
        ..Style::default()
    };
    Emitter {
        duration: 1.3,
        rate: 30.0.into(),
        lifetime: 0.72.into(),
        velocity: surging(velocity),
        inherit_velocity: 0.3,
        gravity: Vec3::NEG_Y * 5.5,
        drag: 1.2,
        style: style.into(),
        ..Emitter::default()
    }
}

/// Mist and drops, thrown from a box with these sides. They grow to this radius.
pub fn splashes(texture: Handle<Texture>, velocity: Vec3, sides: Vec3, radius: f32) -> Emitter {
    let style = Style {
        size: Animated::keyed([(0.0, 0.5 * radius), (0.5, radius), (1.0, radius)]).varied(0.5, 1.2),
        color: fading(THROWN, [1.0, 1.0, 0.8, 0.0]),
        texture: Some(texture),
        softness: Some(0.05),
        spin: 40.0,
        stretch: 0.04,
        ..Style::default()
    };
    Emitter { rate: 36.0.into(), style: style.into(), ..thrown(velocity, sides) }
}

fn thrown(velocity: Vec3, sides: Vec3) -> Emitter {
    Emitter {
        duration: 1.3,
        shape: Shape::Box(sides),
        lifetime: Animated::from(0.8).varied(0.7, 1.0),
        velocity: surging(velocity),
        spread: 0.8.into(),
        inherit_velocity: 0.5,
        gravity: Vec3::NEG_Y * 4.5,
        drag: 1.0,
        ..Emitter::default()
    }
}

/// Single drops, which fly higher than the mist and are drawn out by their speed.
pub fn drops(velocity: Vec3, sides: Vec3) -> Emitter {
    let style = Style {
        size: Animated::from(0.011).varied(0.4, 1.3),
        color: fading([1.6, 1.0].map(Vec3::splat), [1.0, 1.0, 0.9, 0.0]),
        stretch: 0.008,
        ..Style::default()
    };
    Emitter { rate: 90.0.into(), spread: 1.1.into(), style: style.into(), ..thrown(velocity, sides) }
}
