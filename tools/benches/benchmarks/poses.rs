//! Posing a crowd, and spawning and stepping large scenes. No GPU takes part.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use moonwake::assets::{
    Channel, Clip, Document, DocumentScene, DocumentSkin, Interpolation, Node, Property, load_gltf,
};
use moonwake::ecs::Simulation;
use moonwake::prelude::*;
use moonwake::profile::Stats;

use crate::median;

const CROWD: usize = 400;
const FRAMES: usize = 600;

/// As in Khronos's Fox and its longest clip.
const JOINTS: usize = 24;
const KEYS: usize = 83;

pub fn run(model: Option<&Path>) {
    let mut assets = Assets::default();
    let character = match model {
        Some(path) => load_gltf(path, &mut assets).unwrap_or_else(|error| panic!("{error}")),
        None => character(&mut assets),
    };
    crowd(&Arc::new(character), &assets);

    println!("a still scene, in milliseconds\n  {:>8}{:>10}{:>12}{:>12}", "nodes", "spawn", "still step", "all moving");
    for nodes in [10_000, 100_000] {
        scene(&Arc::new(tree(nodes, &mut assets)), &assets);
    }
    println!("  target: ten times the nodes takes about ten times as long");
}

fn crowd(character: &Arc<Document>, assets: &Assets) {
    let mut simulation = empty();
    let spawning = milliseconds(|| (0..CROWD).for_each(|_| _ = spawn(&mut simulation, character, assets)));
    println!("{CROWD} characters, {} entities, spawned in {spawning:.1} ms", simulation.world.len());
    for (index, animator) in simulation.world.query_mut::<&mut Animator>().into_iter().enumerate() {
        animator.playing_mut().for_each(|clip| clip.time = index as f64 * 0.137);
    }
    let measure = |what: &str, simulation: &mut Simulation| {
        let frame = |_| {
            let step = milliseconds(|| simulation.step().unwrap());
            (step, milliseconds(|| simulation.present(0.5, View::default()).unwrap()))
        };
        let (steps, frames): (Vec<f64>, Vec<f64>) = (0..FRAMES).map(frame).unzip();
        let (step, Stats { p50, p95, .. }) = (Stats::of(&steps).p50, Stats::of(&frames));
        println!("  {what:<12}posed in {p50:.3} ms a frame (p95 {p95:.3}), stepped in {step:.3} ms");
    };
    measure("one clip", &mut simulation);
    for animator in simulation.world.query_mut::<&mut Animator>() {
        animator.cross_fade(animator.clips().len() - 1, 60.0).unwrap();
    }
    measure("cross-fade", &mut simulation);
    println!("  target: under 1 ms a frame");
}

fn scene(document: &Arc<Document>, assets: &Assets) {
    let round = |_| {
        let (mut simulation, mut root) = (empty(), Entity::DANGLING);
        // The first step gives each node its placement, so it counts as spawning.
        let spawning = milliseconds(|| {
            root = spawn(&mut simulation, document, assets);
            simulation.step().unwrap();
        });
        let mut steps = |push: f32| {
            median(20, |_| {
                simulation.world.get::<&mut Transform>(root).unwrap().translation.x += push;
                milliseconds(|| simulation.step().unwrap())
            })
        };
        [spawning, steps(0.0), steps(1.0)]
    };
    let rounds: Vec<[f64; 3]> = (0..5).map(round).collect();
    let [spawning, still, moving] = [0, 1, 2].map(|column| median(rounds.len(), |round| rounds[round][column]));
    println!("  {:>8}{spawning:>10.2}{still:>12.3}{moving:>12.3}", document.nodes.len());
}

/// Nodes with a small mesh each, and four children for as long as they last.
fn tree(count: usize, assets: &mut Assets) -> Document {
    let mesh = assets.meshes.add(Mesh { positions: Vec3::AXES.into(), ..Mesh::default() });
    let material = assets.materials.add(Material::default());
    let node = |index: usize| Node {
        name: format!("node {index}"),
        parent: index.checked_sub(1).map(|index| index / 4),
        children: (index * 4 + 1..count.min(index * 4 + 5)).collect(),
        transform: Transform::at(Vec3::X).rotated(Quat::from_rotation_y(index as f32)),
        primitives: vec![(mesh, material)],
        ..Node::default()
    };
    let scenes = vec![DocumentScene { name: String::new(), roots: vec![0] }];
    Document { nodes: (0..count).map(node).collect(), scenes, ..Document::default() }
}

/// A tree of joints under a skinned root, with two clips that turn them all.
fn character(assets: &mut Assets) -> Document {
    let mut document = tree(JOINTS + 1, assets);
    document.nodes[0].skin = Some(0);
    document.nodes[1..].iter_mut().for_each(|joint| joint.primitives.clear());
    document.skins =
        vec![DocumentSkin { joints: (1..=JOINTS).collect(), inverse_bind: vec![Affine3A::IDENTITY; JOINTS] }];
    let times: Vec<f32> = (0..KEYS).map(|key| key as f32 / 24.0).collect();
    let channel = |node: usize, pace: f32| Channel {
        node,
        property: Property::Rotation,
        interpolation: Interpolation::Linear,
        times: times.clone(),
        values: times
            .iter()
            .flat_map(|time| Quat::from_rotation_x((time * pace + node as f32).sin()).to_array())
            .collect(),
    };
    let clip = |pace| Clip {
        name: String::new(),
        duration: times[KEYS - 1],
        channels: (1..=JOINTS).map(|node| channel(node, pace)).collect(),
    };
    Document { clips: vec![clip(3.0), clip(7.0)], ..document }
}

fn empty() -> Simulation {
    let mut simulation = App::new("poses").simulation;
    simulation.start().unwrap();
    simulation
}

fn spawn(simulation: &mut Simulation, document: &Arc<Document>, assets: &Assets) -> Entity {
    spawn_document(&mut simulation.world, document, assets, document.default_scene, Transform::default()).root
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}
