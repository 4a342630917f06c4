#version 450

#include "frame.glsl"

layout(location = 0) in vec2 in_corner;
layout(location = 1) flat in vec3 in_radiance;

layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(in_radiance * pow(saturate(1.0 - dot(in_corner, in_corner)), 3.0), 0.0);
}
