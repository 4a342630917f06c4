//! Blocks of bedded rock, and the reefs of them along the shore.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use super::beach_point;
use super::kit::{GOLDEN_ANGLE, face, on_sand};
use super::set::Set;

/// Where reefs lie: along the shore, inland, the largest block's radius, and how many there are.
const REEFS: [(f32, f32, f32, u32); 7] = [
    (-72.0, -1.0, 2.6, 9),
    (-53.0, -2.0, 1.6, 9),
    (-7.5, -1.6, 0.55, 6),
    (-2.5, 12.6, 0.6, 5),
    (22.0, -1.2, 0.7, 6),
    (35.0, -0.5, 1.6, 10),
    (62.0, -1.5, 2.4, 9),
];

/// The share of the texture's height that lies under the sea.
const SUNK: f32 = 0.05;

/// How a block wears the texture of [`strata`].
#[derive(Clone, Copy)]
pub struct Bedding {
    /// The texture's width and height, in metres.
    pub span: f32,
    /// How green what faces the sky is, from 0 to 1.
    pub turf: f32,
}

pub fn build(set: &mut Set) {
    let mut random = Random::new(8);
    for (along, inland, largest, count) in REEFS {
        // All dip one way, and the smaller ones trail off into the sea.
        let dip = Quat::from_rotation_z(0.55_f32.copysign(along));
        let one = |index: u32| {
            let radius = largest * random.range(0.85..1.1) / (1.15 + 0.25 * index as f32);
            let out = (index as f32).sqrt() * largest;
            let offset =
                Vec2::from_angle(index as f32 * GOLDEN_ANGLE + along) * vec2(1.15, 0.6) * out - Vec2::Y * 0.15 * out;
            let foot = on_sand(beach_point(along + offset.x, inland + offset.y));
            let scale = vec3(0.85, random.range(1.7..2.6), 1.2) * radius;
            let rotation = dip * Quat::from_rotation_y(random.range(-0.5..0.5));
            let place = Transform { translation: foot - Vec3::Y * 0.55 * radius, rotation, scale };
            block(place, Bedding { span: 5.0 + 2.0 * largest, turf: 0.0 }, &mut random)
        };
        set.unbaked("rocks", (0..count).map(one).collect(), set.finishes.cliff);
    }
}

/// What is left inside upright planes, a top, and chips off its edges. Before it is placed, it stands on the origin
/// and is about 1 high and 1 in radius.
pub fn block(place: Transform, bedding: Bedding, random: &mut Random) -> Mesh {
    let mut planes = vec![(Vec3::NEG_Y, 0.0), ((Vec3::Y + random.direction() * 0.22).normalize(), 1.0)];
    // How many, how far they look up, and how far out and up they pass.
    for (count, rise, through) in [(6, -0.15..0.5, vec2(0.86, 0.42)), (4, 0.8..2.4, vec2(0.6, 0.84))] {
        for index in 0..count {
            let out = Vec3::Z.rotate_y((index as f32 + random.range(-0.3..0.3)) * TAU / count as f32);
            let normal = (out + Vec3::Y * random.range(rise.clone())).normalize();
            planes.push((normal, normal.dot(out * through.x * random.range(0.85..1.15) + Vec3::Y * through.y)));
        }
    }
    let tone = vec3(1.0, 0.92, 0.82).lerp(vec3(0.8, 0.82, 0.86), random.unit()) * random.range(0.8..1.0);
    let facet = |&(normal, depth): &(Vec3, f32)| {
        let (right, up) = normal.any_orthonormal_pair();
        let square = [right, up, -right, -up].map(|corner| normal * depth + corner * 6.0).to_vec();
        let others = planes.iter().filter(|other| other.0 != normal);
        let outline = others.fold(square, |outline, &(normal, depth)| clipped(&outline, normal, depth));
        // Darker toward its foot, and each face a little unlike the next.
        let tone = tone * random.range(0.8..1.02);
        let facet = face(&outline).painted(|point| tone * (0.3 + 0.85 * point.y)).transformed(place);
        // Weather has rounded its edges.
        let (mut facet, heart) = (bedding.dress(facet), place.matrix().transform_point3(Vec3::Y * 0.3));
        for (normal, point) in facet.normals.iter_mut().zip(&facet.positions) {
            *normal = (*normal + (*point - heart).normalize() * 1.6).normalize();
        }
        facet
    };
    planes[1..].iter().map(facet).collect()
}

impl Bedding {
    /// Lays the beds level across a face that is in its place.
    fn dress(self, mut facet: Mesh) -> Mesh {
        let (Some(&normal), Some(&first)) = (facet.normals.first(), facet.positions.first()) else { return facet };
        let (right, flat) = (Vec3::Y.cross(normal).normalize_or(Vec3::X), smoothstep(0.6, 0.85, normal.y));
        for (point, color) in facet.positions.iter().zip(&mut facet.colors) {
            // Level beds would smear over a top, which takes them as if it stood on edge.
            let height = if flat > 0.5 { point.y + (*point - first).dot(normal.cross(right)).abs() } else { point.y };
            facet.uvs.push(vec2(point.dot(right) / self.span, 1.0 - SUNK - height / self.span));
            *color *= Vec4::ONE.lerp(vec4(0.3, 0.6, 0.2, 1.0), flat * self.turf * smoothstep(3.0, 5.0, point.y));
        }
        facet
    }
}

/// The part of a convex outline that is behind a plane.
fn clipped(outline: &[Vec3], normal: Vec3, depth: f32) -> Vec<Vec3> {
    let kept = |(&from, &to): (&Vec3, &Vec3)| {
        let [start, end] = [from, to].map(|point| point.dot(normal) - depth);
        [(start <= 0.0).then_some(from), (start * end < 0.0).then(|| from.lerp(to, start / (start - end)))]
    };
    outline.iter().zip(outline.iter().cycle().skip(1)).flat_map(kept).flatten().collect()
}

/// A cliff from under the sea to its top: beds that overhang each other, and a foot that the waves have darkened.
pub fn strata(uv: Vec2) -> Vec4 {
    let (height, grain) = (1.0 - SUNK - uv.y, fractal_noise(uv * 20.0, 20, 3, 42));
    let level = height * 21.0 + 0.7 * noise(uv * 4.0, 4, 43) + 0.55 * (height * 47.0).sin() + 0.14 * grain + 9.0;
    let (bed, within) = (level.floor(), level.fract());
    let joint = noise(vec2(uv.x * 9.0 + 0.12 * grain, bed * 1.37 + 0.16 * within), 9, 44);
    let ledge = smoothstep(-0.5, 0.15, noise(vec2(uv.x * 6.0, bed * 2.31), 6, 45));
    let relief = 0.35 * smoothstep(0.35, 0.0, within) - 0.7 * smoothstep(0.6, 0.92, within);
    let crack = 0.3 * smoothstep(0.035, 0.0, joint.abs()) + 0.1 * joint.signum();
    let stone = vec3(0.58, 0.46, 0.31).lerp(vec3(0.37, 0.35, 0.33), Random::new(bed as u64).unit());
    let stone = stone * (1.0 + 0.22 * grain + ledge * relief - crack * (1.0 - 0.5 * ledge));
    let dry = smoothstep(0.035, 0.06, height + 0.022 * grain);
    (vec3(0.05, 0.055, 0.04) * (1.0 + grain)).lerp(stone, dry).extend(1.0)
}
