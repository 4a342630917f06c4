//! The string of lights on the canopy's hem.

use moonwake::prelude::*;

use super::canopy;
use crate::lamps::{AMBER, halo};

/// A bulb, with its canopy and its place in that canopy's space.
struct Bulb(Entity, Vec3);

pub fn spawn(world: &mut World, canopy: Entity) {
    let (particle, look) = halo(Vec3::ZERO, 0.075, AMBER * 7.0);
    for place in canopy::bulbs() {
        world.spawn((Bulb(canopy, place), particle, look.clone()));
    }
}

/// Puts each bulb in its place for the moment shown. They burn from dusk on, while their canopy lasts.
pub fn hang(world: &mut World, context: &mut Context) {
    let is_night = context.resource::<Story>().has_reached("dusk");
    for (Bulb(canopy, place), particle, look) in &mut world.query::<(&Bulb, &mut Particle, &mut Look)>() {
        let pose = world.get::<&Placement>(*canopy).ok().filter(|_| is_night).map(|at| at.shown(context.blend));
        particle.position = pose.unwrap_or_default().transform_point3(*place);
        look.scale = f32::from(pose.is_some());
    }
}
