//! The night beach: a boat and its lanterns on a moonlit sea. Take its [`app`], add systems, and run it.

mod boat;
mod buoys;
mod cameras;
mod drone;
mod fire;
mod lamps;
mod moonglow;
mod parasail;
mod people;
mod scenery;
mod story;
mod timeline;
mod wind;
mod wreck;

use moonwake::app::Moment;
use moonwake::prelude::*;
use moonwake::settings::{RIM_CONTRAST, RIM_ENABLED, RIM_ROTATION};

pub use boat::{Boat, REGULATION_LANTERNS, Searchlight};
pub use drone::Drone;
pub use parasail::{Parasail, TowLine};
pub use people::{Helmsman, Person, Pilot};
pub use scenery::ground_height;
pub use story::CHAPTERS;
pub use wind::{WIND_BEARING, WIND_SPEED, Wind};

/// The whole demo, ready to run or to add to.
pub fn app() -> App {
    let mut app = App::new("night-beach");
    app.poster = Some(Moment::Chapter(story::POSTER.into()));
    app.insert_resource(Story::new(CHAPTERS)).insert_resource(timeline::exposure());
    app.insert_resource(story::ChapterStart::default()).insert_resource(Wind::default());
    app.add_setting(&WIND_SPEED).add_setting(&WIND_BEARING).add_setting(&REGULATION_LANTERNS);
    app.add_key("H", "take the helm").add_key("arrows", "steer, throttle");

    let settings = &mut app.simulation.settings;
    settings.prefer(&RIM_ENABLED, true);
    settings.prefer(&RIM_ROTATION, vec3(50.0, 10.0, 0.0));
    settings.prefer(&RIM_CONTRAST, 0.6);

    scenery::add(&mut app);
    app.add_system(Stage::Load, "boat", boat::load)
        .add_system(Stage::Load, "parasail", parasail::load)
        .add_system(Stage::Load, "drone", drone::load)
        .add_system(Stage::Load, "wreck", wreck::load)
        .add_system(Stage::Load, "buoys", buoys::load)
        .add_system(Stage::Load, "moonglow", moonglow::load)
        .add_system(Stage::Start, "moonglow", moonglow::spawn)
        .add_system(Stage::Start, "tow boat", boat::spawn)
        .add_system(Stage::Start, "parasail", parasail::spawn)
        .add_system(Stage::Start, "drone", drone::spawn)
        .add_system(Stage::Start, "wreck", wreck::spawn)
        .add_system(Stage::Start, "buoys", buoys::spawn);
    people::add(&mut app);
    cameras::add(&mut app);
    // The same systems set the scene for its first frame, and move it on afterwards.
    for stage in [Stage::Start, Stage::Simulate] {
        app.add_system(stage, "timeline", timeline::advance)
            .add_system(stage, "sheen", moonglow::shine)
            .add_system(stage, "story", story::tell)
            .add_system(stage, "wind", wind::blow)
            .add_system(stage, "sail", boat::sail)
            .add_system(stage, "float", boat::float)
            .add_system(stage, "ride", buoys::ride)
            .add_system(stage, "spray", boat::churn)
            .add_system(stage, "fly", parasail::fly)
            .add_system(stage, "tow", parasail::tow)
            .add_system(stage, "rig", parasail::rig)
            .add_system(stage, "pilot", parasail::act)
            .add_system(stage, "follow", drone::follow)
            .add_system(stage, "ripples", drone::spread_ripples)
            .add_system(stage, "steer", boat::steer)
            .add_system(stage, "throttle", boat::hold_height)
            .add_system(stage, "helm", boat::take_helm)
            .add_system(stage, "lamps", lamps::switch)
            .add_system(stage, "searchlight", boat::aim_searchlight)
            .add_system(stage, "director", cameras::direct);
    }
    app.add_system(Stage::Simulate, "bulbs", parasail::hang_bulbs).after("particles");
    app.add_system(Stage::Present, "tow line", parasail::hang).add_system(
        Stage::Present,
        "lenses",
        lamps::light_lenses,
    );
    app
}

/// A copy of the one component of this type, unless its entity has been despawned.
fn the<T: moonwake::hecs::Component + Copy>(world: &World) -> Option<T> {
    world.query::<&T>().iter().next().copied()
}

/// The transform of the one entity with this component.
fn pose_of<T: moonwake::hecs::Component>(world: &World) -> Option<Transform> {
    world.query::<&Transform>().with::<&T>().iter().next().copied()
}

/// The water's height at X and Z, and the way up, not normalised, for something afloat there.
/// It feels the slope over `reach` metres, and leans `reach` / 0.6 times as far.
fn afloat_at(waves: &Waves, point: Vec2, reach: f32, seconds: f64) -> (f32, Vec3) {
    let [level, east, south] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|step| waves.height(point + step * reach, seconds));
    (level, vec3(level - east, 0.6, level - south))
}

/// The waves that are drawn.
fn waves(world: &World) -> Waves {
    the::<Sea>(world).map(|sea| sea.waves).unwrap_or_default()
}
