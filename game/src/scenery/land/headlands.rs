//! The headlands: forest on top of cliffs, and stacks off their points.

use moonwake::prelude::*;

use super::buildings::lighthouse;
use crate::scenery::kit::{level, standing, without_sides};
use crate::scenery::plants::{Sprite, Thicket, toward_audience};
use crate::scenery::rocks::{Bedding, block};
use crate::scenery::set::Set;

/// A line of high ground.
struct Headland {
    /// X, the crest's height, Z and the half-width, in metres, from the beach to the point.
    spine: &'static [Vec4],
    /// The height of the cliffs along it, as a share of the crest's.
    cliffs: &'static [f32],
    /// 1 if the bay lies toward +X, or else -1.
    bay: f32,
    /// How far along it the forest gives way to scrub.
    timberline: f32,
    /// Rocks that stand in the sea: X, height, Z and radius.
    stacks: &'static [Vec4],
}

const WEST: Headland = Headland {
    spine: &[
        vec4(-92.0, 3.0, -30.0, 20.0),
        vec4(-128.0, 15.0, 16.0, 38.0),
        vec4(-150.0, 27.0, 70.0, 42.0),
        vec4(-158.0, 13.0, 122.0, 30.0),
        vec4(-158.0, 22.0, 165.0, 26.0),
        vec4(-151.0, 17.0, 194.0, 16.0),
        vec4(-147.0, 7.0, 207.0, 5.0),
    ],
    cliffs: &[0.1, 0.15, 0.6, 0.25, 0.6, 0.45, 0.15, 0.65, 0.8, 0.9, 1.0],
    bay: 1.0,
    timberline: 0.88,
    stacks: &[vec4(-134.0, 17.0, 222.0, 5.5), vec4(-122.0, 8.0, 229.0, 3.4), vec4(-114.0, 2.5, 231.0, 2.6)],
};

const EAST: Headland = Headland {
    spine: &[
        vec4(96.0, 3.0, -28.0, 20.0),
        vec4(132.0, 13.0, 22.0, 38.0),
        vec4(150.0, 22.0, 82.0, 40.0),
        vec4(138.0, 16.0, 138.0, 28.0),
        vec4(112.0, 7.0, 180.0, 18.0),
        vec4(87.0, 12.0, 206.0, 15.0),
        vec4(74.0, 6.0, 217.0, 5.0),
    ],
    cliffs: &[0.1, 0.15, 0.5, 0.2, 0.65, 0.6, 0.3, 0.6, 0.9, 0.9, 0.9],
    bay: -1.0,
    timberline: 0.7,
    stacks: &[vec4(62.0, 8.0, 224.0, 3.6), vec4(54.0, 2.8, 226.0, 2.8)],
};

const CLIFF: Bedding = Bedding { span: 30.0, turf: 1.0 };

/// How far from the coast the top of the cliffs is, as a share of the half-width.
const BRINK: f32 = 0.2;

pub fn build(set: &mut Set) {
    for (seed, headland) in [(14, WEST), (15, EAST)] {
        let mut thicket = Thicket::new(seed);
        set.shadowless("headland", headland.ground(), set.finishes.forest);
        set.shadowless("far trunks", headland.plant(&mut thicket), set.finishes.leaf);
        // In lengths, so that each is as coarse as its own distance allows.
        for places in headland.coast().chunks(6) {
            let crags = places.iter().map(|&(along, side)| headland.crag(along, side, &mut thicket)).collect();
            set.shadowless("cliffs", crags, set.finishes.cliff);
        }
        let stacks = headland.stacks.iter().map(|at| tower(at.truncate(), at.w, &mut thicket)).collect();
        set.shadowless("sea stacks", stacks, set.finishes.cliff);
        set.shadowless("forest", thicket.into_mesh(), set.finishes.foliage);
    }
    lighthouse(set, EAST.point(0.84, 0.0));
}

impl Headland {
    /// `across` runs from -1 at the outer coast to 1 at the bay's.
    fn point(&self, along: f32, across: f32) -> Vec3 {
        let [x, crest, z, width] = spline(self.spine, along).to_array();
        let heading = (spline(self.spine, along + 0.02) - spline(self.spine, along - 0.02)).truncate().xz();
        let coves = 1.0 + 0.2 * noise(vec2(along * 11.0, self.bay + 0.4), 64, 50);
        let point = vec2(x, z) - heading.normalize().perp() * self.bay * across * width * coves;
        let (inward, cliff) = ((1.0 - across.abs()) * (40.0 * (1.0 - along)).min(1.0), spline(self.cliffs, along));
        let slope = smoothstep(-0.3, 1.0, inward) * (1.0 + 0.25 * noise(point / 22.0, 64, 52));
        level(point, (-2.0).lerp(crest * cliff.lerp(1.0, slope), (inward / BRINK).min(1.0)))
    }

