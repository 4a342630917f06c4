#version 450
// Gathers the sky map, and the ground that it lights, into diffuse light for every normal.

#include "sky.glsl"

layout(local_size_x = GROUP_SIZE) in;

layout(binding = SLOT_PASS_BUFFER) writeonly buffer AmbientOutput { vec4 channels[3]; };

const float GOLDEN_ANGLE = 2.39996323;

shared vec3 radiances[GROUP_SIZE];

// Evenly spread over the upper hemisphere.
vec3 sample_direction(uint index) {
    float height = (index + 0.5) / GROUP_SIZE, turn = index * GOLDEN_ANGLE;
    return vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - height * height), height).xzy;
}

void main() {
    uint own = gl_LocalInvocationIndex;
    radiances[own] = sky_radiance(sample_direction(own));
    barrier();
    if (own >= 3) {
        return;
    }
    // The first two bands of spherical harmonics, blurred by the cosine: the mean, and twice the first moment.
    vec4 sky = vec4(0.0);
    for (uint index = 0; index < GROUP_SIZE; index++) {
        sky += radiances[index][own] * vec4(sample_direction(index), 0.5) / GROUP_SIZE;
    }
    float on_ground = sky.y + sky.w;
    for (uint index = 0; index < frame.directional_count; index++) {
        Sunlight light = frame.directional[index];
        on_ground += light.illuminance * light.color[own] * max(light.shading_direction.y, 0.0) / PI;
    }
    channels[own] = sky + frame.ground_color[own] * on_ground * vec4(0.0, -0.5, 0.0, 0.5);
}
