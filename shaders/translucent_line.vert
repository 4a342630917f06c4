#version 450
// One quad for each stretch of line, turned to the eye and at least two pixels wide.

#include "frame.glsl"

layout(location = 0) in vec4 in_start;  // and the width
layout(location = 1) in vec4 in_end;  // and the least opacity
layout(location = 2) in vec4 in_color;  // and the glow

layout(location = 0) out vec3 out_position;
layout(location = 1) out float out_across;  // metres from the middle
layout(location = 2) flat out vec2 out_line;  // the width and the least opacity
layout(location = 3) flat out vec4 out_color;

void main() {
    vec2 corner = quad_corner(gl_VertexIndex);
    vec3 end = corner.y < 0.0 ? in_start.xyz : in_end.xyz;
    vec3 aside = cross(in_end.xyz - in_start.xyz, end - frame.eye);
    float pixel = frame.pixel_angle * distance(end, frame.eye);
    out_across = corner.x * (0.5 * max(in_start.w, pixel) + pixel);
    out_position = end + aside * (out_across * inversesqrt(max(dot(aside, aside), 1e-20)));
    out_line = vec2(in_start.w, in_end.w);
    out_color = in_color;
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
