//! Bamboo torches.

use moonwake::prelude::*;

use super::effects::Sprites;
use super::{FIRE_LAYER, FLAME_COLOR};
use crate::scenery::kit::{BAMBOO, IRON, ROPE, striped, turned};
use crate::scenery::layout::{TORCHES, on_floor};
use crate::scenery::set::Set;

/// The wick's height, in metres.
const HEIGHT: f32 = 1.85;

/// Every frame pays for each layer of the bake, so the torches that are far from the fire share its layer.
const LAYERS: [u32; TORCHES.len()] = [FIRE_LAYER + 1, FIRE_LAYER + 1, FIRE_LAYER + 1, FIRE_LAYER, FIRE_LAYER];

pub fn build(set: &mut Set, sprites: Sprites) {
    let model = set.model(torch(), set.finishes.paint);
    for (point, layer) in TORCHES.into_iter().zip(LAYERS) {
        let lean = Quat::from_scaled_axis(Random::new(point.x as u64).direction() * 0.06);
        let place = Transform::at(on_floor(point)).rotated(lean);
        let wick = place.matrix().transform_point3(Vec3::Y * HEIGHT);
        set.place((Name::new("torch"), place, model));
        set.place((Name::new("torch's flame"), Transform::at(wick + Vec3::Y * 0.04), sprites.torch_flame()));
        let light = Light { radius: 0.1, glare: 0.45, ..Light::point(FLAME_COLOR, 6.0, 5.5) };
        set.flame("torchlight", wick + Vec3::Y * 0.2, light, layer);
    }
}

/// A jointed cane, split at the top into a woven basket that holds the oil.
fn torch() -> Mesh {
    let joints = [1.3, 0.85, 0.4].into_iter().flat_map(|up| [(0.025, up + 0.03), (0.034, up), (0.025, up - 0.03)]);
    let cane: Vec<_> = [(0.025, HEIGHT - 0.38)].into_iter().chain(joints).chain([(0.028, -0.1)]).collect();
    let mut torch = Mesh::lathe(&cane, 5).painted(|point| BAMBOO * if point.xz().length() > 0.03 { 0.45 } else { 1.0 });
    let basket = [(0.085, -0.03), (0.092, -0.09), (0.082, -0.16), (0.06, -0.25), (0.028, -0.4)];
    let weave =
        |uv: Vec2| if ((uv.x * 8.0) as u32 + (uv.y * 4.0) as u32).is_multiple_of(2) { ROPE } else { BAMBOO * 0.5 };
    torch.append(striped(&Mesh::lathe(&basket, 8), weave).moved(Vec3::Y * HEIGHT));
    torch.append(turned(&[(0.0, 0.04), (0.025, 0.0), (0.085, -0.03)], 8, IRON).moved(Vec3::Y * HEIGHT));
    torch
}
