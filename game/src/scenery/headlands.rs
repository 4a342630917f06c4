//! The wooded headlands that frame the bay, and the mountains behind it.

use moonwake::prelude::*;

use super::kit::{CORAL, CREAM, IRON, WARM, level, standing, striped, turned};
use super::plants::far_palm;
use super::rocks::rock;
use super::set::Set;

/// A line of high ground. Each point is X, the crest's height, Z and the half-width, in metres.
struct Ridge(&'static [Vec4]);

const HEADLANDS: [Ridge; 2] = [
    Ridge(&[
        vec4(-92.0, 0.0, -25.0, 22.0),
        vec4(-122.0, 24.0, 22.0, 40.0),
        vec4(-140.0, 37.0, 72.0, 44.0),
        vec4(-146.0, 19.0, 122.0, 32.0),
        vec4(-152.0, 26.0, 165.0, 26.0),
        vec4(-148.0, 13.0, 196.0, 17.0),
        vec4(-146.0, 0.0, 208.0, 6.0),
    ]),
    Ridge(&[
        vec4(96.0, 0.0, -22.0, 22.0),
        vec4(126.0, 20.0, 28.0, 38.0),
        vec4(140.0, 29.0, 84.0, 42.0),
        vec4(130.0, 21.0, 138.0, 30.0),
        vec4(108.0, 10.0, 180.0, 20.0),
        vec4(86.0, 14.0, 206.0, 17.0),
        vec4(74.0, 0.0, 217.0, 7.0),
    ]),
];

/// The moon rises over the first, which is low and lies between the others.
const MOUNTAINS: [Ridge; 3] = [
    Ridge(&[
        vec4(-330.0, 0.0, -440.0, 60.0),
        vec4(-220.0, 30.0, -520.0, 110.0),
        vec4(-90.0, 26.0, -560.0, 120.0),
        vec4(90.0, 30.0, -520.0, 90.0),
    ]),
    Ridge(&[
        vec4(-20.0, 0.0, -430.0, 60.0),
        vec4(50.0, 52.0, -410.0, 120.0),
        vec4(120.0, 118.0, -380.0, 150.0),
        vec4(175.0, 82.0, -335.0, 140.0),
        vec4(240.0, 100.0, -270.0, 140.0),
        vec4(290.0, 48.0, -150.0, 110.0),
        vec4(250.0, 0.0, 20.0, 70.0),
    ]),
    Ridge(&[
        vec4(-260.0, 0.0, 30.0, 70.0),
        vec4(-320.0, 56.0, -130.0, 110.0),
        vec4(-305.0, 84.0, -280.0, 130.0),
        vec4(-245.0, 54.0, -370.0, 110.0),
        vec4(-150.0, 0.0, -430.0, 60.0),
    ]),
];

/// Rocks that stand in the sea off the points: X, height, Z and radius.
const STACKS: [Vec4; 4] = [
    vec4(-134.0, 12.0, 222.0, 7.0),
    vec4(-124.0, 7.0, 228.0, 4.0),
    vec4(63.0, 6.5, 224.0, 4.5),
    vec4(54.0, 2.8, 226.0, 3.0),
];

impl Ridge {
    /// The point `uv.x` of the way across and `uv.y` of the way along. `cliffs` is the share that drops sheer.
    fn point(&self, uv: Vec2, cliffs: f32) -> Vec3 {
        let [x, crest, z, width] = spline(self.0, uv.y).to_array();
        let heading = (spline(self.0, uv.y + 0.02) - spline(self.0, uv.y - 0.02)).to_array();
        let across = uv.x * 2.0 - 1.0;
        let point = vec2(x, z) - vec2(heading[0], heading[2]).normalize().perp() * across * width;
        let size = self.0[2].w;
        let point = point + 0.14 * width * vec2(noise(point * 3.0 / size, 64, 50), noise(point * 3.0 / size, 64, 51));
        let inward = 1.0 - across.abs();
        let gullies = noise(point * 2.6 / size, 64, 52).abs();
        let slope = smoothstep(-0.3, 1.25, inward) * 1.15 * smoothstep(0.0, 0.2, inward) * (1.1 - 0.5 * gullies);
        let trees = 2.2 * noise(point / 6.0, 256, 54) * smoothstep(0.1, 0.4, inward);
        level(point, (crest + 2.0) * slope.lerp(smoothstep(0.0, 0.17, inward), cliffs) + trees - 2.0)
    }

    fn mesh(&self, columns: u32, rows: u32, cliffs: f32) -> Mesh {
        let mut mesh = Mesh::sheet(columns, rows, |uv| self.point(uv, cliffs));
        let color = |(point, normal): (&Vec3, &Vec3)| {
            let green = vec3(0.05, 0.13, 0.04).lerp(vec3(0.12, 0.19, 0.045), 0.5 + noise(point.xz() / 30.0, 64, 53));
            let bare = smoothstep(0.62, 0.42, normal.y).max(smoothstep(3.0, 0.5, point.y));
            green.lerp(vec3(0.2, 0.17, 0.14), bare * (cliffs * 3.0).min(1.0)).extend(1.0)
        };
        mesh.colors = mesh.positions.iter().zip(&mesh.normals).map(color).collect();
        let length: f32 = self.0.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let repeats = vec2(2.6 * self.0[2].w, length) / (3.8 * self.0[2].w.sqrt());
        mesh.uvs.iter_mut().for_each(|uv| *uv *= repeats);
        mesh
    }
}

pub fn build(set: &mut Set) {
    const CLIFFS: f32 = 0.36;
    let mut random = Random::new(14);
    for ridge in &HEADLANDS {
        set.shadowless("headland", ridge.mesh(14, 52, CLIFFS), set.finishes.forest);
        let palm = |index: u32| {
            let along = [0.3, 0.52, 0.72][index as usize % 3] + random.range(-0.04..0.04);
            let foot = ridge.point(vec2(random.range(0.4..0.6), along), CLIFFS) - Vec3::Y;
            far_palm(&mut random).transformed(standing(foot, random.range(0.0..360.0)).scaled(random.range(0.7..1.0)))
        };
        set.shadowless("headland palms", (0..13).map(palm).collect(), set.finishes.leaf);
    }
    for ridge in &MOUNTAINS {
        set.shadowless("mountains", ridge.mesh(12, 2 + ridge.0.len().pow(2) as u32, 0.0), set.finishes.forest);
    }
    // Blocks that shrink and lean as they rise.
    let stack = |place: Vec4| -> Mesh {
        let block = |(up, aside, girth): (f32, f32, f32)| {
            let middle = vec3(place.x + aside * place.w, up * place.y, place.z);
            let scale = vec3(girth * place.w, 0.45 * place.y, girth * place.w);
            rock(&mut random, 18).transformed(Transform { scale, ..Transform::at(middle) })
        };
        [(0.0, 0.0, 1.15), (0.35, 0.1, 0.8), (0.68, 0.28, 0.55)].map(block).into_iter().collect()
    };
    set.shadowless("sea stacks", STACKS.map(stack).into_iter().collect(), set.finishes.stone);
    lighthouse(set, HEADLANDS[1].point(vec2(0.5, 0.84), CLIFFS));
}

fn lighthouse(set: &mut Set, foot: Vec3) {
    let shaft = [(1.15, 9.0), (1.25, 7.0), (1.4, 5.0), (1.55, 3.0), (1.9, -3.0)];
    let parts = [
        striped(&Mesh::lathe(&shaft, 8), |uv| if (0.25..0.5).contains(&uv.y) { CORAL } else { CREAM }),
        turned(&[(0.0, 9.7), (1.8, 9.7), (1.8, 9.3), (1.15, 8.8)], 8, IRON),
        turned(&[(0.0, 12.6), (0.3, 11.9), (1.25, 11.1), (0.0, 11.1)], 8, CORAL),
    ];
    set.shadowless("lighthouse", Mesh::from_iter(parts).moved(foot), set.finishes.paint);
    let lantern = turned(&[(0.8, 11.1), (0.8, 9.7)], 6, WARM * 5.0);
    set.shadowless("lighthouse lantern", lantern.moved(foot), set.finishes.glow);
    set.halo(foot + vec3(-0.6, 10.4, -2.0), 2.2, WARM * 2.0);
}
