//! Ambient light, occlusion, terrain and discs, each with a setting that turns it off:
//! `cargo run --release --example ambient -- --set yard.sky=false`

use std::process::ExitCode;

use moonwake::assets::Texels;
use moonwake::bake::{OcclusionSettings, bake_occlusion};
use moonwake::prelude::*;

const SKY: Setting<bool> = Setting::flag("yard.sky", true, "The sky gives ambient light, in place of one colour");
const BAKED: Setting<bool> = Setting::flag("yard.baked", false, "The floor has a baked occlusion texture");
const TERRAIN: Setting<bool> = Setting::flag("yard.terrain", true, "The floor is terrain");

fn main() -> ExitCode {
    let mut app = App::new("ambient");
    let eye = Transform::at(vec3(1.2, 2.3, 5.6)).looking_at(vec3(0.0, 0.55, 0.0));
    app.add_setting(&SKY).add_setting(&BAKED).add_setting(&TERRAIN);
    app.add_camera("yard", Camera::with_fov(38.0), eye);
    app.add_system(Stage::Start, "light", light).add_system(Stage::Start, "things", spawn);
    app.run()
}

/// Dusk, when nearly all light is ambient.
fn light(_: &mut World, context: &mut Context) {
    context.insert_resource(Exposure { ev100: -0.26 });
    if context.settings.get(&SKY) {
        let sun = Luminary { bearing: 250.0, elevation: 15.0, color: vec3(1.0, 0.8, 0.6), illuminance: 0.5, disc: 0.5 };
        let (airglow, ground_color) = (vec3(0.62, 0.66, 0.76), vec3(0.3, 0.27, 0.2));
        context.insert_resource(Sky { sun, air: 1.0, airglow, ground_color, ..Sky::default() });
    } else {
        context.resource_mut::<Ambient>().color = vec3(0.7, 0.62, 0.6);
    }
}

fn spawn(world: &mut World, context: &mut Context) -> moonwake::Result {
    let mut assets = context.resource_mut::<Assets>();
    let floor = Mesh::plane(Vec2::splat(16.0));
    let step = |index: u8| {
        let rise = f32::from(index) * 0.3;
        Mesh::cuboid(vec3(2.6 - rise * 2.0, 0.3, 2.0 - rise * 1.6)).moved(vec3(-1.5, 0.15 + rise, -1.0))
    };
    let mut still = vec![(Mesh::from_iter((0..4).map(step)), Material::matte(vec3(0.9, 0.7, 0.5)))];
    still.extend([0.0, 0.2, 0.4, 0.6, 1.0].into_iter().zip(0_u8..).map(|(roughness, index)| {
        let ball = Mesh::ellipsoid(Vec3::splat(0.3), 48).moved(vec3(f32::from(index) * 0.75 - 1.9, 0.3, 1.5));
        (ball, Material { roughness, metallic: 1.0, ..Material::default() })
    }));

    let mut ground = Material { terrain: context.settings.get(&TERRAIN), ..Material::default() };
    let tiles = |uv: Vec2| Vec3::splat(if (uv * 32.0).fract().min_element() < 0.1 { 0.8 } else { 1.0 }).extend(1.0);
    ground.color_texture = Some(assets.textures.add(Texture::color(1024, tiles)).into());
    if context.settings.get(&BAKED) {
        let casters: Vec<_> = still.iter().map(|(mesh, _)| mesh.clone()).collect();
        let picture = bake_occlusion(std::slice::from_ref(&floor), &casters, OcclusionSettings::default())?;
        let texels = Texels::Occlusion(picture.iter().map(|&share| [share; 4]).collect());
        ground.occlusion_texture =
            Some(assets.textures.add(Texture { size: picture.dimensions().into(), texels }).into());
    }
    let mut model = |mesh, material| Model { mesh: assets.meshes.add(mesh), material: assets.materials.add(material) };
    for (mesh, material) in still.into_iter().chain([(floor, ground)]) {
        world.spawn((Transform::default(), model(mesh, material)));
    }

    let trunk = Mesh::rod(Vec3::ZERO, Vec3::Y, 0.07, 12).colored(vec3(0.4, 0.25, 0.15));
    let crown = Mesh::ellipsoid(vec3(0.6, 0.5, 0.6), 24).moved(Vec3::Y * 1.4).colored(vec3(0.2, 0.6, 0.15));
    world.spawn((
        Transform::at(vec3(1.3, 0.0, -1.0)),
        model(Mesh::from_iter([trunk, crown]), Material::default()),
        Tree,
    ));
    let post = model(Mesh::rod(Vec3::ZERO, Vec3::Y * 1.1, 0.1, 16), Material::matte(vec3(0.8, 0.15, 0.1)));
    world.spawn((Transform::at(vec3(2.0, 0.0, 0.8)), post, ShadowDisc::under(1.1)));
    Ok(())
}
