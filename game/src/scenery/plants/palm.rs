//! Coconut palms, and ferns.

use moonwake::prelude::*;

use crate::scenery::kit::{GOLDEN_ANGLE, grained, limb};

/// How closely a palm will be seen.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Near,
    Middling,
}

/// The middle and the radius of a trunk from the origin to `reach`, `t` of the way up. It leaves the ground leaning,
/// and curves up toward the light.
pub fn spine(reach: Vec3, t: f32) -> (Vec3, f32) {
    ((reach * t * (1.65 - 0.65 * t)).with_y(reach.y * t), 0.105 + 0.07 * (1.0 - t) + 0.13 * (1.0 - t).powi(12))
}

pub fn trunk(reach: Vec3, detail: Detail) -> Mesh {
    let (rings, sides) = if detail == Detail::Near { (20, 6) } else { (5, 4) };
    let mut path = vec![(Vec3::NEG_Y * 0.6, 0.36)];
    let mut colors = vec![0.6];
    for (ring, t) in steps(rings).enumerate() {
        // Each fallen frond leaves a scar: a lip with a dark groove above it.
        let is_groove = detail == Detail::Near && ring % 2 == 1;
        let t = if is_groove { t - 0.7 / rings as f32 } else { t };
        let (middle, radius) = spine(reach, t);
        path.push((middle, radius * if is_groove { 0.9 } else { 1.04 }));
        colors.push(if is_groove { 0.62 } else { 1.0 });
    }
    let mut trunk = grained(&path, sides);
    let bark = |shade: f32| vec![(vec3(0.36, 0.28, 0.2) * shade).extend(1.0); sides as usize + 1];
    trunk.colors = colors.into_iter().flat_map(bark).collect();

    let boss = limb(&[spine(reach, 0.92).0, reach + Vec3::Y * 0.25], &[0.1, 0.24, 0.03], 2, sides);
    trunk.append(boss.colored(vec3(0.17, 0.12, 0.04)));
    let nuts = if detail == Detail::Near { 4 } else { 0 };
    for nut in 0..nuts {
        let place = reach + vec3(0.25, -0.36 - 0.05 * (nut % 2) as f32, 0.0).rotate_y(nut as f32 * 1.3);
        trunk.append(Mesh::ellipsoid(vec3(0.13, 0.16, 0.13), 6).moved(place).colored(vec3(0.2, 0.2, 0.04)));
    }
    trunk
}

/// One of `parts` interleaved shares of the fronds, which grow from the origin. The oldest hang lowest and are brown.
pub fn crown(detail: Detail, part: usize, parts: usize) -> Mesh {
    let (count, leaflets) = (17, if detail == Detail::Near { 13 } else { 6 });
    let one = |index: usize| {
        let (age, mut random) = (index as f32 / (count - 1) as f32, Random::new(index as u64));
        let green = vec3(0.13, 0.25, 0.035).lerp(vec3(0.045, 0.14, 0.03), age) * random.range(0.85..1.2);
        let color = green.lerp(vec3(0.26, 0.17, 0.05), smoothstep(0.88, 1.0, age));
        let length = spline(&[2.3, 3.5, 3.7, 3.4, 2.7], age) * random.range(0.92..1.08);
        frond(length, 1.4 - 1.85 * age, leaflets, detail, color)
            .transformed(Transform::default().rotated(Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE)))
    };
    (part..count).step_by(parts).map(one).collect()
}

/// The point `t` of the way along a rib of length 1 that leaves along +Z at `rise` radians, and droops.
fn rib(rise: f32, t: f32) -> Vec3 {
    let heading = |t: f32| Vec3::Z.rotate_x((0.9 + 0.45 * rise) * 1.25 * t.powf(1.5) - rise);
    (0..8).map(|step| heading(t * (step as f32 + 0.5) / 8.0)).sum::<Vec3>() * t / 8.0
}

/// A rib with a row of leaflets hanging from each side.
fn frond(length: f32, rise: f32, leaflets: u32, detail: Detail, color: Vec3) -> Mesh {
    let mut random = Random::new(rise.to_bits().into());
    let at = |t: f32| rib(rise, t) * length;
    let stations: Vec<f32> = steps(leaflets).map(|t| 0.12 + 0.88 * t).collect();
    // Neighbours share the vertices on the rib.
    let mut frond =
        Mesh { positions: stations.iter().map(|&t| at(t)).collect(), ..Mesh::default() }.colored(color * 1.15);
    let mut add = |point: Vec3, color: Vec3| {
        frond.positions.push(point);
        frond.colors.push(color.extend(1.0));
        frond.positions.len() as u32 - 1
    };
    let stalk = [-0.014, 0.014].map(|across| add(Vec3::X * across * length, color * 1.5));
    let mut indices = vec![stalk[0], 1, stalk[1]];
    for (leaflet, side) in (0..leaflets).flat_map(|leaflet| [(leaflet, -1.0), (leaflet, 1.0)]) {
        let t = stations[leaflet as usize];
        let (root, along) = (at(t), at(stations[leaflet as usize + 1]) - at(t));
        let reach = length * 0.26 * spline(&[0.5, 0.95, 1.0, 0.8, 0.45], t) * random.range(0.9..1.1);
        let out = (Vec3::X * side + along.normalize() * (0.3 + 1.1 * t * t)).normalize() * reach;
        let tone = color * random.range(0.85..1.15);
        let tip = root + along * 0.5 + out * 0.8 - Vec3::Y * reach * random.range(0.45..0.75);
        let tip = add(tip, tone * vec3(1.7, 1.25, 1.0));
        let mut corners = match detail {
            Detail::Near => {
                let knee = add(root + along * 0.95 + out * 0.42 - Vec3::Y * reach * 0.1, tone);
                vec![leaflet, leaflet + 1, knee, leaflet, knee, tip]
            }
            Detail::Middling => vec![leaflet, leaflet + 1, tip],
        };
        if side < 0.0 {
            corners.reverse();
        }
        indices.extend(corners);
    }
    Mesh { indices, ..frond }.smoothed()
}

/// A rosette of fronds, about a metre in radius.
pub fn fern() -> Mesh {
    let one = |index: u32| {
        let color = vec3(0.12, 0.27, 0.04).lerp(vec3(0.04, 0.15, 0.04), index as f32 / 8.0);
        frond(1.2, 1.55 - 0.08 * index as f32, 13, Detail::Middling, color)
            .transformed(Transform::default().rotated(Quat::from_rotation_y(index as f32 * GOLDEN_ANGLE)))
    };
    (0..8).map(one).collect()
}
