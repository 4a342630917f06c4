//! Skins, and the joints that move each vertex.

use glam::{Affine3A, Mat4};

use super::accessor::Accessor;
use super::fault::{Checked, Place, each, require};
use super::schema::{Attributes, Shape, Skin};
use super::source::Source;
use super::vertices::Vertices;
use crate::assets::DocumentSkin;
use crate::geometry::JointWeights;

pub fn read_skin(source: &Source, skin: &Skin) -> Checked<DocumentSkin> {
    let joints = each("joints", &skin.joints, |_, joint| Ok(joint.find("nodes", &source.root.nodes)?.0))?;
    require!(!joints.is_empty(), "it has no joints");
    let read_matrices = |index| {
        let matrices = Accessor::open(source, index, &[Shape::Mat4])?;
        require!(matrices.count >= joints.len(), "there are {} for {} joints", matrices.count, joints.len());
        matrices.read_some(0..joints.len(), |columns| Affine3A::from_mat4(Mat4::from_cols_array(&columns)))
    };
    let inverse_bind = match skin.inverse_bind_matrices {
        Some(index) => read_matrices(index).within("inverseBindMatrices")?,
        None => vec![Affine3A::IDENTITY; joints.len()],
    };
    Ok(DocumentSkin { joints, inverse_bind })
}

/// The four strongest joints of each vertex, from any number of sets. Empty if there are no sets.
pub fn read_joint_weights(source: &Source, attributes: &Attributes, vertices: &Vertices) -> Checked<Vec<JointWeights>> {
    let open = |name: &str| Accessor::attribute(source, attributes, name, &[Shape::Vec4], Some(vertices.in_file));
    let mut strongest = Vec::new();
    for set in 0.. {
        let (joints_name, weights_name) = (format!("JOINTS_{set}"), format!("WEIGHTS_{set}"));
        let (Some(joints), Some(weights)) = (open(&joints_name)?, open(&weights_name)?) else { break };
        source.budget.spend::<JointWeights>(vertices.elements().len()).within(&joints_name)?;
        strongest.resize(vertices.elements().len(), JointWeights::default());
        for (vertex, element) in strongest.iter_mut().zip(vertices.elements()) {
            let joints = joints.get::<4>(element).within(&joints_name)?;
            let weights = weights.get::<4>(element).within(&weights_name)?;
            joints.into_iter().zip(weights).for_each(|(joint, weight)| offer(vertex, joint as u16, weight));
        }
    }
    for JointWeights { weights, .. } in &mut strongest {
        let sum: f32 = weights.iter().sum();
        *weights = if sum.is_normal() { weights.map(|weight| weight / sum) } else { [1.0, 0.0, 0.0, 0.0] };
    }
    Ok(strongest)
}

/// Keeps the joints in order of falling weight. One with no weight never gets in, since exporters leave any
/// number there.
fn offer(vertex: &mut JointWeights, joint: u16, weight: f32) {
    if let Some(rank) = vertex.weights.iter().position(|&held| weight > held) {
        vertex.joints.copy_within(rank..3, rank + 1);
        vertex.weights.copy_within(rank..3, rank + 1);
        (vertex.joints[rank], vertex.weights[rank]) = (joint, weight);
    }
}
