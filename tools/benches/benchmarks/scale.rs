//! How start-up and frame time grow with the count of each kind of thing: a few, many, and ten times that.

use std::sync::Arc;
use std::time::Instant;

use moonwake::app::Options;
use moonwake::prelude::*;
use moonwake::profile::{Frame, Stats};
use moonwake_tests::{floor, model, sun};

const FRAMES: usize = 12;

/// Things are scattered this many metres each way from the middle of the view.
const REACH: f32 = 40.0;

/// Puts one thing at a place. The model is a post that all may share.
type Spawn = fn(&mut World, &mut Context, Transform, Model);

/// A name, the usual count, and how one is made.
const KINDS: [(&str, usize, Spawn); 8] = [
    ("models", 10_000, |world, _, place, post| world.extend([(place, post)])),
    ("lamps", 500, |world, _, place, _| world.extend([(place, Light::point(Vec3::ONE, 5.0, 2.0))])),
    ("materials", 500, |world, context, place, post| world.extend([(place, painted(context, place, post, None))])),
    ("textures", 200, textured),
    ("characters", 400, character),
    ("regions", 20, region),
    ("emitters", 200, |world, _, place, _| {
        world.extend([(place, Emitter { rate: 60.0.into(), ..Emitter::default() })])
    }),
    ("discs", 1000, disc),
];

pub fn run() {
    println!("  at 640x360 and low: seconds to the first frame, then a frame's CPU and GPU milliseconds");
    for (name, usual, spawn) in KINDS {
        measure(1, spawn);
        print!("  {name:<11}");
        for count in [usual.div_ceil(100), usual, usual * 10] {
            let [start, cpu, gpu] = measure(count, spawn);
            print!("{count:>9}:{start:>5.2}{cpu:>7.2}{gpu:>7.1}");
        }
        println!();
    }
}

fn measure(count: usize, spawn: Spawn) -> [f64; 3] {
    let mut app = App::new("scale");
    app.add_camera("eye", Camera::default(), Transform::at(vec3(0.0, 30.0, 70.0)).looking_at(Vec3::ZERO));
    app.add_system(Stage::Start, "spawn", move |world: &mut World, context: &mut Context| {
        world.spawn(floor(context, 3.0 * REACH, Material::default()));
        world.spawn(sun(Vec3::ONE, 3.0));
        let (post, mut random) = (model(context, post(), Material::default()), Random::new(1));
        for _ in 0..count {
            let place = vec3(random.range(-REACH..REACH), 1.0, random.range(-REACH..REACH));
            spawn(world, context, Transform::at(place), post);
        }
    });
    let set = vec!["rim.enabled=true".into()];
    let options = Options { size: Some([640, 360].into()), quality: Some("low".into()), set, ..Options::default() };

    let began = Instant::now();
    let mut offscreen = app.offscreen(options).unwrap();
    offscreen.draw().unwrap();
    offscreen.history().unwrap();
    let start = began.elapsed().as_secs_f64();
    // Until the emitters are in full flow.
    offscreen.simulation().seek(120).unwrap();
    (0..FRAMES).for_each(|_| offscreen.draw().unwrap());
    let frames = offscreen.history().unwrap().frames();
    let median = |of: fn(&Frame) -> f64| Stats::of(&Vec::from_iter(frames.iter().map(of))).p50;
    [start, median(|frame| frame.cpu_ms), median(|frame| frame.gpu_ms)]
}

/// Its top and its foot follow a joint each.
fn post() -> Mesh {
    let mut mesh = Mesh::ellipsoid(vec3(0.2, 0.9, 0.2), 12);
    let joint =
        |position: &Vec3| JointWeights { joints: [(position.y > 0.0).into(), 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] };
    mesh.joints = mesh.positions.iter().map(joint).collect();
    mesh
}

fn painted(context: &Context, place: Transform, post: Model, texture: Option<Handle<Texture>>) -> Model {
    let material = Material { color_texture: texture.map(Into::into), ..Material::matte(place.translation.fract_gl()) };
    Model { material: context.resource_mut::<Assets>().materials.add(material), ..post }
}

fn textured(world: &mut World, context: &mut Context, place: Transform, post: Model) {
    let texture = context.resource_mut::<Assets>().textures.add(Texture::data(64, |uv| uv.extend(1.0).extend(1.0)));
    world.spawn((place, painted(context, place, post, Some(texture))));
}

fn character(world: &mut World, _: &mut Context, place: Transform, post: Model) {
    let joints = [None, Some(0)].map(|parent| Joint { parent, rest: Transform::default() });
    world.spawn((place, post, Skin::new(Arc::new(Skeleton::new(joints.into())), 1.8)));
}

/// With no ambient light to dim, discs would not be drawn.
fn disc(world: &mut World, context: &mut Context, place: Transform, _: Model) {
    context.resource_mut::<Ambient>().color = Vec3::ONE;
    world.spawn((place, ShadowDisc::under(1.5)));
}

/// The first has a large character in it, whose pixels are what regions cost.
fn region(world: &mut World, context: &mut Context, place: Transform, post: Model) {
    if context.resource::<RimLight>().regions.is_empty() {
        character(world, context, Transform::at(Vec3::Y * 10.0).scaled(30.0), post);
    }
    let polygon = (0..6).map(|corner| place.translation.xz() + Vec2::from_angle(corner as f32) * 6.0).collect();
    context
        .resource_mut::<RimLight>()
        .regions
        .push(LightRegion { fade_radius: 2.0, ..LightRegion::new(polygon, Vec3::X) });
}
