//! The few materials that all the scenery shares. Most textures only shade: the colours are in the vertices.
//! Each combination of textures and switches is a shader, which adds a quarter of a second to a first start with no GPU.

use std::f32::consts::TAU;

use moonwake::assets::{AlphaMode, Sampling, TextureUse, Wrap};
use moonwake::glam::{Affine2, Vec2Swizzles};
use moonwake::prelude::*;

use super::plants::{atlas, treetops};
use super::rocks::strata;

#[derive(Clone, Copy)]
pub struct Finishes {
    pub sand: Handle<Material>,
    /// For a lightmap, which ignores normals: its colour shows the same ripples.
    pub lamplit_sand: Handle<Material>,
    /// Its grain runs along u.
    pub wood: Handle<Material>,
    /// The straws run along v.
    pub thatch: Handle<Material>,
    /// Four by four to a repeat.
    pub tiles: Handle<Material>,
    pub stone: Handle<Material>,
    /// Its v is the height over the sea.
    pub cliff: Handle<Material>,
    /// Treetops, from far away.
    pub forest: Handle<Material>,
    pub paint: Handle<Material>,
    pub matte: Handle<Material>,
    /// Fronds and cloth.
    pub leaf: Handle<Material>,
    /// Cut-out plants.
    pub foliage: Handle<Material>,
    /// Shows its vertex colours as they are, and they may be far brighter than white.
    pub glow: Handle<Material>,
}

impl Finishes {
    pub fn paint(assets: &mut Assets) -> Self {
        let mut map = |texture| Some(TextureUse::from(assets.textures.add(texture)));
        let rough = |roughness| Material { roughness, ..Material::default() };
        let upright = Sampling { wrap: [Wrap::Repeat, Wrap::Clamp], ..Sampling::default() };
        let drifts = Affine2::from_scale_angle_translation(Vec2::splat(0.3), 0.6, Vec2::ZERO);
        let sand = Material {
            color_texture: map(shading(256, |uv| 0.87 + 75.0 * ripples(uv) + 0.09 * noise(uv * 3.0, 3, 39))),
            normal_texture: map(Texture::normals(256, ripples)),
            terrain: true,
            ..rough(0.9)
        };
        let mut add = |material| assets.materials.add(material);
        Self {
            // Far larger, the same pattern is drifts and hollows, which last where ripples have blurred away.
            sand: add(Material {
                color_texture: sand.color_texture.map(|ripples| TextureUse { transform: drifts, ..ripples }),
                ..sand
            }),
            lamplit_sand: add(sand),
            wood: add(Material { color_texture: map(shading(256, grain)), ..rough(0.68) }),
            thatch: add(Material { color_texture: map(shading(128, straw)), two_sided: true, ..rough(0.9) }),
            tiles: add(Material {
                color_texture: map(Texture::color(256, tiles)),
                normal_texture: map(Texture::normals(64, |uv| 0.002 * noise(uv * 8.0, 8, 41))),
                terrain: true,
                ..rough(0.45)
            }),
            stone: add(Material { color_texture: map(shading(256, weathering)), ..rough(0.75) }),
            cliff: add(Material {
                color_texture: map(Texture::color(384, strata)).map(|beds| TextureUse { sampling: upright, ..beds }),
                terrain: true,
                translucency: 0.15,
                ..rough(1.0)
            }),
            forest: add(Material { color_texture: map(treetops()), ..rough(1.0) }),
            paint: add(rough(0.5)),
            matte: add(rough(1.0)),
            leaf: add(Material { two_sided: true, translucency: 0.3, ..rough(0.8) }),
            foliage: add(Material {
                color_texture: map(atlas()),
                alpha_mode: AlphaMode::Mask(0.45),
                two_sided: true,
                translucency: 0.45,
                ..rough(1.0)
            }),
            glow: add(Material { unlit: true, ..Material::default() }),
        }
    }
}

fn shading(side: u32, shade: fn(Vec2) -> f32) -> Texture {
    Texture::color(side, |uv| Vec3::splat(shade(uv).clamp(0.0, 1.0)).extend(1.0))
}

