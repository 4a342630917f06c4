#version 450
// Covers the picture, and finds what the adapted exposure multiplies it by.

#include "tone.glsl"

layout(binding = SLOT_PASS_BUFFER) readonly buffer Adapted { float adapted_stops[]; };

layout(location = 0) flat out float out_gain;

void main() {
    // With equal limits nothing has been metered.
    out_gain = exp2(post.limits.x < post.limits.y ? -clamp(adapted_stops[0], post.limits.x, post.limits.y) : 0.0);
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0.0, 1.0);
}
