#version 450
// A sharp core in a faint halo.

#include "frame.glsl"

layout(location = 0) in vec2 in_corner;
layout(location = 1) flat in vec3 in_radiance;
layout(location = 2) flat in float in_core;

layout(location = 0) out vec4 out_color;

float bump(vec2 offset) {
    return pow(saturate(1.0 - dot(offset, offset)), 3.0);
}

void main() {
    out_color = vec4(in_radiance * (bump(in_corner / in_core) / in_core + 0.15 * (1.0 - in_core) * bump(in_corner)), 0.0);
}
