//! The parasail: its canopy, its pilot, its flight, and the line that tows it.

mod bulbs;
mod canopy;
mod flight;
mod line;

use moonwake::prelude::*;

use self::canopy::{GATHERING, HEM, LAMP};
use self::line::LINE_LENGTH;
use crate::boat::TOW_POINT;
use crate::lamps::{AMBER, Lens, NightLamp, mount};
use crate::people::{PILOT_CHEST, PILOT_RISERS, Pilot, spawn_pilot};
use crate::{Boat, ground_height, the};
pub use bulbs::hang as hang_bulbs;
pub use flight::{CRUISING_HEIGHT, fly};
pub use line::{TowLine, hang, tow};

/// Of the pilot when he stands, in metres.
const CHEST_HEIGHT: f32 = PILOT_CHEST.y;

/// Where the risers end and the canopy's lines begin, in the pilot's space.
const RISER_TOP: Vec3 = vec3(0.0, 2.0, 0.0);

/// Of the lamp among the lines, in candela and in metres.
const LAMP_INTENSITY: f32 = 16.0;
const LAMP_RANGE: f32 = 4.5;

/// How long the canopy takes to sink to the sand, in seconds.
const COLLAPSE_SECONDS: f32 = 4.5;

/// The flight of the pilot and his canopy. A component, on the entity named `parasail`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parasail {
    /// Of the pilot's chest, where the line ends.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The turn about Y from -Z, in radians.
    pub heading: f32,
    /// How long the pilot has been on the sand, in seconds.
    pub landed_for: Option<f32>,
    /// How far he has tipped the canopy to his right, in radians.
    bank: f32,
    /// From the pilot toward the canopy, which is the way that the air pulls.
    axis: Vec3,
}

impl Parasail {
    /// The middle of the whole, between the pilot's feet and the canopy's crown.
    pub fn middle(&self) -> Vec3 {
        self.position + self.axis * 0.7 * HEM * (1.0 - self.collapse())
    }

    /// From 0 at cruising height to 1 when he is low enough to land.
    pub(crate) fn lowness(&self) -> f32 {
        smoothstep(10.0, 7.0, self.position.y)
    }

    /// From 0 with his feet on the sand to 1 when he is well clear of it.
    fn airborne(&self) -> f32 {
        smoothstep(0.1, 2.0, self.position.y - CHEST_HEIGHT - ground_height(self.position.xz()))
    }

    /// From 0 in flight to 1 when the canopy lies on the sand.
    fn collapse(&self) -> f32 {
        smoothstep(0.0, COLLAPSE_SECONDS, self.landed_for.unwrap_or(0.0))
    }
}

/// The entities that show a parasail, beside the pilot.
struct Rigging {
    /// Flattens what is below it as the air spills out.
    press: Entity,
    canopy: Entity,
    lamp: Entity,
}

#[derive(Clone)]
struct Cloth((Model, Lens));

pub fn load(_: &mut World, context: &mut Context) {
    let mut assets = context.resource_mut::<Assets>();
    let cloth = Material { roughness: 0.6, translucency: 0.75, two_sided: true, ..Material::default() };
    let emissive_texture = Some(assets.textures.add(canopy::lamplight()).into());
    let lit = Material { emissive: vec3(2.3, 1.65, 1.0), emissive_texture, ..cloth };
    context.insert_resource(Cloth(Lens::new(&mut assets, canopy::cloth(), [lit, cloth])));
}

pub fn spawn(world: &mut World, context: &mut Context) {
    let Some(boat) = the::<Boat>(world) else { return };
    let (ahead, rise) = (boat.ahead().extend(0.0).xzy(), CRUISING_HEIGHT - TOW_POINT.y);
    let astern = TOW_POINT.z + ((LINE_LENGTH + 0.5).powi(2) - rise * rise).sqrt();
    let parasail = Parasail {
        position: boat.position.extend(CRUISING_HEIGHT).xzy() - ahead * astern,
        velocity: ahead * boat.speed,
        heading: boat.heading,
        landed_for: None,
        bank: 0.0,
        axis: (Vec3::Y - 0.62 * ahead).normalize(),
    };
    let press = world.spawn((Transform::default(), NoShadowDisc));
    let (cloth, lens) = context.resource::<Cloth>().0;
    let canopy = world.spawn((
        Name::new("parasail canopy"),
        Parent(press),
        Transform::default(),
        cloth,
        lens,
        canopy::lines(),
        NightLamp(1.0),
    ));

    bulbs::spawn(world, canopy);
    let light = Light { glare: 0.4, ..Light::point(AMBER, LAMP_INTENSITY, LAMP_RANGE) };
    let lamp = mount(world, canopy, "canopy lamp", Transform::at(LAMP), light);

    let mut risers = Lines::new(0.03, Vec3::splat(0.03));
    risers.segments.extend(PILOT_RISERS.map(|shoulder| [shoulder, RISER_TOP.with_x(GATHERING.copysign(shoulder.x))]));
    risers.segments.push([-GATHERING, GATHERING].map(|x| RISER_TOP.with_x(x)));
    let harness =
        world.spawn((Name::new("parasail"), parasail, Transform::default(), Rigging { press, canopy, lamp }, risers));
    spawn_pilot(world, context, harness, Transform::default());
    line::spawn(world);
}

