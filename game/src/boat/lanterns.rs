//! The boat's navigation lights, its headlights, and the lamp over its instruments.

use moonwake::prelude::*;

use super::fittings::{HELM, STEEL, TOWER_TOP};
use super::hull::{BOW, STERN};

/// Whether the lanterns fade at their edges as the collision regulations allow.
pub const REGULATION_LANTERNS: Setting<bool> =
    Setting::flag("boat.regulations", false, "Gives the lanterns the soft edges of the collision regulations");

/// Of each lantern, in candela and in metres.
const INTENSITY: f32 = 30.0;
const RANGE: f32 = 12.0;

const RED: Vec3 = vec3(1.0, 0.02, 0.01);
const GREEN: Vec3 = vec3(0.02, 1.0, 0.1);

const PORT: [f32; 2] = [247.5, 360.0];
const STARBOARD: [f32; 2] = [0.0, 112.5];

/// The centre pair stands out on the stem, where it lights no deck.
const STEMHEAD: Vec3 = vec3(0.0, 1.13, BOW + 0.03);
const MASTHEAD: Vec3 = vec3(0.0, 2.75, TOWER_TOP.z + 0.15);
const STERN_LIGHT: Vec3 = vec3(0.0, 1.3, STERN + 0.25);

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

/// A lamp that burns at this many candela from dusk on.
struct NightLamp(f32);

/// Marks one of the six lanterns.
struct Lantern;

/// The glass of the lamp on the same entity, lit and unlit.
#[derive(Clone, Copy)]
pub struct Lens {
    lit: Handle<Material>,
    dark: Handle<Material>,
}

impl Lens {
    /// A lens of this shape, which shines with this many cd/m².
    pub fn new(assets: &mut Assets, mesh: Mesh, glow: Vec3) -> (Model, Self) {
        let dark = Material { roughness: 0.2, ..Material::matte(glow / glow.max_element() * 0.25) };
        let [lit, dark] = [Material::glowing(glow), dark].map(|material| assets.materials.add(material));
        (Model { mesh: assets.meshes.add(mesh), material: dark }, Self { lit, dark })
    }
}

#[derive(Clone)]
pub struct LanternAssets {
    lenses: [(Model, Lens); LANTERNS.len()],
    headlight: (Model, Lens),
    dividers: Model,
}

/// Scaled to a luminance of 1, so that red and green are as bright as white.
fn equalised(color: Vec3) -> Vec3 {
    color / luminance(color)
}

pub fn load(assets: &mut Assets) -> LanternAssets {
    let lenses = LANTERNS.map(|(_, color, [from, to], _)| {
        let width = (to - from).rem_euclid(360.0);
        let barrel = Mesh::sheet(6, 2, |uv| {
            let radius = if uv.y == 0.5 { 0.066 } else { 0.056 };
            vec3(0.0, 0.042 - 0.084 * uv.y, -radius).rotate_y(-(to - width * uv.x).to_radians())
        });
        Lens::new(assets, barrel, equalised(color) * 8.0)
    });
    let bulge = Mesh::ellipsoid(vec3(0.065, 0.05, 0.03), 8);
    // A plate beside a lamp is lit a thousand times more than the deck is, so these take no light at all.
    let plates = [STEMHEAD, LANTERNS[0].3 + Vec3::X * 0.06, LANTERNS[1].3 - Vec3::X * 0.06]
        .map(|place| Mesh::bevelled_box(vec3(0.012, 0.1, 0.15), 0.005).moved(place - Vec3::Z * 0.015));
    let dividers = Model {
        mesh: assets.meshes.add(Mesh::from_iter(plates)),
        material: assets.materials.add(Material { unlit: true, ..Material::matte(Vec3::ZERO) }),
    };
    LanternAssets { lenses, headlight: Lens::new(assets, bulge, Vec3::splat(12.0)), dividers }
}

