//! Fireflies that flock over the night beach and light the sand. F1 shows their panel.
//!
//!     cargo run --release --example fireflies -- --at dark --camera fireflies

use std::process::ExitCode;

use moonwake::prelude::*;

const COUNT: usize = 60;

/// The middle of their wandering, as X and Z.
const HOME: Vec2 = vec2(-9.0, -9.0);

const GLOW: Setting<f32> = Setting::number("fireflies.glow", 0.1, [0.0, 1.0], "A firefly's flash, in candela");

/// One of the flock. A component.
pub struct Firefly {
    velocity: Vec3,
    /// Of its flashing, in radians.
    phase: f64,
}

fn hatch(world: &mut World, context: &mut Context) {
    let ground = context.surfaces(world).ground_height(HOME).unwrap_or(0.0);
    for _ in 0..COUNT {
        let random = &mut context.random;
        let place = vec3(HOME.x, ground + 1.0, HOME.y) + random.direction() * vec3(2.0, 0.5, 2.0);
        let firefly = Firefly { velocity: random.direction(), phase: random.range(0.0..6.3).into() };
        let light = Light { glare: 0.14, ..Light::point(vec3(0.7, 1.0, 0.15), 0.0, 1.8) };
        world.spawn((firefly, Transform::at(place), light));
    }
}

/// Each keeps clear of its neighbours, flies with the flock, and stays near home and above the sand.
fn flock(world: &mut World, context: &mut Context) {
    let surfaces = context.surfaces(world);
    let drift = world.query::<&Firefly>().iter().map(|other| other.velocity).sum::<Vec3>() / COUNT as f32;
    // A placement is where an entity stood after the last step, so all of them see the same flock.
    let mut others = world.query::<&Placement>().with::<&Firefly>();
    for (firefly, transform) in &mut world.query::<(&mut Firefly, &mut Transform)>() {
        let place = transform.translation;
        let away = others.iter().map(|other| place - other.position());
        let elbow_room: Vec3 = away.map(|away| away / (0.02 + away.length_squared()).powi(2)).sum();
        let homeward = (HOME - place.xz()) * 0.2;
        let lift = surfaces.ground_height(place.xz()).unwrap_or(0.0) + 0.9 - place.y - firefly.velocity.y;
        let whim = context.random.direction() * 6.0;

        let urge =
            0.03 * elbow_room + 0.4 * (drift - firefly.velocity) + vec3(homeward.x, 2.0 * lift, homeward.y) + whim;
        firefly.velocity = (firefly.velocity + urge * context.dt).clamp_length(0.3, 0.9);
        transform.translation += firefly.velocity * context.dt;
    }
}

fn flash(world: &mut World, context: &mut Context) {
    let (glow, mut lit) = (context.settings.get(&GLOW), 0);
    for (firefly, light) in world.query_mut::<(&Firefly, &mut Light)>() {
        light.intensity = glow * smoothstep(-0.3, 1.0, (2.0 * context.time + firefly.phase).sin() as f32);
        lit += u32::from(light.intensity > 0.0);
    }
    context.debug.panel("Fireflies").row("alight", lit).setting(&GLOW);
}

/// Adds the fireflies to a scene.
pub fn add(app: &mut App) {
    let eye = Transform::at(vec3(HOME.x - 4.5, 2.2, HOME.y - 3.0)).looking_at(vec3(HOME.x, 1.3, HOME.y));
    app.add_setting(&GLOW)
        .add_camera("fireflies", Camera::default(), eye)
        .add_system(Stage::Start, "hatch", hatch)
        .add_system(Stage::Simulate, "flock", flock)
        .add_system(Stage::Present, "flash", flash);
}

fn main() -> ExitCode {
    let mut app = night_beach::app();
    add(&mut app);
    app.run()
}
