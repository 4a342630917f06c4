//! Puts a [`Scene`] into the world.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use hecs::{DynamicBundle, Entity, World};

use super::description::LightEntry;
use super::lamps::{Dresser, Unranged};
use super::surfaces::Placed;
use super::traits::Traits;
use super::{PlacedModel, Scene};
use crate::Result;
use crate::assets::{Assets, Document};
use crate::ecs::{Context, Simulation, Stage};
use crate::lighting::{DirectionalLight, Exposure, Light};
use crate::settings::EXPOSURE_EV100;
use crate::systems::{
    Animator, CastsNoShadow, Model, Name, NoShadowDisc, Placement, Skin, SkinOf, Spawned, Tree, spawn_blueprint,
};

/// The darkest code above black on an 8-bit sRGB screen, as a share of white.
const FAINTEST: f32 = 1.0 / 255.0 / 12.92;

/// The entities of each of the scene's models, in order. A resource.
#[derive(Clone)]
pub(super) struct Copies(pub Vec<Spawned>);

impl Copies {
    fn entity(&self, surface: &Placed) -> Entity {
        self.0[surface.model].models[surface.node][surface.slot]
    }

    /// From a surface's mesh to the world.
    pub(super) fn pose(&self, world: &World, surface: &Placed) -> Affine3A {
        world.get::<&Placement>(self.entity(surface)).map_or(Affine3A::IDENTITY, |placement| placement.now)
    }
}

/// They spawn the `Arc<Scene>` among the resources.
pub(super) fn add_systems(simulation: &mut Simulation) {
    simulation.resources.insert(Arc::new(Scene::default()));
    simulation.schedule.add(Stage::Start, "scene file", spawn);
    simulation.schedule.add(Stage::Present, "light ranges", end_unranged_lights);
}

/// How far from a lamp of this many candela a white surface stops showing its light, in metres.
pub(super) fn faint_range(intensity: Vec3, exposure: Exposure) -> f32 {
    (intensity.max_element() / (PI * FAINTEST * exposure.white())).sqrt()
}

fn end_unranged_lights(world: &mut World, context: &mut Context) {
    let exposure = context.settings.get(&EXPOSURE_EV100).map_or(*context.resource(), |ev100| Exposure { ev100 });
    for light in world.query_mut::<&mut Light>().with::<&Unranged>() {
        light.range = faint_range(light.color * light.intensity, exposure);
    }
}

fn spawn(world: &mut World, context: &mut Context) -> Result {
    let (scene, assets) = (context.resource::<Arc<Scene>>(), context.resource::<Assets>());
    let mut dresser = Dresser::new(&scene);
    let models = scene.models.iter().map(|model| spawn_model(world, &mut dresser, model, &assets));
    let copies = Copies(models.collect::<Result<_>>()?);
    for (number, surface) in scene.surfaces().enumerate() {
        dress_surface(world, &scene, (number, &surface), copies.entity(&surface), &assets);
    }
    scene.lights.iter().for_each(|light| spawn_light(world, &mut dresser, light));
    scene.spawn_emitters(world, &copies.0);
    for camera in &scene.cameras {
        let name = Name::new(camera.name.clone());
        match camera.node.and_then(|(model, node)| copies.0[model].nodes[node]) {
            Some(carrier) => attach(world, carrier, (name,)),
            None => drop(world.spawn((name, camera.lens, camera.place))),
        }
    }
    world.extend(scene.environment.lines.iter().map(|line| (line.clone(),)));
    if let Some(sea) = scene.environment.sea {
        world.spawn((Name::new("sea"), sea));
    }
    context.insert_resource(copies);
    if let Some(baked) = &scene.baked {
        context.insert_resource(baked.light.clone());
    }
    context.insert_resource(scene.sky);
    context.insert_resource(scene.environment.ambient.clone());
    context.insert_resource(scene.exposure);
    context.insert_resource(scene.environment.adaptation);
    context.insert_resource(scene.environment.rim.clone());
    Ok(())
}

