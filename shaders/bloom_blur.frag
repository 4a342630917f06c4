#version 450
// One step of the bloom: halves a level or, on the way back up, adds a level to the wider ones.

#include "tone.glsl"

layout(constant_id = 0) const bool GATHERS = false;

layout(binding = SLOT_SCENE_COLOR) uniform sampler2D level;
layout(binding = SLOT_COLOR) uniform sampler2D wider;

layout(location = 0) out vec4 out_color;

// In whites. A small lamp is far under this once it is spread, but a sheet of glitter would veil all before it.
const float WIDE_LIMIT = 2.0;

// Four bilinear taps, each `reach` from the middle on both axes.
vec3 tent(sampler2D image, vec2 uv, vec2 reach) {
    return (textureLod(image, uv + reach, 0.0).rgb + textureLod(image, uv - reach, 0.0).rgb
        + textureLod(image, uv + vec2(reach.x, -reach.y), 0.0).rgb + textureLod(image, uv + vec2(-reach.x, reach.y), 0.0).rgb) / 4.0;
}

void main() {
    vec2 uv = gl_FragCoord.xy * post.uv_per_pixel;
    if (GATHERS) {
        // The wider levels are smooth already.
        vec3 around = textureLod(wider, gl_FragCoord.xy * post.bloom_uv_per_pixel, 0.0).rgb;
        out_color = vec4(tent(level, uv, 0.5 * post.texel_size) + around * post.bloom_share, 1.0);
    } else {
        vec3 color = tent(level, uv, 0.75 * post.texel_size);
        out_color = vec4(color / (1.0 + max(color.r, max(color.g, color.b)) / WIDE_LIMIT), 1.0);
    }
}
