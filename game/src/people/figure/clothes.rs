//! Garments, each as the edges that bound it on the bare body.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use super::body::{on_torso, spine_weights};
use super::form::Part::{Arm, Leg, Torso};
use super::form::{Form, Layer};
use super::weights::{Weights, bound};
use crate::people::rig::{Build, LEFT, RIGHT, SIDES};

/// Each has its linear colour. Later ones are worn over earlier ones.
#[derive(Clone, Copy)]
pub enum Garment {
    /// With the length of its sleeves, in metres.
    Shirt(Vec3, f32),
    /// A short-sleeved shirt, open down the front, with a collar.
    Overshirt(Vec3),
    /// A jumper with a rolled neck and cuffs.
    Jumper(Vec3),
    /// Sleeveless, with the height of its hem.
    Top(Vec3, f32),
    /// Bands across a shirt.
    Stripes(Vec3),
    /// With the height of their hems.
    Trousers(Vec3, f32),
    /// With the colour of its sash and border, and the height of its hem.
    Skirt(Vec3, Vec3, f32),
    Apron(Vec3),
    LifeVest(Vec3),
    Harness,
    Shoes(Vec3),
    Sandals,
}

const SHIRT_LIFT: [(f32, f32); 2] = [(1.44, 0.004), (1.12, 0.017)];

/// A harness lies flush with the life vest under it.
const VEST_LIFT: [(f32, f32); 2] = [(1.47, 0.014), (1.34, 0.034)];

fn above(height: f32) -> impl Fn(Vec3) -> f32 {
    move |at| at.y - height
}

fn below(height: f32) -> impl Fn(Vec3) -> f32 {
    move |at| height - at.y
}

/// Under a neckline that dips to this height in front.
fn neckline(dip: f32) -> impl Fn(Vec3) -> f32 {
    move |at| 1.478 - (1.478 - dip) * (1.0 - (at.x / 0.095).powi(2)).max(0.0) * smoothstep(0.03, -0.04, at.z) - at.y
}

/// Puts a garment on, and returns any part of it that hangs free.
pub fn put_on(form: &mut Form, build: &Build, garment: Garment) -> Mesh {
    let along_arm = |at: Vec3| (at.with_x(at.x.abs()) - build.shoulder()).dot(SIDES[RIGHT].arm());
    let sleeve = |length: f32| move |at| length - along_arm(at);
    // Inside the straps of a sleeveless top.
    let armhole = |at: Vec3| (0.118 * build.shoulders - at.x.abs()).max(1.3 - at.y);
    let shirt = |color| Layer { color, lift: SHIRT_LIFT };
    match garment {
        Garment::Shirt(color, length) => {
            form.wear(shirt(color), &[(&[Torso], &[&above(0.95), &neckline(1.445)]), (&[Arm], &[&sleeve(length)])]);
        }
        Garment::Overshirt(color) => {
            let opening = |at: Vec3| (at.x.abs() - 0.028).max(at.z);
            let layer = Layer { color, lift: [(1.44, 0.009), (1.05, 0.026)] };
            form.wear(layer, &[(&[Torso], &[&above(0.92), &below(1.478), &opening]), (&[Arm], &[&sleeve(0.19)])]);
            return collar(build, 0.5).colored(color * 1.15);
        }
        Garment::Jumper(color) => {
            form.wear(
                Layer::even(color * 0.75, 0.009),
                &[(&[Torso], &[&above(0.95), &below(1.495)]), (&[Arm], &[&sleeve(0.515)])],
            );
            let layer = Layer { color, lift: [(1.46, 0.009), (1.2, 0.019)] };
            form.wear(layer, &[(&[Torso], &[&above(1.0), &below(1.464)]), (&[Arm], &[&sleeve(0.47)])]);
        }
        Garment::Top(color, hem) => {
            form.wear(Layer::even(color, 0.004), &[(&[Torso], &[&above(hem), &armhole, &neckline(1.35)])]);
        }
        Garment::Stripes(color) => {
            for (bottom, top) in [(1.03, 1.07), (1.11, 1.15), (1.19, 1.222), (1.255, 1.28), (1.33, 1.37)] {
                form.wear(shirt(color), &[(&[Torso], &[&above(bottom), &below(top)])]);
            }
            for end in [0.16, 0.24, 0.325] {
                form.wear(shirt(color), &[(&[Arm], &[&sleeve(end), &|at| along_arm(at) + 0.036 - end])]);
            }
        }
        Garment::Trousers(color, hem) => {
            let layer = Layer { color, lift: [(0.92, 0.005), (hem.min(0.7), 0.018)] };
            form.wear(layer, &[(&[Torso, Leg], &[&below(1.03), &above(hem)])]);
            let turn_up = Layer { color: color * 1.35 + 0.02, ..layer };
            form.wear(turn_up, &[(&[Leg], &[&below(hem + 0.03), &above(hem)])]);
        }
        Garment::Skirt(color, trim, hem) => {
            form.wear(Layer::even(color, 0.0), &[(&[Torso, Leg], &[&below(1.11), &above(hem.max(0.555) + 0.105)])]);
            form.wear(Layer::even(trim, 0.012), &[(&[Torso], &[&below(1.135), &above(1.085)])]);
            return skirt(build, color, trim, hem);
        }
        Garment::Apron(color) => {
            let bib = |at: Vec3| 0.085 + 0.12 * smoothstep(1.25, 1.05, at.y) - at.x.abs();
            let layer = Layer { color, lift: [(1.44, 0.008), (1.12, 0.022)] };
            form.wear(layer, &[(&[Torso, Leg], &[&below(1.37), &above(0.85), &|at| -at.z, &bib])]);
            let (inner, outer) = (|at: Vec3| at.x.abs() - 0.055, |at: Vec3| 0.085 - at.x.abs());
            form.wear(layer, &[(&[Torso], &[&above(1.37), &below(1.478), &outer, &inner])]);
        }
        Garment::LifeVest(color) => {
            let layer = Layer { color, lift: VEST_LIFT };
            form.wear(layer, &[(&[Torso], &[&above(0.99), &armhole, &neckline(1.38)])]);
        }
        Garment::Harness => {
            let (webbing, strap) = (vec3(0.015, 0.016, 0.02), |at: Vec3| at.x.abs() - 0.075);
            let layer = Layer { color: webbing, lift: VEST_LIFT };
            form.wear(
                layer,
                &[(&[Torso], &[&above(1.255), &below(1.305)]), (&[Torso], &[&above(1.03), &below(1.075)])],
            );
            form.wear(layer, &[(&[Torso], &[&above(1.305), &|at| 0.118 * build.shoulders - at.x.abs(), &strap])]);
            form.wear(Layer::even(webbing, 0.016), &[(&[Leg], &[&above(0.78)])]);
        }
        Garment::Shoes(color) => {
            form.wear(Layer::even(color, 0.005), &[(&[Leg], &[&|at| 0.07 - 0.3 * at.z.min(0.0) - at.y])]);
            form.wear(Layer::even(vec3(0.7, 0.68, 0.62), 0.005), &[(&[Leg], &[&below(0.016)])]);
        }
        Garment::Sandals => {
            let leather = Layer::even(vec3(0.09, 0.04, 0.018), 0.003);
            form.wear(leather, &[(&[Leg], &[&below(0.01)]), (&[Leg], &[&|at| -0.09 - at.z, &|at| at.z + 0.128])]);
        }
    }
    Mesh::default()
}

