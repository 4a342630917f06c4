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
        let mut canvas = Canvas::new(if index < Sprite::Marram as usize { green(0.45) } else { straw(0.5) });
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
    spline(&[vec3(0.06, 0.1, 0.035), vec3(0.22, 0.31, 0.08), vec3(0.58, 0.55, 0.22)], light)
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

/// Rows of boughs, from the top of a dome to its foot.
fn dome(canvas: &mut Canvas, leaf: f32, random: &mut Random) {
    for (height, reach, count) in [(0.76, 0.1, 1), (0.6, 0.24, 2), (0.42, 0.3, 3), (0.22, 0.3, 3)] {
        for across in steps(count) {
            let middle = vec2(0.5 + reach * (2.0 * across - 1.0), height) + random.direction().xy() * vec2(0.04, 0.07);
            let radii = vec2(0.145, 0.135) * random.range(0.75..1.1) - 0.3 * leaf;
            bough(canvas, middle, radii, leaf, 0.5 + 0.65 * height + random.range(-0.1..0.1), random);
        }
    }
}

fn crown(canvas: &mut Canvas, random: &mut Random) {
    bough(canvas, vec2(0.5, 0.36), vec2(0.38, 0.3), 0.07, 0.25, random);
    dome(canvas, 0.038, random);
}

fn bush(canvas: &mut Canvas, random: &mut Random) {
    bough(canvas, vec2(0.5, 0.35), vec2(0.36, 0.28), 0.08, 0.3, random);
    dome(canvas, 0.07, random);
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

/// A rib that leaves `root` along `out` and sags, with leaflets of this length and width down both sides.
fn frond(canvas: &mut Canvas, root: Vec2, out: Vec2, sag: f32, leaflet: Vec2, light: f32) {
    let at = |t: f32| root + out * t - Vec2::Y * sag * t * t;
    canvas.stem(&[0.0, 0.3, 0.6, 0.9].map(at), [0.016, 0.008], [green(light); 2]);
    for (t, turn) in steps(17).flat_map(|t| [-0.95, 0.95].map(|turn| (0.25 + 0.75 * t, turn))) {
        let way = Vec2::from_angle(turn).rotate((at(t + 0.01) - at(t)).normalize()) - Vec2::Y * 0.5;
        let reach = leaflet.x * (0.2 + 2.6 * t).sin();
        canvas.leaf(at(t), at(t) + way * reach, leaflet.y, green(light * (0.75 + 0.3 * t + 0.15 * way.y)));
    }
}

fn palm_top(canvas: &mut Canvas, random: &mut Random) {
    for rise in [-0.85_f32, -0.25, 0.3, 0.8, 1.25] {
        for side in [-1.0, 1.0] {
            let out = Vec2::from_angle(rise + random.range(-0.15..0.15)) * vec2(0.43 * side, 0.5);
            let sag = 0.17 * (rise - 0.4).cos();
            frond(canvas, Vec2::splat(0.5), out, sag, vec2(0.075, 0.022), 0.62 + 0.2 * rise);
        }
    }
}

fn banana(canvas: &mut Canvas, random: &mut Random) {
    for (index, lean) in [0.1, -0.45, 0.55, -0.2, -0.85, 0.9, 0.3].into_iter().enumerate() {
        let out = vec2(0.45 * lean, 1.15 - 0.35 * lean * lean - 0.04 * index as f32);
        frond(canvas, vec2(0.5, 0.03), out, 0.25 + 0.2 * lean * lean, vec2(0.09, 0.05), random.range(0.6..1.0));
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
    for blade in 0..84 {
        let (foot, tall) = [(0.53, 0.93), (0.3, 0.62), (0.75, 0.55)][blade % 3];
        let (lean, height) = (random.range(-1.0..0.8), tall * random.range(0.55..1.0));
        let at = |t: f32| {
            vec2(foot + lean * (0.05 + 0.24 * tall * t * t), 0.03 + height * t * (1.0 - 0.45 * lean * lean * t))
        };
        canvas.stem(&[0.0, 0.4, 0.75, 1.0].map(at), [0.017, 0.004], [straw(0.1), straw(random.range(0.6..1.1))]);
    }
}

fn sea_oats(canvas: &mut Canvas, random: &mut Random) {
    marram(canvas, random);
    for across in steps(4) {
        let top = vec2(0.2 + 0.6 * across, random.range(0.75..0.96));
        let stalk = [vec2(0.45 + 0.2 * across, 0.03), top + vec2(0.07, -0.25), top];
        canvas.stem(&stalk, [0.009, 0.007], [straw(0.4), straw(1.0)]);
        canvas.leaf(top + Vec2::X * 0.01, top - vec2(0.08, 0.07), 0.034, vec3(0.66, 0.52, 0.26));
    }
}
