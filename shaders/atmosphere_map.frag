#version 450
// The sky map from an environment map, for haze and the sea.

#include "environment.glsl"
#include "sky.glsl"
#include "sky_constants.glsl"

layout(location = 0) out vec4 out_radiance;

void main() {
    // The first blurred level is about as sharp as this map can hold.
    out_radiance = vec4(min(environment_at(sky_map_direction(gl_FragCoord.xy * sky.texel_size), 1.0), MAX_RADIANCE), 1.0);
}
