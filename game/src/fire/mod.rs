//! A camp fire on the sand: a ring of stones, logs, and the light of its flames.

mod effects;

use std::f32::consts::TAU;

use moonwake::prelude::*;

pub use crate::scenery::layout::hearth;

/// In candela, between flickers.
const INTENSITY: f32 = 5.0;

/// The height of the light above the sand, in metres.
const LIGHT_HEIGHT: f32 = 0.5;

/// Marks the fire's light.
struct Firelight;

#[derive(Clone)]
struct FireAssets {
    models: [Model; 2],
    sprites: effects::Sprites,
}

pub fn load(_: &mut World, context: &mut Context) {
    let (mut assets, mut random) = (context.resource_mut::<Assets>(), Random::new(3));
    let matte = assets.materials.add(Material { roughness: 0.9, ..Material::default() });
    let glowing =
        assets.materials.add(Material { color: Vec3::splat(0.02), ..Material::glowing(vec3(1.5, 0.22, 0.02)) });
    let models = [(Mesh::from_iter([stones(&mut random), logs(&mut random)]), matte), (coals(&mut random), glowing)]
        .map(|(mesh, material)| Model { mesh: assets.meshes.add(mesh), material });
    context.insert_resource(FireAssets { models, sprites: effects::Sprites::paint(&mut assets) });
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let assets = context.resource::<FireAssets>();
    let fire = world.spawn((Name::new("camp fire"), Transform::at(hearth()), assets.models[0]));
    world.spawn((Parent(fire), Transform::default(), assets.models[1], CastsNoShadow));
    let light = Light::point(vec3(1.0, 0.42, 0.12), INTENSITY, 6.5);
    world.spawn((Name::new("firelight"), Parent(fire), Transform::at(Vec3::Y * LIGHT_HEIGHT), light, Firelight));
    for (name, height, emitter) in effects::emitters(assets.sprites) {
        world.spawn((Name::new(name), Parent(fire), Transform::at(Vec3::Y * height), emitter));
    }
}

/// Makes the light waver and wander as the flames do.
pub fn flicker(world: &mut World, context: &mut Context) {
    const PERIOD: i32 = 1024;
    let waver = |pace: f64, seed| noise(vec2((context.time * pace % f64::from(PERIOD)) as f32, 0.37), PERIOD, seed);
    for (light, transform) in world.query_mut::<(&mut Light, &mut Transform)>().with::<&Firelight>() {
        light.intensity = INTENSITY * (1.0 + 0.25 * waver(2.3, 1) + 0.2 * waver(9.0, 2));
        transform.translation = Vec3::Y * LIGHT_HEIGHT + 0.06 * vec3(waver(4.0, 3), waver(5.0, 4), waver(4.0, 5));
    }
}

fn lump(radii: Vec3, sides: u32, random: &mut Random) -> Mesh {
    let (mut mesh, seed) = (Mesh::ellipsoid(Vec3::ONE, sides), random.bits());
    for point in &mut mesh.positions {
        *point *= radii * (1.0 + 0.25 * noise(point.xz() * 1.2 + point.y + 4.0, 16, seed));
    }
    mesh.smoothed()
}

fn stones(random: &mut Random) -> Mesh {
    const COUNT: u32 = 12;
    let stone = |index| {
        let turn = Quat::from_rotation_y((index as f32 + random.range(-0.15..0.15)) * TAU / COUNT as f32);
        let radii = vec3(random.range(0.11..0.15), random.range(0.07..0.11), random.range(0.08..0.11));
        let grey = vec3(0.26, 0.24, 0.22) * random.range(0.6..1.2);
        // Soot darkens the side toward the flames.
        lump(radii, 8, random)
            .transformed(Transform::at(turn * vec3(0.0, 0.03, 0.5)).rotated(turn))
            .painted(|point| grey * (0.3 + 0.7 * smoothstep(0.4, 0.52, point.xz().length())))
    };
    (0..COUNT).map(stone).collect()
}

/// Leaning together, and charred toward the top.
fn logs(random: &mut Random) -> Mesh {
    const COUNT: u32 = 6;
    let log = |index| {
        let (turn, radius) =
            ((index as f32 + random.range(-0.2..0.2)) * TAU / COUNT as f32, random.range(0.032..0.048));
        let (foot, top) = (vec3(0.0, 0.02, 0.37), vec3(0.05, random.range(0.24..0.36), 0.0));
        let rings = [(0.0, 0.0), (0.01, 1.0), (0.5, 1.0), (0.95, 0.7), (1.0, 0.0)];
        Mesh::tube(&rings.map(|(along, girth)| (foot.lerp(top, along).rotate_y(turn), radius * girth)), 6)
    };
    let logs: Mesh = (0..COUNT).map(log).collect();
    logs.painted(|point| vec3(0.15, 0.08, 0.04).lerp(Vec3::splat(0.008), smoothstep(0.03, 0.16, point.y)))
}

fn coals(random: &mut Random) -> Mesh {
    let coal = |_| {
        let place = (Vec3::X * 0.27 * random.unit().sqrt()).rotate_y(random.unit() * TAU);
        lump(Vec3::splat(random.range(0.018..0.04)), 5, random).moved(place + Vec3::Y * 0.015)
    };
    (0..22).map(coal).collect()
}
