//! Where nodes and their instances are.

use glam::{DMat3, DVec3, Mat4, Quat, Vec3, Vec4};

use super::accessor::Accessor;
use super::fault::{Checked, Place, require};
use super::schema::{self, Attributes, Shape, vector};
use super::source::Source;
use crate::geometry::Transform;

pub fn node_transform(node: &schema::Node) -> Checked<Transform> {
    let Some(matrix) = &node.matrix else {
        return Ok(Transform {
            translation: vector(node.translation, Vec3::ZERO),
            rotation: unit_rotation(vector(node.rotation, Quat::IDENTITY.to_array())),
            scale: vector(node.scale, Vec3::ONE),
        });
    };
    let transform = decompose(Mat4::from_cols_array(&matrix.map(|number| number.0)));
    require!(transform.scale.is_finite(), "its matrix is too large");
    Ok(transform)
}

/// Quantized and rounded rotations are not quite of unit length.
pub fn unit_rotation(xyzw: [f32; 4]) -> Quat {
    Quat::from_vec4(Vec4::from_array(xyzw).normalize_or(Vec4::W))
}

/// Unlike glam's, this copes with a scale of zero. A mirror goes in x, and shear is lost.
fn decompose(matrix: Mat4) -> Transform {
    let columns = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|column| column.truncate().as_dvec3());
    // The rotation is built around the two longest columns, of which either may have no direction.
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| columns[b].length().total_cmp(&columns[a].length()));
    let [long, middle, short] = order;
    let mirrored = columns[0].cross(columns[1]).dot(columns[2]) < 0.0;
    let signs = DVec3::new(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);

    let mut axes = [DVec3::ZERO; 3];
    axes[long] = (columns[long] * signs[long]).normalize_or(DVec3::AXES[long]);
    let across = (columns[middle] * signs[middle]).normalize_or(DVec3::AXES[middle]).reject_from_normalized(axes[long]);
    axes[middle] = if across.length() > 1e-6 { across.normalize() } else { axes[long].any_orthonormal_vector() };
    axes[short] = axes[(short + 1) % 3].cross(axes[(short + 2) % 3]);
    Transform {
        translation: matrix.w_axis.truncate(),
        rotation: Quat::from_mat3(&DMat3::from_cols(axes[0], axes[1], axes[2]).as_mat3()).normalize(),
        scale: (DVec3::from_array(columns.map(DVec3::length)) * signs).as_vec3(),
    }
}

/// The places that `EXT_mesh_gpu_instancing` gives.
pub fn read_instances(source: &Source, attributes: &Attributes) -> Checked<Vec<Transform>> {
    // Any attribute gives the count, even one of an application's own.
    let Some((name, first)) = attributes.first_key_value() else { return Ok(vec![Transform::default()]) };
    let count = first.find("accessors", &source.root.accessors).within(name)?.1.count.0;
    let open = |name, shape| Accessor::attribute(source, attributes, name, &[shape], Some(count));
    let (translations, rotations, scales) =
        (open("TRANSLATION", Shape::Vec3)?, open("ROTATION", Shape::Vec4)?, open("SCALE", Shape::Vec3)?);

    source.budget.spend::<Transform>(count)?;
    let mut instances = vec![Transform::default(); count];
    for (element, instance) in instances.iter_mut().enumerate() {
        if let Some(translations) = &translations {
            instance.translation = translations.get(element).within("TRANSLATION")?.into();
        }
        if let Some(rotations) = &rotations {
            instance.rotation = unit_rotation(rotations.get(element).within("ROTATION")?);
        }
        if let Some(scales) = &scales {
            instance.scale = scales.get(element).within("SCALE")?.into();
        }
    }
    Ok(instances)
}
