//! The foam that the boat leaves, and the spray from its bow.

use moonwake::prelude::*;

use super::hull::STERN;

/// Streaky foam, thick along both edges and down the middle. It repeats along u.
pub fn foam() -> Texture {
    Texture::color(256, |uv| {
        let lace = 1.0 - 2.0 * fractal_noise(uv * vec2(11.0, 12.0), 11, 4, 12).abs();
        let out = (uv.y * 2.0 - 1.0).abs() + 0.13 * noise(uv * 5.0, 5, 13);
        let thickness = 0.35 + 0.45 * smoothstep(0.3, 0.0, (out - 0.68).abs()) + 0.4 * smoothstep(0.35, 0.0, out);
        Vec3::ONE.extend(smoothstep(0.9, 1.85, lace + thickness) * smoothstep(0.9, 0.7, out))
    })
}

pub fn spawn(world: &mut World, boat: Entity, foam: Handle<Texture>) {
    let white = |opacity| Vec3::splat(0.8).extend(opacity);
    for (name, start, lifetime, look) in [
        ("wake", STERN - 0.3, 6.0, Look { size: [1.15, 2.6], color: [white(1.0), white(0.0)] }),
        ("bow wave", -2.4, 1.7, Look { size: [0.55, 3.4], color: [white(0.75), white(0.0)] }),
    ] {
        let mut trail = Trail::new(Ribbon { facing: Facing::Surface, tile_length: 6.0 }, 0.5, lifetime, look);
        trail.texture = Some(foam);
        world.spawn((Name::new(name), Parent(boat), Transform::at(Vec3::Z * start), trail));
    }

    for (name, side) in [("port spray", -1.0), ("starboard spray", 1.0)] {
        let emitter = Emitter {
            rate: 150.0,
            lifetime: 0.3..0.6,
            velocity: vec3(side * 1.7, 1.9, -1.8),
            spread: 1.3,
            motion: Motion { acceleration: Vec3::NEG_Y * 9.81, drag: 0.7 },
            look: Look { size: [0.035, 0.09], color: [white(0.8), white(0.1)] },
            owed: 0.0,
        };
        world.spawn((Name::new(name), Parent(boat), Transform::at(vec3(side * 0.45, 0.0, -2.0)), emitter));
    }
}
