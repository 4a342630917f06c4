//! The place: the sand and what grows on it, the headlands, the pier, the bar, and the sea itself.

mod bar;
pub mod finishes;
mod ground;
pub mod kit;
mod land;
pub mod layout;
mod pier;
mod plants;
mod props;
mod rocks;
pub mod set;
#[cfg(test)]
mod tests;

use moonwake::prelude::*;

pub use self::ground::{beach_point, ground_height};
pub use self::layout::floor_height;
pub use self::pier::{deck_height, deck_point};
use self::set::{Scenery, Set};

pub fn add(app: &mut App) {
    app.add_system(Stage::Load, "scenery", load).add_system(Stage::Start, "scenery", spawn);
    for stage in [Stage::Start, Stage::Simulate] {
        app.add_system(stage, "door", bar::swing_door).add_system(stage, "sway", plants::sway);
    }
}

/// Models the scenery, and bakes its lamps and flames onto it.
fn load(_: &mut World, context: &mut Context) -> moonwake::Result {
    let mut assets = context.resource_mut::<Assets>();
    let mut set = Set::new(&mut assets);
    for build in [
        ground::build,
        land::build,
        rocks::build,
        plants::build,
        pier::build,
        bar::build,
        props::build,
        crate::people::grounding::build,
        crate::fire::build,
    ] {
        build(&mut set);
    }
    let (scenery, light) = set.finish()?;
    context.insert_resource(scenery);
    context.insert_resource(light);
    Ok(())
}

fn spawn(world: &mut World, context: &mut Context) {
    context.resource::<Scenery>().spawn(world);
    let (waves, color) = (Waves::new(vec2(0.25, -1.0), 15.0, 0.17), vec3(0.009, 0.072, 0.118));
    world.spawn((Name::new("sea"), Sea { waves, chop: 0.12, color, ..Sea::default() }));
}
