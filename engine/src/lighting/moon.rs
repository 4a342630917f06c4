//! The moon's face, generated from where its seas and ray craters lie.

use glam::{UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;

use crate::assets::Texture;
use crate::geometry::{Random, fractal_noise, noise, smoothstep};

const SIDE: u32 = 256;
const RADIUS_KM: f32 = 1737.0;

/// Latitude and longitude (east positive) in degrees, and width in kilometres. Procellarum and the
/// band of Frigoris are far from round, so each is a chain of discs.
const SEAS: [(f32, f32, f32); 19] = [
    (18.4, -57.4, 1400.0),
    (38.0, -58.0, 800.0),
    (0.0, -44.0, 850.0),
    (55.0, -28.0, 230.0),
    (57.5, -14.0, 240.0),
    (56.0, 1.4, 250.0),
    (56.5, 16.0, 240.0),
    (55.0, 30.0, 220.0),
    (32.8, -15.6, 1120.0),
    (-7.8, 51.3, 910.0),
    (8.5, 31.4, 870.0),
    (-21.3, -16.6, 715.0),
    (28.0, 17.5, 710.0),
    (17.0, 59.1, 500.0),
    (-24.4, -38.6, 390.0),
    (-10.0, -23.1, 380.0),
    (-15.2, 35.5, 330.0),
    (13.3, 3.6, 245.0),
    (7.5, -30.9, 510.0),
];

/// Tycho and Copernicus: as above, and then the length of their rays.
const RAY_CRATERS: [(f32, f32, f32, f32); 2] = [(-43.3, -11.2, 85.0, 1300.0), (9.6, -20.1, 96.0, 520.0)];

/// With north up, east right, and the Earth along +Z.
fn on_globe(latitude: f32, longitude: f32) -> Vec3 {
    Vec3::Z.rotate_x(-latitude.to_radians()).rotate_y(longitude.to_radians())
}

/// The square root of the disc's brightness, with north at v = 0. The corners repeat the limb.
pub(crate) fn moon_face() -> Texture {
    let seas = SEAS.map(|(latitude, longitude, width)| (on_globe(latitude, longitude), width / 2.0 / RADIUS_KM));
    let globe_at = |x: u32, y: u32| {
        let disc = ((Vec2::new(x as f32, (SIDE - 1 - y) as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0).clamp_length_max(1.0);
        disc.extend((1.0 - disc.length_squared()).max(0.0).sqrt())
    };
    let mut face: Vec<f32> = (0..SIDE * SIDE)
        .into_par_iter()
        .map(|index| {
            let point = globe_at(index % SIDE, index / SIDE);
            let (ragged, mottled) =
                (fractal_noise(point.truncate() * 7.0, 64, 4, 1), fractal_noise(point.truncate() * 3.0, 64, 3, 5));
            // Summed, so that neighbouring seas run into each other.
            let near = |&(centre, radius): &(Vec3, f32)| smoothstep(1.35, 0.5, point.distance(centre) / radius);
            let depth: f32 = seas.iter().map(near).sum();
            let sea = smoothstep(0.1, 0.85, depth * (1.0 + 0.9 * ragged));
            let rayed: f32 = RAY_CRATERS.iter().map(|crater| rays(point, crater)).sum();
            0.8 - sea * (0.29 + 0.08 * mottled) + 0.05 * ragged + 0.04 * mottled + rayed
        })
        .collect();

    let mut random = Random::new(7);
    for _ in 0..3000 {
        let direction = random.direction();
        let centre = direction.with_z(direction.z.abs());
        let radius = (8.0 + 55.0 * random.unit().powi(10)) / RADIUS_KM;
        let pixels = |middle: f32| {
            let pixel = |disc: f32| (disc * 0.5 + 0.5) * SIDE as f32;
            pixel(middle - 1.5 * radius) as u32..(pixel(middle + 1.5 * radius).ceil() as u32).min(SIDE)
        };
        for y in pixels(-centre.y) {
            for x in pixels(centre.x) {
                let out = globe_at(x, y).distance(centre) / radius;
                face[(y * SIDE + x) as usize] *=
                    1.0 + 0.09 * smoothstep(0.45, 0.0, (out - 1.0).abs()) - 0.05 * smoothstep(0.8, 0.3, out);
            }
        }
    }
    Texture::data(SIDE, |uv| Vec4::splat(face[(uv * SIDE as f32).as_uvec2().dot(UVec2::new(1, SIDE)) as usize]))
}

fn rays(point: Vec3, &(latitude, longitude, width, length): &(f32, f32, f32, f32)) -> f32 {
    let offset = point - on_globe(latitude, longitude);
    let kilometres = offset.length() * RADIUS_KM;
    let streaks = noise(offset.truncate().normalize_or_zero() * 5.0, 64, 2).max(0.0);
    0.2 * smoothstep(width * 1.3, width * 0.4, kilometres) + 0.24 * streaks * smoothstep(length, 0.0, kilometres)
}
