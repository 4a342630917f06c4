#version 450

#include "mist.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_color;
layout(location = 3) flat in float in_wrap;

layout(binding = SLOT_COLOR) uniform sampler2D color_texture;

layout(location = 0) out vec4 out_color;

void main() {
    out_color = shade_mist(in_position, in_color * texture(color_texture, in_uv), in_wrap, 0.1);
}