/// It stands round the neck and folds down, leaving a gap of this half-angle in front.
fn collar(build: &Build, gap: f32) -> Mesh {
    let mesh = Mesh::sheet(10, 2, |uv| {
        let angle = -gap - uv.x * (TAU - 2.0 * gap);
        let (point, out) = (smoothstep(0.2, 1.0, angle.cos()), vec3(angle.sin(), 0.0, -angle.cos()));
        let (height, lift) =
            [(1.47, 0.0), (1.505 - 0.035 * point, 0.016), (1.466 - 0.05 * point, 0.018)][(uv.y * 2.0) as usize];
        on_torso(build, height, angle) + out * lift + Vec3::Y * 0.008
    });
    bound(mesh, spine_weights)
}

/// It flares from the hips in soft folds, and follows the thighs.
fn skirt(build: &Build, color: Vec3, trim: Vec3, hem: f32) -> Mesh {
    let cloth = |heights: &[(f32, f32)]| {
        Mesh::sheet(20, heights.len() as u32 - 1, |uv| {
            let ((height, width), angle) = (heights[(uv.y * (heights.len() - 1) as f32).round() as usize], -uv.x * TAU);
            let (hang, fold) = ((1.02 - height).max(0.0), (angle * 10.0).cos() + 0.6 * (angle * 3.0).sin());
            let out = vec3(0.5 * angle.sin(), 0.0, -angle.cos()) * hang * (0.24 + 0.055 * fold);
            let point = on_torso(build, height.max(0.94), angle) * vec3(1.05, 0.0, 1.07) + out;
            point * width + Vec3::Y * height
        })
    };
    let border = hem + 0.04;
    let body =
        cloth(&[(1.09, 0.97), (1.03, 1.02), (0.94, 1.0), (0.94.lerp(border, 0.5), 1.0), (border, 1.0)]).colored(color);
    let lining = cloth(&[(hem, 1.0), (hem + 0.2, 0.4)]).colored(color * 0.3);
    bound(Mesh::from_iter([body, cloth(&[(border, 1.0), (hem, 1.0)]).colored(trim), lining]), |at| {
        let thighs = Weights::of(SIDES[LEFT].thigh).toward(SIDES[RIGHT].thigh, smoothstep(-0.13, 0.13, at.x));
        spine_weights(at).lerp(thighs, 0.75 * smoothstep(1.0, 0.7, at.y))
    })
}
