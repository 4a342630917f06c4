#version 450
// One quad for each particle, facing the eye.

#include "frame.glsl"

layout(location = 0) in vec4 in_ball;  // centre and radius
layout(location = 1) in vec4 in_color;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec2 out_corner;
layout(location = 2) flat out vec4 out_color;
layout(location = 3) flat out float out_radius;

void main() {
    // One smaller than a pixel would flicker, so it is spread and thinned.
    out_radius = max(in_ball.w, 1.2 * frame.pixel_angle * distance(in_ball.xyz, frame.eye));
    out_color = vec4(in_color.rgb, in_color.a * square(in_ball.w / out_radius));
    out_corner = quad_corner(gl_VertexIndex);
    out_position = in_ball.xyz + (frame.right * out_corner.x + frame.up * out_corner.y) * out_radius;
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
