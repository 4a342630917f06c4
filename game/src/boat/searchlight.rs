//! The searchlight on the tower, and what it looks at.

use moonwake::prelude::*;

use super::Boat;
use super::fittings::{STEEL, TOWER_TOP};
use crate::lamps::{Lens, stray_light};
use crate::scenery::beach_point;
use crate::story::{ChapterStart, DARK};
use crate::{Parasail, pose_of, the, wreck};

const PLACE: Vec3 = vec3(-0.5, TOWER_TOP.y + 0.26, TOWER_TOP.z + 0.1);
const COLOR: Vec3 = vec3(0.47, 0.8, 1.55);

/// It takes turns: so many seconds along the beach, then so many on the canopy.
const SWEEP_SECONDS: f64 = 22.0;
const CANOPY_SECONDS: f64 = 14.0;

/// It comes on over the wreck, which the helmsman must clear, and stays there so many seconds.
const WRECK_SECONDS: f64 = 4.0;

/// How quickly it catches up with its target, for each second.
const EAGERNESS: f32 = 2.5;

/// How long it stays on the pilot once he is down, in seconds.
const LEAVES_PILOT: f32 = 8.0;

/// How far the beam runs on past its target, in metres.
const OVERSHOOT: f32 = 20.0;

/// Where the searchlight points. A component, on the entity named `searchlight`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Searchlight {
    /// In the world. It trails what the light is meant to be on, as a hand would.
    pub target: Vec3,
    /// The radius of the pool of light there, in metres.
    pub radius: f32,
}

/// The radius of its pool of light in metres, the lux there, and the most haze that its beam shows.
struct Focus(Vec3);

const ON_BEACH: Vec3 = vec3(4.2, 9.0, 0.012);
const ON_HULL: Vec3 = vec3(2.4, 26.0, 0.025);
const ON_CANOPY: Vec3 = vec3(2.9, 15.0, 0.062);
const ON_PILOT: Vec3 = vec3(1.25, 22.0, 0.07);
const ON_SAND: Vec3 = vec3(1.3, 9.0, 0.03);
const ON_WRECK: Vec3 = vec3(1.0, 30.0, 0.075);

/// Marks the glow of its glass, which shows from outside the beam and does not blind from inside.
struct Spill;

#[derive(Clone)]
pub struct SearchlightAssets {
    drum: Model,
    lens: (Model, Lens),
}

pub fn load(assets: &mut Assets, material: Handle<Material>) -> SearchlightAssets {
    let profile = [(-0.01, 0.0), (-0.012, 0.135), (0.02, 0.14), (0.04, 0.12), (0.17, 0.115), (0.26, 0.07), (0.29, 0.0)];
    let drum = Mesh::tube(&profile.map(|(aft, radius)| (Vec3::Z * (aft + 0.02), radius)), 14).creased(45.0);
    let lens = Mesh::ellipsoid(vec3(0.115, 0.115, 0.03), 16);
    SearchlightAssets {
        drum: Model { mesh: assets.meshes.add(drum.colored(STEEL * 0.15)), material },
        lens: Lens::glass(assets, lens, COLOR * 9.0),
    }
}

/// The post that it turns on.
pub fn post() -> Mesh {
    Mesh::tube(&[(PLACE.with_y(TOWER_TOP.y - 0.03), 0.05), (PLACE - Vec3::Y * 0.12, 0.025)], 6).colored(STEEL * 0.15)
}

pub fn spawn(world: &mut World, boat: Entity, assets: &SearchlightAssets) {
    let light = Light { cone: Some(Cone::spot(4.0, 8.0)), ..Light::point(COLOR, 0.0, 100.0) };
    let (searchlight, (model, lens)) = (Searchlight { target: along_the_beach(0.0), radius: ON_BEACH.x }, assets.lens);
    let (beam, shadow) = (Beam { length: 50.0, haze: 0.004 }, LampShadow { near: 2.5 });
    let (name, place) = (Name::new("searchlight"), Transform::at(PLACE));
    let lamp = world.spawn((name, Parent(boat), place, light, searchlight, Focus(ON_BEACH), beam, shadow, model, lens));
    let glow = Light { cone: Some(Cone::spot(50.0, 115.0)), ..stray_light(COLOR, 0.0, 0.8) };
    world.spawn((Parent(lamp), Transform::default(), assets.drum, glow, Spill));
}

/// There and back, for `phase` from 0 to 1.
fn along_the_beach(phase: f32) -> Vec3 {
    let point = beach_point(-4.0 - 32.0 * (phase * std::f32::consts::TAU + 1.9).sin(), 12.0);
    vec3(point.x, 3.0, point.y)
}

/// Points and focuses the searchlight by its schedule, from dark on.
pub fn aim(world: &mut World, context: &mut Context) {
    let story = context.resource::<Story>();
    let Some(hull) = pose_of::<Boat>(world) else { return };
    let turn = (context.time - DARK).max(0.0) % (SWEEP_SECONDS + CANOPY_SECONDS);
    // The run for the beach opens with the light already on the canopy.
    let is_cut = story.chapter() == Some("beach-run") && context.resource::<ChapterStart>().0 == context.time;
    let share = if is_cut { 1.0 } else { EAGERNESS * context.dt };
    let (target, focus) = match the::<Parasail>(world).map(|parasail| (parasail, parasail.landed_for)) {
        Some((_, Some(LEAVES_PILOT..))) => (wreck::pool().extend(0.1).xzy(), ON_WRECK),
        Some((parasail, Some(_))) => (parasail.position, ON_SAND),
        Some((parasail, None)) if story.has_reached("beach-run") || turn >= SWEEP_SECONDS => {
            // As he comes down, it closes in on the pilot himself.
            let low = parasail.lowness();
            let lead = parasail.velocity / EAGERNESS * f32::from(!is_cut);
            (parasail.middle().lerp(parasail.position, low) + lead, ON_CANOPY.lerp(ON_PILOT, low))
        }
        _ if context.time < DARK + WRECK_SECONDS => (wreck::CENTRE.extend(0.9).xzy(), ON_HULL),
        _ => (along_the_beach((turn / SWEEP_SECONDS) as f32), ON_BEACH),
    };
    for spill in world.query_mut::<&mut Light>().with::<&Spill>() {
        spill.intensity = 110.0 * f32::from(story.has_reached("dark"));
    }
    let lamp = hull.matrix().transform_point3(PLACE);
    for (searchlight, Focus(now), transform, light, beam) in
        world.query_mut::<(&mut Searchlight, &mut Focus, &mut Transform, &mut Light, &mut Beam)>()
    {
        searchlight.target = searchlight.target.lerp(target, share);
        *now = now.lerp(focus, share);
        let [radius, lux, haze] = now.to_array();
        searchlight.radius = radius;
        if story.has_reached("dark") {
            transform.rotation = hull.rotation.inverse() * Transform::at(lamp).looking_at(searchlight.target).rotation;
            // The same light goes into a narrower cone for a farther target, which is then lit as brightly.
            let distance = lamp.distance(searchlight.target).max(10.0);
            let outer = (radius / distance).atan().to_degrees();
            light.cone = Some(Cone::spot(0.3 * outer, outer));
            (light.intensity, light.range) = (lux * distance * distance, 2.0 * distance + OVERSHOOT);
            // A long beam is dense, and shows in clearer air.
            *beam = Beam { length: distance + OVERSHOOT, haze: haze.min(2.6 / distance) };
        }
    }
}
