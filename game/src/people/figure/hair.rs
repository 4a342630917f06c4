//! Hair and hats, in the head's space.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

use crate::scenery::kit::GOLDEN_ANGLE;

#[derive(Clone, Copy, PartialEq)]
pub enum Hair {
    /// Short, and swept to one side.
    Swept,
    Cropped,
    Curls,
    Bob,
    Long,
    Bun,
    Ponytail,
    Pigtails,
}

#[derive(Clone, Copy)]
pub enum Hat {
    Straw,
    Cap(Vec3),
    Helmet(Vec3),
}

/// How far down from the crown hair reaches, in radians, at nine even angles from the brow to the nape.
type Hairline = [f32; 9];

const SHORT: Hairline = [1.08, 1.06, 1.15, 1.8, 1.6, 1.85, 2.2, 2.35, 2.4];
const DRAWN_BACK: Hairline = [1.05, 1.15, 1.35, 1.68, 1.66, 1.95, 2.2, 2.3, 2.3];

/// The scalp, raised by `lift`, at an angle from the front toward +X and another down from the crown.
fn on_scalp(around: f32, down: f32, lift: f32) -> Vec3 {
    let direction = vec3(around.sin() * down.sin(), down.cos(), -around.cos() * down.sin());
    vec3(0.0, 0.02, 0.003) + direction * (vec3(0.088, 0.104, 0.1) + lift)
}

/// The same for loose hair, which falls from the widest part of the head, and behind the shoulders.
fn on_fall(around: f32, down: f32, lift: f32) -> Vec3 {
    let fallen = (down - 1.6).max(0.0) * 0.11;
    let point = on_scalp(around, down.min(1.6), lift + 0.007 * (fallen * 30.0).sin());
    point + vec3(0.0, -fallen, (0.115 - point.z) * 0.75 * smoothstep(0.09, 0.24, fallen))
}

/// A shell from the crown to the hairline, whose edge turns under. `surface` is also told which column it is on.
fn shell(line: Hairline, [columns, rows]: [u32; 2], surface: impl Fn(f32, f32, u32) -> Vec3) -> Mesh {
    let longest = line.into_iter().fold(0.0, f32::max);
    Mesh::sheet(columns, rows + 1, |uv| {
        let (around, row) = (PI - uv.x * TAU, (uv.y * (rows + 1) as f32).round());
        let key = around.abs() / PI * 7.999;
        let end = line[key as usize].lerp(line[key as usize + 1], key.fract());
        let point =
            surface(around, (longest * row / rows as f32).min(end), (uv.x * columns as f32).round() as u32 % columns);
        if row > rows as f32 { point * vec3(0.6, 0.9, 0.6) } else { point }
    })
}

/// A lock that lies on the head and ends in a point. Its ends are angles around and down.
fn lock(from: Vec2, to: Vec2, width: f32, lift: f32) -> Mesh {
    let middle = |along: f32| {
        let around = from.x.lerp(to.x, along.powf(1.4));
        on_scalp(around, from.y.lerp(to.y, along), 0.006 + lift * (along * 2.7).sin())
    };
    Mesh::sheet(2, 4, |uv| {
        let (centre, ahead) = (middle(uv.y), middle(uv.y + 0.01));
        let (out, swell) = (centre.normalize(), (0.5 + uv.y * (PI - 0.5)).sin().max(0.0).sqrt());
        let right = out.cross(ahead - centre).normalize();
        centre + (right * width * (uv.x - 0.5) + out * (0.016 * (uv.x * PI).sin() - 0.01)) * swell
    })
}

/// Gathered hair that springs from `root` toward `out`, and then hangs.
fn tail(root: Vec3, out: Vec3, length: f32) -> Mesh {
    let rings = [
        (-0.1, 0.0, 0.015),
        (0.25, -0.06, 0.014),
        (0.6, -0.04, 0.025),
        (0.88, 0.1, 0.032),
        (0.95, 0.33, 0.033),
        (0.8, 0.6, 0.025),
        (0.82, 0.82, 0.014),
        (1.05, 1.0, 0.0),
    ];
    Mesh::tube(&rings.map(|(reach, drop, radius)| (root + out * reach - Vec3::Y * length * drop, radius)), 6)
}

/// Puffs, spread evenly over a cap that is pushed back from the brow.
fn curls() -> Mesh {
    const COUNT: u32 = 20;
    let puff = |index: u32| {
        let (around, down) = (index as f32 * GOLDEN_ANGLE, (1.0 - (index as f32 + 0.5) / COUNT as f32).acos());
        let middle = on_scalp(around, down, 0.0).rotate_x(0.62) + Vec3::Y * 0.004;
        let dome = Mesh::sheet(6, 2, |uv| {
            (Vec3::Y * 0.044).rotate_x(uv.y * 1.7).rotate_y(uv.x * TAU) * vec3(1.15, 0.85, 1.15)
        });
        dome.transformed(Transform::at(middle).rotated(Quat::from_rotation_arc(Vec3::Y, middle.normalize())))
    };
    (0..COUNT).map(puff).collect()
}

