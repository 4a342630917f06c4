//! Puts glTF documents into the world.

mod blueprint;
mod measure;
mod rig;

use std::sync::Arc;

use hecs::{Entity, EntityBuilder, World};

pub(crate) use self::blueprint::Blueprint;
use super::animation::{AnimatedMorphs, AnimatedNode, Drive, Tracks};
use super::skin::{AnimatedJoints, SharesJoints};
use super::{Animator, HeldBy, Model, MorphWeights, Name, Parent, Skin, SkinOf, Skins};
use crate::assets::{Assets, Document, DocumentLight, Node};
use crate::geometry::{Bounds, Transform};
use crate::lighting::DirectionalLight;

/// The entities of one copy of a document.
#[derive(Clone, Debug)]
pub struct Spawned {
    /// Moves the whole copy, and takes it along when it is despawned. It has the [`Animator`] if the file has
    /// clips, and [`Skins`] if it has skins.
    pub root: Entity,
    /// Each node's entity. A node of another scene has none, and nor has a joint that is nothing else.
    pub nodes: Vec<Option<Entity>>,
    /// Each node's entities with a [`Model`]: one for each primitive of each instance.
    pub models: Vec<Vec<Entity>>,
    /// Around the models in the world, in the rest pose.
    pub bounds: Bounds,
}

/// Spawns one of a document's scenes at `place`, and starts its first clips. Copies of one `Arc` share their
/// skeletons and clips. A light with no range gets an infinite one.
///
/// # Panics
/// If the document has no scene with this index.
pub fn spawn_document(
    world: &mut World,
    document: &Arc<Document>,
    assets: &Assets,
    scene: usize,
    place: Transform,
) -> Spawned {
    let known = world.query_mut::<&Arc<Blueprint>>().into_iter().find(|known| known.is_of(document, scene)).cloned();
    if let Some(blueprint) = known {
        return spawn_blueprint(world, &blueprint, assets, place);
    }
    // Only the first copy keeps the blueprint, so the search is over documents and not over copies.
    let blueprint = Arc::new(Blueprint::new(document.clone(), scene, assets));
    let spawned = spawn_blueprint(world, &blueprint, assets, place);
    world.insert_one(spawned.root, blueprint).expect("the root was just spawned");
    spawned
}

/// As [`spawn_document`], for a caller that keeps the blueprint itself.
pub(crate) fn spawn_blueprint(world: &mut World, blueprint: &Blueprint, assets: &Assets, place: Transform) -> Spawned {
    let (mut builder, nodes) = (EntityBuilder::new(), &blueprint.document.nodes);
    if let Some(animator) = &blueprint.animator {
        builder.add::<Animator>(animator.clone());
    }
    let spawned = Spawned {
        root: world.spawn(builder.add(place).build()),
        nodes: vec![None; nodes.len()],
        models: vec![Vec::new(); nodes.len()],
        bounds: blueprint.bounds.transformed(&place.matrix()),
    };
    let mut copy = Spawner { world, builder, blueprint, skins: Vec::new(), spawned };
    copy.spawn_skins(assets, &place);
    blueprint.order.iter().for_each(|&index| copy.spawn_node(index, &nodes[index]));
    copy.anchor_skins();
    copy.spawned
}

struct Spawner<'a> {
    world: &'a mut World,
    builder: EntityBuilder,
    blueprint: &'a Blueprint,
    /// One for each of the rig's skins.
    skins: Vec<Entity>,
    spawned: Spawned,
}

