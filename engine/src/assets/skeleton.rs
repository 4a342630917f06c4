//! The joints that bend a skinned mesh.

use glam::Affine3A;

use crate::geometry::Transform;

/// One joint of a [`Skeleton`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The index of its parent, which comes before it.
    pub parent: Option<usize>,
    /// Its place at rest, relative to the parent.
    pub rest: Transform,
}

/// A tree of joints, at rest in the pose that its meshes were modelled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
    /// From the mesh's space to each joint's, at rest.
    inverse_bind: Vec<Affine3A>,
}

impl Skeleton {
    /// # Panics
    /// If a joint comes before its parent.
    pub fn new(joints: Vec<Joint>) -> Self {
        let is_ordered =
            joints.iter().enumerate().all(|(index, joint)| joint.parent.is_none_or(|parent| parent < index));
        assert!(is_ordered, "each joint of a skeleton must come after its parent");
        let mut skeleton = Self { inverse_bind: vec![Affine3A::IDENTITY; joints.len()], joints };
        let mut rest = Vec::new();
        skeleton.skinning_matrices(&skeleton.rest_pose(), &mut rest);
        skeleton.inverse_bind = rest.iter().map(Affine3A::inverse).collect();
        skeleton
    }

    /// Each joint's place at rest, relative to its parent.
    pub fn rest_pose(&self) -> Vec<Transform> {
        self.joints.iter().map(|joint| joint.rest).collect()
    }

    /// Replaces `matrices` with those that take each joint's vertices from rest to `pose`.
    pub fn skinning_matrices(&self, pose: &[Transform], matrices: &mut Vec<Affine3A>) {
        matrices.clear();
        for (joint, local) in self.joints.iter().zip(pose) {
            matrices.push(joint.parent.map_or(local.matrix(), |parent| matrices[parent] * local.matrix()));
        }
        matrices.iter_mut().zip(&self.inverse_bind).for_each(|(matrix, inverse)| *matrix *= *inverse);
    }
}

#[cfg(test)]
mod tests {
    use glam::{Quat, Vec3};

    use super::*;

    #[test]
    fn a_bent_elbow_carries_the_hand_round() {
        let joint = |parent| Joint { parent, rest: Transform::at(Vec3::X) };
        let arm = Skeleton::new(vec![joint(None), joint(Some(0)), joint(Some(1))]);
        let mut pose = arm.rest_pose();
        pose[1].rotation = Quat::from_rotation_z(90_f32.to_radians());
        let mut matrices = Vec::new();
        arm.skinning_matrices(&pose, &mut matrices);
        assert!(matrices[0].abs_diff_eq(Affine3A::IDENTITY, 1e-6));
        assert!(matrices[2].transform_point3(Vec3::X * 3.5).abs_diff_eq(Vec3::new(2.0, 1.5, 0.0), 1e-6));
    }
}
