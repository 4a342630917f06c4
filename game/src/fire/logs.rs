//! Drift logs to sit on, and the wood that burns.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use crate::scenery::finishes::{cells, streaks};
use crate::scenery::kit::{grained, level};
use crate::scenery::layout::Seat;

/// The materials of both.
pub struct Finish {
    pub bark: Handle<Material>,
    /// It glows in its cracks, more as u rises to 1.
    pub charred: Handle<Material>,
}

impl Finish {
    pub fn paint(assets: &mut Assets) -> Self {
        let furrows = Texture::color(256, |uv| {
            let uv = uv + Vec2::Y * 0.014 * noise(uv * 5.0, 5, 23);
            let plates = smoothstep(0.0, 0.3, streaks(uv, 3, 27, 24).abs());
            Vec3::splat(0.42 + plates * (0.36 + 0.3 * streaks(uv, 6, 84, 26)) + 0.15 * streaks(uv, 3, 9, 27))
                .extend(1.0)
        });
        let cracks = Texture::color(128, |uv| {
            let [near, next] = cells(uv * vec2(10.0, 5.0), 5, 0.0);
            let heat = smoothstep(0.25, 0.8, uv.x + 0.3 * noise(uv * 4.0, 4, 28)) * (-11.0 * (next - near)).exp();
            (vec3(1.0, 0.1 + 0.22 * heat, 0.015) * heat).extend(1.0)
        });
        let [color_texture, emissive_texture] = [furrows, cracks].map(|map| Some(assets.textures.add(map).into()));
        let bark = Material { color_texture, ..Material::default() };
        let charred = Material { emissive: Vec3::splat(2.2), emissive_texture, ..bark };
        Self { bark: assets.materials.add(bark), charred: assets.materials.add(charred) }
    }
}

const BARK: Vec3 = vec3(0.27, 0.21, 0.16);
const HEARTWOOD: Vec3 = vec3(0.75, 0.56, 0.34);

/// A crooked trunk that swells into roots at one end and is snapped off at the other. Its top is level where it is sat on.
/// `butt` is 1 if the roots are on the sitter's left, or else -1.
pub fn seat_log(seat: Seat, butt: f32, random: &mut Random) -> Mesh {
    const SIDES: u32 = 12;
    const RINGS: u32 = 10;
    let (front, seed) = (level(seat.facing, 0.0), random.bits() % 64);
    let along = Vec3::Y.cross(front) * butt;
    let splinters = [(); SIDES as usize].map(|_| random.range(-0.035..0.05));
    let heart = |t: f32| {
        let radius = spline(&[0.25, 0.225, 0.22, 0.225, 0.21, 0.195, 0.165], t);
        let bend = front * 0.04 * (t * 7.0 + seed as f32).sin() * (2.0 * t - 1.0).abs();
        (seat.top + along * (0.5 - t) * 1.85 + bend - Vec3::Y * (radius.min(0.225) + 0.03 * t.powi(4)), radius)
    };
    let skin = |uv: Vec2| {
        let ((middle, radius), around) = (heart(uv.y), Vec2::from_angle(uv.x * TAU));
        let flutes = noise(vec2(uv.x * 5.0 + 0.9 * uv.y, uv.y * 2.5), 5, seed) * (0.2 + 0.12 * (1.0 - uv.y).powi(6));
        let sat_on = smoothstep(0.6, 1.0, -around.x) * smoothstep(0.0, 0.2, uv.y);
        let snapped = splinters[(uv.x * SIDES as f32).round() as usize % SIDES as usize] * uv.y.powi(24);
        middle + (along.cross(Vec3::Y) * around.y - Vec3::Y * around.x) * radius * (1.0 + flutes * (1.0 - sat_on))
            - along * snapped
    };
    let mut log = Mesh::sheet(SIDES, RINGS, skin).flipped();
    for uv in &mut log.uvs {
        // Bare and bleached where the bark has come away.
        let bare = smoothstep(0.05, 0.35, noise(*uv * vec2(3.0, 2.6), 3, seed + 1));
        log.colors.push(BARK.lerp(vec3(0.56, 0.48, 0.38), bare).extend(1.0));
        *uv = vec2(uv.y * 1.3, uv.x);
    }
    for t in [0.0, 1.0] {
        let ring = |share: f32| steps(SIDES).map(|u| heart(t).0.lerp(skin(vec2(u, t)), share)).collect::<Vec<_>>();
        let mut end = Mesh::loft(&[1.0, 0.8, 0.45, 0.0].map(ring));
        let shade = |uv: &Vec2| (HEARTWOOD * [0.5, 1.1, 0.9, 0.45][(uv.y * 3.0).round() as usize]).extend(1.0);
        end.colors = end.uvs.iter().map(shade).collect();
        // The furrows serve as rings of growth.
        end.uvs.iter_mut().for_each(|uv| *uv = vec2(uv.x, uv.y * 0.2));
        log.append(if t == 0.0 { end } else { end.flipped() });
    }
    for root in 0..3 {
        let out = Quat::from_axis_angle(along, root as f32 * 1.7 + random.range(-0.25..0.25) - 1.7) * Vec3::Y;
        let at = |forth: f32, wide: f32| heart(0.0).0 + along * forth + out * wide;
        let tip = at(0.13, 0.27) + random.direction() * 0.04;
        log.append(stump([at(-0.3, 0.08), at(-0.04, 0.17), tip], 0.14));
    }
    let fork = heart(0.86).0;
    let stub =
        [fork, fork + Vec3::Y * 0.2 - front * 0.12 - along * 0.1, fork + Vec3::Y * 0.28 - front * 0.15 - along * 0.2];
    log.append(stump(stub, 0.1));
    log
}

/// What is left of a root or a branch.
fn stump(path: [Vec3; 3], radius: f32) -> Mesh {
    let rings = [(0.0, 1.0), (0.45, 0.85), (0.75, 0.62), (0.98, 0.52), (1.0, 0.0)];
    grained(&rings.map(|(t, girth)| (spline(&path, t), radius * girth)), 7).creased(65.0).colored(BARK * 1.1)
}

/// Crooked boughs that lean together, and are charred toward the top.
pub fn firewood(random: &mut Random) -> Mesh {
    const COUNT: u32 = 8;
    let bough = |index| {
        let (turn, radius) =
            ((index as f32 + random.range(-0.3..0.3)) * TAU / COUNT as f32, random.range(0.028..0.052));
        let (foot, top) = (vec3(0.0, 0.06, random.range(0.34..0.46)), vec3(0.07, random.range(0.26..0.52), -0.05));
        let rings = [(0.0, 0.0), (0.01, 1.0), (0.3, 1.1), (0.62, 0.9), (0.93, 0.65), (1.0, 0.0)];
        let crook = random.direction() * 0.035;
        let at = |t: f32| (foot.lerp(top, t) + crook * (t * 5.5).sin()).rotate_y(turn);
        let mut bough = grained(&rings.map(|(t, girth)| (at(t), radius * girth)), 6);
        bough.uvs.iter_mut().for_each(|uv| uv.x *= 1.9 / foot.distance(top));
        bough
    };
    let boughs: Mesh = (0..COUNT).map(bough).collect();
    boughs.painted(|point| (BARK * 0.4).lerp(Vec3::splat(0.006), smoothstep(0.05, 0.22, point.y)))
}
