// Reads the clouds from their two maps, each moved on by the wind, and lights them.
#ifndef CLOUDS_GLSL
#define CLOUDS_GLSL

#include "cloud_map.glsl"
#include "sky_constants.glsl"

layout(binding = SLOT_COLOR + 1) uniform sampler2D earlier_clouds;
layout(binding = SLOT_COLOR + 2) uniform sampler2D later_clouds;

// The light that arrives at the clouds, which is the same for the whole picture.
struct CloudLight {
    vec3 sun_ahead;  // on clouds toward the sun
    vec3 sun_behind;
    vec3 moon;
    vec3 sky;
};

// The shares of sunlight, moonlight and skylight that the clouds send to the eye, and their opacity.
vec4 clouds_at(vec3 direction) {
    direction.y = max(direction.y, 0.0);
    vec4 shifts = sky.cloud_shifts * ((direction.y + 0.03) / (CLOUD_BASE + 0.4));
    vec4 earlier = textureLod(earlier_clouds, cloud_map_uv(direction - vec3(shifts.x, 0.0, shifts.y)), 0.0);
    vec4 later = textureLod(later_clouds, cloud_map_uv(direction - vec3(shifts.z, 0.0, shifts.w)), 0.0);
    return 1.0 - mix(earlier, later, sky.cloud_fade);
}

// The share of a disc's or a star's light that comes through.
float clear_of_clouds(vec3 direction) {
    float clear = 1.0 - clouds_at(direction).a;
    return clear * clear * clear;
}

// `diffuse` is the share that the map holds. Thin cloud also passes light nearly straight on: the silver lining.
float cloud_scatter(float diffuse, float opacity, float cosine) {
    float lining = opacity * (1.02 - opacity) * (0.2 + diffuse);
    return diffuse * (0.17 + 0.035 / (1.18 - cosine)) + lining * (0.055 / (1.016 - cosine));
}

vec3 behind_clouds(vec3 behind, vec3 air, vec3 direction, CloudLight light) {
    vec4 cloud = clouds_at(direction);
    float to_sun = dot(direction, frame.sun.direction), to_moon = dot(direction, frame.moon.direction);
    return behind * (1.0 - cloud.a) + air * (0.25 * cloud.a) + light.sky * cloud.b
        + mix(light.sun_behind, light.sun_ahead, square(to_sun * 0.5 + 0.5)) * cloud_scatter(cloud.r, cloud.a, to_sun)
        + light.moon * cloud_scatter(cloud.g, cloud.a, to_moon);
}

#endif
