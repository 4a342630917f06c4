//! A firework over the night beach, on the Enter key. Each star draws a ribbon.
//!
//!     cargo run --release --example firework -- --at dark --camera firework

use std::process::ExitCode;

use moonwake::prelude::*;

const RAFT: Vec3 = vec3(-12.0, 0.0, 45.0);
const STARS: usize = 90;
const COLORS: [Vec3; 3] = [vec3(1.0, 0.15, 0.1), vec3(0.2, 1.0, 0.35), vec3(0.3, 0.45, 1.0)];

/// How long a ribbon takes to fade, in seconds.
const AFTERGLOW: f32 = 0.8;

const EVERY: Setting<u32> = Setting::whole("firework.every", 0, [0, 60], "Seconds between launches; 0 waits for Enter");

/// A rocket, or one of the stars that it bursts into.
pub struct Spark {
    velocity: Vec3,
    /// Seconds until it burns out.
    fuse: f32,
    is_rocket: bool,
}

/// A spark with its ribbon, which is white-hot at the head and ends as embers.
fn spark(place: Vec3, color: Vec3, spark: Spark) -> (Spark, Transform, Emitter, Trail) {
    let cooling = [(0.0, Vec4::ONE), (0.15, color.extend(0.8)), (1.0, vec4(1.0, 0.3, 0.05, 0.0))];
    let size = Animated::keyed([(0.0, 0.1), (1.0, 0.03)]);
    let style = Style { size, color: Animated::keyed(cooling), glow: 6.0, additive: true, ..Style::default() };
    let emitter = Emitter { rate: 20.0.into(), lifetime: AFTERGLOW.into(), style: style.into(), ..Emitter::default() };
    (spark, Transform::at(place), emitter, Trail { attached: true, ..Trail::default() })
}

fn launch(world: &mut World, context: &mut Context) {
    let (step, every) = ((context.time * 60.0).round() as u32, 60 * context.settings.get(&EVERY));
    if context.input.pressed(Key::Enter) || step.is_multiple_of(every) {
        let place = RAFT.with_y(context.surfaces(world).wave_height(RAFT.xz()).unwrap_or(0.0));
        let velocity = Vec3::Y * 42.0 + context.random.direction() * 5.0;
        world.spawn(spark(place, vec3(1.0, 0.6, 0.2), Spark { velocity, fuse: 1.4, is_rocket: true }));
    }
}

fn burn(world: &mut World, context: &mut Context) {
    let dt = context.dt;
    for (entity, one, transform, emitter, flash) in
        world.query_mut::<(Entity, &mut Spark, &mut Transform, &mut Emitter, Option<&mut Light>)>()
    {
        one.fuse -= dt;
        emitter.enabled = one.fuse > 0.0;
        if emitter.enabled {
            one.velocity += (Vec3::NEG_Y * 6.0 - one.velocity * 1.1) * dt;
            transform.translation += one.velocity * dt;
        } else if std::mem::take(&mut one.is_rocket) {
            let color = COLORS[context.random.bits() as usize % COLORS.len()];
            for _ in 0..STARS {
                let (velocity, fuse) = (context.random.direction() * 17.0, context.random.range(1.3..1.9));
                context.commands.spawn(spark(transform.translation, color, Spark { velocity, fuse, is_rocket: false }));
            }
            context.commands.insert_one(entity, Light::point(color, 4000.0, 150.0));
        } else if one.fuse < -3.0 * AFTERGLOW {
            context.commands.despawn(entity);
        } else if let Some(flash) = flash {
            flash.intensity *= 1.0 - 2.0 * dt;
        }
    }
}

/// Adds the firework to a scene.
pub fn add(app: &mut App) {
    let eye = Transform::at(vec3(-14.0, 2.5, 3.0)).looking_at(RAFT + Vec3::Y * 15.0);
    app.add_setting(&EVERY)
        .add_key("Enter", "firework")
        .add_camera("firework", Camera::with_fov(55.0), eye)
        .add_system(Stage::Simulate, "launch", launch)
        .add_system(Stage::Simulate, "burn", burn);
}

fn main() -> ExitCode {
    let mut app = night_beach::app();
    add(&mut app);
    app.run()
}
