//! Every ribbon mode side by side, above the three facings and a fountain. Press F2 for the sliders.
//!
//! Run `cargo run --release -p moonwake --example trails`. `docs/effects.md` says what each part shows.

use std::f32::consts::TAU;
use std::process::ExitCode;

use moonwake::prelude::*;

const WIDTH: Setting<f32> = Setting::number("ribbon.half_width", 0.11, [0.001, 0.6], "In metres").kept();
const CUTOFF: Setting<f32> = Setting::number("ribbon.cutoff", 0.0, [0.0, 8.0], "The greatest length; 0 is all").kept();
const TILE_X: Setting<f32> = Setting::number("ribbon.tiling_x", 0.4, [0.0, 3.0], "The length of a repeat").kept();
const TILE_Y: Setting<f32> = Setting::number("ribbon.tiling_y", 0.0, [-3.0, 1.0], "Picks the span of v").kept();
const RATE: Setting<f32> = Setting::number("ribbon.rate", 12.0, [2.0, 300.0], "Points each second").kept();
const CAP: Setting<u32> = Setting::whole("ribbon.max_added", 0, [0, 5], "The most points in a step; 0 is any").kept();

/// Between columns and between rows, in metres.
const PITCH: Vec2 = vec2(4.2, 2.5);

/// Follows this path through time, around this middle.
struct Pen(fn(f32) -> Transform, Vec3);

fn main() -> ExitCode {
    let mut app = App::new("trails");
    for setting in [&WIDTH, &CUTOFF, &TILE_X, &TILE_Y, &RATE] {
        app.add_setting(setting);
    }
    let eye = Transform::at(vec3(0.0, 0.0, 20.0)).looking_at(Vec3::ZERO);
    app.add_setting(&CAP)
        .insert_resource(Exposure { ev100: 0.0 })
        .add_camera("front", Camera::with_fov(22.0), eye)
        .add_system(Stage::Start, "build", build);
    for stage in [Stage::Start, Stage::Simulate] {
        app.add_system(stage, "draw", draw).add_system(stage, "sliders", apply_sliders);
    }
    app.run()
}

/// Round a five-pointed star, whose corners show what smoothing and narrowing do.
fn star(seconds: f32) -> Transform {
    let corner = |index: f32| Vec2::from_angle(index * 0.4 * TAU + TAU / 4.0) * vec2(1.8, 1.05);
    let corners = seconds * 1.2;
    Transform::at(corner(corners.floor()).lerp(corner(corners.floor() + 1.0), corners.fract()).extend(0.0))
}

/// Round a tilted ring, rolling as it goes.
fn ring(seconds: f32) -> Transform {
    let (sin, cos) = (seconds * 1.9).sin_cos();
    Transform::at(vec3(1.2 * cos, 0.7 * sin, -sin)).rotated(Quat::from_rotation_z(seconds * 2.5))
}

fn build(world: &mut World, context: &mut Context) {
    // Chevrons between two rails, which show both u and v.
    let chevrons = Texture::color(128, |uv| {
        let out = (uv.y * 2.0 - 1.0).abs();
        let chevron = smoothstep(0.26, 0.2, ((uv.x + 0.3 * out).fract() - 0.5).abs());
        Vec3::splat(0.12 + 0.88 * chevron.max(smoothstep(0.78, 0.86, out))).extend(1.0)
    });
    let texture = Some(context.resource_mut::<Assets>().textures.add(chevrons));
    let mut pen = |name: String, path, middle: Vec2, color: Vec3, ribbon| {
        let color = Animated::keyed([(0.0, color.extend(1.0)), (0.6, color.extend(0.8)), (1.0, color.extend(0.0))]);
        let style = Style { color, texture, glow: 1.3, ..Style::default() }.into();
        let emitter = Emitter { lifetime: 2.8.into(), style, ..Emitter::default() };
        let trail = Trail { ribbon, attached: true, ..Trail::default() };
        world.spawn((Name::new(name), Pen(path, middle.extend(0.0)), Transform::default(), emitter, trail));
    };

    let modes = [(TrailMode::Sliding, 1.0, vec3(1.0, 0.45, 0.08)), (TrailMode::Wake, 0.0, vec3(0.1, 0.65, 1.0))];
    for (mode, row, color) in modes {
        let smoothings = [SmoothingMode::Off, SmoothingMode::Smooth, SmoothingMode::Narrow];
        for (smoothing_mode, column) in smoothings.into_iter().zip([-1.0, 0.0, 1.0]) {
            let ribbon = Ribbon { mode, smoothing_mode, ..Ribbon::default() };
            pen(format!("{mode:?}, {smoothing_mode:?}"), star, vec2(column, row) * PITCH, color, ribbon);
        }
    }
    for (facing, x) in [(Facing::Camera, -4.9), (Facing::Arbitrary, -1.6), (Facing::Surface, 1.7)] {
        let ribbon = Ribbon { facing, mode: TrailMode::Wake, smoothing_mode: SmoothingMode::Smooth, cutoff: 0.0 };
        pen(format!("{facing:?}"), ring, vec2(x, -PITCH.y), vec3(0.3, 1.0, 0.45), ribbon);
    }

    let style = Style {
        size: 0.02.into(),
        color: Animated::keyed([(0.0, vec4(1.0, 0.8, 0.5, 1.0)), (1.0, vec4(1.0, 0.1, 0.3, 0.0))]),
        glow: 4.0,
        additive: true,
        stretch: 0.06,
        ..Style::default()
    };
    let fountain = Emitter {
        rate: 220.0.into(),
        lifetime: Animated::from(1.5).varied(0.6, 1.0),
        velocity: (Vec3::Y * 3.6).into(),
        spread: 0.9.into(),
        gravity: Vec3::NEG_Y * 5.0,
        style: style.into(),
        ..Emitter::default()
    };
    world.spawn((Name::new("fountain"), Transform::at(vec3(4.9, -3.4, 0.0)), fountain));
}

/// Moves the pens, and names each in the HUD.
fn draw(world: &mut World, context: &mut Context) {
    for (transform, &Pen(path, middle), name) in world.query_mut::<(&mut Transform, &Pen, &Name)>() {
        *transform = path(context.time as f32);
        transform.translation += middle;
        context.debug.label(middle - Vec3::Y, &name.0);
    }
}

fn apply_sliders(world: &mut World, context: &mut Context) {
    let settings = context.settings;
    for (emitter, trail) in world.query_mut::<(&mut Emitter, &mut Trail)>() {
        emitter.rate = settings.get(&RATE).into();
        if emitter.style.size.constant != settings.get(&WIDTH) {
            std::sync::Arc::make_mut(&mut emitter.style).size = settings.get(&WIDTH).into();
        }
        trail.ribbon.cutoff = settings.get(&CUTOFF);
        trail.birth_tiling_size = vec3(settings.get(&TILE_X), settings.get(&TILE_Y), 0.0).into();
        trail.max_added_per_frame = settings.get(&CAP) as i32;
    }
}
