//! The engine's own settings.

use glam::Vec3;

use super::Setting;

pub(super) const QUALITIES: &[&str] = &["low", "medium", "high"];

/// `quality`
pub const QUALITY: Setting<&str> =
    Setting::choice("quality", QUALITIES, "Picks the defaults of the settings that trade looks for speed").kept();

/// `antialiasing`
pub const ANTIALIASING: Setting<&str> = Setting::choice(
    "antialiasing",
    &["off", "fxaa", "msaa"],
    "Smooths edges with a filter, or with four samples a pixel",
)
.by_quality(["fxaa", "fxaa", "msaa"])
.kept();

/// `brightness`
pub const BRIGHTNESS: Setting<f32> =
    Setting::number("brightness", 1.0, [0.5, 3.0], "A gamma ramp on the final image; black and white stay").kept();

/// `bloom`
pub const BLOOM: Setting<bool> = Setting::flag("bloom", true, "A soft glow around what is bright").kept();

/// `clouds.detail`
pub const CLOUD_DETAIL: Setting<u32> =
    Setting::whole("clouds.detail", 1, [1, 6], "The side of the clouds' map, in units of 512 texels")
        .by_quality([1, 2, 3]);

/// `vsync`
pub const VSYNC: Setting<bool> =
    Setting::flag("vsync", true, "Waits for the display, so that frames do not tear").kept();

/// `render.scale`
pub const RENDER_SCALE: Setting<Option<f32>> = Setting::number_or_auto(
    "render.scale",
    [0.25, 2.0],
    "The render size over the output size; auto is 1, or less in a window that cannot keep real time",
)
.kept();

/// `exposure.ev100`
pub const EXPOSURE_EV100: Setting<Option<f32>> =
    Setting::number_or_auto("exposure.ev100", [-20.0, 30.0], "Fixes the exposure; auto leaves it to the scene");

/// `rim.enabled`
pub const RIM_ENABLED: Setting<bool> = Setting::flag("rim.enabled", false, "Gives characters a rim light");

/// `rim.rotation`
pub const RIM_ROTATION: Setting<Vec3> = Setting::vector(
    "rim.rotation",
    Vec3::new(90.0, 0.0, 0.0),
    "Turns the rim's direction from -Z, in degrees about X, Y and Z",
);

/// `rim.contrast`
pub const RIM_CONTRAST: Setting<f32> =
    Setting::number("rim.contrast", 0.5, [0.0, 1.0], "The sharpness of the rim's edge");

/// `rim.sun_light_blend_weight`
pub const RIM_SUN_LIGHT_BLEND: Setting<f32> = Setting::number(
    "rim.sun_light_blend_weight",
    0.0,
    [0.0, 1.0],
    "Mixes the rim's colour toward that of the sun on characters",
);

/// `rim.sun_shadow_blend_weight`
pub const RIM_SUN_SHADOW_BLEND: Setting<f32> =
    Setting::number("rim.sun_shadow_blend_weight", 1.0, [0.0, 1.0], "How much of the rim the sun's shadow removes");

/// `shadows`
pub const SHADOWS: Setting<bool> =
    Setting::flag("shadows", true, "Shadows of the sun or the moon, and of a lamp").kept();

/// `shadows.size`
pub const SHADOW_SIZE: Setting<u32> =
    Setting::whole("shadows.size", 512, [128, 4096], "Texels along each side of a shadow cascade")
        .by_quality([512, 1024, 2048]);

/// `shadows.cascades`
pub const SHADOW_CASCADES: Setting<u32> =
    Setting::whole("shadows.cascades", 2, [1, 4], "How many maps the shadows' distance is split over")
        .by_quality([2, 3, 4]);

/// `shadows.distance`
pub const SHADOW_DISTANCE: Setting<f32> =
    Setting::number("shadows.distance", 100.0, [0.01, 1e5], "How far from the camera shadows reach, in metres");

/// `shadows.discs`
pub const SHADOW_DISCS: Setting<bool> =
    Setting::flag("shadows.discs", true, "Soft discs of shade under characters, trees and moving models").kept();

