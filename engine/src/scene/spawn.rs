//! Puts a [`Scene`] into the world.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use hecs::{DynamicBundle, Entity, World};

use super::description::LightEntry;
use super::traits::Traits;
use super::{PlacedModel, Scene};
use crate::Result;
use crate::assets::{Assets, Document, DocumentLight};
use crate::ecs::{Context, Simulation, Stage};
use crate::geometry::Transform;
use crate::lighting::{Cone, DirectionalLight, Exposure, Light, Sector};
use crate::settings::EXPOSURE_EV100;
use crate::systems::{
    Animator, CastsNoShadow, Model, Name, NoShadowDisc, Parent, Skin, SkinOf, Spawned, Tree, spawn_document,
};

/// The darkest code above black on an 8-bit sRGB screen, as a share of white.
const FAINTEST: f32 = 1.0 / 255.0 / 12.92;

/// Makes the entity's [`Light`] end where it is too faint to see at the present exposure. A component.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unranged;

/// The entities of each of the scene's models, in order. A resource.
#[derive(Clone)]
pub(super) struct Copies(pub Vec<Spawned>);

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
    let models = scene.models.iter().map(|model| spawn_model(world, &scene, model, &assets));
    let models: Vec<Spawned> = models.collect::<Result<_>>()?;
    scene.lights.iter().for_each(|light| spawn_light(world, light));
    scene.spawn_emitters(world, &models);
    for camera in &scene.cameras {
        let name = Name::new(camera.name.clone());
        match camera.node.and_then(|(model, node)| models[model].nodes[node]) {
            Some(carrier) => attach(world, carrier, (name,)),
            None => drop(world.spawn((name, camera.lens, camera.place))),
        }
    }
    if let Some(sea) = scene.environment.sea {
        world.spawn((Name::new("sea"), sea));
    }
    context.insert_resource(Copies(models));
    context.insert_resource(scene.sky);
    context.insert_resource(scene.environment.ambient.clone());
    context.insert_resource(scene.exposure);
    context.insert_resource(scene.environment.adaptation);
    context.insert_resource(scene.environment.rim.clone());
    Ok(())
}

fn spawn_model(world: &mut World, scene: &Scene, model: &PlacedModel, assets: &Assets) -> Result<Spawned> {
    let PlacedModel { entry, file, .. } = model;
    let spawned = spawn_document(world, &file.document, assets, model.scene, entry.place);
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
            dress_lamp(world, lamp, traits, Quat::from_rotation_x(FRAC_PI_2));
        }
        for &entity in &spawned.models[index] {
            dress_surface(world, entity, traits, scene);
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

fn spawn_light(world: &mut World, LightEntry { name, place, light, traits, .. }: &LightEntry) {
    let DocumentLight { color, intensity, range, cone, is_directional } = *light;
    let lamp = match is_directional {
        true => world.spawn((*place, DirectionalLight { color, illuminance: intensity })),
        false => {
            world.spawn((*place, Light { cone, ..Light::point(color, intensity, range.unwrap_or(f32::INFINITY)) }))
        }
    };
    if let Some(name) = name {
        attach(world, lamp, (Name::new(name.clone()),));
    }
    dress_lamp(world, lamp, *traits, Quat::IDENTITY);
}

/// `compass` turns the axes that a [`Sector`] is measured in into the entity's own.
fn dress_lamp(world: &mut World, mut lamp: Entity, traits: Traits, compass: Quat) {
    let Ok(mut light) = world.remove_one::<Light>(lamp) else { return };
    (light.radius, light.glare) = (traits.radius.unwrap_or(0.0), traits.glare.unwrap_or(0.0));
    if let Some([from, to]) = traits.sector {
        if compass != Quat::IDENTITY {
            lamp = world.spawn((Parent(lamp), Transform::default().rotated(compass)));
            light.cone = light.cone.map(|cone| Cone { axis: compass.inverse() * cone.axis, ..cone });
        }
        attach(world, lamp, (Sector::new(from, to),));
    }
    attach(world, lamp, (light,));
    if light.range.is_infinite() {
        attach(world, lamp, (Unranged,));
    }
}

fn dress_surface(world: &mut World, entity: Entity, traits: Traits, scene: &Scene) {
    if traits.casts_shadows == Some(false) {
        attach(world, entity, (CastsNoShadow,));
    }
    if traits.shadow_disc == Some(false) {
        attach(world, entity, (NoShadowDisc,));
    }
    if let (Some(true), Ok(model)) = (traits.terrain, world.query_one_mut::<&mut Model>(entity)) {
        let copy = scene.terrain.iter().find(|(plain, _)| *plain == model.material);
        model.material = copy.map_or(model.material, |&(_, copy)| copy);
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

fn attach(world: &mut World, entity: Entity, components: impl DynamicBundle) {
    world.insert(entity, components).expect("the entity was just spawned");
}
