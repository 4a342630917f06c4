//! The sea breeze.

use moonwake::prelude::*;

/// The breeze's mean speed, in metres a second.
pub const WIND_SPEED: Setting<f32> = Setting::number("wind.speed", 1.2, [0.0, 2.0], "The breeze, in metres a second");

/// Where the breeze blows to, in degrees clockwise from straight onshore.
pub const WIND_BEARING: Setting<f32> =
    Setting::number("wind.bearing", 0.0, [-40.0, 40.0], "Where the breeze blows to, in degrees right of onshore");

/// How long a gust lasts, in seconds, and its usual strength, in metres a second.
const GUST_SECONDS: f32 = 3.0;
const GUST_SPEED: f32 = 0.25;

/// The air over the bay. A resource.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wind {
    /// In metres a second, gusts included.
    pub velocity: Vec3,
    gust: Vec3,
}

/// Adds gusts to the breeze: a random walk that is drawn back to calm.
pub fn blow(_: &mut World, context: &mut Context) {
    let share = context.dt / GUST_SECONDS;
    let kick = context.random.direction().with_y(0.0) * GUST_SPEED * (6.0 * share).sqrt();
    let toward = Vec3::NEG_Z.rotate_y(-context.settings.get(&WIND_BEARING).to_radians());
    let mut wind = context.resource_mut::<Wind>();
    wind.gust = wind.gust * (1.0 - share) + kick;
    wind.velocity = toward * context.settings.get(&WIND_SPEED) + wind.gust;
}
