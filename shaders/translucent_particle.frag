#version 450

#include "mist.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_corner;
layout(location = 2) flat in vec4 in_color;
layout(location = 3) flat in vec4 in_finish;
layout(location = 4) flat in float in_radius;

layout(binding = SLOT_COLOR) uniform sampler2D color_texture;

layout(location = 0) out vec4 out_color;

void main() {
    Finish finish = Finish(in_finish.x, in_finish.y, in_finish.z, in_finish.w);
    vec4 ball = vec4(1.0, 1.0, 1.0, square(saturate(1.0 - dot(in_corner, in_corner))));
    vec4 sprite = texture(color_texture, 0.5 + vec2(0.5, -0.5) * in_corner);
    out_color = shade_mist(in_position, in_color * mix(ball, sprite, finish.textured), 1.0, finish, in_radius);
}
