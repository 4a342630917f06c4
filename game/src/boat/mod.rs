//! The tow boat: its model, its lamps, its motion, and who steers it.

mod autopilot;
mod fittings;
pub mod foam;
mod helm;
mod hull;
mod lanterns;
mod motion;
mod searchlight;
mod wake;
mod white_water;

use moonwake::assets::AlphaMode;
use moonwake::prelude::*;

pub use autopilot::{hold_height, is_on_the_outer_leg, steer};
pub use fittings::TOW_POINT;
pub use helm::take_helm;
pub use lanterns::{RED, REGULATION_LANTERNS, equalised};
pub use motion::{float, sail};
pub use searchlight::{Searchlight, aim as aim_searchlight};
pub use wake::churn;

use crate::lamps::{Lens, NightLamp};

/// The boat's motion over the water. A component, on the entity named `tow boat`.
///
/// A system of your own steers it by setting `throttle` and `rudder` in every step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Boat {
    /// X and Z.
    pub position: Vec2,
    /// The turn about Y from -Z, in radians.
    pub heading: f32,
    /// In metres a second.
    pub speed: f32,
    /// The speed that the engine works toward.
    pub throttle: f32,
    /// From -1, hard to port, to 1.
    pub rudder: f32,
    /// Whether the helmsman steers, and not the viewer.
    pub autopilot: bool,
    /// In radians a second.
    turn_rate: f32,
    /// Heave in metres, then pitch and roll in radians, and how fast each changes.
    attitude: Vec3,
    attitude_rate: Vec3,
}

impl Boat {
    /// The way that the bow points, in X and Z.
    pub fn ahead(&self) -> Vec2 {
        Vec3::NEG_Z.rotate_y(self.heading).xz()
    }

    /// Whether it is in the shallows off the beach.
    pub fn is_inshore(&self) -> bool {
        crate::ground_height(self.position) > -4.0
    }
}

#[derive(Clone)]
struct BoatAssets {
    body: Model,
    topsides: (Model, Lens),
    glass: Model,
    wheel: Model,
    lanterns: lanterns::LanternAssets,
    searchlight: searchlight::SearchlightAssets,
    foam: foam::Foam,
}

pub fn load(_: &mut World, context: &mut Context) {
    let mut assets = context.resource_mut::<Assets>();
    let gloss = Material { roughness: 0.35, ..Material::default() };
    let emissive_texture = Some(assets.textures.add(hull::wash()).into());
    let washed = Material { emissive: vec3(1.3, 0.9, 0.52), emissive_texture, ..gloss };
    let paint = assets.materials.add(gloss);
    let glints = Some(assets.textures.add(Texture::color(128, fittings::glints)).into());
    let tinted = Material { color_texture: glints, roughness: 0.15, translucency: 1.0, two_sided: true, ..gloss };
    let sheen = Material { emissive: vec3(0.09, 0.11, 0.12), emissive_texture: glints, ..tinted };
    let tinted = assets.materials.add(Material { alpha_mode: AlphaMode::Blend, ..sheen });
    let pairs = Mesh::from_iter([hull::starboard(), fittings::starboard()]).mirrored();
    let body = Mesh::from_iter([pairs, fittings::singles(), lanterns::housings(), searchlight::post()]);
    let [body, glass, wheel] = [(body, paint), (fittings::glass(), tinted), (fittings::wheel(), paint)]
        .map(|(mesh, material)| Model { mesh: assets.meshes.add(mesh), material });
    context.insert_resource(BoatAssets {
        body,
        topsides: Lens::new(&mut assets, hull::topsides(), [washed, gloss]),
        glass,
        wheel,
        lanterns: lanterns::load(&mut assets),
        searchlight: searchlight::load(&mut assets, paint),
        foam: foam::load(&mut assets),
    });
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let assets = context.resource::<BoatAssets>();
    let (position, heading, speed) = (vec2(5.0, 41.0), -1.62, 5.6);
    let boat = Boat { position, heading, speed, throttle: speed, autopilot: true, ..Boat::default() };
    let cockpit = KeepsSeaOut(Bounds { min: vec3(-0.92, -0.3, -1.1), max: vec3(0.92, 0.7, 2.0) });
    let motion = boat;
    let boat = world.spawn((Name::new("tow boat"), boat, Transform::default(), assets.body, cockpit, NoShadowDisc));
    world.spawn((Parent(boat), Transform::default(), assets.glass, CastsNoShadow));
    let (topsides, lens) = assets.topsides;
    world.spawn((Parent(boat), Transform::default(), topsides, lens, hull::light_strip(), NightLamp(36.0)));
    lanterns::spawn(world, boat, &assets.lanterns);
    searchlight::spawn(world, boat, &assets.searchlight);
    wake::spawn(world, boat, &motion, assets.foam);
    helm::spawn(world, context, boat, assets.wheel);
}
