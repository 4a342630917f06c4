//! The boat's navigation lights, its headlights, and the lamp over its cockpit.

use moonwake::prelude::*;

use super::fittings::{STEEL, TOW_POINT, TOWER_TOP};
use super::hull::BOW;
use crate::lamps::{AMBER, Lens, mount, stray_light};

/// Whether the lanterns fade at their edges as the collision regulations allow.
pub const REGULATION_LANTERNS: Setting<bool> =
    Setting::flag("boat.regulations", false, "Gives the lanterns the soft edges of the collision regulations");

/// Of each lantern, in candela and in metres.
const INTENSITY: f32 = 30.0;
const RANGE: f32 = 12.0;

pub const RED: Vec3 = vec3(1.0, 0.02, 0.01);
const GREEN: Vec3 = vec3(0.02, 1.0, 0.1);

const PORT: [f32; 2] = [247.5, 360.0];
const STARBOARD: [f32; 2] = [0.0, 112.5];

/// The centre pair stands out on the stem, where it lights no deck.
const STEMHEAD: Vec3 = vec3(0.0, 1.13, BOW + 0.03);
const MASTHEAD: Vec3 = vec3(0.0, 2.75, TOWER_TOP.z + 0.15);

/// It stands on the towing post, so that the whole line is in its sector.
const STERN_LIGHT: Vec3 = vec3(0.0, 2.15, TOW_POINT.z - 0.04);

/// Name, colour, bearings and place.
const LANTERNS: [(&str, Vec3, [f32; 2], Vec3); 6] = [
    ("port light", RED, PORT, vec3(-1.15, TOWER_TOP.y, TOWER_TOP.z)),
    ("starboard light", GREEN, STARBOARD, vec3(1.15, TOWER_TOP.y, TOWER_TOP.z)),
    ("centre port light", RED, PORT, STEMHEAD),
    ("centre starboard light", GREEN, STARBOARD, STEMHEAD),
    ("masthead light", Vec3::ONE, [247.5, 112.5], MASTHEAD),
    ("stern light", Vec3::ONE, [112.5, 247.5], STERN_LIGHT),
];

const HEADLIGHTS: [(&str, Vec3); 2] =
    [("port headlight", vec3(-0.33, 0.78, -2.85)), ("starboard headlight", vec3(0.33, 0.78, -2.85))];

#[derive(Clone)]
pub struct LanternAssets {
    lenses: [(Model, Lens); LANTERNS.len()],
    headlight: (Model, Lens),
    bulb: (Model, Lens),
    skylights: (Model, Lens),
    dividers: Model,
}

/// Scaled to a luminance of 1, so that red and green are as bright as white.
pub fn equalised(color: Vec3) -> Vec3 {
    color / luminance(color)
}

pub fn load(assets: &mut Assets) -> LanternAssets {
    let lenses = LANTERNS.map(|(_, color, [from, to], _)| {
        let width = (to - from).rem_euclid(360.0);
        let barrel = Mesh::sheet(6, 2, |uv| {
            let radius = if uv.y == 0.5 { 0.066 } else { 0.056 };
            vec3(0.0, 0.042 - 0.084 * uv.y, -radius).rotate_y(-(to - width * uv.x).to_radians())
        });
        Lens::glass(assets, barrel, equalised(color) * 8.0)
    });
    let bulge = Mesh::ellipsoid(vec3(0.06, 0.06, 0.03), 12);
    // A plate beside a lamp is lit a thousand times more than the deck is, so these take no light at all.
    let plates = [STEMHEAD, LANTERNS[0].3 + Vec3::X * 0.06, LANTERNS[1].3 - Vec3::X * 0.06]
        .map(|place| Mesh::bevelled_box(vec3(0.012, 0.1, 0.15), 0.005).moved(place - Vec3::Z * 0.015));
    let wells = [0, 1, 2, 4, 5].map(|index| Mesh::lathe(&[(0.068, 0.1), (0.066, 0.05)], 8).moved(LANTERNS[index].3));
    let dividers = Model {
        mesh: assets.meshes.add(Mesh::from_iter(plates.into_iter().chain(wells))),
        material: assets.materials.add(Material { unlit: true, ..Material::matte(Vec3::ZERO) }),
    };
    let bulb = Lens::glass(assets, Mesh::ellipsoid(Vec3::splat(0.028), 8), AMBER * 8.0);
    let lit = Material { unlit: true, ..Material::matte(Vec3::splat(18.0)) };
    let skylights = Lens::new(assets, skylights(), [lit, Material::matte(Vec3::splat(0.08))]);
    LanternAssets { lenses, headlight: Lens::glass(assets, bulge, Vec3::splat(14.0)), bulb, skylights, dividers }
}

