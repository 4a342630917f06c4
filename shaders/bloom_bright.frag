#version 450
// What is brighter than the screen can show, at a quarter of the picture's size.

#include "tone.glsl"

layout(binding = SLOT_SCENE_COLOR) uniform sampler2D scene;

layout(location = 0) flat in float in_gain;

layout(location = 0) out vec4 out_color;

// In whites. The sun's disc and its glitter count for no more than the second, or they would veil the picture.
const float THRESHOLD = 0.7;
const float BRIGHTEST = 48.0;

// Each tap is the plain mean of four pixels, and every pixel has the same weight in all. So a small lamp's glow
// is as strong wherever the lamp falls.
void main() {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 16; tap++) {
        vec2 offset = vec2(tap & 3, tap >> 2) * 2.0 - 3.0, tent = 4.0 - abs(offset);
        vec3 color = finite_light(textureLod(scene, gl_FragCoord.xy * post.uv_per_pixel + offset * post.texel_size, 0.0).rgb);
        float peak = max(max(color.r, color.g), max(color.b, 1e-6)), excess = max(peak * in_gain - THRESHOLD, 0.0);
        sum += color * (excess * BRIGHTEST * tent.x * tent.y / (64.0 * peak * (excess + BRIGHTEST)));
    }
    out_color = vec4(sum, 1.0);
}
