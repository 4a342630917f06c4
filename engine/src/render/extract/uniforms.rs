//! The camera, the sky and the sea, as every shader sees them.

use glam::{UVec2, Vec3};
use moonwake_shaders::constants::{CLUSTERS_X, CLUSTERS_Y};

use crate::ecs::Simulation;
use crate::geometry::View;
use crate::lighting::{Exposure, Luminary, RimLight, Sky, rim_direction};
use crate::render::shared::{DirectionalLight, FrameUniforms, SkyBody};
use crate::settings::{EXPOSURE_EV100, RIM_CONTRAST, RIM_ROTATION};
use crate::systems::Sea;

/// Shaders' time wraps after this many seconds, while a float still holds it to a millisecond.
const TIME_WRAP: f64 = 3600.0;

/// How far above the highest swell the sand is wet, in metres.
const SWASH: f32 = 0.12;

pub(super) fn extract(simulation: &Simulation, view: &View, sea: Option<&Sea>, blend: f32) -> FrameUniforms {
    let Simulation { resources, settings, .. } = simulation;
    let fixed_exposure = settings.get(&EXPOSURE_EV100).map(|ev100| Exposure { ev100 });
    let exposure = 1.0 / fixed_exposure.unwrap_or(*resources.get()).white();
    let (sky, seconds, water) =
        (resources.get::<Sky>(), simulation.shown_seconds(blend), sea.copied().unwrap_or_default());
    let body = |luminary: &Luminary| SkyBody {
        direction: luminary.direction(),
        disc_radius: luminary.disc.to_radians() / 2.0,
        illuminance: luminary.color * luminary.illuminance * exposure,
        padding: 0.0,
    };

    let mut uniforms = FrameUniforms {
        clip_from_world: view.clip_from_world(),
        eye: view.position(),
        near: view.camera.near,
        right: view.pose.x_axis.into(),
        pixel_angle: view.pixel_angle(),
        up: view.pose.y_axis.into(),
        time: seconds.rem_euclid(TIME_WRAP) as f32,
        forward: -Vec3::from(view.pose.z_axis),
        half_extent: view.half_extent(),
        pixel_size: view.size.as_vec2().recip(),
        clusters_per_pixel: UVec2::new(CLUSTERS_X, CLUSTERS_Y).as_vec2() / view.size.as_vec2(),
        sun: body(&sky.sun),
        moon: body(&sky.moon),
        airglow: sky.airglow * exposure,
        air: sky.air,
        ground_color: sky.ground_color,
        haze: sky.haze,
        cloud_drift: sky.cloud_drift,
        cloud_cover: sky.cloud_cover,
        star_radiance: sky.stars * exposure,
        swell: water.waves.at(seconds),
        sea_color: water.color,
        sea_chop: water.chop,
        sea_absorption: water.absorption,
        wet_height: sea.map_or(-1e5, |sea| sea.waves.0.iter().map(|swell| swell.amplitude).sum::<f32>() * 0.7 + SWASH),
        rim_direction: rim_direction(settings.get(&RIM_ROTATION)),
        rim_contrast: settings.get(&RIM_CONTRAST),
        rim_color: resources.get::<RimLight>().color,
        exposure,
        ..FrameUniforms::default()
    };
    for luminary in [&sky.sun, &sky.moon].into_iter().filter(|luminary| luminary.illuminance > 0.0) {
        let SkyBody { direction, disc_radius, illuminance, .. } = body(luminary);
        let shading_direction = luminary.shading_direction();
        uniforms.directional[uniforms.directional_count as usize] =
            DirectionalLight { direction, disc_radius, shading_direction, illuminance, ..Default::default() };
        uniforms.directional_count += 1;
    }
    uniforms
}
