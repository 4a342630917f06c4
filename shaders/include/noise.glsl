// The tiling noise texture, and the cloud layer that is made from it.
#ifndef NOISE_GLSL
#define NOISE_GLSL

#include "frame.glsl"

layout(binding = SLOT_NOISE) uniform sampler2D noise_map;

const float CLOUD_ALTITUDE = 2.0;  // kilometres

// How thick the cloud is in a direction, from 0 to 1.
float cloud_density(vec3 direction) {
    // The added height stands in for the Earth's curve, and keeps the horizon's clouds finite.
    vec2 point = direction.xz * CLOUD_ALTITUDE / (max(direction.y, 0.0) + 0.09) + frame.cloud_drift;
    float shape = textureLod(noise_map, point * vec2(1.0 / 41.0, 1.0 / 23.0), 0.0).a;
    float wisps = textureLod(noise_map, point * vec2(1.0 / 7.3, 1.0 / 4.7) + shape * 0.2, 0.0).a;
    float threshold = mix(0.85, 0.2, frame.cloud_cover);
    float density = smoothstep(threshold, threshold + 0.3, shape + 0.3 * (wisps - 0.5));
    return density * smoothstep(0.0, 0.08, direction.y) * step(1e-4, frame.cloud_cover);
}

#endif
