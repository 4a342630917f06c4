//! Palms, dune grass and rocks: a few meshes, each placed many times.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use super::{Parts, beach_point, ground_height};

/// Where palms stand in groups: along the shore, inland, and how many.
const GROVES: [(f32, f32, u32); 9] = [
    (-62.0, 16.0, 4),
    (-38.0, 13.0, 4),
    (-24.0, 17.0, 3),
    (-9.0, 24.0, 2),
    (3.0, 15.0, 3),
    (24.0, 15.0, 4),
    (37.0, 20.0, 3),
    (52.0, 13.0, 4),
    (76.0, 16.0, 4),
];

/// Where rocks lie in groups, likewise.
const OUTCROPS: [(f32, f32, u32); 5] =
    [(-44.0, -2.0, 7), (-30.0, 4.0, 3), (2.5, -1.0, 4), (33.0, -1.0, 6), (60.0, -3.0, 7)];

pub fn scatter(assets: &mut Assets, parts: &mut Parts) {
    let mut random = Random::new(8);
    let leafy = assets.materials.add(Material { two_sided: true, roughness: 0.65, ..Material::default() });
    let stony = assets.materials.add(Material { roughness: 0.6, ..Material::default() });
    let palms = [(7.0, 2.6), (9.0, 1.6), (5.6, 3.0)]
        .map(|(height, lean)| Model { mesh: assets.meshes.add(palm(height, lean, &mut random)), material: leafy });
    let tuft = Model { mesh: assets.meshes.add(tuft(&mut random)), material: leafy };
    let rocks = [1, 2].map(|seed| Model { mesh: assets.meshes.add(rock(seed)), material: stony });

    let mut near = |along: f32, inland: f32, reach: f32, turn: f32, scale: std::ops::Range<f32>| {
        let point = beach_point(along + random.range(-reach..reach), inland + random.range(-reach..reach) * 0.7);
        let place = Transform::at(vec3(point.x, ground_height(point) - 0.05, point.y));
        place.rotated(Quat::from_rotation_y(random.range(-turn..turn))).scaled(random.range(scale))
    };
    for (along, inland, count) in GROVES {
        for index in 0..count as usize {
            let place = near(along, inland, 4.0, 1.9, 0.85..1.2);
            parts.trees.push((place, palms[index % palms.len()], Tree));
        }
    }
    for (along, inland, count) in OUTCROPS {
        parts
            .props
            .extend((0..count).map(|index| {
                (near(along, inland, 3.0, 3.0, 0.3..1.0 + count as f32 * 0.1), rocks[index as usize % 2])
            }));
    }
    parts.props.extend((0..110).map(|index| (near(index as f32 - 55.0, 21.0, 9.0, 3.0, 0.8..1.7), tuft)));
}

/// It leans toward +Z, which is the sea.
fn palm(height: f32, lean: f32, random: &mut Random) -> Mesh {
    let spine = |t: f32| vec3(0.0, height * t, lean * t * (1.7 - 0.7 * t));
    let trunk: Vec<_> = (0..=7)
        .map(|ring| ring as f32 / 7.0)
        .map(|t| (spine(t), 0.11 + 0.06 * (1.0 - t) + 0.1 * (1.0 - t).powi(8)))
        .collect();
    let mut palm = Mesh::tube(&trunk, 5).colored(vec3(0.2, 0.15, 0.1));
    for index in 0..13 {
        let rise = 1.25 - 0.13 * index as f32 + random.range(-0.1..0.1);
        let color = vec3(0.05, 0.13, 0.025).lerp(vec3(0.13, 0.15, 0.03), random.unit());
        let place = Transform::at(spine(1.0)).rotated(Quat::from_rotation_y(index as f32 * 2.4));
        palm.append(frond(random.range(2.7..3.5), rise).colored(color).transformed(place));
    }
    palm
}

/// A rib that leaves along +Z at `rise` radians and droops, with a row of leaflets hanging from each side.
fn frond(length: f32, rise: f32) -> Mesh {
    const LEAFLETS: u32 = 9;
    let rib = |t: f32| vec3(0.0, rise.sin() * t - 0.62 * t * t, rise.cos().max(0.45) * t) * length;
    let mut frond = Mesh::default();
    for (leaflet, side) in (0..LEAFLETS).flat_map(|leaflet| [(leaflet, -1.0), (leaflet, 1.0)]) {
        let (from, to) = (leaflet as f32 / LEAFLETS as f32, (leaflet as f32 + 1.25) / LEAFLETS as f32);
        let reach = length * 0.24 * (0.35 + (from * 2.7).sin() * 0.65);
        frond.append(blade([rib(from), rib(to), rib(to + 0.07) + vec3(side * 0.8, -0.6, 0.0) * reach]));
    }
    frond
}

fn tuft(random: &mut Random) -> Mesh {
    let one = |index: u32| {
        let (out, height) = (Vec3::Z.rotate_y(index as f32 * 2.4), random.range(0.4..0.8));
        let (foot, width) = (out * 0.1, out.cross(Vec3::Y) * 0.035);
        blade([foot - width, foot + width, out * random.range(0.15..0.6) + Vec3::Y * height])
    };
    (0..9).map(one).collect::<Mesh>().colored(vec3(0.17, 0.2, 0.06))
}

fn blade(corners: [Vec3; 3]) -> Mesh {
    Mesh { positions: corners.into(), indices: vec![0, 1, 2], ..Mesh::default() }.smoothed()
}

/// A ball with flats cut off it.
fn rock(seed: u64) -> Mesh {
    let (mut rock, mut random) = (Mesh::ellipsoid(vec3(1.3, 0.95, 1.0), 12), Random::new(seed));
    for cut in 0..14 {
        let normal = random.direction().with_y(random.unit()).normalize().rotate_y(cut as f32 * TAU / 14.0);
        let depth = random.range(0.55..0.85);
        rock.positions.iter_mut().for_each(|point| *point -= normal * (point.dot(normal) - depth).max(0.0));
    }
    rock.smoothed().painted(|point| vec3(0.07, 0.065, 0.06).lerp(vec3(0.22, 0.19, 0.16), smoothstep(0.0, 0.7, point.y)))
}
