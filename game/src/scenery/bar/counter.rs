//! The bamboo counter, its stools, and the tables on the terrace.

use std::f32::consts::TAU;

use moonwake::glam::Vec2Swizzles;
use moonwake::prelude::*;

use super::store::bottle;
use crate::scenery::kit::*;
use crate::scenery::layout::{COUNTER, COUNTER_HEIGHT, FLOOR, TABLES, stools};
use crate::scenery::set::Set;

const TEAK: Vec3 = vec3(0.34, 0.15, 0.055);

pub fn build(set: &mut Set) {
    let mut random = Random::new(51);
    set.lit("counter", counter(&mut random), set.finishes.wood).detail = 2.0;
    let stools = stools()
        .map(|seat| stool(seat.top.y - FLOOR, CORAL).transformed(standing(seat.top.with_y(FLOOR), seat.top.x * 70.0)));
    set.prop("stools", stools.into_iter().collect(), set.finishes.wood);

    let top = |x: f32, inward: f32| vec3(x, FLOOR + COUNTER_HEIGHT, COUNTER.max.y - inward);
    let mut drinks: Mesh = [(5.0, 0.45), (5.15, 0.5), (8.1, 0.5)]
        .into_iter()
        .map(|(x, inward)| bottle(&mut random).moved(top(x, inward)))
        .collect();
    for (x, color) in [(5.6, OCHRE), (6.65, CORAL), (8.8, vec3(0.2, 0.6, 0.5))] {
        drinks.append(cocktail(color).moved(top(x, 0.2)));
    }
    for middle in TABLES.map(|table| level(table, FLOOR)) {
        let mut group = table().moved(middle);
        for turn in [1.3, 4.3] {
            group.append(stool(0.46, TEAL).moved(middle + Vec3::Z.rotate_y(turn + middle.x * 0.03) * 0.85));
        }
        set.prop("table", group, set.finishes.wood);
        drinks.append(cocktail(OCHRE).moved(middle + vec3(0.25, 0.74, 0.1)));
        set.lantern(middle + Vec3::Y * 0.83, 0.42);
        set.baked_lamp(middle + Vec3::Y * 1.05, Light { radius: 0.1, ..Light::point(WARM, 0.5, 2.0) });
    }
    set.shadowless("drinks", drinks, set.finishes.glow);
}

/// The point `t` of the way around the counter, `inset` from the edge of its top.
fn outline(t: f32, inset: f32, height: f32) -> Vec3 {
    // A stadium: two straights, and a half circle at each end.
    let (half, radius) = (COUNTER.size().x / 2.0 - COUNTER.size().y / 2.0, COUNTER.size().y / 2.0);
    let (side, t) = if t.fract() < 0.5 { (1.0, t.fract() * 2.0) } else { (-1.0, t.fract() * 2.0 - 1.0) };
    let run = t * (2.0 * half + radius * TAU / 2.0);
    let out = Vec2::from_angle((run - 2.0 * half).max(0.0) / radius).yx();
    level(COUNTER.centre() + (Vec2::X * (run.min(2.0 * half) - half) + out * (radius - inset)) * side, FLOOR + height)
}

fn counter(random: &mut Random) -> Mesh {
    const CANES: u32 = 92;
    let cane = |index: u32| {
        let across = [(0.0, 0.16), (0.28, 0.125), (0.72, 0.125), (1.0, 0.16)];
        let row = |up: f32| across.map(|(t, inset)| outline((index as f32 + t) / CANES as f32, inset, up));
        let mut cane = Mesh::loft(&[row(COUNTER_HEIGHT - 0.05), row(0.0)]);
        cane.uvs.iter_mut().for_each(|uv| *uv = uv.yx() * vec2(0.3, 0.05) + index as f32 * 0.37);
        cane.colored(BAMBOO * random.range(0.75..1.25))
    };
    let mut counter: Mesh = (0..CANES).map(cane).collect();
    // Only the ends need many points.
    let stations: Vec<f32> = [0.0, 0.5]
        .into_iter()
        .flat_map(|half| [0.0, 0.394, 0.412, 0.43, 0.447, 0.465, 0.482].map(|t| half + t))
        .chain([1.0])
        .collect();
    let ring =
        |(inset, height): (f32, f32)| -> Vec<Vec3> { stations.iter().map(|&t| outline(t, inset, height)).collect() };
    let slab = [(0.35, 0.0), (0.02, 0.0), (0.0, -0.02), (0.0, -0.055), (0.03, -0.075), (0.2, -0.075)];
    let mut top = Mesh::loft(&slab.map(|(inset, down)| ring((inset, COUNTER_HEIGHT + down)))).creased(40.0);
    top.uvs = top.positions.iter().map(|point| point.xz() * vec2(0.4, 1.0)).collect();
    counter.append(top.colored(TEAK));
    for up in [0.14, 0.82] {
        let band = [(0.13, 0.035), (0.095, 0.0), (0.13, -0.035)].map(|(inset, rise)| ring((inset, up + rise)));
        counter.append(Mesh::loft(&band).colored(TEAK * 0.6));
    }
    counter
}

/// Splayed legs under a round cushion.
fn stool(height: f32, color: Vec3) -> Mesh {
    let cushion = [(0.0, 0.0), (0.15, -0.005), (0.195, -0.035), (0.18, -0.085), (0.0, -0.085)];
    let mut stool = turned(&cushion, 10, color).moved(Vec3::Y * height);
    for turn in steps(4).skip(1).map(|t| t * TAU) {
        let leg = [vec3(0.0, 0.0, 0.24), vec3(0.0, height - 0.08, 0.12)].map(|point| point.rotate_y(turn));
        stool.append(limb(&leg, &[0.018, 0.026], 1, 4).colored(TEAK));
    }
    if height > 0.6 {
        stool.append(hoop(0.2, 0.014, 8, 3).moved(Vec3::Y * 0.3).colored(BAMBOO));
    }
    stool
}

fn table() -> Mesh {
    let mut top = turned(&[(0.0, 0.74), (0.5, 0.74), (0.52, 0.72), (0.5, 0.69), (0.0, 0.69)], 14, TEAK * 1.3);
    top.uvs = top.positions.iter().map(|point| point.xz()).collect();
    top.append(turned(&[(0.1, 0.69), (0.04, 0.55), (0.06, 0.2), (0.09, 0.08), (0.28, 0.0)], 7, TEAK * 0.7));
    top
}

fn cocktail(color: Vec3) -> Mesh {
    Mesh::lathe(&[(0.0, 0.17), (0.055, 0.17), (0.006, 0.09), (0.005, 0.01), (0.035, 0.0)], 6)
        .painted(|point| if point.y > 0.1 { color * 0.8 } else { CREAM * 0.3 })
}
