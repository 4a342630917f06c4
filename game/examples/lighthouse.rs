//! A lighthouse off the night beach, with two turning beams and red, white and green sectors.
//!
//!     cargo run --release --example lighthouse -- --at dark --camera lighthouse

use std::f64::consts::TAU;
use std::process::ExitCode;

use moonwake::prelude::*;

const FOOT: Vec3 = vec3(-70.0, 0.0, 45.0);
const LANTERN: Vec3 = vec3(0.0, 13.0, 0.0);

/// Each sector's bearings and colour. The white one marks the fairway.
const SECTORS: [(f32, f32, Vec3); 3] =
    [(50.0, 105.0, vec3(1.0, 0.03, 0.02)), (105.0, 125.0, vec3(0.6, 0.55, 0.45)), (125.0, 180.0, vec3(0.02, 0.6, 0.2))];

const PERIOD: Setting<f32> = Setting::number("lighthouse.period", 12.0, [1.0, 60.0], "Seconds for one turn");

/// The models, which are made once and spawned at each start. A resource.
#[derive(Clone)]
struct Models([Model; 2]);

/// Marks the part that turns.
pub struct Optic;

fn build(_: &mut World, context: &mut Context) {
    let (white, red, iron) = (Vec3::splat(0.8), vec3(0.5, 0.04, 0.03), Vec3::splat(0.05));
    let turned = |profile: &[(f32, f32)], color| Mesh::lathe(profile, 24).creased(40.0).colored(color);
    let wall = |height: f32| (2.1 - 0.07 * height, height);
    let bands = (0..5).map(|band| {
        let bottom = 2.4 * band as f32;
        turned(&[wall(bottom + 2.4), wall(bottom)], if band % 2 == 0 { white } else { red })
    });
    let crag = |point: Vec3| point * (0.55 + 0.8 * fractal_noise(point.xz() * 0.3 + point.y, 64, 3, 1));
    let parts = [
        turned(&[(0.0, 15.2), (0.15, 14.7), (1.3, 13.8), (0.0, 13.8)], red),
        turned(&[(0.0, 12.3), (1.9, 12.3), (1.9, 12.1), (1.25, 11.5)], iron),
        Mesh::ellipsoid(vec3(6.0, 2.2, 6.0), 32).warped(crag).creased(25.0).colored(vec3(0.2, 0.18, 0.16)),
    ];
    let glass = turned(&[(0.9, 13.8), (0.9, 12.3)], iron);

    let mut assets = context.resource_mut::<Assets>();
    let mut model = |mesh, material| Model { mesh: assets.meshes.add(mesh), material: assets.materials.add(material) };
    let tower = model(bands.chain(parts).collect(), Material::default());
    let lantern = model(glass, Material { emissive: vec3(3.0, 2.2, 1.1), ..Material::default() });
    context.insert_resource(Models([tower, lantern]));
}

fn raise(world: &mut World, context: &mut Context) {
    let [tower, lantern] = context.resource::<Models>().0;
    let tower = world.spawn((Name::new("lighthouse"), Transform::at(FOOT), tower));
    world.spawn((Parent(tower), Transform::default(), lantern));
    world.spawn((Parent(tower), Transform::at(vec3(4.0, 2.5, 4.0)), Light::point(vec3(1.0, 0.8, 0.6), 40.0, 20.0)));

    let optic = world.spawn((Optic, Parent(tower), Transform::at(LANTERN)));
    for side in [-1.0, 1.0] {
        let spot = Light { cone: Some(Cone::spot(1.5, 4.0)), ..Light::point(vec3(1.0, 0.9, 0.7), 40_000.0, 300.0) };
        let aim = Transform::default().looking_at(vec3(side, -0.02, 0.0));
        world.spawn((Parent(optic), aim, spot, Beam { length: 220.0, haze: 0.004 }));
    }
    for (from, to, color) in SECTORS {
        let light = Light { glare: 1.0, ..Light::point(color, 900.0, 70.0) };
        world.spawn((Parent(tower), Transform::at(vec3(1.7, 7.0, 0.8)), light, Sector::new(from, to)));
    }
}

fn turn(world: &mut World, context: &mut Context) {
    let turns = context.time / f64::from(context.settings.get(&PERIOD));
    for transform in world.query_mut::<&mut Transform>().with::<&Optic>() {
        transform.rotation = Quat::from_rotation_y((turns.fract() * TAU) as f32);
    }
}

/// Adds the lighthouse to a scene.
pub fn add(app: &mut App) {
    let eye = Transform::at(FOOT + vec3(34.0, 11.0, 30.0)).looking_at(FOOT + vec3(5.0, 5.0, 0.0));
    app.add_setting(&PERIOD)
        .add_camera("lighthouse", Camera::default(), eye)
        .add_system(Stage::Load, "lighthouse", build)
        .add_system(Stage::Start, "raise the lighthouse", raise)
        .add_system(Stage::Simulate, "turn the optic", turn);
}

fn main() -> ExitCode {
    let mut app = night_beach::app();
    add(&mut app);
    app.run()
}
