//! A fishing boat that struck a reef long ago: her bow stands out of the sea, and her stern is only ribs.

mod timbers;

use moonwake::glam::EulerRot;
use moonwake::prelude::*;

use self::timbers::{HALF_BEAM, LENGTH, MAST, YARD, hull};
use crate::lamps::{AMBER, Lens, mount};
use crate::scenery::kit::{hanging, lantern};

/// The X and Z of her middle.
pub const CENTRE: Vec2 = vec2(-21.0, 28.0);

/// The turn of her bow about Y from -Z, in radians.
const HEADING: f32 = 1.45;

/// The lantern that warns boats off her hangs from her yard, this many metres over the sea.
const LANTERN_HEIGHT: f32 = 1.9;

/// The X and Z of the open water between her ribs.
pub fn pool() -> Vec2 {
    CENTRE + vec3(-0.1, 0.0, 2.4).rotate_y(HEADING).xz()
}

/// Whether she or her reef lies at this X and Z.
pub fn covers(point: Vec2) -> bool {
    let offset = (point - CENTRE).extend(0.0).xzy().rotate_y(-HEADING).xz();
    (offset / vec2(HALF_BEAM + 1.0, LENGTH / 2.0 + 1.0)).length() < 1.0
}

/// From her own space, with the keel at a height of 0, to the world: down by the stern, and heeled to seaward.
fn pose() -> Transform {
    Transform::at(vec3(CENTRE.x, -0.85, CENTRE.y)).rotated(Quat::from_euler(EulerRot::YXZ, HEADING, 0.15, 0.12))
}

/// The rocks that hold her bow, which reach down to the sea bed.
fn reef() -> Mesh {
    let rocks = [(vec3(0.2, 0.5, -4.2), 2.3), (vec3(-2.0, 0.9, -5.6), 1.5), (vec3(2.0, 0.45, -6.0), 1.2)];
    let rock = |(top, radius): (Vec3, f32)| {
        let ring = |v: f32| spline(&[vec2(0.0, 0.0), vec2(0.55, -0.15), vec2(0.9, -0.7), vec2(1.1, -1.6)], v);
        let profile: Vec<_> = steps(7).map(ring).chain([vec2(1.8, -9.0)]).map(|at| (at.x * radius, at.y)).collect();
        let crag = |point: Vec3| fractal_noise(point.xz() * 0.9 + top.xz() + point.y, 64, 3, 3);
        Mesh::lathe(&profile, 16).warped(|point| point + vec3(0.5, 0.6, -0.5) * crag(point)).creased(35.0).moved(top)
    };
    let place = Transform::at(CENTRE.extend(0.0).xzy()).rotated(Quat::from_rotation_y(HEADING));
    Mesh::from_iter(rocks.map(rock)).transformed(place).colored(vec3(0.2, 0.19, 0.18))
}

#[derive(Clone)]
struct WreckAssets {
    timbers: Model,
    cage: Model,
    glass: (Model, Lens),
}

pub fn load(_: &mut World, context: &mut Context) {
    let (mut assets, random) = (context.resource_mut::<Assets>(), &mut Random::new(6));
    let parts = [timbers::frame, timbers::planking, timbers::spars].map(|part| part(random));
    let mut hull = Mesh::from_iter(parts).transformed(pose());
    // What is under water falls away steeply, or the sea would foam all over it.
    hull.positions.iter_mut().for_each(|point| point.y = point.y.min(3.0 * point.y + 0.2));
    let mut mesh = Mesh::from_iter([hull, reef()]);
    // Weed grows as high as the waves reach.
    for (color, position) in mesh.colors.iter_mut().zip(&mesh.positions) {
        *color = vec4(0.05, 0.055, 0.03, 1.0).lerp(*color, smoothstep(0.0, 0.7, position.y));
    }
    let wood = Material {
        color_texture: Some(assets.textures.add(timbers::grain()).into()),
        roughness: 0.85,
        ..Material::default()
    };
    let [iron, glass] = lantern().map(|mesh| mesh.transformed(Transform::default().scaled(0.8)));
    let unlit = Material { unlit: true, ..Material::default() };
    // The cage is so near its flame that it would be white if it took any light.
    let [timbers, cage] = [(mesh, wood), (iron, unlit)]
        .map(|(mesh, material)| Model { mesh: assets.meshes.add(mesh), material: assets.materials.add(material) });
    let glass = Lens::new(
        &mut assets,
        glass,
        [Material { color: Vec3::splat(0.5), ..unlit }, Material::matte(Vec3::splat(0.05))],
    );
    context.insert_resource(WreckAssets { timbers, cage, glass });
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let (assets, placed) = (context.resource::<WreckAssets>(), |point| pose().matrix().transform_point3(point));
    let (mut ropes, head) = (Lines::new(0.014, vec3(0.04, 0.03, 0.02)), MAST[0].lerp(MAST[1], 0.9));
    for (from, to, sag) in [(head, hull(1.0, 1.2, 0.0), 0.7), (head, hull(0.66, 1.0, 1.0), 0.2)] {
        ropes.add_path(steps(8).map(|t| hanging(placed(from), placed(to), sag, t)));
    }
    let flame = placed(YARD[1]).with_y(LANTERN_HEIGHT);
    ropes.add_path([placed(YARD[1]), flame + Vec3::Y * 0.25]);
    let wreck = world.spawn((Name::new("wreck"), Transform::default(), assets.timbers, ropes));
    let light = Light { glare: 0.9, ..Light::point(AMBER, 20.0, 5.5) };
    let lamp = mount(world, wreck, "wreck lantern", Transform::at(flame), light);
    world.insert(lamp, assets.glass).ok();
    world.spawn((Parent(lamp), Transform::default(), assets.cage, CastsNoShadow));
}
