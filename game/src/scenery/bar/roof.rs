//! The thatched roof, and the poles that hold it up.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use crate::scenery::kit::*;
use crate::scenery::layout::{EAVES, FLOOR, RIDGE, ROOF};
use crate::scenery::set::Set;

const STRAW: Vec3 = vec3(0.56, 0.39, 0.18);
const COURSES: u32 = 5;

/// Half the length of the ridge, in metres.
const HALF_RIDGE: f32 = 1.5;

/// The point `round` of the way around the roof from the middle of its front, and `down` of the way to the eaves.
pub fn slope(round: f32, down: f32) -> Vec3 {
    let half = vec2(HALF_RIDGE, 0.03).lerp(ROOF.size() / 2.0, down);
    let outline = rounded(round.fract() * TAU, 5.0);
    // It is steep at the top and flares below, and the ridge sags between its ends.
    let height =
        RIDGE.lerp(EAVES + 0.2, down * (1.4 - 0.4 * down)) + 0.22 * (outline.x * outline.x - 1.0) * (1.0 - down);
    level(ROOF.centre() + outline * half, FLOOR + height)
}

pub fn build(set: &mut Set) {
    let mut random = Random::new(31);
    let thatch = (0..COURSES).map(|course| layer(course, &mut random)).collect();
    set.lit("thatch", thatch, set.finishes.thatch).detail = 0.5;
    let fringes = (0..COURSES).map(|course| fringe(course, &mut random)).collect();
    set.unbaked("loose straw", fringes, set.finishes.thatch);

    let mut lining = Mesh::sheet(24, 3, |uv| slope(uv.x, uv.y * 0.99) - Vec3::Y * 0.12).flipped().colored(STRAW * 0.8);
    lining.uvs.iter_mut().for_each(|uv| *uv *= vec2(18.0, 4.0));
    set.lit("roof's lining", lining, set.finishes.thatch).detail = 0.7;
    set.lit("bar's frame", frame(&mut random), set.finishes.wood);
}

/// The lower edge of a course, which stands proud of the next and is not quite straight.
fn lip(round: f32, course: u32) -> Vec3 {
    let wander = noise(vec2(round * 14.0, course as f32 + 0.5), 14, 60);
    slope(round, (course + 1) as f32 / COURSES as f32 + 0.018 * wander) + Vec3::Y * 0.13
}

fn layer(course: u32, random: &mut Random) -> Mesh {
    let top = (course as f32 / COURSES as f32 - 0.04).max(0.0);
    let mut layer = Mesh::sheet(40, 2, |uv| match uv.y {
        0.0 => slope(uv.x, top),
        1.0 => lip(uv.x, course),
        _ => slope(uv.x, top).midpoint(lip(uv.x, course)) + Vec3::Y * 0.04,
    });
    // Darkest where the course above shades it.
    let shade = |uv: &Vec2| (STRAW * (0.5 + 0.55 * uv.y.sqrt()) * random.range(0.88..1.12)).extend(1.0);
    layer.colors = layer.uvs.iter().map(shade).collect();
    layer.uvs.iter_mut().for_each(|uv| *uv = *uv * vec2(6.0 + 3.0 * course as f32, 0.7) + 0.37 * course as f32);
    layer
}

/// Ragged wisps along a course's lower edge.
fn fringe(course: u32, random: &mut Random) -> Mesh {
    let count = 70 + 42 * course;
    let wisp = |index: u32| {
        let (from, to) = (index as f32 / count as f32, (index as f32 + 1.7) / count as f32);
        let (left, right) = (lip(from, course), lip(to, course));
        let downhill = (slope(from, 1.0) - slope(from, 0.8)).normalize();
        let hang = if course + 1 == COURSES { downhill * 0.3 - Vec3::Y * 1.2 } else { downhill * 0.8 - Vec3::Y * 0.3 };
        let tip = left.lerp(right, random.unit()) + hang * random.range(0.2..0.42);
        let mut wisp = face(&[left - downhill * 0.04, tip, right - downhill * 0.04]);
        wisp.uvs = [Vec2::ZERO, vec2(0.06, 0.3), vec2(0.12, 0.0)].map(|uv| uv + from * 20.0).into();
        wisp.colored(STRAW * random.range(0.85..1.3))
    };
    (0..count).map(wisp).collect()
}

fn frame(random: &mut Random) -> Mesh {
    let (near, far) = (ROOF.max - 0.85, ROOF.min + 0.85);
    let plate = FLOOR + EAVES + 0.22;
    let corners = [vec2(far.x, near.y), near, vec2(near.x, far.y), far].map(|corner| level(corner, plate));
    let mut parts = Vec::new();
    for (index, &top) in corners.iter().enumerate() {
        let next = corners[(index + 1) % 4];
        let along = (next - top).normalize();
        let tone = timber(random) * 0.85;
        parts.push(pole(top.with_y(FLOOR - 0.05), top + Vec3::Y * 0.1, 0.115, 8).colored(tone));
        parts.push(lashing(top - Vec3::Y * 0.72, 0.115));
        parts.push(limb(&[top - along * 0.25, next + along * 0.25], &[0.08], 1, 6).colored(tone));
        for (post, inward) in [(top, along), (next, -along)] {
            parts.push(limb(&[post - Vec3::Y * 0.75, post + inward * 0.8], &[0.05], 1, 5).colored(tone));
        }
    }
    for round in steps(16).skip(1) {
        let rafter = [0.05, 0.5, 0.97].map(|down| slope(round, down) - Vec3::Y * 0.19);
        parts.push(limb(&rafter, &[0.045], 3, 4).colored(BAMBOO * 0.6));
    }
    // A bound roll along the ridge, with crossed horns at its ends.
    let ends = [0.75, 0.25].map(|round| slope(round, 0.0));
    let ridge =
        [ends[0] + vec3(-0.45, 0.16, 0.0), level(ROOF.centre(), FLOOR + RIDGE - 0.17), ends[1] + vec3(0.45, 0.16, 0.0)];
    parts.push(limb(&ridge, &[0.02, 0.17, 0.17, 0.17, 0.17, 0.17, 0.02], 8, 6).colored(STRAW * 0.7));
    for (end, side) in ends.into_iter().flat_map(|end| [(end, -1.0), (end, 1.0)]) {
        let lean = vec3(0.0, 0.72, side * 0.42);
        parts.push(pole(end - lean * 0.6, end + lean, 0.04, 4).colored(BAMBOO * 0.6));
    }
    parts.into_iter().collect()
}
