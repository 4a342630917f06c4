//! Grass on the dunes, scrub behind it, and the woods on the hills beyond.

use std::ops::Range;

use moonwake::prelude::*;

use super::{Sprite, Thicket};
use crate::scenery::beach_point;
use crate::scenery::ground::{scrub, turf};
use crate::scenery::kit::on_sand;
use crate::scenery::layout::{CLEARING, TERRACE};
use crate::scenery::set::Set;

/// The bushes on the bank around the terrace, and their radii.
const HEDGE: [(Vec2, f32); 8] = [
    (vec2(0.4, -19.4), 1.3),
    (vec2(0.8, -22.6), 1.7),
    (vec2(12.4, -24.0), 1.6),
    (vec2(16.0, -23.8), 1.4),
    (vec2(18.8, -24.2), 1.8),
    (vec2(22.6, -22.0), 1.5),
    (vec2(22.8, -18.8), 1.2),
    (vec2(-1.6, -14.9), 0.8),
];

/// The length of shore whose plants are one mesh, in metres.
const STRETCH: f32 = 22.0;

pub fn build(set: &mut Set) {
    let mut hedge = Thicket::new(6);
    HEDGE.into_iter().for_each(|(point, radius)| hedge.bush(on_sand(point), radius));
    set.shadowless("hedge", hedge.into_mesh(), set.finishes.foliage);

    let mut trunks = Mesh::default();
    for stretch in 0..8 {
        let along = (stretch - 4) as f32 * STRETCH..(stretch - 3) as f32 * STRETCH;
        let (mut tufts, mut thicket) = (Thicket::new(stretch as u64), Thicket::new(stretch as u64));
        grass(&mut tufts, &along);
        let (coarse, model) = (set.coarse(tufts.thinned(3), 0.1), set.model(tufts.into_mesh(), set.finishes.foliage));
        set.place((Name::new("dune grass"), Transform::default(), model, coarse, CastsNoShadow));
        bushes(&mut thicket, &along);
        trunks.append(woods(&mut thicket, &along));
        set.shadowless("undergrowth", thicket.into_mesh(), set.finishes.foliage);
    }
    set.shadowless("far trunks", trunks, set.finishes.leaf);
}

/// The X and Z of `count` places, spread evenly but not in rows, by the R2 sequence.
fn scatter(count: u32, along: &Range<f32>, inland: Range<f32>) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| {
        let share = (vec2(0.754_877_7, 0.569_840_3) * index as f32 + along.start.abs().sqrt()).fract();
        beach_point(along.start.lerp(along.end, share.x), inland.start.lerp(inland.end, share.y))
    })
}

fn grass(thicket: &mut Thicket, along: &Range<f32>) {
    for point in scatter(280, along, 12.6..26.0) {
        let (point, chance) = (point + thicket.random.direction().xy() * 0.5, thicket.random.unit());
        if chance < 0.015 + turf(point) - scrub(point) && TERRACE.distance(point).min(CLEARING.distance(point)) > 1.0 {
            let sprite = if thicket.random.unit() < 0.25 { Sprite::SeaOats } else { Sprite::Marram };
            let size = vec2(1.6, 1.25) * (0.75 + 0.35 * turf(point)) * thicket.random.range(0.75..1.25);
            let tint = vec3(0.5, 0.7, 0.65).lerp(vec3(1.15, 1.0, 0.9), thicket.random.unit());
            thicket.card(sprite, on_sand(point) - Vec3::Y * 0.06, size, 0.6, tint);
        }
    }
}

fn bushes(thicket: &mut Thicket, along: &Range<f32>) {
    for point in scatter(40, along, 20.0..40.0).filter(|&at| scrub(at) > 0.2 && TERRACE.distance(at) > 3.0) {
        let radius = thicket.random.range(0.7..1.3) + 0.6 * scrub(point);
        thicket.bush(on_sand(point), radius);
    }
}

/// Returns the trunks of its palms. The trees are low behind the bar, where the moon comes up.
fn woods(thicket: &mut Thicket, along: &Range<f32>) -> Mesh {
    let growth = |point: Vec2| smoothstep(12.0, 60.0, (point.x + 18.0).abs());
    for point in scatter(13, along, 46.0..70.0).chain(scatter(46, along, 90.0..186.0)) {
        thicket.tree(on_sand(point), 4.5 + 2.0 * growth(point) + 0.008 * point.length());
    }
    let palm = |point| {
        let height = thicket.random.range(6.0..10.0);
        thicket.palm(on_sand(point), height)
    };
    scatter(8, along, 56.0..130.0).filter(|&point| growth(point) > 0.5).map(palm).collect()
}
