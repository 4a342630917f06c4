//! Dune grass, shrubs and ferns.

use moonwake::prelude::*;

use super::palm::{Detail, frond};
use crate::scenery::kit::face;

/// Marram: blades that fan out and bleach toward their tips. Seen from near, they arch.
pub fn tuft(detail: Detail, random: &mut Random) -> Mesh {
    let count = if detail == Detail::Near { 13 } else { 4 };
    let blade = |index: u32| {
        let (out, height) = (Vec3::Z.rotate_y(index as f32 * 2.4), random.range(0.5..0.85));
        let (spread, across) =
            (0.12 + 0.6 * index as f32 / count as f32, out.cross(Vec3::Y).rotate_y(random.range(-1.0..1.0)));
        let (root, knee) = (out * 0.06 - Vec3::Y * 0.15, out * spread * 0.45 + Vec3::Y * height * 0.55);
        let tip = out * spread * 1.2 + vec3(-0.12, height * (1.1 - 0.5 * spread), 0.0);
        match detail {
            Detail::Near => face(&[knee - across * 0.024, root, knee + across * 0.024, tip]),
            Detail::Middling => face(&[root - across * 0.11, root + across * 0.11, tip]),
        }
    };
    let tuft: Mesh = (0..count).map(blade).collect();
    tuft.painted(|point| vec3(0.08, 0.16, 0.03).lerp(vec3(0.4, 0.46, 0.12), smoothstep(0.0, 0.8, point.y)))
}

/// About a metre in radius: broad leaves that overlap like shingles on a dark heart.
pub fn shrub(detail: Detail, random: &mut Random) -> Mesh {
    let (count, size) = if detail == Detail::Near { (72, 0.34) } else { (18, 0.52) };
    let green = vec3(0.07, 0.19, 0.045).lerp(vec3(0.18, 0.27, 0.05), random.unit());
    let heart = Mesh::lathe(&[(0.0, 0.7), (0.55, 0.48), (0.78, 0.0), (0.7, -0.6)], 5);
    let mut shrub = heart.painted(|point| green * (0.5 + 0.4 * point.y));
    for index in 0..count {
        let up = (index as f32 + 0.5) / count as f32;
        let out = vec3(0.0, up, (1.0 - up * up).sqrt()).rotate_y(index as f32 * 2.4);
        let root = out * vec3(0.66, 0.68, 0.66) * random.range(0.9..1.15);
        let along = (out.with_y(0.1) + random.direction() * 0.6).normalize() * size * random.range(0.9..1.3);
        let width = along.cross(Vec3::Y + out).normalize_or_zero() * size * 0.33;
        let knee = root + along * 0.55 + Vec3::Y * size * 0.15;
        let mut leaf = face(&[root, knee + width, root + along - Vec3::Y * size * 0.15, knee - width]);

        // Shaded partly as one rounded mass.
        leaf.normals.iter_mut().for_each(|normal| *normal = (*normal + out).normalize_or(out));
        shrub.append(leaf.colored(green * (0.7 + 0.5 * up) * random.range(0.85..1.15)));
    }
    shrub
}

/// A rosette of fronds, about a metre in radius.
pub fn fern() -> Mesh {
    let one = |index: u32| {
        let color = vec3(0.12, 0.27, 0.04).lerp(vec3(0.04, 0.15, 0.04), index as f32 / 8.0);
        frond(1.2, 1.55 - 0.08 * index as f32, 13, Detail::Middling, color)
            .transformed(Transform::default().rotated(Quat::from_rotation_y(index as f32 * 2.4)))
    };
    (0..8).map(one).collect()
}
