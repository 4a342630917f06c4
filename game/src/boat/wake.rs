//! The foam that the boat leaves, and the spray from its bow.

use moonwake::prelude::*;

use super::Boat;
use super::hull::STERN;
use crate::the;

/// Marks the emitters of spray.
struct Spray;

/// Streaky foam, thick along both edges and down the middle. It repeats along u.
pub fn foam() -> Texture {
    Texture::color(256, |uv| {
        let lace = 1.0 - 2.0 * fractal_noise(uv * vec2(11.0, 12.0), 11, 4, 12).abs();
        let out = (uv.y * 2.0 - 1.0).abs() + 0.13 * noise(uv * 5.0, 5, 13);
        let thickness = 0.35 + 0.45 * smoothstep(0.3, 0.0, (out - 0.68).abs()) + 0.4 * smoothstep(0.35, 0.0, out);
        Vec3::ONE.extend(smoothstep(0.75, 1.75, lace + thickness) * smoothstep(0.9, 0.7, out))
    })
}

pub fn spawn(world: &mut World, boat: Entity, foam: Handle<Texture>) {
    // Heaped foam catches a low light that a flat sheet would miss, which a colour over 1 stands in for.
    let white = |opacity| Vec3::splat(1.25).extend(opacity);
    // Each spreads quickly at first and then slowly, and thins as it does.
    for (name, start, lifetime, tile_length, [first, last], opacity) in
        [("bow wave", -2.5, 2.0, 7.3, [0.7, 3.8], 0.8), ("wake", STERN - 0.4, 7.0, 6.0, [1.05, 2.7], 1.0)]
    {
        let style = Style {
            size: Animated::keyed(
                [0.0, 0.15, 0.4, 0.7, 1.0].map(|life: f32| (life, first.lerp(last, life.powf(0.75)))),
            ),
            color: Animated::keyed([(0.0, white(opacity)), (0.35, white(0.5 * opacity)), (1.0, white(0.0))]),
            texture: Some(foam),
            softness: Some(0.1),
            ..Style::default()
        };
        let emitter = Emitter {
            rate_per_metre: 2.5.into(),
            lifetime: lifetime.into(),
            style: style.into(),
            ..Emitter::default()
        };
        let (facing, mode, smoothing_mode) = (Facing::Surface, TrailMode::Wake, SmoothingMode::Smooth);
        let trail = Trail {
            ribbon: Ribbon { facing, mode, smoothing_mode, cutoff: 0.0 },
            birth_tiling_size: (Vec3::X * tile_length).into(),
            attached: true,
            ..Trail::default()
        };
        world.spawn((Name::new(name), Parent(boat), Transform::at(Vec3::Z * start), emitter, trail));
    }

    for (name, side) in [("port spray", -1.0), ("starboard spray", 1.0)] {
        let style = Style {
            size: Animated::keyed([(0.0, 0.012), (1.0, 0.06)]).varied(0.5, 1.5),
            color: Animated::keyed([(0.0, white(0.6)), (0.4, white(0.22)), (1.0, white(0.0))]),
            stretch: 0.035,
            ..Style::default()
        };
        let emitter = Emitter {
            // The bow throws more as it meets each wave.
            duration: 1.3,
            rate_per_metre: Animated::keyed([(0.0, 35.0), (0.3, 80.0), (0.6, 40.0), (1.0, 35.0)]),
            shape: Shape::Box(vec3(0.15, 0.05, 1.3)),
            lifetime: Animated::from(0.6).varied(0.5, 1.0),
            velocity: Animated::keyed(
                [(0.0, 2.0), (0.3, 2.9), (1.0, 2.0)].map(|(life, up)| (life, vec3(side * 2.6, up, 0.0))),
            ),
            spread: 1.2.into(),
            inherit_velocity: 0.5,
            gravity: Vec3::NEG_Y * 9.81,
            drag: 0.7,
            style: style.into(),
            ..Emitter::default()
        };
        world.spawn((Name::new(name), Parent(boat), Transform::at(vec3(side * 0.8, 0.0, -1.4)), emitter, Spray));
    }
}

/// The bow throws spray only at speed.
pub fn churn(world: &mut World, _: &mut Context) {
    let is_fast = the::<Boat>(world).is_some_and(|boat| boat.speed > 3.0);
    world.query_mut::<&mut Emitter>().with::<&Spray>().into_iter().for_each(|emitter| emitter.enabled = is_fast);
}
