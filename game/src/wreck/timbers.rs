//! The wreck's frame, planks and spars, in her own space: her keel is at a height of 0, and her bow is toward -Z.

use std::f32::consts::{FRAC_PI_2, TAU};

use moonwake::prelude::*;

use crate::scenery::kit::rounded;

/// In metres.
pub const LENGTH: f32 = 13.0;
pub const HALF_BEAM: f32 = 2.3;

const RIBS: u32 = 19;
const STRAKES: u32 = 10;

/// The mast's foot and head, and the ends of its yard.
pub const MAST: [Vec3; 2] = [vec3(0.0, 0.4, -2.4), vec3(0.9, 7.4, -1.9)];
pub const YARD: [Vec3; 2] = [vec3(0.3, 4.7, -4.3), vec3(0.7, 6.4, 0.0)];

/// The hull at `t` of the way from the stern to the bow and `up` of the way to the gunwale, on a `side` of 1 or -1.
pub fn hull(t: f32, up: f32, side: f32) -> Vec3 {
    let half_beam = HALF_BEAM * spline(&[0.55, 0.9, 1.0, 0.97, 0.72, 0.03], t);
    let (out, under) = (up * FRAC_PI_2 * 1.08).sin_cos();
    let height = spline(&[3.6, 3.1, 2.9, 3.0, 3.7], t) * (1.0 - under).lerp(up, 0.25 + 0.6 * t * t) * 0.92;
    vec3(side * half_beam * out, height, LENGTH * (0.5 - t) + (1.0 - up).abs().powi(2) * 2.0 * t.powi(5) - 0.6 * up * t)
}

/// Grey driftwood, each piece in its own tone. Its grain runs along u, or else along v, for `length` metres.
fn weathered(mut mesh: Mesh, length: f32, runs_along_u: bool, random: &mut Random) -> Mesh {
    let shift = vec2(random.unit(), random.unit());
    for uv in &mut mesh.uvs {
        *uv = if runs_along_u { vec2(0.3 * uv.y, uv.x) } else { *uv } * vec2(1.0, length / 1.6) + shift;
    }
    mesh.colored(vec3(0.3, 0.2, 0.12).lerp(vec3(0.38, 0.34, 0.28), random.unit()) * random.range(0.7..1.1))
}

/// A timber along a curve. The sea has rounded its edges, eaten into it, and worn its end to splinters.
fn timber(pieces: u32, size: Vec2, random: &mut Random, curve: impl Fn(f32) -> Vec3) -> Mesh {
    const SIDES: u32 = 7;
    let path: Vec<_> = steps(pieces).map(|t| 0.97 * t).chain([1.0]).map(curve).collect();
    let (length, seed) = (path.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>(), random.bits());
    let mut timber = Mesh::sweep(&path, SIDES, |uv| {
        let wear = 0.4 * noise(vec2(uv.x * 3.0, uv.y * length * 2.2), 3, seed) - 0.35 * uv.y.powi(3);
        rounded(FRAC_PI_2 - uv.x.fract() * TAU, 3.5) * size * if uv.y < 1.0 { 0.5 * (1.0 + wear) } else { 0.0 }
    });
    // Every other corner of the last ring is drawn out past the end.
    let along = (path[path.len() - 1] - path[path.len() - 2]).normalize();
    let splinters = [1.0, 0.0, 0.6, 0.1, 1.0, 0.3, 0.0].map(|reach| along * reach * random.range(0.08..0.26));
    let ring = timber.positions.iter_mut().skip((pieces * (SIDES + 1)) as usize).take(SIDES as usize + 1);
    ring.zip(splinters.iter().cycle()).for_each(|(corner, splinter)| *corner += *splinter);
    weathered(timber.smoothed(), length, false, random)
}

