//! Lanterns on canes. Most mark the landing ground, which is beyond the bake, so their light is live.

use moonwake::prelude::*;

use crate::scenery::beach_point;
use crate::scenery::kit::{BAMBOO, WARM, limb, on_sand};
use crate::scenery::set::Set;

/// Along the shore and inland, in metres. The pilot comes in between two rows, and his canopy falls short of the second.
/// The last lights the surf below the camp fire.
const MARKS: [[f32; 2]; 8] =
    [[-39.6, 4.4], [-36.6, 4.2], [-33.0, 4.1], [-28.6, 4.2], [-25.4, 8.0], [-28.9, 9.0], [-31.2, 10.0], [-3.0, 0.6]];

/// Of each flame over the sand, in metres.
const HEIGHT: f32 = 0.72;

pub fn build(set: &mut Set) {
    for [along, inland] in MARKS {
        let middle = on_sand(beach_point(along, inland)) + Vec3::Y * HEIGHT;
        set.shadowless("lantern's crook", crook(middle, along * 2.3), set.finishes.paint);
        set.lantern(middle, 0.55);
        let light = Light { glare: 0.5, ..Light::point(WARM, 5.0, 3.8) };
        set.place((Name::new("beach lantern"), Transform::at(middle), light));
    }
}

/// A bent cane that a lantern at `middle` hangs from, turned about it by so many radians.
fn crook(middle: Vec3, turn: f32) -> Mesh {
    let bend = [(0.34, -HEIGHT - 0.1), (0.3, -0.2), (0.25, 0.25), (0.1, 0.36), (0.0, 0.19)];
    let path = bend.map(|(out, up)| middle + vec3(out, up, 0.0).rotate_y(turn));
    limb(&path, &[0.024, 0.02, 0.016], 9, 4).colored(BAMBOO * 0.3)
}
