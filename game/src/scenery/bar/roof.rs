//! The thatched roof, and the poles that hold it up.

use std::f32::consts::TAU;

use moonwake::assets::AlphaMode;
use moonwake::bake::Role;
use moonwake::prelude::*;

use crate::scenery::kit::*;
use crate::scenery::layout::{EAVES, FLOOR, RIDGE, ROOF};
use crate::scenery::plants::Canvas;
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
    let color_texture = Some(set.assets.textures.add(wisps(&mut random)).into());
    let loose = Material { color_texture, alpha_mode: AlphaMode::Mask(0.45), two_sided: true, ..Material::default() };
    let loose = set.assets.materials.add(loose);
    let mut lining = Mesh::sheet(24, 3, |uv| slope(uv.x, uv.y * 0.99) - Vec3::Y * 0.12).flipped().colored(STRAW * 0.8);
    lining.uvs.iter_mut().for_each(|uv| *uv *= vec2(18.0, 4.0));
    set.without_live_shadows(|set| {
        let fringes = set.lit("loose straw", (0..COURSES).map(fringe).collect(), loose);
        (fringes.role, fringes.detail) = (Role::Shadowless, 0.5);
        set.lit("roof's lining", lining, set.finishes.thatch).detail = 0.7;
    });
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

/// Straws that hang from the top edge in bunches.
fn wisps(random: &mut Random) -> Texture {
    let mut canvas = Canvas::new(Vec3::splat(0.6));
    for layer in steps(130) {
        let (x, shade) = (random.unit(), random.range(0.25..0.8) + 0.2 * layer);
        let length = (0.62 + 0.3 * noise(vec2(x * 9.0, 0.5), 9, 63)) * (1.15 - layer * random.unit());
        let straw = [vec2(x, 0.99), vec2(x + random.range(-0.035..0.035), 0.99 - length.min(0.88))];
        canvas.stem(&straw, [0.034, 0.012], [shade * 0.75, shade].map(Vec3::splat));
    }
    Texture::color(Canvas::SIDE, |uv| canvas.texel(uv))
}

/// A strip of wisps along a course's lower edge.
fn fringe(course: u32) -> Mesh {
    let mut strip = Mesh::sheet(40, 1, |uv| {
        let downhill = (slope(uv.x, 1.0) - slope(uv.x, 0.8)).normalize();
        let hang =
            if course + 1 == COURSES { downhill * 0.2 - Vec3::Y * 0.58 } else { downhill * 0.42 - Vec3::Y * 0.1 };
        lip(uv.x, course) - downhill * 0.03 + Vec3::Y * 0.01 + hang * uv.y
    });
    strip.uvs.iter_mut().for_each(|uv| *uv = vec2(uv.x * (6 + 3 * course) as f32, 0.04 + 0.9 * uv.y));
    strip.colored(STRAW * 1.3)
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
