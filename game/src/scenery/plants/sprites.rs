//! Painted plants: the cut-outs that forests, bushes and grass are made of, and treetops to lay under them.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;
use moonwake::rayon::prelude::*;

use super::canvas::Canvas;

/// In the order of the atlas.
#[derive(Clone, Copy)]
pub enum Sprite {
    Crown,
    RaggedCrown,
    /// A tall tree with bare limbs, which stands above the rest.
    Umbrella,
    /// Without its trunk, which would end in the middle.
    PalmTop,
    Bush,
    Banana,
    Pandanus,
    Marram,
    SeaOats,
}

/// How many sprites lie along each side of the atlas.
const COLUMNS: u32 = 3;

const BARK: Vec3 = vec3(0.09, 0.07, 0.05);

impl Sprite {
    /// From its own texture coordinates to the atlas's.
    pub fn in_atlas(self, uv: Vec2) -> Vec2 {
        (vec2((self as u32 % COLUMNS) as f32, (self as u32 / COLUMNS) as f32) + 0.01 + 0.98 * uv) / COLUMNS as f32
    }
}

pub fn atlas() -> Texture {
    let painters: [fn(&mut Canvas, &mut Random); 9] =
        [crown, crown, umbrella, palm_top, bush, banana, pandanus, marram, sea_oats];
    let paint = |index: usize| {
        let mut canvas = Canvas::new(if index < Sprite::Marram as usize { green(0.45) } else { straw(0.7) });
        painters[index](&mut canvas, &mut Random::new(index as u64 + 3));
        canvas
    };
    let canvases: Vec<Canvas> = (0..painters.len()).into_par_iter().map(paint).collect();
    Texture::color(COLUMNS * Canvas::SIDE, |uv| {
        let cell = (uv * COLUMNS as f32).as_uvec2();
        canvases[(cell.y * COLUMNS + cell.x) as usize].texel(uv * COLUMNS as f32)
    })
}

/// A closed canopy, which tiles.
pub fn treetops() -> Texture {
    let (mut canvas, mut random) = (Canvas::new(green(0.12)), Random::new(1));
    for _ in 0..110 {
        let (middle, light) = (vec2(random.unit(), random.unit()), random.range(0.4..0.9));
        bough(&mut canvas, middle, vec2(0.08, 0.065) * random.range(0.6..1.2), 0.025, light, &mut random);
    }
    Texture::color(Canvas::SIDE, |uv| canvas.texel(uv).with_w(1.0))
}

/// Leaves from the cool dark inside a tree, at 0, to its sunlit top.
fn green(light: f32) -> Vec3 {
    spline(&[vec3(0.012, 0.04, 0.03), vec3(0.04, 0.115, 0.045), vec3(0.11, 0.24, 0.05), vec3(0.3, 0.43, 0.08)], light)
}

fn straw(light: f32) -> Vec3 {
    spline(&[vec3(0.06, 0.1, 0.035), vec3(0.25, 0.34, 0.1), vec3(0.66, 0.63, 0.3)], light)
}

/// A cushion of leaves `size` long, which are lightest on top.
fn bough(canvas: &mut Canvas, middle: Vec2, radii: Vec2, size: f32, light: f32, random: &mut Random) {
    let count = (22.0 * radii.element_product() / (size * size)) as u32;
    for layer in steps(count) {
        let out = Vec2::from_angle(random.unit() * TAU) * random.unit().sqrt();
        let offset = out * (1.0 - 0.35 * layer) + Vec2::Y * 0.3 * layer;
        let way = (out + random.direction().xy() * 0.7 - Vec2::Y * 0.2).normalize_or(Vec2::X) * size;
        let shade = light * (0.42 + 0.36 * offset.y + 0.3 * layer) + random.range(-0.07..0.07);
        let root = middle + offset * radii - way * 0.3;
        canvas.leaf(root, root + way * random.range(0.8..1.2), size * 0.55, green(shade));
    }
}

/// Boughs that fill a dome, from its top down. Each is a few sprays, which break its outline.
fn dome(canvas: &mut Canvas, leaf: f32, random: &mut Random) {
    bough(canvas, vec2(0.5, 0.33), vec2(0.34, 0.26), 0.08, 0.3, random);
    for (height, reach, count) in [(0.7, 0.12, 1), (0.48, 0.26, 2), (0.24, 0.27, 2)] {
        for across in steps(count) {
            let middle = vec2(0.5 + reach * (2.0 * across - 1.0), height) + random.direction().xy() * vec2(0.04, 0.09);
            let light = 0.55 + 0.55 * height + random.range(-0.12..0.12);
            bough(canvas, middle, vec2(0.13, 0.14), leaf, 0.8 * light, random);
            for spray in steps(6) {
                let out = Vec2::from_angle(spray * 9.0 + random.unit()) * vec2(0.12, 0.11) * (1.0 - 0.3 * spray);
                let radii = vec2(0.062, 0.05) * random.range(0.7..1.2) - 0.25 * leaf;
                bough(canvas, middle + out + Vec2::Y * 0.03, radii, leaf, light * (1.05 + 2.0 * out.y), random);
            }
        }
    }
}

fn crown(canvas: &mut Canvas, random: &mut Random) {
    dome(canvas, 0.04, random);
}

