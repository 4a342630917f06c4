#version 450

#include "opaque.glsl"

layout(location = 0) out vec4 out_color;

void main() {
    out_color = shade_opaque(probed_light(), UNKNOWN, vec2(0.0));
}
