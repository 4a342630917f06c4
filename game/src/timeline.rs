//! The sun and the moon. Night is only these lights and a fixed exposure.

use moonwake::prelude::*;

/// How long the day lasts before the sunset starts, in seconds.
const DAY_SECONDS: f32 = 10.0;

/// How far the camera adapts by day.
const DAY_ADAPTATION: Adaptation = Adaptation { opens: 0.3, closes: 0.3 };

/// The daylight's exposure, which holds all night.
pub fn exposure() -> Exposure {
    Exposure::suiting(Luminary::SUN.illuminance)
}

/// Moves the sky on with the clock.
pub fn advance(_: &mut World, context: &mut Context) {
    let seconds = context.time as f32 - DAY_SECONDS;
    *context.resource_mut::<Sky>() = sky_at(seconds);
    // It leaves the afternoon bright, and stops down only for the lower sun.
    let closes = DAY_ADAPTATION.closes * smoothstep(-DAY_SECONDS, 0.0, seconds);
    *context.resource_mut::<Adaptation>() = Adaptation { closes, ..DAY_ADAPTATION }.locking(seconds);
}

/// The sun's colour on its way down, at the horizon, and when only its afterglow is left.
const GOLDEN: Vec3 = vec3(1.0, 0.74, 0.46);
const SETTING: Vec3 = vec3(1.0, 0.46, 0.22);
const TWILIGHT: Vec3 = vec3(0.56, 0.52, 0.85);

/// In cd/m².
const AIRGLOW: Vec3 = vec3(0.0048, 0.0102, 0.028);

const MOONLIGHT: Vec3 = vec3(0.46, 0.76, 1.45);

/// `seconds` count from the start of the sunset.
fn sky_at(seconds: f32) -> Sky {
    // Straight lines between keys of time and value, and level beyond them.
    let keyed = |keys: &[(f32, f32)]| {
        let rise = |pair: &[(f32, f32)]| {
            (pair[1].1 - pair[0].1) * ((seconds - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0)
        };
        keys[0].1 + keys.windows(2).map(rise).sum::<f32>()
    };
    let (sun, moon) = (Luminary::SUN, Luminary::MOON);
    let sun_share = match seconds {
        ..45.0 => keyed(&[(0.0, 1.0), (45.0, 0.35)]),
        // Twilight lingers at its blue end.
        ..60.0 => 0.003_f32.lerp(0.35, keyed(&[(45.0, 1.0), (60.0, 0.0)]).powi(2)),
        _ => keyed(&[(78.0, 0.003), (103.0, 0.0005)]),
    };
    Sky {
        sun: Luminary {
            elevation: keyed(&[(0.0, sun.elevation), (45.0, 0.0), (60.0, -6.0), (103.0, -12.0)]),
            color: (sun.color.lerp(GOLDEN, keyed(&[(-8.0, 0.0), (18.0, 1.0)])))
                .lerp(SETTING, keyed(&[(18.0, 0.0), (44.0, 1.0)]))
                .lerp(TWILIGHT, keyed(&[(45.5, 0.0), (52.0, 1.0)])),
            illuminance: sun.illuminance * sun_share,
            disc: keyed(&[(0.0, sun.disc), (45.0, 2.5)]),
            ..sun
        },
        moon: Luminary {
            elevation: keyed(&[(78.0, -4.0), (103.0, moon.elevation)]),
            color: MOONLIGHT,
            illuminance: keyed(&[(78.0, 0.0), (103.0, moon.illuminance)]),
            ..moon
        },
        stars: keyed(&[(47.0, 0.0), (60.0, 4.0), (80.0, 4.0), (103.0, 2.8)]),
        // The evening's thicker air turns the low sun gold.
        air: keyed(&[(-10.0, 1.0), (0.0, 1.5), (18.0, 1.65), (34.0, 1.6), (50.0, 1.0)]),
        // It grows as the last twilight goes, and again as the moon nears the horizon.
        airglow: AIRGLOW * keyed(&[(60.0, 1.0), (70.0, 1.2), (78.0, 2.3), (103.0, 1.0)]),
        // At this rate one falls over the pass as `moonrise` opens.
        shooting_stars: 18.1,
        cloud_cover: keyed(&[(-10.0, 0.3), (15.0, 0.4)]),
        wind: vec2(11.0, 4.0),
        // Mist gathers before the moon, and lifts the hills out of the dark.
        haze: keyed(&[
            (-10.0, 0.0004),
            (10.0, 0.0006),
            (68.0, 0.0006),
            (76.0, 0.0011),
            (84.0, 0.0011),
            (103.0, 0.0007),
        ]),
        ..Sky::DAY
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
            (22.5, [13.0, 5.4, -4.0, 0.0]),
            (45.0, [0.0, 2.8, -4.0, 0.0]),
            (60.0, [-6.0, 0.024, -4.0, 0.0]),
            (78.0, [-8.5116, 0.024, -4.0, 0.0]),
            (103.0, [-12.0, 0.004, 24.0, 1.2]),
        ];
        for (seconds, expected) in rows {
            let Sky { sun, moon, .. } = sky_at(seconds);
            let found = vec4(sun.elevation, sun.illuminance, moon.elevation, moon.illuminance);
            assert!(found.abs_diff_eq(expected.into(), 1e-4), "{found} at {seconds} s");
        }
        let [day, sunset] = [0.0, 45.0].map(|seconds| sky_at(seconds).sun);
        assert_eq!((day.disc, sunset.disc, sky_at(90.0).moon.disc), (0.5, 2.5, 2.2));
        assert!(sunset.color.z < day.color.z / 2.0 && sunset.color.x == day.color.x, "it turns warmer");
        assert!((sunset.shading_direction().y.asin().to_degrees() - 7.0).abs() < 1e-3);
        assert!(sunset.direction().z > 0.0 && sky_at(103.0).moon.direction().z < 0.0, "over the sea, and the dune");
    }

    #[test]
    fn the_sun_only_sinks_and_fades_and_the_moon_only_rises_and_brightens_with_no_jump() {
        for step in -600..7200 {
            let [before, after] = [step, step + 1]
                .map(|step| sky_at(step as f32 / 60.0))
                .map(|Sky { sun, moon, .. }| vec4(-sun.elevation, -sun.illuminance, moon.elevation, moon.illuminance));
            let change = after - before;
            assert!(change.min_element() > -1e-5 && change.max_element() < 0.02, "{change} at step {step}");
        }
    }
}
