#version 450
// One quad for each particle, facing the eye.

#include "frame.glsl"

layout(location = 0) in vec4 in_ball;  // centre and radius
layout(location = 1) in vec4 in_color;
layout(location = 2) in vec4 in_streak;  // half of it, and the angle
layout(location = 3) in vec4 in_finish;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec2 out_corner;
layout(location = 2) flat out vec4 out_color;
layout(location = 3) flat out vec4 out_finish;
layout(location = 4) flat out float out_radius;

void main() {
    // One smaller than a pixel would flicker, so it is spread and thinned.
    out_radius = max(in_ball.w, 1.2 * frame.pixel_angle * distance(in_ball.xyz, frame.eye));
    vec3 ray = normalize(in_ball.xyz - frame.eye);
    vec3 seen = in_streak.xyz - ray * dot(in_streak.xyz, ray);
    vec2 streak = vec2(dot(seen, frame.right), dot(seen, frame.up));
    float reach = length(streak);
    float thinning = in_ball.w * (in_ball.w + reach) / (out_radius * (out_radius + reach));
    out_color = vec4(in_color.rgb, in_color.a * thinning);
    out_finish = in_finish;

    // The top of the texture leads a streak.
    vec2 top = reach > 1e-6 ? streak / reach : vec2(sin(in_streak.w), cos(in_streak.w));
    out_corner = quad_corner(gl_VertexIndex);
    vec2 offset = vec2(top.y, -top.x) * (out_corner.x * out_radius) + top * (out_corner.y * (out_radius + reach));
    out_position = in_ball.xyz + frame.right * offset.x + frame.up * offset.y;
    gl_Position = frame.clip_from_world * vec4(out_position, 1.0);
}
