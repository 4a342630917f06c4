//! A timber pier that runs out from the terrace, and the lanterns along it.

use moonwake::prelude::*;

use super::ground_height;
use super::kit::*;
use super::layout::FLOOR;
use super::set::Set;

/// The middle of the deck's landward end. The pier runs from here along +Z.
const START: Vec3 = vec3(15.0, FLOOR, -11.0);
const LENGTH: f32 = 36.0;
const HALF_WIDTH: f32 = 1.4;

/// The distance between piles, in metres, and how many such bays there are.
const BAY: f32 = 3.0;
const BAYS: u32 = (LENGTH / BAY) as u32;

/// Which piles carry a lantern, by their bay and their side.
const LANTERNS: [(u32, f32); 5] = [(0, 1.0), (3, -1.0), (6, 1.0), (9, -1.0), (12, 1.0)];

/// The X and Z of a point on the deck, `across` from its middle and `out` from its landward end.
pub fn deck_point(across: f32, out: f32) -> Vec2 {
    START.xz() + vec2(across, out)
}

/// The deck's height, if it covers this X and Z.
pub fn deck_height(point: Vec2) -> Option<f32> {
    let offset = point - START.xz();
    (offset.x.abs() < HALF_WIDTH && (0.0..LENGTH).contains(&offset.y)).then_some(START.y)
}

/// Where a pile passes the deck.
fn pile(bay: u32, side: f32) -> Vec3 {
    START + vec3(side * (HALF_WIDTH + 0.06), 0.0, (bay as f32 * BAY).max(0.2))
}

pub fn build(set: &mut Set) {
    let mut random = Random::new(21);
    // In three lengths, so that those out of view are culled.
    for first in [0, 4, 8] {
        let deck = planks(first as f32 * BAY, 4.0 * BAY, &mut random);
        set.lit("deck", deck, set.finishes.wood).detail = 1.4;
        let bays = first + u32::from(first > 0)..=first + 4;
        set.prop("pier", bays.clone().map(|bay| frame(bay, &mut random)).collect(), set.finishes.wood);
        set.shadowless("pier's ropes", bays.map(ropes).collect(), set.finishes.wood);
    }
    for (bay, side) in LANTERNS {
        let top = pile(bay, side) + Vec3::Y * 3.0;
        let at = |inward: f32, up: f32| top + vec3(-side * inward, up, 0.0);
        let crook = [at(0.0, -0.3), at(0.12, 0.1), at(0.38, 0.26), at(0.64, 0.16), at(0.7, -0.02)];
        let scroll = [at(0.05, -0.55), at(0.3, -0.3), at(0.36, 0.0), at(0.3, 0.22)];
        let iron = [limb(&crook, &[0.026, 0.016], 7, 4), limb(&scroll, &[0.013], 4, 3)];
        set.shadowless("lantern's crook", Mesh::from_iter(iron).colored(IRON), set.finishes.paint);
        set.lantern(at(0.7, -0.33), 1.0);
        set.lamp("pier lamp", at(0.7, -0.33), Light { radius: 0.1, glare: 0.8, ..Light::point(WARM, 26.0, 9.0) });
    }
    set.prop("pier's fittings", fittings(), set.finishes.wood);
}

fn planks(from: f32, length: f32, random: &mut Random) -> Mesh {
    const PLANK: f32 = 0.3;
    let plank = |index: u32| {
        let mut end = |side: f32| {
            let out = from + (index as f32 + 0.5) * PLANK + random.range(-0.005..0.005);
            START + vec3(side * (HALF_WIDTH + random.range(-0.02..0.09)), random.range(-0.036..-0.03), out)
        };
        let plank = board(end(-1.0), end(1.0), vec2(PLANK - 0.014, 0.06));
        without_sides(plank, &[Vec3::NEG_Y, vec3(0.0, -0.3, 0.7), vec3(0.0, -0.3, -0.7)]).colored(timber(random))
    };
    let mut deck: Mesh = (0..(length / PLANK).round() as u32).map(plank).collect();
    // One dark slab stands for all the undersides, and closes the gaps.
    let slab = Mesh::cuboid(vec3(2.0 * HALF_WIDTH - 0.1, 0.03, length)).colored(vec3(0.06, 0.045, 0.03));
    deck.append(slab.moved(START + vec3(0.0, -0.07, from + length / 2.0)));
    deck
}

/// A pair of piles, what ties them together, and the beams back to the pair before.
fn frame(bay: u32, random: &mut Random) -> Mesh {
    let mut frame = Mesh::default();
    for side in [-1.0, 1.0] {
        let at = pile(bay, side);
        let height = if LANTERNS.contains(&(bay, side)) { 2.9 } else { random.range(1.0..1.14) };
        let foot = (at + Vec3::X * side * random.range(0.0..0.4)).with_y(ground_height(at.xz()).max(-3.0) - 0.3);
        let (tone, water) = (timber(random) * 0.8, vec3(0.03, 0.04, 0.025));
        frame.append(trunk(foot, at, height, tone, random));
        if bay > 0 {
            let under = vec3(-side * 0.17, -0.19, 0.0);
            frame.append(board(pile(bay - 1, side) + under, at + under, vec2(0.1, 0.24)).colored(tone * 0.8));
        }
        if bay > 3 {
            let (high, low) = (at - Vec3::Y * 0.4, pile(bay, -side).with_y(-0.35));
            let brace = limb(&[high, low], &[0.055], 1, 4).moved(Vec3::Z * side * 0.1);
            frame.append(brace.painted(|point| water.lerp(tone * 0.7, smoothstep(0.0, 0.8, point.y))));
        }
    }
    let bearer =
        [-1.0, 1.0].map(|side| pile(bay, side) + vec3(side * 0.25, -0.38, if bay < BAYS { 0.14 } else { -0.14 }));
    frame.append(board(bearer[0], bearer[1], vec2(0.1, 0.17)).colored(timber(random) * 0.6));
    frame
}

