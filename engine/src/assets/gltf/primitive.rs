//! From one primitive to one mesh.

use glam::{Vec2, Vec3, Vec4};

use super::accessor::Accessor;
use super::fault::{Checked, Place, each};
use super::schema::{Attributes, Primitive, Shape};
use super::skins::read_joint_weights;
use super::source::Source;
use super::vertices::{Vertices, read_indices};
use crate::geometry::{Mesh, MorphTarget, Topology};

/// `None` if there is nothing to draw. `uv_sets` are the numbers of the two `TEXCOORD` attributes to keep.
pub fn read_primitive(source: &Source, primitive: &Primitive, uv_sets: [usize; 2]) -> Checked<Option<Mesh>> {
    let attributes = &primitive.attributes;
    let Some(positions) =
        Accessor::attribute(source, attributes, "POSITION", &[Shape::Vec3], None).within("attributes")?
    else {
        return Ok(None);
    };
    let (topology, mut indices) = read_indices(source, primitive, positions.count)?;
    if indices.is_empty() {
        return Ok(None);
    }
    let has_normals = attributes.contains_key("NORMAL");
    let is_flat = !has_normals && topology == Topology::Triangles;
    let vertices = Vertices::choose(&mut indices, positions.count, is_flat);
    let reader = |attributes| AttributeReader { source, attributes, vertices: &vertices };

    let mut mesh = Mesh { topology, indices, ..reader(attributes).mesh(uv_sets).within("attributes")? };
    mesh.morph_targets = each("targets", &primitive.targets, |_, target| reader(target).morph_target(has_normals))?;
    if !has_normals {
        let moving = mesh.morph_targets.iter().filter(|target| !target.positions.is_empty());
        source.budget.spend::<Vec3>(mesh.positions.len() * (1 + moving.count()))?;
        if is_flat { add_flat_normals(&mut mesh) } else { mesh.normals = vec![Vec3::Y; mesh.positions.len()] }
    }
    Ok(Some(mesh))
}

struct AttributeReader<'a> {
    source: &'a Source<'a>,
    attributes: &'a Attributes,
    vertices: &'a Vertices,
}

impl AttributeReader<'_> {
    fn mesh(&self, uv_sets: [usize; 2]) -> Checked<Mesh> {
        let uvs = |set: usize| self.read(&format!("TEXCOORD_{set}"), &[Shape::Vec2], Vec2::from_array);
        let unit_tangent = |[x, y, z, w]: [f32; 4]| Vec3::new(x, y, z).normalize_or_zero().extend(w.signum());
        let has_normals = self.attributes.contains_key("NORMAL");
        Ok(Mesh {
            positions: self.read("POSITION", &[Shape::Vec3], Vec3::from_array)?,
            normals: self.read("NORMAL", &[Shape::Vec3], |normal| unit_normal(Vec3::from_array(normal)))?,
            tangents: if has_normals { self.read("TANGENT", &[Shape::Vec4], unit_tangent)? } else { Vec::new() },
            uvs: uvs(uv_sets[0])?,
            second_uvs: uvs(uv_sets[1])?,
            colors: self.read("COLOR_0", &[Shape::Vec4, Shape::Vec3], Vec4::from_array)?,
            joints: read_joint_weights(self.source, self.attributes, self.vertices)?,
            ..Mesh::default()
        })
    }

    fn morph_target(&self, with_normals: bool) -> Checked<MorphTarget> {
        if self.attributes.keys().any(|name| name.starts_with("TEXCOORD_") || name.starts_with("COLOR_")) {
            self.source.ignore("the colours and texture coordinates of morph targets".into());
        }
        let offsets = |name| self.read(name, &[Shape::Vec3], Vec3::from_array);
        Ok(MorphTarget {
            positions: offsets("POSITION")?,
            normals: if with_normals { offsets("NORMAL")? } else { Vec::new() },
        })
    }

    /// One value for each vertex, or none if the attribute is missing.
    fn read<const N: usize, T>(&self, name: &str, shapes: &[Shape], make: impl Fn([f32; N]) -> T) -> Checked<Vec<T>> {
        match Accessor::attribute(self.source, self.attributes, name, shapes, Some(self.vertices.in_file))? {
            Some(accessor) => accessor.read_some(self.vertices.elements(), make).within(name),
            None => Ok(Vec::new()),
        }
    }
}

/// In doubles, since the square of a tiny float has too few digits to give a unit length.
pub fn unit_normal(normal: Vec3) -> Vec3 {
    normal.as_dvec3().try_normalize().map_or(Vec3::Y, |normal| normal.as_vec3())
}

/// For unwelded triangles. Each morph target's normals turn the faces to where it puts them.
fn add_flat_normals(mesh: &mut Mesh) {
    let face = |[a, b, c]: [Vec3; 3]| unit_normal((b - a).normalize_or_zero().cross((c - a).normalize_or_zero()));
    let triangles = mesh.positions.as_chunks::<3>().0;
    mesh.normals = triangles.iter().map(|&corners| [face(corners); 3]).collect::<Vec<_>>().into_flattened();
    for target in &mut mesh.morph_targets {
        let turn = |(&corners, offsets): (&[Vec3; 3], &[Vec3; 3])| {
            [face([0, 1, 2].map(|corner| corners[corner] + offsets[corner])) - face(corners); 3]
        };
        target.normals =
            triangles.iter().zip(target.positions.as_chunks().0).map(turn).collect::<Vec<_>>().into_flattened();
    }
}
