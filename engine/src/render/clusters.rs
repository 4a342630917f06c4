//! Cuts the view into cells, and lists the lamps that reach each one.

use glam::{Affine3A, BVec4A, UVec2, Vec2, Vec3, Vec4};
use moonwake_shaders::constants::{CLUSTERS_X, CLUSTERS_Y, CLUSTERS_Z, SEA_SCATTER_CM};

use crate::geometry::View;
use crate::lighting::{SectorMask, Spheres};

const COUNT: usize = (CLUSTERS_X * CLUSTERS_Y * CLUSTERS_Z) as usize;
const TILES: UVec2 = UVec2::new(CLUSTERS_X, CLUSTERS_Y);

/// Slices reach no farther than this many times the median lamp, so that one far lamp does not thicken them all.
const FARTHEST_OVER_MEDIAN: f32 = 16.0;

/// The space that a lamp lights, in the world.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub position: Vec3,
    pub range: f32,
    /// The axis, and the cosine and sine of the outer half-angle.
    pub cone: Option<(Vec3, f32, f32)>,
    pub sector: Option<SectorMask>,
}

impl Reach {
    /// The same in another space.
    fn moved(&self, matrix: &Affine3A) -> Self {
        let turn = |direction| matrix.transform_vector3(direction);
        Self {
            position: matrix.transform_point3(self.position),
            range: self.range,
            cone: self.cone.map(|(axis, cos, sin)| (turn(axis), cos, sin)),
            sector: self.sector.map(|mask| SectorMask { up: turn(mask.up), centre: turn(mask.centre), ..mask }),
        }
    }

    /// Whether it reaches into each of four boxes, given by the least and the greatest X, Y and Z of each.
    fn touches(&self, sides: [[Vec4; 2]; 3]) -> BVec4A {
        let mut spheres = Spheres { offsets: [Vec4::ZERO; 3], radii: Vec4::ZERO };
        let mut gaps_squared = Vec4::ZERO;
        for (axis, [min, max]) in sides.into_iter().enumerate() {
            let (offset, reach) = ((min + max) / 2.0 - self.position[axis], (max - min) / 2.0);
            let gap = (offset.abs() - reach).max(Vec4::ZERO);
            (spheres.offsets[axis], spheres.radii, gaps_squared) =
                (offset, spheres.radii + reach * reach, gaps_squared + gap * gap);
        }
        spheres.radii = spheres.radii.sqrt();
        // On a rough sea, a sector's edge is soft and wavers.
        let widened = Spheres { radii: spheres.radii + 0.01 * SEA_SCATTER_CM as f32, ..spheres };
        gaps_squared.cmple(Vec4::splat(self.range * self.range))
            & self.cone.map_or(BVec4A::TRUE, |(axis, cos, sin)| spheres.touch_cone(axis, cos, sin))
            & self.sector.map_or(BVec4A::TRUE, |sector| sector.touches_each(&widened))
    }
}

/// The lists, in the form that `lighting.glsl` reads. No cluster has a limit, so no lamp is ever dropped.
#[derive(Default)]
pub(super) struct Clusters {
    /// A place for the number of directional lights; then where each cluster's list starts, and the last one's end; then the lists.
    pub data: Vec<u32>,
    /// The scale and offset from the square root of the depth to the slice.
    pub slice_from_root_depth: Vec2,
    /// Cluster and lamp.
    pairs: Vec<(u32, u32)>,
    depths: Vec<f32>,
}

impl Clusters {
    pub(super) fn build(&mut self, view: &View, lamps: &[Reach]) {
        // X right, Y down and Z away, as in the picture.
        let eye_from_world = (view.pose * Affine3A::from_scale(Vec3::new(1.0, -1.0, -1.0))).inverse();

        // The first and last slices are open-ended, and the rest span just the depths that lamps reach.
        let depth_of = |lamp: &Reach| eye_from_world.transform_point3(lamp.position).z;
        let first = lamps.iter().map(|lamp| depth_of(lamp) - lamp.range).fold(1e9, f32::min).max(1e-3);
        self.depths.clear();
        self.depths.extend(lamps.iter().map(|lamp| depth_of(lamp) + lamp.range).chain([first * 2.0]));
        let farthest = self.depths.iter().copied().fold(0.0, f32::max);
        let median = *self.depths.select_nth_unstable_by(lamps.len().div_ceil(2), f32::total_cmp).1;
        let last = farthest.min(median * FARTHEST_OVER_MEDIAN).max(first * 2.0);
        let scale = (CLUSTERS_Z - 2) as f32 / (last.sqrt() - first.sqrt());
        let offset = 1.0 - first.sqrt() * scale;
        self.slice_from_root_depth = Vec2::new(scale, offset);
        let slice_at = |depth: f32| ((depth.max(0.0).sqrt() * scale + offset) as u32).min(CLUSTERS_Z - 1);
        let starts: [f32; CLUSTERS_Z as usize + 1] = std::array::from_fn(|slice| match slice as u32 {
            0 => 0.0,
            CLUSTERS_Z => f32::MAX,
            _ => ((slice as f32 - offset) / scale).powi(2),
        });

        let half_extent = view.half_extent();
        let tile_size = 2.0 * half_extent / TILES.as_vec2();
        let tile_at = |slope: Vec2| ((slope + half_extent) / tile_size).as_uvec2().min(TILES - 1);
        self.pairs.clear();
        for (index, lamp) in (0..).zip(lamps.iter().map(|lamp| lamp.moved(&eye_from_world))) {
            let centre = lamp.position;
            for slice in slice_at(centre.z - lamp.range)..=slice_at(centre.z + lamp.range) {
                let near = starts[slice as usize].max(centre.z - lamp.range).max(1e-6);
                let far = starts[slice as usize + 1].min(centre.z + lamp.range).max(near);
                let radius = (lamp.range.powi(2) - (centre.z.clamp(near, far) - centre.z).powi(2)).max(0.0).sqrt();
                let (low, high) = (centre.truncate() - radius, centre.truncate() + radius);
                let (min, max) = (tile_at((low / near).min(low / far)), tile_at((high / near).max(high / far)));
                // The sides of the cells of four tiles along an axis.
                let sides = |tiles: Vec4, axis: usize| {
                    let low = tiles * tile_size[axis] - half_extent[axis];
                    let high = low + tile_size[axis];
                    [(low * near).min(low * far), (high * near).max(high * far)]
                };
                for x in (min.x..=max.x).step_by(4) {
                    let (across, wanted) = (sides(Vec4::new(0.0, 1.0, 2.0, 3.0) + x as f32, 0), max.x - x + 1);
                    for y in min.y..=max.y {
                        let cells = [across, sides(Vec4::splat(y as f32), 1), [near, far].map(Vec4::splat)];
                        let (reached, first) =
                            (lamp.touches(cells).bitmask(), (slice * CLUSTERS_Y + y) * CLUSTERS_X + x + 1);
                        for lane in (0..wanted.min(4)).filter(|lane| reached >> lane & 1 != 0) {
                            self.pairs.push((first + lane, index));
                        }
                    }
                }
            }
        }
        self.sort_pairs();
    }

