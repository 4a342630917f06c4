//! The lantern that one of the walkers carries in the left hand.

use moonwake::prelude::*;

use super::motion::Hand;
use crate::scenery::kit::{WARM, lantern};

/// Where its ring is held, in its bearer's space.
const GRIP: Vec3 = vec3(-0.35, 0.83, -0.14);

/// Its size, as a share of the pier's lanterns'.
const SCALE: f32 = 0.62;

/// Its iron and its glass.
pub fn models(assets: &mut Assets) -> [Model; 2] {
    let [iron, glass] = lantern();
    [(iron, false), (glass, true)].map(|(mesh, unlit)| Model {
        mesh: assets.meshes.add(mesh),
        material: assets.materials.add(Material { unlit, ..Material::default() }),
    })
}

pub fn spawn(world: &mut World, bearer: Entity, [iron, glass]: [Model; 2]) {
    let place = Transform::at(GRIP - Vec3::Y * 0.35 * SCALE).scaled(SCALE);
    let light = Light { glare: 0.35, radius: 0.3, ..Light::point(WARM, 2.4, 3.2) };
    world.spawn((Parent(bearer), place, iron, CastsNoShadow));
    world.spawn((Name::new("walker's lantern"), Parent(bearer), place, glass, light, CastsNoShadow));
}

pub fn hand() -> Hand {
    Hand::gripping(GRIP, vec3(-0.2, -1.0, -0.2), Vec3::X, Vec3::Z)
}
