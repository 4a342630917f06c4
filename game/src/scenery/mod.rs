//! Everything that stands still: the sand, the pier and its lamps, palms and rocks, and the sea itself.

mod ground;
#[allow(dead_code)]
pub mod layout;
mod pier;
mod plants;

use std::sync::Arc;

use moonwake::bake::{BakeSettings, Job, Lamp, Layout, bake};
use moonwake::prelude::*;

pub use ground::{beach_point, ground_height};
#[allow(unused_imports)]
pub use layout::floor_height;
pub use pier::{deck_height, deck_point};

/// What `spawn` puts in the world.
#[derive(Clone)]
struct Scenery(Arc<Parts>);

#[derive(Default)]
struct Parts {
    baked: Vec<(Name, Transform, Model, Lightmap)>,
    props: Vec<(Transform, Model)>,
    trees: Vec<(Transform, Model, Tree)>,
}

/// Models the scenery, and bakes the pier's lamps onto it and onto the sand around it.
pub fn load(_: &mut World, context: &mut Context) -> moonwake::Result {
    let (mut assets, mut parts) = (context.resource_mut::<Assets>(), Parts::default());
    let ripples = assets.textures.add(ground::ripples());
    let sand = assets.materials.add(Material {
        terrain: true,
        roughness: 0.9,
        normal_texture: Some(ripples.into()),
        ..Material::default()
    });
    let wood = assets.materials.add(Material { roughness: 0.7, ..Material::default() });
    let glass = assets.materials.add(Material::glowing(pier::LAMP_COLOR * 14.0));

    let (lit_sand, far_sand) = ground::tiles(pier::lit_area());
    let mut job =
        Job { lamps: pier::lamps().into_iter().map(|(at, light)| Lamp::new(at, light)).collect(), ..Job::default() };
    job.add(pier::structure());
    job.add(lit_sand);
    let settings = BakeSettings {
        layout: Layout::Density(7.0),
        bounces: 0,
        ao_distance: 0.0,
        probe_spacing: 0.0,
        ..BakeSettings::physical()
    };
    let baked = bake(&job, &settings, &Default::default())?;
    let lightmaps: Vec<_> = baked.pages.into_iter().map(|it| Lightmap(assets.lightmaps.add(it))).collect();
    for patch in &baked.patches {
        let (name, material) = [("pier", wood), ("sand by the pier", sand)][patch.instance];
        let (mesh, lightmap) = (patch.mesh(&job.meshes[patch.instance]), lightmaps[patch.page]);
        parts.baked.push((
            Name::new(name),
            Transform::default(),
            Model { mesh: assets.meshes.add(mesh), material },
            lightmap,
        ));
    }
    for (mesh, material) in far_sand.into_iter().map(|tile| (tile, sand)).chain([(pier::globes(), glass)]) {
        parts.props.push((Transform::default(), Model { mesh: assets.meshes.add(mesh), material }));
    }
    plants::scatter(&mut assets, &mut parts);
    context.insert_resource(Scenery(Arc::new(parts)));
    Ok(())
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let parts = &context.resource::<Scenery>().0;
    world.extend(parts.baked.iter().cloned());
    world.extend(parts.props.iter().copied());
    world.extend(parts.trees.iter().copied());
    world.extend(pier::lamps());
    world.spawn((
        Name::new("sea"),
        Sea { waves: Waves::new(vec2(0.25, -1.0), 15.0, 0.17), chop: 0.12, ..Sea::default() },
    ));
}