pub fn hair(style: Hair, color: Vec3, is_covered: bool) -> Mesh {
    let ridge = |column: u32, down: f32| (column % 2) as f32 * 0.006 * down.min(1.3);
    let close = |line, lift: f32| {
        shell(line, [16, 6], |around, down, column| on_scalp(around, down, lift + 0.5 * ridge(column, down)))
    };
    let loose = |length: f32, rows| {
        let line = [1.0, 1.2, 1.5, length - 0.15, length - 0.1, length, length, length, length];
        shell(line, [16, rows], |around, down, column| {
            let ragged = (column % 2) as f32 * 0.14 * smoothstep(length - 0.4, length, down);
            on_fall(around, down + ragged, 0.01 + ridge(column, down))
        })
    };
    let locks = |parting: f32, tips: &[(f32, f32)], lift: f32| -> Mesh {
        let (root, lift) = if is_covered { (0.9, 0.004) } else { (0.3, lift) };
        let one =
            |&(around, down): &(f32, f32)| lock(vec2(parting.lerp(around, 0.3), root), vec2(around, down), 0.06, lift);
        tips.iter().map(one).collect()
    };
    let parted = || locks(0.35, &[(-0.5, 1.36), (-1.05, 1.7), (1.1, 1.62)], 0.014);
    let parts = match style {
        Hair::Cropped => vec![close(SHORT, 0.003)],
        Hair::Swept => {
            vec![
                close(SHORT, 0.007),
                locks(0.8, &[(0.2, 1.22), (-0.3, 1.3), (-0.8, 1.34), (-1.4, 1.3), (1.3, 1.35)], 0.022),
            ]
        }
        Hair::Curls => vec![close(DRAWN_BACK, 0.004), curls()],
        Hair::Bob => {
            vec![loose(2.65, 7), locks(0.0, &[(-0.75, 1.45), (-0.25, 1.38), (0.25, 1.38), (0.75, 1.45)], 0.014)]
        }
        Hair::Long => vec![loose(4.0, 9), parted()],
        Hair::Bun => {
            let mut bun = Mesh::ellipsoid(vec3(0.05, 0.042, 0.05), 8);
            bun.positions.iter_mut().for_each(|at| *at *= 1.0 + 0.09 * (3.0 * at.x.atan2(at.z) + 70.0 * at.y).sin());
            vec![close(DRAWN_BACK, 0.006), parted(), bun.smoothed().moved(on_scalp(PI, 0.65, 0.03))]
        }
        Hair::Ponytail => vec![close(DRAWN_BACK, 0.006), parted(), tail(on_scalp(PI, 1.15, 0.0), Vec3::Z * 0.07, 0.22)],
        Hair::Pigtails => {
            let side = |sign: f32| tail(on_scalp(1.9 * sign, 1.2, 0.0), vec3(0.06 * sign, 0.0, 0.015), 0.15);
            vec![close(DRAWN_BACK, 0.006), parted(), side(-1.0), side(1.0)]
        }
    };
    // Streaks run down from the crown, and the underside is darker.
    let streak = |at: Vec3| 1.0 + 0.2 * (at.x.atan2(at.z) * 7.0).sin();
    Mesh::from_iter(parts).painted(|at| color * streak(at) * (0.7 + 0.4 * smoothstep(-0.08, 0.1, at.y)))
}

pub fn hat(hat: Hat) -> Mesh {
    let dome = |line, lift| shell(line, [16, 4], move |around, down, _| on_scalp(around, down, lift));
    match hat {
        Hat::Straw => {
            let (straw, band) = (vec3(0.62, 0.46, 0.2), vec3(0.05, 0.03, 0.03));
            let turned = |profile: &[(f32, f32)]| {
                Mesh::sheet(14, profile.len() as u32 - 1, |uv| {
                    let ((radius, height), angle) =
                        (profile[(uv.y * (profile.len() - 1) as f32).round() as usize], uv.x * TAU);
                    let droop = smoothstep(0.11, 0.2, radius) * 0.012 * (2.0 * angle + 0.6).cos();
                    vec3(radius * angle.sin(), height - droop, 1.1 * radius * angle.cos())
                })
            };
            let crown = turned(&[(0.0, 0.148), (0.07, 0.152), (0.095, 0.13), (0.102, 0.088)]);
            let brim = turned(&[(0.106, 0.064), (0.185, 0.05), (0.185, 0.044), (0.08, 0.058)]);
            let ribbon = turned(&[(0.102, 0.088), (0.106, 0.064)]).colored(band);
            Mesh::from_iter([crown.colored(straw), ribbon, brim.colored(straw)])
                .transformed(Transform::default().rotated(Quat::from_rotation_x(0.16)))
        }
        Hat::Cap(color) => {
            let peak = Mesh::sheet(6, 3, |uv| {
                let (across, row) = (1.0 - 2.0 * uv.x, (uv.y * 3.0).round());
                let out = f32::from(row == 1.0 || row == 2.0) * (1.0 - across.powi(4));
                on_scalp(across, 1.18, 0.01)
                    + vec3(0.0, -0.002 * row - out * (0.008 + 0.02 * across * across), -0.075 * out)
            });
            Mesh::from_iter([dome([1.2, 1.2, 1.25, 1.35, 1.42, 1.5, 1.6, 1.65, 1.65], 0.017), peak]).colored(color)
        }
        Hat::Helmet(color) => {
            let line = [1.25, 1.25, 1.35, 1.6, 1.65, 1.85, 2.0, 2.05, 2.05];
            shell(line, [16, 7], |around, down, _| on_scalp(around, down, 0.026)).colored(color)
        }
    }
}
