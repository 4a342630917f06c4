//! A scene with a hitch to hunt: one frame in fifty, the `autosave` system sleeps for 5 ms.
//!
//! Run `cargo run --release -p moonwake --example hitch` and press F1. `docs/profiling.md` follows it to its cause.

use std::f32::consts::TAU;
use std::process::ExitCode;
use std::time::Duration;

use moonwake::prelude::*;

const SLEEP_MS: Setting<u32> = Setting::whole("hitch.ms", 5, [0, 100], "How long the autosave sleeps").kept();

/// The radius of the lanterns' circle, in metres.
const RADIUS: f32 = 3.0;

/// Goes round the circle from this angle, in radians.
struct Lantern(f32);

/// How many frames have been drawn.
#[derive(Clone, Default)]
struct FrameCount(u64);

fn main() -> ExitCode {
    let mut app = App::new("hitch");
    app.add_setting(&SLEEP_MS)
        .insert_resource(FrameCount::default())
        .insert_resource(Exposure { ev100: 0.0 })
        .add_camera("front", Camera::default(), Transform::at(vec3(0.0, 6.0, 14.0)).looking_at(Vec3::ZERO))
        .add_system(Stage::Start, "build", build)
        .add_system(Stage::Simulate, "circle", circle)
        .add_system(Stage::Present, "autosave", autosave);
    app.run()
}

fn build(world: &mut World, context: &mut Context) {
    let mut assets = context.resource_mut::<Assets>();
    let mut model = |mesh, material| Model { mesh: assets.meshes.add(mesh), material: assets.materials.add(material) };
    let stone = Material::matte(Vec3::splat(0.5));
    world.spawn((Name::new("floor"), Transform::default(), model(Mesh::plane(Vec2::splat(30.0)), stone)));
    world.spawn((Name::new("pillar"), Transform::at(Vec3::Y), model(Mesh::cuboid(vec3(1.0, 2.0, 1.0)), stone)));

    let lanterns = [("amber", vec3(1.0, 0.5, 0.1)), ("jade", vec3(0.1, 1.0, 0.5)), ("violet", vec3(0.5, 0.2, 1.0))];
    for (index, (name, color)) in lanterns.into_iter().enumerate() {
        let globe = model(Mesh::ellipsoid(Vec3::splat(0.2), 16), Material::glowing(color * 3.0));
        let lantern = Lantern(index as f32 * TAU / 3.0);
        world.spawn((
            Name::new(name),
            Transform::at(lantern.place(0.0)),
            lantern,
            globe,
            Light::point(color, 6.0, 12.0),
        ));
    }
}

impl Lantern {
    fn place(&self, seconds: f64) -> Vec3 {
        vec3(RADIUS, 1.2, 0.0).rotate_y(self.0 + seconds as f32 * 0.5)
    }
}

/// Moves the lanterns, and shows in the HUD where each will be over the next two seconds.
fn circle(world: &mut World, context: &mut Context) {
    for (transform, lantern, light, name) in world.query_mut::<(&mut Transform, &Lantern, &Light, &Name)>() {
        transform.translation = lantern.place(context.time);
        context.debug.label(transform.translation + Vec3::Y * 0.3, &name.0);
        let ahead = |tenths: u32| lantern.place(context.time + f64::from(tenths) / 10.0);
        (0..20).for_each(|tenths| context.debug.line(ahead(tenths), ahead(tenths + 1), light.color));
    }
    context.debug.bounds(Bounds::around(Vec3::Y, vec3(0.6, 1.0, 0.6)), Vec3::ONE);
}

fn autosave(_: &mut World, context: &mut Context) {
    let mut frames = context.resource_mut::<FrameCount>();
    frames.0 += 1;
    if frames.0.is_multiple_of(50) {
        let _scope = context.profiler.scope("write file");
        std::thread::sleep(Duration::from_millis(context.settings.get(&SLEEP_MS).into()));
    }
}
