//! Strings of bulbs over the terrace, paper lanterns over the counter, and the sign on the roof.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use super::roof::slope;
use crate::scenery::kit::*;
use crate::scenery::layout::{COUNTER, FLOOR};
use crate::scenery::set::Set;

/// The poles that the strings hang from.
const MASTS: [Vec2; 4] = [vec2(3.2, -11.2), vec2(13.0, -11.2), vec2(19.8, -11.2), vec2(19.8, -21.3)];

/// Between bulbs, in metres.
const SPACING: f32 = 0.62;

pub fn build(set: &mut Set) {
    let tops = MASTS.map(|mast| level(mast, FLOOR + 3.3));
    let masts = tops.map(|top| pole(top.with_y(FLOOR), top + Vec3::Y * 0.15, 0.068, 6).colored(BAMBOO * 0.7));
    set.prop("masts", masts.into_iter().collect(), set.finishes.wood);

    let eave = |round: f32| slope(round, 1.0);
    let spans = [
        (eave(0.875), tops[0]),
        (tops[0], eave(0.0)),
        (eave(0.0), tops[1]),
        (tops[1], eave(0.125)),
        (eave(0.14), tops[2]),
        (tops[2], tops[3]),
        (tops[3], eave(0.25)),
    ];
    let (mut wires, mut bulbs) = (Mesh::default(), Mesh::default());
    for (from, to) in spans {
        let (length, sag) = (from.distance(to), from.distance(to) * 0.065);
        wires.append(rope(from, to, sag, 0.008).colored(IRON));
        let count = (length / SPACING) as u32;
        for index in 0..count {
            let at = hanging(from, to, sag, (index as f32 + 0.5) / count as f32) - Vec3::Y * 0.06;
            let color = [WARM, vec3(1.0, 0.72, 0.4), vec3(1.0, 0.46, 0.16)][index as usize % 3];
            let bulb = [(0.0, 0.06), (0.03, -0.012), (0.0, -0.04)];
            bulbs.append(turned(&bulb, 4, color * 6.0).moved(at));
            set.halo(at, 0.075, color * 8.0);
        }
        // A few lamps stand for all of a string's bulbs.
        let lamps = (length / 4.0).ceil();
        for t in (0..lamps as u32).map(|index| (index as f32 + 0.5) / lamps) {
            let light = Light { radius: 0.5, ..Light::point(WARM, 0.62 * length / lamps, 7.0) };
            set.baked_lamp(hanging(from, to, sag, t) - Vec3::Y * 0.1, light);
        }
    }
    // More run up the roof's hips, and draw its shape in the dark.
    for hip in [0.875, 0.125] {
        for down in steps(6).map(|t| 0.1 + 0.78 * t) {
            set.halo(slope(hip, down) + Vec3::Y * 0.24, 0.06, WARM * 8.0);
        }
    }
    for (round, down) in [(0.9, 0.45), (0.1, 0.45), (0.91, 0.95), (0.09, 0.95), (0.0, 1.05)] {
        let light = Light { radius: 0.4, ..Light::point(WARM, 1.1, 4.0) };
        set.baked_lamp(slope(round, down) + vec3(0.0, 0.7, 0.6), light);
    }
    for (x, up, paper) in [(5.4, 2.3, vec3(1.0, 0.3, 0.1)), (7.0, 2.42, WARM), (8.6, 2.3, vec3(1.0, 0.42, 0.1))] {
        let at = vec3(x, FLOOR + up, COUNTER.max.y + 0.15);
        wires.append(Mesh::rod(at, at + Vec3::Y, 0.006, 3).colored(IRON));
        let shade = |point: Vec3| paper * (0.15 + 2.0 * smoothstep(0.19, 0.0, point.y.abs()));
        bulbs.append(Mesh::ellipsoid(vec3(0.19, 0.18, 0.19), 14).painted(shade).moved(at));
        wires.append(turned(&[(0.0, 0.2), (0.06, 0.2), (0.06, -0.195), (0.0, -0.195)], 6, IRON).moved(at));
        set.baked_lamp(at, Light { radius: 0.18, ..Light::point(paper.midpoint(WARM), 7.0, 7.5) });
    }
    set.baked_lamp(vec3(10.6, FLOOR + 2.3, -17.6), Light { radius: 0.1, ..Light::point(WARM, 3.0, 5.0) });
    set.lantern(vec3(10.6, FLOOR + 2.3, -17.6), 0.7);
    wires.append(Mesh::rod(vec3(10.6, FLOOR + 2.5, -17.6), vec3(10.6, FLOOR + 3.7, -17.6), 0.006, 3).colored(IRON));
    set.shadowless("wires", wires, set.finishes.paint);
    set.shadowless("bulbs", bulbs, set.finishes.glow);
    sign(set, slope(0.0, 0.8) + vec3(0.0, 0.85, 0.25));
}

/// A crescent moon over its wake, in neon on a round board.
fn sign(set: &mut Set, middle: Vec3) {
    let upright = Transform::at(middle).rotated(Quat::from_rotation_x(TAU / 4.0));
    let mut board = turned(&[(0.0, 0.0), (0.74, 0.0), (0.74, -0.06), (0.0, -0.06)], 20, vec3(0.015, 0.03, 0.06));
    board.append(hoop(0.75, 0.04, 20, 4).colored(ROPE));
    let mut board = board.transformed(upright);
    for x in [-0.4, 0.4] {
        let at = middle + vec3(x, 0.2, -0.09);
        board.append(Mesh::rod(at, at - Vec3::Y * 1.2, 0.035, 4).colored(BAMBOO * 0.6));
    }
    set.unbaked("sign", board, set.finishes.matte);

    // Flat strips, which keep their outline at every level of detail.
    let tube = |color: Vec3, line: &dyn Fn(f32) -> Vec2| {
        let across = |t: f32| (line(t + 0.01) - line(t - 0.01)).perp().normalize();
        Mesh::sheet(20, 1, |uv| middle + (line(uv.x) + across(uv.x) * (0.5 - uv.y) * 0.05).extend(0.03)).colored(color)
    };
    let (gold, aqua) = (vec3(1.0, 0.7, 0.3), vec3(0.1, 0.8, 1.0));
    let moon = |t: f32, fullness: f32| {
        let arc = Vec2::from_angle((t + 0.5) * TAU / 2.0) * vec2(fullness, 1.0);
        Vec2::from_angle(0.5).rotate(arc * 0.34) + vec2(0.1, 0.25)
    };
    let wave = |t: f32, half: f32, y: f32| vec2((t * 2.0 - 1.0) * half, y + 0.04 * (t * half * 26.0).sin());
    let neon = [
        tube(gold * 4.0, &|t| moon(t, 1.1)),
        tube(gold * 4.0, &|t| moon(t, 0.4)),
        tube(aqua * 3.0, &|t| wave(t, 0.52, -0.27)),
        tube(aqua * 3.0, &|t| wave(t, 0.33, -0.46)),
    ];
    set.shadowless("neon", neon.into_iter().collect(), set.finishes.glow);
    set.baked_lamp(middle + vec3(0.0, -0.2, 0.35), Light { radius: 0.3, ..Light::point(aqua, 0.8, 3.0) });
}
