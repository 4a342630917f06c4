//! Flattens regions into charts, each within a rectangle.

use glam::{UVec2, Vec2, Vec3};

use super::overlap::overlaps;
use super::regions::Region;
use super::shape::Shape;

/// What a rectangle has beyond its chart: the texels that a filter of 4 × 4 reads from the chart's rim.
pub(super) const GUTTER: u32 = 3;

/// A chart shrinks by up to this many texels to save a row of them.
const SQUEEZE: f32 = 0.47;
/// One that is narrower than that lies along a single row, and is at most this wide.
const SPECK: f32 = 0.1;

/// A chart is cut in two if that leaves this share of its rectangle, or less.
const WORTH_CUTTING: f32 = 0.8;
/// Rectangles of fewer texels are not worth a seam.
const LEAST_TO_CUT: u32 = 600;

/// Triangles of one shape, flattened.
pub(super) struct Chart {
    pub triangles: Vec<u32>,
    /// A point's dot products with these give its place.
    axes: [Vec3; 2],
    /// The box around the places, in metres. It is no higher than wide.
    min: Vec2,
    size: Vec2,
    /// The triangles' own, in square metres.
    area: f32,
}

impl Chart {
    /// Turns the triangles about `axis` until the box around them is least.
    fn new(shape: &Shape, axis: Vec3, triangles: Vec<u32>) -> Self {
        let facings = triangles.iter().map(|&triangle| shape.facing(triangle));
        let areas: Vec2 = facings.map(|facing| Vec2::new(facing.length(), facing.dot(axis))).sum();
        // A curved region shrinks when it is flattened.
        let scale = (areas.x / areas.y).sqrt().max(1.0);
        let points: Vec<Vec3> = triangles.iter().flat_map(|&triangle| shape.corners(triangle)).collect();
        let along = |edge: Vec3| {
            let across = edge.reject_from_normalized(axis).try_normalize()? * scale;
            let axes = [across, axis.cross(across)];
            let places = points.iter().map(|&point| project(axes, point));
            let (min, max) = places.fold((Vec2::MAX, Vec2::MIN), |(min, max), it| (min.min(it), max.max(it)));
            Some((axes, min, max - min))
        };
        let edges = points.as_chunks().0.iter().take(4).flat_map(|[a, b, c]| [b - a, c - b, a - c]);
        let is_less = |new: Vec2, old: Vec2| new.element_product() < 0.999 * old.element_product();
        let least = edges.filter_map(along).reduce(|best, next| if is_less(next.2, best.2) { next } else { best });
        let ([u, v], min, size) = least.unwrap_or_default();
        let (axes, min, size) = if size.y > size.x {
            ([v, -u], Vec2::new(min.y, -min.x - size.x), Vec2::new(size.y, size.x))
        } else {
            ([u, v], min, size)
        };
        Self { triangles, axes, min, size, area: areas.x }
    }

    /// In texels, with the gutter.
    pub fn rectangle(&self, density: f32) -> UVec2 {
        (self.size * density - SQUEEZE).ceil().as_uvec2().min(UVec2::splat(1 << 30)) + GUTTER
    }

    /// In texels from the rectangle's corner.
    pub fn place(&self, point: Vec3, density: f32) -> Vec2 {
        let rectangle = self.rectangle(density).as_vec2();
        let scale = ((rectangle - GUTTER as f32).max(Vec2::splat(SPECK)) / self.size).min(Vec2::splat(density));
        (project(self.axes, point) - self.min - self.size / 2.0) * scale + rectangle / 2.0
    }

    fn overlaps(&self, shape: &Shape, axis: Vec3, density: f32) -> bool {
        let in_texels = |point: Vec3| (project(self.axes, point) - self.min).extend(point.dot(axis)) * density;
        overlaps(&self.triangles.iter().map(|&it| shape.corners(it).map(in_texels)).collect::<Vec<_>>())
    }

    /// The two charts on either side of the middle of one of its axes.
    fn halves(&self, shape: &Shape, axis: Vec3, side: usize) -> [Self; 2] {
        let middle = 3.0 * (self.min + self.size / 2.0)[side];
        let is_first = |triangle: &u32| shape.corners(*triangle).iter().sum::<Vec3>().dot(self.axes[side]) < middle;
        match self.triangles.iter().copied().partition::<Vec<_>, _>(is_first) {
            (first, second) if first.is_empty() || second.is_empty() => self.inner_and_outer(shape, axis),
            (first, second) => [first, second].map(|triangles| Self::new(shape, axis, triangles)),
        }
    }

    /// The first half of the triangles to be grown, and the rest.
    fn inner_and_outer(&self, shape: &Shape, axis: Vec3) -> [Self; 2] {
        let (inner, outer) = self.triangles.split_at(self.triangles.len() / 2);
        [inner, outer].map(|triangles| Self::new(shape, axis, triangles.to_vec()))
    }

    /// Its two parts, if it overlaps itself, is too long for a page or leaves much of its rectangle empty.
    fn cut(&self, shape: &Shape, axis: Vec3, density: f32, page_size: u32) -> Option<[Self; 2]> {
        let texels = |chart: &Self| chart.rectangle(density).as_vec2().element_product();
        if self.triangles.len() == 1 {
            return None;
        } else if self.rectangle(density).x > page_size {
            return Some(self.halves(shape, axis, 0));
        } else if self.overlaps(shape, axis, density) {
            return Some(self.inner_and_outer(shape, axis));
        }
        let fill = self.area / self.size.element_product();
        if texels(self) < LEAST_TO_CUT as f32 || fill > 0.7 {
            return None;
        }
        let [across, along] = [0, 1].map(|side| self.halves(shape, axis, side));
        let total = |halves: &[Self; 2]| halves.iter().map(texels).sum::<f32>();
        let best = if total(&along) < 0.99 * total(&across) { along } else { across };
        // A frame gains nothing until it has been cut twice.
        (total(&best) < WORTH_CUTTING * texels(self) || fill < 0.3 && self.triangles.len() > 4).then_some(best)
    }
}

pub(super) fn flatten(
    shape: &Shape,
    Region { axis, triangles, .. }: Region,
    density: f32,
    page_size: u32,
) -> Vec<Chart> {
    let (mut waiting, mut charts) = (vec![Chart::new(shape, axis, triangles)], Vec::new());
    while let Some(chart) = waiting.pop() {
        match chart.cut(shape, axis, density, page_size) {
            Some(parts) => waiting.extend(parts),
            None => charts.push(chart),
        }
    }
    charts
}

fn project([u, v]: [Vec3; 2], point: Vec3) -> Vec2 {
    Vec2::new(point.dot(u), point.dot(v))
}
