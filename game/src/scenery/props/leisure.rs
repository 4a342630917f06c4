//! Parasols, loungers, towels and surfboards.

use std::f32::consts::{PI, TAU};

use moonwake::prelude::*;

use crate::scenery::kit::*;

/// Ten panels that sag between their ribs and end in a scalloped valance, on a pole.
pub fn parasol(color: Vec3) -> Mesh {
    const PANELS: f32 = 10.0;
    const SECTION: [(f32, f32); 5] = [(0.0, 2.42), (0.5, 2.35), (0.98, 2.19), (1.35, 1.98), (1.36, 1.92)];
    let cloth = Mesh::sheet(30, 4, |uv| {
        let ((radius, height), slack) = (SECTION[(uv.y * 4.0).round() as usize], (uv.x * PANELS * PI).sin().abs());
        let scallop = if uv.y == 1.0 { 0.09 } else { 0.025 * radius };
        vec3(0.0, height - scallop * slack, radius * (1.0 - 0.07 * slack)).rotate_y(uv.x * TAU)
    });
    let mut parasol =
        striped(&cloth.creased(28.0), |uv| if (uv.x * PANELS / 2.0).fract() < 0.5 { color } else { CREAM });
    parasol.append(turned(&[(0.0, 2.56), (0.035, 2.5), (0.02, 2.42), (0.024, -0.3)], 5, CREAM));
    for turn in steps(5).skip(1).map(|t| t * TAU) {
        parasol.append(Mesh::rod(Vec3::Y * 1.8, vec3(0.0, 2.22, 0.85).rotate_y(turn), 0.009, 3).colored(CREAM));
    }
    parasol
}

/// Its head is toward -Z.
pub fn lounger(color: Vec3) -> Mesh {
    let bend = [(0.78, -0.95), (0.56, -0.66), (0.36, -0.35), (0.34, 0.0), (0.39, 0.35), (0.35, 0.68), (0.29, 0.98)]
        .map(|(y, z)| vec3(0.0, y, z));
    let path: Vec<Vec3> = steps(8).map(|t| spline(&bend, t)).collect();
    let across = [
        (0.29, 0.0),
        (0.25, 0.045),
        (0.09, 0.05),
        (-0.09, 0.05),
        (-0.25, 0.045),
        (-0.29, 0.0),
        (0.0, -0.02),
        (0.29, 0.0),
    ];
    let cushion = Mesh::sweep(&path, 7, |uv| {
        Vec2::from(across[(uv.x * 7.0).round() as usize]) * vec2(1.0, if uv.y.fract() == 0.0 { 0.0 } else { 1.0 })
    });
    let mut lounger = striped(&cushion, |uv| if (uv.x * 7.0) as u32 == 2 { color } else { CREAM });
    // One texel of the wood's grain, so that the cloth is plain.
    lounger.uvs.fill(Vec2::ZERO);
    let mut side = limb(&bend.map(|point| point + vec3(0.31, -0.02, 0.0)), &[0.03], 8, 4);
    for (top, foot) in [(0.14, -0.85), (0.36, -0.42), (0.8, 0.75)] {
        side.append(limb(&[spline(&bend, top) + Vec3::X * 0.31, vec3(0.33, -0.04, foot)], &[0.026], 1, 4));
    }
    lounger.append(side.mirrored().colored(vec3(0.4, 0.22, 0.09)));
    lounger
}

/// Rumpled, and following the sand at `place`.
pub fn towel(color: Vec3, place: Transform) -> Mesh {
    let cloth = Mesh::sheet(3, 9, |uv| {
        let wrinkle = noise(uv * vec2(2.0, 5.0) + 0.3, 16, 72);
        let point = place.matrix().transform_point3(level((uv - 0.5) * vec2(0.85, 1.75) + 0.04 * wrinkle, 0.0));
        on_sand(point.xz()) + Vec3::Y * (0.025 + 0.03 * wrinkle.abs())
    });
    striped(&cloth, |uv| if matches!((uv.y * 9.0) as u32, 1 | 7) { CREAM } else { color })
}

/// Standing on its tail, with its deck toward +Z and its fin behind.
pub fn surfboard(color: Vec3) -> Mesh {
    const ACROSS: [f32; 9] = [-1.0, -0.72, -0.22, 0.22, 0.72, 1.0, 0.6, -0.6, -1.0];
    let skin = Mesh::sheet(8, 9, |uv| {
        let (column, down) = ((uv.x * 8.0).round() as usize, uv.y.powf(1.5));
        let girth = (down * 2.72).sin().powf(0.6);
        let bulge = (1.0 - ACROSS[column].powi(2)).sqrt() * if column < 6 { 0.04 } else { -0.03 };
        vec3(ACROSS[column] * 0.28 * girth, 2.25 * (1.0 - down), bulge * girth + 0.12 * (1.0 - down).powi(4))
    });
    let mut board = striped(&skin, |uv| if (uv.x * 8.0) as u32 == 2 { CREAM } else { color });
    let fin = face(&[vec3(0.0, 0.55, -0.02), vec3(0.0, 0.3, -0.02), vec3(0.0, 0.24, -0.2), vec3(0.0, 0.42, -0.15)]);
    board.append(fin.mirrored().colored(CREAM));
    board
}