pub fn frame(random: &mut Random) -> Mesh {
    let mut frame = Mesh::default();
    for (rib, side) in (0..RIBS).flat_map(|rib| [(rib, -1.0), (rib, 1.0)]) {
        let t = 0.03 + 0.86 * rib as f32 / (RIBS - 1) as f32;
        // The sea has broken in on the seaward side, and out on the other.
        let is_broken = if side < 0.0 { (1..9).contains(&rib) } else { (1..6).contains(&rib) };
        let top = if is_broken { random.range(0.5..0.64) } else { random.range(0.98..1.1) };
        let lean = Vec3::Z * random.range(-0.25..0.25) * (1.0 - t) + Vec3::Z * 0.5 * (1.0 - t).powi(3);
        frame.append(timber(if t < 0.6 && !is_broken { 9 } else { 4 }, vec2(0.15, 0.23), random, |s| {
            let up = if t < 0.5 { 0.3 } else { 0.1 }.lerp(top, s);
            hull(t, up, side * 0.95) + lean * up * up
        }));
    }
    let beams = [0.63, 0.7, 0.77, 0.84]
        .map(|t| timber(2, vec2(0.16, 0.14), random, |s| hull(t, 0.92, -1.0).lerp(hull(t, 0.92, 1.05), s)));
    let stem = timber(8, vec2(0.22, 0.32), random, |s| hull(1.0, 1.3 * s, 0.0));
    let keel = timber(4, vec2(0.24, 0.34), random, |s| hull(0.5 + 0.52 * s, 0.0, 0.0));
    let sternpost = timber(4, vec2(0.2, 0.26), random, |s| hull(0.0, 0.5, 0.0) + vec3(0.0, 2.4, 0.7) * s);
    let rails = [(0.55, 1.0), (0.36, -1.0)]
        .map(|(reach, side)| timber(8, vec2(0.2, 0.1), random, |s| hull(1.0 - reach * s, 1.0, side)));
    [frame, stem, keel, sternpost].into_iter().chain(beams).chain(rails).collect()
}

/// Overlapping planks that hold at the bow, and have sprung or gone toward the stern.
pub fn planking(random: &mut Random) -> Mesh {
    let mut planks = Mesh::default();
    for (strake, side) in (0..STRAKES).flat_map(|strake| [(strake, -1.0), (strake, 1.0)]) {
        let low = strake as f32 / STRAKES as f32;
        let end = spline(&[0.72, 0.62, 0.48, 0.52, 0.62], low) + random.range(-0.08..0.08);
        let (start, sprung) = (if strake == 5 { 0.85 } else { 1.0 }, random.range(0.0..0.3));
        let plank = Mesh::sheet(10, 1, |uv| {
            let point = hull(start.lerp(end + 0.025 * uv.y, uv.x), low + 0.93 * uv.y / STRAKES as f32, side);
            point + vec3(side, -0.5, 0.0) * (0.05 * (1.0 - uv.y) + sprung * uv.x.powi(6))
        });
        let plank = weathered(plank, (start - end) * LENGTH, true, random);
        // Her paint survives on the outside of the top strakes.
        let outside = match strake {
            8 => plank.clone().colored(vec3(0.55, 0.52, 0.44)),
            7 | 9 => plank.clone().colored(vec3(0.09, 0.25, 0.26)),
            _ => plank.clone(),
        };
        let faces = if side > 0.0 { [outside, plank.flipped()] } else { [outside.flipped(), plank] };
        planks.append(faces.into_iter().collect());
    }
    planks
}

/// The mast and the yard, with a rag of sail.
pub fn spars(random: &mut Random) -> Mesh {
    let rag = Mesh::sheet(18, 4, |uv| {
        let drop = (spline(&[0.3, 1.2, 0.7, 1.9, 1.5, 0.5, 1.1, 0.2], uv.x) + 0.2 * (uv.x * 50.0).sin()) * uv.y;
        YARD[0].lerp(YARD[1], 0.08 + 0.8 * uv.x) + vec3(0.2 * uv.y + 0.12 * (uv.x * 22.0).sin(), -1.0, 0.2) * drop
    })
    .colored(vec3(0.55, 0.5, 0.4));
    let spars = [(MAST, 0.28), (YARD, 0.15)]
        .map(|([from, to], width)| timber(4, Vec2::splat(width), random, |s| from.lerp(to, s)));
    [rag.clone(), rag.flipped()].into_iter().chain(spars).collect()
}

/// Open grain along v, deep cracks, dark rot, and specks of barnacle. It tiles.
pub fn grain() -> Texture {
    Texture::color(256, |uv| {
        let wavy = uv + Vec2::X * 0.02 * noise(uv * 4.0, 4, 10);
        let streaks = fractal_noise(wavy * vec2(24.0, 3.0), 3, 3, 11);
        let cracks = smoothstep(0.07, 0.0, noise(wavy * vec2(8.0, 2.0), 2, 14).abs());
        let damp = smoothstep(0.0, 0.5, fractal_noise(uv * vec2(3.0, 6.0), 3, 4, 12));
        let barnacles = smoothstep(0.38, 0.5, noise(uv * vec2(32.0, 96.0), 32, 13)) * damp;
        let wood = Vec3::splat(0.75 + 0.55 * streaks).lerp(vec3(0.36, 0.35, 0.3), 0.7 * damp) * (1.0 - 0.7 * cracks);
        wood.lerp(Vec3::ONE, barnacles).extend(1.0)
    })
}
