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

/// Moves each bulb with its canopy, once that has been placed. They burn from dusk on, while the canopy lasts.
pub fn hang(world: &mut World, context: &mut Context) {
    let is_night = context.resource::<Story>().has_reached("dusk");
    for (Bulb(canopy, place), particle, look) in &mut world.query::<(&Bulb, &mut Particle, &mut Look)>() {
        let canopy = world.get::<&Placement>(*canopy).ok().filter(|_| is_night);
        look.scale = f32::from(canopy.is_some());
        if let Some(canopy) = canopy {
            let [before, now] = [canopy.before, canopy.now].map(|pose| pose.transform_point3(*place));
            (particle.position, particle.velocity) = (now, (now - before) / context.dt);
        }
    }
}