/// Hangs the pilot from the canopy and, once he is down, lays it on the sand behind him.
pub fn rig(world: &mut World, context: &mut Context) {
    for (entity, parasail, rigging) in &mut world.query::<(Entity, &Parasail, &Rigging)>() {
        let (collapse, facing) = (parasail.collapse(), Quat::from_rotation_y(parasail.heading));
        let tipped = |axis: Vec3| Quat::from_rotation_arc(Vec3::Y, axis.normalize()) * facing;
        let lean = tipped(Vec3::Y.lerp(parasail.axis, 0.4 * parasail.airborne()));
        let pilot = Transform::at(parasail.position - lean * PILOT_CHEST).rotated(lean);

        // It sinks behind him, slowly at first, and empties as it meets the sand.
        let (top, behind) = (pilot.matrix().transform_point3(RISER_TOP), vec3(-0.95, 0.0, -0.3));
        let fall = ground_height((top + behind * HEM).xz()) - ground_height(top.xz());
        let (axis, emptied) = (parasail.axis.lerp(behind, collapse), smoothstep(0.55, 1.0, collapse));
        let press = Transform {
            translation: top - Vec3::Y * (RISER_TOP.y - 0.15) * emptied,
            rotation: Quat::from_axis_angle(behind.cross(Vec3::Y).normalize(), fall / HEM * emptied),
            scale: vec3(1.0, 1.0 - 0.87 * emptied, 1.0),
        };
        // The cloth breathes and weaves a little.
        let waver = |pace: f64| (context.time * pace).sin() as f32 * (1.0 - collapse);
        let canopy = Transform {
            translation: Vec3::ZERO,
            rotation: tipped(axis)
                * Quat::from_rotation_y(0.05 * waver(0.9))
                * Quat::from_rotation_z(0.03 * waver(1.3)),
            scale: Vec3::ONE + vec3(0.015, -0.008, -0.012) * waver(2.7),
        };
        // He turns the lamp up to see where he lands, and it dims as it nears the sand.
        let boost = smoothstep(8.0, 4.0, parasail.position.y) * smoothstep(0.5, 0.0, collapse);
        if let Ok((lamp, light)) = world.query_one::<(&mut NightLamp, &mut Light)>(rigging.lamp).get() {
            lamp.0 = LAMP_INTENSITY * (1.0 + 1.6 * boost - 0.85 * smoothstep(0.3, 0.9, collapse));
            light.range = LAMP_RANGE * (1.0 + 0.6 * boost);
        }
        for (entity, place) in [(entity, pilot), (rigging.press, press), (rigging.canopy, canopy)] {
            world.get::<&mut Transform>(entity).into_iter().for_each(|mut transform| *transform = place);
        }
    }
}

/// The pilot drops his legs for the sand, runs a few steps, lets the risers go, and waves to the boat.
pub fn act(world: &mut World, context: &mut Context) {
    let Some(parasail) = the::<Parasail>(world) else { return };
    let (seconds, speed) = parasail.landed_for.map_or((0.0, 0.0), |seconds| (seconds, parasail.velocity.xz().length()));
    for pilot in world.query_mut::<&mut Pilot>() {
        *pilot = Pilot {
            seated: parasail.airborne(),
            holding: smoothstep(2.2, 1.2, seconds),
            ran: pilot.ran + speed * context.dt,
            speed,
            waving: smoothstep(3.5, 4.2, seconds) * smoothstep(10.0, 9.0, seconds),
        };
    }
}