/// Rosettes of broad leaves.
fn bush(canvas: &mut Canvas, random: &mut Random) {
    bough(canvas, vec2(0.5, 0.33), vec2(0.35, 0.28), 0.1, 0.35, random);
    for down in steps(25) {
        let heart = vec2(0.5 + 0.33 * down.sqrt() * (down * 60.0).sin(), 0.76 - 0.62 * down);
        for turn in [-0.3, 3.4, 0.5, 2.6, 1.2, 1.9] {
            let out = Vec2::from_angle(turn + random.range(-0.3..0.3)) * vec2(0.135, 0.17) * random.range(0.75..1.1);
            canvas.leaf(heart, heart + out, 0.058, green(0.62 - 0.3 * down + 1.3 * out.y + random.range(-0.1..0.1)));
        }
    }
}

fn umbrella(canvas: &mut Canvas, random: &mut Random) {
    let boughs = [(0.45, 0.86), (0.64, 0.81), (0.27, 0.76), (0.5, 0.73), (0.8, 0.67), (0.18, 0.6), (0.66, 0.58)];
    for (x, y) in boughs {
        let limb = [vec2(0.52, 0.03), vec2(0.48, 0.3), vec2(0.5.lerp(x, 0.45), y * 0.75), vec2(x, y)];
        canvas.stem(&limb, [0.05, 0.014], [BARK; 2]);
    }
    for (x, y) in boughs {
        bough(canvas, vec2(x, y), vec2(0.15, 0.075) * random.range(0.85..1.05), 0.032, 0.3 + 0.8 * y, random);
    }
}

/// A rib that leaves `root` along `out` and sags, with a row of leaflets of this length and width that hang from it.
fn frond(canvas: &mut Canvas, root: Vec2, out: Vec2, sag: f32, leaflet: Vec2, light: f32) {
    let at = |t: f32| root + out * t - Vec2::Y * sag * t * t;
    for t in steps(11).map(|t| 0.2 + 0.8 * t) {
        let way = (at(t + 0.01) - at(t)).normalize() * 0.6 + vec2(0.2 * out.x, -0.8);
        canvas.leaf(at(t), at(t) + way * leaflet.x * (0.3 + 2.2 * t).sin(), leaflet.y, green(light * (0.6 + 0.3 * t)));
    }
    canvas.stem(&[0.0, 0.33, 0.67, 1.0].map(at), [0.02, 0.014], [green(0.6 * light), green(light)]);
}

fn palm_top(canvas: &mut Canvas, random: &mut Random) {
    for (out, up, sag) in
        [(0.22, -0.05, 0.26), (0.39, 0.22, 0.38), (0.42, 0.55, 0.46), (0.3, 0.72, 0.42), (0.1, 0.6, 0.22)]
    {
        for side in [-1.0, 1.0] {
            let out = vec2(out * side, up + random.range(-0.08..0.08)) * random.range(0.88..1.03);
            frond(canvas, Vec2::splat(0.5), out, sag, vec2(0.125, 0.03), 0.6 + 0.5 * up);
        }
    }
}

fn banana(canvas: &mut Canvas, random: &mut Random) {
    for (index, lean) in [0.6, -0.65, 0.8, -0.85, -1.0, 1.0, -0.5].into_iter().enumerate() {
        let out = vec2(0.43 * lean, 1.6 - 0.1 * index as f32);
        frond(canvas, vec2(0.5, 0.03), out, 0.85, vec2(0.13, 0.04), random.range(0.7..1.0));
    }
}

fn pandanus(canvas: &mut Canvas, random: &mut Random) {
    for (heart, size) in [(vec2(0.56, 0.62), 0.35), (vec2(0.33, 0.36), 0.29), (vec2(0.68, 0.28), 0.27)] {
        canvas.stem(&[vec2(0.5, 0.03), heart], [0.035; 2], [BARK; 2]);
        for layer in steps(34) {
            let out = Vec2::from_angle(random.range(-0.3..PI + 0.3)) * size * random.range(0.75..1.0);
            let blade = [heart, heart + out * 0.6, heart + out - Vec2::Y * 0.45 * out.x.abs()];
            canvas.stem(&blade, [0.034, 0.004], [green(0.2 + 0.3 * layer), green(0.6 + 0.4 * layer)]);
        }
    }
}

/// Tufts whose blades arch downwind, and bleach toward their tips.
fn marram(canvas: &mut Canvas, random: &mut Random) {
    // Few and far apart, so that they still show as blades from a distance.
    for blade in 0..21 {
        let (foot, tall) = [(0.5, 0.95), (0.36, 0.62), (0.64, 0.72)][blade % 3];
        let (lean, height) = ((blade / 3) as f32 / 3.1 - 1.0 + random.range(-0.1..0.1), tall * random.range(0.72..1.0));
        let at = |t: f32| {
            vec2(
                foot + lean * (0.02 + 0.1 * t + 0.3 * tall * t * t),
                0.03 + height * t * (1.0 - 0.45 * lean * lean * t),
            )
        };
        canvas.stem(&[0.0, 0.4, 0.75, 1.0].map(at), [0.03, 0.013], [straw(0.25), straw(random.range(0.7..1.2))]);
    }
}

fn sea_oats(canvas: &mut Canvas, random: &mut Random) {
    marram(canvas, random);
    for across in steps(4) {
        let top = vec2(0.2 + 0.6 * across, random.range(0.75..0.96));
        let stalk = [vec2(0.45 + 0.2 * across, 0.03), top + vec2(0.07, -0.25), top];
        canvas.stem(&stalk, [0.016, 0.012], [straw(0.4), straw(1.0)]);
        canvas.leaf(top + Vec2::X * 0.01, top - vec2(0.08, 0.07), 0.034, vec3(0.66, 0.52, 0.26));
    }
}
