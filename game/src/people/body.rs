//! A person's skeleton and skinned mesh, standing at the origin and facing -Z.

use moonwake::prelude::*;

/// In metres. Each person is this body, scaled.
pub const HEIGHT: f32 = 1.75;
pub const HIP_HEIGHT: f32 = 0.92;
pub const ANKLE_HEIGHT: f32 = 0.07;
const KNEE_HEIGHT: f32 = (HIP_HEIGHT + ANKLE_HEIGHT) / 2.0;

pub const HIPS: usize = 0;
pub const CHEST: usize = 1;

/// The joints of one side of the body.
pub struct Limbs {
    /// -1 on the left and 1 on the right.
    pub side: f32,
    pub thigh: usize,
    pub knee: usize,
    pub ankle: usize,
    pub shoulder: usize,
    pub elbow: usize,
}

pub const LIMBS: [Limbs; 2] = [
    Limbs { side: -1.0, thigh: 2, knee: 3, ankle: 4, shoulder: 5, elbow: 6 },
    Limbs { side: 1.0, thigh: 7, knee: 8, ankle: 9, shoulder: 10, elbow: 11 },
];

#[derive(Clone, Copy)]
pub struct Outfit {
    cloth: Vec3,
    /// From 0, pale, to 1, dark.
    complexion: f32,
    is_dress: bool,
}

impl Outfit {
    pub const fn dress(cloth: Vec3, complexion: f32) -> Self {
        Self { cloth, complexion, is_dress: true }
    }

    pub const fn shorts(cloth: Vec3, complexion: f32) -> Self {
        Self { cloth, complexion, is_dress: false }
    }
}

pub fn skeleton() -> Skeleton {
    let joint = |parent, x, y| Joint { parent, rest: Transform::at(vec3(x, y, 0.0)) };
    let mut joints = vec![joint(None, 0.0, HIP_HEIGHT), joint(Some(HIPS), 0.0, 0.2)];
    for Limbs { side, thigh, knee, shoulder, .. } in LIMBS {
        joints.extend([
            joint(Some(HIPS), side * 0.085, 0.0),
            joint(Some(thigh), 0.0, KNEE_HEIGHT - HIP_HEIGHT),
            joint(Some(knee), 0.0, ANKLE_HEIGHT - KNEE_HEIGHT),
            joint(Some(CHEST), side * 0.19, 0.28),
            joint(Some(shoulder), side * 0.03, -0.28),
        ]);
    }
    Skeleton::new(joints)
}

/// A tube through rings of X, Y and radius.
fn limb(rings: &[(f32, f32, f32)], side: f32, sides: u32) -> Mesh {
    Mesh::tube(&rings.iter().map(|&(x, y, radius)| (vec3(x * side, y, 0.0), radius)).collect::<Vec<_>>(), sides)
}

/// Binds a mesh to `upper` above a height and to `lower` below it, blending over `blend` metres each way.
fn bound(mut mesh: Mesh, upper: usize, lower: usize, height: f32, blend: f32) -> Mesh {
    let weigh = |position: &Vec3| {
        let share = smoothstep(height - blend, height + blend, position.y);
        JointWeights { joints: [upper as u16, lower as u16, 0, 0], weights: [share, 1.0 - share, 0.0, 0.0] }
    };
    mesh.joints = mesh.positions.iter().map(weigh).collect();
    mesh
}

pub fn mesh(Outfit { cloth, complexion, is_dress }: Outfit) -> Mesh {
    let skin = vec3(0.62, 0.38, 0.26).lerp(vec3(0.17, 0.085, 0.045), complexion);
    let hair = vec3(0.2, 0.1, 0.035).lerp(vec3(0.012, 0.01, 0.01), complexion.sqrt());
    let shorts = vec3(0.06, 0.08, 0.13);

    // Heights and half-widths, from the neck down.
    let torso: &[(f32, f32)] = match is_dress {
        true => &[
            (1.49, 0.05),
            (1.44, 0.15),
            (1.3, 0.165),
            (1.12, 0.125),
            (0.96, 0.19),
            (0.78, 0.24),
            (0.62, 0.28),
            (0.64, 0.0),
        ],
        false => &[
            (1.5, 0.055),
            (1.45, 0.18),
            (1.32, 0.19),
            (1.12, 0.16),
            (0.95, 0.175),
            (0.94, 0.17),
            (0.82, 0.16),
            (0.8, 0.0),
        ],
    };
    let mut torso = limb(&torso.iter().map(|&(y, radius)| (0.0, y, radius)).collect::<Vec<_>>(), 1.0, 10);
    // Flat at the chest, and round at a skirt's hem.
    torso.positions.iter_mut().for_each(|point| point.z *= 0.64 + 0.3 * smoothstep(0.95, 0.65, point.y));
    let torso = torso.smoothed().painted(|point| if is_dress || point.y > 0.945 { cloth } else { shorts });
    let locks = if is_dress {
        (vec3(0.098, 0.17, 0.092), vec3(0.0, 1.59, 0.035))
    } else {
        (vec3(0.088, 0.085, 0.098), vec3(0.0, 1.675, 0.014))
    };
    let trunk = Mesh::from_iter([
        torso,
        Mesh::rod(Vec3::Y * 1.57, Vec3::Y * 1.46, 0.044, 6).colored(skin),
        Mesh::ellipsoid(vec3(0.078, 0.11, 0.092), 10).moved(vec3(0.0, 1.63, -0.01)).colored(skin),
        Mesh::ellipsoid(locks.0, 10).moved(locks.1).colored(hair),
    ]);

    let mut body = bound(trunk, CHEST, HIPS, 1.12, 0.2);
    for Limbs { side, thigh, knee, ankle, shoulder, elbow } in LIMBS {
        let leg = [
            (0.95, 0.07),
            (0.8, 0.086),
            (0.62, 0.074),
            (0.61, 0.062),
            (0.5, 0.05),
            (0.36, 0.056),
            (0.12, 0.031),
            (0.04, 0.034),
        ];
        let clothed = if is_dress { cloth } else { shorts };
        let leg = limb(&leg.map(|(y, radius)| (0.085, y, radius)), side, 7)
            .painted(|point| if point.y > 0.615 { clothed } else { skin });
        let foot = Mesh::ellipsoid(vec3(0.043, 0.036, 0.12), 6).moved(vec3(side * 0.085, 0.034, -0.06)).colored(skin);
        let arm = [
            (0.13, 1.45, 0.0),
            (0.185, 1.41, 0.052),
            (0.207, 1.27, 0.048),
            (0.208, 1.26, 0.04),
            (0.22, 1.12, 0.034),
            (0.225, 1.04, 0.036),
            (0.23, 0.88, 0.022),
            (0.23, 0.81, 0.035),
            (0.225, 0.72, 0.0),
        ];
        let arm = limb(&arm, side, 6).painted(|point| if !is_dress && point.y > 1.263 { cloth } else { skin });
        body.append(bound(leg, thigh, knee, KNEE_HEIGHT, 0.08));
        body.append(bound(foot, ankle, ankle, 0.0, 1.0));
        body.append(bound(arm, shoulder, elbow, 1.12, 0.06));
    }
    body
}
