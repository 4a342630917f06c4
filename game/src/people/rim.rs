//! The rim light on people: warm by the fire, cool at the water, and none under the bar's roof.

use std::f32::consts::TAU;

use moonwake::prelude::*;

use crate::scenery::beach_point;
use crate::scenery::layout::{ROOF, hearth};

/// The order of the regions in the resource, which is also their priority.
const WATER: usize = 0;
const FIRE: usize = 1;

const WARM: Vec3 = vec3(1.0, 0.42, 0.13);
const COOL: Vec3 = vec3(0.55, 1.15, 2.2);

/// Lays out the regions. They are black until [`tint`] lights them.
pub fn lay_out(_: &mut World, context: &mut Context) {
    let shore = [-60.0, -25.0, 0.0, 25.0, 60.0].map(|along| beach_point(along, 8.5));
    let water = shore.into_iter().chain([vec2(400.0, 400.0), vec2(-400.0, 400.0)]).collect();
    let fire = (0..6).map(|corner| hearth().xz() + Vec2::from_angle(corner as f32 * TAU / 6.0) * 4.8).collect();
    let roof = vec![ROOF.min, ROOF.min.with_x(ROOF.max.x), ROOF.max, ROOF.max.with_x(ROOF.min.x)];
    let region = |(priority, (polygon, fade_radius))| LightRegion {
        priority,
        fade_radius,
        ..LightRegion::new(polygon, Vec3::ZERO)
    };
    context.resource_mut::<RimLight>().regions =
        (0..).zip([(water, 2.5), (fire, 1.6), (roof, 0.6)]).map(region).collect();
}

/// Gives each rim the strength of the light that it stands for, so that it goes out when that does.
pub fn tint(world: &mut World, context: &mut Context) {
    let (sky, mut rim) = (context.resource::<Sky>(), context.resource_mut::<RimLight>());
    let (lights, hearth) = (world.query_mut::<(&Light, &Placement)>().into_iter(), hearth());
    let flames: f32 =
        lights.filter(|(_, at)| at.position().distance(hearth) < 1.2).map(|(light, _)| light.intensity).sum();
    rim.color =
        sky.sun.color * sky.sun.illuminance * 0.005 + sky.moon.color * sky.moon.illuminance * 0.11 + sky.airglow * 2.0;
    rim.regions[WATER].rim_color = COOL * rim.color.max_element();
    // The rim comes from inland. Seen from there it would cover whole backs, which the flames do not reach.
    let edge_on = 1.0 - 0.86 * smoothstep(0.3, 0.8, -context.view.pose.z_axis.z);
    rim.regions[FIRE].rim_color = WARM * (0.5 * rim.color.max_element() + 0.012 * flames * edge_on);
}
