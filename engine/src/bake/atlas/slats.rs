//! Joins narrow regions that lie side by side in one plane, such as the bars of a grating. Alone, each would need
//! many times its area in gutters.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::charts::GUTTER;
use super::regions::Region;
use super::shape::Shape;

/// Regions up to this many texels wide are joined.
const NARROW: f32 = 1.0;
/// Planes are told apart in steps of this many texels.
const PLANE_STEP: f32 = 0.1;
/// How many of the latest groups a region tries to join.
const TRIES: usize = 48;

/// Regions, and the box around them in texels.
struct Group {
    region: Region,
    min: Vec2,
    max: Vec2,
}

pub(super) fn join(shape: &Shape, regions: Vec<Region>, density: f32) -> Vec<Region> {
    let (mut joined, mut planes) = (Vec::new(), BTreeMap::<_, (Vec3, Vec<Group>)>::new());
    for region in regions {
        if region.width * density > NARROW {
            joined.push(region);
            continue;
        }
        let (axis, [a, b, c]) = (region.axis, shape.corners(region.triangles[0]));
        let plane = (axis * 50.0).extend(axis.dot(a) * density / PLANE_STEP).round().as_ivec4().to_array();
        // The middle edge of a slender right triangle runs along its slat.
        let mut edges = [b - a, c - b, a - c];
        edges.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let (along, groups) = planes.entry(plane).or_insert((edges[1].normalize_or_zero() * density, Vec::new()));
        let corners = region.triangles.iter().flat_map(|&triangle| shape.corners(triangle));
        let places = corners.map(|point| Vec2::new(point.dot(*along), point.dot(axis.cross(*along))));
        let (min, max) = places.fold((Vec2::MAX, Vec2::MIN), |(min, max), it| (min.min(it), max.max(it)));
        add(groups, Group { region, min, max });
    }
    joined.extend(planes.into_values().flat_map(|(_, groups)| groups).map(|group| group.region));
    joined
}

/// Merges `new` with one group after another, for as long as that saves texels.
fn add(groups: &mut Vec<Group>, mut new: Group) {
    let texels = |min: Vec2, max: Vec2| (max - min + GUTTER as f32).element_product();
    let saves =
        |a: &Group, b: &Group| texels(a.min.min(b.min), a.max.max(b.max)) < texels(a.min, a.max) + texels(b.min, b.max);
    while let Some(back) = groups.iter().rev().take(TRIES).position(|group| saves(group, &new)) {
        let mut group = groups.remove(groups.len() - 1 - back);
        group.region.triangles.append(&mut new.region.triangles);
        new = Group { region: group.region, min: group.min.min(new.min), max: group.max.max(new.max) };
    }
    groups.push(new);
}
