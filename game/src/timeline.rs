//! The chapters, and the sun and the moon that mark them. Night is only these lights and a fixed exposure.

use moonwake::prelude::*;

/// The story's chapters, which `--at` and `--until` take.
pub const CHAPTERS: &[&str] = &["day", "sunset", "dusk", "dark", "moonrise"];

/// How long the day lasts before the sunset starts, in seconds.
const DAY_SECONDS: f32 = 10.0;

/// When each chapter ends, in seconds after the sunset starts.
const CHAPTER_ENDS: [f32; CHAPTERS.len()] = [0.0, 20.25, 60.0, 78.0, 120.0];

/// A moment with the moon up and the boat in its path.
pub const POSTER_SECONDS: f64 = 106.0;

/// The daytime sun, in lux: the scale on which a 30-candela lantern is a bright light.
const DAYLIGHT: f32 = 8.0;

/// The real moon is 400,000 times weaker than the sun. This share keeps the subjects legible.
const MOONLIGHT_SHARE: f32 = 0.15;

/// Metered on grey under the daytime sun, and opened a little because that sun is low.
pub fn exposure() -> Exposure {
    Exposure { ev100: Exposure::for_daylight(DAYLIGHT, 0.18).ev100 - 0.9 }
}

/// Moves the story and the sky on with the clock.
pub fn advance(_: &mut World, context: &mut Context) {
    let seconds = context.time as f32 - DAY_SECONDS;
    let mut story = context.resource_mut::<Story>();
    if CHAPTERS.iter().zip(CHAPTER_ENDS).any(|(&chapter, end)| story.chapter() == Some(chapter) && seconds >= end) {
        story.advance();
    }

    let sky = sky_at(seconds);
    // The rim is the brightest light's, so it goes out when they both do.
    let (sun, moon) = (sky.sun.color * sky.sun.illuminance, sky.moon.color * sky.moon.illuminance);
    context.resource_mut::<RimLight>().color = sun * 0.012 + moon * 0.14 + sky.airglow * 2.0;
    *context.resource_mut::<Sky>() = sky;
}

/// `seconds` count from the start of the sunset.
fn sky_at(seconds: f32) -> Sky {
    // Straight lines between keys of time and value, and level beyond them.
    let keyed = |keys: &[(f32, f32)]| {
        let rise = |pair: &[(f32, f32)]| {
            (pair[1].1 - pair[0].1) * ((seconds - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0)
        };
        keys[0].1 + keys.windows(2).map(rise).sum::<f32>()
    };
    // Twilight fades by equal ratios, as the eye expects.
    let sun_share = match seconds {
        ..45.0 => keyed(&[(0.0, 1.0), (45.0, 0.35)]),
        _ => keyed(&[(45.0, 0.35_f32.ln()), (60.0, 0.003_f32.ln()), (78.0, 0.003_f32.ln()), (103.0, 0.0005_f32.ln())])
            .exp(),
    };
    Sky {
        sun: Luminary {
            bearing: 205.0,
            elevation: keyed(&[(0.0, 26.0), (45.0, 0.0), (60.0, -6.0), (103.0, -12.0)]),
            color: vec3(1.0, 0.94, 0.84).lerp(vec3(1.0, 0.62, 0.42), keyed(&[(10.0, 0.0), (45.0, 1.0)])),
            illuminance: DAYLIGHT * sun_share,
            disc: keyed(&[(0.0, 0.5), (45.0, 2.5)]),
        },
        moon: Luminary {
            bearing: -12.0,
            elevation: keyed(&[(78.0, -4.0), (103.0, 24.0)]),
            color: vec3(0.62, 0.76, 1.0),
            illuminance: DAYLIGHT * MOONLIGHT_SHARE * keyed(&[(78.0, 0.0), (103.0, 1.0)]),
            disc: 2.2,
        },
        air: 1.0,
        airglow: vec3(0.0028, 0.0042, 0.0088),
        stars: keyed(&[(44.0, 0.0), (60.0, 2.2)]),
        cloud_cover: 0.47,
        cloud_drift: vec2(0.012, 0.004) * seconds,
        haze: 0.0006,
        ground_color: vec3(0.3, 0.27, 0.2),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_and_the_moon_keep_their_timetable() {
        // Seconds, then the sun's elevation and lux, then the moon's.
        let rows = [
            (-5.0, [26.0, 8.0, -4.0, 0.0]),
            (45.0, [0.0, 2.8, -4.0, 0.0]),
            (60.0, [-6.0, 0.024, -4.0, 0.0]),
            (103.0, [-12.0, 0.004, 24.0, 1.2]),
        ];
        for (seconds, expected) in rows {
            let Sky { sun, moon, .. } = sky_at(seconds);
            let found = vec4(sun.elevation, sun.illuminance, moon.elevation, moon.illuminance);
            assert!(found.abs_diff_eq(expected.into(), 1e-4), "{found} at {seconds} s");
        }
    }
}
