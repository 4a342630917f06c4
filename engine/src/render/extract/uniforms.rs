//! The camera and the sky, as every shader sees them.

use glam::{Mat4, UVec2, Vec2, Vec3};
use moonwake_shaders::constants::{CLUSTERS_X, CLUSTERS_Y, MAX_DIRECTIONAL_LIGHTS};

use crate::ecs::Simulation;
use crate::geometry::View;
use crate::lighting::{Ambient, CubeLayout, DirectionalLight, Exposure, Luminary, Sky, luminance, rim_direction};
use crate::render::shared::{FrameUniforms, SkyBody, Sunlight};
use crate::settings::{
    DISTANCE_FADE, EXPOSURE_EV100, RIM_CONTRAST, RIM_ROTATION, RIM_SUN_LIGHT_BLEND, RIM_SUN_SHADOW_BLEND,
};
use crate::systems::Placement;

/// Shaders' time wraps after this many seconds, while a float still holds it to a millisecond.
const TIME_WRAP: f64 = 3600.0;

pub(super) fn extract(simulation: &Simulation, view: &View, blend: f32) -> FrameUniforms {
    let Simulation { world, resources, settings, .. } = simulation;
    let fixed_exposure = settings.get(&EXPOSURE_EV100).map(|ev100| Exposure { ev100 });
    let exposure = 1.0 / fixed_exposure.unwrap_or(*resources.get()).white();
    let (sky, seconds) = (resources.get::<Sky>(), simulation.shown_seconds(blend));
    let body = |luminary: &Luminary| SkyBody {
        direction: luminary.direction(),
        disc_radius: luminary.disc.to_radians() / 2.0,
        illuminance: luminary.color * luminary.illuminance * exposure,
        padding: 0.0,
    };
    let ambient = resources.get::<Ambient>();
    // The sky's cube is drawn already exposed.
    let (cube, cube_scale, bearing) = match &ambient.map {
        Some(map) => (CubeLayout::MAP, map.unit * ambient.intensity * exposure, ambient.bearing),
        None => (CubeLayout::SKY, 1.0, 0.0),
    };

    let mut uniforms = FrameUniforms {
        clip_from_world: view.clip_from_world(),
        // Until a lamp takes the shadow map, no point lies in it.
        lamp_clip_from_world: Mat4::ZERO,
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
        distance_fade: settings.get(&DISTANCE_FADE).into(),
        rim_direction: rim_direction(settings.get(&RIM_ROTATION)),
        rim_contrast: settings.get(&RIM_CONTRAST),
        rim_blend_weights: [RIM_SUN_LIGHT_BLEND, RIM_SUN_SHADOW_BLEND].map(|weight| settings.get(&weight)).into(),
        exposure,
        ambient_color: ambient.color * exposure,
        cube_scale,
        cube_turn: Vec2::from_angle(bearing.to_radians()),
        cube_steps: cube.steps as f32,
        cube_least_steps: cube.least_steps as f32,
        ..FrameUniforms::default()
    };
    let mut shine = |light: Sunlight| {
        let strength = |light: &Sunlight| light.illuminance * luminance(light.color);
        let lights = &mut uniforms.directional;
        if let Some(rank) = lights.iter().position(|other| strength(other) < strength(&light)) {
            lights[rank..].rotate_right(1);
            lights[rank] = light;
            uniforms.directional_count = (uniforms.directional_count + 1).min(MAX_DIRECTIONAL_LIGHTS);
        }
    };
    for luminary @ &Luminary { color, illuminance, .. } in [&sky.sun, &sky.moon] {
        let (SkyBody { direction, disc_radius, .. }, shading_direction) =
            (body(luminary), luminary.shading_direction());
        shine(Sunlight {
            direction,
            disc_radius,
            shading_direction,
            illuminance: illuminance * exposure,
            color,
            padding: 0.0,
        });
    }
    for (&DirectionalLight { color, illuminance }, placement) in &mut world.query::<(&DirectionalLight, &Placement)>() {
        let direction = Vec3::from(placement.shown(blend).z_axis).normalize_or(Vec3::Y);
        shine(Sunlight {
            direction,
            shading_direction: direction,
            illuminance: illuminance * exposure,
            color,
            ..Sunlight::default()
        });
    }
    uniforms
}
