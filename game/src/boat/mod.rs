//! The tow boat: it circles the bay, floats on the waves that are drawn, and throws spray and a wake.

mod hull;
mod lanterns;
mod wake;

use moonwake::prelude::*;

pub use lanterns::switch_lanterns;

/// The middle and the half-axes of the oval that the boat steers round (X and Z).
const COURSE_CENTRE: Vec2 = vec2(-6.0, 30.0);
const COURSE_RADII: Vec2 = vec2(14.0, 11.0);

/// How quickly the hull follows the water, for each second.
const BUOYANCY: f32 = 5.0;

/// The boat's motion over the water. A component, on the entity named `tow boat`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boat {
    /// X and Z.
    pub position: Vec2,
    /// The turn about Y from -Z, in radians.
    pub heading: f32,
    /// In metres a second.
    pub speed: f32,
    /// In radians a second.
    turn_rate: f32,
    /// Heave in metres, then pitch and roll in radians.
    attitude: Vec3,
}

#[derive(Clone)]
struct BoatAssets {
    body: Model,
    lanterns: lanterns::LanternAssets,
    foam: Handle<Texture>,
}

pub fn load(_: &mut World, context: &mut Context) {
    let mut assets = context.resource_mut::<Assets>();
    let paint = assets.materials.add(Material { roughness: 0.4, ..Material::default() });
    let body =
        Model { mesh: assets.meshes.add(Mesh::from_iter([hull::body(), lanterns::housings()])), material: paint };
    context.insert_resource(BoatAssets {
        body,
        lanterns: lanterns::load(&mut assets),
        foam: assets.textures.add(wake::foam()),
    });
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let assets = context.resource::<BoatAssets>();
    let boat = Boat {
        position: COURSE_CENTRE + Vec2::Y * COURSE_RADII,
        heading: -1.57,
        speed: 4.2,
        turn_rate: 0.0,
        attitude: Vec3::ZERO,
    };
    let boat = world.spawn((Name::new("tow boat"), boat, Transform::default(), assets.body));
    lanterns::spawn(world, boat, &assets.lanterns);
    wake::spawn(world, boat, assets.foam);
}

/// Steers for a point further round the course, and settles the hull on the water under it.
pub fn sail(world: &mut World, context: &mut Context) {
    let waves = world.query_mut::<&Sea>().into_iter().next().map(|sea| sea.waves).unwrap_or_default();
    for (boat, transform) in world.query_mut::<(&mut Boat, &mut Transform)>() {
        let ahead = Vec3::NEG_Z.rotate_y(boat.heading).xz();
        let on_course = ((boat.position - COURSE_CENTRE) / COURSE_RADII).normalize_or(Vec2::X);
        let mark = COURSE_CENTRE + Vec2::from_angle(-0.6).rotate(on_course) * COURSE_RADII;
        let wanted_turn = (-ahead.angle_to(mark - boat.position)).clamp(-0.55, 0.55);
        boat.turn_rate += (wanted_turn - boat.turn_rate) * 2.0 * context.dt;
        boat.heading += boat.turn_rate * context.dt;
        boat.position += ahead * boat.speed * context.dt;

        let [bow, stern, port, starboard] = [ahead * 2.2, ahead * -2.2, -ahead.perp(), ahead.perp()]
            .map(|offset| waves.height(boat.position + offset, context.time));
        // Under way the bow lifts, and the hull leans into its turns.
        let pitch = (bow - stern) / 4.4 + 0.01 * boat.speed;
        let roll = (starboard - port) / 2.0 + 0.05 * boat.turn_rate * boat.speed;
        boat.attitude =
            boat.attitude.lerp(vec3((bow + stern + port + starboard) / 4.0, pitch, roll), BUOYANCY * context.dt);

        transform.translation = vec3(boat.position.x, boat.attitude.x, boat.position.y);
        transform.rotation =
            Quat::from_euler(moonwake::glam::EulerRot::YXZ, boat.heading, boat.attitude.y, boat.attitude.z);
    }
}
