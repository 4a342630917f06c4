#version 450

#include "waves.glsl"

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec2 in_uv;
layout(location = 2) in vec4 in_color;

layout(push_constant) uniform RibbonConstants {
    float rides_waves;  // 0 or 1
} ribbon;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec2 out_uv;
layout(location = 2) out vec4 out_color;
layout(location = 3) flat out float out_wrap;

void main() {
    out_position = in_position;
    out_position.y = mix(in_position.y, swell_at(in_position.xz).x, ribbon.rides_waves);
    out_uv = in_uv;
    out_color = in_color;
    out_wrap = 1.0 - ribbon.rides_waves;
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
