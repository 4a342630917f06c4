#version 450
// Rings around the eye, out to the horizon, lifted by the swell.

#include "waves.glsl"

layout(location = 0) in vec3 in_offset;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec2 out_slope;

void main() {
    vec2 point = frame.eye.xz + in_offset.xz;
    vec3 swell = swell_at(point);
    out_position = vec3(point.x, swell.x, point.y);
    out_slope = swell.yz;
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
