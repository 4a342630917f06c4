//! Pictures of white water.

use moonwake::prelude::*;

/// The share of its texture's height that a ribbon of foam uses. Foam is mostly seen from abeam and low down, and
/// with few texels across it, it stays sharp along its length even where filtering is not anisotropic.
pub const BAND: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Foam {
    pub wash: Handle<Texture>,
    pub arm: Handle<Texture>,
    pub sheet: Handle<Texture>,
    pub splash: Handle<Texture>,
}

pub fn load(assets: &mut Assets) -> Foam {
    let [wash, arm, sheet] = [wash, arm, sheet].map(|opacity| {
        assets.textures.add(Texture::color(512, |uv| {
            let across = (uv.y * 2.0 - 1.0) / BAND;
            Vec3::ONE.extend(if across.abs() < 1.0 { opacity(uv.x, across) } else { 0.0 })
        }))
    });
    Foam { wash, arm, sheet, splash: assets.textures.add(Texture::color(64, splash)) }
}

/// Foam that is solid at a `thickness` of 1, and opens into a net and then into nothing. It repeats along x.
fn lace(point: Vec2, period: i32, thickness: f32) -> f32 {
    let net = 1.6 * fractal_noise(point, period, 3, 12).abs();
    smoothstep(0.0, 0.16, 0.75 * thickness - 0.08 - net)
}

/// What the propeller leaves: boils of foam, with ragged edges. `across` runs from -1 to 1.
fn wash(along: f32, across: f32) -> f32 {
    let boils = noise(vec2(along * 7.0, across * 1.8), 7, 13);
    let edge = smoothstep(1.0, 0.55, across.abs() + 0.3 * (0.5 + noise(vec2(along * 6.0, across), 6, 11)).max(0.0));
    lace(vec2(along * 17.0, across * 4.5), 17, (0.62 + 0.75 * boils) * edge)
}

/// One arm of the V: a broken crest, with feathers that trail from it to both sides.
fn arm(along: f32, across: f32) -> f32 {
    let out = (across + 0.45 * noise(vec2(along * 5.0, 0.5), 5, 18)).abs();
    let feathers = noise(vec2(along * 9.0 + 1.5 * out, across * 0.8), 9, 19);
    let thickness = smoothstep(0.95, 0.0, out) * (0.75 + 0.9 * feathers) * smoothstep(1.0, 0.8, across.abs());
    lace(vec2(along * 21.0, across * 2.8), 21, thickness)
}

/// Thrown water: whole in the middle, and torn into fingers and then drops toward its edges.
fn sheet(along: f32, across: f32) -> f32 {
    let fingers = fractal_noise(vec2(along * 14.0 + 2.0 * across.abs(), across * 1.2), 14, 3, 14);
    let drops = noise(vec2(along * 70.0, across * 9.0), 70, 15);
    smoothstep(0.6, 0.48, across.abs() * (1.0 - 0.9 * drops) - 0.7 * fingers) * smoothstep(1.0, 0.85, across.abs())
}

/// A clot of froth that is shaded toward its foot, in a scatter of drops.
fn splash(uv: Vec2) -> Vec4 {
    let (out, drops) = ((uv * 2.0 - 1.0).length(), noise(uv * 13.0, 13, 16));
    let froth = 0.55 * fractal_noise(uv * 4.0, 4, 2, 17) + 0.75 * drops;
    let opacity = smoothstep(0.0, 0.12, froth + 0.45 - out) * smoothstep(1.0, 0.85, out);
    Vec3::splat((1.1 - 0.45 * uv.y + 0.2 * drops).min(1.0)).extend(opacity)
}
