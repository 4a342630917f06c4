#version 450

#include "mist.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_corner;
layout(location = 2) flat in vec4 in_color;
layout(location = 3) flat in float in_radius;

layout(location = 0) out vec4 out_color;

void main() {
    float density = square(saturate(1.0 - dot(in_corner, in_corner)));
    out_color = shade_mist(in_position, vec4(in_color.rgb, in_color.a * density), 1.0, in_radius);
}
