//! Hard use of a scene, for the short test of memory and its long form in the benchmarks.

use moonwake::app::{Offscreen, Options};
use moonwake::glam::UVec2;
use moonwake::prelude::*;

/// How many steps each thing lives for.
const LIFE: u32 = 24;

/// The steps that it has left, and its texture.
struct Visitor(u32, Handle<Texture>);

/// Each step brings a model with its own mesh, material and texture, a lamp and an emitter, and takes the oldest away.
fn come_and_go(world: &mut World, context: &mut Context) {
    let assets = &mut *context.resource_mut::<Assets>();
    for (entity, visitor, model) in world.query_mut::<(Entity, &mut Visitor, &Model)>() {
        visitor.0 -= 1;
        if visitor.0 == 0 {
            assets.meshes.remove(model.mesh);
            assets.materials.remove(model.material);
            assets.textures.remove(visitor.1);
            context.commands.despawn(entity);
        }
    }
    let texture = assets.textures.add(Texture::color(32, |uv| uv.extend(1.0).extend(1.0)));
    let material = assets.materials.add(Material { color_texture: Some(texture.into()), ..Material::default() });
    let model = Model { mesh: assets.meshes.add(Mesh::ellipsoid(Vec3::splat(0.3), 8)), material };
    let place = Transform::at(context.random.direction() + vec3(0.0, 1.0, -5.0));
    let visitor = world.spawn((Visitor(LIFE, texture), place, model, Light::point(Vec3::ONE, 1.0, 3.0)));
    let emitter = Emitter { rate: 60.0.into(), lifetime: 0.2.into(), spread: 1.0.into(), ..Emitter::default() };
    world.spawn((Parent(visitor), Transform::default(), emitter.clone()));
    world.spawn((Parent(visitor), Transform::default(), emitter, Trail::default()));
}

/// Opens a scene in a tiny picture, with things that come and go.
pub fn open(mut app: App) -> Offscreen {
    app.add_system(Stage::Simulate, "come and go", come_and_go);
    let options = Options { size: Some(UVec2::new(64, 36)), quality: Some("low".into()), ..Options::default() };
    app.offscreen(options).unwrap()
}

/// Draws `frames` frames that lie `steps` apart, and starts a story that is over again. Gives the bytes of GPU memory.
pub fn run(offscreen: &mut Offscreen, frames: u32, steps: u64) -> u64 {
    for _ in 0..frames {
        let simulation = offscreen.simulation();
        if simulation.resources.get::<Story>().is_over() {
            simulation.start().unwrap();
        }
        simulation.seek(simulation.step_count() + steps - 1).unwrap();
        offscreen.draw().unwrap();
    }
    offscreen.history().unwrap().frames().back().unwrap().counters.gpu_memory_bytes
}
