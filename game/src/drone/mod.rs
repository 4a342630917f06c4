//! The camera drone: it keeps station beside the pilot, and at last comes down inside the wreck.

mod model;
mod ripples;

use moonwake::prelude::*;

use crate::boat::{RED, equalised};
use crate::lamps::{Lens, NightLamp, mount};
use crate::{Parasail, afloat_at, pose_of, the, waves, wreck};
pub use ripples::spread as spread_ripples;

/// Where it keeps itself, in metres from the pilot: to his right, above and behind.
const STATION: Vec3 = vec3(-3.7, -2.6, -1.4);

/// The same, as he comes down to land.
const LOW_STATION: Vec3 = vec3(3.6, 1.3, -1.0);

/// In metres a second.
const TOP_SPEED: f32 = 13.0;
const FERRY_SPEED: f32 = 7.0;

/// It passes this high over the wreck's ribs, in metres.
const CLEARANCE: f32 = 6.0;

/// It lies a little tipped, with one float lower than the other.
const LIST: Vec3 = vec3(0.05, 0.0, -0.04);

/// How long it films the pilot on the sand, in seconds.
const FAREWELL: f32 = 2.5;

/// The colour of the lamp that it films by, and its candela.
const DAYLIGHT: Vec3 = vec3(0.85, 0.93, 1.0);
const FILM_LAMP_INTENSITY: f32 = 100.0;

/// The drone's flight. A component, on the entity named `drone`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drone {
    /// In metres.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// Whether it floats on the water, with its rotors stopped.
    pub is_down: bool,
}

/// Turns about Y at this many radians a second while the drone flies.
struct Rotor(f32);

/// Marks the lamp that it films by, which it puts out when it leaves the pilot.
struct FilmLamp;

#[derive(Clone)]
struct DroneAssets {
    body: Model,
    rotor: Model,
    beacon: (Model, Lens),
    film_lamp: (Model, Lens),
    ripples: [Handle<Texture>; 2],
}

pub fn load(_: &mut World, context: &mut Context) {
    let mut assets = context.resource_mut::<Assets>();
    let plastic =
        assets.materials.add(Material { roughness: 0.4, translucency: 0.35, two_sided: true, ..Material::default() });
    let [body, rotor] =
        [model::body(), model::rotor()].map(|mesh| Model { mesh: assets.meshes.add(mesh), material: plastic });
    let beacon = Lens::glass(&mut assets, Mesh::ellipsoid(Vec3::splat(0.028), 8), RED * 40.0);
    let film_lamp = Lens::glass(&mut assets, Mesh::ellipsoid(vec3(0.05, 0.024, 0.03), 8), DAYLIGHT * 6.0);
    context.insert_resource(DroneAssets { body, rotor, beacon, film_lamp, ripples: ripples::load(&mut assets) });
}

fn station(parasail: &Parasail) -> Vec3 {
    parasail.position + STATION.lerp(LOW_STATION, parasail.lowness()).rotate_y(parasail.heading)
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let (assets, Some(parasail)) = (context.resource::<DroneAssets>(), the::<Parasail>(world)) else { return };
    let drone = Drone { position: station(&parasail), velocity: parasail.velocity, is_down: false };
    let drone = world.spawn((Name::new("drone"), drone, Transform::default(), assets.body, NoShadowDisc));
    for hub in model::HUBS {
        let (rotor, place) = (Rotor(47.0 * (hub.x * hub.z).signum()), Transform::at(hub));
        let place = place.rotated(Quat::from_rotation_y(9.0 * hub.x + 5.0 * hub.z));
        world.spawn((Parent(drone), place, rotor, assets.rotor));
    }
    world.insert(drone, (model::light_rings(), NightLamp(22.0))).ok();
    // One lamp stands in for all the light that the rings throw on it.
    mount(world, drone, "ring light", Transform::at(vec3(0.0, 0.55, -0.3)), Light::point(DAYLIGHT, 1.2, 1.3));
    ripples::spawn(world, assets.ripples);
    let beacon = Light { glare: 0.25, ..Light::point(equalised(RED), 0.14, 1.5) };
    let strobe = mount(world, drone, "strobe", Transform::at(model::BEACON), beacon);
    world.insert(strobe, (assets.beacon.0, assets.beacon.1, Strobe::default())).ok();
    let spot = Light { cone: Some(Cone::spot(12.0, 22.0)), ..Light::point(DAYLIGHT, FILM_LAMP_INTENSITY, 7.5) };
    let lamp = mount(world, drone, "film lamp", Transform::at(model::FILM_LAMP), spot);
    world.insert(lamp, (assets.film_lamp.0, assets.film_lamp.1, Beam { length: 6.0, haze: 0.007 }, FilmLamp)).ok();
}

/// Flies the drone, tipped the way that its rotors must push.
pub fn follow(world: &mut World, context: &mut Context) {
    let (dt, waves, Some(parasail)) = (context.dt, waves(world), the::<Parasail>(world)) else { return };
    let is_leaving = parasail.landed_for.is_some_and(|seconds| seconds > FAREWELL);
    for (drone, transform) in world.query_mut::<(&mut Drone, &mut Transform)>() {
        let (level, swell) = afloat_at(&waves, drone.position.xz(), 0.3, context.time);
        let afloat = level + model::FREEBOARD;

        let wanted = if is_leaving {
            let to_go = wreck::pool() - drone.position.xz();
            let height = (afloat - 0.4).lerp(CLEARANCE, smoothstep(0.3, 1.5, to_go.length()));
            let level = (1.1 * to_go).clamp_length_max(FERRY_SPEED);
            vec3(level.x, (1.2 * (height - drone.position.y)).clamp(-2.2, 2.5), level.y)
        } else {
            let station = station(&parasail);
            (parasail.velocity + 1.2 * (station.with_y(station.y.max(2.8)) - drone.position))
                .clamp_length_max(TOP_SPEED)
        };
        let push = (wanted - drone.velocity) * 3.5;
        drone.velocity += push * dt;
        drone.position += drone.velocity * dt;
        drone.is_down |= is_leaving && drone.position.y <= afloat;
        if drone.is_down {
            (drone.position.y, drone.velocity) = (afloat, Vec3::ZERO);
        }

        let is_settling = is_leaving && drone.position.y < afloat + 0.5;
        let up = if is_settling { swell + LIST } else { (0.5 * push + 0.35 * drone.velocity).with_y(9.81) };
        let subject = if is_leaving { drone.position + vec3(1.0, 0.0, 0.05) } else { parasail.position };
        let facing = Transform::at(drone.position).looking_at(subject.with_y(drone.position.y)).rotation;
        let pose = Quat::from_rotation_arc(Vec3::Y, up.normalize()) * facing;
        transform.translation = drone.position;
        transform.rotation = transform.rotation.slerp(pose, if context.time == 0.0 { 1.0 } else { 5.0 * dt });
    }

    let pose = pose_of::<Drone>(world).unwrap_or_default();
    for (lamp, aim) in world.query_mut::<(&mut NightLamp, &mut Transform)>().with::<&FilmLamp>() {
        *aim = aim.looking_at(pose.rotation.inverse() * (parasail.position - pose.translation));
        lamp.0 = if is_leaving { 0.0 } else { FILM_LAMP_INTENSITY };
    }
    if the::<Drone>(world).is_some_and(|drone| !drone.is_down) {
        for (Rotor(rate), transform) in world.query_mut::<(&Rotor, &mut Transform)>() {
            transform.rotation = (transform.rotation * Quat::from_rotation_y(rate * dt)).normalize();
        }
    }
}
