//! Pictures of white water. None is ever quite opaque, or a coloured lamp would turn it to paint.

use moonwake::assets::Texels;
use moonwake::prelude::*;

/// The share of its texture's height that a ribbon of foam uses. Foam is mostly seen from abeam and low down, and
/// with few texels across it, it stays sharp along its length even where filtering is not anisotropic.
pub const BAND: f32 = 0.18;

/// The albedo of water that is full of air.
const AERATED: Vec3 = vec3(0.33, 0.72, 0.78);

#[derive(Clone, Copy)]
pub struct Foam {
    pub wash: Handle<Texture>,
    /// To port and to starboard.
    pub arms: [Handle<Texture>; 2],
    pub waterline: Handle<Texture>,
    pub sheet: Handle<Texture>,
    pub splash: Handle<Texture>,
}

pub fn load(assets: &mut Assets) -> Foam {
    let arm = band(1024, arm);
    Foam {
        wash: assets.textures.add(band(1024, wash)),
        arms: [turned_over(&arm), arm].map(|arm| assets.textures.add(arm)),
        waterline: assets.textures.add(band(512, waterline)),
        sheet: assets.textures.add(band(512, sheet)),
        splash: assets.textures.add(Texture::color(128, splash)),
    }
}

/// A ribbon's texture. `paint` takes the way along it, from 0 to 1, and across it, from -1 to 1.
pub fn band(side: u32, paint: impl Fn(f32, f32) -> Vec4 + Sync) -> Texture {
    Texture::color(side, |uv| {
        let across = (uv.y * 2.0 - 1.0) / BAND;
        if across.abs() < 1.0 { paint(uv.x, across) } else { AERATED.extend(0.0) }
    })
}

/// The same band, with its edges swapped.
fn turned_over(band: &Texture) -> Texture {
    let (Texels::Color(texels) | Texels::Data(texels) | Texels::Occlusion(texels)) = &band.texels;
    Texture {
        size: band.size,
        texels: Texels::Color(texels.rchunks(band.size.x as usize).flatten().copied().collect()),
    }
}

/// The distances to the nearest two of a scatter of points, one to a unit square, which repeats along x.
fn nearest(point: Vec2, period: i32) -> [f32; 2] {
    let spot_in = |cell: Vec2| {
        let mut random = Random::new(((cell.x as i32).rem_euclid(period) as u64) << 24 ^ (cell.y + 999.0) as u64);
        cell + vec2(random.range(0.0..1.0), random.range(0.0..1.0))
    };
    nearest_spots(point, spot_in).map(|distance| distance.min(2.0))
}

/// Nets of bubbles in two sizes over cloudy water. They close up as `density` nears 1. It repeats along x.
pub fn lace(point: Vec2, period: i32, density: f32) -> Vec4 {
    if density <= 0.0 {
        return AERATED.extend(0.0);
    }
    let density = density.min(1.0);
    let bent = point + 0.36 * Vec2::from([12, 21].map(|seed| fractal_noise(point, period, 3, seed)));
    let [coarse, fine] = [1, 3].map(|scale| {
        let [first, second] = nearest(bent * scale as f32, period * scale);
        (-(second - first) / (0.03 + 0.17 * density)).exp() * smoothstep(0.1, 0.7, first)
    });
    let patches = smoothstep(0.0, 1.0, density + 0.8 * noise(point, period, 22) * density.sqrt());
    let grain = (1.0 + 1.1 * noise(point * 9.0, period * 9, 23)).max(0.0);
    let white = 1.0 - (-(1.5 * coarse + 1.3 * fine * patches + 0.25 * patches.powi(3)) * patches * grain).exp();
    let opacity = white.lerp(1.0, 0.24 * density);
    AERATED.lerp(Vec3::ONE, white / opacity.max(1e-4)).extend(opacity)
}

/// What the propeller leaves: boils of foam, which thin toward ragged edges.
fn wash(along: f32, across: f32) -> Vec4 {
    let boils = fractal_noise(vec2(along * 5.0, across * 2.6), 5, 2, 13);
    let edge = smoothstep(1.0, 0.25, across.abs() * (1.15 + 0.3 * noise(vec2(along * 6.0, across), 6, 11)).max(1.0));
    lace(vec2(along * 12.0, across * 5.0), 12, (0.88 + 0.75 * boils) * edge)
}

/// One arm of the V: a broken crest near its outer edge, and the feathers that trail inward from it.
fn arm(along: f32, outward: f32) -> Vec4 {
    let past = outward - 0.5 + 0.2 * fractal_noise(vec2(along * 5.0, 0.5), 5, 2, 18);
    let feathers = noise(vec2(along * 7.0 + 2.2 * outward, outward * 1.1), 7, 19);
    let crest = 0.5 * (-14.0 * past * past).exp() + 0.48 * smoothstep(0.4, 0.0, past);
    let edges = smoothstep(1.0, 0.75, outward) * smoothstep(-1.0, -0.45, outward);
    lace(vec2(along * 16.0 + outward, outward * 3.4), 16, crest * (0.92 + 0.85 * feathers) * edges)
}

/// The froth along the hull, in clots with drops about them.
fn waterline(along: f32, across: f32) -> Vec4 {
    let clots = fractal_noise(vec2(along * 12.0, across * 0.9), 12, 3, 24);
    let edge = smoothstep(1.0, 0.7, across.abs());
    let froth = lace(vec2(along * 36.0, across * 2.2), 36, smoothstep(0.8, 0.0, across.abs() - 0.6 * clots) * edge);
    Vec3::ONE.extend(froth.w.max(0.7 * edge * drops(vec2(along * 110.0, across * 6.0), 110)))
}

/// Specks, one to a unit square.
fn drops(point: Vec2, period: i32) -> f32 {
    smoothstep(0.36, 0.08, nearest(point, period)[0]) * smoothstep(-0.3, 0.5, noise(point, period, 15))
}

/// Thrown water: a streaked veil, which thins into drops toward its edges.
fn sheet(along: f32, across: f32) -> Vec4 {
    let streaks = fractal_noise(vec2(along * 12.0 + 1.2 * across.abs(), across * 2.4), 12, 5, 14);
    let veil = smoothstep(0.75, 0.1, across.abs() - 0.6 * streaks) * (0.62 + 0.7 * streaks).clamp(0.0, 1.0);
    let drops = drops(vec2(along * 100.0, across * 13.0), 100);
    Vec3::ONE.extend(veil.lerp(1.0, 0.7 * drops) * smoothstep(1.0, 0.6, across.abs()))
}

/// A wisp of mist in a scatter of fine drops.
fn splash(uv: Vec2) -> Vec4 {
    let (out, wisps) = ((uv * 2.0 - 1.0).length(), fractal_noise(uv * 4.0, 4, 4, 17));
    let mist = smoothstep(1.0, 0.1, out) * (0.17 + 0.36 * wisps).max(0.0);
    Vec3::ONE.extend(mist.lerp(1.0, 0.9 * drops(uv * 22.0, 22) * smoothstep(1.0, 0.4, out - 1.2 * wisps.min(0.0))))
}