    /// A counting sort: find where each list ends, then fill each from its end back to its start.
    fn sort_pairs(&mut self) {
        self.data.clear();
        self.data.resize(COUNT + 2 + self.pairs.len(), 0);
        self.pairs.iter().for_each(|&(cluster, _)| self.data[cluster as usize] += 1);
        let mut end = COUNT as u32 + 2;
        for entry in &mut self.data[1..=COUNT + 1] {
            end += *entry;
            *entry = end;
        }
        for &(cluster, lamp) in self.pairs.iter().rev() {
            self.data[cluster as usize] -= 1;
            let place = self.data[cluster as usize] as usize;
            self.data[place] = lamp;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Camera, Random, Transform};
    use crate::lighting::Sector;

    /// The list that a shader finds for a point, if that is in view.
    fn list_at<'a>(clusters: &'a Clusters, view: &View, point: Vec3) -> Option<&'a [u32]> {
        let uv = view.project(point).map(|pixel| pixel / view.size.as_vec2())?;
        let depth = -view.pose.inverse().transform_point3(point).z;
        let slice = ((depth.sqrt() * clusters.slice_from_root_depth.x + clusters.slice_from_root_depth.y) as u32)
            .min(CLUSTERS_Z - 1);
        let tile = (uv * TILES.as_vec2()).as_uvec2();
        let cluster = ((slice * CLUSTERS_Y + tile.y) * CLUSTERS_X + tile.x + 1) as usize;
        (uv.min_element() >= 0.0 && uv.max_element() < 1.0)
            .then(|| &clusters.data[clusters.data[cluster] as usize..clusters.data[cluster + 1] as usize])
    }

    #[test]
    fn every_lit_point_finds_its_lamp_in_its_cluster() {
        let mut random = Random::new(1);
        let pose = Transform::at(Vec3::new(3.0, 4.0, 9.0)).looking_at(Vec3::ZERO).matrix();
        let view = View::new(Camera::with_fov(70.0), pose, UVec2::new(640, 360));
        let lamps: Vec<_> = (0..60)
            .map(|index| Reach {
                position: random.direction() * random.range(0.0..20.0),
                range: random.range(0.5..15.0),
                cone: (index % 3 == 1)
                    .then(|| (random.direction(), random.range(0.1..2.5)))
                    .map(|(axis, angle)| (axis, angle.cos(), angle.sin())),
                sector: (index % 2 == 1)
                    .then(|| Sector::new(random.range(0.0..360.0), random.range(0.0..360.0)).placed(&pose)),
            })
            .collect();
        let mut clusters = Clusters::default();
        clusters.build(&view, &lamps);

        let mut checked = 0;
        for (index, lamp) in (0..).zip(&lamps) {
            for _ in 0..500 {
                let point = lamp.position + random.direction() * lamp.range * random.unit();
                if let Some(list) = list_at(&clusters, &view, point)
                    .filter(|_| lamp.touches(point.to_array().map(|at| [Vec4::splat(at); 2])).all())
                {
                    assert!(list.contains(&index), "lamp {index} is missing at {point}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 5000);
    }

    #[test]
    fn a_lamp_is_left_out_where_its_wedge_or_range_does_not_reach() {
        let view = View::new(
            Camera::default(),
            Transform::at(Vec3::Y * 30.0).looking_at(Vec3::ZERO).matrix(),
            UVec2::new(640, 360),
        );
        let starboard = Sector::new(0.0, 112.5).placed(&Affine3A::IDENTITY);
        let mut clusters = Clusters::default();
        clusters.build(&view, &[Reach { position: Vec3::ZERO, range: 12.0, cone: None, sector: Some(starboard) }]);
        let lamps_at = |x| list_at(&clusters, &view, Vec3::new(x, 0.0, -2.0)).unwrap().len();
        assert_eq!([-6.0, 6.0, 16.0].map(lamps_at), [0, 1, 0]);
    }
}