/// The distances to the nearest two of some scattered points, one to a unit square, which repeat every `period`.
/// Each point circles its place once as `turn` goes from 0 to 1.
pub fn cells(point: Vec2, period: i32, turn: f32) -> [f32; 2] {
    nearest_spots(point, |cell| {
        let wrapped = cell.rem_euclid(Vec2::splat(period as f32));
        let mut random = Random::new((wrapped.x + wrapped.y * period as f32) as u64);
        cell + 0.5 + Vec2::from_angle((random.unit() + turn) * TAU) * random.range(0.15..0.42)
    })
}

/// Noise in streaks along u, with `along` and `across` features to a repeat. `across` is a multiple of `along`.
pub fn streaks(uv: Vec2, along: i32, across: i32, seed: u64) -> f32 {
    let at = |u: f32| noise(vec2(u * along as f32, uv.y * across as f32), across, seed);
    at(uv.x).lerp(at(uv.x - 1.0), smoothstep(0.0, 1.0, uv.x))
}

/// The height of wind ripples, which fork, and give way here and there to trodden hollows.
fn ripples(uv: Vec2) -> f32 {
    let (bend, mask) = (0.5 * noise(uv * 5.0, 5, 6) + 0.22 * noise(uv * 14.0, 14, 5), noise(uv * 4.0, 4, 7));
    let ridge = |count: Vec2| {
        let phase = (uv.dot(count) + bend) * TAU;
        (phase + 0.6 * phase.cos()).sin()
    };
    // Where two trains of ripples meet, they fork.
    let ridges = ridge(vec2(7.0, 27.0)).lerp(ridge(vec2(4.0, 31.0)), smoothstep(-0.2, 0.2, noise(uv * 7.0, 7, 4)));
    let trodden = smoothstep(0.1, 0.5, noise(uv * 19.0, 19, 8)) * smoothstep(0.1, -0.3, mask);
    0.0011 * ridges * smoothstep(-0.5, 0.15, mask) - 0.0026 * trodden
}

fn grain(uv: Vec2) -> f32 {
    let uv = uv + Vec2::Y * 0.012 * noise(uv * 4.0, 4, 30);
    let cracks = smoothstep(0.3, 0.55, streaks(uv, 2, 30, 33));
    0.8 + 0.3 * streaks(uv, 2, 14, 31) + 0.2 * streaks(uv, 4, 80, 32) - 0.4 * cracks
}

fn straw(uv: Vec2) -> f32 {
    0.72 + 0.42 * streaks(uv.yx(), 2, 48, 34) + 0.25 * streaks(uv.yx(), 2, 10, 35)
}

fn weathering(uv: Vec2) -> f32 {
    let [near, next] = cells(uv * 4.0 + 0.3 * fractal_noise(uv * 8.0, 8, 2, 37), 4, 0.0);
    let cracks = smoothstep(0.05, 0.0, next - near) * smoothstep(-0.1, 0.3, noise(uv * 3.0, 3, 38));
    0.76 + 0.3 * fractal_noise(uv * 6.0, 6, 5, 36) - 0.3 * cracks
}

/// Glazed white tiles, with a small sea-green diamond wherever four meet.
fn tiles(uv: Vec2) -> Vec4 {
    let (tile, from_edge) = ((uv * 4.0).floor(), 0.5 - ((uv * 4.0).fract() - 0.5).abs());
    let glaze = Random::new((tile.x + tile.y * 4.0) as u64).range(0.86..0.96) + 0.03 * noise(uv * 16.0, 16, 40);
    let diamond = from_edge.element_sum() - 0.17;
    let color = if diamond < 0.0 { vec3(0.12, 0.36, 0.38) } else { vec3(1.0, 0.98, 0.94) * glaze };
    let joint = if diamond < 0.0 { -diamond } else { from_edge.min_element().min(diamond) };
    vec3(0.5, 0.47, 0.42).lerp(color, smoothstep(0.006, 0.024, joint)).extend(1.0)
}
