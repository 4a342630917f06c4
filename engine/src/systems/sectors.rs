//! Keeps each sector turned with its lamp.

use hecs::World;

use super::Placement;
use crate::ecs::Context;
use crate::lighting::Sector;

/// Puts each sector's mask where its lamp is shown.
pub(super) fn aim(world: &mut World, context: &mut Context) {
    for (sector, placement) in world.query_mut::<(&mut Sector, &Placement)>() {
        sector.mask = sector.placed(&placement.shown(context.blend));
    }
}
