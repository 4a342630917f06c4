//! Adds each mesh's primitives to the assets, once however many nodes show it.

use super::fault::{Checked, Place, each};
use super::materials::Materials;
use super::primitive::read_primitive;
use super::schema;
use super::source::Source;
use crate::assets::{Assets, Handle, Material};
use crate::geometry::{Mesh, MorphTarget, Topology};

/// What a node needs to know of its mesh.
#[derive(Default)]
pub struct AddedMesh {
    pub primitives: Vec<(Handle<Mesh>, Handle<Material>)>,
    /// Each primitive has this many.
    pub morph_targets: usize,
    /// The highest joint that a vertex names.
    pub last_joint: Option<u16>,
}

/// One for each of the file's meshes. Those that no node shows are checked, and come back empty.
pub fn add_meshes(source: &Source, materials: &mut Materials, assets: &mut Assets) -> Checked<Vec<AddedMesh>> {
    let root = source.root;
    let mut is_shown = vec![false; root.meshes.len()];
    each("nodes", &root.nodes, |_, node| {
        if let Some(mesh) = node.mesh {
            is_shown[mesh.find("meshes", &root.meshes).within("mesh")?.0] = true;
        }
        Ok(())
    })?;
    each("meshes", &root.meshes, |mesh_index, schema::Mesh { primitives, .. }| {
        let morph_targets = primitives.iter().map(|primitive| primitive.targets.len()).max().unwrap_or(0);
        source.budget.spend::<MorphTarget>(morph_targets * primitives.len())?;
        let mut added = AddedMesh { morph_targets, ..AddedMesh::default() };
        each("primitives", primitives, |index, primitive| {
            let material = primitive.material.map(|material| material.find("materials", &root.materials));
            let material = material.transpose().within("material")?.map(|(index, _)| index);
            match read_primitive(source, primitive, materials.uv_sets(material))? {
                None => source.ignore(format!("meshes[{mesh_index}].primitives[{index}], which has nothing to draw")),
                Some(mut mesh) if is_shown[mesh_index] => {
                    let unlit = mesh.topology != Topology::Triangles && !primitive.attributes.contains_key("NORMAL");
                    let material = materials.add(material, unlit, assets)?;
                    mesh.morph_targets.resize(morph_targets, MorphTarget::default());
                    added.last_joint = added.last_joint.max(mesh.joints.iter().flat_map(|vertex| vertex.joints).max());
                    added.primitives.push((assets.meshes.add(mesh), material));
                }
                Some(_) => {}
            }
            Ok(())
        })?;
        Ok(added)
    })
}
