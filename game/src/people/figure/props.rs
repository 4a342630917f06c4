//! What people hold. It is part of their mesh, and is modelled where it lies in the rest pose.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use super::weights::{Weights, bound};
use crate::people::motion::turned;
use crate::people::rig::*;

#[derive(Clone, Copy)]
pub enum Prop {
    Guitar,
    /// In the right hand.
    Drink,
    /// Under the right hand.
    Cloth,
}

/// From the guitar's space to the chest's. Its origin is the sound hole, which faces -Z, and its neck runs along -X.
pub fn guitar_place() -> Transform {
    Transform::at(vec3(0.03, 1.18, -0.225)).rotated(turned(-0.25, 0.12, -0.3))
}

fn guitar() -> Mesh {
    // X and half-width, from the tail to the neck.
    const OUTLINE: [(f32, f32); 10] = [
        (0.31, 0.0),
        (0.295, 0.09),
        (0.24, 0.155),
        (0.17, 0.172),
        (0.1, 0.155),
        (0.035, 0.112),
        (-0.02, 0.122),
        (-0.075, 0.128),
        (-0.125, 0.09),
        (-0.14, 0.0),
    ];
    // Between two rings, each a share of the outline and a depth.
    let band = |rings: [(f32, f32); 2]| {
        Mesh::sheet(28, 1, |uv| {
            let (share, depth) = rings[uv.y as usize];
            let point = spline(&OUTLINE.map(Vec2::from), 2.0 * uv.x.min(1.0 - uv.x));
            (point * vec2(1.0, (uv.x - 0.5).signum()) * share).extend(depth)
        })
    };
    let (spruce, rosewood, ebony) = (vec3(0.62, 0.33, 0.1), vec3(0.14, 0.04, 0.018), vec3(0.02, 0.012, 0.01));
    let bar = |size, at, color| Mesh::cuboid(size).moved(at).colored(color);
    // Strings and pegs.
    let inlay = |at: Vec2, size: Vec2| {
        Mesh::sheet(1, 1, |uv| (at + (0.5 - uv) * size).extend(-0.012)).colored(Vec3::splat(0.6))
    };
    let neck = [(-0.12, 0.027), (-0.47, 0.021), (-0.5, 0.034), (-0.61, 0.036), (-0.62, 0.0)];
    let mut neck = Mesh::tube(&neck.map(|(x, radius)| (Vec3::X * x, radius)), 6);
    neck.positions.iter_mut().for_each(|at| at.z = 0.5 * at.z + 0.008 + 0.15 * (-0.48 - at.x).max(0.0));
    Mesh::from_iter([
        // A sunburst.
        band([(0.0, 0.0), (1.0, 0.0)])
            .painted(|at| if at == Vec3::ZERO { spruce * 1.2 } else { spruce * vec3(0.6, 0.36, 0.3) }),
        band([(1.0, 0.0), (1.0, 0.085)]).colored(rosewood),
        band([(1.0, 0.085), (0.0, 0.085)]).colored(rosewood),
        Mesh::sheet(10, 1, |uv| (Vec2::from_angle(-uv.x * TAU) * 0.043 * uv.y).extend(-0.001)).colored(ebony),
        neck.colored(rosewood),
        bar(vec3(0.43, 0.044, 0.008), vec3(-0.26, 0.0, -0.005), ebony),
        bar(vec3(0.024, 0.12, 0.01), vec3(0.16, 0.0, -0.004), rosewood),
        [-0.015, -0.005, 0.005, 0.015].map(|y| inlay(vec2(-0.16, y), vec2(0.64, 0.002))).into_iter().collect(),
        [-0.51, -0.55, -0.59]
            .map(|x| inlay(vec2(x, 0.0), vec2(0.014, 0.1)).moved(Vec3::Z * 0.035))
            .into_iter()
            .collect(),
    ])
}

pub fn prop(prop: Prop, build: &Build) -> Mesh {
    let side = SIDES[RIGHT];
    let in_hand =
        |along: f32, off: f32| build.shoulder() + side.arm() * (UPPER_ARM + FOREARM + along) + side.palm() * off;
    let (mesh, joint) = match prop {
        Prop::Guitar => (guitar().transformed(guitar_place()), CHEST),
        Prop::Drink => {
            let rings = [(0.05, 0.0), (0.05, 0.026), (-0.085, 0.034), (-0.08, 0.0)];
            let glass = Mesh::tube(&rings.map(|(z, radius)| (in_hand(0.085, 0.045) + Vec3::Z * z, radius)), 8);
            (
                glass.painted(|at| vec3(0.8, 0.1, 0.04).lerp(vec3(0.85, 0.5, 0.05), smoothstep(0.05, -0.07, at.z))),
                side.wrist,
            )
        }
        Prop::Cloth => {
            let cloth = Mesh::sheet(10, 2, |uv| {
                let edge = Vec2::from_angle(-uv.x * TAU) * uv.y * (0.11 + 0.025 * (3.0 * uv.x * TAU).sin());
                in_hand(0.1 + edge.x, 0.006 + 0.016 * uv.y) + Vec3::Z * edge.y
            });
            (cloth.colored(vec3(0.6, 0.65, 0.7)), side.wrist)
        }
    };
    bound(mesh, |_| Weights::of(joint))
}
