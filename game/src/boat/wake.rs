//! The foam that the boat leaves, and the wave and the spray that its bow throws.

use moonwake::prelude::*;

use super::Boat;
use super::hull::STERN;
use crate::the;

/// Marks what is thrown only at speed.
struct Spray;

#[derive(Clone, Copy)]
pub struct WakeTextures {
    foam: Handle<Texture>,
    sheet: Handle<Texture>,
    mist: Handle<Texture>,
}

pub fn load(assets: &mut Assets) -> WakeTextures {
    let [foam, sheet, mist] = [(256, foam as fn(Vec2) -> f32), (256, sheet), (128, mist)]
        .map(|(side, opacity)| assets.textures.add(Texture::color(side, |uv| Vec3::ONE.extend(opacity(uv)))));
    WakeTextures { foam, sheet, mist }
}

/// Streaky foam, thick along both edges and down the middle. It repeats along u.
fn foam(uv: Vec2) -> f32 {
    let lace = 1.0 - 2.0 * fractal_noise(uv * vec2(11.0, 12.0), 11, 4, 12).abs();
    let out = (uv.y * 2.0 - 1.0).abs() + 0.13 * noise(uv * 5.0, 5, 13);
    let thickness = 0.35 + 0.45 * smoothstep(0.3, 0.0, (out - 0.68).abs()) + 0.4 * smoothstep(0.35, 0.0, out);
    smoothstep(0.75, 1.75, lace + thickness) * smoothstep(0.9, 0.7, out)
}

/// Thrown water: whole in the middle, and torn into fingers and then drops toward its edges. It repeats along u.
fn sheet(uv: Vec2) -> f32 {
    let out = (uv.y * 2.0 - 1.0).abs();
    let fingers = fractal_noise(vec2(uv.x * 12.0 + 2.5 * out, uv.y * 3.0), 12, 4, 14);
    let drops = noise(uv * vec2(96.0, 48.0), 96, 15);
    let body = smoothstep(0.95, 0.1, out - 0.6 * fingers - 0.7 * out * drops);
    body * (0.75 + 0.4 * fingers).min(1.0) * smoothstep(1.0, 0.8, out)
}

/// A puff of mist, full of fine drops.
fn mist(uv: Vec2) -> f32 {
    let cloud = smoothstep(0.95, 0.0, (uv * 2.0 - 1.0).length());
    let drops = smoothstep(0.42, 0.62, noise(uv * 38.0, 38, 16));
    cloud * (0.3 + 0.35 * fractal_noise(uv * 4.0, 4, 3, 17)).max(0.0) + 0.6 * drops * cloud.sqrt()
}

/// White water that goes from one albedo to another, and through these opacities at even steps of its life.
/// Heaped or flying water catches a low light that a flat sheet would miss, which an albedo over 1 stands in for.
fn fading<const N: usize>([first, last]: [f32; 2], opacities: [f32; N]) -> Animated<Vec4> {
    let keys = steps(N as u32 - 1)
        .zip(opacities)
        .map(|(life, opacity)| (life, Vec3::splat(first.lerp(last, life.sqrt())).extend(opacity)));
    Animated::keyed(keys.collect::<Vec<_>>())
}

/// A ribbon from `place` on the boat, already as long as if the boat had been under way for a while.
fn ribbon(
    boat: &Boat,
    place: Transform,
    emitter: Emitter,
    facing: Facing,
    tile_length: f32,
) -> (Transform, Emitter, Trail) {
    let (turn, velocity) = (Quat::from_rotation_y(boat.heading), (boat.ahead() * boat.speed).extend(0.0).xzy());
    let (start, lifetime) = (boat.position.extend(0.0).xzy() + turn * place.translation, emitter.lifetime.at(0.0));
    let thrown = turn * place.rotation * emitter.velocity.at(0.0) + velocity * emitter.inherit_velocity;
    let (motion, mut points) = (Motion { acceleration: emitter.gravity, drag: emitter.drag }, TrailPoints::default());
    for age in steps(40).rev().skip(1).map(|life| life * lifetime) {
        let mut particle = Particle { position: start - velocity * age, velocity: thrown, age: 0.0, lifetime };
        particle.advance(&motion, age);
        points.particles.push(particle);
        points.motions.push(motion);
        points.looks.push(Look::new(emitter.style.clone()));
        let (distance, axis) = (f64::from(-boat.speed * age), turn * place.rotation * Vec3::X);
        points.origins.push(PointOrigin { distance, tiling: Vec2::X * tile_length, axis });
    }
    let trail = Trail {
        ribbon: Ribbon { facing, mode: TrailMode::Wake, smoothing_mode: SmoothingMode::Smooth, cutoff: 0.0 },
        birth_tiling_size: (Vec3::X * tile_length).into(),
        attached: true,
        points,
        ..Trail::default()
    };
    (place, emitter, trail)
}

