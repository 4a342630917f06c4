#version 450
// Projects a shadow disc onto the depth buffer, so that it follows slopes and steps.

#include "scene_copy.glsl"

layout(location = 0) flat in vec4 in_disc;
layout(location = 1) flat in vec3 in_strength;

layout(location = 0) out vec4 out_ambient_share;

void main() {
    vec2 uv = gl_FragCoord.xy * frame.pixel_size;
    vec3 offset = (frame.eye + view_ray(uv) * scene_depth(uv) - in_disc.xyz) / in_disc.w;
    // It fades up its owner's legs, and as its owner leaves the ground.
    float nearness = fade_out(0.5, 1.0, offset.y) * fade_out(0.5, 2.0, -offset.y);
    out_ambient_share = vec4(1.0 - in_strength * saturate(1.0 - dot(offset.xz, offset.xz)) * nearness, 1.0);
}