    fn length(&self) -> f32 {
        self.spine.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    fn ground(&self) -> Mesh {
        const TILE: f32 = 26.0;
        let mut mesh = Mesh::sheet(10, 26, |uv| self.point(uv.y, (uv.x * 2.0 - 1.0) * self.bay));
        // Measured over the surface from the crest, so that steep faces do not stretch it.
        for (uvs, points) in mesh.uvs.chunks_mut(11).zip(mesh.positions.chunks(11)) {
            for (uv, point) in uvs.iter_mut().zip(points) {
                *uv = vec2(uv.y * self.length(), point.distance(points[5]) + 0.4 * (points[5].y - point.y)) / TILE;
            }
        }
        mesh.painted(|point| Vec3::splat(0.25 + 0.65 * smoothstep(0.0, 8.0, point.y)))
    }

    /// Where crags stand: how far along, and on which side. They go round the point and a little way back.
    fn coast(&self) -> Vec<(f32, f32)> {
        let (mut places, mut last) = (Vec::new(), Vec3::ZERO);
        let outer = steps(200).map(|t| (1.0 - 0.16 * t, -1.0));
        for (along, side) in steps(400).map(|t| (0.14.lerp(1.0, t), 1.0)).chain(outer) {
            if self.point(along, side).distance(last) > 7.0 {
                last = self.point(along, side);
                places.push((along, side));
            }
        }
        places
    }

    /// A buttress of the cliff, with what has fallen from it.
    fn crag(&self, along: f32, side: f32, thicket: &mut Thicket) -> Mesh {
        let (coast, brink) = (self.point(along, side), self.point(along, side * (1.0 - BRINK)));
        let height = brink.y.max(4.0) * thicket.random.range(0.7..1.1);
        let radius = (3.1 + 0.23 * height).min(1.2 + 0.5 * height) * thicket.random.range(0.9..1.25);
        let place = coast.lerp(brink, thicket.random.range(0.15..0.6));
        let out = (coast - self.point(along, 0.0)).with_y(0.0).normalize_or_zero();
        let mut crag = tower(place.with_y(height), radius, thicket);
        // Its back is in the hill, but for those on the narrow point.
        if along < 0.85 {
            crag = without_sides(crag, &[-0.8 * out - 0.3 * Vec3::Y]);
        }
        let size = thicket.random.range(0.6..3.2);
        if size > 1.8 {
            let foot = place.with_y(-0.5) + (out + thicket.random.direction().with_y(0.0) * 0.4) * (radius + size);
            let scale = vec3(1.3, thicket.random.range(0.8..1.5), 1.0) * size;
            crag.append(block(Transform { scale, ..standing(foot, size * 400.0) }, CLIFF, &mut thicket.random));
        }
        crag
    }

    /// Returns the trunks of its palms.
    fn plant(&self, thicket: &mut Thicket) -> Mesh {
        let (mut trunks, rows) = (Mesh::default(), (self.length() / 5.5) as u32);
        for along in steps(rows) {
            let growth = 0.4 + 0.6 * smoothstep(self.timberline + 0.06, self.timberline - 0.1, along);
            let count = (spline(self.spine, along).w / 4.6 / growth.sqrt()) as u32;
            for across in steps(count).map(|t| 0.8 - 1.5 * t.powf(1.3)) {
                let stray = thicket.random.direction();
                let foot = self.point((along + 0.6 * stray.x / rows as f32).min(0.97), across + 0.07 * stray.y);
                thicket.tree(foot, 8.5 * growth);
                if growth > 0.5 && noise(foot.xz() / 17.0, 64, 57) + 0.3 * stray.z > 0.36 {
                    let height = thicket.random.range(7.0..11.5);
                    trunks.append(thicket.palm(foot, height));
                }
            }
        }
        trunks
    }
}

/// Blocks that stand on one another from the sea up to `top`, with bushes on their ledges.
fn tower(top: Vec3, radius: f32, thicket: &mut Thicket) -> Mesh {
    let (tiers, turn) = ((top.y / 6.5).ceil(), thicket.random.range(0.0..6.0));
    let tier = |index: u32| {
        let random = &mut thicket.random;
        let [from, to] = [0.0, random.range(0.85..1.15)].map(|up| top.y * ((index as f32 + up) / tiers).powf(0.85));
        let girth = radius * (1.0 - 0.16 * index as f32) * random.range(0.9..1.1);
        let foot = top.with_y(0.55 * from - 1.5) + random.direction().with_y(0.0) * 0.22 * radius;
        let scale = vec3(girth * 1.1, to - foot.y, girth * 0.95);
        let rotation = Quat::from_scaled_axis(random.direction() * (0.14 + 0.3 / tiers.powi(2)))
            * Quat::from_rotation_y(turn + index as f32);
        let block = block(Transform { translation: foot, rotation, scale }, CLIFF, random);
        if to > 4.0 {
            let ledge = foot.with_y(0.92 * to - 0.6)
                + (toward_audience(foot) * 0.55 + random.direction().with_y(0.0) * 0.45) * girth;
            let (size, tint) = (vec2(1.5, 0.75) * girth * random.range(0.6..1.2), thicket.tint(ledge));
            thicket.card(Sprite::RaggedCrown, ledge, size, 0.3, tint);
        }
        block
    };
    (0..tiers as u32).map(tier).collect()
}