impl Spawner<'_> {
    fn spawn_skins(&mut self, assets: &Assets, place: &Transform) {
        let blueprint = self.blueprint;
        for (index, (skin, &height)) in blueprint.rig.skins.iter().zip(blueprint.heights(assets, place)).enumerate() {
            let mut component = Skin::new(skin.skeleton.clone(), 1.0);
            component.height = height;
            self.builder.add(Transform::default()).add(component);
            if skin.leader != index {
                self.builder.add(SharesJoints(self.skins[skin.leader]));
            } else if let Some(drive) = self.drive(blueprint.joint_tracks.get(&index)) {
                self.builder.add(AnimatedJoints(drive));
            }
            self.skins.push(self.world.spawn(self.builder.build()));
        }
    }

    fn anchor_skins(&mut self) {
        for (skin, &entity) in self.blueprint.rig.skins.iter().zip(&self.skins) {
            let anchor = skin.anchor.and_then(|node| self.spawned.nodes[node]).unwrap_or(self.spawned.root);
            self.world.insert_one(entity, Parent(anchor)).expect("the skin was just spawned");
        }
        if !self.skins.is_empty() {
            self.world.insert_one(self.spawned.root, Skins(self.skins.clone())).expect("the root was just spawned");
        }
    }

    fn spawn_node(&mut self, index: usize, node: &Node) {
        let rig = &self.blueprint.rig;
        let skin = rig.skin_of(node).map(|skin| self.skins[skin]);
        let is_bone = rig.bones[index].is_some();
        let has_rigid_mesh = skin.is_none() && !node.primitives.is_empty();
        let is_more_than_a_joint = has_rigid_mesh || node.camera.is_some() || node.light.is_some();
        let needs_place = match (is_bone, skin) {
            (true, _) => is_more_than_a_joint || !node.extras.is_empty(),
            (false, Some(_)) => is_more_than_a_joint || !node.children.is_empty(),
            (false, None) => true,
        };
        if needs_place {
            self.add_place(index, node);
            self.add_camera_and_light(node);
            self.spawned.nodes[index] = Some(self.spawn_with_models(index, node, has_rigid_mesh, None));
        }
        // A skinned mesh goes where its joints put it, whatever its node's transform.
        if let Some(skin) = skin {
            self.builder.add(Transform::default()).add(Parent(skin));
            let entity = self.spawn_with_models(index, node, true, Some(skin));
            self.spawned.nodes[index].get_or_insert(entity);
        }
    }

    fn add_place(&mut self, index: usize, node: &Node) {
        let bones = &self.blueprint.rig.bones;
        let parent = match bones[index].or_else(|| bones[node.parent?]) {
            Some(bone) => {
                self.builder.add(HeldBy::new(self.skins[bone.skin], bone.joint));
                self.skins[bone.skin]
            }
            None => node.parent.and_then(|parent| self.spawned.nodes[parent]).unwrap_or(self.spawned.root),
        };
        // A bone's own transform is in its joint.
        let transform = if bones[index].is_some() { Transform::default() } else { node.transform };
        self.builder.add(Parent(parent)).add(transform);
        if let Some(drive) = self.drive(self.blueprint.node_tracks.get(&index)) {
            self.builder.add(AnimatedNode { drive, rest: node.transform });
        }
    }

    fn add_camera_and_light(&mut self, node: &Node) {
        if let Some((name, camera)) = &node.camera {
            self.builder.add(*camera);
            self.add_name(name);
        }
        match node.light {
            Some(DocumentLight { is_directional: true, color, intensity, .. }) => {
                self.builder.add(DirectionalLight { color, illuminance: intensity });
            }
            Some(light) => {
                self.builder.add(light.lamp());
            }
            None => {}
        }
    }

    /// Spawns what the builder holds. A lone model goes on that entity, and several become its children.
    fn spawn_with_models(&mut self, index: usize, node: &Node, has_models: bool, skin: Option<Entity>) -> Entity {
        self.add_name(&node.name);
        let models = node.primitives.iter().filter(|_| has_models).map(|&(mesh, material)| Model { mesh, material });
        let is_lone = node.primitives.len() == 1 && node.instances.is_empty();
        if let Some(model) = models.clone().next().filter(|_| is_lone) {
            return self.spawn_model(index, node, model, skin);
        }
        let holder = self.world.spawn(self.builder.build());
        for instance in measure::instances(node) {
            for model in models.clone() {
                self.builder.add(*instance).add(Parent(holder));
                self.spawn_model(index, node, model, skin);
            }
        }
        holder
    }

    fn spawn_model(&mut self, index: usize, node: &Node, model: Model, skin: Option<Entity>) -> Entity {
        if let Some(skin) = skin {
            self.builder.add(SkinOf(skin));
        }
        if !node.morph_weights.is_empty() {
            self.builder.add(MorphWeights(node.morph_weights.clone()));
            if let Some(drive) = self.drive(self.blueprint.morph_tracks.get(&index)) {
                self.builder.add(AnimatedMorphs { drive, rest: node.morph_weights.clone() });
            }
        }
        let entity = self.world.spawn(self.builder.add(model).build());
        self.spawned.models[index].push(entity);
        entity
    }

    fn add_name(&mut self, name: &str) {
        if !name.is_empty() {
            self.builder.add(Name::new(name.to_owned()));
        }
    }

    fn drive(&self, tracks: Option<&Arc<Tracks>>) -> Option<Drive> {
        tracks.map(|tracks| Drive { animator: self.spawned.root, tracks: tracks.clone() })
    }
}
