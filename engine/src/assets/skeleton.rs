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

/// A tree of joints, and how meshes are bound to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
    names: Vec<String>,
    /// For each of a mesh's joint numbers: the joint, and the matrix from the mesh's space to the joint's.
    binding: Vec<(usize, Affine3A)>,
}

impl Skeleton {
    /// For meshes that were modelled in the rest pose, and that number the joints in this order.
    ///
    /// # Panics
    /// If a joint comes before its parent.
    pub fn new(joints: Vec<Joint>) -> Self {
        let is_ordered =
            joints.iter().enumerate().all(|(index, joint)| joint.parent.is_none_or(|parent| parent < index));
        assert!(is_ordered, "each joint of a skeleton must come after its parent");
        let skeleton = Self { joints, names: Vec::new(), binding: Vec::new() };
        let mut rest = Vec::new();
        skeleton.place_joints(|_, rest| *rest, &mut rest);
        skeleton.bound(rest.iter().map(Affine3A::inverse).enumerate().collect())
    }

    /// With a name for each joint, in order.
    pub fn named(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().take(self.joints.len()).map(Into::into).collect(), ..self }
    }

    /// The joints' names, in order. Empty if they have none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The index of the joint with this name.
    pub fn joint(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|other| other == name)
    }

    /// Each joint's place at rest, relative to its parent.
    pub fn rest_pose(&self) -> Vec<Transform> {
        self.joints.iter().map(|joint| joint.rest).collect()
    }

    pub(crate) fn joint_count(&self) -> usize {
        self.joints.len()
    }

    /// For meshes with joint numbers and a bind pose of their own.
    pub(crate) fn bound(self, binding: Vec<(usize, Affine3A)>) -> Self {
        Self { binding, ..self }
    }

    /// Replaces `placed` with each joint's matrix in the skeleton's space. `pose` is given a joint's index
    /// and its place at rest, and returns its place relative to its parent.
    pub(crate) fn place_joints(&self, pose: impl Fn(usize, &Transform) -> Transform, placed: &mut Vec<Affine3A>) {
        placed.clear();
        for (index, joint) in self.joints.iter().enumerate() {
            let local = pose(index, &joint.rest).matrix();
            placed.push(joint.parent.map_or(local, |parent| placed[parent] * local));
        }
    }

    /// Replaces `matrices` with those that take a mesh's vertices from the bind pose to the `placed` joints.
    pub(crate) fn bind(&self, placed: &[Affine3A], matrices: &mut Vec<Affine3A>) {
        matrices.clear();
        matrices.extend(self.binding.iter().map(|(joint, inverse_bind)| placed[*joint] * *inverse_bind));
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
        let (mut placed, mut matrices) = (Vec::new(), Vec::new());
        arm.place_joints(|joint, _| pose[joint], &mut placed);
        arm.bind(&placed, &mut matrices);
        assert!(matrices[0].abs_diff_eq(Affine3A::IDENTITY, 1e-6));
        assert!(matrices[2].transform_point3(Vec3::X * 3.5).abs_diff_eq(Vec3::new(2.0, 1.5, 0.0), 1e-6));
    }
}
