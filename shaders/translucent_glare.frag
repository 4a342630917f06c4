#version 450

#include "frame.glsl"

layout(location = 0) in vec2 in_corner;
layout(location = 1) flat in vec3 in_radiance;

layout(location = 0) out vec4 out_color;

void main() {
    float off_squared = dot(in_corner, in_corner);
    float glow = square(saturate(1.0 - off_squared)) / (0.25 + 110.0 * off_squared);
    out_color = vec4(min(in_radiance * glow, MAX_RADIANCE), 0.0);
}
