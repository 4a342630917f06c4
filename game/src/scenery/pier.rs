//! A timber pier, and the lamps along it.

use moonwake::prelude::*;

use super::ground_height;

/// The middle of the deck's landward end. The pier runs from here along +Z.
const START: Vec3 = vec3(15.0, 1.25, -11.0);
const LENGTH: f32 = 36.0;
const HALF_WIDTH: f32 = 1.4;

/// The distance between piles, in metres.
const BAY: f32 = 3.0;
const LAMP_COUNT: usize = 5;
const LAMP_RANGE: f32 = 15.0;
pub const LAMP_COLOR: Vec3 = vec3(1.0, 0.56, 0.22);

/// The X and Z of a point on the deck, `across` from its middle and `out` from its landward end.
pub fn deck_point(across: f32, out: f32) -> Vec2 {
    START.xz() + vec2(across, out)
}

/// The deck's height, if it covers this X and Z.
pub fn deck_height(point: Vec2) -> Option<f32> {
    let offset = point - START.xz();
    (offset.x.abs() < HALF_WIDTH && (0.0..LENGTH).contains(&offset.y)).then_some(START.y)
}

/// Each lamp's post at the deck, and which side that is on.
fn posts() -> impl Iterator<Item = (Vec3, f32)> {
    (0..LAMP_COUNT).map(|index| {
        let side = if index % 2 == 0 { -1.0 } else { 1.0 };
        (START + vec3(side * HALF_WIDTH, 0.0, LENGTH * index as f32 / (LAMP_COUNT - 1) as f32), side)
    })
}

pub fn lamps() -> Vec<(Transform, Light)> {
    let light = Light { radius: 0.1, glare: 1.0, baked: true, ..Light::point(LAMP_COLOR, 26.0, LAMP_RANGE) };
    posts().map(|(foot, side)| (Transform::at(foot + vec3(-side * 0.55, 2.62, 0.0)), light)).collect()
}

/// The dry land that the lamps reach.
pub fn lit_area() -> Bounds {
    let reach = lamps()
        .iter()
        .fold(Bounds::EMPTY, |all, lamp| all.union(Bounds::around(lamp.0.translation, Vec3::splat(LAMP_RANGE))));
    Bounds { min: reach.min.with_y(-1.2), ..reach }
}

/// The lamps' glass, which is apart from the structure so that it casts no shadow.
pub fn globes() -> Mesh {
    lamps().iter().map(|(place, _)| Mesh::ellipsoid(vec3(0.1, 0.12, 0.1), 8).transformed(*place)).collect()
}

pub fn structure() -> Mesh {
    let mut random = Random::new(21);
    let mut timber =
        |tone: f32| vec3(0.3, 0.2, 0.125).lerp(vec3(0.3, 0.27, 0.23), random.unit()) * tone * random.range(0.75..1.2);
    let beam = |size, centre, color| Mesh::cuboid(size).moved(START + centre).colored(color);
    let mut pier = Mesh::default();

    const PLANK: f32 = 0.3;
    for plank in 0..(LENGTH / PLANK) as u32 {
        let stagger = 0.05 * (plank as f32 * 12.9).sin();
        let size = vec3(2.0 * HALF_WIDTH + 0.3, 0.06, PLANK - 0.025);
        pier.append(beam(size, vec3(stagger, -0.03, (plank as f32 + 0.5) * PLANK), timber(1.0)));
    }
    for side in [-HALF_WIDTH, HALF_WIDTH] {
        for bay in 0..=(LENGTH / BAY) as u32 {
            let top = START + vec3(side, 1.0, bay as f32 * BAY);
            let foot = top.with_y(ground_height(top.xz()).max(-1.5) - 0.2);
            pier.append(Mesh::tube(&[(top + Vec3::Y * 0.04, 0.0), (top, 0.085), (foot, 0.13)], 6).colored(timber(0.6)));
            if bay > 0 {
                let middle = vec3(side, 0.0, (bay as f32 - 0.5) * BAY);
                pier.append(beam(vec3(0.1, 0.22, BAY), middle - Vec3::Y * 0.17, timber(0.6)));
                pier.append(beam(vec3(0.07, 0.07, BAY), middle + Vec3::Y * 0.88, timber(0.9)));
                pier.append(beam(vec3(0.04, 0.06, BAY), middle + Vec3::Y * 0.46, timber(0.9)));
            }
            if bay > 3 {
                let low = top.with_x(START.x - side).with_y(-0.3);
                pier.append(Mesh::rod(top - Vec3::Y * 1.25, low, 0.05, 4).colored(timber(0.5)));
            }
        }
    }
    for (foot, side) in posts() {
        let at = |inward: f32, up: f32| foot + vec3(-side * inward, up, 0.0);
        let neck = [(0.0, 0.9), (0.0, 2.8), (0.08, 3.05), (0.28, 3.15), (0.48, 3.07), (0.55, 2.88)];
        let shade = [(at(0.55, 2.92), 0.0), (at(0.55, 2.84), 0.08), (at(0.55, 2.76), 0.24), (at(0.55, 2.78), 0.0)];
        let iron = [Mesh::tube(&neck.map(|(inward, up)| (at(inward, up), 0.032)), 5), Mesh::tube(&shade, 8)];
        pier.append(Mesh::from_iter(iron).colored(vec3(0.02, 0.03, 0.03)));
    }
    pier
}
