// The clouds' map: the upper hemisphere on a disc. It holds no colours, which change faster than it is marched.
// A texel is 1 less each of: the share of sunlight that reaches the eye, of moonlight, of skylight, and the opacity.
#ifndef CLOUD_MAP_GLSL
#define CLOUD_MAP_GLSL

#include "sky_shapes.glsl"

// The greater this is, the more of the disc the horizon gets.
const float CLOUD_HORIZON_SHARE = 1.7;
const float CLOUD_MAP_RADIUS = 0.497;

// Kilometres. The small planet brings the horizon's clouds near enough to have shapes.
const float CLOUD_BASE = 1.2;
const float CLOUD_TOP = 3.0;
const float PLANET_RADIUS = 2200.0;

// `direction` may have any length.
vec2 cloud_map_uv(vec3 direction) {
    return 0.5 + direction.xz * (CLOUD_MAP_RADIUS / (length(direction) + CLOUD_HORIZON_SHARE * direction.y));
}

// Kilometres to a layer at `altitude`, at this sine of elevation.
float distance_to_layer(float height, float altitude) {
    return 2.0 * altitude / (height + sqrt(height * height + 2.0 * altitude / PLANET_RADIUS));
}

#endif
