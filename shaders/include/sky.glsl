// The sky's light, as the atmosphere pass leaves it.
#ifndef SKY_GLSL
#define SKY_GLSL

#include "sky_shapes.glsl"

layout(binding = SLOT_SKY) uniform sampler2D sky_map;

// The map is the upper hemisphere on a disc. The greater this is, the more of it the horizon gets.
const float HORIZON_SHARE = 3.0;
const float SKY_MAP_RADIUS = 0.49;

// With its clouds, but no discs or stars. Below the horizon it is the horizon's.
vec3 sky_radiance(vec3 direction) {
    float height = max(direction.y, 0.0);
    float out_scale = sqrt(max(1.0 - height * height, 0.0) / max(dot(direction.xz, direction.xz), 1e-8));
    return textureLod(sky_map, 0.5 + direction.xz * (out_scale * SKY_MAP_RADIUS / (1.0 + HORIZON_SHARE * height)), 0.0).rgb;
}

vec3 sky_map_direction(vec2 uv) {
    return disc_direction((uv - 0.5) / SKY_MAP_RADIUS, HORIZON_SHARE);
}

// The share of a surface's light that haze takes on its way to the eye.
float haze_over(float distance) {
    return 1.0 - exp(-frame.haze * max(distance - frame.near, 0.0));
}

vec3 through_haze(vec3 color, vec3 to_eye, float distance) {
    return HAS(FEATURE_SKY) ? mix(color, sky_radiance(-to_eye), haze_over(distance)) : color;
}

#endif
