//! Checks lamps, and keeps each sector turned with its lamp.

use hecs::{Entity, World};

use super::name::describe;
use super::{Name, Placement};
use crate::ecs::Context;
use crate::lighting::{Cone, Light, Sector};
use crate::{Error, Result};

/// Refuses a scene that starts with an impossible lamp.
pub(super) fn check(world: &mut World, _: &mut Context) -> Result {
    for (entity, light, sector, name) in world.query_mut::<(Entity, &Light, Option<&Sector>, Option<&Name>)>() {
        if let Some(cause) = fault(light, sector) {
            return Err(Error::Failed(format!("the light {} cannot shine: {cause}", describe(entity, name))));
        }
    }
    Ok(())
}

fn fault(light: &Light, sector: Option<&Sector>) -> Option<String> {
    match (light.intensity, light.cone, sector) {
        (intensity, ..) if !(0.0..f32::INFINITY).contains(&intensity) => {
            Some(format!("its intensity ({intensity}) must be a number from 0 up"))
        }
        (_, Some(Cone { inner, outer, .. }), _) if !(0.0..=outer).contains(&inner) => {
            Some(format!("its inner cone ({inner}°) must lie between 0° and its outer cone ({outer}°)"))
        }
        (.., Some(&Sector { from, to, .. })) if from == to || !(from + to).is_finite() => {
            Some(format!("its sector ({from}° to {to}°) needs two different bearings"))
        }
        _ => None,
    }
}

/// Puts each sector's mask where its lamp is shown.
pub(super) fn aim(world: &mut World, context: &mut Context) {
    for (sector, placement) in world.query_mut::<(&mut Sector, &Placement)>() {
        sector.mask = sector.placed(&placement.shown(context.blend));
    }
}