/// `ssao`
pub const SSAO: Setting<bool> =
    Setting::flag("ssao", false, "Darkens ambient light in the creases that the camera sees")
        .by_quality([false, true, true])
        .kept();

/// `reflections.blend`
pub const REFLECTIONS_BLEND: Setting<bool> =
    Setting::flag("reflections.blend", false, "Reflections mix the two nearest levels of blur; off takes the nearer")
        .by_quality([false, true, true]);

/// `detail.error`
pub const DETAIL_ERROR: Setting<f32> =
    Setting::number("detail.error", 2.0, [0.0, 16.0], "How many pixels a simplified mesh may stray; 0 simplifies none");

/// `lmfullbright`
pub const FULLBRIGHT: Setting<bool> =
    Setting::flag("lmfullbright", false, "Switches lightmaps off: their surfaces show their plain colours");

/// `lightmaps.smooth`
pub const SMOOTH_LIGHTMAPS: Setting<bool> =
    Setting::flag("lightmaps.smooth", false, "Filters lightmaps with a cubic curve; off is bilinear")
        .by_quality([false, true, true]);

/// `sea.detail`
pub const SEA_DETAIL: Setting<u32> =
    Setting::whole("sea.detail", 1, [1, 3], "How finely the sea, its reflections and beams are drawn")
        .by_quality([1, 2, 3]);

/// `distance_fade`
pub const DISTANCE_FADE: Setting<bool> =
    Setting::flag("distance_fade", true, "The sea and terrain trade ripples for roughness with distance");

/// `particles.budget`
pub const PARTICLE_BUDGET: Setting<u32> = Setting::whole(
    "particles.budget",
    500_000,
    [0, 4_000_000],
    "The most particles and trail points that live at once; births beyond it are dropped",
);

/// `trails.smoothing`
pub const TRAIL_SMOOTHING: Setting<u32> = Setting::whole(
    "trails.smoothing",
    2,
    [0, crate::geometry::MAX_SMOOTHING],
    "How many points on each side a smoothed ribbon averages",
);

/// `trails.sharp_turn`
pub const TRAIL_SHARP_TURN: Setting<f32> =
    Setting::number("trails.sharp_turn", 30.0, [0.0, 180.0], "The turn in degrees past which a ribbon narrows");

/// `debug.view`
pub const DEBUG_VIEW: Setting<&str> = Setting::choice(
    "debug.view",
    &["off", "regions", "occlusion", "ambient", "normals", "texels", "clusters"],
    "Shows the light regions, occlusion, ambient light alone, normals, lightmap texels or the lamps in each cluster",
);

pub(super) fn add_all(settings: &mut super::Settings) {
    settings.add(&QUALITY);
    settings.add(&ANTIALIASING);
    settings.add(&BRIGHTNESS);
    settings.add(&BLOOM);
    settings.add(&CLOUD_DETAIL);
    settings.add(&VSYNC);
    settings.add(&RENDER_SCALE);
    settings.add(&EXPOSURE_EV100);
    settings.add(&RIM_ENABLED);
    settings.add(&RIM_ROTATION);
    settings.add(&RIM_CONTRAST);
    settings.add(&RIM_SUN_LIGHT_BLEND);
    settings.add(&RIM_SUN_SHADOW_BLEND);
    settings.add(&SHADOWS);
    settings.add(&SHADOW_SIZE);
    settings.add(&SHADOW_CASCADES);
    settings.add(&SHADOW_DISTANCE);
    settings.add(&SHADOW_DISCS);
    settings.add(&SSAO);
    settings.add(&REFLECTIONS_BLEND);
    settings.add(&DETAIL_ERROR);
    settings.add(&FULLBRIGHT);
    settings.add(&SMOOTH_LIGHTMAPS);
    settings.add(&SEA_DETAIL);
    settings.add(&DISTANCE_FADE);
    settings.add(&PARTICLE_BUDGET);
    settings.add(&TRAIL_SMOOTHING);
    settings.add(&TRAIL_SHARP_TURN);
    settings.add(&DEBUG_VIEW);
}
