//! The skeleton. Everyone is modelled 1.75 m tall, on the origin, facing -Z with their arms half raised, and then scaled.

use moonwake::prelude::*;

/// In metres, as are all lengths in a body's own space.
pub const HEIGHT: f32 = 1.75;

pub const HIPS: usize = 0;
pub const WAIST: usize = 1;
pub const CHEST: usize = 2;
pub const NECK: usize = 3;
pub const HEAD: usize = 4;
pub const JOINT_COUNT: usize = 25;

/// Where the five joints above lie.
pub const SPINE: [Vec3; 5] =
    [vec3(0.0, 0.92, 0.0), vec3(0.0, 1.06, 0.01), vec3(0.0, 1.22, 0.01), vec3(0.0, 1.47, 0.02), vec3(0.0, 1.57, 0.01)];

/// From the middle of the hips to the top of the right thigh.
pub const HIP_SOCKET: Vec3 = vec3(0.088, 0.0, 0.0);
pub const THIGH: f32 = 0.42;
pub const SHIN: f32 = 0.42;
pub const UPPER_ARM: f32 = 0.275;
pub const FOREARM: f32 = 0.245;
pub const PALM: f32 = 0.09;
pub const FINGER: f32 = 0.076;

/// Points of a foot, from the floor under its ankle.
pub const ANKLE: Vec3 = vec3(0.0, 0.08, 0.0);
pub const HEEL: Vec3 = vec3(0.0, 0.0, 0.045);
pub const BALL: Vec3 = vec3(0.0, 0.0, -0.125);

/// The joints of one side of the body.
#[derive(Clone, Copy)]
pub struct Side {
    /// -1 on the left and 1 on the right.
    pub sign: f32,
    pub thigh: usize,
    pub knee: usize,
    pub ankle: usize,
    pub toes: usize,
    pub collar: usize,
    pub shoulder: usize,
    pub elbow: usize,
    pub wrist: usize,
    pub knuckles: usize,
    pub fingertips: usize,
}

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const SIDES: [Side; 2] = [Side::new(-1.0, 5), Side::new(1.0, 15)];

impl Side {
    const fn new(sign: f32, first: usize) -> Self {
        Self {
            sign,
            thigh: first,
            knee: first + 1,
            ankle: first + 2,
            toes: first + 3,
            collar: first + 4,
            shoulder: first + 5,
            elbow: first + 6,
            wrist: first + 7,
            knuckles: first + 8,
            fingertips: first + 9,
        }
    }

    /// A point or direction that was given for the right side.
    pub fn mirror(&self, right: Vec3) -> Vec3 {
        right.with_x(right.x * self.sign)
    }

    /// The way that the arm points as it is modelled.
    pub fn arm(&self) -> Vec3 {
        self.mirror(vec3(0.8, -0.6, 0.0))
    }

    /// The way that its palm faces.
    pub fn palm(&self) -> Vec3 {
        self.mirror(vec3(-0.6, -0.8, 0.0))
    }
}

/// The shape of a body. Widths are shares of the average.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub shoulders: f32,
    pub waist: f32,
    pub hips: f32,
    pub limbs: f32,
    pub head: f32,
    /// How far these stand out, in metres.
    pub bust: f32,
    pub belly: f32,
}

impl Build {
    pub const LEAN: Self =
        Self { shoulders: 1.03, waist: 1.03, hips: 0.95, limbs: 1.0, head: 1.1, bust: 0.0, belly: 0.0 };
    pub const BROAD: Self = Self { shoulders: 1.16, waist: 1.15, hips: 1.0, limbs: 1.16, ..Self::LEAN };
    pub const STOUT: Self = Self { shoulders: 1.13, waist: 1.38, hips: 1.08, limbs: 1.18, belly: 0.045, ..Self::LEAN };
    pub const SLIM: Self = Self { shoulders: 0.9, waist: 0.86, hips: 1.0, limbs: 0.92, bust: 0.026, ..Self::LEAN };
    pub const FULL: Self = Self { shoulders: 0.97, waist: 1.06, hips: 1.14, limbs: 1.08, bust: 0.04, ..Self::LEAN };
    pub const CHILD: Self = Self { shoulders: 0.92, waist: 1.03, hips: 0.95, head: 1.36, ..Self::LEAN };

    /// Where the right arm turns.
    pub fn shoulder(&self) -> Vec3 {
        vec3(0.168 * self.shoulders, 1.38, 0.008)
    }

    /// Where the right collar bone turns.
    pub fn collar(&self) -> Vec3 {
        self.shoulder().with_x(0.02)
    }

    pub fn skeleton(&self) -> Skeleton {
        let mut places: Vec<_> = (0_usize..).map(|joint| joint.checked_sub(1)).zip(SPINE).collect();
        for side in SIDES {
            let (socket, shoulder) = (SPINE[HIPS] + side.mirror(HIP_SOCKET), side.mirror(self.shoulder()));
            let (sole, on_arm) = (socket.with_y(0.0), |along: f32| shoulder + side.arm() * along);
            let limbs = [
                (HIPS, socket),
                (side.thigh, socket - Vec3::Y * THIGH),
                (side.knee, sole + ANKLE),
                (side.ankle, sole + BALL),
                (CHEST, side.mirror(self.collar())),
                (side.collar, shoulder),
                (side.shoulder, on_arm(UPPER_ARM)),
                (side.elbow, on_arm(UPPER_ARM + FOREARM)),
                (side.wrist, on_arm(UPPER_ARM + FOREARM + PALM)),
                (side.knuckles, on_arm(UPPER_ARM + FOREARM + PALM + FINGER / 2.0)),
            ];
            places.extend(limbs.map(|(parent, place)| (Some(parent), place)));
        }
        let joint = |&(parent, place): &(Option<usize>, Vec3)| Joint {
            parent,
            rest: Transform::at(place - parent.map_or(Vec3::ZERO, |parent| places[parent].1)),
        };
        Skeleton::new(places.iter().map(joint).collect())
    }
}
