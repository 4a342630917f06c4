#version 450

#include "opaque.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    out_color = shade_opaque(false, vec3(0.0), vec2(0.0));
}
