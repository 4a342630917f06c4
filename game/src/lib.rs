//! The night beach: a boat and its lanterns on a moonlit sea. Take its [`app`], add systems, and run it.

mod boat;
mod cameras;
mod fire;
mod people;
mod scenery;
mod timeline;

use moonwake::app::Moment;
use moonwake::prelude::*;
use moonwake::settings::{RIM_CONTRAST, RIM_ENABLED, RIM_ROTATION};

pub use boat::Boat;
pub use people::{Helmsman, PILOT_CHEST, PILOT_RISERS, Person, Pilot, spawn_helmsman, spawn_pilot};
pub use scenery::ground_height;
pub use timeline::CHAPTERS;

/// The whole demo, ready to run or to add to.
pub fn app() -> App {
    let mut app = App::new("night-beach");
    app.poster = Some(Moment::Seconds(timeline::POSTER_SECONDS));
    app.insert_resource(Story::new(CHAPTERS)).insert_resource(timeline::exposure());

    let settings = &mut app.simulation.settings;
    settings.prefer(&RIM_ENABLED, true);
    settings.prefer(&RIM_ROTATION, vec3(50.0, 10.0, 0.0));
    settings.prefer(&RIM_CONTRAST, 0.6);

    app.add_system(Stage::Load, "scenery", scenery::load)
        .add_system(Stage::Load, "boat", boat::load)
        .add_system(Stage::Load, "camp fire", fire::load)
        .add_system(Stage::Start, "scenery", scenery::spawn)
        .add_system(Stage::Start, "boats", boat::spawn)
        .add_system(Stage::Start, "camp fire", fire::spawn);
    people::add(&mut app);
    cameras::add(&mut app);
    // The same systems set the scene for its first frame, and move it on afterwards.
    for stage in [Stage::Start, Stage::Simulate] {
        app.add_system(stage, "timeline", timeline::advance)
            .add_system(stage, "sail", boat::sail)
            .add_system(stage, "lanterns", boat::switch_lanterns)
            .add_system(stage, "firelight", fire::flicker)
            .add_system(stage, "director", cameras::direct);
    }
    app
}
