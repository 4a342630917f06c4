//! The lighthouse, and a village in the hills whose lamps give them a size at night.

use moonwake::prelude::*;

use crate::scenery::beach_point;
use crate::scenery::kit::{CORAL, CREAM, GOLDEN_ANGLE, IRON, WARM, hoop, level, on_sand, standing, striped, turned};
use crate::scenery::plants::{Thicket, toward_audience};
use crate::scenery::set::Set;

/// Where houses stand in groups: along the shore, inland, and how many.
const HAMLETS: [(f32, f32, u32); 3] = [(42.0, 156.0, 13), (68.0, 160.0, 5), (-58.0, 158.0, 8)];

const LAMPLIGHT: Vec3 = vec3(1.0, 0.45, 0.12);

pub fn village(set: &mut Set) {
    let (mut random, mut houses, mut gardens) = (Random::new(17), Mesh::default(), Thicket::new(18));
    for (along, inland, count) in HAMLETS {
        for index in 0..count {
            let out = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * (index as f32).sqrt() * vec2(3.2, 6.5);
            // On terraces that lift them over the trees.
            let foot = on_sand(beach_point(along + out.x, inland + out.y)) + Vec3::Y * random.range(1.0..2.0);
            let place = standing(foot, random.range(-35.0..35.0) - 0.57 * along).scaled(random.range(0.62..0.9));
            houses.append(house(&mut random).transformed(place));
            for aside in [-0.6, 0.0, 0.6] {
                gardens.tree(foot + toward_audience(foot).rotate_y(aside) * 4.5 - Vec3::Y * 3.2, 6.0);
            }
            // A taller tree stands behind, so that no roof is seen against the sky.
            gardens.tree(foot - toward_audience(foot) * 5.0 - Vec3::Y * 1.5, 11.0);
            let lamp = place.matrix().transform_point3(vec3(random.range(-1.5..1.5), 1.7, 2.4));
            set.halo(lamp + toward_audience(foot) * 3.5, random.range(0.45..0.7), LAMPLIGHT * random.range(1.6..3.6));
        }
    }
    set.shadowless("gardens", gardens.into_mesh(), set.finishes.foliage);
    set.shadowless("village", houses, set.finishes.matte);
}

/// Limewashed, under a hipped roof with deep eaves. Its front is toward +Z.
fn house(random: &mut Random) -> Mesh {
    let ring = |(half, up): (Vec2, f32)| {
        [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|corner| level(half * Vec2::from(corner), up))
    };
    let wash = [CREAM, CREAM, vec3(0.75, 0.55, 0.3), vec3(0.45, 0.62, 0.6)][random.bits() as usize % 4];
    let walls = Mesh::loft(&[(vec2(3.0, 2.2), 2.6), (vec2(3.0, 2.2), -3.0)].map(ring)).creased(30.0);
    let roof =
        Mesh::loft(&[(vec2(1.9, 0.0), 5.0), (vec2(2.8, 1.5), 3.2), (vec2(4.3, 3.4), 2.2)].map(ring)).creased(30.0);
    let window = |x| Mesh::sheet(1, 1, |uv| vec3(x + uv.x * 0.8, 2.0 - uv.y * 1.2, 2.3)).colored(IRON * 2.0);
    let tiles = vec3(0.36, 0.14, 0.07) * random.range(0.6..1.1);
    let walls = walls.painted(|point| wash * 0.8 * smoothstep(-7.0, 2.6, point.y));
    [walls, roof.colored(tiles)].into_iter().chain([-2.2, -0.4, 1.4].map(window)).collect()
}

pub fn lighthouse(set: &mut Set, foot: Vec3) {
    let shaft = [(1.1, 9.0), (1.2, 7.0), (1.35, 5.0), (1.55, 3.0), (1.85, 1.0), (2.4, -3.0)];
    let parts = [
        striped(&Mesh::lathe(&shaft, 10), |uv| if (uv.y * 2.5).fract() > 0.5 { CORAL } else { CREAM }),
        turned(&[(0.0, 9.7), (1.8, 9.7), (1.8, 9.45), (1.1, 8.7)], 10, IRON),
        hoop(1.75, 0.07, 10, 3).moved(Vec3::Y * 10.4).colored(IRON),
        turned(&[(0.0, 13.0), (0.2, 12.1), (0.8, 11.75), (1.2, 11.1), (0.0, 11.1)], 8, CORAL),
        house(&mut Random::new(2)).transformed(standing(vec3(4.6, 0.0, -2.5), 215.0).scaled(0.8)),
    ];
    set.shadowless("lighthouse", Mesh::from_iter(parts).moved(foot), set.finishes.paint);
    let lantern = turned(&[(0.8, 11.1), (0.8, 9.7)], 6, WARM * 5.0);
    set.shadowless("lighthouse lantern", lantern.moved(foot), set.finishes.glow);
    set.halo(foot + vec3(-0.6, 10.4, -2.0), 2.2, WARM * 2.0);
}
