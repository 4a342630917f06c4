#version 450
// Swaps red and blue in whatever is nearer than 100 m.

#include "scene_copy.glsl"

layout(location = 0) out vec4 radiance;

void main() {
    vec2 uv = gl_FragCoord.xy * frame.pixel_size;
    radiance = vec4(scene_color(uv).bgr, 1.0) * step(scene_depth(uv), 100.0);
}
