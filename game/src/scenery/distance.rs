//! Coarser meshes for the scenery that the engine cannot simplify: loose leaves, and whatever has a lightmap.

use moonwake::prelude::*;

/// The coarse mesh is drawn where a pixel spans more metres than this: from 50 m at 1280x720 through a 40° lens.
const PIXEL: f32 = 0.05;

/// Triangles narrower than this many metres are slivers.
const SLIVER: f32 = 0.036;

/// Chooses its entity's mesh by how large it looks. A component.
#[derive(Clone, Copy)]
pub struct Distant {
    /// In the world.
    middle: Vec3,
    /// The fine one and the coarse one.
    meshes: [Handle<Mesh>; 2],
}

impl Distant {
    /// A model of a fine and a coarse mesh.
    pub fn model(meshes: [Handle<Mesh>; 2], material: Handle<Material>, middle: Vec3) -> (Model, Self) {
        (Model { mesh: meshes[0], material }, Self { middle, meshes })
    }
}

/// Without its bevels, wires and other slivers, unless it has too few for that to pay.
pub fn without_slivers(mesh: &Mesh) -> Option<Mesh> {
    let is_wide = |corners: &[usize; 3]| {
        let [a, b, c] = corners.map(|corner| mesh.positions[corner]);
        (b - a).cross(c - a).length() > SLIVER * a.distance(b).max(b.distance(c)).max(c.distance(a))
    };
    let kept: Vec<u32> = mesh.triangles().filter(is_wide).flatten().map(|corner| corner as u32).collect();
    (kept.len() * 4 < mesh.indices.len() * 3).then(|| mesh.part(&kept))
}

pub fn choose_meshes(world: &mut World, context: &mut Context) {
    let (eye, reach) = (context.view.position(), PIXEL / context.view.pixel_angle());
    for (model, distant) in world.query_mut::<(&mut Model, &Distant)>() {
        model.mesh = distant.meshes[usize::from(distant.middle.distance(eye) > reach)];
    }
}