/// A hewn pile that passes the deck `at` a point, and ends `height` above it, sawn off askew. Mussels swell it at the waterline.
fn trunk(foot: Vec3, at: Vec3, height: f32, tone: Vec3, random: &mut Random) -> Mesh {
    const SIDES: usize = 7;
    let wet = |up: f32| foot.lerp(at, ((up - foot.y) / (at.y - foot.y)).max(up * 0.1));
    let (top, girth) = (at + Vec3::Y * height, if height > 2.0 { 0.075 } else { random.range(0.1..0.12) });
    let (weed, bleached) = (vec3(0.025, 0.035, 0.02), tone.lerp(Vec3::splat(0.42), 0.4));
    // The top of a lantern's post is sooty, which keeps the light beside it from burning it out.
    let head = if height > 2.0 { tone * 0.2 } else { bleached };
    let rings = [
        (foot, 0.14, weed),
        (wet(0.3), 0.17, weed),
        (wet(0.55), 0.13, tone * 0.5),
        (at + Vec3::Y * 0.4 * height + random.direction() * 0.025, 0.118, tone),
        (top, girth, head),
        (top + Vec3::Y * 0.02, 0.0, head * 1.3),
    ];
    let mut pile = grained(&rings.map(|ring| (ring.0, ring.1)), SIDES as u32);
    let (flats, askew) = ([(); SIDES].map(|_| random.range(-1.0..1.0)), random.direction().with_y(0.0) * 0.4);
    for (index, point) in pile.positions.iter_mut().enumerate() {
        let ((middle, _, color), flat) = (rings[index / (SIDES + 1)], flats[index % (SIDES + 1) % SIDES]);
        let out = (*point - middle) * (1.0 + 0.13 * flat);
        *point = middle + out + Vec3::Y * out.dot(askew);
        pile.colors.push((color * (1.0 + 0.3 * flat)).extend(1.0));
    }
    pile.creased(50.0)
}

fn ropes(bay: u32) -> Mesh {
    let mut ropes = Mesh::default();
    for side in [-1.0, 1.0] {
        ropes.append(lashing(pile(bay, side) + Vec3::Y * 0.86, 0.115));
        for (up, sag) in [(0.86, 0.2), (0.46, 0.14)].into_iter().filter(|_| bay > 0) {
            ropes.append(rope(pile(bay - 1, side) + Vec3::Y * up, pile(bay, side) + Vec3::Y * up, sag, 0.026));
        }
    }
    ropes
}

/// A ladder down to the water at the far end, floats, a barrel, and life rings.
fn fittings() -> Mesh {
    let at = |across: f32, up: f32, beyond: f32| START + vec3(across, up, LENGTH + beyond);
    let mut parts = Vec::new();
    for across in [0.15, 0.6] {
        let rail = [
            at(across, 0.0, -0.4),
            at(across, 0.6, -0.3),
            at(across, 0.6, 0.05),
            at(across, -0.2, 0.12),
            at(across, -1.9, 0.14),
        ];
        parts.push(limb(&rail, &[0.024], 16, 4).colored(CREAM * 0.6));
    }
    for up in [-0.25, -0.55, -0.85, -1.15] {
        parts.push(Mesh::rod(at(0.15, up, 0.13), at(0.6, up, 0.13), 0.02, 4).colored(CREAM * 0.6));
    }
    // Net floats, hung up to dry.
    for (bay, side, color) in [(8, -1.0, CORAL), (7, -1.0, OCHRE), (5, -1.0, TEAL), (11, -1.0, OCHRE), (10, 1.0, CORAL)]
    {
        let hook = pile(bay, side) + vec3(side * 0.1, 0.8, 0.12);
        let float =
            Mesh::lathe(&[(0.01, 0.0), (0.012, -0.3), (0.075, -0.38), (0.1, -0.48), (0.075, -0.6), (0.0, -0.68)], 7);
        let paint = |uv: Vec2| [ROPE, color, CREAM, color, color][(uv.y * 5.0) as usize];
        let hung = Transform::at(hook).rotated(Quat::from_rotation_z(side * 0.12) * Quat::from_rotation_x(-0.12));
        parts.push(striped(&float, paint).transformed(hung));
    }
    parts.push(super::props::barrel().moved(at(1.02, 0.0, -0.7)));
    for (bay, side) in [(3, -1.0), (BAYS, 1.0)] {
        let hung = Transform::at(pile(bay, side) + vec3(0.0, 1.35, -0.17)).rotated(Quat::from_rotation_x(1.5));
        parts.push(super::props::life_ring().transformed(hung));
    }
    parts.into_iter().collect()
}
