#version 450
// The sky map: the clear sky with its clouds, for haze, the sea and the ambient light.

#include "clouds.glsl"
#include "sky.glsl"

layout(location = 0) flat in CloudLight in_light;

layout(location = 0) out vec4 out_radiance;

void main() {
    vec3 air = texelFetch(sky_map, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 direction = sky_map_direction(gl_FragCoord.xy * sky.texel_size);
    out_radiance = vec4(min(behind_clouds(air, air, direction, in_light), MAX_RADIANCE), 1.0);
}
