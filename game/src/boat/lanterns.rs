//! The boat's navigation lights.

use moonwake::prelude::*;

use super::hull::{STERN, TOWER_TOP};

const INTENSITY: f32 = 30.0;
const RANGE: f32 = 12.0;

const RED: Vec3 = vec3(1.0, 0.02, 0.01);
const GREEN: Vec3 = vec3(0.02, 1.0, 0.1);

const PORT: Sector = Sector::new(247.5, 360.0);
const STARBOARD: Sector = Sector::new(0.0, 112.5);

/// Name, colour, sector and place.
const LANTERNS: [(&str, Vec3, Sector, Vec3); 6] = [
    ("port light", RED, PORT, vec3(-1.15, TOWER_TOP.y, TOWER_TOP.z)),
    ("starboard light", GREEN, STARBOARD, vec3(1.15, TOWER_TOP.y, TOWER_TOP.z)),
    ("centre port light", RED, PORT, vec3(0.0, TOWER_TOP.y + 0.2, TOWER_TOP.z - 0.1)),
    ("centre starboard light", GREEN, STARBOARD, vec3(0.0, TOWER_TOP.y + 0.2, TOWER_TOP.z - 0.1)),
    ("masthead light", Vec3::ONE, Sector::new(247.5, 112.5), vec3(0.0, TOWER_TOP.y + 0.8, TOWER_TOP.z)),
    ("stern light", Vec3::ONE, Sector::new(112.5, 247.5), vec3(0.0, 1.55, STERN)),
];

/// A lantern's glass, lit and unlit.
struct Lantern {
    on: Handle<Material>,
    off: Handle<Material>,
}

#[derive(Clone)]
pub struct LanternAssets {
    lit_glass: [Model; LANTERNS.len()],
    dark_glass: Handle<Material>,
}

/// Scaled to a luminance of 1, so that red and green are as bright as white.
fn equalised(color: Vec3) -> Vec3 {
    color / luminance(color)
}

pub fn load(assets: &mut Assets) -> LanternAssets {
    let lit_glass = LANTERNS.map(|(_, color, sector, _)| {
        // The glass covers just the sector, so from elsewhere only the housing shows.
        let width = (sector.to - sector.from).rem_euclid(360.0);
        let glass = Mesh::sheet(6, 1, |uv| {
            vec3(0.0, 0.04 - 0.08 * uv.y, -0.058).rotate_y(-(sector.to - width * uv.x).to_radians())
        });
        Model {
            mesh: assets.meshes.add(glass),
            material: assets.materials.add(Material::glowing(equalised(color) * 8.0)),
        }
    });
    LanternAssets {
        lit_glass,
        dark_glass: assets.materials.add(Material { roughness: 0.2, ..Material::matte(Vec3::splat(0.03)) }),
    }
}

/// A black can around each lamp.
pub fn housings() -> Mesh {
    let can = [(0.075, 0.0), (0.06, 0.06), (0.04, 0.05), (-0.05, 0.05), (-0.06, 0.0)];
    let cans = LANTERNS.map(|(.., place)| Mesh::tube(&can.map(|(up, radius)| (place + Vec3::Y * up, radius)), 8));
    Mesh::from_iter(cans).colored(Vec3::splat(0.01))
}

pub fn spawn(world: &mut World, boat: Entity, assets: &LanternAssets) {
    for ((name, color, sector, place), glass) in LANTERNS.into_iter().zip(assets.lit_glass) {
        // The masthead lamp is screened from below, or its white would drown red and green on the water.
        let cone = (name == "masthead light").then_some(Cone { axis: Vec3::Y, inner: 96.0, outer: 101.0 });
        let light = Light { glare: 0.7, cone, ..Light::point(equalised(color), 0.0, RANGE) };
        let lantern = Lantern { on: glass.material, off: assets.dark_glass };
        world.spawn((Name::new(name), Parent(boat), Transform::at(place), light, sector, lantern, glass));
    }
}

/// The lanterns burn from dusk on.
pub fn switch_lanterns(world: &mut World, context: &mut Context) {
    let is_on = context.resource::<Story>().has_reached("dusk");
    for (lantern, light, glass) in world.query_mut::<(&Lantern, &mut Light, &mut Model)>() {
        (light.intensity, glass.material) = if is_on { (INTENSITY, lantern.on) } else { (0.0, lantern.off) };
    }
}
