//! Documents in the world: clips, characters, props and transforms, against worked numbers and with no GPU.

mod characters;
mod clips;
mod hierarchy;
mod nodes;
mod props;

use std::sync::Arc;

use moonwake::assets::Interpolation::Linear;
use moonwake::assets::{Channel, Clip, Document, DocumentScene, DocumentSkin, Interpolation, Node, Property};
use moonwake::ecs::Simulation;
use moonwake::hecs::Component;
use moonwake::prelude::*;

/// A document that is being written.
#[derive(Default)]
struct Draft {
    document: Document,
    assets: Assets,
    place: Transform,
}

impl Draft {
    fn node(&mut self, name: &str, parent: Option<usize>, transform: Transform) -> usize {
        let nodes = &mut self.document.nodes;
        let index = nodes.len();
        nodes.push(Node { name: name.into(), parent, transform, ..Node::default() });
        parent.into_iter().for_each(|parent| nodes[parent].children.push(index));
        index
    }

    /// Adds a primitive whose vertices each follow one joint.
    fn mesh(&mut self, node: usize, skin: Option<usize>, vertices: &[(Vec3, u16)]) {
        let bind = |&(_, joint): &(Vec3, u16)| JointWeights { joints: [joint; 4], weights: [1.0, 0.0, 0.0, 0.0] };
        let positions = vertices.iter().map(|vertex| vertex.0).collect();
        let mesh = Mesh { positions, joints: vertices.iter().map(bind).collect(), ..Mesh::default() };
        let primitive = (self.assets.meshes.add(mesh), self.assets.materials.add(Material::default()));
        self.document.nodes[node].primitives.push(primitive);
        self.document.nodes[node].skin = skin;
    }

    /// Adds a skin from each joint's node, and where that was in the mesh's space.
    fn skin(&mut self, joints: &[(usize, Vec3)]) -> Option<usize> {
        let (joints, inverse_bind) = joints.iter().map(|&(node, at)| (node, Affine3A::from_translation(-at))).unzip();
        self.document.skins.push(DocumentSkin { joints, inverse_bind });
        Some(self.document.skins.len() - 1)
    }

    fn clip(&mut self, name: &str, channels: impl Into<Vec<Channel>>) {
        let channels: Vec<Channel> = channels.into();
        let duration = channels.iter().flat_map(|channel| channel.times.clone()).fold(0.0, f32::max);
        self.document.clips.push(Clip { name: name.into(), duration, channels });
    }

    fn finish(mut self) -> (Arc<Document>, Assets) {
        let roots = (0..self.document.nodes.len()).filter(|&node| self.document.nodes[node].parent.is_none());
        self.document.scenes.push(DocumentScene { name: String::new(), roots: roots.collect() });
        (Arc::new(self.document), self.assets)
    }

    fn start(self) -> Run {
        self.start_with(|_| {})
    }

    /// Starts a program that spawns the first scene, and has whatever else `more` adds.
    fn start_with(self, more: impl FnOnce(&mut App)) -> Run {
        let (place, (document, assets), mut app) = (self.place, self.finish(), App::new("animation"));
        app.add_system(Stage::Start, "spawn", move |world: &mut World, context: &mut Context| {
            context.insert_resource(spawn_document(world, &document, &assets, 0, place));
        });
        more(&mut app);
        app.simulation.start().unwrap();
        let spawned = app.simulation.resources.get::<Spawned>().clone();
        Run { simulation: app.simulation, spawned }
    }
}

struct Run {
    simulation: Simulation,
    spawned: Spawned,
}

impl Run {
    /// Goes to a step, and shows its end.
    fn show(&mut self, step: u64) -> &mut Self {
        self.show_between(step, 1.0)
    }

    fn show_between(&mut self, step: u64, blend: f32) -> &mut Self {
        self.simulation.seek(step).unwrap();
        self.simulation.present(blend, View::default()).unwrap();
        self
    }

    fn animator(&mut self) -> &mut Animator {
        self.simulation.world.query_one_mut::<&mut Animator>(self.spawned.root).unwrap()
    }

    fn get<T: Component + Clone>(&self, entity: Entity) -> T {
        T::clone(&self.simulation.world.get::<&T>(entity).unwrap())
    }

    fn of_node<T: Component + Clone>(&self, node: usize) -> T {
        self.get(self.spawned.nodes[node].unwrap())
    }

    fn skin(&self, node: usize) -> Skin {
        self.get(self.get::<SkinOf>(self.spawned.models[node][0]).0)
    }

    /// Where the renderer puts a vertex of a node's mesh that follows one joint.
    fn vertex(&self, node: usize, position: Vec3, joint: usize) -> Vec3 {
        let placement: Placement = self.get(self.spawned.models[node][0]);
        (placement.now * self.skin(node).matrices()[joint]).transform_point3(position)
    }
}

fn channel(node: usize, property: Property, interpolation: Interpolation, times: &[f32], values: &[f32]) -> Channel {
    Channel { node, property, interpolation, times: times.into(), values: values.into() }
}

/// Moves a node evenly over one second.
fn slide(node: usize, from: Vec3, to: Vec3) -> Channel {
    channel(node, Property::Translation, Linear, &[0.0, 1.0], [from.to_array(), to.to_array()].as_flattened())
}

/// Turns a node evenly about Z over one second.
fn turn(node: usize, degrees: f32) -> Channel {
    let keys = [Quat::IDENTITY, about_z(degrees)].map(|key| key.to_array());
    channel(node, Property::Rotation, Linear, &[0.0, 1.0], keys.as_flattened())
}

fn about_z(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

/// The unit vector this far round from X toward Y.
fn heading(degrees: f32) -> Vec3 {
    about_z(degrees) * Vec3::X
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-4), "found {found}, expected {expected}");
}
