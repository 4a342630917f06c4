//! Boulders along the shore.

use moonwake::prelude::*;

use super::beach_point;
use super::kit::{face, on_sand, standing};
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
            let foot = on_sand(beach_point(along + offset.x, inland + offset.y)) + Vec3::Y * 0.05 * radius;
            let place = Transform { scale: vec3(1.25, 1.0, 1.0) * radius, ..standing(foot, random.range(0.0..360.0)) };
            let mut mesh = rock(&mut random, if index == 0 { 44 } else { 22 }).transformed(place);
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

/// About 1 in radius: what is left inside so many planes. Its underside is left out.
pub fn rock(random: &mut Random, planes: u32) -> Mesh {
    let plane = |index: u32| {
        let up = 1.0 - 2.0 * (index as f32 + 0.5) / planes as f32;
        let even = vec3(0.0, up, (1.0 - up * up).sqrt()).rotate_y(index as f32 * 2.4);
        ((even + random.direction() * 0.3).normalize(), random.range(0.68..0.86))
    };
    let planes: Vec<(Vec3, f32)> = (0..planes).map(plane).collect();
    let tone = vec3(0.3, 0.26, 0.22) * random.range(0.8..1.15);
    let facet = |&(normal, depth): &(Vec3, f32)| {
        let (right, up) = normal.any_orthonormal_pair();
        let square = [right, up, -right, -up].map(|corner| normal * depth + corner * 4.0).to_vec();
        let others = planes.iter().filter(|other| other.0 != normal);
        let mut facet = face(&others.fold(square, |outline, &(normal, depth)| clipped(&outline, normal, depth)));
        // Weather has rounded it a little, and bleached what faces the sky.
        facet.normals = facet.positions.iter().map(|point| (normal + *point * 0.45).normalize()).collect();
        facet.uvs =
            facet.positions.iter().map(|point| vec2(point.dot(right), point.dot(up)) * 0.45 + depth * 9.0).collect();
        facet.painted(|point| tone * (0.55 + 0.45 * smoothstep(-0.3, 0.7, point.y) + 0.2 * normal.y))
    };
    planes.iter().filter(|plane| plane.0.y > -0.75).map(facet).collect()
}

/// The part of a convex outline that is behind a plane.
fn clipped(outline: &[Vec3], normal: Vec3, depth: f32) -> Vec<Vec3> {
    let kept = |(&from, &to): (&Vec3, &Vec3)| {
        let [start, end] = [from, to].map(|point| point.dot(normal) - depth);
        [(start <= 0.0).then_some(from), (start * end < 0.0).then(|| from.lerp(to, start / (start - end)))]
    };
    outline.iter().zip(outline.iter().cycle().skip(1)).flat_map(kept).flatten().collect()
}
