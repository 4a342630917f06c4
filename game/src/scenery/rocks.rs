//! Boulders along the shore.

use moonwake::prelude::*;

use super::beach_point;
use super::kit::{on_sand, standing};
use super::set::Set;

/// Where they lie in groups: along the shore, inland, the largest one's radius, and how many.
const OUTCROPS: [(f32, f32, f32, u32); 7] = [
    (-70.0, -1.0, 3.6, 4),
    (-52.0, -1.5, 2.3, 5),
    (-7.5, -1.6, 0.75, 3),
    (-2.5, 12.6, 0.8, 3),
    (22.0, -1.2, 0.9, 3),
    (35.0, -0.5, 2.4, 6),
    (62.0, -1.5, 3.4, 5),
];

pub fn build(set: &mut Set) {
    let mut random = Random::new(8);
    for (along, inland, largest, count) in OUTCROPS {
        let boulder = |index: u32| {
            // Smaller ones lean on the first.
            let radius = largest * if index == 0 { 1.0 } else { random.range(0.8..1.1) / (0.7 + 0.75 * index as f32) };
            let offset =
                Vec2::from_angle(index as f32 * 2.2 + along) * vec2(1.2, 0.8) * largest * (index as f32).powf(0.2);
            let foot = on_sand(beach_point(along + offset.x, inland + offset.y)) + Vec3::Y * 0.12 * radius;
            let place = Transform { scale: vec3(1.25, 1.0, 1.0) * radius, ..standing(foot, random.range(0.0..360.0)) };
            let mut mesh = rock(&mut random, if index == 0 { 16 } else { 9 }).transformed(place);
            mesh.uvs.iter_mut().for_each(|uv| *uv *= radius.sqrt());
            // Dark and green where the sea washes them.
            for (color, point) in mesh.colors.iter_mut().zip(&mesh.positions) {
                *color *= vec4(0.28, 0.33, 0.27, 1.0).lerp(Vec4::ONE, smoothstep(0.15, 0.6, point.y));
            }
            mesh
        };
        set.unbaked("rocks", (0..count).map(boulder).collect(), set.finishes.stone);
    }
}

/// A ball of radius 1 with flats worn into it. Its underside is left out.
pub fn rock(random: &mut Random, sides: u32) -> Mesh {
    let cuts: Vec<_> = (0..16).map(|_| (random.direction(), random.range(0.58..0.9))).collect();
    let tone = vec3(0.3, 0.26, 0.22) * random.range(0.8..1.15);
    let mut rock = Mesh::sheet(sides, sides / 2, |uv| {
        let (ring, height) = (uv.y * 2.25).sin_cos();
        let direction = vec3(0.0, height, ring).rotate_y((uv.x.fract() + uv.y * 0.25) * std::f32::consts::TAU);
        let reach = |(normal, depth): &(Vec3, f32)| depth / direction.dot(*normal).max(1e-3);
        direction * cuts.iter().map(reach).fold(1.1, f32::min)
    })
    .creased(44.0)
    .painted(|point| tone * (0.5 + 0.6 * smoothstep(-0.2, 0.7, point.y)));
    rock.uvs = rock.positions.iter().map(|point| (point.xz() + point.y * vec2(0.7, -0.8)) * 0.45).collect();
    rock
}