fn spawn_model(world: &mut World, dresser: &mut Dresser, model: &PlacedModel, assets: &Assets) -> Result<Spawned> {
    let PlacedModel { entry, file, .. } = model;
    let spawned = spawn_blueprint(world, file.blueprint(model.scene, assets), assets, entry.place);
    attach(world, spawned.root, (Name::new(model.name()),));
    if let Ok(animator) = world.query_one_mut::<&mut Animator>(spawned.root) {
        start_clips(animator, model)?;
    }
    if entry.traits.tree == Some(true) {
        attach(world, spawned.root, (Tree,));
    }

    for (index, node) in model.nodes() {
        let traits = model.traits(index);
        let tree_above = node.parent.map_or(entry.traits, |parent| model.traits(parent)).tree;
        if let Some(top) = spawned.nodes[index].filter(|_| traits.tree == Some(true) && tree_above != Some(true)) {
            // Each instance is a tree of its own.
            let trees = if node.instances.is_empty() { &[top][..] } else { &spawned.models[index] };
            trees.iter().step_by(node.primitives.len().max(1)).for_each(|&tree| attach(world, tree, (Tree,)));
        }
        if let Some(lamp) = node.light.and(spawned.nodes[index]) {
            // Blender exports an unturned lamp with +Z up and +Y ahead.
            dresser.dress(world, lamp, traits, Quat::from_rotation_x(FRAC_PI_2));
        }
        for &entity in &spawned.models[index] {
            if let (Some(skin), Ok(&SkinOf(owner))) = (node.skin, world.query_one_mut::<&SkinOf>(entity)) {
                dress_skin(world, owner, traits, || metres_per_unit(&file.document, skin));
            }
        }
    }
    Ok(spawned)
}

fn start_clips(animator: &mut Animator, PlacedModel { entry, file, clip, .. }: &PlacedModel) -> Result {
    clip.map(|clip| animator.play(clip)).transpose()?;
    for playing in animator.playing_mut() {
        (playing.speed, playing.looping) = (entry.speed.unwrap_or(1.0), entry.looping.unwrap_or(true));
        // Backward, a clip starts from its end.
        if playing.speed < 0.0 {
            playing.time = file.document.clips[playing.clip()].duration.into();
        }
    }
    Ok(())
}

fn spawn_light(world: &mut World, dresser: &mut Dresser, LightEntry { name, place, light, traits }: &LightEntry) {
    let lamp = match light.is_directional {
        true => world.spawn((*place, DirectionalLight { color: light.color, illuminance: light.intensity })),
        false => world.spawn((*place, light.lamp())),
    };
    if let Some(name) = name {
        attach(world, lamp, (Name::new(name.clone()),));
    }
    dresser.dress(world, lamp, *traits, Quat::IDENTITY);
}

fn dress_surface(
    world: &mut World,
    scene: &Scene,
    (number, surface): (usize, &Placed),
    entity: Entity,
    assets: &Assets,
) {
    let (traits, material) = (scene.models[surface.model].traits(surface.node), scene.material_of(surface));
    if traits.shadow_only == Some(true) {
        return drop(world.remove_one::<Model>(entity));
    }
    if material != surface.material {
        attach(world, entity, (Model { mesh: surface.mesh, material },));
    }
    let children = scene.baked.as_ref().map_or(Vec::new(), |baked| baked.cover(world, number, entity, material));
    for entity in children.into_iter().chain([entity]) {
        if traits.casts_shadows == Some(false) {
            attach(world, entity, (CastsNoShadow,));
        }
        if traits.shadow_disc == Some(false) {
            attach(world, entity, (NoShadowDisc,));
        }
        if let Some(sheet) = scene.sheet_of(surface, assets) {
            attach(world, entity, (sheet,));
        }
    }
}

/// Several meshes may share the skin, so one that says nothing changes nothing.
fn dress_skin(world: &mut World, owner: Entity, traits: Traits, metres_per_unit: impl Fn() -> f32) {
    if traits.shadow_disc == Some(false) {
        attach(world, owner, (NoShadowDisc,));
    }
    let Ok(skin) = world.query_one_mut::<&mut Skin>(owner) else { return };
    if traits.shadow_gradient() != Default::default() {
        skin.shadow_gradient = traits.shadow_gradient();
    }
    if let Some((height, per_unit)) = traits.model_height.zip(Some(skin.height.truncate().length()))
        && per_unit > 0.0
    {
        skin.height *= metres_per_unit() / (per_unit * height);
    }
}

/// The scale from a skin's meshes to its file's metres, which is often 0.01.
fn metres_per_unit(document: &Document, skin: usize) -> f32 {
    let skin = &document.skins[skin];
    let upward = std::iter::successors(skin.joints.first().copied(), |&node| document.nodes[node].parent);
    let bind = skin.inverse_bind.first().copied().unwrap_or(Affine3A::IDENTITY);
    let rest = upward.fold(bind, |inner, node| document.nodes[node].transform.matrix() * inner);
    rest.matrix3.determinant().abs().cbrt()
}

pub(super) fn attach(world: &mut World, entity: Entity, components: impl DynamicBundle) {
    world.insert(entity, components).expect("the entity was just spawned");
}