/// Glass in the tops of the lanterns. It lies in a well, so that it shows only from overhead.
fn skylights() -> Mesh {
    let pane = |&(_, color, [from, to], place): &(&str, Vec3, [f32; 2], Vec3)| {
        let [from, to] =
            if place == STEMHEAD { if from == 0.0 { [0.0, 180.0] } else { [to - 180.0, to] } } else { [0.0, 360.0] };
        let point = |uv: Vec2| vec3(0.0, 0.06, -0.06 * uv.y).rotate_y(-to.lerp(from, uv.x).to_radians());
        Mesh::sheet(8, 1, point).moved(place).colored(equalised(color))
    };
    LANTERNS.iter().map(pane).collect()
}

/// The lamps' cases, and the staffs that they stand on.
pub fn housings() -> Mesh {
    let case =
        [(0.0, 0.055), (0.055, 0.055), (0.062, 0.045), (0.05, 0.0), (0.062, -0.045), (0.04, -0.07), (0.0, -0.08)];
    let cases = [0, 1, 2, 4, 5].map(|index| Mesh::lathe(&case, 8).moved(LANTERNS[index].3));
    let pods = HEADLIGHTS.map(|(_, place)| {
        Mesh::tube(&[(0.0, 0.07), (0.1, 0.07), (0.3, 0.05)].map(|(aft, radius)| (place + Vec3::Z * aft, radius)), 8)
    });
    let staffs = [(TOWER_TOP, MASTHEAD), (TOW_POINT, STERN_LIGHT)]
        .map(|(foot, lamp)| Mesh::tube(&[(foot, 0.024), (lamp - Vec3::Y * 0.07, 0.014)], 5));
    let fittings = Mesh::from_iter(pods.into_iter().chain(staffs)).colored(STEEL * 0.2);
    Mesh::from_iter([Mesh::from_iter(cases).colored(STEEL * 0.6), fittings])
}

pub fn spawn(world: &mut World, boat: Entity, assets: &LanternAssets) {
    let lamp = |world: &mut World, name, place, light| mount(world, boat, name, Transform::at(place), light);
    for ((name, color, [from, to], place), (model, lens)) in LANTERNS.into_iter().zip(assets.lenses) {
        let (mut light, sector) = (Light::point(equalised(color), INTENSITY, RANGE), Sector::new(from, to));
        if place == MASTHEAD {
            // It is screened from below, or its white would drown red and green on the water. Its glass still shows.
            light.cone = Some(Cone { axis: Vec3::Y, inner: 96.0, outer: 101.0 });
            let glow = lamp(world, "masthead glow", place, stray_light(color, 14.0, 0.45));
            world.insert_one(glow, sector).ok();
        } else {
            light.glare = 0.6;
        }
        let lantern = lamp(world, name, place, light);
        world.insert(lantern, (sector, model, lens)).ok();
    }
    for (name, place) in HEADLIGHTS {
        let beam = Light { glare: 0.45, cone: Some(Cone::spot(18.0, 30.0)), ..Light::point(Vec3::ONE, 130.0, 24.0) };
        let headlight = lamp(world, name, place, beam);
        world.insert(headlight, assets.headlight).ok();
    }
    let light = Light { glare: 0.25, ..Light::point(AMBER, 7.0, 3.0) };
    let bulb = lamp(world, "deck lamp", TOWER_TOP + vec3(0.0, -0.11, 0.42), light);
    world.insert(bulb, assets.bulb).ok();
    // One lamp inside the bow stands in for the light that the hull's strip throws on the bow wave.
    // It stops short of the sidelights' water, which it would bleach.
    lamp(world, "strip's light", vec3(0.0, 0.6, -2.15), Light::point(vec3(1.0, 0.9, 0.8), 5.0, 1.9));
    world.spawn((Parent(boat), Transform::default(), assets.skylights.0, assets.skylights.1, CastsNoShadow));
    world.spawn((Parent(boat), Transform::default(), assets.dividers));
}