/// The lamps' cases, and the staffs that they stand on.
pub fn housings() -> Mesh {
    let case = [(0.0, 0.085), (0.04, 0.075), (0.062, 0.045), (0.05, 0.0), (0.062, -0.045), (0.04, -0.07), (0.0, -0.08)];
    let cases = [0, 1, 2, 4, 5].map(|index| Mesh::lathe(&case, 8).moved(LANTERNS[index].3));
    let pods = HEADLIGHTS.map(|(_, place)| {
        Mesh::tube(&[(0.0, 0.07), (0.1, 0.07), (0.3, 0.05)].map(|(aft, radius)| (place + Vec3::Z * aft, radius)), 8)
    });
    let staffs = [(TOWER_TOP, MASTHEAD), (vec3(0.0, 0.6, STERN), STERN_LIGHT)]
        .map(|(foot, lamp)| Mesh::tube(&[(foot, 0.024), (lamp - Vec3::Y * 0.07, 0.014)], 5));
    let fittings = Mesh::from_iter(pods.into_iter().chain(staffs)).colored(STEEL * 0.5);
    Mesh::from_iter([Mesh::from_iter(cases).colored(Vec3::splat(0.01)), fittings])
}

pub fn spawn(world: &mut World, boat: Entity, assets: &LanternAssets) {
    let mut lamp = |name, place, light: Light| {
        let off = Light { intensity: 0.0, ..light };
        world.spawn((Name::new(name), Parent(boat), Transform::at(place), off, NightLamp(light.intensity)))
    };
    let lanterns = LANTERNS.map(|(name, color, _, place)| {
        // The masthead lamp is screened from below, or its white would drown red and green on the water.
        let cone = (place == MASTHEAD).then_some(Cone { axis: Vec3::Y, inner: 96.0, outer: 101.0 });
        lamp(name, place, Light { glare: 0.45, cone, ..Light::point(equalised(color), INTENSITY, RANGE) })
    });
    let headlight = Light { glare: 0.3, cone: Some(Cone::spot(18.0, 30.0)), ..Light::point(Vec3::ONE, 160.0, 26.0) };
    let headlights = HEADLIGHTS.map(|(name, place)| lamp(name, place, headlight));
    lamp("instrument lamp", HELM + vec3(-0.3, 1.15, -0.6), Light::point(vec3(1.0, 0.55, 0.22), 2.2, 4.0));

    for ((lantern, (.., [from, to], _)), (model, lens)) in lanterns.into_iter().zip(LANTERNS).zip(assets.lenses) {
        world.insert(lantern, (Lantern, Sector::new(from, to), model, lens)).ok();
    }
    for headlight in headlights {
        world.insert(headlight, assets.headlight).ok();
    }
    world.spawn((Parent(boat), Transform::default(), assets.dividers));
}

/// The lamps burn from dusk on.
pub fn switch_lamps(world: &mut World, context: &mut Context) {
    let is_on = context.resource::<Story>().has_reached("dusk");
    for (NightLamp(intensity), light) in world.query_mut::<(&NightLamp, &mut Light)>() {
        light.intensity = if is_on { *intensity } else { 0.0 };
    }
}

/// Gives the lanterns the chosen profile, and lights each lens that sends light toward the eye.
pub fn light_lenses(world: &mut World, context: &mut Context) {
    let is_soft = context.settings.get(&REGULATION_LANTERNS);
    // A soft edge spills this many degrees past its bearing.
    let (profile, spill) = if is_soft { (SectorProfile::Regulation, 2.0) } else { (SectorProfile::Sharp, 0.0) };
    for sector in world.query_mut::<&mut Sector>().with::<&Lantern>() {
        sector.profile = profile;
    }
    type Lamp<'a> = (&'a Lens, &'a Light, &'a Placement, Option<&'a Sector>, Option<&'a Strobe>, &'a mut Model);
    for (lens, light, placement, sector, strobe, model) in world.query_mut::<Lamp>() {
        let pose = placement.shown(context.blend);
        let to_eye = context.view.position() - Vec3::from(pose.translation);
        let is_lit = light.intensity > 0.0
            && sector.is_none_or(|sector| {
                Sector::new(sector.from - spill, sector.to + spill).placed(&pose).touches(to_eye, 0.0)
            })
            && strobe.is_none_or(|strobe| strobe.is_lit(context.time));
        model.material = if is_lit { lens.lit } else { lens.dark };
    }
}

/// A red beacon that blinks from dusk on, for the drone.
pub fn beacon() -> impl moonwake::hecs::DynamicBundle {
    (Light { glare: 0.3, ..Light::point(equalised(RED), 0.0, 5.0) }, NightLamp(0.7), Strobe::default())
}
