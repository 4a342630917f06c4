//! The bell buoys that mark the edge of the tow boat's water.

use std::f32::consts::FRAC_PI_2;

use moonwake::prelude::*;

use crate::lamps::{AMBER, Lens, mount};
use crate::scenery::kit::{CORAL, CREAM, IRON, OCHRE, hoop, turned};
use crate::{afloat_at, waves};

/// The X and Z where each is moored.
const MOORINGS: [Vec2; 4] = [vec2(42.0, 102.0), vec2(10.2, 106.8), vec2(46.0, 52.0), vec2(52.0, 26.0)];

/// Of the float, in metres.
const RADIUS: f32 = 0.8;

/// The heights of the float's deck, the top of the legs, and the lamp.
const DECK: f32 = 0.42;
const TOP: f32 = 2.0;
const LAMP: f32 = TOP + 0.2;

/// Marks a buoy.
struct Buoy;

#[derive(Clone)]
struct BuoyAssets {
    body: Model,
    glass: (Model, Lens),
}

/// Whether one lies at this X and Z.
pub fn covers(point: Vec2) -> bool {
    MOORINGS.iter().any(|mooring| mooring.distance(point) < 2.0 * RADIUS)
}

/// A point of the tower, `up` of the way from the deck to the top, on this one of its four legs.
fn on_leg(leg: u32, up: f32) -> Vec3 {
    vec3(spline(&[0.6, 0.42, 0.2], up), DECK.lerp(TOP, up), 0.0).rotate_y(leg as f32 * FRAC_PI_2)
}

/// A float with a fender, and a braced tower that holds a bell and a lantern.
fn body() -> Mesh {
    let profile = [(0.0, DECK + 0.06), (0.75, DECK), (0.95, 0.32), (1.0, 0.16), (0.92, -0.1), (0.45, -0.6)];
    let weedy = |point: Vec3| IRON.lerp(CORAL, smoothstep(-0.05, 0.3, point.y));
    let float = Mesh::lathe(&profile.map(|(out, up)| (out * RADIUS, up)), 16).painted(weedy);
    let side = |leg: u32| {
        let upright = Mesh::tube(&steps(4).map(|up| (on_leg(leg, up), 0.035)).collect::<Vec<_>>(), 4);
        let brace = |from, to| Mesh::rod(on_leg(leg, from), on_leg(leg + 1, to), 0.016, 3);
        let board =
            Mesh::sheet(1, 1, |uv| on_leg(leg, 0.97 - 0.3 * uv.y).lerp(on_leg(leg + 1, 0.97 - 0.3 * uv.y), 1.0 - uv.x));
        [
            Mesh::from_iter([upright, brace(0.0, 0.33), brace(0.33, 0.0), brace(0.33, 0.33)]).colored(CORAL),
            board.flipped().colored(CREAM),
        ]
    };
    let bell = [(0.0, 1.5), (0.07, 1.46), (0.11, 1.34), (0.13, 1.17), (0.19, 1.06), (0.0, 1.1)];
    let fittings = [
        float,
        hoop(RADIUS, 0.05, 16, 4).moved(Vec3::Y * 0.24).colored(IRON),
        hoop(0.27, 0.018, 10, 3).moved(Vec3::Y * TOP).colored(CORAL),
        turned(&bell, 8, OCHRE * 0.5),
        turned(&[(0.07, LAMP - 0.1), (0.12, LAMP - 0.14), (0.22, TOP - 0.02)], 8, CORAL * 0.02),
        turned(&[(0.0, LAMP + 0.24), (0.02, LAMP + 0.16), (0.11, LAMP + 0.1), (0.0, LAMP + 0.1)], 6, IRON),
    ];
    (0..4).flat_map(side).chain(fittings).collect()
}

pub fn load(_: &mut World, context: &mut Context) {
    let mut assets = context.resource_mut::<Assets>();
    let material = assets.materials.add(Material { roughness: 0.45, ..Material::default() });
    let body = Model { mesh: assets.meshes.add(body()), material };
    let glass = Lens::glass(&mut assets, Mesh::ellipsoid(vec3(0.08, 0.12, 0.08), 8), AMBER * 6.0);
    context.insert_resource(BuoyAssets { body, glass });
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let assets = context.resource::<BuoyAssets>();
    for mooring in MOORINGS {
        let place = Transform::at(mooring.extend(0.0).xzy());
        let buoy = world.spawn((Name::new("buoy"), Buoy, place, assets.body, NoShadowDisc, CastsNoShadow));
        let light = Light { glare: 0.7, ..Light::point(AMBER, 16.0, 4.2) };
        let lamp = mount(world, buoy, "buoy's lamp", Transform::at(Vec3::Y * LAMP), light);
        world.insert(lamp, (assets.glass.0, assets.glass.1, CastsNoShadow)).ok();
    }
}

/// Each rides the swell. Its tower makes it lean further than the water does.
pub fn ride(world: &mut World, context: &mut Context) {
    let waves = waves(world);
    for transform in world.query_mut::<&mut Transform>().with::<&Buoy>() {
        let here = transform.translation.xz();
        let (level, up) = afloat_at(&waves, here, 1.0, context.time);
        transform.translation.y = level;
        transform.rotation = Quat::from_rotation_arc(Vec3::Y, up.normalize()) * Quat::from_rotation_y(here.x);
    }
}