pub fn spawn(world: &mut World, hull: Entity, boat: &Boat, textures: WakeTextures) {
    // Each spreads quickly at first and then slowly, and thins as it does.
    for (name, start, lifetime, tile_length, [first, last]) in
        [("bow foam", -2.6, 1.8, 5.3, [0.8, 4.2]), ("wake", STERN - 0.4, 7.0, 6.0, [1.05, 2.7])]
    {
        let widths = [0.0, 0.15, 0.4, 0.7, 1.0].map(|life: f32| (life, first.lerp(last, life.powf(0.75))));
        let style = Style {
            size: Animated::keyed(widths),
            color: fading([0.85, 1.25], [1.0, 0.7, 0.35, 0.0]),
            texture: Some(textures.foam),
            softness: Some(0.1),
            ..Style::default()
        };
        let emitter = Emitter {
            rate_per_metre: 2.5.into(),
            lifetime: lifetime.into(),
            style: style.into(),
            ..Emitter::default()
        };
        let (place, emitter, trail) =
            ribbon(boat, Transform::at(Vec3::Z * start), emitter, Facing::Surface, tile_length);
        world.spawn((Name::new(name), Parent(hull), place, emitter, trail));
    }

    for (wave, spray, side) in [("port bow wave", "port spray", -1.0), ("starboard bow wave", "starboard spray", 1.0)] {
        // The sheet leans outward, as the hull's flare does.
        let place = Transform::at(vec3(side * 0.22, 0.0, -2.65)).rotated(Quat::from_rotation_z(side * 0.75));
        let emitter = bow_wave(place.rotation.inverse() * vec3(side * 3.8, 1.75, 0.0), textures.sheet);
        let (place, emitter, trail) = ribbon(boat, place, emitter, Facing::Arbitrary, 2.0);
        world.spawn((Name::new(wave), Parent(hull), place, emitter, trail, Spray));
        let (place, emitter) = (Transform::at(vec3(side * 0.7, 0.12, -2.1)), bow_spray(side, textures.mist));
        world.spawn((Name::new(spray), Parent(hull), place, emitter, Spray));
    }
}

/// The bow throws higher as it meets each wave.
fn surging(velocity: Vec3) -> Animated<Vec3> {
    Animated::keyed([(0.0, 0.95), (0.35, 1.15), (1.0, 0.95)].map(|(life, share)| (life, velocity * share)))
}

fn bow_wave(velocity: Vec3, texture: Handle<Texture>) -> Emitter {
    let style = Style {
        size: Animated::keyed([(0.0, 0.14), (0.25, 0.33), (1.0, 0.45)]),
        color: fading([1.4, 0.3], [1.0, 0.75, 0.22, 0.0]),
        texture: Some(texture),
        softness: Some(0.15),
        ..Style::default()
    };
    Emitter {
        duration: 1.3,
        rate: 30.0.into(),
        lifetime: 0.75.into(),
        velocity: surging(velocity),
        inherit_velocity: 0.1,
        gravity: Vec3::NEG_Y * 5.5,
        drag: 1.2,
        style: style.into(),
        ..Emitter::default()
    }
}

fn bow_spray(side: f32, texture: Handle<Texture>) -> Emitter {
    let style = Style {
        size: Animated::keyed([(0.0, 0.15), (1.0, 0.45)]).varied(0.7, 1.2),
        color: fading([1.4, 0.4], [0.0, 0.6, 0.22, 0.0]),
        texture: Some(texture),
        softness: Some(0.2),
        spin: 40.0,
        ..Style::default()
    };
    Emitter {
        duration: 1.3,
        rate: 12.0.into(),
        shape: Shape::Box(vec3(0.1, 0.05, 0.4)),
        lifetime: Animated::from(0.8).varied(0.7, 1.0),
        velocity: surging(vec3(side * 2.2, 1.6, 0.0)),
        spread: 0.5.into(),
        inherit_velocity: 0.35,
        gravity: Vec3::NEG_Y * 4.5,
        drag: 1.0,
        style: style.into(),
        ..Emitter::default()
    }
}

/// The bow throws water only at speed.
pub fn churn(world: &mut World, _: &mut Context) {
    let is_fast = the::<Boat>(world).is_some_and(|boat| boat.speed > 3.0);
    world.query_mut::<&mut Emitter>().with::<&Spray>().into_iter().for_each(|emitter| emitter.enabled = is_fast);
}
