//! How much each joint moves a point.

use moonwake::prelude::*;

use crate::people::rig::JOINT_COUNT;

/// A share for each joint. They sum to 1.
#[derive(Clone, Copy)]
pub struct Weights([f32; JOINT_COUNT]);

impl Weights {
    pub fn of(joint: usize) -> Self {
        Self(std::array::from_fn(|other| f32::from(other == joint)))
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|joint| self.0[joint].lerp(other.0[joint], share)))
    }

    /// With `share` handed over to one joint.
    pub fn toward(self, joint: usize, share: f32) -> Self {
        self.lerp(Self::of(joint), share)
    }

    /// The four that a vertex can follow.
    pub fn strongest(&self) -> JointWeights {
        let mut order: [usize; JOINT_COUNT] = std::array::from_fn(|joint| joint);
        order.sort_by(|&a, &b| self.0[b].total_cmp(&self.0[a]));
        let joints = [order[0], order[1], order[2], order[3]];
        let total: f32 = joints.iter().map(|&joint| self.0[joint]).sum();
        JointWeights { joints: joints.map(|joint| joint as u16), weights: joints.map(|joint| self.0[joint] / total) }
    }
}

/// Binds each vertex by where it lies.
pub fn bound(mut mesh: Mesh, weigh: impl Fn(Vec3) -> Weights) -> Mesh {
    mesh.joints = mesh.positions.iter().map(|&position| weigh(position).strongest()).collect();
    mesh
}
